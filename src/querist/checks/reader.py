"""Our own small reader: given a question, where does the passage answer it?"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from querist.records import Target
from querist.runtime.encoder import Encoder
from querist.runtime.spans import apply_head, likeliest
from querist.runtime.tokens import Floats

WINDOW = 192
"""In word pieces, around the answer in question: the whole of most paragraphs."""
_LEAD = 0.6
_GUESSES = 12


@dataclass(frozen=True, slots=True)
class Guess:
    """An answer that the reader considers. An empty one means "not answered here"."""

    text: str
    probability: float


@dataclass(frozen=True, slots=True)
class Reading:
    """The likeliest answers, best first, and the states in which the reader left off."""

    guesses: list[Guess]
    states: Floats
    """Of the whole input, the question, and the given answer's first and last piece, in a row."""


class Reader:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self.identity = hashlib.sha256(encoder.head["head.bias"].tobytes()).hexdigest()[:12]
        """Changes with training, as the meaning of the states does, but not with repacking."""

    def read(self, queries: Sequence[tuple[str, Target]]) -> list[list[Guess]]:
        """The likeliest answers to each question, best first, from the text around its target."""
        return [reading.guesses for reading in self.readings(queries)]

    def readings(self, queries: Sequence[tuple[str, Target]]) -> list[Reading]:
        pieces = self._encoder.pieces
        tokens = [pieces.split(target.context) for _, target in queries]
        answers = [each.cover(t.start, t.end) for (_, t), each in zip(queries, tokens, strict=True)]
        windows = [e.around(a, WINDOW, _LEAD) for e, a in zip(tokens, answers, strict=True)]
        rows = [pieces.row(e, w, q) for e, w, (q, _) in zip(tokens, windows, queries, strict=True)]
        found: dict[int, Reading] = {}
        for i, states in self._encoder.states([r.ids for r in rows], [r.types for r in rows]):
            probabilities = apply_head(self._encoder.head, rows[i], states)
            context, each, shift = queries[i][1].context, tokens[i], rows[i].shift
            guesses = [
                Guess(context[each.starts[a - shift] : each.ends[b - shift]] if a else "", float(p))
                for a, b, p in zip(*likeliest(probabilities, _GUESSES), strict=True)
            ]
            question = states[1 : max(windows[i].start + shift - 1, 2)].mean(axis=0)
            edges = np.take(
                states, np.add([answers[i].start, answers[i].stop - 1], shift), 0, mode="clip"
            )
            found[i] = Reading(guesses, np.concatenate([states[0], question, *edges]))
        return [found[i] for i in range(len(rows))]
