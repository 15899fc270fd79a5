"""What a reviewed quiz gives: files, verdicts, and marks for whoever takes it."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Body, Response

from querist.errors import InputError
from querist.exporting import export
from querist.records import Pair, Row
from querist.web.database import Id
from querist.web.routes.wiring import App, json_lines
from querist.writers import FORMATS, choose_format
from querist.writers.grading import as_question
from querist.writers.wordings import wordings

router = APIRouter()


@router.get("/formats")
def formats() -> list[Row]:
    return [
        {"name": name, "extension": _extension(name)}
        | {field: getattr(format, field) for field in ("description", "dataset", "kinds")}
        for name, format in FORMATS.items()
    ]


@router.get("/quizzes/{quiz}/export")
def download(app: App, quiz: Id, format: str) -> Response:
    """The accepted items, in order. A format that is a folder comes as a zip archive."""
    name, now = choose_format(Path(), format), app.quizzes.snapshot(quiz)
    if not (pairs := [item.pair for item in now.items if item.verdict == "accepted"]):
        raise InputError("No item has been accepted yet.")
    with TemporaryDirectory(prefix="querist-") as folder:
        path = Path(folder, f"quiz{_extension(name)}")
        export(pairs, path, format=name, title=now.title)
        if path.is_dir():
            path = Path(shutil.make_archive(str(Path(folder, "archive")), "zip", path))
        return Response(path.read_bytes(), media_type="application/octet-stream")


@router.get("/quizzes/{quiz}/verdicts")
def verdicts(app: App, quiz: Id) -> Response:
    """Each judged pair as it came, with its `verdict` and the fields of any `edit`."""
    items = [item for item in app.quizzes.snapshot(quiz).items if item.verdict != "open"]
    if not items:
        raise InputError("No item has been accepted or rejected yet.")
    return json_lines(
        item.original | {"verdict": item.verdict, "edit": item.edit} for item in items
    )


@router.post("/quizzes/{quiz}/marks")
def marks(app: App, quiz: Id, answers: Annotated[dict[int, str], Body()]) -> dict[int, bool | None]:
    items = app.quizzes.snapshot(quiz).items
    return {item.id: mark(item.pair, answers[item.id]) for item in items if item.id in answers}


def mark(pair: Pair, given: str) -> bool | None:
    """By the wordings that the exported quiz accepts. None, if it would take a person to say."""
    question, given = as_question(pair), " ".join(given.split())
    if question.choices:
        return given in question.right
    if given.casefold() in {right.casefold() for right in (*question.right, *wordings(pair))}:
        return True
    return None if given and question.type == "essay" else False


def _extension(name: str) -> str:
    return (FORMATS[name].extensions or [".jsonl" if name == "hf" else ".zip"])[0]
