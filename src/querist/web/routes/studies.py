"""Setting up a blind study, judging its trials, and its results."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile

from querist.errors import InputError
from querist.records import Pair, Row
from querist.report import RaisingReport
from querist.web import uploads
from querist.web.database import Id
from querist.web.designs import Design, shares
from querist.web.routes.wiring import App, Name, json_lines
from querist.web.studies import Judgement

router = APIRouter()
MAX_TRIALS, MAX_PAIRS = 2000, 200_000


@router.post("/uploads/study")
def create(
    app: App,
    files: list[UploadFile],
    title: Annotated[Name, Form()],
    design: Annotated[Design, Form()],
    size: Annotated[int, Form(ge=1, le=MAX_TRIALS)],
) -> Row:
    """Each pair file is a system, under the file's name."""
    systems: dict[str, list[Pair]] = {}
    for file in files:
        if (name := str(uploads.name_of(file))) in systems:
            raise InputError(f"Two files are called {name}. Results go by name, so rename one.")
        pairs = uploads.read_pairs(file, MAX_PAIRS, RaisingReport().fail)
        systems[name] = [pair for pair, _ in pairs if pair.kind in ("short", "choice")]
        if not systems[name]:
            raise InputError(f"{name}: it has only cloze and true/false items, and no questions.")
    return {"id": app.studies.create(title, design, systems, size)}


@router.get("/studies")
def listing(app: App) -> list[Row]:
    return app.studies.listing()


@router.delete("/studies/{study}")
def delete(app: App, study: Id) -> None:
    app.studies.delete(study)


@router.get("/studies/{study}/trial")
def trial(app: App, study: Id, rater: Name) -> Row:
    return app.studies.next_trial(study, rater)


@router.post("/studies/{study}/trial")
def judge(app: App, study: Id, rater: Name, judgement: Judgement) -> None:
    app.studies.judge(study, rater, judgement)


@router.post("/studies/{study}/close")
def close(app: App, study: Id) -> None:
    app.studies.close(study)


@router.get("/studies/{study}/results")
def results(app: App, study: Id) -> Row:
    title, design, judgements = app.studies.unblinded(study)
    return {"title": title, "shares": list(map(asdict, shares(design, judgements)))}


@router.get("/studies/{study}/judgements")
def judgements(app: App, study: Id) -> Response:
    return json_lines(app.studies.unblinded(study)[2])
