"""What every format promises: early refusal, and all of the output or none."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from querist.errors import InputError, QueristError, UsageError
from querist.writers import (
    FORMATS,
    WriteOptions,
    atomic_file,
    choose_format,
    output_paths,
    read_provenance,
    write_pairs,
    write_rows,
)

MADE_BY = {"models": {"generator": "t5 “small”"}, "settings": {"n": 20, "note": "x" * 600}}
DATASETS = [name for name, format in FORMATS.items() if format.dataset]
posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX files")


def output(folder, name):
    return folder / ("out" + next(iter(FORMATS[name].extensions), ""))


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def never():
    pytest.fail("a pair was drawn")
    yield


def failing(pairs, error):
    yield from pairs
    raise error


@pytest.mark.parametrize(
    ("path", "name", "expected"),
    [
        ("a.JSONL", None, "jsonl"),
        ("a.b.Json", None, "squad"),
        ("a.Xml", None, "moodle"),
        ("a.htm", None, "html"),
        ("a.parquet", "HF", "hf"),
        ("folder", "beir", "beir"),
    ],
)
def test_format_is_chosen_by_name_then_extension(path, name, expected):
    assert choose_format(Path(path), name) == expected


@pytest.mark.parametrize(("path", "name"), [("a.pdf", None), ("a", None), ("a.csv", "excel")])
def test_unknown_format_lists_the_choices(path, name):
    with pytest.raises(UsageError, match=r"anki \(\.apkg\)"):
        choose_format(Path(path), name)


def test_importing_loads_no_format_library():
    heavy = "{'pyarrow', 'xlsxwriter', 'docx', 'sqlite3'}"
    code = f"import sys, querist.writers; assert not {heavy} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("path", "options", "message"),
    [
        ("absent/a.csv", WriteOptions(), "no folder"),
        ("file.csv/a.csv", WriteOptions(), "no folder"),
        ("folder.csv", WriteOptions(), "it is a folder"),
        ("file.csv", WriteOptions(format="beir"), "needs a folder"),
        ("a" * 300 + ".csv", WriteOptions(), "Cannot write"),
        ("a.csv", WriteOptions(test_share=1.5), "from 0 to 1"),
        ("a.csv", WriteOptions(test_share=float("nan")), "from 0 to 1"),
        ("a.gift", WriteOptions(test_share=0.2), "Only datasets"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_come_before_the_first_pair(tmp_path, path, options, message):
    (tmp_path / "folder.csv").mkdir()
    (tmp_path / "file.csv").write_text("mine")
    before = snapshot(tmp_path)
    with pytest.raises(UsageError, match=message):
        write_pairs(never(), tmp_path / path, options)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("name", ["parquet", "hf"])
def test_missing_extra_is_named_before_the_first_pair(tmp_path, monkeypatch, name):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "querist.writers.parquet", raising=False)
    with pytest.raises(QueristError, match="'parquet' extra"):
        write_pairs(never(), tmp_path / "a.parquet", WriteOptions(format=name))


@pytest.mark.parametrize("name", FORMATS)
def test_earlier_output_survives_no_pairs_an_interrupt_and_a_full_disk(
    tmp_path, quiz, name, monkeypatch
):
    path, options = output(tmp_path, name), WriteOptions(name, provenance=MADE_BY)
    assert write_pairs([], path, options) == 0
    assert not snapshot(tmp_path)
    assert write_pairs(iter(quiz[:5]), path, options) == 5
    before = snapshot(tmp_path)
    assert write_pairs([], path, options) == 0
    with pytest.raises(KeyboardInterrupt):
        write_pairs(failing(quiz[:2], KeyboardInterrupt), path, options)

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(QueristError, match=r"Cannot write .*No space"):
        write_pairs(quiz[:2], path, options)
    assert snapshot(tmp_path) == before


@posix
@pytest.mark.parametrize("name", FORMATS)
def test_a_write_that_fails_half_way_is_a_clear_error(tmp_path, quiz, name):
    import resource

    path, options = output(tmp_path, name), WriteOptions(name)
    write_pairs(quiz[:1], path, options)
    before, limits = snapshot(tmp_path), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (600, limits[1]))
    try:
        with pytest.raises(QueristError, match=r"Cannot write .*too large"):
            write_pairs(quiz[:3] * 20, path, options)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("links", [True, False])
@pytest.mark.parametrize("earlier", [True, False])
@pytest.mark.parametrize("step", range(4))
def test_an_interrupt_between_files_puts_all_back(
    tmp_path, quiz, monkeypatch, step, earlier, links
):
    path, options = tmp_path / "set", WriteOptions("beir")
    if earlier:
        write_pairs(quiz, path, options)
    before, replace, calls = snapshot(tmp_path), Path.replace, []

    def interrupted(source, target):
        calls.append(replace(source, target))
        if len(calls) == step + 1:
            raise KeyboardInterrupt

    def unsupported(link, target):
        raise OSError(errno.EPERM, "This disk has no hard links")

    monkeypatch.setattr(Path, "replace", interrupted)
    if not links:
        monkeypatch.setattr(Path, "hardlink_to", unsupported)
    with pytest.raises(KeyboardInterrupt):
        write_pairs(quiz[:1], path, options)
    assert snapshot(tmp_path) == before


def test_an_error_about_an_input_is_not_blamed_on_the_output(tmp_path, quiz):
    error = FileNotFoundError(errno.ENOENT, "No such file", "input.pdf")
    with pytest.raises(FileNotFoundError):
        write_pairs(failing(quiz, error), tmp_path / "a.jsonl")


def test_beir_leaves_other_files_alone(tmp_path, quiz):
    (tmp_path / "notes.txt").write_text("mine")
    write_pairs(quiz, tmp_path, WriteOptions("beir"))
    write_pairs(quiz[:1], tmp_path, WriteOptions("beir"))
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert len((tmp_path / "queries.jsonl").read_bytes().splitlines()) == 1


def test_beir_does_not_overwrite_someone_elses_corpus(tmp_path):
    (tmp_path / "corpus.jsonl").write_text("mine")
    with pytest.raises(UsageError, match="did not write"):
        write_pairs(never(), tmp_path, WriteOptions("beir"))


@posix
def test_permissions_and_links_are_those_of_an_ordinary_write(tmp_path, quiz):
    plain, new, link = tmp_path / "plain", tmp_path / "new.csv", tmp_path / "link.csv"
    plain.touch()
    write_pairs(quiz, new)
    assert new.stat().st_mode == plain.stat().st_mode
    plain.chmod(0o600)
    link.symlink_to(plain)
    write_pairs(quiz, link)
    assert link.is_symlink()
    assert (plain.read_bytes(), plain.stat().st_mode & 0o777) == (new.read_bytes(), 0o600)


@posix
def test_a_pipe_is_not_replaced_by_a_file(tmp_path):
    os.mkfifo(tmp_path / "pipe.jsonl")
    with pytest.raises(UsageError, match="not an ordinary file"):
        write_pairs(never(), tmp_path / "pipe.jsonl")


def test_atomic_file_appears_only_at_the_end(tmp_path):
    with atomic_file(tmp_path / "old") as draft:
        draft.write_text("first")
        assert not (tmp_path / "old").exists()
    with atomic_file(tmp_path / "old") as draft:
        draft.write_text("second")
    assert snapshot(tmp_path) == {tmp_path / "old": b"second"}


@pytest.mark.parametrize(
    ("name", "file"),
    [(name, None) for name in DATASETS] + [("hf", "a.parquet"), ("squad", "a.txt")],
)
def test_provenance_comes_back_and_never_goes_stale(tmp_path, quiz, name, file):
    path = tmp_path / file if file else output(tmp_path, name)
    write_pairs(quiz, path, WriteOptions(name, provenance=MADE_BY))
    assert read_provenance(path) == MADE_BY
    write_pairs(quiz, path, WriteOptions(name))
    assert read_provenance(path) == {}


@pytest.mark.parametrize("file", ["a.json", "a.xlsx", "a.parquet", "a.csv"])
def test_other_peoples_files_have_no_provenance(tmp_path, file):
    assert read_provenance(tmp_path / file) == {}
    (tmp_path / file).write_text("[1")
    assert read_provenance(tmp_path / file) == {}


def test_rows_carry_provenance_too(tmp_path):
    write_rows([{"a": 1}], tmp_path / "a.csv", provenance=MADE_BY)
    assert read_provenance(tmp_path / "a.csv") == MADE_BY


@pytest.mark.parametrize(("documents", "share", "expected"), [(10, 0.2, 6), (2, 0.01, 3)])
def test_split_is_by_document_whatever_the_order(tmp_path, make_pair, documents, share, expected):
    pairs = [make_pair(id=f"p{n}", document_id=f"d{n % documents}") for n in range(3 * documents)]
    path, options = tmp_path / "a.jsonl", WriteOptions(test_share=share, provenance=MADE_BY)
    assert output_paths(path, options) == [tmp_path / "a.train.jsonl", tmp_path / "a.test.jsonl"]
    results = []
    for ordered in (pairs, pairs[::-1]):
        assert write_pairs(ordered, path, options) == len(pairs)
        results.append([set(p.read_text().splitlines()) for p in output_paths(path, options)])
    train, test = results[0]
    assert results[0] == results[1]
    assert (len(train), len(test)) == (len(pairs) - expected, expected)
    assert not {json.loads(line)["document_id"] for line in train} & {
        json.loads(line)["document_id"] for line in test
    }
    assert read_provenance(tmp_path / "a.test.jsonl") == MADE_BY


def test_one_document_is_kept_whole_and_no_old_test_set_remains(tmp_path, make_pair, caplog):
    path, options = tmp_path / "a.csv", WriteOptions(test_share=0.5)
    write_pairs([make_pair(document_id="a"), make_pair(document_id="b")], path, options)
    write_pairs([make_pair(document_id="a")], path, options)
    assert [file.name for file in tmp_path.iterdir()] == ["a.train.csv"]
    assert "One document cannot be split" in caplog.text


@pytest.mark.parametrize("name", ["squad", "hf"])
def test_statements_are_left_out_of_span_datasets_aloud(tmp_path, quiz, name, caplog):
    assert write_pairs(quiz, tmp_path / "a", WriteOptions(name)) == 5
    assert "cannot hold truefalse items: 2 left out" in caplog.text
    assert ("no place for choices" in caplog.text) == (name == "hf")
    with pytest.raises(InputError, match="there are no others"):
        write_pairs(quiz[5:], tmp_path / "a", WriteOptions(name))


@pytest.mark.parametrize("name", FORMATS)
def test_a_file_name_that_is_not_utf8_is_no_obstacle(tmp_path, make_pair, name):
    pair = make_pair(source="caf\udce9.txt", document_id="caf\udce9.txt")
    assert write_pairs([pair], output(tmp_path, name), WriteOptions(name, title="caf\udce9")) == 1
