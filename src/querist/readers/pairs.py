"""Pair files, ours or anyone's, as rows with the fields that Querist knows in their true types."""

import json
import math
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any, BinaryIO

from querist.errors import InputError
from querist.readers.decoding import mend_surrogates, scrub
from querist.readers.sources import OnError, read_reporting, shown_name, source_name
from querist.readers.tables import TABLES
from querist.readers.tables.base import as_text, column_key
from querist.records import Pair, Row

PART = "part-"
"""How the name of each shard in a folder of pairs begins."""
UNFINISHED = "_UNFINISHED"
"""The file that marks a folder whose shards are being put in place."""

_KNOWN = frozenset(field.name for field in fields(Pair)) | {"answers", "passed", "reasons"}
_FORMULA_GUARD = re.compile(r"\A'(?='*[=+\-@\t\r])")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def read_rows(path: Path, on_error: OnError) -> Iterator[tuple[str, Row]]:
    """Each row of a pair file or folder of shards, after its place: "pairs.jsonl, line 3"."""
    if str(path) == "-" or not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise)
        yield from _file_rows(path, on_error)
    elif (path / UNFINISHED).exists():
        on_error(InputError(f"{source_name(path)}: its run has not ended. Give the command again."))
    elif parts := sorted(path.glob(f"{PART}*")):
        for part in parts:
            yield from _file_rows(part, on_error)
    else:
        on_error(
            InputError(f"{source_name(path)}: the folder holds no {PART}* files. Name a pair file.")
        )


def _file_rows(path: Path, on_error: OnError) -> Iterator[tuple[str, Row]]:
    name, suffix = shown_name(source_name(path)), path.suffix.lower() or ".jsonl"

    def read(stream: BinaryIO) -> Iterator[tuple[str, Row] | InputError]:
        if suffix not in TABLES:
            raise InputError(
                f"pairs cannot be read from {suffix} files. Use one of {', '.join(sorted(TABLES))}."
            )
        place = ""
        for record in TABLES[suffix](stream, _KNOWN):
            place = f"{name}, {record.place}"
            try:
                if record.fault:
                    raise InputError(record.fault)
                yield place, _pair_row(record.row, guarded=suffix in (".csv", ".tsv"))
            except InputError as error:
                yield InputError(f"{place}: {error}")
        if not place:
            raise InputError("it is empty: there are no rows to read.")

    return read_reporting(path, name, read, on_error)


def _pair_row(given: Row, guarded: bool) -> Row:
    row = {}
    for name, value in given.items():
        if guarded:
            name, value = _FORMULA_GUARD.sub("", name), _FORMULA_GUARD.sub("", value)
        key = column_key(name)
        row[key if key in _KNOWN and key not in given else name] = value
    if "answers" in row and "answer" not in row:
        row |= _first_answer(row["answers"])
    for name in ("question", "answer", "context"):
        if isinstance(row.get(name), str | int | float):
            row[name] = scrub(as_text(row[name]))
    for name, (convert, wanted) in _TYPES.items():
        if name not in row:
            continue
        if not as_text(row[name]).strip():
            del row[name]
            continue
        try:
            row[name] = convert(row[name])
        except (ValueError, TypeError, KeyError):
            raise InputError(
                f"its {name} is {row[name]!r:.60}, which is not {wanted}. Mend it."
            ) from None
    # Half a surrogate pair, which JSON can spell, could not be written out again.
    mended: Row = json.loads(mend_surrogates(json.dumps(row, ensure_ascii=False)))
    return mended


def _first_answer(answers: Any) -> Row:
    """From SQuAD's list of answers, or Hugging Face's parallel lists."""
    match answers:
        case [{"text": text, "answer_start": start}, *_] | {
            "text": [text, *_],
            "answer_start": [start, *_],
        }:
            return {"answer": text, "answer_start": start}
        case [{"text": text}, *_] | {"text": [text, *_]} | [str(text), *_]:
            return {"answer": text}
    return {}


def _whole_number(value: Any) -> int:
    return int(as_text(_number(value)))


def _number(value: Any) -> float:
    # Some spreadsheets write 0,5 and none writes a score of thousands; "1,234" could be either.
    number = float(re.sub(r"^0,", "0.", as_text(value).strip()))
    if not math.isfinite(number):
        raise ValueError(value)
    return number


def _list(value: Any) -> list[str]:
    items = json.loads(value) if isinstance(value, str) else value
    if not isinstance(items, list):
        raise TypeError(value)
    return [scrub(as_text(item)) for item in items]


def _truth(value: Any) -> bool:
    return _TRUTHS[as_text(value).strip().lower()]


_TYPES: dict[str, tuple[Callable[[Any], Any], str]] = {
    "answer_start": (_whole_number, "a whole number"),
    "score": (_number, "a number"),
    "choices": (_list, 'a list like ["a", "b"]'),
    "truth": (_truth, "true or false"),
}
