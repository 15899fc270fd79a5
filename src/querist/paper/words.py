"""A text as the paper's models see it: lower-cased Penn words, each with its true offsets."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import lru_cache

from querist.sentences import Span, sentence_spans
from querist.syntax.words import split_words

WINDOW = 400
"""The most words that a network reads at once: the whole of nearly every SQuAD paragraph."""


@dataclass(frozen=True, slots=True, eq=False)
class Words:
    text: str
    lower: list[str]
    spans: list[Span]
    openers: frozenset[int]
    """The offsets at which sentences begin."""

    def __len__(self) -> int:
        return len(self.lower)

    def __getitem__(self, part: slice) -> "Words":
        return Words(self.text, self.lower[part], self.spans[part], self.openers)

    def cover(self, start: int, end: int) -> range:
        """The words that these characters touch."""
        first = bisect_right(self.spans, start, key=lambda span: span[1])
        return range(first, bisect_left(self.spans, end, key=lambda span: span[0]))

    def windows(self) -> list["Words"]:
        """All the words, in runs that end with a sentence where they can."""
        found, first = [], 0
        while len(self) - first > WINDOW:
            cuts = range(first + WINDOW * 3 // 4, first + WINDOW // 4, -1)
            stop = next((at for at in cuts if self.spans[at][0] in self.openers), cuts[0])
            found.append(self[first:stop])
            first = stop
        return [*found, self[first:]] if self.lower else []


@lru_cache(maxsize=256)
def words_in(text: str) -> Words:
    sentences = sentence_spans(text)
    spans = [(at + a, at + b) for at, stop in sentences for a, b in split_words(text[at:stop])]
    lower = [text[start:end].lower() for start, end in spans]
    return Words(text, lower, spans, frozenset(at for at, _ in sentences))
