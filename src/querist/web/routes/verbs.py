"""The public API: the Python verbs, over HTTP.

The verbs take a string in a list, or in place of rows, for a path. So a request's text always
reaches them in a mapping, and its rows as a list of mappings.
"""

from typing import Annotated, Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field

from querist import api, stages
from querist.records import KeyPhrase, Kind, Pair, Row
from querist.report import RaisingReport, Report
from querist.settings import kinds_of
from querist.web.models import Stop
from querist.web.routes.wiring import App, Json

MAX_TEXT, MAX_ROWS = 2_000_000, 10_000


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Text(Body):
    text: str = Field(max_length=MAX_TEXT, description="English prose. Blank lines end passages.")


class Order(Text):
    n: Annotated[int, Field(ge=1, le=1_000_000)] | None = Field(
        None, description="How many pairs, the best and well spread. By default, all that pass."
    )
    kind: Literal[Kind, "mixed"] | list[Kind] = "short"


class Sentences(Text):
    text: str = Field(max_length=MAX_TEXT, description="One sentence a line.")
    tokenized: bool = Field(False, description="Keep the words as spaces separate them.")


class Rows(Body):
    rows: list[Row] = Field(
        max_length=MAX_ROWS,
        description="Each has `context`, `answer` and an optional `answer_start`. "
        "Other fields are kept.",
    )


class Pairs(BaseModel):
    pairs: list[Pair]
    shortfall: str | None = Field(None, description="Why there are none, or fewer than `n`.")


class Phrases(BaseModel):
    phrases: list[KeyPhrase]


class Trees(BaseModel):
    trees: list[str]
    errors: list[str]


class Refusal(BaseModel):
    detail: str


_REFUSALS = {
    401: "The server has a token, and the request does not bear it.",
    403: "The Host or Origin header is foreign.",
    413: "The request is too large.",
    422: "The request or its text cannot be used.",
    503: "The queue is full.",
}
router = APIRouter(
    responses={code: {"model": Refusal, "description": why} for code, why in _REFUSALS.items()}
)


@router.post("/generate", response_model=Pairs)
async def generate(body: Order, app: App, request: Request) -> Json:
    """Checked question-answer pairs, in reading order."""

    def work(stop: Stop) -> Json:
        report = RaisingReport(stop.check)
        pairs = app.models.generate({"text": body.text}, body.n, kinds_of(body.kind), report)
        found = {"pairs": [pair.to_row() for pair in pairs]}
        return Json(found | {"shortfall": report.shortfall} if report.shortfall else found)

    return await app.models.run(request, work)


@router.post("/keyphrases", response_model=Phrases)
async def keyphrases(body: Text, app: App, request: Request) -> Json:
    """The phrases that people would ask about. Offsets count code points in `text`."""

    def work(stop: Stop) -> Json:
        settings, report = app.models.ready(stages.load_extractor), RaisingReport(stop.check)
        (found,) = api.keyphrases({"text": body.text}, settings=settings, report=report)
        return Json({"phrases": found.to_row()["phrases"]})

    return await app.models.run(request, work)


@router.post("/ask", response_model=Rows)
async def ask(body: Rows, app: App, request: Request) -> Json:
    """Each row with a `question` for its answer, unfiltered, or else with an `error`."""

    def work(stop: Stop) -> Json:
        settings = app.models.ready(stages.load_generator)
        rows = api.ask(body.rows, settings=settings, report=Report(stop.check))
        return Json({"rows": list(rows)})

    return await app.models.run(request, work)


@router.post("/check", response_model=Rows)
async def check(body: Rows, app: App, request: Request) -> Json:
    """Each row, which needs a `question` too, with `score`, `passed` and `reasons`."""

    def work(stop: Stop) -> Json:
        settings = app.models.ready(stages.load_checker)
        rows = api.check(body.rows, settings=settings, report=Report(stop.check))
        return Json({"rows": list(rows)})

    return await app.models.run(request, work)


@router.post("/parse", response_model=Trees)
async def parse(body: Sentences, app: App, request: Request) -> Json:
    """A bracketed tree for each line. An overlong line gets a flat tree, and an error."""

    def work(stop: Stop) -> Json:
        report, trees = Report(), []
        lines = body.text.splitlines()
        for tree in app.models.parser().parse_lines(lines, body.tokenized, report.fail):
            stop.check()
            trees.append(str(tree))
        return Json({"trees": trees, "errors": list(map(str, report.errors))})

    return await app.models.run(request, work)
