import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from querist.settings import Settings
from querist.web.app import create_app

SERVE = [sys.executable, "-m", "querist", "serve"]
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture
def client(tmp_path):
    """The application in this process, which shares its loaded models with other tests."""
    with TestClient(create_app(tmp_path / "data", Settings()), "http://localhost:8642") as client:
        yield client


@pytest.fixture
def rows():
    """An item of each kind. The emoji is one code point, but two units in JavaScript."""
    context = (
        "The ferry 🚢 left Marlow in 1902. Its captain, Ida Brandt, carried wool to Selby. "
        "The voyage took eleven days."
    )
    shared = {"context": context, "source": "ferry.txt", "locator": "line 1"}
    items = [
        {"question": "When did the ferry leave Marlow?", "answer": "1902"},
        {"question": "What was carried?", "answer": "wool", "choices": ["coal", "wool", "salt"]},
        {"question": "The voyage took _____.", "answer": "eleven days", "kind": "cloze"},
        {"question": "The ferry left Selby.", "answer": "Marlow", "truth": False},
    ]
    return [shared | item for item in items]


@pytest.fixture
def pair_file():
    """Rows as an upload: a name, and the bytes of JSON Lines."""
    return lambda rows, name="pairs.jsonl": (name, "\n".join(map(json.dumps, rows)).encode())


class Server:
    """`querist serve` as a process of its own."""

    def __init__(self, folder, *options):
        self.options, self.port = ["--no-browser", "--data", folder / "data", *options], 0
        self.start()

    def start(self):
        command = [*SERVE, "--port", self.port, *self.options]
        self.process = subprocess.Popen(list(map(str, command)), stderr=subprocess.PIPE, text=True)
        line = self.process.stderr.readline()
        assert "Querist is at" in line, line + self.process.stderr.read()
        self.url, self.port = re.search(r"http://.*:(\d+)/\S*", line).group(0, 1)

    def kill(self):
        self.process.kill()
        log = self.process.communicate()[1]
        assert "Traceback" not in log, log


@pytest.fixture
def serve(tmp_path):
    started = []

    def start(*options):
        started.append(Server(tmp_path, *options))
        return started[-1]

    yield start
    for server in started:
        server.kill()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    yield server
    server.kill()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (path := next(filter(None, map(shutil.which, BROWSERS)), None)):
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing("no Chromium is on PATH; .ci/browser.sh installs one")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def page(browser):
    """A tab that fails its test on any script error, or any request to another server."""
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    context, faults, hosts = browser.new_context(), [], set()
    context.on("weberror", lambda error: faults.append(error.error))
    context.on(
        "request", lambda request: hosts.update(re.findall("^https?://([^:/]+)", request.url))
    )
    yield context.new_page()
    context.close()
    assert not faults
    assert hosts == {"127.0.0.1"}
