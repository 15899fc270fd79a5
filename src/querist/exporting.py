"""The `export` verb: pairs, or a pair file, to any format."""

import logging
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from querist.errors import InputError
from querist.inputs import File, Rows, rows_of
from querist.records import Pair
from querist.report import RaisingReport, Report
from querist.writers import WriteOptions, pair_from_row, read_provenance, write_pairs

log = logging.getLogger(__name__)


def export(
    pairs: Rows,
    output: str | File,
    *,
    format: str | None = None,
    title: str | None = None,
    test_share: float = 0.0,
    provenance: Mapping[str, Any] | None = None,
    report: Report | None = None,
) -> int:
    """Write all of `output` or none of it, and return how many pairs it holds.

    Rows that `check` failed are left out.

    Args:
        format: Overrides the extension of `output`.
        test_share: Splits a dataset by document, with about this share of the pairs in test.
        provenance: What a dataset records of its making. By default, what the pair file records.
        report: Collects rows that are not pairs, which otherwise raise `InputError`.
    """
    if provenance is None and isinstance(pairs, str | os.PathLike):
        provenance = read_provenance(Path(pairs))
    options = WriteOptions(
        format=format, title=title, test_share=test_share, provenance=provenance or {}
    )
    return write_pairs(_pairs(pairs, report or RaisingReport()), Path(output), options)


def _pairs(rows: Rows, report: Report) -> Iterator[Pair]:
    failed = 0
    for place, row in rows_of(rows, report):
        if str(row.get("passed")).lower() == "false":
            failed += 1
            continue
        try:
            pair = pair_from_row(row)
        except InputError as error:
            report.fail(InputError(f"{place}: {error}"))
        else:
            yield pair
    if failed:
        log.warning("Left out, as they did not pass the checks: %d", failed)
