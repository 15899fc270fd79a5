import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

from querist.cli.treebank import app
from querist.errors import InputError, UsageError
from querist.syntax.brackets import read_trees
from querist.treebank.store import DATABASE, Treebank

HARD = "Of the by whom and than which wrote sang if?"
QUESTIONS = ["Who painted the ceiling?", HARD, "What did the monks build?"]


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=stdin)


@pytest.fixture
def bank(tmp_path):
    run("add", tmp_path / "bank", "-", stdin="\n".join(QUESTIONS))
    assert run("next", tmp_path / "bank").stdout.strip().endswith("round-1.txt")
    return Treebank(tmp_path / "bank")


def edit(bank, old, new, encoding="utf-8"):
    sheet = bank.folder / "round-1.txt"
    text = sheet.read_text("utf-8")
    assert old in text
    sheet.write_text(text.replace(old, new), encoding, newline="\r\n")


def test_questions_come_from_text_and_tables_once_each(tmp_path):
    (tmp_path / "a.txt").write_text(f"Who  won?\n\n{'why ' * 400}\nWho won?\n")
    (tmp_path / "b.csv").write_text("Question,answer\nWho lost?,Ann\n")
    result = run("add", tmp_path / "bank", *(tmp_path / n for n in ("a.txt", "none.txt", "b.csv")))
    assert [e.text for e in Treebank(tmp_path / "bank").entries()] == ["Who won?", "Who lost?"]
    assert result.exit_code == 1
    assert "none.txt" in result.stderr
    assert "400 words" in result.stderr


def test_the_least_certain_come_first_and_the_rest_wait(tmp_path):
    run("add", tmp_path, "-", stdin="\n".join(QUESTIONS))
    run("next", tmp_path, "-n", 1)
    bank = Treebank(tmp_path)
    assert [entry.text for entry in bank.entries("pending")] == [HARD]
    bank.reject(2, "a test")
    run("next", tmp_path)
    assert [entry.round for entry in bank.entries("pending")] == [2, 2]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_round_from_sheet_to_report_and_export(bank, tmp_path, encoding):
    bank.reject(2, "the page")
    edit(bank, "(NN ceiling)", "(NNP ceiling)", encoding)
    assert run("accept", bank.folder, "--by", "a test").exit_code == 0
    row = run("report", bank.folder).stdout.splitlines()[1]
    assert row.split()[:8] == ["1", "0", "1", "2", "1", "50.0%", "0", "100.00"]
    assert row.endswith("the page (1), a test (2)")
    for name in ("out.trees", "out.jsonl"):
        run("export", bank.folder, "-o", tmp_path / name)
    rows = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [str(tree) for tree in read_trees(tmp_path / "out.trees")] == [r["tree"] for r in rows]
    assert [r["question"] for r in rows if r["tree"] != r["proposed"]] == QUESTIONS[:1]


def test_a_bad_tree_is_named_and_stays_pending_with_its_edits(bank):
    edit(bank, "(NNS monks)", "(NNS nuns)")
    sheet = bank.folder / "round-1.txt"
    lines = sheet.read_text("utf-8").splitlines()
    line = next(at for at, text in enumerate(lines, 1) if text.startswith("# 3 |"))
    assert f"round-1.txt, line {line}: its words" in run("check", bank.folder).stderr
    assert len(bank.entries("pending")) == 3
    assert run("accept", bank.folder, "--by", "a test").exit_code == 1
    assert 3 in [entry.id for entry in bank.entries("pending")]
    assert bank.entry(1).state == "accepted"
    run("next", bank.folder)
    assert "nuns" in sheet.read_text("utf-8")


def test_a_sheet_can_reject_and_what_it_leaves_out_comes_back(bank):
    sheet = bank.folder / "round-1.txt"
    sheet.write_text("# 2 | nonsense\nReject\n# 99 | unknown\n(NP (NN x))\n")
    assert "no round has a question 99" in run("accept", bank.folder, "--by", "a test").stderr
    assert [bank.entry(n).state for n in (1, 2, 3)] == ["pending", "rejected", "pending"]
    run("next", bank.folder)
    assert all(text in sheet.read_text("utf-8") for text in QUESTIONS[::2])


def test_an_old_sheet_does_not_undo_later_work(bank):
    edit(bank, "(NN ceiling)", "(NNP ceiling)")
    run("accept", bank.folder, "--by", "first")
    bank.accept(1, str(bank.entry(1).tree).replace("NNP", "NNS"), "second")
    run("accept", bank.folder, "--by", "first")
    assert bank.entry(1).corrector == "second"
    assert [tree.tags()[-2] for tree in bank.history(1)] == ["NNP", "NNS"]


def test_an_invalid_or_unsigned_tree_is_refused(bank):
    with pytest.raises(InputError, match="question 1: its words"):
        bank.accept(1, "(NP (NN x))", "a test")
    with pytest.raises(UsageError, match="who or what"):
        bank.accept(1, str(bank.entry(1).proposed), " ")
    assert bank.history(1) == []


def test_a_killed_process_loses_nothing(bank):
    script = (
        "import sys; from querist.treebank.store import Treebank\n"
        "bank = Treebank(sys.argv[1]); tree = str(bank.entry(1).proposed)\n"
        "while True: bank.accept(1, tree, 'a test'); print(flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", script, bank.folder], stdout=subprocess.PIPE) as p:
        told = [p.stdout.readline() for _ in range(5)]
        p.kill()
        told += p.stdout.readlines()
    assert len(Treebank(bank.folder).history(1)) - len(told) in (0, 1)
    assert len(bank.entries("pending")) == 2


def test_an_export_cannot_replace_the_treebank(bank):
    run("accept", bank.folder, "--by", "a test")
    assert "own files" in str(run("export", bank.folder, "-o", bank.folder / DATABASE).exception)


def test_missing_damaged_and_later_treebanks_are_refused(tmp_path):
    with pytest.raises(InputError, match="no treebank here"):
        Treebank(tmp_path)
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(InputError, match="later Querist"):
        Treebank(tmp_path)
    (tmp_path / DATABASE).write_text("not a database " * 20)
    with pytest.raises(InputError, match=DATABASE):
        Treebank(tmp_path)


def test_the_next_round_uses_the_retrained_parser(bank):
    pytest.importorskip("transformers")
    bank.reject(2, "a test")
    run("accept", bank.folder, "--by", "a test")
    assert run("retrain", bank.folder, "--epochs", 1).exit_code == 0
    run("add", bank.folder, "-", stdin="Who won?")
    run("next", bank.folder)
    assert bank.entry(4).parser not in (None, bank.entry(1).parser)
    assert bank.entry(4).proposed.label == "SBARQ"
