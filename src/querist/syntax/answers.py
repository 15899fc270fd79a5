"""An answer worded to stand where its wh-phrase stood: "1066" for "when" becomes "in 1066"."""

# ruff: noqa: SIM905

import re

from querist.syntax.lfg import DAYS, MONTHS
from querist.syntax.surface import joined, leaf, uncapitalised
from querist.syntax.trees import Tree
from querist.syntax.verbs import lemma

PREPOSITIONS = frozenset(
    """aboard above across after against along alongside amid among around as at atop before behind
    below beneath beside between beyond by despite during following for from in inside into near of
    off on onto outside over prior since through throughout to toward towards under underneath until
    upon via with within without""".split()
)
TIME_UNITS = frozenset("century date day decade era month period season time year".split())
SHARES = frozenset("fraction percent percentage portion proportion share".split())

_APPROXIMATE = re.compile(r"(?:around|between|from|over|under) [\d$£€]")
_NUMBER = re.compile(
    r"(?i).*(?:\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion|dozen|several|many"
    r"|few|more|no))"
)
_ORDINAL = re.compile(
    r"(?i)(?:the )?(?:\d+(?:st|nd|rd|th)|first|second|third|\w+(?:f|x|n|h|ur|ie)th)"
)
_ADJECTIVE = re.compile(r"\w{3,}(?:al|ic|ive|ous|ary|ish|ese|ian|lar|ble|ed)")
_BARE_TIME = re.compile(
    r"(?:when|while|once|whenever|last|next|every|each|today|yesterday|circa|c\.)\b.*"
    r"|(?:\w+ )+(?:ago|later|earlier|(?:after|before|prior|into)\b.*)|\w+(?<!ju)(?<!ear)ly"
)
_BARE_PLACE = re.compile(
    r"(?:\S+ ){0,4}(?:north|south|east|west)\w* of .*|(?:here|there|abroad|home|overseas|\w+where)"
    r"|(?:where|next to|close to|all over|out of) .*"
)
_MOTION = frozenset("emigrate flee go migrate move relocate retreat return send travel".split())
_FINITE = re.compile(
    r"^(?:he|she|it|they|we|you|i|there)\b|\b(?:is|are|was|were|has|have|had|do|does|did|can|could"
    r"|would|will|may|might|must|should)(?:n['’]t|not)?\b"
)


def wh_word(phrase: Tree) -> Tree | None:
    """The first of what, who, how and their kin in a phrase."""
    return next((word for word in phrase.leaves() if word.label.startswith("W")), None)


def tidy(answer: str) -> str:
    """An answer without the capital and full stop that it had from its own sentence."""
    answer = " ".join(answer.split()).rstrip(",;:")
    if not re.search(r"(?:\b[A-Za-z]|\b(?:Inc|Jr|Sr|Co|Ltd|Corp|etc))\.$", answer):
        answer = answer.removesuffix(".")
    first, _, rest = answer.partition(" ")
    article = first in {"The", "A", "An"} and not rest[:1].isupper()
    if rest and first.istitle() and (article or first.lower() in PREPOSITIONS | {"because"}):
        return f"{first.lower()} {rest}"
    return answer


def has_preposition(answer: str) -> bool:
    """True of "in Paris", but not of "over 300"."""
    return answer.split()[0] in PREPOSITIONS and not _APPROXIMATE.match(answer)


_SINGULAR_DETERMINER = re.compile(
    r"(an?|one|each|every) (?!few|lot|number|dozen|hundred|thousand)", re.I
)


def is_plural(answer: str) -> bool:
    """Judged by spelling alone, so names that end in s are taken as singular."""
    words = re.split(r" (?:of|in|from|with|for|on|to|that|who|which) |[(]", answer)[0].split()
    last = words[-1] if words else ""
    regular = re.fullmatch(r"[a-z-]+[^siu'’]s", last) and not last.endswith(("ics", "news"))
    plural = bool(regular) or last in {"people", "children", "men", "women"}
    return "and" in words or (plural and not _SINGULAR_DETERMINER.match(answer))


def nominal(phrase: Tree, answer: str) -> str:
    """The answer in place of a wh-phrase: "which city", "how many ships", "in whose time"."""
    asking = wh_word(phrase)
    words = phrase.leaves()
    at = next((p for p, word in enumerate(words) if word is asking), 0)
    before = [uncapitalised(word) for word in words[:1] if at] + words[1:at]
    if before and before[0].label == "RB":  # "approximately how many"
        before = []
    if before and before[-1].label in {"IN", "TO"} and has_preposition(answer):
        before.pop()
    return joined([*before, leaf(_noun_phrase(words[at:], answer))])


