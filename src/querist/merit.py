"""Which passages, phrases and pairs most deserve a place in a quiz, in log odds.

The scorer says whether a pair is usable. What is added here is what its training text, which is
encyclopaedic, could not teach: the marks of a lesson's passing examples, and what a text is about.
"""

import re
from collections import Counter
from collections.abc import Sequence
from math import log

from querist.checks.alignment import Setting, is_content, setting_of
from querist.checks.wording import content_words
from querist.records import KeyPhrase, Passage, Target

_GOOD_LENGTH = 400
_SPEAKS = re.compile(r"\b(I|me|[Mm]y|[Ww]e|us|[Oo]ur|[Yy]our?|Let)\b")
_EXPLAINS = re.compile(
    r"^[^,]{0,50}\b(is|are) (an?|the) |^[\w -]{3,30}: "
    r"|\b(called|known as|defined as|refers to|means|consists? of|because|causes?|in order to)\b"
)
_OF_SENTENCE = {
    _SPEAKS: -0.7,
    _EXPLAINS: 0.3,
    re.compile(r"^(But|And|So|Then|Now|Here|If|When|While|Since|As)\b"): -0.25,
    re.compile(r"(?i)\b(this|these|thus|also|such(?! as))\b"): -0.6,
    re.compile(r"(?i)\b(figure|listing|table|here|above|below|following|suppose|would)\b"): -0.25,
}
_OF_QUESTION = {
    _SPEAKS: -0.5,
    re.compile(r"\b(not|never|no)\b|n['’]t"): -0.5,
    re.compile(r"[:;]| - |^What (is|are) there\b"): -1.0,
    # "What" as a subject is singular: "What have some well-known properties?"
    re.compile(r"^What (have|are an?|(are|were) \w+(ed|able))\b"): -0.6,
    re.compile(r"^What (was|were) \w+(ed|ive|ent|ly)\b|\bterm for\b"): -0.4,
    re.compile(r"^(Why|How (?!many|much|long|old))"): 0.3,
    # Words that only the passage gives a meaning to: "the first design change", "the study".
    re.compile(
        r"\b(both|else|other|also|again|now|earlier|previous|next|second|following|same)\b"
        r"|\bthe (\w+ )?(study|course|example|author|technique|method|paper|book|class|man|year)\b"
    ): -0.4,
}
_OF_ANSWER = {
    re.compile(r"(?i)\W?\d|(two|three|four|five|six)\b"): -0.3,
    re.compile(
        r"(?i)(the )?(multiple|many|most|some|various|several|any|its|their|original)\b"
    ): -0.7,
    re.compile(r"(What|Which|Who)\b"): -2.0,
    # A whole sentence restates its question.
    re.compile(r"[A-Z]\S*( \S+){0,3} (is|are|was|were|has|have) "): -1.5,
}
_GOES_ON = re.compile(r",? (and|or) |, \w+( \w+)?,")
_IS_DEFINED = re.compile(r"( \([^)]*\))?( (is|are) (an?|the) | ?[:—] )")
_SPECIFIC_WORDS, _ENOUGH_WORDS = 4, 7
_ABBREVIATION = re.compile(r"(\S+) stands? for\b")
_SUBJECT_ASKED = re.compile(r"Wh(at|o) (?!(is|are|was|were|do|does|did)\b)")
_SYMBOLS = re.compile(r"[_=\[\]]|(?<![\w'’.-])[b-z]\d?(?![\w.-])")


class Topics:
    """What a text is about: the words that it keeps coming back to."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._counts = Counter(word for p in passages for word in content_words(p.text))
        self._most = log(1 + max(self._counts.values(), default=1))

    def promise(self, passage: Passage) -> float:
        """A cheap guess at how good a passage's questions will be. Only its order counts."""
        text = passage.text
        prose = sum(map(len, re.findall(r"[^\W\d]+ ?", text))) / len(text)
        leaning = len(_EXPLAINS.findall(text)) - len(_SPEAKS.findall(text))
        lean = max(-0.9, min(0.2 * leaning * _GOOD_LENGTH / max(len(text), _GOOD_LENGTH), 0.5))
        return min(len(text) / _GOOD_LENGTH, 1) * prose * (1 + self._centrality(text) + lean)

    def worth(self, target: Target, phrase: KeyPhrase) -> float:
        """What a phrase adds to the odds of any question about it."""
        setting = setting_of(target)
        sentence = f"{setting.before}{phrase.text}{setting.after}"
        return (
            phrase.score
            + 0.3 * self._centrality(phrase.text)
            - 0.4 * bool(_GOES_ON.match(setting.after))
            - 0.8 * _is_caption(setting)
            + 0.4 * bool(len(setting.before) <= len("The ") and _IS_DEFINED.match(setting.after))
            + sum(weight for pattern, weight in _OF_ANSWER.items() if pattern.match(phrase.text))
            + sum(weight for pattern, weight in _OF_SENTENCE.items() if pattern.search(sentence))
        )

    def _centrality(self, text: str) -> float:
        """From 0, for words used once, to 1 for the most used."""
        found = [log(self._counts[word] or 1) for word in sorted(content_words(text))]
        return sum(found) / len(found) / self._most if found else 0.0


def clarity(question: str, answer: str) -> float:
    """What a question gains by asking for a reason, or loses by leaning on its passage."""
    lost = sum(weight for pattern, weight in _OF_QUESTION.items() if pattern.search(question))
    # "What requires energy?" has many right answers.
    size = len(content_words(question))
    vague = bool(_SUBJECT_ASKED.match(question)) and size < _SPECIFIC_WORDS
    lost -= 0.15 * max(_ENOUGH_WORDS - size, 0) * (not _ABBREVIATION.search(question))
    symbols = bool(_SYMBOLS.search(f"{question} {answer}"))
    return lost - 0.6 * vague - 0.8 * symbols - 2.0 * _is_false_expansion(question, answer)


def _is_caption(setting: Setting) -> bool:
    """Too few words stand beside the answer to state anything: "Transformation: Normalization"."""
    return sum(map(is_content, setting.tokens)) < _SPECIFIC_WORDS - 1


def _is_false_expansion(question: str, answer: str) -> bool:
    """The question asks what letters stand for, and the answer lacks them in that order."""
    found, letters = _ABBREVIATION.search(question), iter(answer.casefold())
    return bool(found and not all(c in letters for c in found[1].casefold() if c.isalpha()))
