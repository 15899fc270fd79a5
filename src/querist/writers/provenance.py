"""The record of the models and settings that made a dataset."""

import json
import logging
from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from querist.errors import QueristError
from querist.writers.formats import FORMATS
from querist.writers.jsonl import json_line

KEY = "querist"
"""What the record is called inside a file that has room for it."""
IN_FOLDER = "querist.provenance"
AMONG_SHARDS = f"_{IN_FOLDER}"
"""Readers of a folder of Parquet files pass over names that begin with an underscore."""

logger = logging.getLogger("querist")


def beside(path: Path) -> Path:
    """`pairs-csv.provenance` for `pairs.csv`: loaders take any name with `.csv` in it for data."""
    return path.parent / (path.name.replace(".", "-") + ".provenance")


def write_provenance(provenance: Mapping[str, Any], path: Path) -> None:
    path.write_bytes(f"{json_line(provenance)}\n".encode())


def read_provenance(path: Path) -> dict[str, Any]:
    """What a dataset records of its making: nothing, if Querist did not write it."""
    records = [path / IN_FOLDER, path / AMONG_SHARDS] if path.is_dir() else [beside(path)]
    for record in filter(Path.is_file, records):
        try:
            return dict(json.loads(record.read_bytes()))
        except (OSError, ValueError, TypeError):
            logger.warning("%s is damaged, so its models and settings are not kept.", record)
            return {}
    for name, format in FORMATS.items():
        if format.holds_provenance_at(path) and path.is_file():
            try:
                return dict(resolve_name(f"querist.writers.{name}:read_provenance")(path))
            except QueristError:
                raise
            except Exception:  # Whatever ails the file, reading its rows will name it.
                return {}
    return {}
