"""Folders, standard input, options, limits and every way in which an input fails."""

import io
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from querist.errors import InputError, UsageError
from querist.readers import SUFFIXES, ReadOptions, limits, read_documents, read_file

FACT = "The mill at Harlow ground wheat until 1931."
FRENCH = "Le moulin est resté dans la famille pendant un siècle, et il ne tourne plus."


def test_a_folder_is_read_in_order_and_failures_do_not_stop_it(read, tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / ".git").mkdir()
    for name in ["c.TXT", "b/z.md", "a.txt", ".hidden.txt", ".git/x.txt", "~$open.docx", "b.xyz"]:
        (tmp_path / name).write_text(FACT)
    reading = read(tmp_path)
    assert [document.id for document in reading.documents] == ["a.txt", "b/z.md", "c.TXT"]
    assert reading.documents[1].source == str(tmp_path / "b" / "z.md")
    (error,) = reading.errors
    assert "b.xyz: Querist does not read .xyz" in error


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights")
def test_a_symlink_loop_is_walked_once(read, tmp_path):
    (tmp_path / "a.txt").write_text(FACT)
    (tmp_path / "loop").symlink_to(tmp_path)
    assert read(tmp_path).texts == [FACT]


def test_an_empty_folder_and_a_missing_file_are_named(read, tmp_path):
    assert "holds no files" in read(tmp_path).error
    assert "gone.txt: No such file" in read(tmp_path / "gone.txt").error


@pytest.mark.parametrize("suffix", sorted(SUFFIXES))
def test_empty_and_random_files_fail_with_one_message_in_every_format(read, suffix):
    assert f"a{suffix}: it is empty" in read(f"a{suffix}", b"").error
    message = read(f"b{suffix}", random.Random(0).randbytes(5000)).error
    assert "binary" in message or "damaged" in message


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", " \n\n", "empty"),
        ("a.txt", FRENCH, "not in English"),
        ("a.txt", "Мельница стоит у реки и давно не работает.".encode("cp1251"), "not in English"),
        ("a.md", "# Title\n\n```\nlet x = 1;\n```", "no prose"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
        ("a.srt", FACT, "no timed speech"),
        ("a.html", "<div>" * 300 + FACT, "nested"),
        ("a.html", "<div>" * 200_000, "nested"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_failure_names_its_cause(read, name, content, cause):
    assert cause in read(name, content).error.partition(name)[2]


def test_an_archive_is_measured_before_it_is_unpacked(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", limits.MB)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(2 * limits.MB))
    for suffix in (".docx", ".pptx", ".epub", ".xlsx"):
        assert "unpacked size is over the limit" in read(f"a{suffix}", packed.getvalue()).error


@pytest.mark.parametrize(
    ("given", "ids"),
    [
        (FACT, ["stdin"]),
        (f'{{"text": "{FACT}", "id": 7}}\n{{"text": "{FACT}"}}\n', ["7", "2"]),
        (f'[\n  {{\n    "text": "{FACT}"\n  }}\n]', ["1"]),
    ],
)
def test_standard_input_is_text_or_a_corpus(read, monkeypatch, given, ids):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
    reading = read(Path("-"))
    assert [document.id for document in reading.documents] == ids
    assert set(reading.texts) == {FACT}


def test_an_upload_is_read_under_its_own_name(tmp_path):
    (tmp_path / "tmp123").write_text(f"# Mills\n\n**{FACT}**")
    (document,) = read_file(tmp_path / "tmp123", ReadOptions(), pytest.fail, source="mills.md")
    assert (document.id, document.source) == ("mills.md", "mills.md")
    assert document.blocks[0].locator == "Mills"


def test_what_on_error_raises_reaches_the_caller_unchanged(tmp_path):
    def stop(error):
        raise error

    (tmp_path / "a.jsonl").write_text("{broken")
    with pytest.raises(InputError, match=r"^[^,]*a\.jsonl, line 1: it is not valid JSON"):
        list(read_documents([tmp_path / "a.jsonl"], ReadOptions(), stop))


@pytest.mark.parametrize("pages", ["", "0", "5-3", "a", "1,,2", "1-", "-1"])
def test_malformed_pages_are_wrong_usage(pages):
    with pytest.raises(UsageError):
        ReadOptions(pages=pages)


def test_choices_that_a_format_does_not_have_are_refused(read):
    assert "only PDFs and slides have pages" in read("a.md", FACT, pages="1").error
    assert "no headings" in read("a.md", FACT, sections=("Mills",)).error
    assert "a corpus has rows" in read("a.csv", f"text\n{FACT}", pages="1").error


def test_importing_the_readers_loads_no_format_library():
    heavy = "{'docx', 'pptx', 'pypdfium2', 'openpyxl', 'pyarrow', 'selectolax', 'markdown_it'}"
    code = f"import sys, querist.readers; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
