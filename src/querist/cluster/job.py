"""A run's two steps, which may each happen anywhere and more than once."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import querist
from querist.cluster.folder import Counts, ShardFolder
from querist.cluster.plan import InputFile, runs
from querist.errors import InputError, QueristError
from querist.filters import Filters
from querist.readers import ReadOptions, read_file
from querist.records import Block, Document, Kind
from querist.report import Report
from querist.settings import Settings
from querist.stages import provenance
from querist.writers import FORMATS, WriteOptions, write_pairs

TOTALS = ("documents", "passages", "made", "kept")


@dataclass(frozen=True, slots=True)
class Shard:
    """Whole documents on their way to a worker, or what came of them.

    `place` orders it within the run. One with no `name` only carries `errors`, which are about
    inputs. A `failure` ends the run.
    """

    place: tuple[int, int]
    name: str = ""
    documents: Sequence[Document] = ()
    errors: Sequence[str] = ()
    counts: Counts = field(default_factory=dict)
    reused: bool = False
    failure: str = ""

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text)
        documents = [
            Document(**each | {"blocks": tuple(Block(**block) for block in each["blocks"])})
            for each in fields["documents"]
        ]
        return cls(**fields | {"place": tuple(fields["place"]), "documents": documents})


@dataclass(frozen=True, slots=True)
class Job:
    """What every task of a run is told. `finished` holds the shards of earlier runs."""

    folder: ShardFolder
    format: str
    kinds: tuple[Kind, ...]
    filters: Filters
    settings: Settings
    reading: ReadOptions
    shard_size: int
    models: dict[str, Any]
    finished: dict[str, Counts]

    @property
    def record(self) -> dict[str, Any]:
        """What the dataset records of its making."""
        reading = {name: value for name, value in asdict(self.reading).items() if name != "skip"}
        chosen = {"kinds": self.kinds, **asdict(self.filters), "shard_size": self.shard_size}
        return self.models | chosen | reading

    def read(self, group: int, files: Iterable[InputFile]) -> Iterator[Shard]:
        """A group of files as shards. One that is finished comes with counts, not documents."""
        errors: list[InputError] = []
        documents = (
            document
            for file in files
            for document in read_file(
                Path(file.path), self.reading, errors.append, file.source, file.document_id
            )
        )
        number = -1
        for number, run in enumerate(runs(documents, _text_and_size, self.shard_size)):
            name = self._name(run)
            shard = Shard((group, number), name, errors=list(map(str, errors)))
            errors.clear()
            if name in self.finished:
                yield replace(shard, counts=self.finished[name], reused=True)
            else:
                yield replace(shard, documents=run)
        if errors:
            yield Shard((group, number + 1), errors=list(map(str, errors)))

    def make(self, shard: Shard) -> Shard:
        """Write a shard's pairs. The process loads the models for its first, and keeps them."""
        if not shard.documents:
            return shard
        try:
            return replace(shard, documents=(), counts=self._write(shard))
        except (QueristError, OSError) as error:
            return replace(shard, documents=(), failure=str(error))

    def _write(self, shard: Shard) -> Counts:
        if provenance(self.settings) != self.models:
            raise QueristError("A worker has another version of Querist or of its models.")
        path, report = self.folder.staged(shard.name), Report()
        if not path.parent.is_dir():
            raise QueristError(f"A worker cannot see {self.folder.path}; use a shared disk.")
        pairs = querist.generate(
            shard.documents,
            kind=self.kinds,
            **asdict(self.filters),
            settings=self.settings,
            report=report,
        )
        record = self.record if FORMATS[self.format].holds_provenance else {}
        write_pairs(pairs, path, WriteOptions(self.format, provenance=record))
        counts = {name: getattr(report, name) for name in TOTALS}
        counts["dropped"] = dict(report.dropped)
        self.folder.record(shard.name, counts)
        return counts

    def _name(self, documents: list[Document]) -> str:
        # Models count by their weights, wherever they lie, and pairs do not depend on threads.
        settings = {
            name: value
            for name, value in asdict(self.settings).items()
            if name != "threads" and not isinstance(value, Path)
        }
        key = ascii((self.record, {k: v for k, v in settings.items() if v is not None}, documents))
        return hashlib.sha256(key.encode()).hexdigest()[:20] + FORMATS[self.format].extensions[0]


def _text_and_size(document: Document) -> tuple[str, int]:
    return document.text, len(document.text)
