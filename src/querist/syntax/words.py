"""Words as the Penn Treebank splits them, as offsets into text that is never changed."""

import re

from querist.sentences import Span

_ABBREVIATIONS = (
    "Mr Mrs Ms Dr Prof St Mt Ft Jr Sr Gen Gov Sen Rep Rev Capt Col Lt Sgt Inc Corp Co Ltd Bros Dept"
    " Jan Feb Aug Sept Oct Nov Dec Fig Vol etc vs al approx ca cf pp"
).replace(" ", "|")
# Accents and vowel signs that are characters of their own, and soft hyphens, belong to their word.
_LETTER = r"[\w\u00ad\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0e4e\u200c\u200d]"
_ENDING = r"(?i:s|m|d|re|ve|ll)"
_WORD = re.compile(
    rf"""
      -[LR][RSC]B-
    | (?:https?://|www\.)[^\s<>"“”]{{0,2000}}[\w/]
    | (?: (?:[A-Z][a-z]?\.){{2,8}} | (?:[a-z]\.){{2,8}} | (?:{_ABBREVIATIONS})\.
        | [A-Zcv]\.(?!\s*$) ) (?:-\w+)* (?!\w)
    | No\.(?=\s?\d)
    | [A-Z]{{1,3}}\$
    | (?:(?<![\w.)%])(?:[-−]\.?|\.)(?=\d))? {_LETTER}++
      (?: (?: [-‐‑&/@.] | (?<=\d)[,:–](?=\d) | ['’](?!{_ENDING}\b) ) {_LETTER}++ )*+
      (?:(?:\+\+|\#)(?!\w))?
    | ['’](?:{_ENDING}|\d0s)\b
    | \.{{2,}} | -{{2,}} | `` | '' | [?!]+ | \S
    """,
    re.VERBOSE,
)
_TWO_WORDS = re.compile(r"(?i)\w+(?=n['’]t$)|can(?=not$)|(?:gon|wan)(?=na$)|got(?=ta$)")


def split_words(text: str) -> list[Span]:
    """Each word of one sentence. Together they hold all that is not white space.

    Punctuation, `'s` and `n't` stand alone; hyphenated words, numbers and abbreviations stay whole.
    """
    spans = []
    for word in _WORD.finditer(text):
        start, end = word.span()
        if first := _TWO_WORDS.match(text, start, end):
            spans.append(first.span())
            start = first.end()
        spans.append((start, end))
    return spans


def words_of(text: str) -> list[str]:
    return [text[start:end] for start, end in split_words(text)]
