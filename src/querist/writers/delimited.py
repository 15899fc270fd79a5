"""CSV and TSV that a spreadsheet opens as UTF-8, and in which it runs nothing."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path

from querist.records import Pair, Row
from querist.writers.cells import PAIR_COLUMNS, as_text, with_columns
from querist.writers.formats import WriteOptions

# Text that already has apostrophes there gets one more, so that a reader can always remove one.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def write_pairs(pairs: Iterable[Pair], path: Path, options: WriteOptions) -> None:
    _write(map(Pair.to_row, pairs), PAIR_COLUMNS, path, options)


def write_rows(rows: Iterable[Row], path: Path, options: WriteOptions) -> None:
    _write(*with_columns(rows), path, options)


def _write(rows: Iterable[Row], columns: list[str], path: Path, options: WriteOptions) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file, delimiter="\t" if options.format == "tsv" else ",")
        table.writerow(map(_cell, columns))
        table.writerows([_cell(row.get(name)) for name in columns] for row in rows)


def _cell(value: object) -> str:
    text = as_text(value)
    return f"'{text}" if _FORMULA.match(text) and not isinstance(value, int | float) else text
