"""What all formats share: check first, write drafts, then put them in place."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, Generic, TypeVar

from querist.errors import InputError, UsageError
from querist.records import Pair, Row
from querist.writers import beir, provenance
from querist.writers.atomic import atomic_files
from querist.writers.formats import FORMATS, Format, WriteOptions, choose_format
from querist.writers.split import SPLITS, split_by_document

T = TypeVar("T")
_DEFAULTS = WriteOptions()

logger = logging.getLogger("querist")


def write_pairs(pairs: Iterable[Pair], path: Path, options: WriteOptions = _DEFAULTS) -> int:
    """Write all of the output or none of it, and return how many pairs it holds.

    Wrong options, a missing extra and an unwritable place are refused before the first pair is
    drawn. With no pairs, nothing is written and an earlier output stays.
    """
    name = choose_format(path, options.format)
    format = FORMATS[name]
    if name == "hf" and path.suffix.lower() == ".parquet":
        format = replace(FORMATS["parquet"], pair_writer="parquet:write_hf_pairs")
    if not 0 <= options.test_share <= 1:
        raise UsageError(f"The test share must be from 0 to 1, not {options.test_share}.")
    if options.test_share and not format.dataset:
        datasets = ", ".join(key for key, other in FORMATS.items() if other.dataset)
        raise UsageError(f"Only datasets can be split into train and test: {datasets}.")
    options = replace(options, format=name, title=(options.title or "").strip() or path.stem)
    write = format.load()
    files = beir.files(path) if name == "beir" else _files(output_paths(path, options), format)
    with atomic_files(path, files) as drafts:
        held = _Counted(_of_kinds(pairs, name))
        if not held:
            return 0
        splits: Iterable[tuple[str, Iterable[Pair]]] = [("", held)]
        if options.test_share:
            splits = split_by_document(held, options.test_share, drafts[files[0]].parent)
        if name == "beir":
            write(splits, path, drafts, options)
            return held.count
        for split, part in splits:
            file = _split_path(path, split)
            write(part, drafts[file], options)
            _record(options, format, file, drafts)
        return held.count


def write_rows(
    rows: Iterable[Row],
    path: Path,
    format: str | None = None,
    provenance: Mapping[str, Any] | None = None,
) -> int:
    """Write rows with whatever fields they have, on the same terms as `write_pairs`."""
    name = choose_format(path, format)
    table = FORMATS[name]
    if not table.row_writer:
        tables = ", ".join(key for key, other in FORMATS.items() if other.row_writer)
        raise UsageError(f"{name} cannot keep every field of these rows. Choose from: {tables}.")
    options = WriteOptions(format=name, provenance=provenance or {})
    write = table.load(rows=True)
    with atomic_files(path, _files([path], table)) as drafts:
        if counted := _Counted(rows):
            write(counted, drafts[path], options)
            _record(options, table, path, drafts)
        return counted.count


def output_paths(path: Path, options: WriteOptions = _DEFAULTS) -> list[Path]:
    """Where the pairs go: `path`, or when it is split, `name.train.ext` and `name.test.ext`."""
    if options.test_share and choose_format(path, options.format) != "beir":
        return [_split_path(path, split) for split in SPLITS]
    return [path]


def _split_path(path: Path, split: str) -> Path:
    return path.parent / f"{path.stem}.{split}{path.suffix}" if split else path


def _files(paths: list[Path], format: Format) -> list[Path]:
    """A dataset's record is replaced along with it, so that a stale one never remains."""
    return paths + [provenance.beside(path) for path in paths if format.dataset]


def _record(options: WriteOptions, format: Format, path: Path, drafts: dict[Path, Path]) -> None:
    if options.provenance and format.dataset and not format.holds_provenance_at(path):
        provenance.write_provenance(options.provenance, drafts[provenance.beside(path)])


def _of_kinds(pairs: Iterable[Pair], name: str) -> Iterator[Pair]:
    """The pairs that a format can hold. To leave some out is a warning; all, an error."""
    kinds = FORMATS[name].kinds
    seen: Counter[str] = Counter()
    for pair in pairs:
        seen[pair.kind] += 1
        if pair.kind in kinds:
            yield pair
    for kind, count in seen.items():
        if kind not in kinds:
            problem = f"The {name} format cannot hold {kind} items"
            if count == seen.total():
                raise InputError(f"{problem}, and there are no others. jsonl holds every kind.")
            logger.warning("%s: %d left out. jsonl holds every kind.", problem, count)


class _Counted(Generic[T]):
    """A stream that knows whether it is empty, and how much of it has been read."""

    def __init__(self, items: Iterable[T]) -> None:
        self._rest = iter(items)
        self._first = list(islice(self._rest, 1))
        self.count = 0

    def __bool__(self) -> bool:
        return bool(self._first)

    def __iter__(self) -> Iterator[T]:
        for item in chain(self._first, self._rest):
            self.count += 1
            yield item
