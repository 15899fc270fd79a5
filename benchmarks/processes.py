"""Timing a whole process, and its peak memory."""

import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import psutil


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def run(command: Sequence[object]) -> Cost:
    """Memory is the highest resident size seen, looking twenty times a second."""
    start, peak = time.perf_counter(), 0
    quiet = subprocess.DEVNULL
    process = psutil.Popen(list(map(str, command)), stdout=quiet, stderr=quiet)
    while True:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        with suppress(psutil.TimeoutExpired):
            if status := process.wait(0.05):
                raise subprocess.CalledProcessError(status, process.args)
            return Cost(time.perf_counter() - start, peak / 1e6)
