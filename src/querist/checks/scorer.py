"""The trained scorer: logistic regressions on what the checks have already worked out."""

import json
from dataclasses import dataclass
from math import exp, log
from pathlib import Path

import numpy as np

from querist.checks.alignment import Signs
from querist.checks.reader import Guess, Reading
from querist.checks.signs import pair_signs, phrase_signs
from querist.errors import InputError
from querist.metrics.answers import token_f1
from querist.records import Target
from querist.runtime.folder import ModelFolder
from querist.runtime.tokens import Floats

WEIGHTS = "weights.json"
BIAS, SCORE = "bias", "score"
FIRST_F1, EXPECTED_F1 = "reader's F1", "reader's expected F1"
HEADS = ("phrase", "pair", "pair without states", "rank")
"""Each gives the log odds that a pair is usable: before its question is written; as it is checked,
by the reader that the scorer was trained with or by another; and given the generator's signs too.
"""


@dataclass(frozen=True, slots=True)
class Head:
    signs: dict[str, float]
    states: Floats

    def odds(self, signs: Signs, states: Floats | None = None) -> float:
        total = sum(self.signs.get(name, 0.0) * value for name, value in signs.items())
        return total + self.signs[BIAS] + (0.0 if states is None else float(self.states @ states))


@dataclass(frozen=True, slots=True)
class Scorer:
    heads: dict[str, Head]
    reader: str
    """The identity of the reader whose states it has learnt from."""

    @classmethod
    def load(cls, path: Path | None = None) -> "Scorer":
        """The embedded scorer, or a folder from `querist train scorer`."""
        folder = ModelFolder.open("scorer", path)
        try:
            stored = json.loads((folder.path / WEIGHTS).read_bytes())
            heads = {
                name: Head(stored[name]["signs"], np.array(stored[name]["states"], np.float32))
                for name in HEADS
            }
            return cls(heads, stored["reader"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(f"{folder.path}: damaged; train or copy the model again") from error

    def write(self, folder: Path) -> None:
        stored = {
            name: {
                "signs": {sign: round(weight, 4) for sign, weight in sorted(head.signs.items())},
                "states": [round(weight, 4) for weight in head.states.tolist()],
            }
            for name, head in self.heads.items()
        }
        (folder / WEIGHTS).write_text(json.dumps({"reader": self.reader, **stored}) + "\n", "utf-8")

    def prospect(self, target: Target) -> float:
        """The log odds that a phrase will make a usable pair."""
        return self.heads["phrase"].odds(phrase_signs(target))

    def score(self, signs: Signs, states: Floats, reader: str) -> float:
        """The chance that a pair is usable as it stands."""
        if reader == self.reader:
            return chance(self.heads["pair"].odds(signs, states))
        return chance(self.heads["pair without states"].odds(signs))

    def rank(self, score: float, likelihood: Signs) -> float:
        """The log odds again, now that the generator's signs are known."""
        return self.heads["rank"].odds({SCORE: log_odds(score), **likelihood})


def evidence(question: str, target: Target, reading: Reading) -> Signs:
    shares = [(token_f1(guess.text, target.answer), guess) for guess in reading.guesses]
    expected = sum(f1 * guess.probability for f1, guess in shares)
    return pair_signs(question, target) | {
        FIRST_F1: shares[0][0],
        EXPECTED_F1: expected,
        "reader's odds": log_odds(expected) / 3,
        "reader's odds of the very answer": _odds([g for f1, g in shares if f1 == 1]),
        "reader's odds of another": _odds([g for f1, g in shares if g.text and not f1]),
        "reader's odds of none": _odds([g for _, g in shares if not g.text]),
    }


def chance(odds: float) -> float:
    return 1 / (1 + exp(min(-odds, 50)))


def log_odds(probability: float) -> float:
    return log((probability + 0.002) / (1.002 - probability))


def _odds(guesses: list[Guess]) -> float:
    return log_odds(sum(guess.probability for guess in guesses)) / 3
