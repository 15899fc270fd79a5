"""An Excel workbook in which text is never a formula, a link or a number."""

import json
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from traceback import clear_frames
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from querist.errors import InputError
from querist.records import Pair, Row
from querist.writers.cells import PAIR_COLUMNS, as_text, with_columns
from querist.writers.formats import WriteOptions
from querist.writers.jsonl import json_line
from querist.writers.provenance import KEY

_MAX_ROWS, _MAX_COLUMNS, _MAX_CELL = 1_048_575, 16_384, 32_767
_EXACT = 10**15  # Excel keeps fifteen digits of a number.
_WIDTHS = {"question": 50, "answer": 28, "context": 90, "choices": 40, "reasons": 40}


def write_pairs(pairs: Iterable[Pair], path: Path, options: WriteOptions) -> None:
    _write(map(Pair.to_row, pairs), PAIR_COLUMNS, path, options)


def write_rows(rows: Iterable[Row], path: Path, options: WriteOptions) -> None:
    _write(*with_columns(rows), path, options)


def read_provenance(path: Path) -> Any:
    with ZipFile(path) as archive, archive.open("docProps/core.xml") as properties:
        comments = ElementTree.fromstring(properties.read(2**20)).findtext("{*}description", "")
    return json.loads(comments)[KEY]


def _write(rows: Iterable[Row], columns: list[str], path: Path, options: WriteOptions) -> None:
    if len(columns) > _MAX_COLUMNS:
        raise _too_big(f"{len(columns):,} columns")
    # Rows wait in the draft's folder, which is cleared away whatever happens.
    settings = {"constant_memory": True, "tmpdir": str(path.parent), "use_zip64": True}
    packed = BytesIO()
    try:
        with xlsxwriter.Workbook(packed, settings) as book:
            if options.provenance:
                book.set_properties({"comments": json_line({KEY: options.provenance})})
            _fill(book, rows, columns)
    except FileCreateError as error:
        cause = error.args[0]
        clear_frames(cause.__traceback__)  # Closes the half-made zip while its buffer is open.
        raise cause from None
    path.write_bytes(packed.getvalue())


def _fill(book: Any, rows: Iterable[Row], columns: list[str]) -> None:
    sheet = book.add_worksheet("Pairs")
    plain = book.add_format({"valign": "top"})
    # The quote prefix keeps a cell text even after someone has edited it.
    text = book.add_format({"valign": "top", "text_wrap": True, "quote_prefix": True})
    header = book.add_format({"bold": True, "quote_prefix": True})
    sheet.freeze_panes(1, 0)
    for x, name in enumerate(columns):
        sheet.set_column(x, x, _WIDTHS.get(name, 18))
        sheet.write_string(0, x, _fitting(name, "a column name"), header)
    for y, row in enumerate(rows, 1):
        if y > _MAX_ROWS:
            raise _too_big(f"over {_MAX_ROWS:,} rows")
        for x, name in enumerate(columns):
            value = row.get(name)
            if isinstance(value, int | float) and abs(value) < _EXACT:
                sheet.write(y, x, value, plain)
            elif cell := _fitting(value, f"the {name} of row {y}"):
                sheet.write_string(y, x, cell, text)


def _fitting(value: object, what: str) -> str:
    text = as_text(value)
    if len(text.encode("utf-16-le")) // 2 > _MAX_CELL:
        raise _too_big(f"{what}, which is over {_MAX_CELL:,} characters long")
    return text


def _too_big(what: str) -> InputError:
    return InputError(f"An Excel sheet cannot hold {what}. Write .csv or .jsonl instead.")
