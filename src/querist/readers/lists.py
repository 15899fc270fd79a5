"""Lists as paragraphs: an item means little without the words that lead into it."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from querist.readers.draft import Piece
from querist.readers.prose import ends_sentence

_GLYPH = r"[•◦▪▫■□●○‣⁃∙·➢➤►▶✓✔❖—\ue000-\uf8ff]\s*"
_LABEL = r"(?:[-–*+]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)])\s+"
BULLET = re.compile(rf"(?:{_GLYPH}(?:{_LABEL})?|{_LABEL})(?=\S)")
_RUN_ON = (",", ";", " and", " or", " where", " that")
_PARAGRAPH_CHARS = 1200
_LONG_ITEM_CHARS = 300


def join_lists(pieces: list[Piece]) -> list[Piece]:
    joined: list[Piece] = []
    for is_list, run in groupby(pieces, key=lambda piece: piece.role == "item"):
        items = list(run)
        if not is_list:
            joined += items
        elif joined and joined[-1].role == "paragraph" and joined[-1].text.endswith(":"):
            joined += _paragraphs([joined.pop(), *items])
        elif any(ends_sentence(item.text) or item.text.count(" ") >= 5 for item in items):
            joined += _paragraphs(items)
        else:  # A menu or a table of contents.
            joined += [replace(item, role="other") for item in items]
    return joined


def as_sentences(lines: list[str]) -> str:
    """Lines as running text: short phrases after a colon make a series, the rest sentences."""
    parts: list[str] = []
    in_series = False
    for line, following in pairwise([*lines, ""]):
        in_series = in_series and _is_phrase(line)
        if line.endswith(":") and following:
            in_series = True
        elif ends_sentence(line) or (following and line.endswith(_RUN_ON)):
            in_series = False
        elif in_series and _is_phrase(following):
            line += ";" if any("," in text for text in (line, following)) else ","
        else:
            line, in_series = line.rstrip(":;, ") + ".", False
        parts.append(line)
    return " ".join(parts)


def _is_phrase(line: str) -> bool:
    return bool(line) and line.count(" ") < 6 and ":" not in line and not ends_sentence(line)


def _paragraphs(items: list[Piece]) -> list[Piece]:
    groups: list[list[Piece]] = []
    size = _PARAGRAPH_CHARS
    for item in items:
        led_into = groups and groups[-1][-1].text.endswith(":")
        if not led_into and (size >= _PARAGRAPH_CHARS or len(item.text) > _LONG_ITEM_CHARS):
            groups.append([])
            size = 0
        groups[-1].append(item)
        size += len(item.text) if len(item.text) <= _LONG_ITEM_CHARS else _PARAGRAPH_CHARS
    return [
        replace(
            group[0],
            text=as_sentences([item.text for item in group]),
            role="paragraph",
            pages=tuple(sorted({page for item in group for page in item.pages})),
        )
        for group in groups
    ]


def table_row(cells: list[list[Piece]]) -> list[Piece]:
    """A row is prose where a cell explains something; its first cell then says what."""
    if len(cells) < 2 or any(len(cell) > 3 for cell in cells):  # a call-out, or page layout
        return [piece for cell in cells for piece in cell]
    texts = [" ".join(word for piece in cell for word in piece.text.split()) for cell in cells]
    place = next((piece.place for cell in cells for piece in cell), "")
    told = [text for text in texts if text.count(" ") >= (5 if ends_sentence(text) else 11)]
    if not told or all(piece.role == "other" for cell in cells for piece in cell):
        return [Piece(" | ".join(texts), "other")]
    label = texts[0].rstrip(":")
    if _is_phrase(label) and any(map(str.isalpha, label)):
        told.insert(0, f"{label}:")
    return [Piece(as_sentences(told), place=place)]
