"""The span model at run time: a probability for every span of an input."""

from collections.abc import Iterator, Sequence

import numpy as np

from querist.runtime.encoder import Encoder
from querist.runtime.tokens import MAX_WIDTH, Floats, Ints, SpanInput, allowed_spans


def span_probabilities(encoder: Encoder, rows: Sequence[SpanInput]) -> Iterator[tuple[int, Floats]]:
    """Each row's index and its distribution over [position, width - 1], in no set order."""
    for index, states in encoder.states([r.ids for r in rows], [r.types for r in rows]):
        yield index, apply_head(encoder.head, rows[index], states)


def apply_head(head: dict[str, Floats], row: SpanInput, states: Floats) -> Floats:
    opening, closing = np.split(states @ head["head.weight"].T + head["head.bias"], 2, axis=1)
    pairs = opening[:, 1:] @ closing[:, 1:].T + opening[:, :1] + closing[:, 0]
    ends = np.minimum(np.arange(len(states))[:, None] + np.arange(MAX_WIDTH), len(states) - 1)
    scores = np.take_along_axis(pairs, ends, axis=1) + head["width"]
    allowed = allowed_spans(row)
    # An input may allow none: one word of more than `MAX_WIDTH` pieces.
    weights = np.zeros_like(scores)
    np.exp(scores - scores.max(where=allowed, initial=-np.inf), out=weights, where=allowed)
    probabilities: Floats = weights / max(weights.sum(), np.float32(1))
    return probabilities


def likeliest(probabilities: Floats, count: int) -> tuple[Ints, Ints, Floats]:
    """The first position, last position and probability of the best spans, best first."""
    flat = probabilities.ravel()
    best = np.argpartition(-flat, min(count, len(flat) - 1))[:count]
    best = best[np.argsort(-flat[best], kind="stable")]
    best = best[flat[best] > 0]
    first, width = np.divmod(best, MAX_WIDTH)
    return first, first + width, flat[best]
