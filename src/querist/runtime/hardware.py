"""Where models run, and how work is shared among cores.

A model has one single-threaded worker for each core: on small matrices that is twice as fast
as one worker with many threads.
"""

import math
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from querist.errors import UsageError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each worker holds its own buffers; this many keep the default under a gigabyte.
_DEFAULT_CEILING = 4
_CGROUP = Path("/sys/fs/cgroup")


def default_threads() -> int:
    """The cores that this process may use, within a container's limit."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    limits = [cores or 1, _DEFAULT_CEILING]
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join((_CGROUP / n).read_text() for n in names).split())
            if quota > 0:
                limits.append(math.ceil(quota / period))
    return min(limits)


@dataclass(frozen=True, slots=True)
class Hardware:
    threads: int = field(default_factory=default_threads)
    device: str = "cpu"

    def __post_init__(self) -> None:
        if self.threads < 1:
            raise UsageError(f"threads must be 1 or more, not {self.threads}")
        if self.device not in ("cpu", "cuda"):
            raise UsageError(f"device must be cpu or cuda, not {self.device!r}")

    def engine_options(self) -> dict[str, Any]:
        """The arguments with which CTranslate2 loads a model here."""
        import ctranslate2
        import numpy as np

        # CTranslate2 leaves AVX-512 off, as it slowed the first CPUs that had it; later ones gain.
        if "AVX512_ICL" in np.show_config(mode="dicts")["SIMD Extensions"].get("found", ()):
            os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")
        if self.device == "cuda" and not ctranslate2.get_cuda_device_count():
            raise UsageError("no CUDA device was found; leave the device as cpu")
        return {"device": self.device, "inter_threads": self.threads, "intra_threads": 1}


def in_order(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[Result]:
    """`map` on several threads, reading only a little ahead of what has been asked for."""
    from threadpoolctl import threadpool_limits

    pool = ThreadPoolExecutor(threads)
    running: deque[Future[Result]] = deque()
    # NumPy's own threads would spin on the cores that the models need.
    limits = threadpool_limits(1, user_api="blas")
    try:
        for item in items:
            running.append(pool.submit(work, item))
            while running and (len(running) > 2 * threads or running[0].done()):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
        limits.restore_original_limits()


def chunked(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk


def by_length(lengths: list[int], budget: int) -> Iterator[list[int]]:
    """Indices in batches of like length, each holding at most `budget` tokens with padding."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
