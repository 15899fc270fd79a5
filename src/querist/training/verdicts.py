"""Judged pairs, from which the scorer learns. Three layouts of row are understood."""

import gzip
import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from querist.datasets import Paragraph
from querist.errors import InputError
from querist.records import Row, Target
from querist.rows import target_from_row, text_field


@dataclass(frozen=True, slots=True)
class Judged:
    question: str
    target: Target
    usable: bool
    origin: Literal["review", "study", "corruption"] = "review"
    topic: str = ""


def passage_digest(text: str) -> str:
    """Stands for a passage in a file that may not hold its text."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def read_verdicts(paths: Iterable[Path], paragraphs: Iterable[Paragraph] = ()) -> list[Judged]:
    """The review page's verdicts, QuizDesign's rows, or labels that point into `paragraphs`."""
    known = {passage_digest(paragraph.context): paragraph for paragraph in paragraphs}
    judged: list[Judged] = []
    for path in paths:
        try:
            data = path.read_bytes()
            lines = (gzip.decompress(data) if path.suffix.lower() == ".gz" else data).splitlines()
        except (OSError, EOFError) as error:
            raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from error
        for number, line in enumerate(lines, 1):
            try:
                judged += _judged(json.loads(line), known) if line.strip() else ()
            except InputError as error:
                raise InputError(f"{path}: line {number}: {error}") from error
            except (ValueError, LookupError, TypeError, AttributeError) as error:
                raise InputError(f"{path}: line {number}: not a judged pair ({error!r})") from error
    return judged


def _judged(row: Row, known: Mapping[str, Paragraph]) -> Iterator[Judged]:
    if row.get("kind") in ("cloze", "truefalse"):
        return
    if "passage" in row:
        row = _completed(row, known)
    question, target = text_field(row, "question"), target_from_row(row)
    if isinstance(row.get("accepted"), bool):
        yield Judged(question, target, row["accepted"], "study", str(row["topic"]))
        return
    if row.get("verdict") not in ("accepted", "rejected"):
        raise InputError("'verdict' must be accepted or rejected")
    accepted, edited = row["verdict"] == "accepted", row | (row.get("edit") or {})
    after = text_field(edited, "question"), target_from_row(edited)
    # The verdict is on the pair as edited. One that needed the edit was not usable as it stood.
    if after != (question, target):
        yield Judged(question, target, False)
    yield Judged(*after, accepted)


def _completed(row: Row, known: Mapping[str, Paragraph]) -> Row:
    if row["passage"] not in known:
        raise InputError("its passage is not in any file given with --passages")
    paragraph = known[row["passage"]]
    if "number" in row:
        asked = paragraph.questions[row["number"]]
        answer = asked.answers[0]
        row = row | {"question": asked.text, "answer": answer.text, "answer_start": answer.start}
    return row | {"context": paragraph.context}
