import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from fastapi import Request
from fastapi.testclient import TestClient

import querist
from querist.settings import Settings
from querist.web import guard, models
from querist.web.app import create_app
from querist.web.server import listen

TOKEN = "a-token-for-the-tests"


def test_clients_at_once_each_get_what_python_gives(client, facts):
    def generate(text):
        return client.post("/api/generate", json={"text": text}).json()["pairs"]

    with ThreadPoolExecutor(8) as pool:
        got = list(pool.map(generate, facts[:8]))
    assert any(got)
    assert got == [[pair.to_row() for pair in querist.generate(text)] for text in facts[:8]]


def test_the_other_verbs(client, rows):
    text = rows[0]["context"]
    phrases = client.post("/api/keyphrases", json={"text": text}).json()["phrases"]
    assert phrases and all(text[p["start"] : p["end"]] == p["text"] for p in phrases)

    given = [{"context": text, "answer": "1902", "mine": 7}, {"context": text, "answer": "Paris"}]
    good, bad = client.post("/api/ask", json={"rows": given}).json()["rows"]
    assert good == next(querist.ask(given[:1]))
    assert "not in its context" in bad["error"]
    assert client.post("/api/check", json={"rows": [good]}).json()["rows"] == [
        *querist.check([good])
    ]

    parsed = client.post("/api/parse", json={"text": "Who left?\n" + "so " * 2000}).json()
    assert parsed["trees"][0] == str(next(querist.parse("Who left?")))
    assert parsed["trees"][1].startswith("(X") and parsed["errors"][0].startswith("line 2")


def test_fewer_pairs_than_asked_for_are_explained(client, facts):
    assert (
        "50" in client.post("/api/generate", json={"text": facts[0], "n": 50}).json()["shortfall"]
    )


def test_json_is_read_under_any_content_type_and_always_comes_back_as_json(client):
    body = '{"rows": [{"odd": NaN, "half": "\\ud800"}]}'
    form = {"content-type": "application/x-www-form-urlencoded"}
    (row,) = client.post("/api/ask", content=body, headers=form).json()["rows"]
    assert (row["odd"], row["half"]) == (None, "\ud800")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("", "the body: Field required"),
        ("{", "not JSON"),
        ("{}", "text: Field required"),
        ('{"text": " "}', "empty"),
        ('{"text": "Fish swim.", "n": 0}', "n: "),
        ('{"text": "Fish swim.", "kind": "essay"}', "kind"),
        ('{"text": "Fish swim.", "kind": []}', "kind"),
        ('{"text": "Fish swim.", "count": 3}', "count: Extra"),
        pytest.param(json.dumps({"text": "a" * 2_000_001}), "at most 2000000", id="long"),
    ],
)
def test_a_bad_request_is_told_why(client, body, cause):
    response = client.post("/api/generate", content=body)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


@pytest.mark.parametrize("depth", [700, 100_000])
def test_deep_nesting_is_the_requests_fault(client, depth):
    body = '{"rows": [{"deep": ' + "[" * depth + "]" * depth + "}]}"
    assert client.post("/api/ask", content=body).status_code in (400, 422)


def test_no_request_names_a_file(client, rows, jsonl, facts):
    pairs, corpus = str(jsonl(rows)), str(jsonl([{"text": facts[0]}], "corpus.jsonl"))
    for verb, body in [
        ("generate", {"text": corpus}),
        ("generate", {"text": [corpus]}),
        ("keyphrases", {"text": corpus}),
        ("ask", {"rows": pairs}),
        ("check", {"rows": [pairs]}),
    ]:
        response = client.post(f"/api/{verb}", json=body)
        assert response.status_code in (200, 422)
        assert not re.search("Marlow|Reyes", response.text)
    assert client.get("/static/%2e%2e/app.py").status_code == 404


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "127.0.0.1:1"}, 200),
        ({"host": "[::1]:1"}, 200),
        ({"host": "LOCALHOST"}, 200),
        ({"origin": "http://localhost:8642"}, 200),
        ({"host": "other.example"}, 403),
        ({"host": "localhost.other.example:8642"}, 403),
        ({"host": "127.0.0.1.other.example", "origin": "http://127.0.0.1.other.example"}, 403),
        ({"origin": "http://other.example"}, 403),
        ({"origin": "http://localhost:9000"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(client, headers, status):
    assert client.get("/api/quizzes", headers=headers).status_code == status


def test_a_token_is_needed_beyond_loopback_and_then_for_all_data(tmp_path):
    with pytest.raises(querist.UsageError, match="needs a token"):
        listen("0.0.0.0", 0, None)
    with pytest.raises(querist.UsageError, match="16 or more"):
        listen("127.0.0.1", 0, "")
    client = TestClient(create_app(tmp_path, Settings(), token=TOKEN), "http://school.example")
    for given, status in [("", 401), (f"Bearer {TOKEN}x", 401), (f"Bearer {TOKEN}", 200)]:
        assert client.get("/api/quizzes", headers={"authorization": given}).status_code == status


def test_a_port_in_use_is_named():
    listener, _ = listen("127.0.0.1", 0, None)
    with listener, pytest.raises(querist.QueristError, match="another --port"):
        listen("127.0.0.1", listener.getsockname()[1], None)


def test_an_oversized_request_hears_why_whether_or_not_it_gives_its_length(server):
    body = b" " * (4 * guard.MAX_JSON)
    for content in (body, iter([body])):
        with pytest.raises(HTTPError) as refused:
            build_opener(ProxyHandler({})).open(f"{server.url}api/generate", content)
        assert refused.value.status == 413
        assert "10 MB" in json.load(refused.value)["detail"]


def test_a_full_queue_refuses_at_once_and_recovers(client, facts):
    release, queue = Event(), client.app.state.services.models
    waiting = [queue.submit(release.wait) for _ in range(models.RUNNING + models.WAITING)]
    try:
        response = client.post("/api/keyphrases", json={"text": facts[0]})
    finally:
        release.set()
    assert (response.status_code, response.headers["retry-after"]) == (503, "5")
    assert all(future.result() for future in waiting)
    assert client.post("/api/keyphrases", json={"text": facts[0]}).status_code == 200


def test_work_stops_when_its_client_hangs_up():
    started, stopped = Event(), Event()

    def work(stop):
        started.set()
        if stop.wait(30):
            stopped.set()

    async def hang_up():
        await asyncio.to_thread(started.wait)
        return {"type": "http.disconnect"}

    asyncio.run(models.Models(Settings()).run(Request({"type": "http"}, hang_up), work))
    assert stopped.is_set()


def test_the_description_lists_the_verbs_and_the_api_stores_nothing(client, tmp_path, facts):
    verbs = ["generate", "keyphrases", "ask", "check", "parse"]
    assert list(client.get("/openapi.json").json()["paths"]) == [f"/api/{verb}" for verb in verbs]
    assert client.get("/docs").status_code == 404
    client.post("/api/keyphrases", json={"text": facts[0]})
    assert not (tmp_path / "data").exists()
