"""Excel workbooks: every visible sheet that has the wanted columns."""

import warnings
from collections.abc import Collection, Iterator
from itertools import chain, islice
from typing import Any, BinaryIO

from querist.readers.limits import MAX_UNPACKED_BYTES, open_archive
from querist.readers.tables.base import HEADER_ROWS, Record, grid_records, header_score


def read(stream: BinaryIO, known: Collection[str]) -> Iterator[Record]:
    import openpyxl

    open_archive(stream, markup_limit=MAX_UNPACKED_BYTES)
    with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    tables = []
    for sheet in sheets:
        rows = _rows(sheet, f"sheet {sheet.title}, " if len(sheets) > 1 else "")
        if head := list(islice(rows, HEADER_ROWS)):
            scores = [header_score(cells, known) for _, cells in head]
            index = scores.index(max(scores))
            tables.append((scores[index][0], head[index][1], chain(head[index + 1 :], rows)))
    best = max((matched for matched, _, _ in tables), default=0)
    chosen = [table for table in tables if table[0] == best][: None if best else 1]
    records = chain.from_iterable(grid_records(body, header) for _, header, body in chosen)
    for number, record in enumerate(records, 1):
        yield Record(record.place, number, record.row, record.fault)


def _rows(sheet: Any, prefix: str) -> Iterator[tuple[str, list[Any]]]:
    from openpyxl.utils.escape import unescape

    def plain(cell: Any) -> Any:
        if isinstance(cell, int | float):
            return cell
        if isinstance(cell, str):
            return unescape(cell)
        return "" if cell is None else str(cell).removesuffix(" 00:00:00")

    sheet.reset_dimensions()  # Some programs declare a wrong size, which would cut rows off.
    for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        if any(cell is not None for cell in cells):
            yield f"{prefix}row {number}", [plain(cell) for cell in cells]
