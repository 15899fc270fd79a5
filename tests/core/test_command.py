import subprocess
import sys

import pytest

FIELDS = {"id", "question", "answer", "context", "answer_start"}
FIELDS |= {"source", "document_id", "locator", "score", "kind"}


def python(code, stdin=b""):
    done = subprocess.run(
        [sys.executable, "-c", code], input=stdin, capture_output=True, check=True
    )
    return done.stdout.decode()


def test_a_pipe_gets_json_lines_and_the_count_goes_to_standard_error(command, example):
    done = command("generate", example, "-n", 3)
    assert done.code == 0
    assert [set(row) for row in done.rows] == [FIELDS] * 3
    assert "3 kept" in done.err


def test_a_terminal_gets_a_listing_without_the_documents_escapes(command, jsonl, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    done = command("ask", jsonl([{"context": "Ann sang \x1b[2J in 1990.", "answer": "\x1b[2J"}]))
    assert done.out.startswith("  1. ")
    assert "\x1b" not in done.out


def test_failed_inputs_are_named_and_the_rest_are_done(command, jsonl, facts, tmp_path):
    (tmp_path / "empty.txt").touch()
    (tmp_path / "binary.txt").write_bytes(bytes(range(256)) * 8)
    corpus = jsonl([{"id": 7, "text": facts[0]}, '{"text": "cut', {"id": "b", "text": facts[1]}])
    names = ["empty.txt", "missing.txt", "binary.txt"]
    done = command("generate", *(tmp_path / name for name in names), corpus)
    assert done.code == 1
    assert all(name in done.err for name in [*names, "rows.jsonl, line 2"])
    assert {row["document_id"] for row in done.rows} == {"7", "b"}


def test_a_run_that_fails_leaves_the_old_output_and_nothing_else(command, tmp_path):
    output = tmp_path / "pairs.jsonl"
    output.write_text("old")
    assert command("generate", tmp_path / "missing.txt", "-o", output).code == 1
    assert output.read_text() == "old"
    assert list(tmp_path.iterdir()) == [output]


@pytest.mark.parametrize(
    "options",
    [["-n", "0"], ["--kind", "essay"], ["-o", "x.unknown"], ["--format", "csv"], ["--pages", "x"]],
)
def test_wrong_usage_exits_2(command, example, options):
    assert command("generate", example, *options).code == 2


def test_an_input_is_never_overwritten(command, jsonl, facts):
    corpus = jsonl([{"text": facts[0]}])
    before = corpus.read_bytes()
    assert command("generate", corpus, "-o", corpus).code == 2
    assert corpus.read_bytes() == before


def test_an_earlier_output_in_the_input_folder_is_not_read(command, facts, tmp_path):
    (tmp_path / "notes.txt").write_text(facts[0])
    output = tmp_path / "a.jsonl"
    command("generate", tmp_path, "-o", output)
    first = output.read_bytes()
    assert command("generate", tmp_path, "-o", output).code == 0
    assert output.read_bytes() == first


def test_a_folder_that_is_no_model_is_named(command, example, tmp_path):
    done = command("generate", example, "--reader-model", tmp_path)
    assert (done.code, "not a model folder" in done.err) == (1, True)


@pytest.mark.parametrize(("verb", "added"), [("ask", "question"), ("check", "passed")])
def test_every_row_comes_back_in_order_with_its_fields(command, jsonl, facts, verb, added):
    rows = [
        {"context": fact, "answer": 1700 + i, "question": "When was it?", "mine": [i]}
        for i, fact in enumerate(facts[:4])
    ]
    del rows[1]["context"]
    done = command(verb, jsonl(rows))
    assert done.code == 1
    assert "line 2: 'context' is missing" in done.err
    assert [row["mine"] for row in done.rows] == [[0], [1], [2], [3]]
    assert all(added in row for row in done.rows)


def test_export_leaves_out_what_check_failed(command, jsonl, facts, tmp_path):
    good = {"context": facts[0], "answer": "1700", "question": "When did the Lisbon library open?"}
    checked, quiz = tmp_path / "checked.csv", tmp_path / "quiz.gift"
    command("check", jsonl([good, good | {"question": "Who is Nobody?"}]), "-o", checked)
    assert command("export", checked, "-o", quiz).code == 0
    assert "Lisbon library open" in quiz.read_text("utf-8")
    assert "Nobody" not in quiz.read_text("utf-8")


def loaded_after(arguments, stdin=b""):
    code = f"""
import socket, sys
socket.socket.connect = None
sys.argv = ["querist", *{arguments}]
from querist.cli import main
try:
    main()
except SystemExit as stop:
    assert not stop.code
print(*sys.modules)
"""
    return python(code, stdin)


def test_help_loads_no_model_library():
    modules = set(loaded_after(["--help"]).split())
    assert "typer" in modules
    assert not modules & {"numpy", "ctranslate2", "tokenizers", "torch", "fastapi"}


def test_standard_input_is_done_without_torch_or_a_socket(facts):
    printed = loaded_after(["generate", "-"], facts[0].encode())
    assert '"answer": "1700"' in printed
    assert not set(printed.split()) & {"torch", "transformers", "spacy"}
