"""A run that is stopped carries on, and ends as an unbroken one does."""

import sqlite3
import subprocess
import sys

import pytest

import querist
from querist.pipeline import Pipeline

KILLED_AFTER_TWO_BATCHES = """
import os, sys
from querist.cli import main
from querist.report import Report
seen = []
Report.changed = lambda report: seen.append(1) or (len(seen) == 2 and os._exit(9))
main()
"""


@pytest.fixture
def corpus(jsonl, facts):
    return jsonl([{"text": fact} for fact in facts[:50]])


@pytest.fixture
def batches_done(monkeypatch):
    done, work = [], Pipeline._candidates
    monkeypatch.setattr(Pipeline, "_candidates", lambda *both: done.append(1) or work(*both))
    return done


def stop_early(source, path):
    with pytest.raises(KeyboardInterrupt), querist.Journal(path) as journal:
        next(querist.generate(source, journal=journal))
        raise KeyboardInterrupt


def test_a_killed_run_carries_on(command, corpus, tmp_path, batches_done):
    unbroken = command("generate", corpus).out
    in_all, output = len(batches_done), tmp_path / "out" / "pairs.jsonl"
    output.parent.mkdir()
    arguments = ["generate", str(corpus), "-o", str(output)]
    assert (
        subprocess.run([sys.executable, "-c", KILLED_AFTER_TWO_BATCHES, *arguments]).returncode == 9
    )
    assert not output.exists()

    assert command(*arguments).code == 0
    assert output.read_text("utf-8") == unbroken
    assert len(batches_done) - in_all <= in_all - 2
    assert sorted(path.suffix for path in output.parent.iterdir()) == [".jsonl", ".provenance"]


def test_changed_input_is_done_anew(facts, tmp_path):
    stop_early(facts[0], tmp_path / "journal")
    changed = facts[0].replace("1700", "1999")
    with querist.Journal(tmp_path / "journal") as journal:
        assert list(querist.generate(changed, journal=journal)) == list(querist.generate(changed))


def test_a_second_run_on_one_output_is_refused(tmp_path):
    with querist.Journal(tmp_path / "journal") as first:
        first.recall("key", lambda: 1)
        refused = pytest.raises(querist.UsageError, match="another run")
        with refused, querist.Journal(tmp_path / "journal") as second:
            second.recall("key", lambda: 2)
        assert first.recall("key", lambda: 3) == 1


def test_a_full_disk_is_named_and_loses_nothing(tmp_path, monkeypatch):
    connect = sqlite3.connect

    def small(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 4")
        return database

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", small)
        full = pytest.raises(querist.QueristError, match="disk is full")
        with full, querist.Journal(tmp_path / "journal") as journal:
            journal.recall("small", lambda: "kept")
            journal.recall("large", lambda: "x" * 50_000)
    with querist.Journal(tmp_path / "journal") as journal:
        assert journal.recall("small", lambda: "lost") == "kept"
