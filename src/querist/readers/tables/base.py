"""What the table formats share: records, column names and headers."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from querist.errors import InputError
from querist.records import Row

HEADER_ROWS = 50
"""How far down a sheet its header is looked for."""


@dataclass(frozen=True, slots=True)
class Record:
    """A row, or why it could not be read. `place` is like "line 3"; `number` names the row."""

    place: str
    number: int
    row: Row
    fault: str = ""


def column_key(name: object) -> str:
    """A column's name as it is compared: "Answer start " is "answer_start"."""
    return re.sub(r"[\s-]+", "_", str(name).strip().casefold())


def find_column(row: Row, keys: Iterable[str]) -> str | None:
    """The row's own spelling of the first of `keys` that it has."""
    names = {column_key(name): name for name in row}
    return next((key if key in row else names[key] for key in keys if key in names), None)


def as_text(cell: Any) -> str:
    """A cell as it is shown: a spreadsheet may hold 1969 as 1969.0."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell)


def header_score(cells: Iterable[Any], known: Collection[str]) -> tuple[int, int]:
    """How well a row would serve as the header: its known names, then its width."""
    keys = [column_key(cell) for cell in cells if as_text(cell).strip()]
    return len(set(keys).intersection(known)), len(keys)


def grid_records(
    rows: Iterable[tuple[str, list[Any] | None]], header: list[Any]
) -> Iterator[Record]:
    """The rows below a header, without the empty ones. None stands for a broken row."""
    names = [as_text(cell).strip() for cell in header]
    named = [name for name in names if name]
    if len(set(named)) < len(named):
        raise InputError(f"two columns have the same name ({', '.join(named)}). Rename one.")
    number = 0
    for place, cells in rows:
        if cells is not None and not any(as_text(cell).strip() for cell in cells):
            continue
        number += 1
        if cells is None or any(as_text(cell).strip() for cell in cells[len(names) :]):
            yield Record(
                place,
                number,
                {},
                "its cells do not match the header. Check its quotes and separators.",
            )
            continue
        cells = cells + [""] * (len(names) - len(cells))
        columns = enumerate(zip(names, cells, strict=False), 1)
        yield Record(
            place,
            number,
            {name or f"column {n}": cell for n, (name, cell) in columns if name or cell != ""},
        )
