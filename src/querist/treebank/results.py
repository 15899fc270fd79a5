"""Runs an experiment's trials. Each result is saved as it comes, and is never computed twice."""

import hashlib
import json
import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from querist.errors import InputError, UsageError, needs_extra
from querist.metrics.brackets import WITH_PUNCTUATION, BracketScores, bracket_scores
from querist.syntax.conventions import plain
from querist.treebank.experiments import Corpora, Experiment, Sizes, Trial
from querist.writers.atomic import atomic_file

if TYPE_CHECKING:
    from querist.training.frozen_parser import FrozenParsers

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Result:
    """How a trial's parser did on questions and on ordinary text, punctuation included."""

    trial: Trial
    trees: int
    questions: BracketScores
    text: BracketScores


class Laboratory:
    """The trials on one set of data and sizes, with their results in `folder`."""

    def __init__(self, folder: Path, corpora: Corpora, sizes: Sizes) -> None:
        self._folder, self._corpora, self._sizes = folder / "trials", corpora, sizes
        parts = (corpora.questions, corpora.text, corpora.text_test)
        described = json.dumps([asdict(sizes), *([str(tree) for tree in part] for part in parts)])
        self._identity = hashlib.sha256(described.encode()).hexdigest()
        self._folder.mkdir(parents=True, exist_ok=True)
        for path in self._folder.glob("*.json"):
            self._read(path)

    def run(self, experiment: Experiment) -> Sequence[Result]:
        results = []
        for number, trial in enumerate(experiment.trials, 1):
            path = self._folder / f"{trial.name}.json"
            if not path.exists():
                log.info("%s: training %d of %d", experiment.title, number, len(experiment.trials))
                self._train(trial, path)
            results.append(self._read(path))
        return results

    @cached_property
    def _parsers(self) -> "FrozenParsers":
        with needs_extra("train"):
            from querist.training.frozen_parser import FrozenParsers
        return FrozenParsers(self._sizes)

    def _train(self, trial: Trial, path: Path) -> None:
        training, questions = self._corpora.split(trial)
        text = self._corpora.text_test
        sentences = [(plain(tree) or tree).words() for tree in (*questions, *text)]
        checkpoint = path.with_suffix(f".{self._identity[:12]}.safetensors")
        parses = self._parsers.parse_after(training, sentences, checkpoint)
        result = Result(
            trial,
            len(training),
            bracket_scores(questions, parses[: len(questions)], WITH_PUNCTUATION),
            bracket_scores(text, parses[len(questions) :], WITH_PUNCTUATION),
        )
        with atomic_file(path) as draft:
            draft.write_text(json.dumps({"identity": self._identity, **asdict(result)}), "utf-8")
        checkpoint.unlink()

    def _read(self, path: Path) -> Result:
        try:
            stored = json.loads(path.read_bytes())
            identity = stored["identity"]
            scores = (BracketScores(**stored[test]) for test in ("questions", "text"))
            result = Result(Trial(**stored["trial"]), stored["trees"], *scores)
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{path}: damaged; delete it to run that trial again") from error
        if identity != self._identity:
            raise UsageError(
                f"{self._folder.parent} holds results from other data or sizes; "
                "choose another folder"
            )
        return result
