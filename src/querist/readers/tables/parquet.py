"""Parquet, a batch at a time."""

import json
from collections.abc import Collection, Iterator
from typing import BinaryIO

from querist.errors import needs_extra
from querist.readers.tables.base import Record


def read(stream: BinaryIO, known: Collection[str]) -> Iterator[Record]:
    with needs_extra("parquet"):
        import pyarrow.parquet

    batches = pyarrow.parquet.ParquetFile(stream).iter_batches(batch_size=256, use_threads=False)
    rows = (row for batch in batches for row in batch.to_pylist())
    for number, row in enumerate(rows, 1):
        # Dates and decimals become text, so that any row can be written as JSON.
        yield Record(f"row {number}", number, json.loads(json.dumps(row, default=str)))
