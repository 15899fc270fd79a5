"""A whole run: plan, hand out, count, and put the shards in place."""

import logging
import os
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, Literal

from querist.cluster.folder import ShardFolder
from querist.cluster.job import TOTALS, Job, Shard
from querist.cluster.plan import SHARD_SIZE, file_groups
from querist.cluster.pool import run_on_ray
from querist.errors import InputError, QueristError, UsageError
from querist.filters import Filters
from querist.inputs import File
from querist.readers import ReadOptions
from querist.records import Kind
from querist.report import RaisingReport, Report
from querist.settings import Settings, kinds_of, require_choice, require_count
from querist.stages import provenance

ShardFormat = Literal["parquet", "jsonl"]

log = logging.getLogger(__name__)
_SETTINGS, _READING = Settings(), ReadOptions()


def generate_shards(
    inputs: str | File | Iterable[str | File],
    output: str | File,
    *,
    format: ShardFormat = "parquet",
    kind: Kind | Sequence[Kind] | Literal["mixed"] = "short",
    question_words: str | Sequence[str] = (),
    max_copied: float = 1.0,
    workers: int | None = None,
    address: str | None = None,
    shard_size: int = SHARD_SIZE,
    settings: Settings = _SETTINGS,
    reading: ReadOptions = _READING,
    report: Report | None = None,
) -> int:
    """Run `generate` over files and folders on Ray, and return how many pairs were written.

    The same call carries on after a crash, and does only those shards whose text, models or
    settings have changed. Repeats are removed within each shard. Kinds and filters are as for
    `generate`.

    Args:
        output: A folder for the shards, which every worker must see at the same path.
        workers: Processes that hold the models. By default, as many as the cluster has room for.
        address: A running cluster. By default, the one that this process has joined, or else
            a local one for the length of the call.
        shard_size: About how many characters go into a shard. Documents are never split.
        settings: As for `generate`; `threads` is for each worker, and defaults to one.
        report: Collects counts and failed inputs.

    Raises:
        InputError: An input cannot be read, and there is no `report` to collect that.
    """
    require_choice("format", format, ShardFormat)
    require_count("workers", workers)
    require_count("shard_size", shard_size)
    report, kinds, settings = report or RaisingReport(), kinds_of(kind), _for_workers(settings)
    filters = Filters.of(question_words, max_copied)
    models, folder = provenance(settings), ShardFolder(Path(output).resolve())
    paths = list(map(Path, [inputs] if isinstance(inputs, str | os.PathLike) else inputs))
    if any(path.resolve().is_relative_to(folder.path) for path in paths):
        raise UsageError(f"{output} is also an input, or holds one; choose another folder")
    reading, failures = replace(reading, skip=(*reading.skip, folder.path)), len(report.errors)
    if not (groups := file_groups(paths, reading, shard_size, report.fail)):
        return 0

    with folder.claimed():
        finished = folder.finished()
        job = Job(folder, format, kinds, filters, settings, reading, shard_size, models, finished)
        with closing(run_on_ray(job, groups, workers, address)) as arriving:
            shards = _collect(arriving, report)
        if finished:
            reused = sum(shard.reused for shard in shards)
            log.info("An earlier run had finished %d of the %d shards.", reused, len(shards))
        if filled := [shard.name for shard in shards if shard.counts["kept"]]:
            folder.publish(filled, job.record)
            # An input that failed may be back next time, and its shards are costly.
            if len(report.errors) == failures:
                folder.forget_all_but(shard.name for shard in shards)
    return sum(shard.counts["kept"] for shard in shards)


def _for_workers(settings: Settings) -> Settings:
    values = {field.name: getattr(settings, field.name) for field in fields(settings)}
    changes: dict[str, Any] = {k: v.resolve() for k, v in values.items() if isinstance(v, Path)}
    return replace(settings, threads=1 if settings.threads is None else settings.threads, **changes)


def _collect(arriving: Iterable[Shard], report: Report) -> list[Shard]:
    """The shards in reading order, each counted once however often it arrives."""
    places, shards = set(), {}
    for shard in arriving:
        if shard.failure:
            raise QueristError(shard.failure)
        if shard.place in places:
            continue
        places.add(shard.place)
        for message in shard.errors:
            report.fail(InputError(message))
        if shard.name and shard.name not in shards:
            shards[shard.name] = shard
            for name in TOTALS:
                setattr(report, name, getattr(report, name) + shard.counts[name])
            report.dropped.update(shard.counts["dropped"])
            report.expected += shard.counts["passages"]
            report.changed()
    return sorted(shards.values(), key=lambda shard: shard.place)
