"""Answers that are a quantity, such as "about 1,500 km", "$3 million" or "in 1969"."""

import re
from dataclasses import dataclass
from decimal import Decimal

_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: str(value) for value, word in enumerate(_ONES.split())} | {
    f"{tens}-{ones}".removesuffix("-zero"): f"{first}{second}"
    for first, tens in enumerate(_TENS.split(), 2)
    for second, ones in enumerate(_ONES.split()[:10])
}

_SMALL_SCALES = {"hundred": 100, "thousand": 1000}
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros"}
_QUANTITY = re.compile(
    r"(?:(?i:in|about|around|approximately|roughly|only|exactly) )?"
    r"(?P<currency>[$£€])?"
    # Not 007 or 1.2.3, which are names, nor 1,5, which could be several things.
    r"(?P<number>[-−]?(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]*|0)(?:\.[0-9]+)?|[A-Za-z-]+\b)"
    r"(?: (?P<scale>hundred|thousand|million|billion|trillion)\b)?"
    r"(?P<unit>.*)"
)
# Not a bare "s", as in 1990s, nor "G" or "D", as in 5G and 3D.
_MEASURE = re.compile(
    r"%|per ?cent|° ?[CF]?|degrees?(?: Celsius| Fahrenheit| [CF])?|dollars|pounds|euros|cents"
    r"|(?:square |cubic )?(?:kilo|mega|giga|tera|centi|milli|micro|nano)?"
    r"(?:(?:met(?:er|re)|lit(?:er|re)|gram|second|byte|bit|joule|watt|volt|calorie|mile|yard"
    r"|acre|ton|tonne|ounce|gallon|minute|hour|day|week|month|year)s?|inch(?:es)?|foot|feet|hertz)"
    r"(?: per (?:second|minute|hour|day|year))?"
    r"|(?:[kcmµμn]?m|[kmµμ]?g|m?L|ml|[mµμn]s|k?J|k?cal|mol|[kMG]?Hz|[KkMGT]B|[KkMG]bps|[kM]W|mph"
    r"|kPa|atm|ft|lbs?|oz)[²³]?(?:/(?:s|h|mol|m?L|c?m[²³3]))?"
)
_COUNTING = re.compile(r"\bhow many\b", re.IGNORECASE)
_EXACT_DIGITS = 15  # What the importers' floating point keeps.


@dataclass(frozen=True, slots=True)
class Quantity:
    """A plain decimal, and the unit that a student must be told, if any."""

    value: str
    unit: str = ""


def as_quantity(answer: str, question: str) -> Quantity | None:
    """None unless the number is all that the question asks for: a unit must give nothing away."""
    match = _QUANTITY.fullmatch(answer.removesuffix("."))
    if not match:
        return None
    number, unit = match["number"], match["unit"].strip()
    value = NUMBER_WORDS.get(number.lower(), number.replace(",", "").replace("−", "-"))
    if not 0 < sum(map(str.isdigit, value)) <= _EXACT_DIGITS:
        return None
    if unit and not _MEASURE.fullmatch(unit):
        # "How many layers ...?" is answered by "four layers" and by "four" alike.
        if not (match["unit"].startswith(" ") and _is_counted(unit, question)):
            return None
        unit = ""
    unit = "percent" if unit == "%" else unit
    if match["currency"]:
        if unit:
            return None
        unit = _CURRENCIES[match["currency"]]
    if match["scale"] in _SMALL_SCALES:
        value = f"{(Decimal(value) * _SMALL_SCALES[match['scale']]).normalize():f}"
    elif match["scale"]:
        unit = f"{match['scale']}s" + (f" of {unit}" if unit else "")
    return Quantity(value, unit)


def _is_counted(things: str, question: str) -> bool:
    asked = _COUNTING.split(question.casefold(), maxsplit=1)[1:]
    words = things.casefold().split()
    # The last word is the noun: not so in "two or more layers", "one third" or "3 and 4".
    plain = all(word.isalpha() and word not in ("or", "and", "to", "of") for word in words)
    nouns = re.findall(r"\w+", asked[0])[:4] if asked else []
    return plain and words[-1].removesuffix("s") in [noun.removesuffix("s") for noun in nouns]
