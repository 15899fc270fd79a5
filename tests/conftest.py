import json
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from querist.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.split("\n") if line]


@pytest.fixture
def command(capsys, monkeypatch):
    """Runs `querist` in this process, so that the models are loaded only once."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["querist", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Outcome(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def example():
    return Path(__file__).parent.parent / "examples" / "lighthouse.md"


@pytest.fixture
def jsonl(tmp_path):
    """Writes rows to a file; a string is written as it is."""

    def write(rows, name="rows.jsonl"):
        lines = (row if isinstance(row, str) else json.dumps(row) for row in rows)
        (tmp_path / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def facts():
    """Sentences that differ in every name and number, so that none repeats another."""
    founders = ["Alma Reyes", "Boris Lind", "Clara Moss", "David Okoro", "Edith Varga", "Felix Tan"]
    towns = ["Lisbon", "Oslo", "Denver", "Nairobi", "Kyoto", "Lima", "Perth"]
    places = ["library", "bakery", "hospital", "theatre", "shipyard"]
    return [
        f"{founders[i % 6]} opened the {towns[i % 7]} {places[i % 5]} in {1700 + i}, "
        f"after raising {310 + 7 * i} pounds."
        for i in range(210)
    ]
