"""How a question's words line up with its answer's sentence.

A sound question mostly reuses unbroken runs of the sentence that reach the answer. One that picks
words from here and there has usually made up the relation between them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise

from querist.checks.wording import FUNCTION_WORDS
from querist.records import Target
from querist.sentences import sentence_around

Signs = dict[str, float]
"""Evidence by name. What is absent counts as nought."""

ANSWER = "<answer>"
# In characters and tokens. They bound the cost of text that never ends a sentence.
_REACH, _NEARBY, _LONGEST = 500, 1500, 70
_TOKEN = re.compile(r"[^\W_]+(?:[.,]\d+)*|[,;:()—]")
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ions?|ing|ie[sd]|e[sd]|ly|[esy])$")
_STEM = 6
_NEGATIONS = frozenset(["not", "t", "no", "never", "neither", "nor", "cannot", "without", "except"])
_BREAKS = {
    "comma": ",",
    "stop": "; : —",
    "bracket": "( )",
    "and": "and or",
    "contrast": "but while whereas although though unlike than instead rather",
    "clause": "which that who where when because if",
    "preposition": "of in on at to for from by with as into",
    "verb": "is are was were be has have had can may will would",
    "negation": " ".join(_NEGATIONS),
}
_BREAK_OF = {token: name for name, tokens in _BREAKS.items() for token in tokens.split()}
_FRAME = frozenset(
    re.findall(
        r"\w+",
        """name called call term type types kind kinds year many much long example examples
        percentage known another happens happen purpose stand mean one some""",
    )
)
"""What a question may add to its sentence without claiming much."""


def tokens(text: str) -> list[str]:
    """Words and dividing marks, in lower case."""
    return _TOKEN.findall(text.casefold())


@lru_cache(maxsize=20_000)
def stem(token: str) -> str:
    return _ENDING.sub("", token)[:_STEM]


def is_content(token: str) -> bool:
    return token[0].isalnum() and token not in FUNCTION_WORDS


@dataclass(frozen=True, slots=True)
class Setting:
    """An answer's sentence: the text on each side, and its tokens with `ANSWER` at `place`."""

    before: str
    after: str
    tokens: list[str]
    place: int
    nearby: frozenset[str]
    """The stems of the text around, and of the heading."""


@lru_cache(maxsize=64)
def setting_of(target: Target) -> Setting:
    text = target.context
    start, end = sentence_around(text, target.start, target.end)
    before = text[max(start, target.start - _REACH) : target.start]
    after = text[target.end : min(end, target.end + _REACH)]
    around = text[max(target.start - _NEARBY, 0) : target.end + _NEARBY]
    left = tokens(before)
    nearby = _stems(around) | _stems(target.heading)
    return Setting(before, after, [*left, ANSWER, *tokens(after)], len(left), nearby)


def align(asked: list[str], setting: Setting) -> dict[int, int]:
    """The sentence's token for each of the question's that has one. Longer runs match first."""
    places: dict[str, list[int]] = {}
    for j, token in enumerate(setting.tokens):
        places.setdefault(stem(token), []).append(j)
    ending: dict[tuple[int, int], int] = {}
    for i, token in enumerate(asked):
        for j in places.get(stem(token), ()):
            ending[i, j] = ending.get((i - 1, j - 1), 0) + 1
    links: dict[int, int] = {}
    taken: set[int] = set()
    for i, j in sorted(ending, key=lambda end: (-ending[end], abs(end[1] - setting.place))):
        run = {i - back: j - back for back in range(ending[i, j])}
        free = links.keys().isdisjoint(run) and taken.isdisjoint(run.values())
        if free and any(is_content(asked[at]) for at in run):
            links |= run
            taken.update(run.values())
    return links


