"""Moodle XML: a category, and a question for each pair."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from querist.records import Pair
from querist.writers.formats import WriteOptions
from querist.writers.grading import Question, as_question
from querist.writers.markup import as_html, as_xml, clipped, element

_TYPES = {
    "typed": "shortanswer",
    "number": "numerical",
    "essay": "essay",
    "choice": "multichoice",
    "truefalse": "truefalse",
}
_SETTINGS = {
    "typed": {"usecase": "0"},
    "essay": {"responseformat": "editor", "responserequired": "1", "responsefieldlines": "5"},
    "choice": {"single": "true", "shuffleanswers": "true", "answernumbering": "abc"},
}


def write_pairs(pairs: Iterable[Pair], path: Path, options: WriteOptions) -> None:
    heading = element("category", element("text", category(options)))
    questions = [_question(as_question(pair)) for pair in pairs]
    quiz = element("quiz", element("question", {"type": "category"}, heading), *questions)
    path.write_bytes(as_xml(quiz))


def category(options: WriteOptions) -> str:
    """The title as one category: a single slash would start another."""
    return "$course$/top/" + as_html(clipped(options.title or "", 200)).replace("/", "//")


def literal(wording: str) -> str:
    """In a short answer, a bare star would match anything."""
    return wording.replace("*", r"\*")


def _question(question: Question) -> Element:
    return element(
        "question",
        {"type": _TYPES[question.type]},
        element("name", element("text", as_html(question.name))),
        _html("questiontext", question.stem),
        _html("generalfeedback", question.feedback),
        element("defaultgrade", "1"),
        *(element(name, value) for name, value in _SETTINGS.get(question.type, {}).items()),
        *_answers(question),
    )


def _answers(question: Question) -> Iterator[Element]:
    match question.type:
        case "essay":
            yield _html("graderinfo", question.feedback)
        case "number":
            yield _answer(question.right[0], True, element("tolerance", "0"))
        case "typed":
            yield from (_answer(literal(wording), True) for wording in question.right)
        case "truefalse":
            yield from (_answer(c.lower(), c in question.right) for c in question.choices)
        case "choice":
            for choice in question.choices:
                yield _answer(as_html(choice), choice in question.right, {"format": "html"})


def _answer(text: str, right: bool, *more: Element | dict[str, str]) -> Element:
    grade = {"fraction": "100" if right else "0", "format": "plain_text"}
    return element("answer", grade, element("text", text), *more)


def _html(tag: str, markup: str) -> Element:
    return element(tag, {"format": "html"}, element("text", markup))
