"""What the table formats share: their columns, and values as text."""

import re
from collections.abc import Iterable
from dataclasses import fields

from querist.records import Pair, Row
from querist.writers.jsonl import json_line

PAIR_COLUMNS = [field.name for field in fields(Pair)]

_SURROGATE = re.compile("[\ud800-\udfff]")


def with_columns(rows: Iterable[Row]) -> tuple[list[Row], list[str]]:
    """Rows and every field that any has. The last row may add one, so they cannot be streamed."""
    rows = list(rows)
    return rows, list(dict.fromkeys(name for row in rows for name in row))


def as_text(value: object) -> str:
    """Text as it is, nothing as an empty cell, and anything else as JSON spells it."""
    if isinstance(value, str):
        return _SURROGATE.sub("\ufffd", value)
    text = json_line(value)
    return "" if text == "null" else text.strip('"')
