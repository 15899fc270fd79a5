"""What the span models see: word pieces with offsets, windows over them, and their inputs.

Training and running both build their inputs here, so that the two cannot drift apart.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from querist.sentences import sentence_spans

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float32]

MAX_WIDTH = 30
"""The longest span, in word pieces."""
PHRASE_WINDOW = 320
QUESTION_LIMIT = 64

# An uncased encoder is told more about each piece through its token type, a sum of these.
SECOND_SEGMENT, CAPITALISED, SHARED = 1, 2, 4
TYPE_COUNT = 8


@dataclass(frozen=True, slots=True)
class Tokens:
    """A text's word pieces, as parallel arrays."""

    ids: Ints
    starts: Ints
    ends: Ints
    opens_word: Flags
    closes_word: Flags
    capitalised: Flags
    sentence: Ints

    def __len__(self) -> int:
        return len(self.ids)

    def cover(self, start: int, end: int) -> range:
        """The pieces of the whole words that these characters touch."""
        first = int(np.searchsorted(self.ends, start, side="right"))
        stop = int(np.searchsorted(self.starts, end))
        while first < stop and not self.opens_word[first]:
            first -= 1
        while first < stop and not self.closes_word[stop - 1]:
            stop += 1
        return range(first, stop)

    def windows(self, limit: int) -> list[range]:
        """All the pieces, in runs of like size that end with a sentence where they can."""
        found, first = [], 0
        while (left := len(self) - first) > limit:
            ideal = first + left // -(-left // limit)
            cuts = self._sentence_starts(first + limit // 4, first + limit)
            stop = int(cuts[np.abs(cuts - ideal).argmin()]) if len(cuts) else ideal
            found.append(range(first, stop))
            first = stop
        return [*found, range(first, len(self))] if left else found

    def around(self, span: range, limit: int, lead: float) -> range:
        """A window that holds `span`, with the share `lead` of its spare room before it.

        For a long span it grows, but never past twice `limit`.
        """
        limit = max(limit, min(len(span), 2 * limit))
        first = span.start - round(max(limit - len(span), 0) * lead)
        first = max(min(first, len(self) - limit), 0)
        if first and len(cuts := self._sentence_starts(first, span.start)):
            first = int(cuts[0])
        stop = min(first + limit, len(self))
        if stop < len(self) and len(cuts := self._sentence_starts(span.stop, stop)):
            stop = int(cuts[-1])
        return range(first, stop)

    def _sentence_starts(self, low: int, high: int) -> Ints:
        cuts = np.flatnonzero(np.diff(self.sentence)) + 1
        return cuts[(cuts >= low) & (cuts <= high)]


@dataclass(frozen=True, slots=True)
class SpanInput:
    """One row for a span model. Passage piece `i` stands at position `i + shift`."""

    ids: Ints
    types: Ints
    may_start: Flags
    may_end: Flags
    shift: int


class WordPieces:
    """A BERT tokeniser that treats `[SEP]` and its like in a text as ordinary characters."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True
        self.tokenizer = tokenizer
        self._open, self._close = (tokenizer.token_to_id(name) for name in ("[CLS]", "[SEP]"))
        self.split = lru_cache(maxsize=256)(self._split)

    def _split(self, text: str) -> Tokens:
        encoding = self.tokenizer.encode(text, add_special_tokens=False)
        starts, ends = np.array(encoding.offsets, dtype=np.int64).reshape(-1, 2).T
        words = np.array(encoding.word_ids, dtype=np.int64)
        return Tokens(
            ids=np.array(encoding.ids, dtype=np.int64),
            starts=starts,
            ends=ends,
            opens_word=np.diff(words, prepend=-1) != 0,
            closes_word=np.diff(words, append=-1) != 0,
            capitalised=np.array([text[at].isupper() for at in starts.tolist()], dtype=np.bool_),
            sentence=np.searchsorted([end for _, end in sentence_spans(text)], starts, "right"),
        )

    def row(self, tokens: Tokens, window: range, question: str | None = None) -> SpanInput:
        """The input for a window: alone for the extractor, after a question for the reader."""
        part = slice(window.start, window.stop)
        ids, types = tokens.ids[part], tokens.capitalised[part] * CAPITALISED
        head, head_types, segment = [self._open], [0], 0
        if question is not None:
            asked = self.tokenizer.encode(question, add_special_tokens=False).ids[:QUESTION_LIMIT]
            same = ids[:, None] == np.array(asked, dtype=np.int64)
            head = [self._open, *asked, self._close]
            head_types = [0, *(same.any(axis=0) * SHARED).tolist(), 0]
            types, segment = types + same.any(axis=1) * SHARED, SECOND_SEGMENT
        # The reader answers "nothing here" with the one-piece span at position 0.
        before = [question is not None] + [False] * (len(head) - 1)
        return SpanInput(
            ids=np.concatenate([head, ids, [self._close]]),
            types=np.concatenate([head_types, types + segment, [segment]]),
            may_start=np.concatenate([before, tokens.opens_word[part], [False]]),
            may_end=np.concatenate([before, tokens.closes_word[part], [False]]),
            shift=len(head) - window.start,
        )


def allowed_spans(row: SpanInput) -> Flags:
    """[position, width - 1]: whether that span is made of whole words of the passage."""
    ends = np.lib.stride_tricks.sliding_window_view(
        np.concatenate([row.may_end, np.zeros(MAX_WIDTH - 1, dtype=np.bool_)]), MAX_WIDTH
    )
    allowed: Flags = row.may_start[:, None] & ends
    allowed[0, 1:] = False
    return allowed
