"""The experiments of Judge, Cahill and van Genabith (2006): what each trains on and tests on."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from querist.errors import InputError
from querist.syntax.brackets import read_trees
from querist.syntax.conventions import plain
from querist.syntax.trees import Tree

FOLDS = 10
LONGEST = 40
"""Sentences of more words are left out: a sentence's cost grows with the square of its length."""


@dataclass(frozen=True, slots=True)
class Trial:
    """One training, on percentages of the questions outside `fold` and of the ordinary text."""

    questions: int
    text: int
    fold: int = 1

    @property
    def name(self) -> str:
        return f"questions-{self.questions}-text-{self.text}-fold-{self.fold}"


@dataclass(frozen=True, slots=True)
class Experiment:
    """`varied` is the field in which its trials differ, if it has several."""

    title: str
    trials: tuple[Trial, ...]
    varied: str = ""


_EACH_FOLD, _SHARES = range(1, FOLDS + 1), range(100, 0, -10)
EXPERIMENTS = {
    "baseline": Experiment("Ordinary text alone", (Trial(0, 100),)),
    "folds": Experiment(
        "Cross-validation, questions alone", tuple(Trial(100, 0, n) for n in _EACH_FOLD), "fold"
    ),
    "folds-with-text": Experiment(
        "Cross-validation, with text", tuple(Trial(100, 100, n) for n in _EACH_FOLD), "fold"
    ),
    "fewer-questions": Experiment(
        "Fewer questions, alone", tuple(Trial(n, 0) for n in _SHARES), "questions"
    ),
    "fewer-questions-with-text": Experiment(
        "Fewer questions, all the text", tuple(Trial(n, 100) for n in _SHARES), "questions"
    ),
    "less-text": Experiment(
        "Less text, all the questions", tuple(Trial(100, n) for n in _SHARES), "text"
    ),
}


@dataclass(frozen=True, slots=True)
class Sizes:
    """The model and its training. The encoder's layers above the trained ones are dropped.

    A small training set gets more epochs, to last about `steps`, so that an ablation shrinks the
    data without cutting the fit short.
    """

    base: str = "sentence-transformers/all-MiniLM-L6-v2"
    frozen_layers: int = 3
    trained_layers: int = 1
    epochs: int = 2
    steps: int = 120
    batch_size: int = 512
    learning_rate: float = 1.5e-3
    seed: int = 0


@dataclass(frozen=True, slots=True)
class Corpora:
    """Trees in a shuffled order, so that any first part of them is a sample."""

    questions: Sequence[Tree]
    text: Sequence[Tree]
    text_test: Sequence[Tree]

    def __post_init__(self) -> None:
        if len(self.questions) < 2 * FOLDS:
            raise InputError(
                f"{len(self.questions)} distinct questions are too few for {FOLDS} folds; "
                f"give at least {2 * FOLDS}"
            )

    def split(self, trial: Trial) -> tuple[list[Tree], list[Tree]]:
        """The trees to train on and the questions to test on: all, if none is trained on."""
        tested = list(
            self.questions[trial.fold - 1 :: FOLDS] if trial.questions else self.questions
        )
        rest = [tree for at, tree in enumerate(self.questions) if at % FOLDS != trial.fold - 1]
        return [*_first(rest, trial.questions), *_first(self.text, trial.text)], tested


def sample(
    paths: Sequence[Path], seed: int, size: int | None = None, unlike: Sequence[Tree] = ()
) -> list[Tree]:
    """Random trees from these files. No sentence comes twice, or is one of `unlike`."""
    trees = [tree for path in paths for tree in read_trees(path)]
    random.Random(seed).shuffle(trees)
    seen, kept = {tuple(spoken.words()) for spoken in map(plain, unlike) if spoken}, list[Tree]()
    for tree in trees:
        spoken = plain(tree)
        words = tuple(spoken.words()) if spoken and spoken.branches else ()
        if 0 < len(words) <= LONGEST and words not in seen:
            seen.add(words)
            kept.append(tree)
        if len(kept) == size:
            break
    if not kept:
        names = ", ".join(map(str, paths))
        raise InputError(f"{names}: no tree of 1 to {LONGEST} words that the other files lack")
    return kept


def _first(trees: Sequence[Tree], percentage: int) -> Sequence[Tree]:
    return trees[: (len(trees) * percentage + 99) // 100]
