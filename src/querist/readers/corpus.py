"""Corpus rows and Python strings: text that is taken exactly as it is given."""

import re
from collections.abc import Callable, Iterable, Iterator

from querist.errors import InputError
from querist.readers.decoding import scrub
from querist.readers.english import is_foreign, not_english
from querist.readers.options import ReadOptions
from querist.readers.sources import shown_name
from querist.readers.tables.base import Record, as_text, column_key, find_column
from querist.records import Block, Document, Row

_TEXT_COLUMNS = ("text", "context", "content", "contents", "body", "passage", "page_content")
_ID_COLUMNS = ("id", "_id", "document_id", "doc_id")
_LINE_END = re.compile(r"\r\n?|\n")
_BLANK_LINE = re.compile(r"(?>\r\n?|\n)[^\S\r\n]*(?>\r\n?|\n)|\Z")
_PATIENCE = 100
"""A corpus is given up when this many rows, from its first on, all lack the column."""


def read_text(text: str, document_id: str = "text", source: str = "<text>") -> Document:
    """A string as a document, with a block for each paragraph."""
    try:
        return _verbatim(text, document_id, source, lambda line: f"line {line}")
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def corpus_columns(options: ReadOptions) -> tuple[str, ...]:
    """The names under which a corpus's text is looked for."""
    return (column_key(options.text_column),) if options.text_column else _TEXT_COLUMNS


def read_corpus(
    records: Iterable[Record], options: ReadOptions, source: str
) -> Iterator[Document | InputError]:
    """A document for each row. A column that no row has is one error, not one a row."""
    if options.pages or options.sections:
        raise InputError("a corpus has rows, not pages or sections. Read it without that choice.")
    held: list[InputError] | None = []
    lacking, previous = "", None
    for record in records:
        try:
            found: Document | InputError = _document(record, options, source)
        except InputError as error:
            found = InputError(f"{shown_name(source)}, {record.place}: {error}")
            if held is not None and isinstance(error, _NoColumnError):
                held.append(found)
                lacking = lacking or str(error)
                if len(held) == _PATIENCE:
                    break
                continue
        yield from held or ()
        held = None
        # A question-answer set repeats its context for each question.
        text = found.text if isinstance(found, Document) else None
        if not (text and text == previous and find_column(record.row, ["question"])):
            yield found
        previous = text
    if held is not None:
        raise InputError(lacking or "it is empty: there are no rows to read.")


class _NoColumnError(InputError):
    def __init__(self, row: Row, name: str, role: str) -> None:
        names = ", ".join(name[:40] for name in list(row)[:20]) or "none"
        super().__init__(
            f"there is no {name!r} column (it has: {names}). "
            f"Name the right one with --{role}-column."
        )


def _document(record: Record, options: ReadOptions, source: str) -> Document:
    if record.fault:
        raise InputError(record.fault)
    row = record.row
    if (text_column := find_column(row, corpus_columns(options))) is None:
        raise _NoColumnError(row, options.text_column or "text", "text")
    if options.id_column:
        if (id_column := find_column(row, [column_key(options.id_column)])) is None:
            raise _NoColumnError(row, options.id_column, "id")
    else:  # In a question-answer set, `id` names the question.
        id_column = find_column(
            row, ["document_id"] if text_column == "context" and "question" in row else _ID_COLUMNS
        )
    if not isinstance(text := row[text_column], str | None):
        raise InputError(f"its {text_column!r} is not text. Mend or remove the row.")
    given_id = scrub(as_text(row.get(id_column or "")))
    title = row.get(find_column(row, ["title"]) or "")
    return _verbatim(
        text or "",
        given_id if given_id.strip() else str(record.number),
        source,
        lambda _: record.place,
        scrub(title).replace("_", " ").strip() if isinstance(title, str) else "",
    )


def _verbatim(
    text: str, document_id: str, source: str, locate: Callable[[int], str], heading: str = ""
) -> Document:
    text = scrub(text)
    if not text.strip():
        raise InputError("the text is empty.")
    if is_foreign(text):
        raise not_english()
    blocks, start, counted, line = [], 0, 0, 1
    for gap in _BLANK_LINE.finditer(text):
        paragraph = text[start : gap.start()]
        if stripped := paragraph.strip():
            start += len(paragraph) - len(paragraph.lstrip())
            line += len(_LINE_END.findall(text, counted, start))
            blocks.append(Block(start, start + len(stripped), locate(line), heading))
            counted = start
        start = gap.end()
    return Document(document_id, source, text, tuple(blocks))
