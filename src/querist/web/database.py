"""The one SQLite file that holds quizzes and studies. It is made when first needed."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

from pydantic import Field

from querist.errors import QueristError

FORMAT = 1
Id = Annotated[int, Field(ge=0, lt=2**53)]
"""A number that both SQLite and JavaScript hold exactly."""

# AUTOINCREMENT, so that a tab left open on something deleted never finds another in its place.
_SCHEMA = """
CREATE TABLE quizzes (
    id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT NOT NULL, notes TEXT NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL DEFAULT 0,
    created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);
CREATE TABLE passages (
    quiz INTEGER NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    document INTEGER NOT NULL, heading TEXT NOT NULL, text TEXT NOT NULL
);
CREATE INDEX passages_by_quiz ON passages (quiz, document);
CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    quiz INTEGER NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    position INTEGER NOT NULL, version INTEGER NOT NULL, verdict TEXT NOT NULL DEFAULT 'open',
    reasons TEXT NOT NULL, edit TEXT NOT NULL DEFAULT '{}', original TEXT NOT NULL
);
CREATE INDEX items_by_quiz ON items (quiz, position);
CREATE TABLE studies (
    id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT NOT NULL, design TEXT NOT NULL,
    seed TEXT NOT NULL, closed INTEGER NOT NULL DEFAULT 0, trials TEXT NOT NULL
);
CREATE TABLE judgements (
    study INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    rater TEXT NOT NULL, trial INTEGER NOT NULL, answer TEXT NOT NULL,
    PRIMARY KEY (study, rater, trial)
)
"""


class Database:
    """One object may serve many threads, and several servers may share a folder."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "review.sqlite"

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of the block is on disk when it ends, or none of it."""
        try:
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=30)) as connection, connection:
                connection.row_factory = sqlite3.Row
                connection.execute("PRAGMA foreign_keys = ON")
                connection.execute("PRAGMA secure_delete = ON")
                connection.execute("BEGIN IMMEDIATE")
                self._prepare(connection)
                yield connection
        except (sqlite3.Error, OSError) as error:
            raise QueristError(f"Cannot use {self.path}: {error}") from error

    def _prepare(self, connection: sqlite3.Connection) -> None:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise QueristError(f"{self.path}: made by a later Querist (format {version}); upgrade")
        if not version:
            for statement in [*_SCHEMA.split(";"), f"PRAGMA user_version = {FORMAT}"]:
                connection.execute(statement)