def copied_share(question: str, target: Target) -> float:
    """The share of a question's words that stand in runs of two or more in its sentence."""
    asked, said = (
        [token for token in each if token[0].isalnum() or token == ANSWER]
        for each in (tokens(question), setting_of(target).tokens)
    )
    known = set(pairwise(said))
    copied = {at for i, two in enumerate(pairwise(asked)) if two in known for at in (i, i + 1)}
    return len(copied) / max(len(asked), 1)


def alignment_signs(question: str, target: Target) -> Signs:
    asked, setting = tokens(question)[:_LONGEST], setting_of(target)
    links, said, place = align(asked, setting), setting.tokens, setting.place
    content = [i for i, token in enumerate(asked) if is_content(token)]
    loose = [asked[i] for i in content if i not in links and asked[i] not in _FRAME]
    invented = [token for token in loose if stem(token) not in setting.nearby]
    used = {*links.values(), place}
    covered = sorted(links[i] for i in content if i in links)
    runs = [len(list(run)) for _, run in groupby(sorted(links), key=lambda i: links[i] - i)]
    holes = list(_holes(said, used))
    skipped = [sum(map(is_content, hole)) for _, hole in holes]
    inside = said[min(used) : max(used) + 1]
    signs: Signs = {
        "words from the sentence": len(covered) / max(len(content), 1),
        "words matched": min(len(covered), 8) / 4,
        "few words matched": len(covered) < 2,
        "words from elsewhere": min(len(loose) - len(invented), 3) / 2,
        "words invented": min(len(invented), 3) / 2,
        "a word invented": bool(invented),
        "no loose word": not loose,
        "runs": min(len(runs), 5) / 2,
        "longest run": max(runs, default=0) / max(len(asked), 1),
        "copied": copied_share(question, target),
        "order changes": min(sum(links[a] > links[b] for a, b in pairwise(sorted(links))), 3),
        "holes": min(sum(map(bool, skipped)), 3),
        "words skipped": min(sum(skipped), 10) / 4,
        "nothing skipped": not any(skipped),
        "faithful": not any(skipped) and not loose,
        "sentence covered": len(covered) / max(sum(map(is_content, said)), 1),
        "both sides": bool(covered) and covered[0] < place < covered[-1],
        "negation differs": _NEGATIONS.isdisjoint(asked) != _NEGATIONS.isdisjoint(inside),
        "links added": min(_links_added(asked, links, inside), 3) / 2,
    }
    beside = [hole for edges, hole in holes if place in edges]
    gap = min((sum(map(is_content, hole)) for hole in beside), default=6)
    signs["gap to the answer"] = min(gap, 6) / 3
    signs["touches the answer"] = gap == 0
    for edges, hole in holes:
        where = "by the answer" if place in edges else "within"
        signs |= {f"skips {_BREAK_OF[t]} {where}": 1 for t in hole if t in _BREAK_OF}
    # A run that stops short of the rest of its phrase has dropped a constraint.
    for side, at in (("left", min(used) - 1), ("right", max(used) + 1)):
        signs[f"{side} edge: {kind_of(said[at]) if 0 <= at < len(said) else 'end'}"] = 1
    return signs


def kind_of(token: str) -> str:
    """A token's broad class."""
    return _BREAK_OF.get(token, "word" if is_content(token) else "function word")


@lru_cache(maxsize=64)
def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, tokens(text)))


def _holes(said: list[str], used: set[int]) -> Iterator[tuple[tuple[int, int], list[str]]]:
    """What stands between each two neighbouring tokens that the question or its answer uses."""
    for left, right in pairwise(sorted(used)):
        yield (left, right), said[left + 1 : right]


def _links_added(asked: list[str], links: dict[int, int], inside: list[str]) -> int:
    """How many prepositions and conjunctions the question has that its source lacks."""
    return sum(
        i not in links
        and kind_of(token) in ("preposition", "and", "clause", "contrast")
        and token not in inside
        and asked[i - 1] not in _FRAME
        for i, token in enumerate(asked[1:], 1)
    )
