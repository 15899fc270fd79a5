"""The application: routes, the page's files, and an answer for each kind of error."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

from querist.errors import InputError, QueristError, UsageError
from querist.settings import Settings
from querist.treebank.store import Treebank
from querist.web.database import Database
from querist.web.errors import BusyError, ConflictError, NotFoundError, StoppedError
from querist.web.guard import Guard
from querist.web.models import Models
from querist.web.quizzes import Quizzes
from querist.web.routes import opening, results, review, studies, trees, verbs
from querist.web.routes.wiring import Json, Services
from querist.web.runs import Runs
from querist.web.studies import Studies

_STATIC = Path(__file__).parent / "static"
_STATUS: dict[type[Exception], int] = {
    InputError: 422,
    UsageError: 422,
    NotFoundError: 404,
    ConflictError: 409,
    StoppedError: 409,
    BusyError: 503,
    QueristError: 500,
}


def create_app(
    data: Path, settings: Settings, treebank: Path | None = None, token: str | None = None
) -> FastAPI:
    """`data` is the folder that keeps quizzes and studies."""
    database, models = Database(data), Models(settings)
    quizzes = Quizzes(database)
    runs = Runs(models, quizzes)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        try:
            yield
        finally:
            runs.stop_all()

    app = FastAPI(
        title="Querist",
        summary="Text in, checked question-answer pairs out.",
        version=version("querist"),
        lifespan=lifespan,
        generate_unique_id_function=lambda route: route.name,
        # Both of FastAPI's viewers load their code from the internet.
        docs_url=None,
        redoc_url=None,
        telemetry={"auto_configure": False},
    )
    bank = Treebank(treebank) if treebank else None
    app.state.services = Services(models, quizzes, runs, Studies(database), bank)
    app.include_router(verbs.router, prefix="/api")
    for routes in (opening, review, results, studies, trees):
        app.include_router(routes.router, prefix="/api", include_in_schema=False)
    for kind in (*_STATUS, RequestValidationError, RecursionError):
        app.add_exception_handler(kind, _refusal)
    # The Windows registry may call scripts plain text, and a browser then refuses to run them.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=_STATIC))
    page = (_STATIC / "index.html").read_text("utf-8")
    app.add_route("/", lambda _: HTMLResponse(page), include_in_schema=False)
    app.add_middleware(Guard, token=token)
    return app


async def _refusal(_: Request, error: Exception) -> Json:
    if isinstance(error, RecursionError):
        return Json({"detail": "The request's JSON is nested too deeply."}, 422)
    if isinstance(error, RequestValidationError):
        faults = (
            f"the body is not JSON: {fault['ctx']['error']}"
            if fault["type"] == "json_invalid"
            else f"{'.'.join(map(str, fault['loc'][1:])) or 'the body'}: {fault['msg']}"
            for fault in error.errors()[:5]
        )
        return Json({"detail": "; ".join(faults)}, 422)
    status = next(status for kind, status in _STATUS.items() if isinstance(error, kind))
    return Json({"detail": str(error)}, status, {"Retry-After": "5"} if status == 503 else None)
