"""Fitting the scorer and measuring it, in NumPy."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from querist.checks.alignment import Signs
from querist.checks.likelihood import load_likelihood
from querist.checks.reader import Reader
from querist.checks.scorer import BIAS, SCORE, Head, Scorer, chance, evidence, log_odds
from querist.checks.signs import phrase_signs
from querist.errors import InputError
from querist.metrics.figure import Figure, measure
from querist.runtime.encoder import Encoder
from querist.runtime.folder import ModelFolder
from querist.runtime.hardware import chunked, in_order
from querist.runtime.tokens import Floats
from querist.settings import Settings
from querist.training.verdicts import Judged

FOLDS = 4
# The study's verdicts are noisy and on other models' questions, and corruptions are artificial.
_SAY = {"review": 1.0, "study": 0.3, "corruption": 0.3}
# How firmly each weight is held to its start: the precision of a Gaussian prior.
_HOLD_WORDING, _HOLD_STATES, _HOLD_MODEL, _HOLD_BIAS = 60.0, 60.0, 10.0, 1.0
_RAREST = 8
_STEPS, _CONVERGED = 200, 1e-5
_BATCH = 64
_STUDY = "is from the study"


@dataclass(frozen=True, slots=True)
class Example:
    """A judged pair with all the evidence on it."""

    judged: Judged
    phrase: Signs
    signs: Signs
    states: Floats
    likelihood: Signs

    @property
    def fold(self) -> int:
        """The same for all the questions of a passage."""
        return zlib.crc32(self.judged.target.context.encode()) % FOLDS


def examples_of(judged: Sequence[Judged], settings: Settings) -> tuple[list[Example], str]:
    """The evidence on each pair, and the identity of the reader that gave it."""
    if len({each.usable for each in judged}) < 2:
        raise InputError("the verdicts must hold both accepted and rejected questions")
    reader = Reader(Encoder(ModelFolder.open("reader", settings.reader_model), settings.hardware))
    likelihood = load_likelihood(settings.hardware)

    def work(batch: list[Judged]) -> list[Example]:
        pairs = [(each.question, each.target) for each in batch]
        found = zip(batch, pairs, reader.readings(pairs), likelihood.signs(pairs), strict=True)
        return [
            Example(
                each, phrase_signs(each.target), evidence(*pair, reading), reading.states, signs
            )
            for each, pair, reading, signs in found
        ]

    done = in_order(work, chunked(judged, _BATCH), settings.hardware.threads)
    return [example for batch in done for example in batch], reader.identity


def fit_scorer(examples: Sequence[Example], reader: str, base: Scorer | None) -> Scorer:
    """Every head, drawn towards `base` or else towards nought."""
    start = dict(base.heads) if base else {}
    if base and base.reader != reader:
        start["pair"] = start["pair without states"]
    # The other two heads only ever see what the generator writes.
    reviewed = [each for each in examples if each.judged.origin == "review"] or examples
    held_out = {id(each): score for each, score in held_out_scores(examples, start.get("pair"))}
    ranked = [{SCORE: log_odds(held_out[id(each)]), **each.likelihood} for each in reviewed]
    plain = "pair without states"
    heads = {
        "phrase": _fit(reviewed, [each.phrase for each in reviewed], start.get("phrase")),
        "pair": _fit_pair(examples, start.get("pair")),
        plain: _fit(examples, [each.signs for each in examples], start.get(plain)),
        "rank": _fit(reviewed, ranked, start.get("rank")),
    }
    return Scorer(heads, reader)


def held_out_scores(
    examples: Sequence[Example], start: Head | None = None
) -> Iterator[tuple[Example, float]]:
    """Each example's score from a head that has seen nothing of its passage."""
    for fold in range(FOLDS):
        rest = [each for each in examples if each.fold != fold]
        yield from _scored([each for each in examples if each.fold == fold], rest, start)


