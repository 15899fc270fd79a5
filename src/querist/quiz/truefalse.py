"""True/false items: one question stated twice, with its answer and with a distractor."""

import re
from dataclasses import replace

from querist.quiz.likeness import stems
from querist.quiz.mentions import Mention
from querist.quiz.options import capitalised
from querist.records import Pair
from querist.syntax.statements import statement
from querist.syntax.trees import Tree

_ARTICLE = re.compile(r"\b(?:an?|the) (?=[\"“]?$)", re.I)
_PREPOSITION = re.compile(r"\b(at|by|during|for|from|in|inside|near|on|through|within) $", re.I)
_DESCRIBES = re.compile(r"(?:What|Who) (is|was) (an? .*)\?")
# "How reliable is it?" loses its adjective in a statement.
_DEGREE = re.compile(r"How (?!many|much)\w+ (?:is|are|was|were)\b")
_LONGEST = 32
_LEFT_OVER = re.compile(
    r"\b(?:what|whom|how|something|anything)\b|\b(\w+) \1\b|\b(?:an?|the) (?:an?|the)\b"
    r"|\bname of .* called\b|[\d%]['’]s",
    re.I,
)
# What a question may add to its sentence without claiming anything.
_FRAME = stems("name called term type kind year many much long often number percentage used known")
_FROM_SENTENCE = 0.75


def with_article(pair: Pair) -> Pair:
    """The pair with its answer widened to the article before it, which a statement needs."""
    start = pair.answer_start
    if found := _ARTICLE.search(pair.context, max(start - 5, 0), start):
        return replace(pair, answer=found[0] + pair.answer, answer_start=found.start())
    return pair


def is_grounded(pair: Pair, answer: Mention) -> bool:
    """Whether the question claims only what the answer's sentence does.

    A loosely worded question can still be answered, but the statement made from it is not true.
    """
    claimed = stems(pair.question) - _FRAME
    return (
        answer.sentence.is_statement
        and not _DEGREE.match(pair.question)
        and claimed <= stems(pair.context)
        and len(claimed & stems(answer.sentence.text)) >= max(_FROM_SENTENCE * len(claimed), 2)
    )


def statements(question: Tree, pair: Pair, answer: Mention, wrong: str) -> tuple[str, ...]:
    """The false statement and the true one; neither, unless they differ only in the answer."""
    fillers = [wrong, pair.answer]
    if pair.answer_start < answer.span[0] or answer.text[0].islower():
        fillers = [re.sub(r"^[A-Z](?![A-Z])", lambda c: c[0].lower(), each) for each in fillers]
    false, true = (_stated(question, pair, filler) or "" for filler in fillers)
    pairs = zip((false, true), fillers, strict=True)
    frames = {text.lower().replace(filler.lower(), "", 1) for text, filler in pairs}
    return (false, true) if len(frames) == 1 and _is_clean(false) and _is_clean(true) else ()


def _stated(question: Tree, pair: Pair, filler: str) -> str | None:
    described = _DESCRIBES.fullmatch(pair.question)
    if described and re.match(r"(?: \([^()]*\))? (?:is|was) an? ", pair.context[pair.answer_end :]):
        return f"{capitalised(filler)} {described[1]} {described[2]}."
    before = _PREPOSITION.search(pair.context, max(pair.answer_start - 9, 0), pair.answer_start)
    return statement(question, filler, before and before[1].lower())


def _is_clean(text: str) -> bool:
    return 0 < len(text.split()) <= _LONGEST and not _LEFT_OVER.search(text)
