"""Sentence boundaries, as code-point offsets into text that is never changed."""

import re
from functools import lru_cache
from itertools import pairwise

import sentencex

Span = tuple[int, int]

# sentencex is quadratic in unclosed quotes, so it is given this much at a time.
_BLOCK = 8000
# sentencex splits at every line end and never inside quotes, so an inch mark would glue
# sentences together. It is shown a copy of equal length with neither.
_QUIET = str.maketrans(dict.fromkeys("\n\r\t\v\f\x85\u2028\u2029", " ") | {'"': "”", "“": "”"})
_TRIMMED = re.compile(r"\S(?:.*\S)?", re.DOTALL)
_CLOSERS = re.compile(r"""["”’')\]]+(?=\s|$)""")
_OPENING_QUOTE = re.compile(r'(?<=\s)["“]$')


@lru_cache(maxsize=512)
def sentence_spans(text: str) -> tuple[Span, ...]:
    """The sentences of a paragraph, in order. Together they hold all that is not white space."""
    cuts = [0]
    while cuts[-1] < len(text):
        offset = cuts[-1]
        block = text[offset : offset + _BLOCK].translate(_QUIET)
        starts = [s["start_index"] for s in sentencex.get_sentence_boundaries("en", block)]
        inner = [_mend(text, offset + start) for start in starts if start > 0]
        cuts += inner
        if offset + _BLOCK >= len(text):
            cuts.append(len(text))
        elif cuts[-1] <= offset:
            cuts.append(offset + (block.rfind(" ") + 1 or _BLOCK))
    found = (_TRIMMED.search(text, *pair) for pair in pairwise(cuts))
    return tuple(match.span() for match in found if match)


def _mend(text: str, cut: int) -> int:
    """Move a cut so that each quotation mark stays with the sentence that it belongs to."""
    if closers := _CLOSERS.match(text, cut):
        return closers.end()
    return cut - bool(_OPENING_QUOTE.search(text, cut - 1, cut))


def sentence_around(text: str, start: int, end: int) -> Span:
    """The shortest run of whole sentences that holds `text[start:end]`."""
    touched = [span for span in sentence_spans(text) if span[0] < end and span[1] > start]
    if not touched:
        return start, end
    return min(start, touched[0][0]), max(end, touched[-1][1])
