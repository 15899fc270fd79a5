"""Correcting the pending trees of the treebank that the server was started with."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends

from querist.records import Row
from querist.syntax.drawing import draw_svg
from querist.syntax.trees import Tree
from querist.treebank.store import Treebank
from querist.web.database import Id
from querist.web.errors import ConflictError, NotFoundError
from querist.web.routes.wiring import App, Json, Name

router = APIRouter(prefix="/trees")
_MAX_BRACKETS = 100_000


def _treebank(app: App) -> Treebank:
    if app.treebank is None:
        raise NotFoundError("No treebank is open.")
    return app.treebank


Bank = Annotated[Treebank, Depends(_treebank)]


@router.get("")
def pending(treebank: Bank) -> list[Row]:
    return [
        {"id": entry.id, "text": entry.text, "round": entry.round, "brackets": _laid_out(tree)}
        for entry in treebank.entries("pending")
        if (tree := entry.proposed)
    ]


@router.post("/{number}/validation")
def validate(
    treebank: Bank, number: Id, brackets: Annotated[str, Body(embed=True, max_length=_MAX_BRACKETS)]
) -> Json:
    verdict = treebank.validate(number, brackets)
    drawing = draw_svg(verdict.tree) if verdict.tree else None
    flags = [flag.message for flag in verdict.flags]
    return Json({"errors": verdict.errors, "flags": flags, "drawing": drawing})


@router.post("/{number}/decision")
def decide(
    treebank: Bank,
    number: Id,
    corrector: Annotated[Name, Body()],
    brackets: Annotated[str | None, Body(max_length=_MAX_BRACKETS)] = None,
) -> None:
    """Accept the brackets or, with none, keep the question out."""
    if (entry := treebank.entry(number)).state != "pending":
        raise ConflictError(f"This tree was already {entry.state} by {entry.corrector}.")
    if brackets is None:
        treebank.reject(number, corrector)
    else:
        treebank.accept(number, brackets, corrector)


def _laid_out(tree: Tree, indent: str = "") -> str:
    """A line for each lowest phrase, so that the indentation mirrors the drawing."""
    if all(child.word for child in tree.branches):
        return f"{indent}{tree}"
    children = "\n".join(_laid_out(child, f"{indent}  ") for child in tree.branches)
    return f"{indent}({tree.label}\n{children})"
