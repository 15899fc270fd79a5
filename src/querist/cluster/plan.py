"""Cutting the input into shards that depend on nothing but the input."""

import hashlib
import os
import stat
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from querist.errors import InputError, UsageError
from querist.readers import ReadOptions, find_files
from querist.readers.sources import STDIN, OnError, source_name

Item = TypeVar("Item")

SHARD_SIZE = 500_000
"""In characters: some 700 paragraphs."""
_SHARDS_A_GROUP = 4


class InputFile(NamedTuple):
    """`path` is absolute, for workers elsewhere; `source` is the name as the user gave it."""

    path: str
    source: str
    document_id: str | None
    size: int


def file_groups(
    paths: Iterable[Path], reading: ReadOptions, shard_size: int, on_error: OnError
) -> list[list[InputFile]]:
    """The files, each once, in groups that one task reads."""
    files: dict[str, InputFile] = {}
    for path, document_id in find_files(paths, reading, on_error):
        name = source_name(path)
        try:
            status = None if path == STDIN else path.stat()
        except OSError as error:
            on_error(InputError(f"{name}: {error.strerror}. Check its name and permissions."))
            continue
        if not status or not stat.S_ISREG(status.st_mode):
            raise UsageError(f"{name}: workers cannot read a stream. Save it as a file.")
        real = os.path.realpath(path)
        files.setdefault(real, InputFile(real, name, document_id, status.st_size))
    return list(runs(files.values(), lambda f: (f.source, f.size), shard_size * _SHARDS_A_GROUP))


def runs(
    items: Iterable[Item], describe: Callable[[Item], tuple[str, int]], target: int
) -> Iterator[list[Item]]:
    """Neighbouring items in runs of about `target` in size. `describe` gives a key and a size.

    A run ends where an item's key has a low hash, not at a fixed count. So the cuts soon fall
    in the same places again after an item is added, removed or changed.
    """
    run, total = [], 0
    for item in items:
        key, size = describe(item)
        run.append(item)
        total += size
        draw = int.from_bytes(hashlib.sha256(key.encode()).digest()[:4]) / 2**32
        if total >= 2 * target or (2 * total >= target and draw * target < 2 * size):
            yield run
            run, total = [], 0
    if run:
        yield run
