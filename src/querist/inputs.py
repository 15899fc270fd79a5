"""What the Python verbs accept, as documents or as rows."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from querist.errors import InputError, UsageError
from querist.readers import SUFFIXES, ReadOptions, read_documents, read_rows, read_text
from querist.records import Document, Pair, Row
from querist.report import Report

File = os.PathLike[str]
Source = str | File | Document | Mapping[str, str] | Iterable[str | File | Document]
"""A text; a `Path`; a mapping from ids to texts; or a list of paths."""
Rows = str | File | Iterable[Mapping[str, Any] | Pair]
"""A pair file's path, or its rows."""


def documents_of(source: Source, reading: ReadOptions, report: Report) -> Iterator[Document]:
    """A lone string is always text, so that a program never opens a file that its user names."""
    if isinstance(source, bytes):
        raise UsageError("give text as a str, not as bytes")
    if isinstance(source, str) and not re.search(r"\s", source) and Path(source).suffix in SUFFIXES:
        raise UsageError(f"a string is read as text; to read the file, give Path({source!r})")
    if isinstance(source, str):
        return _texts({"text": source}, report)
    if isinstance(source, Mapping):
        return _texts(source, report)
    return _files(
        [source] if isinstance(source, os.PathLike | Document) else source, reading, report
    )


def rows_of(rows: Rows, report: Report) -> Iterator[tuple[str, Row]]:
    """Each row, with its place for messages."""
    if isinstance(rows, Mapping | Pair):
        raise UsageError("give a list of rows, not one row")
    if isinstance(rows, str | os.PathLike):
        return read_rows(Path(rows), report.fail)
    return (
        (f"row {number}", row.to_row() if isinstance(row, Pair) else dict(row))
        for number, row in enumerate(rows, 1)
    )


def _texts(texts: Mapping[str, str], report: Report) -> Iterator[Document]:
    for name, text in texts.items():
        try:
            document = read_text(text, str(name), f"<{name}>")
        except InputError as error:
            report.fail(error)
        else:
            yield document


def _files(
    items: Iterable[str | File | Document], reading: ReadOptions, report: Report
) -> Iterator[Document]:
    for item in items:
        if isinstance(item, Document):
            yield item
        elif isinstance(item, str) and _is_prose(item):
            raise UsageError("a list holds paths; give several texts as a dict from id to text")
        else:
            yield from read_documents([Path(item)], reading, report.fail)


def _is_prose(item: str) -> bool:
    return " " in item and Path(item).suffix.lower() not in SUFFIXES and not os.path.exists(item)  # noqa: PTH110 (Path.exists can raise)
