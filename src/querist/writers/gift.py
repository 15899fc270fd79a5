"""Moodle's GIFT text format, a question a line."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path

from querist.records import Pair
from querist.writers.formats import WriteOptions
from querist.writers.grading import Question, as_essay, as_question
from querist.writers.jsonl import open_text
from querist.writers.markup import as_html
from querist.writers.moodle import category, literal

logger = logging.getLogger("querist")


def write_pairs(pairs: Iterable[Pair], path: Path, options: WriteOptions) -> None:
    with open_text(path) as file:
        file.write(f"$CATEGORY: {category(options)}\n")
        for question in map(_expressible, pairs):
            name, stem = _escape(as_html(question.name)), _escape(question.stem)
            feedback = _escape(question.feedback)
            file.write(f"\n::{name}::[html]{stem} {{{_answers(question)}####{feedback}}}\n")


def _expressible(pair: Pair) -> Question:
    """GIFT cannot escape its arrow, which makes a matching question, nor its own placeholders."""
    question = as_question(pair)
    if question.type == "typed" and any(re.search(r"->|&&\d", text) for text in question.right):
        logger.warning(
            "GIFT cannot hold the short answer %r, so its question is an essay. Moodle XML can.",
            pair.answer,
        )
        return as_essay(pair)
    return question


def _answers(question: Question) -> str:
    match question.type:
        case "essay":
            return ""
        case "truefalse":
            return question.right[0].upper()
        case "number":
            return f"#{question.right[0]}:0"
        case "typed":
            return " ".join("=" + _option(literal(text), "plain") for text in question.right)
        case "choice":
            return " ".join(
                ("=" if choice in question.right else "~") + _option(as_html(choice), "html")
                for choice in question.choices
            )


def _option(text: str, format: str) -> str:
    """With its format named first, an opening `%5%` is no weight and `[html]` no format."""
    return (f"[{format}]" if text.startswith(("%", "[")) else "") + _escape(text)


def _escape(text: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", text)
