"""Making a quiz's items in the background, where no tab has to stay open for them."""

import logging
from collections.abc import Sequence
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
                self._end(quiz, fill())
            except (StoppedError, NotFoundError):
                pass  # Whoever cancelled the run, or deleted its quiz, has ended it.
            except Exception as error:  # No request is waiting, so the quiz must carry the news.
                note = f"Making the items failed: {error}"
                log.error(note, exc_info=not isinstance(error, QueristError))
                self._end(quiz, note)
            finally:
                self._running.pop(quiz, None)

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
        """The quiz is finished at once, while the models end the batches that they are on."""
        if running := self._running.get(quiz):
            self._end(quiz, "Cancelled before the end. Any items made by then are kept.")
            running[1].set()

    def stop_all(self) -> None:
        for _, stop in list(self._running.values()):
            stop.set()

    def _end(self, quiz: int, note: str | None) -> None:
        self._quizzes.finish(quiz, [note] if note else [])
        self._running.pop(quiz, None)
