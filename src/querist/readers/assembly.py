"""From a draft to a document: the chosen parts' prose, each block with its place."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

from querist.errors import InputError
from querist.readers.draft import Draft, Piece
from querist.readers.english import is_foreign, not_english
from querist.readers.lists import join_lists
from querist.readers.options import ReadOptions
from querist.readers.prose import clean, is_prose
from querist.readers.sections import choose_sections, heading_paths
from querist.readers.typography import normalise
from querist.records import Block, Document

_SCAN_ADVICE = "no text, and may be a scan. Run OCR on it first, for example with OCRmyPDF."


def assemble(
    draft: Draft, options: ReadOptions, document_id: str, source: str
) -> Iterator[Document]:
    """The draft's document. If most of it could not be read, an error follows what could."""
    pieces = draft.pieces
    if draft.text is None:
        pieces = [replace(piece, text=normalise(piece.text)) for piece in pieces]
        pieces = join_lists([piece for piece in pieces if piece.text or piece.role == "heading"])
    pages = _chosen_pages(draft, options)
    wanted = [
        is_wanted and (not piece.pages or not pages.isdisjoint(piece.pages))
        for piece, is_wanted in zip(pieces, choose_sections(pieces, options.sections), strict=True)
    ]
    if is_foreign(
        " ".join(piece.text for piece in compress(pieces, wanted) if piece.role != "other")
    ):
        raise not_english()
    text, blocks = _prose(draft, pieces, wanted)
    if blocks:
        yield Document(document_id, source, text, blocks)
    what = "the chosen part" if options.pages or options.sections else "it"
    if len(pages & draft.textless) > len(pages) / 2:
        raise InputError(f"{'most of ' * bool(blocks)}{what} has {_SCAN_ADVICE}")
    if not blocks:
        raise InputError(
            f"{what} has no prose to ask about. Querist needs sentences, and leaves out headings, "
            "code, tables, exercises and references."
        )


def _prose(draft: Draft, pieces: list[Piece], wanted: list[bool]) -> tuple[str, tuple[Block, ...]]:
    """Everything read is in the text, but only the author's prose gets a block."""
    verbatim = draft.text is not None
    uses = Counter(piece.text for piece in pieces if piece.role == "heading")
    parts, offset = [], 0
    blocks: list[Block] = []
    for piece, path, is_wanted in zip(pieces, heading_paths(pieces), wanted, strict=True):
        text = piece.text
        if is_wanted and piece.role == "paragraph":
            cleaned = text if verbatim else clean(text)
            if is_prose(cleaned, lenient=verbatim) and not is_foreign(cleaned):
                text, start = cleaned, piece.start if verbatim else offset
                heading = path[-1] if path else ""
                # A heading that recurs, such as "Summary", is found by the one above it.
                title = " > ".join(path[-2:]) if heading and uses[heading] > 1 else heading
                locator = _locator(draft, piece, title) or f"paragraph {len(blocks) + 1}"
                blocks.append(Block(start, start + len(text), locator, heading))
        parts.append(text)
        offset += len(text) + 2
    return draft.text or "\n\n".join(parts), tuple(blocks)


def _chosen_pages(draft: Draft, options: ReadOptions) -> set[int]:
    pages = set(range(1, draft.page_count + 1))
    if not (ranges := options.page_ranges()):
        return pages
    if not pages:
        raise InputError("only PDFs and slides have pages. Choose sections by heading instead.")
    if not (chosen := {page for page in pages if any(page in span for span in ranges)}):
        raise InputError(f"it has {draft.unit}s 1-{draft.page_count}, and none of {options.pages}.")
    return chosen


def _locator(draft: Draft, piece: Piece, heading: str) -> str:
    if piece.pages:
        first, last = piece.pages[0], piece.pages[-1]
        return f"{draft.unit} {first}" if first == last else f"{draft.unit}s {first}-{last}"
    return (draft.unit == "heading" and heading) or piece.place
