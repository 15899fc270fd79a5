"""Wrong numbers and dates, written as the right one is.

The options are four rungs in a row of one ladder and the answer is on any of them, so it is
neither the middle one nor the odd one out.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from querist.checks.wording import content_words
from querist.quiz.families import MONTHS
from querist.writers.numbers import NUMBER_WORDS

_CARDINALS = list(NUMBER_WORDS)
_ORDINALS = re.findall(
    r"\w+",
    """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""",
)
_NUMERAL = re.compile(
    r"(?<![^\W_])(?:(?<![^\W\d]-)|(?<=mid-))(?:(?P<digits>(?:[0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,15})"
    r"(?:\.[0-9]{1,9})?)(?P<ending>(?:st|nd|rd|th|['’]?s)\b)?(?![0-9])"
    rf"|(?i:{'|'.join(reversed(_CARDINALS + _ORDINALS))})\b)",
)
_MONTH = re.compile(rf"\b(?:{'|'.join(f'{m}|{m[:3]}' for m in MONTHS)})\b")
_RANGE = re.compile(r" ?[-–] ?|%? (?:to|and|or|until) [$£€]?")
# If "over 90" is right then so is "over 80".
_BOUND = re.compile(
    r"\b(?:than|over|under|above|below|least|most|up to|before|after|within|exceed\w*) \W?$", re.I
)
_HEDGE = re.compile(r"\b(?:about|around|approximately|roughly|nearly|almost|some|circa)\b|~", re.I)
_OPENING = re.compile(
    r"(?:(?:in|on|at|by|for|from|since|between|during|until|every|the|an?|only|just|early|late"
    rf"|mid|age|of|year|{_HEDGE.pattern})[ -]?)*[A-Z]{{0,3}}\W?",
    re.I,
)
_PER_CENT = re.compile(r" ?(?:%|per ?cent)")
_RANKED = re.compile(r"$|[ -](?:century|centuries|grade|place|generation|floor|year|day|largest)")
_PART = re.compile(
    rf"[ -](?:of|another|half|quarter|hundredth|thousandth|{'|'.join(_ORDINALS[3:])})"
)
_MEASURES = re.compile(r"(?i)\b(?:how|value|rate|ratio|average|percent|ph\b|mass|score|magnitude)")
_MOST_WORDS = 6
_RUNGS = 8
# Not read from the clock, so that the same text always gives the same items.
_LATEST_YEAR = 2025


@dataclass(frozen=True, slots=True)
class _Numeral:
    """A number in a text. `value` counts in its last decimal place: 314 for 3.14."""

    match: re.Match[str]

    @property
    def names(self) -> list[str]:
        """The words that count as this one does; none for digits."""
        word = self.match[0].casefold()
        return next((names for names in (_CARDINALS, _ORDINALS) if word in names), [])

    @property
    def value(self) -> int:
        digits = self.match["digits"]
        return int(re.sub(r"\D", "", digits)) if digits else self.names.index(self.match[0].lower())

    @property
    def before(self) -> str:
        return self.match.string[: self.match.start()]

    @property
    def after(self) -> str:
        return self.match.string[self.match.end() :]

    @property
    def is_ordinal(self) -> bool:
        return self.names is _ORDINALS or self.match["ending"] in ("st", "nd", "rd", "th")

    @property
    def is_year(self) -> bool:
        counts = re.match(r" ?%| (?!to\b|and\b|or\b|until\b)[a-z]", self.after)
        shaped = re.fullmatch(r"1\d{3}|20\d\d", self.match["digits"] or "")
        return bool(shaped and not counts and not self.before.endswith(tuple("$£€")))

    @property
    def places(self) -> int:
        return len(self.match[0].partition(".")[2])

    def written(self, value: int) -> str:
        if self.names:
            return (
                self.names[value].capitalize() if self.match[0][0].isupper() else self.names[value]
            )
        whole, part = divmod(value, 10**self.places)
        grouped = "," in self.match[0] or self.value < 1000 * 10**self.places
        text = f"{whole:{',' * grouped}}" + (f".{part:0{self.places}}" if self.places else "")
        if not self.is_ordinal:
            return text + (self.match["ending"] or "")
        endings = {} if value % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
        return text + endings.get(value % 10, "th")


def is_numeric(answer: str) -> bool:
    """Whether the answer is a number or date, so that only another one can stand beside it."""
    first = _NUMERAL.search(answer)
    if not first or len(answer.split()) > _MOST_WORDS:
        return False
    numeral = _Numeral(first)
    if numeral.names is _ORDINALS and not _RANKED.match(numeral.after):
        return False
    if numeral.names and (_PART.match(numeral.after) or numeral.after[1:2].isupper()):
        return False
    opening = _MONTH.sub("", numeral.before).lstrip(". ")
    return bool(_OPENING.fullmatch(opening) or _BOUND.search(opening))


def neighbours(answer: str, question: str, before: str, after: str, rng: Random) -> list[str]:
    """Other values for a numeric answer, which stands between `before` and `after` in its sentence.

    The first three go together as an item's distractors; the rest are spare. There are none if
    the answer is a bound, or holds several numbers that are not a date or a range.
    """
    varied = _varied(_numerals(answer), question)
    if not varied or _BOUND.search(before[-20:] + varied[0].before) or _is_label(varied, question):
        return []
    if varied[0].is_ordinal and re.search(r"\b(?:a|one)[ -]$", before):  # a fraction
        return []
    low, width = varied[0], varied[-1].value - varied[0].value
    rough = bool(_HEDGE.search(before[-15:] + answer))
    floor, ceiling = _limits(low, varied[-1].after + after, question)
    # The sentence's other numbers may be right too, as in "in 1990 and 1995".
    taken = {numeral.value for numeral in _numerals(f"{before} {after} {question}")}
    ladder = _ladder(low, width, rough, ceiling - width, rng)
    rungs = [value for value in ladder if floor <= value <= ceiling - width and value not in taken]
    below = sorted((value for value in rungs if value < low.value), reverse=True)
    above = sorted(value for value in rungs if value > low.value)
    ranks = [rank for rank in range(4) if rank <= len(below) and 3 - rank <= len(above)]
    if not ranks:
        return []
    rank = rng.choice(ranks)
    first = below[:rank] + above[: 3 - rank]
    rng.shuffle(first)
    spare = sorted(below[rank:] + above[3 - rank :], key=lambda value: abs(value - low.value))
    return [_shifted(answer, varied, value - low.value) for value in first + spare]


def _numerals(text: str) -> list[_Numeral]:
    return [_Numeral(match) for match in _NUMERAL.finditer(text)]


def _varied(numerals: list[_Numeral], question: str) -> list[_Numeral]:
    """The number to change, or both ends of a range."""
    if len(numerals) == 2 and _MONTH.search(numerals[0].match.string) and numerals[1].is_year:
        year_is_asked = numerals[1].match[0] not in content_words(question)
        return [numerals[year_is_asked]]
    if len(numerals) == 2:
        low, high = numerals
        joined = _RANGE.fullmatch(low.after[: high.match.start() - low.match.end()])
        return numerals if joined and low.places == high.places and low.value < high.value else []
    if len(numerals) != 1 or re.match(r"0\d", numerals[0].match[0]):
        return []
    # "One year" would need its noun changed too.
    only = numerals[0]
    return [] if only.value == 1 and not only.is_ordinal and _counts_nouns(only) else numerals


def _is_label(varied: list[_Numeral], question: str) -> bool:
    """True of "802.11" as a standard's name, and of "two or more": neither has neighbours."""
    last = varied[-1]
    measured = re.search(r"[^\W\d]|[%$£€°]", last.match.string) or _MEASURES.search(question)
    return bool((last.places and not measured) or re.match(r" or [a-z]|\+", last.after))


