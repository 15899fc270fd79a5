"""The default extractor: a probability for every span, and the set that is likeliest to match."""

import re
from collections.abc import Sequence

import numpy as np

from querist.checks.wording import is_balanced
from querist.metrics.answers import answer_words
from querist.records import KeyPhrase
from querist.runtime.encoder import Encoder
from querist.runtime.spans import likeliest, span_probabilities
from querist.runtime.tokens import PHRASE_WINDOW, Flags, Floats, Ints, Tokens

_CANDIDATES = 96
ASKED = 8
"""How many answers people are expected to choose in a paragraph."""
# A phrase may not end or begin inside "1,000", "3.5" or "don't".
_INSIDE_WORD = re.compile(r"(?<=\d)[.,:]\d|(?<=\d[.,:])\d|(?<=\w['’])\w|(?<=\w)['’](?!s\b)\w")
# The tokeniser leaves a final combining accent out of its word.
_MARKS = re.compile(r"[\u0300-\u036f]*")


class SpanExtractor:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    def extract(self, passages: Sequence[str]) -> list[list[KeyPhrase]]:
        pieces = self._encoder.pieces
        tokens = [pieces.split(passage) for passage in passages]
        windows = [(i, w) for i, each in enumerate(tokens) for w in each.windows(PHRASE_WINDOW)]
        rows = [pieces.row(tokens[i], window) for i, window in windows]
        found: list[list[KeyPhrase]] = [[] for _ in passages]
        for index, probabilities in span_probabilities(self._encoder, rows):
            owner, shift = windows[index][0], rows[index].shift
            first, last, weight = likeliest(probabilities, _CANDIDATES)
            found[owner] += _phrases(
                passages[owner], tokens[owner], first - shift, last - shift, weight
            )
        return [sorted(phrases, key=lambda phrase: phrase.start) for phrases in found]


def _phrases(text: str, tokens: Tokens, first: Ints, last: Ints, weight: Floats) -> list[KeyPhrase]:
    starts, ends = tokens.starts[first], tokens.ends[last]
    spans = list(zip(starts.tolist(), ends.tolist(), strict=True))
    overlap = _word_overlap([text[start:end] for start, end in spans])
    usable = (tokens.sentence[first] == tokens.sentence[last]) & (overlap.diagonal() > 0)
    usable &= np.array([_is_whole(text, *span) for span in spans], dtype=np.bool_)
    clashes = (starts[:, None] < ends) & (ends[:, None] > starts) | (overlap == 1)
    match = _expected_match(overlap, weight)
    phrases = []
    for i in _choose(overlap, weight / weight.sum(), match, usable, clashes):
        start, end = spans[i]
        end += len(_MARKS.findall(text, end, end + 4)[0])
        phrases.append(KeyPhrase(text[start:end], start, end, round(float(match[i]), 4)))
    return phrases


def _word_overlap(phrases: list[str]) -> Floats:
    """Token F1 between each two phrases, counting each word of a phrase once."""
    columns: dict[str, int] = {}
    found = [[columns.setdefault(w, len(columns)) for w in answer_words(p)] for p in phrases]
    has = np.zeros((len(phrases), len(columns)), dtype=np.float32)
    for row, words in zip(has, found, strict=True):
        row[words] = 1
    sizes = has.sum(axis=1)
    overlap: Floats = 2 * (has @ has.T) / (sizes[:, None] + sizes).clip(min=1)
    return overlap


def _is_whole(text: str, start: int, end: int) -> bool:
    phrase = text[start:end]
    return not (
        _INSIDE_WORD.match(text, start)
        or _INSIDE_WORD.match(text, end)
        or not is_balanced(phrase)
        or not any(map(str.isalnum, phrase))
    )


def _expected_match(overlap: Floats, weight: Floats) -> Floats:
    """Each span's expected F1 with the closest of `ASKED` answers drawn from `weight`."""
    order = np.argsort(-overlap, axis=1, kind="stable")
    drawn = 1 - (1 - weight[order].cumsum(axis=1).clip(max=1)) ** ASKED
    closest = np.diff(drawn, axis=1, prepend=0)
    match: Floats = (np.take_along_axis(overlap, order, axis=1) * closest).sum(axis=1)
    return match


def _choose(
    overlap: Floats, weight: Floats, match: Floats, usable: Flags, clashes: Flags
) -> list[int]:
    """Add the span that most raises the expected multi-span F1, until none does.

    This is how the model decides how many phrases a passage deserves.
    """
    chosen: list[int] = []
    covered, matched, best = np.zeros_like(weight), 0.0, 0.0
    while usable.any():
        precision = (matched + match) / (len(chosen) + 1)
        recall = np.maximum(covered, overlap) @ weight
        f1 = np.where(usable, 2 * precision * recall / (precision + recall + 1e-9), -1)
        pick = int(f1.argmax())
        if f1[pick] <= best:
            break
        chosen.append(pick)
        covered, matched = np.maximum(covered, overlap[pick]), matched + match[pick]
        best, usable = f1[pick], usable & ~clashes[pick]
    return chosen
