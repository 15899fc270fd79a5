"""Making a quiz's items in the background, where no tab has to stay open for them."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from querist.errors import QueristError
from querist.records import Document, Kind, Row
from querist.report import Report
from querist.web.errors import BusyError, NotFoundError, StoppedError
from querist.web.models import Models, Stop
from querist.web.quizzes import MAX_ITEMS, Quizzes

log = logging.getLogger(__name__)


class Runs:
    def __init__(self, models: Models, quizzes: Quizzes) -> None:
        self._models, self._quizzes = models, quizzes
        self._running: dict[int, tuple[Report, Stop]] = {}

    def start(
        self, quiz: int, documents: list[Document], n: int | None, kinds: Sequence[Kind]
    ) -> None:
        """Fill a new quiz. If there is no room in the queue, the quiz is deleted."""
        stop = Stop()
        report = Report(on_change=stop.check)

        def fill() -> str | None:
            stop.check()
            for pair in islice(self._models.generate(documents, n, kinds, report), MAX_ITEMS):
                stop.check()
                self._quizzes.add(quiz, [(pair, [])])
            full = f"Stopped at the limit of {MAX_ITEMS:,} items."
            return full if report.kept == MAX_ITEMS else report.shortfall

        def run() -> None:
            try:
                note = fill()
            except StoppedError:
                note = "Cancelled before the end. Any items made by then are kept."
            except Exception as error:  # No request is waiting, so the quiz must carry the news.
                note = f"Making the items failed: {error}"
                log.error(note, exc_info=not isinstance(error, QueristError))
            try:
                with suppress(NotFoundError):
                    self._quizzes.finish(quiz, [note] if note else [])
            finally:
                del self._running[quiz]

        self._running[quiz] = report, stop
        try:
            self._models.submit(run)
        except BusyError:
            del self._running[quiz]
            self._quizzes.delete(quiz)
            raise

    def progress(self, quiz: int) -> Row | None:
        """None, unless the quiz's items are being made."""
        if not (running := self._running.get(quiz)):
            return None
        report, _ = running
        return {"passages": report.passages, "expected": report.expected, "made": report.made}

    def cancel(self, quiz: int) -> None:
        if running := self._running.get(quiz):
            running[1].set()

    def cancel_all(self) -> None:
        for quiz in list(self._running):
            self.cancel(quiz)