def _counts_nouns(numeral: _Numeral) -> bool:
    return not numeral.places and bool(re.match(r" (?!per ?cent)[a-z]{3}", numeral.after))


def _limits(numeral: _Numeral, after: str, question: str) -> tuple[int, int]:
    value = numeral.value
    floor = 2 if _counts_nouns(numeral) and not numeral.is_ordinal else 1
    ceilings = [len(numeral.names) - 1] if numeral.names else [10**30]
    if numeral.is_year:
        ceilings.append(_LATEST_YEAR)
    elif _MONTH.search(numeral.match.string):
        ceilings.append(max(value, 28))
    elif _PER_CENT.match(after) or "percent" in question:
        ceilings.append(100 * 10**numeral.places)
    elif re.match(r"[ -]century", after) or "century" in question:
        ceilings.append(21)
    elif re.match(r" ?(?:[ap]\.?m\b|o['’]clock)", after, re.I):
        ceilings.append(12)
    elif numeral.match["ending"] and not numeral.is_ordinal:
        ceilings.append(90)
    return floor, min(ceiling for ceiling in ceilings if ceiling >= value)


def _ladder(numeral: _Numeral, width: int, rough: bool, ceiling: int, rng: Random) -> Sequence[int]:
    """Values on both sides of the numeral's, as round as it is."""
    value, digits = numeral.value, str(numeral.value).rstrip("0")
    unit = min(value // int(digits), max(ceiling // 10, 1)) if value else 1
    binary = value >= 64 or re.match(r"[ -]b(it|yte)", numeral.after)
    if value.bit_count() == 1 and binary and not (width or numeral.is_year or ceiling <= 100):
        return [2**power for power in range(value.bit_length() + _RUNGS)]
    if numeral.match["ending"] and not numeral.is_ordinal:
        step = 100 if unit >= 100 and value < 2000 else 10
    elif numeral.is_year:
        step = rng.randint(1, min(max((_LATEST_YEAR - value) // 15, 1), 9))
        step = max(step, 10 * rough * (1 + value // unit % 2 * (unit >= 100) * 4))
    elif numeral.is_ordinal or (value <= 12 and not rough and value != 10):
        step = 1
    elif len(digits) == 1 and not width and (rough or int(digits) < 4) and ceiling > 20 * value:
        rounds = [n * unit * 10**power // 100 for power in range(5) for n in (1, 2, 5)]
        return [n for n in dict.fromkeys(rounds) if not value / 1.5 < n < value * 1.5]
    else:
        unit *= 5 if digits.endswith("5") and len(digits) > 1 else 1
        step = unit * max(round(value * rng.uniform(0.2 if rough else 0.1, 0.24) / unit), 1)
        if not rough and ceiling - value >= 3 * unit:
            step = min(step, (ceiling - value) // (3 * unit) * unit)
    step = max(step, width + (width < 3 and width > 0))
    return range(value - _RUNGS * step, value + _RUNGS * step + 1, step)


def _shifted(answer: str, numerals: list[_Numeral], shift: int) -> str:
    for numeral in reversed(numerals):
        start, end = numeral.match.span()
        answer = answer[:start] + numeral.written(numeral.value + shift) + answer[end:]
    return answer
