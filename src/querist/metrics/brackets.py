"""Labelled bracket scores (PARSEVAL), by this project's settings or by EVALB's."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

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
        words, gold_tags, gold_brackets = _read(wanted, counted, settings)
        if found is None:
            outcome = "skipped"
        else:
            own = _counted(found, settings)
            aligned = settings.evalb or len(own) == len(counted)
            read = _read(found, counted if aligned and not settings.evalb else own, settings)
            outcome = "scored" if aligned and read[0] == words else "error"
        if outcome == "scored":
            matches = Matches.between(gold_brackets, read[2])
            brackets += matches
            tags += Matches.between(enumerate(gold_tags), enumerate(read[1]))
            outcome = "exact" if matches.right == matches.predicted == matches.gold else outcome
        elif not settings.evalb:
            brackets += Matches(gold=len(gold_brackets))
        outcomes[outcome] += 1
    scored = outcomes["scored"] + outcomes["exact"] if settings.evalb else outcomes.total()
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


def _read(
    tree: Tree, counted: list[bool], settings: Settings
) -> tuple[list[str], list[str], list[tuple[str, int, int]]]:
    """The counted words, their tags, and the brackets over them."""
    leaves = [leaf for leaf, counts in zip(tree.leaves(), counted, strict=True) if counts]
    before = [0]
    for counts in counted:
        before.append(before[-1] + counts)
    ignored = {"TOP"} if settings.evalb else {"TOP", "NML"}
    brackets = [
        ("ADVP" if node.category == "PRT" else node.category, before[start], before[end])
        for node, start, end in tree.spans()
        if not node.word and node.category not in ignored and before[start] < before[end]
    ]
    return [unescape(leaf.word) for leaf in leaves], [leaf.label for leaf in leaves], brackets


def _percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0
