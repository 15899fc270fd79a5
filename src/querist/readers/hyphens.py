"""Joining lines. The document's own spelling says whether a hyphen at a line's end is real."""

import re
from collections import Counter
from itertools import pairwise

from querist.readers.typography import normalise

_WORD = re.compile(r"\w+(?:-\w+)*")
_BROKEN = re.compile(r"[\w-]*\w(?=-$)")
_ENDINGS = frozenset(
    """
    able ally ance ate ed en ence er ers es ful ing ion ions ity ive less ly ment ness ward
    """.split()  # noqa: SIM905
)
_BEGINNINGS = frozenset(
    """
    any back can con down every for inter net off out over pre pro some sub there through under
    where with
    """.split()  # noqa: SIM905
)


class Speller:
    def __init__(self, lines: list[str]) -> None:
        self._uses: Counter[str] = Counter()
        breaks = []
        for before, line in pairwise(["", *(normalise(line).lower() for line in lines)]):
            words = _WORD.findall(line)
            if words and (head := _BROKEN.search(before[-40:])):
                breaks.append(head[0] + words.pop(0))
            self._uses.update(words[:-1] if line.endswith("-") else words)
        # Word processors seldom hyphenate, and then every hyphen is the author's.
        self._hyphenates = (
            len(breaks) < 8 or sum(word in self._uses for word in breaks) > len(breaks) / 8
        )

    def join(self, lines: list[str]) -> str:
        return "".join(
            self._ended(line, following) for line, following in pairwise([*lines, ""])
        ).strip()

    def _ended(self, line: str, following: str) -> str:
        if (head := _BROKEN.search(line[-40:])) and (tail := _WORD.match(following)):
            if (
                tail[0] in ("and", "or")
                and head[0] + tail[0] not in self._uses
                and "-" not in head[0]
            ):
                return line + " "  # as in "pre- and post-war"
            return line if self._is_compound(head[0], tail[0]) else line[:-1]
        if line.endswith("\xad") or re.search(r"\S[/\\–—]$|://\S*[-_=]$", line[-80:]):
            return line
        return line + " "

    def _is_compound(self, head: str, tail: str) -> bool:
        changes_kind = (tail[0].isupper() != head[-1].isupper()) or not (
            head[-1] + tail[0]
        ).isalpha()
        head, tail = normalise(head).lower(), normalise(tail).lower()
        whole, hyphenated = self._uses[head + tail], self._uses[f"{head}-{tail}"]
        if whole or hyphenated:
            return hyphenated > whole
        if changes_kind or not self._hyphenates:
            return True
        left, right = head.rpartition("-")[2], tail.partition("-")[0]
        if "-" in head + tail:
            return left + right not in self._uses and (left in self._uses or right in self._uses)
        if left in _BEGINNINGS or right in _ENDINGS or min(len(left), len(right)) < 3:
            return False
        return left in ("self", "well", "non") or (left in self._uses and right in self._uses)
