"""Quizzes under review.

A quiz's `revision` rises with each change, and an item's `version` is the revision that last
changed it. So a page can ask for what is new, and a change made to a stale item can be refused.
An item keeps the pair as it came; an edit is the fields that differ from that.
"""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from querist.errors import InputError
from querist.records import Pair, Passage, Row
from querist.web.database import Database, Id
from querist.web.errors import ConflictError, NotFoundError
from querist.writers import pair_from_row

Verdict = Literal["open", "accepted", "rejected"]
MAX_ITEMS = 20_000


@dataclass(frozen=True, slots=True)
class Item:
    """`reasons` are what the checks held against the original."""

    id: int
    version: int
    verdict: Verdict
    reasons: list[str]
    original: Row
    edit: Row

    @property
    def pair(self) -> Pair:
        row = self.original | self.edit
        row["choices"] = tuple(row.get("choices", ()))
        return Pair(**row)


@dataclass(frozen=True, slots=True)
class Change:
    """To item `id` as it was at `version`. `index` is its new place in the quiz."""

    id: Id
    version: Id
    verdict: Verdict | None = None
    edit: Row | None = None
    index: Id | None = None
    remove: bool = False


@dataclass(frozen=True, slots=True)
class Snapshot:
    """`order` has every item's id, and `items` only those that were asked for."""

    title: str
    revision: int
    finished: bool
    notes: list[str]
    order: list[int]
    items: list[Item]


class Quizzes:
    def __init__(self, database: Database) -> None:
        self._transaction = database.transaction

    def create(self, title: str, documents: Iterable[Sequence[Passage]], notes: list[str]) -> int:
        """An empty quiz. Its documents' passages are kept, to draw other distractors from."""
        with self._transaction() as db:
            query = "INSERT INTO quizzes (title, notes) VALUES (?, ?)"
            quiz = db.execute(query, (title, json.dumps(notes))).lastrowid or 0
            db.executemany(
                "INSERT INTO passages VALUES (?, ?, ?, ?)",
                ((quiz, i, p.heading, p.text) for i, each in enumerate(documents) for p in each),
            )
            return quiz

    def add(
        self, quiz: int, pairs: Iterable[tuple[Pair, list[str]]], after: int | None = None
    ) -> list[int]:
        """Add pairs, each with the reasons against it, at the end or after an item."""
        with self._transaction() as db:
            revision = _advance(db, quiz)
            query = "SELECT coalesce(max(position) + 1, 0) FROM items WHERE quiz = ?"
            (end,) = db.execute(query, (quiz,)).fetchone()
            query = (
                "INSERT INTO items (quiz, position, version, reasons, original) VALUES (?,?,?,?,?)"
            )
            rows = (
                (quiz, position, revision, json.dumps(reasons), json.dumps(pair.to_row()))
                for position, (pair, reasons) in enumerate(pairs, end)
            )
            added = [db.execute(query, row).lastrowid or 0 for row in rows]
            if after is not None and after in (order := _order(db, quiz)):
                for index, item in enumerate(added, order.index(after) + 1):
                    _move(db, quiz, item, index)
            return added

    def finish(self, quiz: int, notes: list[str]) -> None:
        with self._transaction() as db:
            notes = json.loads(_quiz(db, quiz)["notes"]) + notes
            query = "UPDATE quizzes SET finished = 1, notes = ? WHERE id = ? AND NOT finished"
            db.execute(query, (json.dumps(notes), quiz))

    def change(self, quiz: int, changes: Sequence[Change]) -> int:
        """Make all the changes or none, and return the version that the items then have."""
        with self._transaction() as db:
            revision = _advance(db, quiz)
            for change in changes:
                item = _item(db, quiz, change.id)
                if item.version != change.version:
                    raise ConflictError("This item was changed in another tab.")
                edit = item.edit if change.edit is None else _edited(item, change.edit)
                db.execute(
                    "UPDATE items SET version = ?, verdict = ?, edit = ? WHERE id = ?",
                    (revision, change.verdict or item.verdict, json.dumps(edit), item.id),
                )
                if change.index is not None:
                    _move(db, quiz, item.id, change.index)
                if change.remove:
                    db.execute("DELETE FROM items WHERE id = ?", (item.id,))
            return revision

    def rename(self, quiz: int, old: str, new: str) -> None:
        with self._transaction() as db:
            if _quiz(db, quiz)["title"] != old:
                raise ConflictError("This quiz was renamed in another tab.")
            db.execute("UPDATE quizzes SET title = ? WHERE id = ?", (new, quiz))

    def delete(self, quiz: int) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM quizzes WHERE id = ?", (quiz,))

    def listing(self) -> list[Row]:
        with self._transaction() as db:
            rows = db.execute(
                "SELECT q.id, title, created, count(i.id) AS items, "
                "count(CASE verdict WHEN 'accepted' THEN 1 END) AS accepted "
                "FROM quizzes q LEFT JOIN items i ON quiz = q.id GROUP BY q.id ORDER BY q.id DESC"
            )
            return list(map(dict, rows))

    def snapshot(self, quiz: int, since: int = 0) -> Snapshot:
        """The quiz, with the items that have changed since a revision, in order."""
        with self._transaction() as db:
            row = _quiz(db, quiz)
            query = "SELECT * FROM items WHERE quiz = ? AND version > ? ORDER BY position"
            items = list(map(_as_item, db.execute(query, (quiz, since))))
            finished, notes = bool(row["finished"]), json.loads(row["notes"])
            return Snapshot(row["title"], row["revision"], finished, notes, _order(db, quiz), items)

    def pair(self, quiz: int, item: int) -> Pair:
        with self._transaction() as db:
            return _item(db, quiz, item).pair

    def passage(self, quiz: int, pair: Pair) -> Passage:
        """A pair's passage, among the others of its document."""
        with self._transaction() as db:
            rows = db.execute(
                "SELECT heading, text FROM passages WHERE quiz = ?1 AND document = "
                "(SELECT document FROM passages WHERE quiz = ?1 AND text = ?2) ORDER BY rowid",
                (quiz, pair.context),
            ).fetchall()
        texts = tuple(row["text"] for row in rows)
        index = texts.index(pair.context)
        place = pair.source, pair.document_id, pair.locator, rows[index]["heading"]
        return Passage(pair.context, 0, *place, texts, index)


