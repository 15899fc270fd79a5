import io
import json
import sqlite3
import time
import zipfile
from contextlib import closing
from threading import Event

import pytest

from querist.readers import read_text
from querist.web.models import RUNNING
from querist.writers import FORMATS


class Quiz:
    def __init__(self, client, number):
        self.client, self.path = client, f"/api/quizzes/{number}"

    def get(self, part=""):
        return self.client.get(self.path + part)

    def post(self, part, body=None):
        return self.client.post(self.path + part, json=body)

    @property
    def items(self):
        return self.get().json()["items"]

    def change(self, items, **fields):
        stamps = [{"id": item["id"], "version": item["version"]} for item in items]
        return self.post("/changes", [stamp | fields for stamp in stamps])

    def finished(self):
        while (state := self.get().json())["progress"]:
            time.sleep(0.05)
        return state


@pytest.fixture
def quiz(client, rows, pair_file):
    response = client.post("/api/uploads/pairs", files={"file": pair_file(rows)})
    return Quiz(client, response.json()["id"])


def make(client, *files, **fields):
    parts = [("files", file) for file in files]
    return client.post("/api/uploads/documents", files=parts, data={"kinds": "short"} | fields)


def test_a_bad_file_is_named_and_the_rest_are_done(client, facts, tmp_path):
    good = (f"{tmp_path}/notes.txt", " ".join(facts[:3]).encode())
    state = Quiz(client, make(client, good, ("scan.pdf", b"junk"), n="2").json()["id"]).finished()
    assert state["notes"][0].startswith("scan.pdf: ")
    assert {item["pair"]["source"] for item in state["items"]} == {"notes.txt"}
    assert not (tmp_path / "notes.txt").exists()

    refused = make(client, ("scan.pdf", b"junk"))
    assert refused.status_code == 422 and refused.json()["detail"].startswith("scan.pdf: ")
    assert len(client.get("/api/quizzes").json()) == 1


def test_a_run_can_be_cancelled_and_a_lost_one_says_so(client, facts):
    services, release = client.app.state.services, Event()
    number = services.quizzes.create("Facts", [], [])
    quiz = Quiz(client, number)
    assert "server stopped" in quiz.get().json()["notes"][0]
    for _ in range(RUNNING):
        services.models.submit(release.wait)
    services.runs.start(number, [read_text("\n\n".join(facts))], None, ["short"])
    quiz.post("/cancel")
    release.set()
    state = quiz.finished()
    assert state["notes"][0].startswith("Cancelled") and not state["items"]


def test_a_pair_file_keeps_its_good_rows_and_their_reasons(client, rows, pair_file):
    file = pair_file([rows[0] | {"reasons": ["is odd"]}, rows[0] | {"answer": "Paris"}], "my.jsonl")
    number = client.post("/api/uploads/pairs", files={"file": file}).json()["id"]
    state = Quiz(client, number).get().json()
    assert [item["reasons"] for item in state["items"]] == [["is odd"]]
    assert state["notes"] == ["my.jsonl, line 2: the answer 'Paris' is not in its context"]


def test_a_stale_change_is_refused_whole(quiz):
    stale = quiz.items
    version = quiz.change(stale[1:2], verdict="rejected").json()["version"]
    assert quiz.change(stale, verdict="accepted").status_code == 409
    assert [item["verdict"] for item in quiz.items] == ["open", "rejected", "open", "open"]
    assert [item["id"] for item in quiz.get(f"?since={version - 1}").json()["items"]] == [2]
    assert quiz.post("/title", {"old": "pairs", "new": "Ferries"}).status_code == 200
    assert quiz.post("/title", {"old": "pairs", "new": "Boats"}).status_code == 409


@pytest.mark.parametrize(
    ("index", "edit", "cause"),
    [
        (0, {"question": " "}, "empty"),
        (0, {"answer": "1903", "answer_start": None}, "not in its context"),
        (0, {"context": "In 1902."}, "cannot be edited"),
        (1, {"choices": ["coal", "wool", "Wool"]}, "the same"),
        (2, {"question": "No gap."}, "needs a blank"),
    ],
)
def test_an_edit_must_leave_a_sound_pair(quiz, index, edit, cause):
    before = quiz.items
    assert cause in quiz.change([before[index]], edit=edit).json()["detail"]
    assert quiz.items == before


def test_verdicts_hold_the_pair_as_it_came_and_the_edit(quiz, rows):
    edit = {"question": "Where to?", "answer": "selby", "answer_start": None}
    quiz.change(quiz.items[:1], edit=edit, verdict="accepted")
    quiz.change(quiz.items[3:], verdict="rejected", index=0)
    rejected, edited = map(json.loads, quiz.get("/verdicts").text.splitlines())
    assert (rejected["verdict"], rejected["edit"], rejected["truth"]) == ("rejected", {}, False)
    assert (edited["verdict"], edited["question"]) == ("accepted", rows[0]["question"])
    start = rows[0]["context"].index("Selby")
    assert edited["edit"] == {"question": "Where to?", "answer": "Selby", "answer_start": start}


def test_every_format_downloads(quiz, client):
    assert "accepted" in quiz.get("/export?format=csv").json()["detail"]
    quiz.change(quiz.items, verdict="accepted")
    assert [format["name"] for format in client.get("/api/formats").json()] == list(FORMATS)
    for name in FORMATS:
        response = quiz.get(f"/export?format={name}")
        assert response.status_code == 200 and response.content, name
    beir = zipfile.ZipFile(io.BytesIO(quiz.get("/export?format=beir").content))
    assert len(beir.read("queries.jsonl").splitlines()) == 4
    assert quiz.get("/export?format=../x").status_code == 422


def test_marks(quiz):
    def marks(*answers):
        return list(quiz.post("/marks", dict(enumerate(answers, 1))).json().values())

    assert marks(" 1902", "wool", "11 DAYS", "False") == [True] * 4
    assert marks("1920", "coal", "", "True") == [False] * 4


def test_the_models_help_with_an_item(quiz):
    first, *_ = quiz.items
    wordings = [each["question"] for each in quiz.post("/items/1/wordings").json()]
    assert wordings and first["pair"]["question"] not in wordings

    added = quiz.post("/items/1/neighbour", {"answer": "ida brandt"}).json()["id"]
    new = quiz.items[1]
    assert (new["id"], new["pair"]["answer"], new["place"]) == (added, "Ida Brandt", first["place"])
    assert quiz.post("/items/1/neighbour", {"answer": "Paris"}).status_code == 422


def test_a_deleted_quiz_leaves_no_text_behind(quiz, client, tmp_path):
    client.delete(quiz.path)
    assert quiz.get().status_code == 404
    assert b"Marlow" not in (tmp_path / "data" / "review.sqlite").read_bytes()


def test_a_later_format_is_left_alone(quiz, tmp_path):
    with closing(sqlite3.connect(tmp_path / "data" / "review.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    assert "later Querist" in quiz.get().json()["detail"]
