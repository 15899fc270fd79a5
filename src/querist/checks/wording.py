"""Faults that show in a question's words, without a model."""

import re
from functools import lru_cache

from querist.checks.verdict import Reason
from querist.records import Target

QUESTION_WORDS = frozenset(["what", "which", "who", "whom", "whose", "when", "where", "why", "how"])

_WORD = re.compile(r"\d+(?:[.,]\d+)*(?![^\W\d])|[^\W_][\w\u0300-\u036f]*")
_NO_NAME = QUESTION_WORDS | {"i", "s"}
_FUNCTION_WORDS = QUESTION_WORDS | frozenset(
    re.findall(
        r"\w+",
        """a an the this that these those there here it its he him his she her they them their we
        us our you your i me my of in on at to for from by with as into about and or but so if
        than then is are was were be been being do does did has have had can could will would may
        might must should s t also such very""",
    )
)
_SHORTEST, _LONGEST = 3, 60
_BRACKETS = ("()", "[]", "“”")
_ORDER = re.compile(r"(name|give|list|state|identify|describe|explain|define)\b", re.I)
_MODEL_TOKEN = re.compile(r"</?(s|pad|unk|extra_id_\d+)>|\[(CLS|SEP|PAD|UNK|MASK)\]|[▁\ufffd]")
_STUTTER = re.compile(
    r"\b(?!had|that|do)([a-z]{2,}) \1\b|\b(\w+(?: \w+){0,2}) (?:and|or) \2\b|\b(\w+ \w+(?: \w+)?),? \3\b"
)
_PERSON = re.compile(r"\b(he|she|him|his|her|hers)\b", re.I)
_PRONOUN = re.compile(r"\b(they|them|their|its)\b", re.I)
_POINTS_OUT = re.compile(
    r"\b(this|these|those|here)\b|\b(figure|table|chapter|section|listing|slide) \d"
    r"|\bthe (passage|text|paragraph|following|above|figure|latter|former\?)(?!\w)"
    r"|^\w+(?: \w+)? (?:is|was|does|did|can|will|would) it (?!take|mean|like|\w+ (?:to|that|for)\b)",
    re.I,
)


def words(text: str) -> list[str]:
    """Words and numbers, with their case. `1,000` is one; `Paris's` is two."""
    return _WORD.findall(text)


def content_words(text: str) -> set[str]:
    """The words that carry meaning, in lower case and singular."""
    # Capitals tell "US" from "us" and "vitamin A" from "a vitamin".
    return {
        word.casefold().removesuffix("s") or word
        for place, word in enumerate(words(text))
        if word.casefold() not in _FUNCTION_WORDS or (word.isupper() and (place or word[1:]))
    }


def wording_faults(question: str, target: Target) -> tuple[Reason, ...]:
    answer = content_words(target.answer)
    faults = {
        Reason.MALFORMED: _is_malformed(question),
        Reason.GIVES_AWAY: answer and answer <= content_words(question),
        Reason.ABSENT_NAME: absent_names(question, f"{target.heading} {target.context}"),
        Reason.DANGLING: _dangles(question),
        Reason.EMPTY_ANSWER: not answer and not target.answer.isupper(),
    }
    return tuple(reason for reason, found in faults.items() if found)


def absent_names(question: str, source: str) -> list[str]:
    """The names and numbers in a question that the source does not have, plurals aside."""
    known = _vocabulary(source)
    return [
        word
        for place, word in enumerate(words(question))
        if (not word.isascii() or word[0].isdigit() or (place and word[0].isupper()))
        and word.casefold().removesuffix("s") not in known
        and word.casefold() not in _NO_NAME
    ]


def is_balanced(text: str) -> bool:
    """Whether brackets and double quotes come in pairs."""
    return text.count('"') % 2 == 0 and all(text.count(a) == text.count(b) for a, b in _BRACKETS)


@lru_cache(maxsize=64)
def _vocabulary(text: str) -> frozenset[str]:
    found = {word.casefold() for word in words(text)}
    found |= {part for word in found for part in re.findall(r"\d+", word) if len(part) > 1}
    return frozenset(word.removesuffix("s") for word in found)


def _is_malformed(question: str) -> bool:
    asked = words(question.casefold())
    asks = question.rstrip("\"”' ").endswith("?") and not QUESTION_WORDS.isdisjoint(asked)
    return bool(
        not (asks or _ORDER.match(question))
        or not _SHORTEST <= len(asked) <= _LONGEST
        or not content_words(question)
        or not is_balanced(question)
        or _MODEL_TOKEN.search(question)
        or _STUTTER.search(question)
    )


def _dangles(question: str) -> bool:
    """Whether a pronoun or pointer has nothing in the question to stand for."""
    if _POINTS_OUT.search(question):
        return True
    if pronoun := _PERSON.search(question) or _PRONOUN.search(question):
        before = words(question[: pronoun.start()])
        if before and before[0].casefold() in ("who", "which") and len(before) > 1:
            return before[1] in ("did", "does", "do", "was", "were", "is", "are") and not before[2:]
        named = any(word[0].isupper() for word in before[1:])
        return not named and len(content_words(" ".join(before[2:]))) == 0
    return False
