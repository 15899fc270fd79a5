"""Rows of named fields, from every format that holds corpora or pairs."""

from collections.abc import Callable, Collection, Iterator
from typing import BinaryIO

from querist.readers.tables import delimited, json_rows, parquet, xlsx
from querist.readers.tables.base import Record

TABLES: dict[str, Callable[[BinaryIO, Collection[str]], Iterator[Record]]] = {
    ".csv": delimited.read,
    ".tsv": delimited.read,
    ".xlsx": xlsx.read,
    ".parquet": parquet.read,
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], json_rows.read),
}
"""Each reader takes the column names by which a header can be told from a title above it."""
