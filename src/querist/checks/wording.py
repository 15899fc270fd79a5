"""Faults that show in a question's words, without a model."""

import re
from functools import lru_cache

from querist.checks.verdict import Reason
from querist.records import Target

QUESTION_WORDS = frozenset(["what", "which", "who", "whom", "whose", "when", "where", "why", "how"])

_WORD = re.compile(r"\d+(?:[.,]\d+)*(?![^\W\d])|[^\W_][\w\u0300-\u036f]*")
_NO_NAME = QUESTION_WORDS | {"i", "s"}
FUNCTION_WORDS = QUESTION_WORDS | frozenset(
    re.findall(
        r"\w+",
        """a an the this that these those there here it its he him his she her they them their we
        us our you your i me my of in on at to for from by with as into about and or but so if
        than then is are was were be been being do does did has have had can could will would may
        might must should s t also such very""",
    )
)
_SHORTEST, _LONGEST = 3, 60
_BRACKETS = (("(", ")"), ("[", "]"), ("“", "”"))
_ORDER = re.compile(r"(name|give|list|state|identify|describe|explain|define)\b", re.I)
_MODEL_TOKEN = re.compile(r"</?(s|pad|unk|extra_id_\d+)>|\[(CLS|SEP|PAD|UNK|MASK)\]|[▁\ufffd]")
_STUTTER = re.compile(
    r"""\b(?!had|that|do)([a-z]{2,})\ \1\b
    | \b(\w+(?:\ \w+){0,2})\ (?:and|or)\ \2\b
    | \b(\w+\ \w+(?:\ \w+)?),?\ \3\b
    | ^What\b.*\ what\?
    | ^Wh\w+\ (can|could|will|would|must|should|may)(?:\ (?!that|wh|if|and|or)\w+)+\ \4\b""",
    re.VERBOSE,
)
_NUMBERED_PART = r"(?:figure|fig\.|table|chapter|listing|slide|equation)\ \d[\d.-]*"
_DANGLING = re.compile(
    rf"""\b(?:this|these|here|those(?!\ (?:who|with|that|in|of)\b))\b
    | \b{_NUMBERED_PART} | \bwh(?:at|ich)\ chapter\b
    | \bthe\ (?:passage|text|paragraph|above|figure|latter|former)\?
    | \b(?:in|to)\ the\ (?:passage|paragraph)\b(?!\ of) | \bof\ the\ following\b
    # A pronoun as the subject, or as the object of "who", comes before anything it could mean.
    | ^(?:\w+\ )?(?:{"|".join(sorted(QUESTION_WORDS))})(?:\ \w+){{0,3}}?
      \ (?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|must|should)
      \ (?:he|she|they|his|her|their|its|it(?!\ (?:take|mean|like|called|\w+\ (?:to|that|for))\b))\b
    | ^(?:who|what)(?:\ \w+){{1,2}}\ (?:him\b|them\b|her\?|it\?)""",
    re.IGNORECASE | re.VERBOSE,
)
_CROSS_REFERENCE = re.compile(rf"(?:in\ )?{_NUMBERED_PART}", re.IGNORECASE | re.VERBOSE)


def words(text: str) -> list[str]:
    """Words and numbers, with their case. `1,000` is one; `Paris's` is two."""
    return _WORD.findall(text)


def content_words(text: str) -> set[str]:
    """The words that carry meaning, in lower case and singular."""
    # Capitals tell "US" from "us" and "vitamin A" from "a vitamin".
    return {
        word.casefold().removesuffix("s") or word
        for place, word in enumerate(words(text))
        if word.casefold() not in FUNCTION_WORDS or (word.isupper() and (place or word[1:]))
    }


def question_word(question: str) -> str:
    """The word that asks, or the empty string. "Whom" and "whose" count as "who"."""
    clauses = [words(clause) for clause in question.casefold().split(", ")]
    # The "when" of "When it rains, what opens?" asks nothing, nor the "who" of "A man who is what?"
    fronted = [w for clause in clauses for w in clause[:2] if w in QUESTION_WORDS]
    anywhere = [w for clause in clauses for w in clause if w in QUESTION_WORDS]
    if len(clauses) > 1 and fronted[:1] in (["when"], ["where"]) and "what" in anywhere:
        return "what"
    found = fronted[:1] or [w for w in anywhere if w == "what"] or anywhere[-1:] or [""]
    return "who" if found[0].startswith("who") else found[0]


def wording_faults(question: str, target: Target) -> tuple[Reason, ...]:
    answer = content_words(target.answer)
    faults = {
        Reason.MALFORMED: _is_malformed(question),
        Reason.GIVES_AWAY: answer and answer <= content_words(question),
        Reason.ABSENT_NAME: absent_names(question, f"{target.heading} {target.context}"),
        Reason.DANGLING: _DANGLING.search(question),
        Reason.EMPTY_ANSWER: (not answer and not target.answer.isupper())
        or _CROSS_REFERENCE.fullmatch(target.answer),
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
