"""The output folder: shards are finished out of sight, and put in place when all are done."""

import json
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from querist.errors import UsageError, needs_extra
from querist.readers.pairs import PART, UNFINISHED
from querist.writers import atomic_file
from querist.writers.provenance import AMONG_SHARDS, write_provenance

Counts = dict[str, Any]
"""What a `Report` counted for one shard."""

_WORK, _LOCK, _RECEIPT = ".shards", "lock", ".json"
_PART_NAME = re.compile(rf"{PART}\d+-([0-9a-f]+\.\w+)")


@dataclass(frozen=True, slots=True)
class ShardFolder:
    """A shard's name is a digest of all that decides its pairs, with the format's extension.

    It is written as `.shards/NAME`, followed by a receipt of its counts, and ends up as
    `part-NUMBER-NAME`. To do one twice only replaces it, so no pair is ever doubled.
    """

    path: Path

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Make the folder, and hold it for this run. The system frees it if the run is killed."""
        with needs_extra("ray"):
            from filelock import FileLock, Timeout

        work = self.path / _WORK
        try:
            if self.path.exists() and not work.is_dir() and any(self.path.iterdir()):
                raise UsageError(f"{self.path} holds other files; choose a new folder.")
            self.path.mkdir(exist_ok=True)
            work.mkdir(exist_ok=True)
            held = FileLock(work / _LOCK).acquire(blocking=False)
        except Timeout:
            raise UsageError(f"another run is writing {self.path}") from None
        except OSError as error:
            raise UsageError(f"Cannot write the folder {self.path}: {error.strerror}.") from error
        with held:
            yield
            for drafts in filter(Path.is_dir, list(work.iterdir())):  # of workers that were killed
                shutil.rmtree(drafts, ignore_errors=True)

    def staged(self, name: str) -> Path:
        return self.path / _WORK / name

    def record(self, name: str, counts: Counts) -> None:
        with atomic_file(self.staged(name + _RECEIPT)) as draft:
            draft.write_text(json.dumps(counts), "ascii")

    def finished(self) -> dict[str, Counts]:
        """The shards that need no more work. One that has no pairs has only a receipt."""
        found, published = {}, self._published()
        for receipt in (self.path / _WORK).glob(f"*{_RECEIPT}"):
            with suppress(ValueError, KeyError, TypeError):
                name, counts = receipt.stem, json.loads(receipt.read_bytes())
                if not counts["kept"] or name in published or self.staged(name).exists():
                    found[name] = counts
        return found

    def publish(self, names: Sequence[str], provenance: Mapping[str, Any]) -> None:
        """Show these shards, in this order, and no others."""
        wanted = {name: self.path / f"{PART}{at:06}-{name}" for at, name in enumerate(names)}
        (self.path / UNFINISHED).touch()
        for name, part in self._published().items():
            if wanted.get(name) != part:
                part.replace(self.staged(name))
        for name, part in wanted.items():
            if self.staged(name).exists() or not part.exists():
                self.staged(name).replace(part)
        write_provenance(provenance, self.path / AMONG_SHARDS)
        (self.path / UNFINISHED).unlink()

    def forget_all_but(self, names: Iterable[str]) -> None:
        """After `publish`: delete the other shards."""
        needed = {_LOCK, *(name + _RECEIPT for name in names)}
        for entry in list((self.path / _WORK).iterdir()):
            if entry.is_file() and entry.name not in needed:
                entry.unlink()

    def _published(self) -> dict[str, Path]:
        parts = ((_PART_NAME.fullmatch(path.name), path) for path in self.path.iterdir())
        return {match[1]: path for match, path in parts if match}
