"""A book or article: its headings, and its paragraphs mended across columns, pages and figures."""

import re
from collections import Counter
from dataclasses import dataclass

from querist.readers.draft import Piece, Role
from querist.readers.formats.pdf.paragraphs import Paragraph, is_full, same_size
from querist.readers.hyphens import Speller
from querist.readers.lists import BULLET
from querist.readers.prose import ends_sentence, is_caption, is_wordy

_SECTION_NUMBER = re.compile(r"(?:\d+(?:\.\d+)+\.?|[IVX]+\.) [A-Z]")
_FOOTNOTE = re.compile(r"[\d⁰¹²³⁴⁵⁶⁷⁸⁹*†‡]")


@dataclass(slots=True)
class _Part:
    lines: Paragraph
    role: Role


def flow_pieces(paragraphs: list[Paragraph], body_size: float, speller: Speller) -> list[Piece]:
    fonts = Counter(
        font for lines in paragraphs for line in lines if len(line.text) > 30 for font in line.fonts
    )
    body_font = max(fonts, key=fonts.__getitem__, default="")
    is_typed = all(
        line.is_monospaced for lines in paragraphs for line in lines if line.fonts == {body_font}
    )
    parts: list[_Part] = []
    for lines in reversed(paragraphs):  # A heading is known by what follows it.
        if _is_heading(lines, parts[-1] if parts else None, body_size, body_font):
            parts.append(_Part(lines, "heading"))
        else:
            is_code = not is_typed and all(line.is_monospaced for line in lines)
            parts.append(_Part(lines, "other" if is_code else _role(lines, body_size)))
    return [_piece(part, body_size, speller) for part in _mend(parts[::-1])]


def _is_heading(lines: Paragraph, below: _Part | None, body_size: float, body_font: str) -> bool:
    first, text = lines[0], " ".join(line.text for line in lines)
    if (
        len(text) > 160
        or not re.match(r"[\W\d]*[A-Z]\w{0,25}\W*\w{1,25}\b", text)
        or is_caption(text)
        or not is_wordy(text)
    ):
        return False
    if text.endswith((".", ",", ";")) and not text.isupper():
        return False
    if first.size >= body_size * 1.25:
        return True
    if not below or first.size < body_size * 0.85 or text.endswith(":"):
        return False
    leads = below.role != "other" or (first.is_bold and len(below.lines) > 1)
    if all(line.is_bold for line in lines):
        return leads
    marked = (
        first.size > body_size * 1.06
        or body_font not in first.fonts
        or text.isupper()
        or _SECTION_NUMBER.match(text)
    )
    aligned = abs(first.left - below.lines[0].left) < 2 * first.size
    alone = (
        (len(lines) == 1 or all(body_font not in line.fonts for line in lines))
        and not BULLET.match(text)
        and not first.is_monospaced
    )
    opens = not below.lines[0].text[:1].islower() and below.role != "heading"
    return bool(
        leads and alone and opens and ((marked and aligned) or (text.count(" ") == 0 and aligned))
    )


def _role(lines: Paragraph, body_size: float) -> Role:
    first = lines[0]
    if is_caption(first.text) or first.size < body_size * 0.8:
        return "other"
    if first.size < body_size * 0.93 and _FOOTNOTE.match(first.text):
        return "other"
    if BULLET.match(first.text):
        return "item"
    if ends_sentence(lines[-1].text) or lines[-1].text.endswith((":", "-")):
        return "paragraph"
    # Table cells and the labels of diagrams have few words a line, and no full stop.
    least = 3.5 if first.size > body_size * 0.85 else 7
    words = sum(line.text.count(" ") + 1 for line in lines)
    return "paragraph" if words > least * len(lines) else "other"


def _mend(parts: list[_Part]) -> list[_Part]:
    """Give each unfinished paragraph its end, which may lie past captions, notes and labels."""
    mended: list[_Part] = []
    unfinished: list[_Part] = []
    for part in parts:
        start = next((found for found in reversed(unfinished) if _resumes(found, part)), None)
        if start:
            start.lines += part.lines
        else:
            mended.append(part)
        whole, last = start or part, part.lines[-1]
        if part.role == "heading":
            unfinished = []
        elif part.role != "other":
            # One stray line may be a label; anything more means that the text has moved on.
            if ends_sentence(last.text) or len(whole.lines) > 1:
                unfinished = [p for p in unfinished if not same_size(p.lines[-1].size, last.size)]
            if not ends_sentence(last.text):
                unfinished = [*unfinished[-2:], whole]
    return mended


def _resumes(start: _Part, part: _Part) -> bool:
    last, first = start.lines[-1], part.lines[0]
    if part.role not in ("paragraph", "item") or last.text.endswith(":"):
        return False
    if not same_size(last.size, first.size) or first.page > last.page + 2:
        return False
    if part.role == "item":  # "(6) this, and" runs on to "(7) that" on the next page.
        return start.role == "paragraph" and last.text.endswith((",", " and", " or"))
    if first.text[:1].islower():
        return True
    column = [
        line.right for line in start.lines[-5:] if line.page == last.page and line.left < last.right
    ]
    width = max(line.right - line.left for line in part.lines)
    full = is_full(last, max(last.left + width * 0.9, *column, last.right), first.text)
    moved = first.page > last.page or not 0 < first.y - last.y < 4 * first.size
    return full and moved and not last.fonts.isdisjoint(first.fonts)


def _piece(part: _Part, body_size: float, speller: Speller) -> Piece:
    first = part.lines[0]
    text = speller.join([line.text for line in part.lines])
    if part.role == "item" and (marker := BULLET.match(text)):
        text = text[marker.end() :]
    if (
        part.role == "paragraph"
        and first.size < body_size * 0.96
        and not re.search("[.:?]( |$)", text)
    ):
        part.role = "other"  # rows of a table
    # Larger type is an outer heading, and bold is outside plain type of the same size.
    level = 2 * -round(first.size) + (not first.is_bold)
    return Piece(text, part.role, level, pages=tuple(sorted({line.page for line in part.lines})))
