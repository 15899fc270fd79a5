"""Labelled bracket scores (PARSEVAL), by this project's settings or by EVALB's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, compress
from typing import NamedTuple

from querist.syntax.brackets import unescape
from querist.syntax.conventions import PUNCTUATION, plain
from querist.syntax.trees import Tree


@dataclass(frozen=True, slots=True)
class Matches:
    """How many items were right, of those predicted and those wanted. Scores are percentages."""

    right: int = 0
    predicted: int = 0
    gold: int = 0

    @classmethod
    def between(cls, gold: Iterable[object], predicted: Iterable[object]) -> "Matches":
        wanted, found = Counter(gold), Counter(predicted)
        return cls((wanted & found).total(), found.total(), wanted.total())

    def __add__(self, other: "Matches") -> "Matches":
        return Matches(
            self.right + other.right, self.predicted + other.predicted, self.gold + other.gold
        )

    @property
    def precision(self) -> float:
        return _percent(self.right, self.predicted)

    @property
    def recall(self) -> float:
        return _percent(self.right, self.gold)

    @property
    def f1(self) -> float:
        return _percent(2 * self.right, self.predicted + self.gold)


@dataclass(frozen=True, slots=True)
class BracketScores(Matches):
    """`skipped` sentences had no parse; `errors` had one whose words are not the gold's."""

    sentences: int = 0
    errors: int = 0
    skipped: int = 0
    exact: float = 0.0
    tagging: float = 0.0

    @property
    def coverage(self) -> float:
        return _percent(self.sentences - self.errors - self.skipped, self.sentences)


@dataclass(frozen=True, slots=True)
class Settings:
    """Whether punctuation counts as words, and whether to score as EVALB does with COLLINS.prm.

    EVALB counts `NML` and any wrapper but `TOP`, finds punctuation by each tree's own tags, and
    leaves failed parses out. Otherwise both trees are made `plain`, `NML` is not counted, the gold
    tags say what is punctuation, and a failed parse loses all its brackets.
    """

    punctuation: bool = False
    evalb: bool = False


STANDARD = Settings()
WITH_PUNCTUATION = Settings(punctuation=True)
COLLINS = Settings(evalb=True)


def bracket_scores(
    gold: Iterable[Tree], predicted: Iterable[Tree | None], settings: Settings = STANDARD
) -> BracketScores:
    """Score parses against gold trees, in step. None, or a flat `(X ...)`, is a failed parse."""
    brackets, tags, outcomes = Matches(), Matches(), Counter[str]()
    for wanted, found in _pairs(gold, predicted, settings):
        counted = _counted(wanted, settings)
        reference = _read(wanted, counted, settings)
        parse = found and _read(
            found, _counted(found, settings) if settings.evalb else counted, settings
        )
        if parse and parse.words == reference.words:
            matches = Matches.between(reference.brackets, parse.brackets)
            brackets += matches
            tags += Matches.between(enumerate(reference.tags), enumerate(parse.tags))
            outcomes[
                "exact" if matches.right == matches.predicted == matches.gold else "inexact"
            ] += 1
        else:
            brackets += Matches(gold=0 if settings.evalb else len(reference.brackets))
            outcomes["error" if parse else "skipped"] += 1
    scored = outcomes["exact"] + outcomes["inexact"] if settings.evalb else outcomes.total()
    return BracketScores(
        brackets.right,
        brackets.predicted,
        brackets.gold,
        sentences=outcomes.total(),
        errors=outcomes["error"],
        skipped=outcomes["skipped"],
        exact=_percent(outcomes["exact"], scored),
        tagging=tags.recall,
    )


def bracket_table(
    gold: Sequence[Tree], predicted: Sequence[Tree | None], evalb: bool = False
) -> str:
    """The scores without punctuation and with it, to print."""
    without, counted = (bracket_scores(gold, predicted, Settings(p, evalb)) for p in (False, True))
    rows = [
        f"{name:11}{s.precision:11.2f}{s.recall:8.2f}{s.f1:8.2f}"
        f"{s.exact:8.2f}{s.tagging:9.2f}{s.coverage:10.2f}"
        for name, s in (("left out", without), ("counted", counted))
    ]
    counts = (
        f"{without.sentences:,} sentences, {without.errors:,} errors, {without.skipped:,} skipped"
    )
    heading = "punctuation  precision  recall       F   exact  tagging  coverage"
    return "\n".join([counts, heading, *rows])


def _pairs(
    gold: Iterable[Tree], predicted: Iterable[Tree | None], settings: Settings
) -> Iterable[tuple[Tree, Tree | None]]:
    for wanted, found in zip(gold, predicted, strict=True):
        if settings.evalb:
            yield wanted, found
        elif spoken := plain(wanted):
            parse = found and plain(found)
            refused = parse and parse.label == "X" != spoken.label and parse.depth() <= 2
            yield spoken, None if refused else parse


def _counted(tree: Tree, settings: Settings) -> list[bool]:
    return [settings.punctuation or tag not in PUNCTUATION for tag in tree.tags()]


class _Reading(NamedTuple):
    words: list[str]
    tags: list[str]
    brackets: list[tuple[str, int, int]]


def _read(tree: Tree, counted: list[bool], settings: Settings) -> _Reading:
    """The counted words, their tags, and the brackets over them."""
    if len(counted) != len(leaves := tree.leaves()):
        return _Reading([""], [], [])  # no sentence has these words, so this is an error
    leaves = list(compress(leaves, counted))
    before = list(accumulate(counted, initial=0))
    ignored = {"TOP"} if settings.evalb else {"TOP", "NML"}
    brackets = [
        ("ADVP" if node.category == "PRT" else node.category, before[start], before[end])
        for node, start, end in tree.spans()
        if not node.word and node.category not in ignored and before[start] < before[end]
    ]
    return _Reading([unescape(w.word) for w in leaves], [w.label for w in leaves], brackets)


def _percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0
