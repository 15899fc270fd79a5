"""What a printed worksheet says, whichever format prints it."""

import math
from dataclasses import dataclass
from string import ascii_uppercase

from querist.records import BLANK, Pair
from querist.writers.markup import one_line

_HANDWRITTEN_LINE = 40  # Characters, leaving room for a student's own words.
_MAX_LINES = 6


@dataclass(frozen=True, slots=True)
class Exercise:
    """A question, then options to circle or ruled lines to write on. A cloze has neither."""

    question: str
    options: tuple[str, ...] = ()
    lines: int = 0


def as_exercise(pair: Pair) -> Exercise:
    question = one_line(pair.question)
    lines = min(math.ceil(len(pair.answer) / _HANDWRITTEN_LINE), _MAX_LINES)
    match pair.kind:
        case "choice":
            return Exercise(question, tuple(map(_lettered, enumerate(pair.choices))))
        case "truefalse":
            return Exercise(question, ("True / False",))
        case "cloze":
            # One width for all, so that a blank does not betray its answer's length.
            return Exercise(question.replace(BLANK, BLANK * 4), lines=lines - 1)
        case "short":
            return Exercise(question, lines=lines)


def key_answer(pair: Pair) -> str:
    if pair.kind == "truefalse":
        return str(pair.truth)
    if pair.kind == "choice":
        return _lettered((pair.choices.index(pair.answer), pair.answer))
    return one_line(pair.answer)


def _lettered(option: tuple[int, str]) -> str:
    index, text = option
    return f"{ascii_uppercase[index % 26] * (index // 26 + 1)}. {one_line(text)}"
