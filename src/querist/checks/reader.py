"""Our own small reader: given a question, where does the passage answer it?"""

from collections.abc import Sequence
from dataclasses import dataclass

from querist.records import Target
from querist.runtime.encoder import Encoder
from querist.runtime.spans import likeliest, span_probabilities

WINDOW = 192
"""In word pieces, around the answer in question: the whole of most paragraphs."""
_LEAD = 0.6
_GUESSES = 12


@dataclass(frozen=True, slots=True)
class Guess:
    """An answer that the reader considers. An empty one means "not answered here"."""

    text: str
    probability: float


class Reader:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    def read(self, queries: Sequence[tuple[str, Target]]) -> list[list[Guess]]:
        """The likeliest answers to each question, best first, from the text around its target."""
        pieces = self._encoder.pieces
        tokens = [pieces.split(target.context) for _, target in queries]
        rows = [
            pieces.row(each, each.around(each.cover(t.start, t.end), WINDOW, _LEAD), question)
            for (question, t), each in zip(queries, tokens, strict=True)
        ]
        guesses: list[list[Guess]] = [[] for _ in queries]
        for i, probabilities in span_probabilities(self._encoder, rows):
            context, each, shift = queries[i][1].context, tokens[i], rows[i].shift
            for first, last, weight in zip(*likeliest(probabilities, _GUESSES), strict=True):
                text = (
                    context[each.starts[first - shift] : each.ends[last - shift]] if first else ""
                )
                guesses[i].append(Guess(text, float(weight)))
        return guesses
