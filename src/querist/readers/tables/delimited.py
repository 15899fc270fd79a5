"""CSV and TSV, with whichever separator makes sense of the header."""

import csv
from collections import deque
from collections.abc import Collection, Iterator
from itertools import chain, islice
from typing import Any, BinaryIO

from querist.readers.decoding import decode_lines
from querist.readers.limits import MAX_TEXT_BYTES
from querist.readers.tables.base import HEADER_ROWS, Record, grid_records, header_score


def read(stream: BinaryIO, known: Collection[str]) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_BYTES))
    lines = decode_lines(stream)
    head = list(islice(lines, HEADER_ROWS))
    candidates = [
        (index, separator, next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
        for index, line in enumerate(head)
        for separator in ",;\t|"
    ]
    if not candidates:
        return
    # Without a known name, the first row is shown as the header, not the one with most commas.
    named = [found for found in candidates if header_score(found[2], known)[0]]
    index, separator, header = max(
        named or candidates[:4], key=lambda found: header_score(found[2], known)
    )
    body = chain(head[index + 1 :], lines)
    yield from grid_records(
        _rows(body, index + 2, separator, f"{separator} " in head[index], len(header)), header
    )


def _rows(
    lines: Iterator[str], number: int, separator: str, padded: bool, width: int
) -> Iterator[tuple[str, list[Any] | None]]:
    """Rows by their first line. A stray quote costs its own line, never those that follow."""
    again: deque[str] = deque()
    taken: list[str] = []

    def take() -> str:
        taken.append(again.popleft() if again else next(lines, ""))
        return taken[-1]

    while True:
        taken.clear()
        cells: list[str] | None
        try:
            cells = next(
                csv.reader(
                    iter(take, ""), delimiter=separator, skipinitialspace=padded, strict=True
                )
            )
        except StopIteration:
            return
        except csv.Error:
            again.extendleft(filter(None, reversed(taken[1:])))
            del taken[1:]
            # Tab-separated text is often written with no quoting at all.
            cells = taken[0].rstrip("\r\n").split(separator)
            if len(cells) != width or (separator != "\t" and taken[0].count('"') % 2):
                cells = None
        yield f"line {number}", [separator.join(cells)] if cells and width == 1 else cells
        number += len(taken)