def scorer_figures(examples: Sequence[Example]) -> Iterator[Figure]:
    """How well scorers that are trained afresh do on what they have not seen."""
    study = [each for each in examples if each.judged.origin == "study"]
    best: list[bool] = []
    for topic in sorted({each.judged.topic for each in study}):
        rest = [each for each in examples if each.judged.topic != topic]
        best += _best_quarter(_scored([e for e in study if e.judged.topic == topic], rest, None))
    if study:
        yield measure("teachers' acceptance", [e.judged.usable for e in study], "all questions")
        yield measure("in the best-scored quarter", best, "of each topic, left out of training")
    if found := [pair for pair in held_out_scores(examples) if pair[0].judged.origin == "review"]:
        how = f"{FOLDS} folds by passage"
        yield measure("usable among reviewed pairs", [e.judged.usable for e, _ in found], "all")
        yield measure("in the best-scored quarter", _best_quarter(found), how)
        for fifth in range(5):
            if near := [e.judged.usable for e, s in found if min(int(5 * s), 4) == fifth]:
                yield measure(f"with a score of {fifth / 5} to {(fifth + 1) / 5}", near, how)


def _scored(
    held: Sequence[Example], rest: Sequence[Example], start: Head | None
) -> list[tuple[Example, float]]:
    if not held:
        return []
    head = _fit_pair(rest or held, start)
    return [(each, chance(head.odds(each.signs, each.states))) for each in held]


def _best_quarter(scored: Sequence[tuple[Example, float]]) -> list[bool]:
    ranked = sorted(scored, key=lambda pair: -pair[1])
    return [each.judged.usable for each, _ in ranked[: -(-len(ranked) // 4)]]


def _fit_pair(examples: Sequence[Example], start: Head | None) -> Head:
    states = np.stack([each.states for each in examples])
    return _fit(examples, [each.signs for each in examples], start, states)


def _fit(
    examples: Sequence[Example],
    signs: list[Signs],
    start: Head | None,
    states: Floats | None = None,
) -> Head:
    # The study's teachers were stricter; a sign of its own keeps that out of the other weights.
    rows = [
        {**row, BIAS: 1.0, _STUDY: float(each.judged.origin == "study")}
        for row, each in zip(signs, examples, strict=True)
    ]
    known = start.signs if start else {}
    common = {
        name for name, count in Counter(n for r in rows for n in r).items() if count >= _RAREST
    }
    names = sorted(common | known.keys() | {BIAS, _STUDY})
    x = np.array([[row.get(name, 0.0) for name in names] for row in rows], dtype=np.float64)
    if states is not None:
        x = np.hstack([x, states])
    prior, hold = np.zeros(x.shape[1]), np.full(x.shape[1], _HOLD_STATES)
    prior[: len(names)] = [known.get(name, 0.0) for name in names]
    hold[: len(names)] = [_hold(name) for name in names]
    if start and len(start.states):
        prior[len(names) :] = start.states
    y = np.array([each.judged.usable for each in examples], dtype=np.float64)
    weights = _regress(x, y, np.array([_SAY[each.judged.origin] for each in examples]), prior, hold)
    named = dict(zip(names, weights.tolist(), strict=False))
    del named[_STUDY]
    return Head(named, weights[len(names) :].astype(np.float32))


def _hold(name: str) -> float:
    if name in (BIAS, _STUDY):
        return _HOLD_BIAS
    return _HOLD_MODEL if name.startswith(("reader", "generator", SCORE)) else _HOLD_WORDING


def _regress(
    x: NDArray[np.float64],
    y: NDArray[np.float64],
    say: NDArray[np.float64],
    prior: NDArray[np.float64],
    hold: NDArray[np.float64],
) -> NDArray[np.float64]:
    """Weighted logistic regression. Bounding the curvature by a quarter makes every step safe."""
    inverse = np.linalg.inv((x.T * say / 4) @ x + np.diag(hold))
    weights = prior.copy()
    for _ in range(_STEPS):
        error = (1 + np.tanh(x @ weights / 2)) / 2 - y
        weights -= (step := inverse @ (x.T @ (say * error) + hold * (weights - prior)))
        if np.abs(step).max() < _CONVERGED:
            break
    return weights
