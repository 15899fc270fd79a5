"""Starting a quiz: from documents, or from a pair file."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, UploadFile

from querist.errors import InputError
from querist.passages import split_passages
from querist.readers import SUFFIXES, ReadOptions
from querist.readers.tables import TABLES
from querist.records import Kind, Passage, Row
from querist.report import Report
from querist.settings import kinds_of
from querist.web import uploads
from querist.web.guard import MAX_UPLOAD
from querist.web.models import Stop
from querist.web.quizzes import MAX_ITEMS
from querist.web.routes.wiring import App

router = APIRouter()
_ERRORS_SHOWN = 10


@router.get("/uploads")
def accepted() -> Row:
    return {"documents": sorted(SUFFIXES), "pairs": sorted(TABLES), "limit": MAX_UPLOAD}


@router.post("/uploads/documents")
async def from_documents(
    app: App,
    request: Request,
    files: list[UploadFile],
    kinds: Annotated[list[Kind], Form()],
    n: Annotated[int | None, Form(ge=1, le=MAX_ITEMS)] = None,
    pages: Annotated[str | None, Form()] = None,
) -> Row:
    """Read the files now, so that a bad one is refused at once, and make the items later."""

    def work(stop: Stop) -> Row:
        report, options, documents = Report(), ReadOptions(pages=pages), []
        for file in files:
            documents += uploads.read_documents(file, options, report.fail)
            stop.check()
        notes = _notes(report, found=bool(documents))
        title = uploads.name_of(files[0]).stem + (" and more" if files[1:] else "")
        quiz = app.quizzes.create(title, map(split_passages, documents), notes)
        app.runs.start(quiz, documents, n, kinds_of(kinds))
        return {"id": quiz}

    return await app.models.run(request, work)


@router.post("/uploads/pairs")
def from_pairs(app: App, file: UploadFile) -> Row:
    report = Report()
    pairs = uploads.read_pairs(file, MAX_ITEMS, report.fail)
    notes = _notes(report, found=bool(pairs))
    documents: dict[tuple[str, str], dict[str, None]] = {}
    for pair, _ in pairs:
        documents.setdefault((pair.source, pair.document_id), {})[pair.context] = None
    passages = (list(map(Passage, texts)) for texts in documents.values())
    quiz = app.quizzes.create(uploads.name_of(file).stem, passages, notes)
    app.quizzes.add(quiz, pairs)
    app.quizzes.finish(quiz, [])
    return {"id": quiz}


def _notes(report: Report, found: bool) -> list[str]:
    """What could not be read. If nothing could, that is an error."""
    notes = list(map(str, report.errors[:_ERRORS_SHOWN]))
    if more := len(report.errors) - len(notes):
        notes.append(f"There are {more:,} more errors.")
    if not found:
        raise InputError("\n".join(notes) or "There is nothing to read.")
    return notes
