"""Timing a whole process, and its peak memory."""

import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from threading import Event

import psutil

QUERIST = [sys.executable, "-m", "querist"]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    cpu_seconds: float


def run(command: Sequence[object], *, descendants: bool = False) -> Cost:
    """Memory and CPU time are sampled twenty times a second; a failure ends the benchmark.

    With `descendants` they are summed over the processes, so shared pages count more than once.
    """
    words, ended, start = list(map(str, command)), Event(), time.perf_counter()
    process = psutil.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    with ThreadPoolExecutor(1) as pool:
        watching = pool.submit(_watch, process, ended, descendants)
        try:
            _, said = process.communicate()
            seconds = time.perf_counter() - start
        finally:
            ended.set()
    if process.returncode:
        sys.exit(f"{' '.join(words)} failed:\n{said.decode(errors='replace')[-2000:]}")
    return Cost(seconds, *watching.result())


def _watch(root: psutil.Process, ended: Event, descendants: bool) -> tuple[float, float]:
    peak, cpu = 0, {}
    while not ended.wait(0.05):
        resident = 0
        with suppress(psutil.NoSuchProcess):
            for process in [root, *(root.children(recursive=True) if descendants else ())]:
                resident += process.memory_info().rss
                cpu[process.pid] = sum(process.cpu_times()[:2])
        peak = max(peak, resident)
    return peak / 1e6, sum(cpu.values())
