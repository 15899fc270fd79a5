"""Cloze items: the answer's own sentence, word for word, with a blank."""

import re

from querist.checks.wording import content_words, is_balanced, words
from querist.quiz.likeness import abbreviates, stems
from querist.quiz.mentions import Sentence
from querist.records import BLANK, Pair

_SHORTEST, _LONGEST = 6, 36
_LONGEST_BLANK = 4
_FEWEST_CLUES = 4
_CONTINUES = re.compile(
    r"(?:and|but|or|so|yet|then|now|thus|hence|also|again|still|next|later|finally|first,|second,"
    r"|third,|however|therefore|instead|moreover|furthermore|meanwhile|similarly|likewise|rather"
    r"|consequently|conversely|nevertheless|nonetheless|otherwise|additionally|besides|indeed|well"
    r"|for (?:example|instance)|in (?:addition,|contrast,|fact|other words|turn|particular|short)"
    r"|as a result,|on the other hand|by contrast|that|such|both (?:are|were|have|of)|another"
    r"|others?|each (?:is|has|of)|note|notice|recall|remember|let|suppose|imagine|consider"
    r"|\w+ly,)(?!\w)",
    re.I,
)
_POINTS_OUT = re.compile(
    r"\b(?:this|these|those|here|latter|former|aforementioned|following|previous|earlier)\b"
    r"|\b(?:above|below)\b(?! \w)|\bthe same\b(?!.* as\b)|, (?:however|therefore|though|too)\b"
    r"|\b(?:figure|fig\.|table|chapter|section|listing|slide|example|equation) \(?\d"
    r"|\b(?:in|at|of|by|for|to) that\b|\bsuch (?!as\b)"
    r"|\b(?:shown|pictured|illustrated|another)\b|\ba (?:second|third|fourth) (?!of\b)",
    re.I,
)
_SPEAKER = re.compile(r"\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur|us)\b")
_PRONOUNS = frozenset(["it", "its", "they", "them", "their"])
_PERSONS = frozenset(["he", "him", "his", "she", "her"])
_NOT_PROSE = re.compile(r"__|\[\d|https?:|[{}<>|=•]|\.\.\.|…|^[A-Z]{3,} [A-Z]{3,}")


def cloze(pair: Pair, sentence: Sentence) -> str | None:
    """The answer's sentence with the answer blanked, if that makes a fair item."""
    answer, before = pair.answer, sentence.text[: pair.answer_start - sentence.start]
    after = sentence.text[pair.answer_end - sentence.start :]
    clues = f"{before} {after}"
    fair = (
        0 < len(words(answer)) <= _LONGEST_BLANK
        and len(content_words(clues)) >= _FEWEST_CLUES
        and not re.search(r"\w[-/]?$", before[-2:])
        and not re.match(r"[-/]?\w", after)
        and not _gives_away(answer, clues)
        and _stands_alone(sentence)
    )
    return " ".join(f"{before}{BLANK}{after}".split()) if fair else None


def _stands_alone(sentence: Sentence) -> bool:
    """Whether a sentence states something, and can be understood without those around it."""
    text = sentence.text
    return bool(
        _SHORTEST <= len(words(text)) <= _LONGEST
        and not text[0].islower()
        and text.rstrip("\"”’')").endswith(".")
        and is_balanced(text)
        and sentence.is_statement
        and not _CONTINUES.match(text)
        and not any(fault.search(text) for fault in (_POINTS_OUT, _SPEAKER, _NOT_PROSE))
        and not _has_loose_pronoun(sentence)
    )


def _has_loose_pronoun(sentence: Sentence) -> bool:
    """Whether a pronoun comes before anything that it could stand for."""
    seen: set[str] = set()
    for word, tag in zip(sentence.words, sentence.tags, strict=True):
        word = word.lower()
        nouns = {"NNS", "NNPS", "CC"} if word.startswith("the") else {"NN", "NNP"}
        if (word in _PRONOUNS and not seen & nouns) or (word in _PERSONS and "NNP" not in seen):
            return True
        seen.add(tag)
        # A noun in an opening phrase is seldom what the subject stands for: "In 1903, she ...".
        if tag == "," and not any(each.startswith("V") for each in seen) and "IN" in seen:
            seen.clear()
    return False


def _gives_away(answer: str, clues: str) -> bool:
    hidden = stems(answer)
    return (
        2 * len(hidden & stems(clues)) > len(hidden)
        or answer.casefold() in clues.casefold()
        or any(abbreviates(word, answer) for word in words(clues))
    )
