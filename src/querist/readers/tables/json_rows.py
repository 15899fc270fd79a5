"""JSON Lines, a JSON list of rows, and SQuAD's nested layout."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from typing import Any, BinaryIO

from querist.errors import InputError
from querist.readers.decoding import decode_lines
from querist.readers.limits import MAX_TEXT_BYTES, check_size
from querist.readers.tables.base import Record

_ROW_OPENING = re.compile(r'\s*\{\s*"')
_SPREAD_OPENING = re.compile(
    r'\s*(?:\[\s*(?:\{|\]|$)|\{\s*$|\{.*"(?:data|paragraphs)"\s*:\s*\[\s*\{?\s*$)'
)


def read(stream: BinaryIO, known: Collection[str]) -> Iterator[Record]:
    return records(decode_lines(stream))


def looks_like_json(head: list[str]) -> bool:
    """Whether the first lines of an input with no extension are JSON, even if one is broken."""
    return any(_ROW_OPENING.match(line.lstrip("[")) for line in [*head, "".join(head)])


def records(lines: Iterator[str]) -> Iterator[Record]:
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    head = list(islice(filled, 1))
    if head and _SPREAD_OPENING.match(head[0][1][:1000]):
        yield from _unfold(_whole(chain(head, filled)))
        return
    for number, line in chain(head, filled):
        try:
            value = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "nested too deeply or too long a number")
            yield Record(
                f"line {number}",
                number,
                {},
                f"it is not valid JSON ({cause}). Mend or remove the line.",
            )
        else:
            yield from (
                _unfold(value) if _is_squad(value) else [_record(f"line {number}", number, value)]
            )


def _whole(lines: Iterable[tuple[int, str]]) -> Any:
    parts, size, last = [], 0, 0
    for number, line in lines:
        parts.append("\n" * (number - last - 1) + line)  # Line numbers in messages stay true.
        size, last = size + len(line), number
        check_size(size, MAX_TEXT_BYTES, "JSON that is not one row a line")
    try:
        return json.loads("".join(parts), strict=False)
    except json.JSONDecodeError as error:
        raise InputError(
            f"it is not valid JSON ({error.msg}, line {error.lineno}). Mend it."
        ) from error


def _is_squad(value: Any) -> bool:
    match value:
        case {"data": [{"paragraphs": list()}, *_]} | {"data": [], "version": _}:
            return True
    return False


def _unfold(value: Any) -> Iterator[Record]:
    if not _is_squad(value):
        rows = value if isinstance(value, list) else [value]
        yield from (_record(f"row {n}", n, row) for n, row in enumerate(rows, 1))
        return
    paragraphs = ((article, found) for article in value["data"] for found in article["paragraphs"])
    for number, (article, paragraph) in enumerate(paragraphs, 1):
        shared = {k: v for k, v in (article | paragraph).items() if k not in ("paragraphs", "qas")}
        for question in paragraph.get("qas") or [{}]:
            yield Record(f"paragraph {number}", number, shared | question)


def _record(place: str, number: int, value: Any) -> Record:
    if isinstance(value, dict):
        return Record(place, number, value)
    return Record(
        place, number, {}, 'it is not a JSON object. Write each row like {"text": "..."}.'
    )
