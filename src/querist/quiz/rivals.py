"""Whether a would-be distractor may be right too. In doubt, it is taken to be."""

import re
from collections.abc import Sequence
from itertools import permutations

from querist.checks.reader import Guess, Reader
from querist.checks.wording import words
from querist.quiz.likeness import abbreviates, stems
from querist.records import Pair, Target

# What stands between two names for one thing, a kind and its example, or a whole and its part.
_TIE = re.compile(
    r"^\W*(?:[(:/—–]|or\b|, (?:an?|the)\b|(?:of|in|as)\b)\W*(?:(?:an?|the)\W+)?$"
    r"|^\W*(?:(?:which|that) )?(?:is|are|was|were)\b"
    r"|\b(?:called|call|known|named|renamed|termed|referred|means?|such as|like|includ\w+|e\.g|i\.e"
    r"|classif\w+|divided|examples?|(?:kind|type|form|part)s? of|consists?|composed"
    r"|made (?:up )?of|contains?)\b",
    re.I,
)
_CONTRAST = re.compile(r";|\b(?:while|whereas|but|unlike|than)\b")
_OPEN_QUESTION = re.compile(
    r"\b(?:not|never|cannot|examples?|else|another|(?:is|was|name) (?:one|some))\b|n['’]t\b", re.I
)
_DENIAL = re.compile(r"(?:\bnot|\bnever|n['’]t) (?:\w+ )?$")
_CONTINUES = re.compile(
    r"(?i)\b(?:also|too|as well|another|others?|so do\w*|it|they|he|she|this)\b"
)
_SAYS_THE_SAME, _MAY_SAY_THE_SAME = 0.6, 0.25
_LIKELY, _LIKELY_ELSEWHERE = 0.1, 0.4


def has_other_answers(pair: Pair) -> bool:
    """True of "What is not a metal?" and "What is one use of salt?"."""
    start = pair.answer_start
    denied = _DENIAL.search(pair.context, max(start - 20, 0), start)
    return bool(denied or _OPEN_QUESTION.search(pair.question))


def overlaps(one: str, other: str) -> bool:
    """Whether two phrases share too much to be told apart as options.

    "Link layer" and "transport layer" differ. "Layered model" and "layered design" may not.
    """
    first, second = stems(one), stems(other)
    if first <= second or second <= first or abbreviates(one, other) or abbreviates(other, one):
        return True
    if re.sub(r"\W", "", one.casefold()) == re.sub(r"\W", "", other.casefold()):
        return True
    if any(
        abbreviates(a.split()[0], " ".join(b.split()[:-1])) for a, b in permutations((one, other))
    ):
        return True
    shared = first & second
    heads = frozenset.intersection(*(stems(words(p.split(" of ")[0])[-1]) for p in (one, other)))
    names = one.istitle() and other.istitle()
    return len(shared) > 1 or bool(shared - heads and not names)


class Rivals:
    """What the sentences around a pair say of other answers to its question."""

    def __init__(self, pair: Pair, answer: str, own: str, sentences: Sequence[str]) -> None:
        """`answer` is without its article, and `own` is its sentence."""
        self._pair, self._answer, self._sentences = pair, answer, sentences
        self._asked = stems(pair.question)
        self._stated = stems(own) | self._asked

    def by_wording(self, phrase: str) -> bool:
        """True of the answer's own list and appositions, and of what a sentence ties to it."""
        if overlaps(phrase, self._answer) or stems(phrase) <= self._stated:
            return True
        return any(
            self._share(sentence) >= _SAYS_THE_SAME or _ties(sentence, self._answer, phrase)
            for sentence in self._naming(phrase)
        )

    def by_reading(self, reader: Reader, phrases: Sequence[str]) -> list[bool]:
        """Whether the reader answers with each: in the passage less its answer, or elsewhere."""
        pair = self._pair
        start, rest = pair.answer_start, pair.context[pair.answer_end :]
        targets = [Target(f"{pair.context[:start]}something{rest}", start, start + 1)]
        homes = [max(self._naming(phrase), key=self._share, default="") for phrase in phrases]
        doubtful = [home for home in dict.fromkeys(homes) if self._share(home) > _MAY_SAY_THE_SAME]
        targets += [Target(home, 0, 1) for home in doubtful]
        here, *read = reader.read([(pair.question, target) for target in targets])
        elsewhere = dict(zip(doubtful, read, strict=True))
        return [
            (_weight(phrase, here) >= _LIKELY and self._may_continue(home))
            or _weight(phrase, elsewhere.get(home, [])) >= _LIKELY_ELSEWHERE
            for phrase, home in zip(phrases, homes, strict=True)
        ]

    def _may_continue(self, sentence: str) -> bool:
        """With the answer gone the reader settles for anything of its type, relevant or not."""
        return bool(self._share(sentence) or _CONTINUES.search(sentence))

    def _naming(self, phrase: str) -> list[str]:
        return [sentence for sentence in self._sentences if stems(phrase) <= stems(sentence)]

    def _share(self, sentence: str) -> float:
        """How much of the question a sentence holds."""
        return len(self._asked & stems(sentence)) / max(len(self._asked), 1)


def _weight(phrase: str, guesses: Sequence[Guess]) -> float:
    return sum(guess.probability for guess in guesses if stems(phrase) <= stems(guess.text))


def _ties(sentence: str, one: str, other: str) -> bool:
    ones, others = (
        [found.span() for found in re.finditer(rf"(?i)\b{re.escape(stem)}\w*", sentence)]
        for stem in (one.removesuffix("s"), other.removesuffix("s"))
    )
    gaps = (sentence[min(a[1], b[1]) : max(a[0], b[0])] for a in ones for b in others)
    return any(_TIE.search(gap) and not _CONTRAST.search(gap) for gap in gaps)
