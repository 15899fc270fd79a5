"""The ways in which a student who knows an answer might type it."""

import re
import unicodedata
from collections.abc import Callable, Iterator

from querist.records import Pair
from querist.writers.markup import one_line
from querist.writers.numbers import NUMBER_WORDS

_MAX_WORDINGS = 24
_KEYBOARD = str.maketrans("‘’“”‐‑–—−", "''\"\"-----")
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_IN_DIGITS = NUMBER_WORDS | {
    word: {1: "1st", 2: "2nd", 3: "3rd"}.get(rank, f"{rank}th")
    for rank, word in enumerate(_ORDINALS.split(), 1)
}
_RESPELLED = _IN_DIGITS | {digits: word for word, digits in _IN_DIGITS.items()}
# "In Paris" and "on the left", but not "in vitro"; "a cell", but not "A minor".
_LEADING = re.compile(r"(?:(?:[Ii]n|[Oo]n|[Aa]t) (?=[A-Z0-9]|the |an? )|(?:[Tt]he|[Aa]n|a) )")
_ACRONYM = r"[A-Z][A-Za-z]?[A-Z][A-Z0-9]{0,5}s?"
_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"


def bare(pair: Pair) -> str:
    """The answer without quotation marks, a closing stop, an article or an acronym after it."""
    text = one_line(pair.answer)
    if pair.context[: pair.answer_start].rstrip()[-1:] in ".?!":
        text = re.sub(r"^A (?=[a-z])", "a ", text)
    for _ in range(3):
        text = next(_trimmed(text), text)
    return re.sub(rf" \({_ACRONYM}\)$", "", text)


def wordings(pair: Pair) -> tuple[str, ...]:
    """The answer first, then its variants. Graders ignore case, so no two differ only in that."""
    found = [one_line(pair.answer), bare(pair), *_with_article(pair), *_other_names(pair)]
    changes: list[Callable[[str], Iterator[str]]]
    changes = [_trimmed, _on_a_keyboard, _unhyphenated, _renumbered, _redated]
    for change in changes:
        found += [variant for wording in dict.fromkeys(found) for variant in change(wording)]
    unique: dict[str, str] = {}
    for wording in filter(None, map(one_line, found)):
        unique.setdefault(wording.lower(), wording)
    return tuple(unique.values())[:_MAX_WORDINGS]


def _trimmed(text: str) -> Iterator[str]:
    if match := re.fullmatch(r"[\"“‘'](.+)[\"”’']|(.*[\w)\"”’])[.,;]", text):
        yield match[1] or match[2]
    elif match := _LEADING.match(text):
        yield text[match.end() :]


def _with_article(pair: Pair) -> Iterator[str]:
    """Where the source has one, in the answer or just before it, "the" is as good as "a"."""
    core = bare(pair)
    around = one_line(pair.context[max(0, pair.answer_start - 8) : pair.answer_end])
    if match := re.search(rf"\b(the|an?) {re.escape(core)}", around, re.IGNORECASE):
        yield f"{match[1].lower()} {core}"
        yield f"the {core}"
        if core[:1].islower() and not core.endswith("s"):
            yield f"{'an' if core[0] in 'aeiou' else 'a'} {core}"


def _other_names(pair: Pair) -> Iterator[str]:
    """A name's acronym or an acronym's name, if the source pairs them and the question has none."""
    core, asked = bare(pair), one_line(pair.question).casefold()
    near = one_line(pair.context[max(0, pair.answer_start - 120) : pair.answer_end + 20])
    for match in re.finditer(rf" \(({_ACRONYM})\)", near):
        acronym = match[1]
        initials = acronym.removesuffix("s").lower()
        words = near[: match.start()].split()[-len(initials) :]
        name = " ".join(words)
        spelled = "".join(word[0] for word in words).lower() == initials
        if spelled and core in (name, acronym):
            names = [name, acronym, f"{name} ({acronym})"]
            if not any(re.search(rf"\b{re.escape(other.casefold())}\b", asked) for other in names):
                yield from names


def _on_a_keyboard(text: str) -> Iterator[str]:
    plain = unicodedata.normalize("NFD", text.translate(_KEYBOARD))
    yield unicodedata.normalize("NFC", plain)
    plain = re.sub("(?<=[A-Za-z])[\u0300-\u036f]+", "", plain)
    # H₂O may be typed H2O, but 10² is not 102.
    yield re.sub("[₀-₉ﬀ-ﬆ]", lambda match: unicodedata.normalize("NFKC", match[0]), plain)
    yield text.replace("'", "’")  # What a phone's keyboard types.


def _unhyphenated(text: str) -> Iterator[str]:
    yield re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", " ", text)
    yield re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)


def _renumbered(text: str) -> Iterator[str]:
    match = re.fullmatch(r"((?:[Tt]he )?)(\S+)(\D*)", text)
    if match and match[2].lower() in _RESPELLED and not re.search(_MONTH, text):
        yield match[1] + _RESPELLED[match[2].lower()] + match[3]
    if match := re.fullmatch(r"(?i:over|more than) ([$£€]?\d.*)", text):
        yield from (f"over {match[1]}", f"more than {match[1]}")


def _redated(text: str) -> Iterator[str]:
    day, month = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", f"(?P<month>{_MONTH})"
    for order in (f"{day} {month}", f"{month} {day}"):
        if date := re.fullmatch(rf"{order}(?:,? (?P<year>\d{{4}}))?", text):
            for form in ("{day} {month} {year}", "{month} {day}, {year}", "{month} {day} {year}"):
                yield form.format_map(date.groupdict("")).rstrip(", ")