def _edited(item: Item, fields: Row) -> Row:
    """How the item differs from its original once it has these fields, if it is still a pair."""
    if fixed := fields.keys() - {"question", "answer", "answer_start", "choices", "truth", "score"}:
        raise InputError(f"{', '.join(sorted(fixed))} cannot be edited")
    pair = pair_from_row(item.pair.to_row() | fields)
    if len({choice.strip().casefold() for choice in pair.choices}) < len(pair.choices):
        raise InputError("two of the choices are the same")
    return {name: value for name, value in pair.to_row().items() if value != item.original[name]}


def _quiz(db: sqlite3.Connection, quiz: int) -> sqlite3.Row:
    row: sqlite3.Row | None = db.execute("SELECT * FROM quizzes WHERE id = ?", (quiz,)).fetchone()
    if row is None:
        raise NotFoundError("There is no such quiz. It may have been deleted in another tab.")
    return row


def _advance(db: sqlite3.Connection, quiz: int) -> int:
    db.execute("UPDATE quizzes SET revision = revision + 1 WHERE id = ?", (quiz,))
    return int(_quiz(db, quiz)["revision"])


def _item(db: sqlite3.Connection, quiz: int, item: int) -> Item:
    row = db.execute("SELECT * FROM items WHERE quiz = ? AND id = ?", (quiz, item)).fetchone()
    if row is None:
        raise NotFoundError("There is no such item. It may have been removed in another tab.")
    return _as_item(row)


def _as_item(row: sqlite3.Row) -> Item:
    stored = (json.loads(row[name]) for name in ("reasons", "original", "edit"))
    return Item(row["id"], row["version"], row["verdict"], *stored)


def _order(db: sqlite3.Connection, quiz: int) -> list[int]:
    query = "SELECT id FROM items WHERE quiz = ? ORDER BY position"
    return [item for (item,) in db.execute(query, (quiz,))]


def _move(db: sqlite3.Connection, quiz: int, item: int, index: int) -> None:
    order = [other for other in _order(db, quiz) if other != item]
    order.insert(index, item)
    query = "UPDATE items SET position = ?1 WHERE id = ?2 AND position != ?1"
    db.executemany(query, enumerate(order))
