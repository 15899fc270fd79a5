"""Finished batches on disk, so that a run that was stopped can carry on."""

import hashlib
import json
import logging
import sqlite3
import threading
from collections.abc import Callable
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from querist.errors import QueristError, UsageError

log = logging.getLogger(__name__)


class Journal:
    """A context manager over a file, which it deletes when its block ends without an error.

    A batch is stored under a digest of its text, models and settings. So a changed input or
    setting is simply not found, and is done anew; a stale result is never used.
    """

    def __init__(self, path: str | Path) -> None:
        self._path = Path(path)
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None
        self._inherited = self._reused = self._stored = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, _: BaseException | None, __: TracebackType | None
    ) -> None:
        with self._lock:
            if self._database is None:
                return
            self._database.close()
        if kind is None or not self._inherited + self._stored:
            self._path.unlink(missing_ok=True)
        else:
            log.info("The work so far is kept in %s; run this again to carry on.", self._path)
        if kind is None and self._reused < self._inherited:
            stale = self._inherited - self._reused
            log.info("The input or settings had changed: %d saved batches were not used.", stale)

    def recall(self, key: object, work: Callable[[], Any]) -> Any:
        """What `work` gives, as JSON holds it: from the file if `key` is there."""
        digest = hashlib.sha256(ascii(key).encode()).digest()
        if found := self._run("SELECT result FROM batches WHERE key = ?", digest):
            self._reused += 1
            return json.loads(found[0])
        result = json.dumps(work())
        self._run("INSERT OR REPLACE INTO batches VALUES (?, ?)", digest, result)
        self._stored += 1
        return json.loads(result)

    def _run(self, statement: str, *values: object) -> Any:
        with self._lock:
            try:
                self._database = self._database or self._open()
                return self._database.execute(statement, values).fetchone()
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                    raise UsageError("another run is writing the same output") from error
                raise QueristError(f"{self._path}: {error}") from error

    def _open(self) -> sqlite3.Connection:
        """Take the file for this run alone. The system frees the lock if the run is killed."""
        database = sqlite3.connect(self._path, 0, isolation_level=None, check_same_thread=False)
        try:
            database.executescript(
                """PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;
                CREATE TABLE IF NOT EXISTS batches (key BLOB PRIMARY KEY, result TEXT); COMMIT"""
            )
        except sqlite3.DatabaseError:
            database.close()
            raise
        if count := database.execute("SELECT count(*) FROM batches").fetchone()[0]:
            log.info("Carrying on from %d batches that an earlier run finished.", count)
        self._inherited = count
        return database
