"""PowerPoint: each slide's title and bullets, and the speaker's notes."""

import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.group import GroupShape

from querist.readers.draft import Draft, Piece
from querist.readers.limits import open_archive
from querist.readers.lists import table_row
from querist.readers.slides import Point, Slide, is_statement, slide_pieces
from querist.readers.typography import CODE_FONT, raised

_PROMPT = re.compile(r"^(?:>>>|[\w~]*\$ [a-z])", re.MULTILINE)
_TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.VERTICAL_TITLE)
_FURNITURE = (
    PP_PLACEHOLDER.FOOTER,
    PP_PLACEHOLDER.HEADER,
    PP_PLACEHOLDER.DATE,
    PP_PLACEHOLDER.SLIDE_NUMBER,
)


def read(stream: BinaryIO) -> Draft:
    open_archive(stream)
    slides = list(Presentation(stream).slides)
    shown = [
        _slide(n, slide)
        for n, slide in enumerate(slides, 1)
        if slide.element.get("show") not in ("0", "false")
    ]
    return Draft(list(slide_pieces(shown)), "slide", len(slides))


def _slide(number: int, source: Any) -> Slide:
    slide = Slide(number)
    for shape in _shapes(source.shapes):
        kind = shape.placeholder_format.type if shape.is_placeholder else None
        if getattr(shape, "has_table", False):
            for row in shape.table.rows:
                pieces = table_row([[Piece(cell.text)] for cell in row.cells])
                slide.points += [(piece.text, 0) for piece in pieces if piece.role == "paragraph"]
        elif not shape.has_text_frame or kind in _FURNITURE or _PROMPT.search(shape.text):
            continue
        elif kind in _TITLES:
            slide.title = shape.text_frame.text
        else:
            points = list(_points(shape.text_frame))
            is_body = kind not in (None, PP_PLACEHOLDER.SUBTITLE) or shape.element.xpath(
                ".//a:buChar"
            )
            if is_body or any(is_statement(text) for text, _ in points):
                slide.points += points
            elif len(points) == 1 and not source.shapes.title and not (slide.title or slide.points):
                slide.title = points[0][0] if _is_at_top(shape, source) else ""
    if source.has_notes_slide and (frame := source.notes_slide.notes_text_frame):
        slide.notes = [text for text, _ in _points(frame)]
    return slide


def _is_at_top(shape: Any, slide: Any) -> bool:
    deck = slide.part.package.presentation_part.presentation
    return bool(
        (shape.top or 0) < deck.slide_height / 6 and (shape.width or 0) > deck.slide_width / 2
    )


def _shapes(shapes: Any) -> Iterator[Any]:
    """From top to bottom, since a file lists shapes in the order in which they were drawn."""
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        yield from _shapes(shape.shapes) if isinstance(shape, GroupShape) else [shape]


def _points(frame: Any) -> Iterator[Point]:
    for paragraph in frame.paragraphs:
        if all(CODE_FONT.search(run.font.name or "") for run in paragraph.runs if run.text.strip()):
            continue
        text = ""
        for part in paragraph._p.content_children:
            is_raised = any(
                not shift.startswith(("0", "-")) for shift in part.xpath("./a:rPr/@baseline")
            )
            text += raised(part.text, text) if is_raised else part.text
        yield text, paragraph.level
