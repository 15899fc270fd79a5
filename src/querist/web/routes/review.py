"""Reviewing a quiz's items, with the models' help."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Body, Request

from querist import api, stages
from querist.records import Pair, Row
from querist.rows import target_from_row
from querist.web.database import Id
from querist.web.models import Stop
from querist.web.quizzes import Change, Item
from querist.web.routes.wiring import App, Json, Name
from querist.writers import pair_from_row
from querist.writers.citation import place

router = APIRouter(prefix="/quizzes")
_SUGGESTIONS = 5


@router.get("")
def listing(app: App) -> list[Row]:
    return app.quizzes.listing()


@router.get("/{quiz}")
def news(app: App, quiz: Id, since: Id = 0) -> Json:
    # In this order, a run that ends between the two is not taken for one that was killed.
    progress = app.runs.progress(quiz)
    now = app.quizzes.snapshot(quiz, since)
    killed = not now.finished and progress is None
    notes = now.notes + ["The server stopped before all the items were made."] * killed
    state = {"title": now.title, "revision": now.revision, "progress": progress, "notes": notes}
    return Json(state | {"order": now.order, "items": list(map(_shown, now.items))})


@router.delete("/{quiz}")
def delete(app: App, quiz: Id) -> None:
    app.runs.cancel(quiz)
    app.quizzes.delete(quiz)


@router.post("/{quiz}/cancel")
def cancel(app: App, quiz: Id) -> None:
    app.runs.cancel(quiz)


@router.post("/{quiz}/title")
def rename(app: App, quiz: Id, old: Annotated[str, Body()], new: Annotated[Name, Body()]) -> None:
    app.quizzes.rename(quiz, old, new)


@router.post("/{quiz}/changes")
def change(app: App, quiz: Id, changes: list[Change]) -> Row:
    return {"version": app.quizzes.change(quiz, changes)}


@router.post("/{quiz}/items/{item}/wordings")
async def wordings(app: App, request: Request, quiz: Id, item: Id) -> list[Row]:
    def work(_: Stop) -> list[Row]:
        settings = app.models.ready(stages.load_generator, stages.load_checker)
        rows = api.rewordings(
            app.quizzes.pair(quiz, item).to_row(), _SUGGESTIONS, settings=settings
        )
        return [{name: row[name] for name in ("question", "score", "reasons")} for row in rows]

    return await app.models.run(request, work)


@router.post("/{quiz}/items/{item}/distractors")
async def distractors(app: App, request: Request, quiz: Id, item: Id) -> list[str]:
    def work(_: Stop) -> list[str]:
        pair = app.quizzes.pair(quiz, item)
        maker = stages.load_quizmaker(app.models.ready(stages.load_quizmaker))
        return list(maker.spare_distractors(pair, app.quizzes.passage(quiz, pair), _SUGGESTIONS))

    return await app.models.run(request, work)


@router.post("/{quiz}/items/{item}/neighbour")
async def neighbour(
    app: App,
    request: Request,
    quiz: Id,
    item: Id,
    answer: Annotated[str, Body()],
    start: Annotated[int | None, Body()] = None,
) -> Row:
    """Add an item about other words of this one's passage: of the same kind, if they make one."""

    def work(_: Stop) -> Row:
        beside = app.quizzes.pair(quiz, item)
        pair, reasons = _asked(app, beside, answer, start)
        if beside.kind != "short" and not reasons:
            maker = stages.load_quizmaker(app.models.ready(stages.load_quizmaker))
            (made,) = maker.items([(pair, app.quizzes.passage(quiz, pair))], (beside.kind,))
            pair = made or pair
        return {"id": app.quizzes.add(quiz, [(pair, reasons)], after=item)[0]}

    return await app.models.run(request, work)


def _asked(app: App, beside: Pair, answer: str, start: int | None) -> tuple[Pair, list[str]]:
    target = target_from_row({"context": beside.context, "answer": answer, "answer_start": start})
    row = {"context": target.context, "answer": target.answer, "answer_start": target.start}
    settings = app.models.ready(stages.load_generator, stages.load_checker)
    (checked,) = api.check(api.ask([row], settings=settings), settings=settings)
    pair = pair_from_row(checked | {"source": beside.source, "document_id": beside.document_id})
    return replace(pair, locator=beside.locator), checked["reasons"]


def _shown(item: Item) -> Row:
    pair = item.pair
    # The checks saw the original question and answer.
    reasons = [] if item.edit.keys() & {"question", "answer"} else item.reasons
    review = {"id": item.id, "version": item.version, "verdict": item.verdict, "reasons": reasons}
    return review | {"pair": pair.to_row(), "place": place(pair), "edited": bool(item.edit)}
