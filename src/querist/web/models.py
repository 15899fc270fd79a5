"""The models that all requests share, and the bounded queue in front of them."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from threading import BoundedSemaphore, Event, Lock
from typing import TYPE_CHECKING, TypeVar

from starlette.requests import Request

from querist import api, stages
from querist.inputs import Source
from querist.records import Kind, Pair
from querist.report import Report
from querist.settings import Settings
from querist.web.errors import BusyError, StoppedError

if TYPE_CHECKING:
    from querist.syntax.parsing import TracingParser

Result = TypeVar("Result")

# One run can keep every core busy. A few go at once so that a short one need not wait for a book.
RUNNING, WAITING = 4, 28


class Stop(Event):
    """As a report's `on_change`, `check` ends the run at its next batch once this is set."""

    def check(self, _report: Report | None = None) -> None:
        if self.is_set():
            raise StoppedError("The run was stopped.")


class Models:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._workers = ThreadPoolExecutor(RUNNING)
        self._places = BoundedSemaphore(RUNNING + WAITING)
        self._loading = Lock()
        self._parser: TracingParser | None = None

    def ready(self, *loaders: Callable[[Settings], object]) -> Settings:
        """The settings, with these stages loaded: once, however many requests come together."""
        with self._loading:
            for load in loaders:
                load(self._settings)
        return self._settings

    def parser(self) -> "TracingParser":
        from querist.syntax.parsing import TracingParser

        with self._loading:
            self._parser = self._parser or TracingParser(None, self._settings.hardware)
            return self._parser

    def generate(
        self, source: Source, n: int | None, kinds: Sequence[Kind], report: Report
    ) -> Iterator[Pair]:
        settings = self.ready(stages.load_extractor, stages.load_generator, stages.load_checker)
        if set(kinds) != {"short"}:
            self.ready(stages.load_quizmaker)
        return api.generate(source, n, kind=kinds, settings=settings, report=report)

    def submit(self, work: Callable[[], Result]) -> Future[Result]:
        if not self._places.acquire(blocking=False):
            raise BusyError(f"The queue is full: {WAITING} requests are waiting. Try again soon.")
        future = self._workers.submit(work)
        future.add_done_callback(lambda _: self._places.release())
        return future

    async def run(self, request: Request, work: Callable[[Stop], Result]) -> Result:
        """Wait for a turn and do `work`, which is told to stop if the client hangs up."""
        stop = Stop()

        def attempt() -> Result:
            stop.check()
            return work(stop)

        async def watch() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            stop.set()

        watcher = asyncio.create_task(watch())
        try:
            return await asyncio.wrap_future(self.submit(attempt))
        finally:
            watcher.cancel()
            stop.set()
