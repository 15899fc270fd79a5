"""From a draft to a document: the chosen parts' prose, each block with its place."""

from collections import Counter
from dataclasses import replace

from querist.errors import InputError
from querist.readers.draft import Draft, Piece
from querist.readers.english import is_foreign, not_english
from querist.readers.lists import join_lists
from querist.readers.options import ReadOptions
from querist.readers.prose import clean, is_prose, normalise
from querist.readers.sections import choose_sections, heading_paths
from querist.records import Block, Document


def assemble(draft: Draft, options: ReadOptions, document_id: str, source: str) -> Document:
    """Everything read is in the document's text, but only the author's prose gets a block."""
    pieces, verbatim = draft.pieces, draft.text is not None
    if not verbatim:
        pieces = [replace(piece, text=normalise(piece.text)) for piece in pieces]
        pieces = join_lists([piece for piece in pieces if piece.text or piece.role == "heading"])
    if is_foreign(" ".join(piece.text for piece in pieces if piece.role != "other")):
        raise not_english()
    pages = _chosen_pages(draft, options)
    wanted = choose_sections(pieces, options.sections)
    paths = heading_paths(pieces)
    uses = Counter(piece.text for piece in pieces if piece.role == "heading")
    parts, blocks, offset = [], [], 0
    for piece, path, is_wanted in zip(pieces, paths, wanted, strict=True):
        text = piece.text
        if is_wanted and piece.role == "paragraph" and (not pages or pages & set(piece.pages)):
            cleaned = text if verbatim else clean(text)
            if is_prose(cleaned, lenient=verbatim) and not is_foreign(cleaned):
                text, start = cleaned, piece.start if verbatim else offset
                heading = path[-1] if path else ""
                # A heading that recurs, such as "Summary", is found by the one above it.
                title = " > ".join(path[-2:] if uses[heading] > 1 else path[-1:])
                locator = _locator(draft, piece, title) or f"paragraph {len(blocks) + 1}"
                blocks.append(Block(start, start + len(text), locator, heading))
        parts.append(text)
        offset += len(text) + 2
    if not blocks:
        where = "the chosen part has" if pages or options.sections else "it has"
        raise InputError(
            f"{where} no prose to ask about. Querist needs sentences, and leaves out headings, "
            "code, tables, exercises and references."
        )
    return Document(document_id, source, draft.text or "\n\n".join(parts), tuple(blocks))


def _chosen_pages(draft: Draft, options: ReadOptions) -> set[int]:
    if not (ranges := options.page_ranges()):
        return set()
    if not draft.page_count:
        raise InputError(
            "only PDFs and slides have pages. Choose sections by their headings instead."
        )
    pages = {page for page in range(1, draft.page_count + 1) if any(page in r for r in ranges)}
    if not pages:
        raise InputError(f"it has {draft.unit}s 1-{draft.page_count}, and none of {options.pages}.")
    return pages


def _locator(draft: Draft, piece: Piece, heading: str) -> str:
    if piece.pages:
        first, last = piece.pages[0], piece.pages[-1]
        return f"{draft.unit} {first}" if first == last else f"{draft.unit}s {first}-{last}"
    return (draft.unit == "heading" and heading) or piece.place
