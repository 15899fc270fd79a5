"""What routes are given, and the forms in which they answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response
from pydantic import StringConstraints

from querist.records import Row
from querist.treebank.store import Treebank
from querist.web.models import Models
from querist.web.quizzes import Quizzes
from querist.web.runs import Runs
from querist.web.studies import Studies
from querist.writers import json_line


@dataclass(frozen=True, slots=True)
class Services:
    models: Models
    quizzes: Quizzes
    runs: Runs
    studies: Studies
    treebank: Treebank | None


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


App = Annotated[Services, Depends(_services)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class Json(Response):
    """Strict JSON, even of rows that came with NaN or half a surrogate pair."""

    media_type = "application/json"

    def render(self, content: object) -> bytes:
        return json_line(content).encode()


def json_lines(rows: Iterable[Row]) -> Response:
    return Response("".join(f"{json_line(row)}\n" for row in rows), media_type="application/jsonl")
