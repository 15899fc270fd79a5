"""JSON Lines, CSV, TSV, XLSX and Parquet: read by others, and by `export`."""

import csv
import json
from datetime import date

import openpyxl
import pyarrow.parquet
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape

from querist.errors import InputError, UsageError
from querist.readers import read_rows
from querist.writers import json_line, pair_from_row, write_pairs, write_rows

few = settings(max_examples=3, derandomize=True, deadline=None, phases=[Phase.generate])
TABLES = ["jsonl", "csv", "tsv", "xlsx", "parquet"]


def rows_of(path):
    return [row for _, row in read_rows(path, lambda error: pytest.fail(str(error)))]


def test_json_lines_is_exactly_a_row_a_line(tmp_path, quiz):
    write_pairs(quiz, tmp_path / "a.jsonl")
    lines = (tmp_path / "a.jsonl").read_bytes().splitlines()
    assert list(map(json.loads, lines)) == [pair.to_row() for pair in quiz]
    assert [file.name for file in tmp_path.iterdir()] == ["a.jsonl"]


def test_json_line_is_strict_and_one_line():
    row = {"a": "é\u2028\ud800", "b": [float("nan")], "c": date(1969, 7, 20)}
    assert json_line(row) == r'{"a": "é\u2028\ud800", "b": [null], "c": "1969-07-20"}'


@pytest.mark.parametrize("extension", [*TABLES, "json"])
def test_pairs_come_back_through_our_reader(tmp_path, quiz, extension):
    pairs = quiz[:5] if extension == "json" else quiz
    write_pairs(pairs, tmp_path / f"a.{extension}")
    assert list(map(pair_from_row, rows_of(tmp_path / f"a.{extension}"))) == pairs


@pytest.mark.parametrize("extension", TABLES)
@few
@given(data=st.data())
def test_special_text_comes_back(tmp_path_factory, awkward_pairs, extension, data):
    pairs, path = data.draw(awkward_pairs), tmp_path_factory.mktemp("t") / f"a.{extension}"
    # Reading a context, question or answer scrubs it, so these go by other names.
    rows = [{"id": pair.id, "source": pair.answer, "=note": pair.context} for pair in pairs]
    write_rows(rows, path)
    assert rows_of(path) == rows


@pytest.mark.parametrize(("extension", "delimiter"), [("csv", ","), ("tsv", "\t")])
@few
@given(data=st.data())
def test_no_delimited_cell_is_a_formula(
    tmp_path_factory, awkward_pairs, extension, delimiter, data
):
    pairs, path = data.draw(awkward_pairs), tmp_path_factory.mktemp("t") / f"a.{extension}"
    write_pairs(pairs, path)
    assert path.read_bytes().startswith(b"\xef\xbb\xbfid")
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=delimiter))
    for pair, row in zip(pairs, rows, strict=True):
        assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in row.values())
        assert row["answer"] in (pair.answer, f"'{pair.answer}")
        assert json.loads(row["choices"] or "[]") == list(pair.choices)


@few
@given(data=st.data())
def test_excel_text_stays_text(tmp_path_factory, awkward_pairs, make_pair, data):
    odd = [make_pair(text, context=text) for text in ("<r>x</r>", "{=1}", "007", "http://a.test")]
    pairs, path = data.draw(awkward_pairs) + odd, tmp_path_factory.mktemp("t") / "a.xlsx"
    write_pairs(pairs, path)
    _, *rows = openpyxl.load_workbook(path).active.iter_rows()
    for pair, row in zip(pairs, rows, strict=True):
        cells = [(cell.data_type, unescape(cell.value), cell.hyperlink) for cell in row[1:4]]
        assert cells == [("s", text, None) for text in (pair.question, pair.answer, pair.context)]


def test_excel_refuses_to_cut_a_cell(tmp_path):
    with pytest.raises(InputError, match=r"the context of row 2, .* Write \.csv"):
        write_rows([{"context": "a"}, {"context": "😀" * 20_000}], tmp_path / "a.xlsx")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("extension", TABLES)
def test_a_field_that_only_the_last_row_has_is_kept(tmp_path, extension):
    rows = [{"id": "a"}, {"id": "b", "Level": "hard", "big": 10**20}]
    assert write_rows(iter(rows), tmp_path / f"a.{extension}") == 2
    last = rows_of(tmp_path / f"a.{extension}")[1]
    assert (last["Level"], str(last["big"])) == ("hard", str(10**20))


def test_parquet_keeps_types_or_says_that_it_cannot(tmp_path, caplog):
    rows = [
        {"n": 1, "tags": ["a"], "mixed": 1, "empty": {}},
        {"n": None, "tags": [], "mixed": "x", "empty": {}},
    ]
    write_rows(rows, tmp_path / "a.parquet")
    assert pyarrow.parquet.read_table(tmp_path / "a.parquet").to_pydict() == {
        "n": [1, None],
        "tags": [["a"], []],
        "mixed": ["1", "x"],
        "empty": ["{}", "{}"],
    }
    assert "'mixed'" in caplog.text


def test_parquet_does_not_drop_or_invent_nested_values(tmp_path):
    rows = [{"a": {"x": 1}, "b": ["xy"]}, {"a": {"y": 2}, "b": "xy"}]
    write_rows(rows, tmp_path / "a.parquet")
    assert pyarrow.parquet.read_table(tmp_path / "a.parquet").to_pydict() == {
        "a": [{"x": 1, "y": None}, {"x": None, "y": 2}],
        "b": ['["xy"]', "xy"],
    }


def test_rows_go_only_to_tables(tmp_path):
    with pytest.raises(UsageError, match="jsonl, csv, tsv, xlsx, parquet"):
        write_rows([{"a": 1}], tmp_path / "a.gift")
    assert write_rows([], tmp_path / "a.csv") == 0
    assert not list(tmp_path.iterdir())
