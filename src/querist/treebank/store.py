"""A growing treebank, kept in a folder.

Every change is one SQLite transaction, so a killed process loses nothing, and the command and a
web page can work side by side. A correction is added to those before it and never overwrites one.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from querist.errors import InputError, UsageError
from querist.readers.sources import OnError
from querist.runtime.hardware import Hardware, chunked, in_order
from querist.syntax.brackets import parse_tree
from querist.syntax.parser import length_fault
from querist.syntax.parsing import TracingParser
from querist.syntax.trees import Tree
from querist.syntax.words import words_of
from querist.treebank.validation import Verdict, validate

FORMAT = 1
DATABASE = "treebank.sqlite"
State = Literal["raw", "pending", "accepted", "rejected"]

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS questions (
    id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE,
    round INTEGER, parser TEXT, certainty REAL, proposed TEXT
);
CREATE TABLE IF NOT EXISTS decisions (  -- No tree is a rejection. A question's last row stands.
    id INTEGER PRIMARY KEY, question INTEGER NOT NULL REFERENCES questions, tree TEXT,
    corrector TEXT NOT NULL, time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX IF NOT EXISTS decisions_by_question ON decisions (question);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_ENTRIES = """
SELECT * FROM (
    SELECT q.id, text, CASE
        WHEN round IS NULL THEN 'raw' WHEN corrector IS NULL THEN 'pending'
        WHEN tree IS NULL THEN 'rejected' ELSE 'accepted' END AS state,
        round, parser, certainty, proposed, tree, corrector
    FROM questions q
    LEFT JOIN decisions d ON d.id = (SELECT max(id) FROM decisions WHERE question = q.id)
) WHERE {} ORDER BY round, certainty, id
"""
_BATCH = 64


@dataclass(frozen=True, slots=True)
class Entry:
    """A question. In a round, `parser` gives it `proposed`; then `corrector` gives it `tree`."""

    id: int
    text: str
    state: State
    round: int | None
    parser: str | None
    certainty: float | None
    proposed: Tree | None
    tree: Tree | None
    corrector: str | None

    @property
    def corrected(self) -> bool:
        return self.tree is not None and self.tree != self.proposed


class Treebank:
    """One object may serve many threads."""

    def __init__(self, folder: Path, create: bool = False) -> None:
        self.folder = Path(folder)
        if not (self.folder / DATABASE).exists():
            if not create:
                raise InputError(f"{folder}: no treebank here; `querist treebank add` starts one")
            self.folder.mkdir(parents=True, exist_ok=True)
        with self._transaction() as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise InputError(f"{folder}: made by a later Querist (format {version}); upgrade")
            if not version:
                database.executescript(_SCHEMA)

    def add(self, questions: Iterable[str], on_error: OnError) -> int:
        """Add raw questions, and count those that were new. `on_error` hears of overlong ones."""
        rows = []
        for text in filter(None, (" ".join(question.split()) for question in questions)):
            if fault := length_fault(words_of(text)):
                on_error(InputError(f"{text[:40]!r}...: {fault}"))
            else:
                rows.append((text,))
        with self._transaction() as database:
            database.executemany("INSERT OR IGNORE INTO questions (text) VALUES (?)", rows)
            return database.total_changes

    def start_round(self, size: int, hardware: Hardware, model: Path | None = None) -> list[Entry]:
        """Parse the raw questions, and make the `size` least certain ones pending.

        The parser is `model`, or else the last one retrained here, or else the embedded one.
        """
        if waiting := self.entries("pending"):
            raise UsageError(f"round {waiting[0].round} still has {len(waiting)} trees to accept")
        if not (raw := self.entries("raw")):
            raise InputError(f"{self.folder}: no raw question is left; add some first")
        parser = TracingParser(model or self.latest_parser(), hardware)
        batches = chunked((words_of(entry.text) for entry in raw), _BATCH)
        parses = [p for batch in in_order(parser.parse, batches, hardware.threads) for p in batch]
        chosen = sorted(zip(raw, parses, strict=True), key=lambda pair: pair[1].certainty)[:size]
        number = self.last_round() + 1
        with self._transaction() as database:
            database.executemany(
                "UPDATE questions SET round = ?, parser = ?, certainty = ?, proposed = ? "
                "WHERE id = ? AND round IS NULL",
                [(number, parser.name, p.certainty, str(p.tree), e.id) for e, p in chosen],
            )
        return self.entries("pending")

    def entries(self, state: State | None = None) -> list[Entry]:
        """The questions in this state, or all: round by round, the least certain first."""
        return self._select("state = ?", state) if state else self._select("1")

    def entry(self, number: int) -> Entry:
        """The question with this id, which must have been parsed."""
        found = self._select("id = ? AND state != 'raw'", str(number))
        if not found:
            raise InputError(f"no round has a question {number}")
        return found[0]

    def validate(self, number: int, brackets: str) -> Verdict:
        return validate(brackets, self.entry(number).text)

    def accept(self, number: int, brackets: str, corrector: str) -> None:
        """Record a question's tree, and who or what vouches for it. An invalid one is refused."""
        verdict = self.validate(number, brackets)
        if verdict.errors:
            raise InputError(f"question {number}: {'; '.join(verdict.errors)}")
        self._decide(number, str(verdict.tree), corrector)

    def reject(self, number: int, corrector: str) -> None:
        """Keep a question out of the treebank, as when it is no sentence at all."""
        self._decide(self.entry(number).id, None, corrector)

    def history(self, number: int) -> list[Tree | None]:
        """Each tree that a question was given, oldest first, with None for a rejection."""
        with self._transaction() as database:
            query = "SELECT tree FROM decisions WHERE question = ? ORDER BY id"
            return [_tree(text) for (text,) in database.execute(query, (number,))]

    def last_round(self) -> int:
        with self._transaction() as database:
            return int(database.execute("SELECT max(round) FROM questions").fetchone()[0] or 0)

    def parser_folder(self, number: int) -> Path:
        """Where the parser that is retrained after this round goes."""
        return self.folder / f"parser-{number}"

    def latest_parser(self) -> Path | None:
        folders = map(self.parser_folder, range(self.last_round(), 0, -1))
        return next((folder for folder in folders if folder.exists()), None)

    def _decide(self, number: int, tree: str | None, corrector: str) -> None:
        if not corrector.strip():
            raise UsageError("say who or what corrected the tree")
        with self._transaction() as database:
            database.execute(
                "INSERT INTO decisions (question, tree, corrector) VALUES (?, ?, ?)",
                (number, tree, corrector.strip()),
            )

    def _select(self, condition: str, *values: str) -> list[Entry]:
        with self._transaction() as database:
            rows = database.execute(_ENTRIES.format(condition), values).fetchall()
        return [
            Entry(number, text, state, batch, parser, certainty, _tree(proposed), _tree(tree), by)
            for number, text, state, batch, parser, certainty, proposed, tree, by in rows
        ]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.folder / DATABASE, timeout=30)) as database, database:
                yield database
        except sqlite3.Error as error:
            raise InputError(f"{self.folder / DATABASE}: {error}") from error


def _tree(brackets: str | None) -> Tree | None:
    return parse_tree(brackets) if brackets else None