def _noun_phrase(words: list[Tree], answer: str) -> str:
    lower = [word.word.lower() for word in words]
    owner = next((p for p, word in enumerate(words) if word.label in {"POS", "WP$"}), None)
    # In "what share of Peru's land", the possessor is not what is asked for.
    if owner is not None and "of" not in lower[:owner]:
        if _mentions(answer, words[owner + 1 :]):
            return answer
        owns = re.search(r"['’]s?$|^(?:his|her|its|their)$", answer)
        return f"{answer}{'' if owns else chr(39) + 's'} {joined(words[owner + 1 :])}".strip()
    rest = words[2:]
    if not rest and len(words) == 2 and _ORDINAL.fullmatch(answer) and words[1].label == "NN":
        return f"the {re.sub('(?i)^the ', '', answer)} {words[1].word}"
    if not rest or _mentions(answer, rest) or " of " in answer:
        return answer
    if lower[2] == "of" and (lower[1] in SHARES or lower[0] == "how"):
        return f"{answer} {joined(rest)}"
    if lower[:2] == ["how", "many"] and _NUMBER.fullmatch(answer):
        if answer.lower() in {"one", "1"} and rest[-1].label == "NNS":
            rest = [*rest[:-1], leaf(lemma(rest[-1].word, "VBZ"))]
        return f"{answer} {joined(rest)}"
    if lower[1] in {"kind", "type", "sort", "form", "kinds", "types"} and lower[2] == "of":
        return f"{answer} {joined(rest[1:])}" if _ADJECTIVE.fullmatch(answer) else answer
    return answer


def _mentions(answer: str, words: list[Tree]) -> bool:
    said = answer.lower().split()
    return any(word.label.startswith("NN") and word.word.lower() in said for word in words)


def adverbial(asked: str, answer: str, verb: str, preposition: str | None) -> str | None:
    """The answer to `asked` ("when", "how long"...) as an adjunct of `verb`, if it can be one."""
    lower = answer.lower()
    opening = lower.split()[0]
    if has_preposition(answer) or opening in {"because", "due", "so", "owing", "thanks", "using"}:
        return answer
    if preposition is None:
        preposition = _preposition(asked, lower, verb)
    return None if preposition is None else f"{preposition} {answer}".strip()


def _preposition(asked: str, answer: str, verb: str) -> str | None:
    """The empty string if the answer needs none, and None if there is no telling which."""
    words = re.findall(r"\w+", answer)
    if asked == "when":
        return "" if _BARE_TIME.fullmatch(answer) or _APPROXIMATE.match(answer) else _time(answer)
    if asked == "where":
        return "" if _BARE_PLACE.fullmatch(answer) else "to" if verb in _MOTION else "in"
    if asked == "why":
        if _FINITE.search(answer):
            return "because"
        # With an -ed word, "the river flooded" and "the flooded river" cannot be told apart.
        noun = re.match(r"(?:the|an?|his|her|its|their|lack) ", answer) or len(words) <= 2
        return "because of" if noun and not re.search(r"ed\b", answer) else None
    if asked == "how":
        if len(words) == 1 and (verb in {"be", "feel", "look"} or answer.endswith("ly")):
            return ""
        return "by" if words and words[0].endswith("ing") else None
    lasting = asked == "how long" and verb not in {"be", "last", "take"}
    return "for" if lasting and not answer.endswith("ago") else ""


def _time(answer: str) -> str:
    words = set(re.findall(r"\w+", answer))
    if re.search(r"\d:\d\d|\b[ap]\.?m\b|o'clock|^(?:the )?(?:age|end|start|beginning)\b", answer):
        return "at"
    if words & {"noon", "midnight", "night", "dawn", "dusk", "birth"}:
        return "at"
    if words & DAYS or (words & MONTHS and re.search(r"\b\d\d?(?:st|nd|rd|th)?\b", answer)):
        return "on"
    seasons = {"spring", "summer", "autumn", "fall", "winter", "century", "centuries"}
    return "in" if words & (MONTHS | seasons) or re.search(r"\d{3}", answer) else "during"
