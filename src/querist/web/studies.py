"""Blind studies as they run.

Each rater has an order of trials, and of the pairs within each, drawn from a seed that never
leaves the server. Nothing that names a system does either, until the study is closed.
"""

import json
import secrets
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from querist.errors import InputError
from querist.records import Pair, Row
from querist.web.database import Database
from querist.web.designs import Design, draw_trials
from querist.web.errors import ConflictError, NotFoundError


@dataclass(frozen=True, slots=True)
class Judgement:
    """Of the rater's trial number `done`. `side` is the chosen pair's place on the screen."""

    done: int
    side: Literal[0, 1] | None = None
    fluency: Literal[0, 1, 2] | None = None
    correct: bool | None = None


class Studies:
    def __init__(self, database: Database) -> None:
        self._transaction = database.transaction

    def create(
        self, title: str, design: Design, systems: Mapping[str, Sequence[Pair]], size: int
    ) -> int:
        seed = secrets.token_hex(16)
        trials = json.dumps(draw_trials(design, systems, size, Random(seed)))
        with self._transaction() as db:
            query = "INSERT INTO studies (title, design, seed, trials) VALUES (?, ?, ?, ?)"
            return db.execute(query, (title, design, seed, trials)).lastrowid or 0

    def listing(self) -> list[Row]:
        with self._transaction() as db:
            rows = db.execute(
                "SELECT id, title, design, closed, count(DISTINCT rater) AS raters, "
                "count(rater) AS judgements FROM studies LEFT JOIN judgements ON study = id "
                "GROUP BY id ORDER BY id DESC"
            )
            return list(map(dict, rows))

    def next_trial(self, study: int, rater: str) -> Row:
        """All that a rater may see. It has no `pairs` when they have finished."""
        with self._transaction() as db:
            row = _study(db, study, closed=False)
            trials, done = _in_order(row, rater), _done(db, study, rater)
        seen = {"title": row["title"], "design": row["design"], "done": done, "total": len(trials)}
        if done < len(trials):
            _, trial = trials[done]
            pairs = [{"question": p["question"], "answer": p["answer"]} for p in trial["pairs"]]
            seen |= {"context": trial["context"], "pairs": pairs}
        return seen

    def judge(self, study: int, rater: str, given: Judgement) -> None:
        with self._transaction() as db:
            row = _study(db, study, closed=False)
            trials, done = _in_order(row, rater), _done(db, study, rater)
            if given.done != done or done == len(trials):
                raise ConflictError("That trial was already answered, perhaps in another tab.")
            number, trial = trials[done]
            answer: Row
            if row["design"] != "rate" and given.side is not None:
                answer = {"chosen": trial["pairs"][given.side]["system"], "side": given.side}
            elif row["design"] == "rate" and None not in (given.fluency, given.correct):
                answer = {"fluency": given.fluency, "correct": given.correct}
            else:
                raise InputError("Answer every part of the trial.")
            query = "INSERT INTO judgements VALUES (?, ?, ?, ?)"
            db.execute(query, (study, rater, number, json.dumps(answer)))

    def close(self, study: int) -> None:
        with self._transaction() as db:
            db.execute("UPDATE studies SET closed = 1 WHERE id = ?", (study,))

    def delete(self, study: int) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM studies WHERE id = ?", (study,))

    def unblinded(self, study: int) -> tuple[str, Design, list[Row]]:
        """A closed study's title and design, and each judgement with its trial."""
        with self._transaction() as db:
            row = _study(db, study, closed=True)
            query = "SELECT rater, trial, answer FROM judgements WHERE study = ? ORDER BY rowid"
            given = db.execute(query, (study,)).fetchall()
        trials = json.loads(row["trials"])
        judgements = [
            {"rater": rater, "trial": number, **trials[number], **json.loads(answer)}
            for rater, number, answer in given
        ]
        return row["title"], row["design"], judgements


def _study(db: sqlite3.Connection, study: int, closed: bool) -> sqlite3.Row:
    row: sqlite3.Row | None = db.execute("SELECT * FROM studies WHERE id = ?", (study,)).fetchone()
    if row is None:
        raise NotFoundError("There is no such study. It may have been deleted.")
    if row["closed"] != closed:
        raise ConflictError(
            "Results stay hidden until the study is closed." if closed else "This study is closed."
        )
    return row


def _done(db: sqlite3.Connection, study: int, rater: str) -> int:
    query = "SELECT count(*) FROM judgements WHERE study = ? AND rater = ?"
    return int(db.execute(query, (study, rater)).fetchone()[0])


def _in_order(study: sqlite3.Row, rater: str) -> list[tuple[int, Row]]:
    """The numbered trials as this rater sees them.

    Only `random()` is promised to give the same numbers in every version of Python.
    """
    random = Random(f"{study['seed']} {rater}")
    trials = sorted(enumerate(json.loads(study["trials"])), key=lambda _: random.random())
    for _, trial in trials:
        if random.random() < 0.5:
            trial["pairs"].reverse()
    return trials
