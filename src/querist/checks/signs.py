"""What the words of a question, its answer and their sentence suggest, without a model."""

import re
from collections import Counter

from querist.checks.alignment import (
    Signs,
    alignment_signs,
    is_content,
    kind_of,
    setting_of,
    stem,
    tokens,
)
from querist.checks.wording import QUESTION_WORDS, question_word
from querist.records import Target

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# The first that matches the start of an answer is its type.
_ANSWER_TYPES = {
    name: re.compile(pattern)
    for name, pattern in {
        "date": r".{0,20}\b(1\d{3}s?|20[0-4]\ds?|century)\b",
        "number": rf"(\w+ ){{0,2}}\W?\d|(?i:{'|'.join(_NUMBERS)})\b",
        "purpose": r"(?i:to|because|so|in order)\b",
        "means": r"(?i:by|through|using|via)\b|[a-z]+ing ",
        "place or time": r"(?i:in|on|at|between|when|after|before|during|until|from)\b",
        "clause": r".*\b(is|are|was|were|has|have|can|will|would|may|do|does|they|it)\b",
        "name": r"(the )?[A-Z]\S*( [A-Z]\S*)+$",
        "list": r".*(,| and | or )",
        "word": r"\S+$",
        "phrase": "",
    }.items()
}
_SENTENCE_PATTERNS = {
    "opens with a pronoun": r"^\W*(it|its|they|their|he|she|his|her|this|these|such)\b",
    "opens with a link": r"^\W*(and|but|so|then|now|however|thus|therefore|for example)\b",
    "points back": r"\b(this|these|those|such(?! as)|the same|latter|former)\b",
    "has a contrast": r"\b(but|while|whereas|although|though|unlike|rather|instead)\b",
    "has an aside": r"[(\[]",
    "has a stop": r"[;:—]",
    "has a quotation": r"[\"“]",
    "defines": r"^[^,]{0,50}\b(is|are) (an?|the) |\b(called|known as|defined as|refers to)\b",
}
_QUESTION_PATTERNS = {
    "asks for a name": r"\bname (of|for)\b",
    "asks for another name": r"\banother (name|term|word)\b|\balso (known|called)\b",
    "asks for a term": r"\bterm\b|\bcalled\?",
    "asks for an example": r"\bexamples?\b",
    "asks for a type": r"^\w+ (types?|kinds?) of\b",
    "asks for types": r"\b(is|are) .{0,14}\b(types?|kinds?) of\b",
    "asks for a reason": r"\b(purpose|benefit|goal|reason|function|cause|result|effect) (of|for)\b",
    "asks what happens": r"\bhappen|\bdo\?",
    "asks for an expansion": r"\bstand for\b",
    "asks for a meaning": r"^what (is|are) (an? |the )?\S+( \S+)?\?",
    "has a relative clause": r". (that|which|who|where) ",
    "has a condition": r"(^|. )(if|when|after|before|because) .",
    "has a bare definite": r"\bthe (?-i:[a-z]+)(\?| (?!of\b|that\b)(is|are|was|were|do|have|in)\b)",
    "has a pronoun": r"\b(it|its|they|their|them|he|his|she|her)\b",
    "has a name": r". (?-i:[A-Z])",
    "has a number": r"\d",
    "has a comma": ",",
    "has a superlative": r"\b(most|first|main|\w{3,}est)\b",
    "has an addition": r"\b(other|else|also|along with|another|some)\b",
    "lacks its mark": r"[^?]$",
    "has loose spacing": r" [-,?)%] ?| \( ",
}
_SENTENCE, _QUESTION = (
    {name: re.compile(pattern, re.IGNORECASE) for name, pattern in patterns.items()}
    for patterns in (_SENTENCE_PATTERNS, _QUESTION_PATTERNS)
)
_LONGEST = 400


def phrase_signs(target: Target) -> Signs:
    """Of the answer and its sentence alone: all that is known before a question is written."""
    setting, answer = setting_of(target), target.answer[:_LONGEST]
    said, place, given = setting.tokens, setting.place, tokens(answer) or [","]
    sentence = f"{setting.before}{answer}{setting.after}"
    signs: Signs = {f"sentence {n}": 1 for n, found in _SENTENCE.items() if found.search(sentence)}
    before = said[place - 1] if place else ""
    after = said[place + 1] if place + 1 < len(said) else ""
    if before in ("a", "an", "the"):
        before = said[place - 2] if place > 1 else ""
    return signs | {
        "sentence length": min(len(said), 60) / 20,
        "sentence commas": min(said.count(","), 5) / 2,
        "words before the answer": min(place, 30) / 15,
        "answer length": min(len(given), 16) / 6,
        "answer within an aside": setting.before.count("(") > setting.before.count(")"),
        "answer has an aside": "(" in given,
        "answer has a comma but no list": "," in given and {"and", "or"}.isdisjoint(given),
        "answer has a name and a year": bool(re.search(r"[A-Z]\w+ (in |\()\d{4}", answer)),
        "answer ends in a function word": not is_content(given[-1]) and given[-1] != ")",
        f"answer type: {_answer_type(answer)}": 1,
        f"answer after {kind_of(before) if before else 'nothing'}": 1,
        f"answer before {kind_of(after) if after else 'nothing'}": 1,
        f"answer after '{before if before in ('called', 'as', 'by', 'of', 'to') else ''}'": 1,
        f"answer before '{after if after in ('of', 'that', 'is', 'are') else ''}'": 1,
    }


def pair_signs(question: str, target: Target) -> Signs:
    """Of the phrase, of the question, and of how the two fit."""
    question, answer = question[:_LONGEST], target.answer[:_LONGEST]
    asked, given = tokens(question) or [","], tokens(answer)
    stems = Counter(stem(token) for token in asked if is_content(token))
    echoed = [stem(token) in stems for token in given if is_content(token)]
    signs: Signs = {f"question {n}": 1 for n, found in _QUESTION.items() if found.search(question)}
    counted = re.search(rf"\b({'|'.join(_NUMBERS[1:5])})\b", question)
    parts = len(re.split(r",? (?:and|or) |, ", answer))
    return (
        phrase_signs(target)
        | alignment_signs(question, target)
        | signs
        | {
            "question length": min(len(asked), 24) / 8,
            "question is short": len(stems) < 3,
            "question words in place": QUESTION_WORDS.isdisjoint(asked[:2]),
            "question repeats a word": min(stems.total() - len(stems), 2),
            f"question ends in {kind_of(asked[-1])}": 1,
            "answer echoes the question": sum(echoed) / max(len(echoed), 1),
            "answer restates the question": sum(echoed) > 1,
            "count differs": bool(counted and _NUMBERS.index(counted[1]) + 1 != parts),
            f"{_asks(question)} for {_answer_type(answer)}": 1,
            f"asks {_asks(question)}": 1,
        }
    )


def _answer_type(answer: str) -> str:
    return next(name for name, pattern in _ANSWER_TYPES.items() if pattern.match(answer))


def _asks(question: str) -> str:
    counts = re.search(r"\b(how (many|much|long)|what (percent|year))", question, re.IGNORECASE)
    return "how many" if counts else question_word(question) or "nothing"
