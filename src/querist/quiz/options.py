"""How an option looks: nothing in its shape may set the right one apart."""

import re
from collections.abc import Sequence

from querist.checks.wording import words
from querist.quiz.likeness import stems
from querist.quiz.mentions import Mention
from querist.records import Pair

# Words that mean nothing away from their sentence, or that are true of almost anything.
_VAGUE = stems(
    """thing way kind type sort part example case result fact lot amount one other same such many
    much more most few several various multiple certain different following previous next last
    first second third above below new whole entire single particular specific corresponding term
    name word idea use rest end figure table chapter section page something anything everything
    nothing someone own only majority good bad important approach"""
)
_CROSS_REFERENCE = re.compile(r"(?:Fig|Table|Listing|Chapter|Section|Slide|Equation)\S* \d")
_JOINT = re.compile(r"\b(?:and|or)\b|,(?! and| or)")
_ARTICLE = re.compile(r"\b([Aa])n?(?=(\s+[\"“‘']?)\S)")
# Capitals are read as letters ("an FM radio") unless they can be said as a word ("a MAC address").
_VOWEL_SOUND = re.compile(
    r"[AEIO]|[FHLMNRSX][^\saeiouyAEIOUb-z]|8|1[18](?!\d)"
    r"|(?!U[A-Z])(?i:(?!eu|one\b|u[^nmp][aeiou]|uni)[aeiou]|hour|hon[eo]|heir)"
)


def can_be_option(phrase: Mention) -> bool:
    """False of "a few seconds", "other ways" and "salt (NaCl)", which nothing else resembles."""
    opening = words(phrase.text)[:1]
    return bool(
        phrase.form
        and stems(phrase.text) - _VAGUE
        and (phrase.form == "name" or not stems("".join(opening)) & _VAGUE)
        and (phrase.form == "clause" or phrase.tags[0] not in ("DT", "PDT", "CD"))
        and re.fullmatch(r"[^\W\d][\w ,/'’+#.‐-]*", phrase.text)
        and not re.search(r"(?i)\b(?:this|these|those|here)\b", phrase.text)
        and not _CROSS_REFERENCE.match(phrase.text)
    )


def is_comparable(phrase: Mention, answer: Mention) -> bool:
    """Whether two phrases have one form and letter case, and much the same length."""
    if phrase.form != answer.form:
        return False
    texts = phrase.text, answer.text
    fewer, more = sorted(len(text.split()) for text in texts)
    shorter, longer = sorted(map(len, texts))
    return (
        more <= fewer * 1.4 + 1
        and longer <= shorter * 2 + 4
        and (answer.text[0].isupper() or not phrase.text.split()[0].istitle())
        and ("list" not in answer.form or _JOINT.findall(texts[0]) == _JOINT.findall(texts[1]))
    )


def takes_article(uses: Sequence[Mention], answer: Mention, pair: Pair) -> bool:
    """False if, by these uses of a phrase, the answer's article gives "a water" or "the Paris"."""
    seen = {use.article for use in uses}
    shown = answer.span[0] > pair.answer_start
    if answer.form in ("name", "acronym"):
        return not shown or answer.article in seen
    if answer.form != "NN" or answer.article not in ("", "a"):
        return True
    return answer.article in seen or (answer.article == "a" and not shown)


def dressed(phrase: str, answer: Mention, pair: Pair) -> str:
    """The phrase with the answer's preposition, article, quotes and capital."""
    start, end = answer.span
    if answer.sentence.words[answer.first].istitle():
        phrase = capitalised(phrase)
    before, after = pair.context[pair.answer_start : start], pair.context[end : pair.answer_end]
    return article_mended(before + phrase + after) if before else phrase + after


def capitalised(text: str) -> str:
    """Not so "pH", "iPod" or "β-decay"."""
    plain = text.split()[0].islower() and not "α" <= text[0] <= "ω"
    return text[0].upper() + text[1:] if plain else text


def article_mended(text: str) -> str:
    """The text with its first "a" or "an" as the next word needs."""

    def mended(article: re.Match[str]) -> str:
        return article[1] + "n" * bool(_VOWEL_SOUND.match(text, article.end() + len(article[2])))

    return _ARTICLE.sub(mended, text, count=1)


def echoes_alone(answer: str, wrong: Sequence[str], question: str) -> bool:
    """Whether only the right option repeats a word of the question, which gives it away."""
    asked = stems(question)
    return bool(stems(answer) & asked) and not any(stems(each) & asked for each in wrong)
