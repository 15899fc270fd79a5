import json
from pathlib import Path

from querist.treebank.validation import validate

FOLDER = Path(__file__).parents[2] / "treebank"


def test_every_published_tree_is_valid_unflagged_and_credited():
    rows = [json.loads(line) for line in (FOLDER / "questions.jsonl").read_bytes().splitlines()]
    assert len(rows) >= 1000
    assert (FOLDER / "questions.trees").read_text("utf-8").splitlines() == [r["tree"] for r in rows]
    for row in rows:
        verdict = validate(row["tree"], row["question"])
        assert (verdict.errors, verdict.flags) == ((), ()), row["question"]
        assert "model" in row["corrector"]
