"""PDF, which stores placed letters and not paragraphs: these are rebuilt from the layout."""

from collections import Counter
from typing import BinaryIO

from querist.readers.draft import Draft
from querist.readers.formats.pdf.flow import flow_pieces
from querist.readers.formats.pdf.lines import Page, read_pages
from querist.readers.formats.pdf.margins import strip_margins
from querist.readers.formats.pdf.paragraphs import Paragraph, page_paragraphs, usual_spacing
from querist.readers.hyphens import Speller
from querist.readers.lists import BULLET
from querist.readers.slides import Slide, is_statement, slide_pieces


def read(stream: BinaryIO) -> Draft:
    pages = read_pages(stream)
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page.lines:
            sizes[line.size] += len(line.text)
    scanned = frozenset(
        page.number for page in pages if sum(len(line.text) for line in page.lines) < 30
    )
    body_size = max(sizes, key=sizes.__getitem__, default=10.0)
    strip_margins(pages, body_size)
    speller = Speller([line.text for page in pages for line in page.lines])
    spacing = usual_spacing(pages)
    paragraphs = [page_paragraphs(page, spacing) for page in pages]
    if all(page.width > page.height and body_size > page.height / 45 for page in pages):
        slides = [
            _slide(page, found, speller) for page, found in zip(pages, paragraphs, strict=True)
        ]
        pieces = list(slide_pieces(slides))
        scanned &= {page.number for page in pages if not page.lines}  # Slides may say little.
    else:
        pieces = flow_pieces([lines for found in paragraphs for lines in found], body_size, speller)
    return Draft(pieces, "page", len(pages), scanned)


def _slide(page: Page, paragraphs: list[Paragraph], speller: Speller) -> Slide:
    slide = Slide(page.number)
    upper = [
        lines
        for lines in paragraphs
        if lines[0].y < page.height * 0.35 and not BULLET.match(lines[0].text)
    ]
    title = max(upper, key=lambda lines: (lines[0].size, -lines[0].y), default=None)
    for lines in paragraphs:
        text = speller.join([line.text for line in lines])
        if lines is title and len(text) < 100:
            slide.title = text
        elif not all(line.is_monospaced for line in lines) and (
            BULLET.match(text) or is_statement(text)
        ):
            slide.points.append((text, round(lines[0].left / 8)))
    return slide
