"""What counts as the author's prose, and the marks that are taken out of it."""

import re
import unicodedata

from querist.readers.decoding import scrub
from querist.sentences import sentence_spans

CODE_FONT = re.compile(
    r"courier|mono(?!type)|consol|menlo|monaco|typewriter|^(?:cm|sf)tt|code", re.IGNORECASE
)

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_PLAIN = (
    _LIGATURES
    | dict.fromkeys(map(ord, "\xad\u200b\u200e\u200f\u2060\ufeff\ufffc"))
    | {0x2010: "-", 0x2011: "-"}
)
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")
_ENDING = re.compile(r"""[.!?…][)\]"”’'*_]*\s*$""")
_WORD = re.compile(r"[^\W\d_]{2,}")

_NUMBERS = r"[1-9]\d{0,2}(?: ?[,;–-] ?[1-9]\d{0,2}){0,20}"
NOTE_MARK = rf"\[(?:{_NUMBERS}|\^[\w-]{{1,30}}|edit|(?:note|nb) \d+|[a-z ]{{3,20}} needed|wh(?:o|en|ich)\?)\]"
_FLOAT = r"(?:fig(?:ure)?s?|tables?|listings?|exhibit|eq(?:uation)?s?|plate|chart|box)\.? ?[A-Z]?\d"
_YEAR = r"(?:1[6-9]|20)\d\d[a-z]?"
_CITATION = re.compile(
    # After these words, brackets hold a value and not a citation.
    r"(?<!\blist)(?<!\barray)(?<!\binterval)(?<!\brange)(?<!\bvector)(?<!\bis)(?<!\bin)(?<!\bof)(?<!\bby)(?<![=:])"
    rf""" {NOTE_MARK}(?:,? ?{NOTE_MARK})*|(?<=[.,;!?)"”’])(?:{NOTE_MARK})+|\[\^[\w-]{{1,30}}\]"""
)
_BRACKETS = re.compile(r" ?\(([^()]{0,400})\)")
_ASIDE = re.compile(
    rf"(?i:(?:(?:see|cf\.|also|as shown in|shown in|e\.g\.),? )*{_FLOAT}|credit:|source:|[\s,;]*$)"
    rf"|.*(?:https?://|\[link\]|\bet al\b|[A-Z][a-z]+(?:,| (?:and|&) [A-Z]\w+,?) {_YEAR}(?:[;:]|, pp?\.|$))"
)
_POINTER = re.compile(
    r"https?://|\[link\]|(?i:\b(?:click here|(?:visit|watch) this (?:web ?site|link|video|page)))"
)
_CAPTION = re.compile(
    rf"(?i:{_FLOAT})[\d.–-]*[a-z]?(?:[:.|]| [-–—|]| (?=[A-Z(])|$)|\[(?:Illustration|Footnote|Sidenote)|(?i:(?:source|credit|photo|image credit|key ?words)s?:)"
)
_BOILERPLATE = re.compile(
    r"all rights reserved|©|\bcopyright (?:\(c\)|(?:19|20)\d\d)|\bisbn\b[-: ]*\d|\bdoi: ?10\."
    r"|\b(?:this|these|text|content) [^.]{0,60}(?:licen[cs]ed|distributed|available|released) under (?:an?|the) [^.]{0,60}(?:licen[cs]e|creative commons)"
    r"|^licensed under|no part of this \w+ may be|permission is hereby granted|provided [\"“]as is[\"”]"
    r"|this (?:\w+ )?(?:uses cookies|was last (?:edited|modified|updated))|\bwe use cookies"
    r"|by the end of this \w+,? you (?:will|should)|^(?:after|upon) (?:reading|studying|completing) this"
    r"|^learning (?:objectives|outcomes|goals)\b",
    re.IGNORECASE,
)
_TASK = re.compile(
    r"(?:\(?\w{1,2}[.)] )?(?:Explain|Describe|Calculate|Compute|Define|Discuss|Identify|Classify|Compare|Determine|List|Name"
    r"|Give|Write|Draw|Find|Show|Prove|Solve|State|Convert|Suppose|Answer|Choose|Distinguish) "
)
_EXERCISE = re.compile(
    r"(?:Exercise|Problem|Question|Practice|Q) ?\d[\d.]*[:.) ]|(?:Answers?|Solution)(?: [\d.]+)?[:.]"
)
_LEADERS = re.compile(r"(?:\. ?){5}|_{4}")
_CODE = re.compile(r"[{}<>=|\\^~#@_]")
# A number, a unit or a symbol takes a power. After a word or a year, a raised number is a note.
_BASE = re.compile(r"(?:(?<!\d)\d{1,3}|\b(?:[A-Za-z]|[cdkmn]m|mc|ft|mi)|\s|^)$")
_SUPERSCRIPTS = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")


def normalise(text: str) -> str:
    """Text on one line, as it would be typed: no ligatures, soft hyphens or symbol-font glyphs."""
    text = _PRIVATE_USE.sub(" ", scrub(text).translate(_PLAIN))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def clean(text: str) -> str:
    """A paragraph without its citations, and without sentences that only point elsewhere."""
    if _CAPTION.match(text) or is_boilerplate(text):
        return ""
    text = _CITATION.sub("", text)
    text = _BRACKETS.sub(lambda found: "" if _is_aside(found) else found[0], text)
    text = text.replace(", [link],", "")
    if _POINTER.search(text) or text.endswith(":"):
        sentences = [text[start:end] for start, end in sentence_spans(text)]
        text = " ".join(sentence for sentence in sentences if not _POINTER.search(sentence))
    return text.strip()


def _is_aside(found: re.Match[str]) -> bool:
    return found[0].startswith(" ") and bool(_ASIDE.match(found[1]))


def is_prose(text: str, lenient: bool = False) -> bool:
    """Whether a paragraph is sentences about the subject. Typed notes get a `lenient` reading."""
    words = _WORD.findall(text)
    finished = ends_sentence(text) or ". " in text
    if len(words) < (3 if finished else 5 if lenient else 8) or (text.isupper() and not finished):
        return False
    if (
        _CAPTION.match(text)
        or _EXERCISE.match(text)
        or _LEADERS.search(text)
        or is_boilerplate(text)
    ):
        return False
    if not finished and sum(word.islower() for word in words) < len(words) / 3:
        return False
    return is_wordy(text)


def is_wordy(text: str) -> bool:
    """Whether text is mostly words, and not figures, formulas or code."""
    words = _WORD.findall(text)
    size = len(text) - text.count(" ")
    return sum(map(len, words)) > size / 2 and len(_CODE.findall(text)) <= 2 + size / 20


def ends_sentence(text: str) -> bool:
    return bool(_ENDING.search(text.rstrip()[-8:]))


def is_caption(text: str) -> bool:
    return bool(_CAPTION.match(text))


def is_task(text: str) -> bool:
    return bool(_TASK.match(text))


def is_boilerplate(text: str) -> bool:
    return len(text) < 1500 and bool(_BOILERPLATE.search(text))


def raised(text: str, before: str) -> str:
    """How superscript `text` reads after `before`: as a power, as plain letters, or not at all."""
    text = text.strip()
    if text.isalpha() and before[-1:].isdigit():
        return text
    if re.fullmatch(r"[-−–+]?\d{0,3}[-−–+]?", text) and (
        not text.isdigit() or _BASE.search(before[-6:])
    ):
        return text.translate(_SUPERSCRIPTS)
    return text if len(text) > 1 and text.isalpha() else ""
