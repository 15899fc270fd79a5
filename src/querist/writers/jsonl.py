"""JSON Lines, and JSON as every writer spells it."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from datetime import date, time
from pathlib import Path
from typing import TextIO

from querist.records import Pair, Row
from querist.writers.formats import WriteOptions

# Some readers end a line at the first three, and UTF-8 cannot hold a lone surrogate.
_UNSAFE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")


def json_line(row: object) -> str:
    """Strict JSON on one line, without the line end."""
    text = json.dumps(_plain(row), ensure_ascii=False)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _plain(value: object) -> object:
    """Rows from spreadsheets and Parquet hold dates, decimals and NaN, which JSON lacks."""
    match value:
        case str() | int() | None:
            return value
        case float():
            return value if math.isfinite(value) else None
        case Mapping():
            return {str(key): _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
        case date() | time():
            return value.isoformat()
    return str(value)


def open_text(path: Path) -> TextIO:
    """A new UTF-8 file with the same line ends on every system."""
    return path.open("w", encoding="utf-8", newline="\n")


def write_rows(rows: Iterable[Row], path: Path, options: WriteOptions) -> None:
    with open_text(path) as file:
        file.writelines(json_line(row) + "\n" for row in rows)


def write_pairs(pairs: Iterable[Pair], path: Path, options: WriteOptions) -> None:
    write_rows(map(Pair.to_row, pairs), path, options)
