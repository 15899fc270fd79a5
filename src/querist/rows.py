"""Users' rows of `context`, `answer` and `question`, checked and put in their place."""

import hashlib
import json
import re

from querist.errors import InputError
from querist.records import Row, Target
from querist.sentences import sentence_around

MAX_CONTEXT = 1_000_000
_MAX_OCCURRENCES = 200
_SURROGATE = re.compile("[\ud800-\udfff]")


def pair_id(document_id: str, context: str, answer_start: int, answer: str, kind: str) -> str:
    """The same for the same fact in the same passage, however its question is worded."""
    identity = json.dumps([document_id, context, answer_start, answer, kind])
    return hashlib.sha256(identity.encode()).hexdigest()[:16]


def text_field(row: Row, name: str) -> str:
    """A field as text. Spreadsheets and JSON store answers such as 1969 as numbers."""
    value = row.get(name)
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        problem = "is missing" if value is None else f"must be text, not {type(value).__name__}"
        raise InputError(f"'{name}' {problem}")
    if not str(value).strip():
        raise InputError(f"'{name}' is empty")
    return _SURROGATE.sub("\ufffd", str(value))


class AnswerNotFoundError(InputError):
    """A well-formed row whose context does not hold its answer."""


def target_from_row(row: Row) -> Target:
    """Where a row's answer stands in its context.

    With no `answer_start`, it is the occurrence as whole words whose sentence shares most with
    the row's question, else the first.
    """
    context, answer = text_field(row, "context"), text_field(row, "answer")
    if len(context) > MAX_CONTEXT:
        raise InputError(f"'context' is longer than the limit of {MAX_CONTEXT:,} characters")
    start = row.get("answer_start")
    if start is None or start == "":
        return _find(context, answer.strip(), str(row.get("question") or ""))
    if not re.fullmatch(r"\d{1,9}(\.0)?", str(start), re.ASCII):
        raise InputError(f"'answer_start' must be a whole number from 0, not {start!r}")
    start = int(float(start))
    if context.startswith(answer, start):
        return Target(context, start, start + len(answer))
    if answer not in context:
        raise AnswerNotFoundError(f"the answer {answer!r} is not in its context")
    raise InputError(
        f"the answer {answer!r} is not at answer_start {start}; correct that, or leave it out"
    )


def _find(context: str, answer: str, question: str) -> Target:
    literal = r"\s+".join(map(re.escape, answer.split()))
    whole = rf"(?<!\w){literal}(?!\w)"
    asked = set(re.findall(r"\w+", question.casefold()))

    def shared(span: tuple[int, int]) -> int:
        sentence = context[slice(*sentence_around(context, *span))]
        return len(asked.intersection(re.findall(r"\w+", sentence.casefold())))

    for pattern in (whole, f"(?i){whole}", literal):
        matches = zip(range(_MAX_OCCURRENCES), re.finditer(pattern, context), strict=False)
        if spans := [match.span() for _, match in matches]:
            return Target(context, *(max(spans, key=shared) if asked else spans[0]))
    raise AnswerNotFoundError(f"the answer {answer!r} is not in its context")
