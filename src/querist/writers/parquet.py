"""Parquet. Pairs have a fixed schema, so that any two files can be joined."""

import json
import logging
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from querist.errors import needs_extra
from querist.records import Pair, Row
from querist.writers import hf
from querist.writers.cells import PAIR_COLUMNS, as_text, with_columns
from querist.writers.formats import WriteOptions
from querist.writers.jsonl import json_line
from querist.writers.provenance import KEY

with needs_extra("parquet"):
    import pyarrow as pa
    import pyarrow.parquet as pq

_GROUP = 2000
_PAIR = dict.fromkeys(PAIR_COLUMNS, pa.string()) | {
    "answer_start": pa.int64(),
    "score": pa.float64(),
    "choices": pa.list_(pa.string()),
    "truth": pa.bool_(),
}
_HF = dict.fromkeys(["id", "title", "context", "question"], pa.string()) | {
    "answers": pa.struct({"text": pa.list_(pa.string()), "answer_start": pa.list_(pa.int32())})
}

logger = logging.getLogger("querist")


def write_pairs(pairs: Iterable[Pair], path: Path, options: WriteOptions) -> None:
    _stream(map(Pair.to_row, pairs), _PAIR, path, options)


def write_hf_pairs(pairs: Iterable[Pair], path: Path, options: WriteOptions) -> None:
    _stream(hf.rows(pairs), _HF, path, options)


def write_rows(rows: Iterable[Row], path: Path, options: WriteOptions) -> None:
    rows, names = with_columns(rows)
    columns = {as_text(name): _column(name, [row.get(name) for row in rows]) for name in names}
    with path.open("wb") as file:
        pq.write_table(pa.table(columns, metadata=_metadata(options)), file)


def read_provenance(path: Path) -> Any:
    with path.open("rb") as file:
        return json.loads(pq.read_schema(file).metadata[KEY.encode()])


def _metadata(options: WriteOptions) -> dict[str, str]:
    return {KEY: json_line(options.provenance)} if options.provenance else {}


def _stream(rows: Iterator[Row], types: dict[str, Any], path: Path, options: WriteOptions) -> None:
    schema = pa.schema(types, _metadata(options))
    with path.open("wb") as file, pq.ParquetWriter(file, schema) as writer:
        while group := [_encodable(row) for row in islice(rows, _GROUP)]:
            writer.write_table(pa.Table.from_pylist(group, schema))


def _encodable(row: Row) -> Row:
    """A file's name, and so a pair's source, may hold bytes that are not UTF-8."""
    return {name: as_text(cell) if isinstance(cell, str) else cell for name, cell in row.items()}


def _column(name: str, values: list[Any]) -> Any:
    """In its own type if Parquet has one for it, else as text."""
    try:
        column = pa.array(values)
        pq.write_table(pa.table({"trial": column[:0]}), pa.BufferOutputStream())
    except (pa.ArrowException, OverflowError, UnicodeError):
        logger.warning("No one Parquet type fits the field '%s': it is written as text.", name)
        return pa.array([None if value is None else as_text(value) for value in values])
    return column
