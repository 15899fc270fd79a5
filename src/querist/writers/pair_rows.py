"""Pairs from the rows of a pair file, which a person may have edited or written."""

import json
from contextlib import suppress
from typing import cast, get_args

from querist.errors import InputError
from querist.records import BLANK, Kind, Pair, Row
from querist.rows import pair_id, target_from_row, text_field
from querist.writers.identity import digest

_TRUTHS = {"true": True, "1": True, "false": False, "0": False}


def pair_from_row(row: Row) -> Pair:
    """The pair that a row describes. Only `question`, `answer` and `context` must be there."""
    question = text_field(row, "question")
    target = target_from_row(row)
    kind = _kind(row)
    if kind == "cloze" and BLANK not in question:
        raise InputError(f"a cloze item's question needs a blank, written {BLANK}")
    source = _optional(row, "source")
    document_id = _optional(row, "document_id") or _optional(row, "title") or source
    document_id = document_id or digest(target.context)
    return Pair(
        id=_optional(row, "id")
        or pair_id(document_id, target.context, target.start, target.answer, kind),
        question=question,
        answer=target.answer,
        context=target.context,
        answer_start=target.start,
        source=source,
        document_id=document_id,
        locator=_optional(row, "locator"),
        score=_score(row),
        kind=kind,
        choices=_choices(row, target.answer) if kind == "choice" else (),
        truth=_truth(row) if kind == "truefalse" else None,
    )


def _has(row: Row, name: str) -> bool:
    value = row.get(name)
    return value is not None and str(value).strip() not in ("", "[]")


def _optional(row: Row, name: str) -> str:
    return text_field(row, name) if _has(row, name) else ""


def _kind(row: Row) -> Kind:
    implied = "choice" if _has(row, "choices") else "truefalse" if _has(row, "truth") else "short"
    kind = _optional(row, "kind").strip().lower() or implied
    if kind not in get_args(Kind):
        raise InputError(f"'kind' must be one of {', '.join(get_args(Kind))}, not {kind!r}")
    return cast(Kind, kind)


def _score(row: Row) -> float:
    text = _optional(row, "score") or "0"
    with suppress(ValueError):
        # A spreadsheet saves 0,9 where that is how decimals are written.
        if 0 <= (score := float(text.replace(",", "."))) <= 1:
            return score
    raise InputError(f"'score' must be a number from 0 to 1, not {text!r}")


def _choices(row: Row, answer: str) -> tuple[str, ...]:
    listed = row.get("choices")
    if isinstance(listed, str):
        with suppress(ValueError, RecursionError):
            listed = json.loads(listed)
    if not isinstance(listed, list | tuple) or len(listed) < 2:
        raise InputError("""'choices' must be a list of two or more, such as ["red", "blue"]""")
    choices = [text_field({"choices": choice}, "choices") for choice in listed]
    if answer not in choices:
        # The answer now has its context's case and spacing.
        choices = [answer if _folded(c) == _folded(answer) else c for c in choices]
    if choices.count(answer) != 1:
        raise InputError(f"the answer {answer!r} must be among 'choices' exactly once")
    return tuple(choices)


def _folded(text: str) -> list[str]:
    return text.casefold().split()


def _truth(row: Row) -> bool:
    truth = _TRUTHS.get(str(row.get("truth")).strip().lower())
    if truth is None:
        raise InputError("a truefalse item needs 'truth' to be true or false")
    return truth
