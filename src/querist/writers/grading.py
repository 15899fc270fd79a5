"""How a learning platform should ask and mark each pair."""

from dataclasses import dataclass
from typing import Literal

from querist.records import Pair
from querist.writers.citation import citation_html
from querist.writers.markup import as_html, clipped, one_line
from querist.writers.numbers import as_quantity
from querist.writers.wordings import bare, wordings

_MAX_TYPED_WORDS, _MAX_TYPED_LENGTH = 4, 50


@dataclass(frozen=True, slots=True)
class Question:
    """`stem` and `feedback` are HTML, and the rest is plain text.

    `right` holds the accepted wordings, the number, the right choice, or "True" or "False".
    An essay has none.
    """

    type: Literal["typed", "number", "essay", "choice", "truefalse"]
    name: str
    stem: str
    feedback: str
    right: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()


def as_question(pair: Pair) -> Question:
    name, stem, feedback = clipped(pair.question), as_html(pair.question), citation_html(pair)
    answer = one_line(pair.answer)
    if pair.kind == "truefalse":
        return Question("truefalse", name, stem, feedback, (str(pair.truth),), ("True", "False"))
    if pair.kind == "choice":
        choices = tuple(map(one_line, pair.choices))
        return Question("choice", name, stem, feedback, (answer,), choices)
    if quantity := as_quantity(answer, pair.question):
        unit = f", in {as_html(quantity.unit)}" if quantity.unit else ""
        stem += f" (Answer with a number{unit}.)"
        return Question("number", name, stem, feedback, (quantity.value,))
    if can_be_typed(pair):
        return Question("typed", name, stem, feedback, wordings(pair))
    return as_essay(pair)


def as_essay(pair: Pair) -> Question:
    feedback = f"Model answer: {as_html(pair.answer)}<br>{citation_html(pair)}"
    return Question("essay", clipped(pair.question), as_html(pair.question), feedback)


def can_be_typed(pair: Pair) -> bool:
    """Whether it is fair to expect the source's very words."""
    core = bare(pair)
    return 0 < len(core.split()) <= _MAX_TYPED_WORDS and len(core) <= _MAX_TYPED_LENGTH
