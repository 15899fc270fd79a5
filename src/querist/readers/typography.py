"""Typeset text as a person would type it."""

import re
import unicodedata

from querist.readers.decoding import scrub

CODE_FONT = re.compile(
    r"courier|mono(?!type)|monl|consol|menlo|monaco|typewriter|^(?:cm|sf)tt|code", re.IGNORECASE
)

_LIGATURE_OR_MATH_LETTER = re.compile("[\ufb00-\ufb06\u210e\U0001d400-\U0001d7ff]")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060-\u2064\ufeff\ufffc\ue000-\uf8ff]")
_SPELLINGS = {"\u2010": "-", "\u2011": "-", "‘‘": "“", "’’": "”"}
# A number, a unit or a symbol takes a power. After a word or a year, a raised number is a note.
_BASE = re.compile(r"(?:(?<!\d)\d{1,3}|\b(?:[A-Za-z]|[cdkmn]m|mc|ft|mi)|\s|^)$")
_POWER = re.compile(r"[-−–+]?\d{0,3}[-−–+]?")
_EXPONENT = re.compile(r"(?=.*[a-z])[\w+−/ -]{2,20}")
_SUPERSCRIPTS = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")


def normalise(text: str) -> str:
    """Text on one line, with no ligatures, soft hyphens or symbol-font glyphs."""
    text = _INVISIBLE.sub("", scrub(text))
    text = _LIGATURE_OR_MATH_LETTER.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    for typeset, typed in _SPELLINGS.items():
        text = text.replace(typeset, typed)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def raised(text: str, before: str) -> str:
    """How superscript `text` reads after `before`: as a power, as plain letters, or not at all."""
    mark, space = text.strip(), " " * text.endswith(" ")
    if mark.isalpha():
        if before[-1:].isalnum() and len(mark) == 1:
            return f"^{mark}{space}" if _BASE.search(before[-6:]) else space
        return text if len(mark) > 1 else space
    if _POWER.fullmatch(mark) and (not mark.isdigit() or _BASE.search(before[-6:])):
        return mark.translate(_SUPERSCRIPTS) + space
    # An exponent such as "n+1" is kept; a list of notes, a dagger or an asterisk is not.
    if _EXPONENT.fullmatch(mark):
        return f"^({mark}){space}"
    return mark + space if mark in ("®", "™", "°") else space
