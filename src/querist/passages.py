"""Documents to passages: each block whole, unless it is very long."""

import re

from querist.records import Document, Passage
from querist.sentences import Span, sentence_spans

LONGEST_WHOLE = 6000
"""In characters: about a thousand words."""
_PART = 1500
_STRETCH = re.compile(rf"\S.{{0,{_PART}}}(?<=\S)(?!\S)|\S{{1,{_PART}}}", re.DOTALL)


def split_passages(document: Document) -> list[Passage]:
    """Passages that together cover every block to its end."""
    places = [
        (block, block.start + start, block.start + end)
        for block in document.blocks
        for start, end in _parts(document.text[block.start : block.end])
    ]
    texts = tuple(document.text[start:end] for _, start, end in places)
    return [
        Passage(texts[i], start, document.source, document.id, b.locator, b.heading, texts, i)
        for i, (b, start, _) in enumerate(places)
    ]


def _parts(text: str) -> list[Span]:
    """Runs of whole sentences; a sentence that never ends is cut between words."""
    if len(text) <= LONGEST_WHOLE:
        return [(0, len(text))]
    parts: list[Span] = []
    for sentence in sentence_spans(text):
        for stretch in _STRETCH.finditer(text, *sentence):
            if parts and stretch.end() - parts[-1][0] <= _PART:
                parts[-1] = (parts[-1][0], stretch.end())
            else:
                parts.append(stretch.span())
    return parts
