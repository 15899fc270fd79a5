"""Corpora and pair files."""

import csv
import datetime
import io
import json
import tempfile
import tracemalloc
from pathlib import Path

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from querist.readers import ReadOptions, read_documents, read_rows
from querist.records import Pair
from querist.writers import write_pairs

TEXTS = ['The café, "Zoë’s", opened in 1901; it closed in 1931.', "Short.\n\nTwo lines\nhere."]
TABLE = [["ID", "Text"], ["a", TEXTS[0]], [7, TEXTS[1]]]
UNTIDY = [["Mill notes, text and ids"], [], [" id ", "TEXT"], TABLE[1], ["", ""], TABLE[2]]
SQUAD = {
    "version": "1.1",
    "data": [
        {
            "title": "Old_Mills",
            "paragraphs": [
                {
                    "context": "It closed in 1931.",
                    "qas": [
                        {
                            "id": n,
                            "question": "When?",
                            "answers": [{"text": "1931", "answer_start": 13}],
                        }
                        for n in "ab"
                    ],
                }
            ],
        }
    ],
}


def delimited(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(rows):
    book, packed = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read the next sheet."])
    sheet = book.create_sheet("Data")
    for row in rows:
        sheet.append(row)
    book.save(packed)
    return packed.getvalue()


def parquet(rows):
    packed = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), packed)
    return packed.getvalue()


def rows_of(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    errors = []
    return list(read_rows(path, errors.append)), [str(error) for error in errors]


OBJECTS = [{"id": "a", "text": TEXTS[0]}, {"id": "7", "text": TEXTS[1]}]
CORPORA = {
    "clean.csv": delimited(TABLE),
    "untidy.CSV": delimited(UNTIDY, ";", "cp1252"),
    "excel.csv": b"sep=;\r\n" + delimited(TABLE, ";"),
    "wide.tsv": delimited(UNTIDY, "\t", "utf-16"),
    "untidy.xlsx": workbook(UNTIDY),
    "rows.parquet": parquet(OBJECTS),
    "rows.jsonl": "\r\n\r\n".join(map(json.dumps, OBJECTS)).encode("utf-8-sig"),
    "list.json": json.dumps(OBJECTS, indent=1),
    "line.json": json.dumps(OBJECTS),
}


@pytest.mark.parametrize("name", CORPORA)
def test_every_way_of_saving_a_corpus_gives_the_same_documents(read, name):
    reading = read(name, CORPORA[name])
    assert [(d.id, d.text) for d in reading.documents] == [("a", TEXTS[0]), ("7", TEXTS[1])]
    assert not reading.errors


def test_columns_can_be_named_and_a_wrong_name_lists_the_right_ones(read):
    content = delimited([["Key", "Story line"], ["k1", "One."], ["k2", "Two."]])
    reading = read("a.csv", content, text_column="story line", id_column="KEY")
    assert [(d.id, d.text) for d in reading.documents] == [("k1", "One."), ("k2", "Two.")]
    assert reading.locators == ["line 2", "line 3"]
    assert "no 'text' column (it has: Key, Story line)" in read("a.csv", content).error
    assert "--id-column" in read("a.csv", content, text_column="Key", id_column="n").error


def test_bad_lines_are_named_and_the_rest_are_read(read):
    lines = ['{"text": "One."}', "{oops", "[1]", '{"body2": 1}', '{"text": 5}', '{"text": ""}']
    lines += ["[" * 100_000, '{"text": "A\u2028b \\ud800 \\u0000."}']
    reading = read("a.jsonl", "\n".join(lines))
    assert [(d.id, d.text) for d in reading.documents] == [
        ("1", "One."),
        ("8", "A\u2028b \ufffd  ."),
    ]
    assert [error.split("a.jsonl, ")[1][:6] for error in reading.errors] == [
        f"line {n}" for n in range(2, 8)
    ]


def test_a_stray_quote_or_comma_costs_only_its_own_row(read):
    reading = read("a.csv", 'id,text\n1,"Never closed.\n2,Two.\n3,One, too many.\n4,"Four."\n')
    assert [document.id for document in reading.documents] == ["2", "4"]
    assert len(reading.errors) == 2


def test_unquoted_text_is_kept_whole(read):
    assert read("a.tsv", 'id\ttext\n1\t"Stop," she said.\n').texts == ['"Stop," she said.']
    assert read("a.csv", "text\nOak, elm; ash.\n").texts == ["Oak, elm; ash."]


def test_a_corpus_streams(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text((json.dumps({"text": "The mill ran. " * 700}) + "\n") * 1000)
    documents = read_documents([path], ReadOptions(), pytest.fail)
    next(documents)
    tracemalloc.start()
    for _ in range(20):
        next(documents)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    with path.open("r+b") as file:  # What has not been read yet can still change.
        file.truncate(100 * (path.stat().st_size // 1000))
    assert sum(1 for _ in documents) == 79
    assert peak < 1_000_000


@pytest.mark.parametrize("indent", [None, 2])
def test_squad_is_a_corpus_of_paragraphs_and_a_file_of_pairs(read, tmp_path, indent):
    content = json.dumps(SQUAD, indent=indent)
    reading = read("a.json", content)
    assert (reading.texts, reading.blocks[0].heading) == (["It closed in 1931."], "Old Mills")
    rows, errors = rows_of(tmp_path / "a.json", content)
    assert [(r["id"], r["question"], r["answer"], r["answer_start"]) for _, r in rows] == [
        (n, "When?", "1931", 13) for n in "ab"
    ]
    assert not errors


def test_hugging_face_rows_give_their_first_answer_and_stay_json(tmp_path):
    answers = {"text": ["1931"], "answer_start": [3]}
    row = {"context": "In 1931.", "answers": answers, "seen": datetime.date(2020, 1, 2)}
    ((place, read),), _ = rows_of(tmp_path / "a.parquet", parquet([row]))
    assert read == row | {"answer": "1931", "answer_start": 3, "seen": "2020-01-02"}
    assert place == f"{tmp_path / 'a.parquet'}, row 1"


def test_a_teachers_sheet_gets_known_names_and_types(tmp_path):
    table = [["Context", "Answer", "Answer Start", "Truth", "My Note"]]
    table += [["In 1931.", 1931, 3.0, "TRUE", "x"], ["In 1931.", 1931, "soon"], ["In 1931.", "In"]]
    rows, errors = rows_of(tmp_path / "a.xlsx", workbook(table))
    assert [row for _, row in rows] == [
        {"context": "In 1931.", "answer": "1931", "answer_start": 3, "truth": True, "My Note": "x"},
        {"context": "In 1931.", "answer": "In", "My Note": ""},
    ]
    assert "sheet Data, row 3: its answer_start is 'soon'" in errors[0]


AWKWARD = st.lists(st.sampled_from([*"=+-@'\",;\t\r\n é😀", "_x000D_", "007"]), max_size=6)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl", ".parquet"])
@settings(max_examples=15)
@given(AWKWARD.map(lambda parts: "".join(parts) + "x"))
def test_our_own_files_come_back_unchanged(suffix, text):
    pairs = [
        Pair("1", text, text, text, 0, text, "007", text, 0.5, "choice", (text, "b")),
        Pair("2", text, text, text, 0, text, "1", text, 1.0, "truefalse", truth=False),
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"pairs{suffix}"
        write_pairs(pairs, path)
        assert [row for _, row in read_rows(path, pytest.fail)] == [p.to_row() for p in pairs]
