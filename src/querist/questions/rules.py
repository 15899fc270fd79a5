"""Heilman and Smith's (2010) questions: simplify, swap the answer for a wh-phrase, and invert."""

# ruff: noqa: SIM905

import re
from collections.abc import Sequence
from dataclasses import dataclass

from querist.records import Target
from querist.sentences import Span, sentence_around
from querist.syntax.conventions import PUNCTUATION
from querist.syntax.heads import head_leaf, main_verbs
from querist.syntax.lfg import DAYS, MONTHS
from querist.syntax.located import Located, SentenceParser, main_words, parse_words
from querist.syntax.simplify import FINITE, movable, simple_clauses, trimmed
from querist.syntax.surface import leaf, sentence, spell, uncapitalised
from querist.syntax.trees import Tree
from querist.syntax.verbs import inflect, lemma

_YEAR = re.compile(r"(?:1\d|20)\d\ds?|century|bce?|ad|ago")
_MONEY = re.compile(r".*[$£€¥]|dollars|euros|pounds")
_TITLES = frozenset("dr. emperor general king lord mr. mrs. ms. pope president queen sir".split())
_NOT_PEOPLE = re.compile(
    r"act|africa|america|asia|bay|church|city|college|company|council|county|court|empire|europe"
    r"|hall|inc\.?|islands?|kingdom|lake|los|museum|new|north|ocean|park|party|river|san|school|sea"
    r"|east|group|house|west|south|states|street|university|valley|war|[a-z]*\d.*"
)
_ADVERBS = {"time": ("when", {"in", "on", "at", "during"}), "name": ("where", {"in", "at"})}
_DO = {"VBD": "did", "VBZ": "does", "VBP": "do"}


class RulesGenerator:
    """An answer that cannot move is asked about where it stands: "It lies north of what?"."""

    def __init__(self, parser: SentenceParser) -> None:
        self._parser = parser

    def ask(self, targets: Sequence[Target]) -> list[str]:
        places = [(target.context, _words_around(target)) for target in targets]
        distinct = list(dict.fromkeys(places))
        parsed = dict(zip(distinct, parse_words(self._parser, distinct), strict=True))
        return [_ask(t, parsed[place]) for t, place in zip(targets, places, strict=True)]


def _words_around(target: Target) -> tuple[Span, ...]:
    answer = (target.start, target.end)
    return main_words(target.context, sentence_around(target.context, *answer), keep=answer)


@dataclass(frozen=True, slots=True)
class _Question:
    """Lower `faults` rank first: a wh-phrase left in place, a vague subject, extreme length."""

    faults: float
    words: list[Tree]


def _ask(target: Target, pieces: list[Located]) -> str:
    for piece in pieces:
        answer = {
            number
            for number, (start, end) in piece.offsets.items()
            if start < target.end and end > target.start
        }
        marks = {id(word) for word in piece.tree.leaves() if word.label in PUNCTUATION}
        if answer := answer - marks or answer:
            opening = next((word for word in piece.tree.leaves() if word.word[0].isalnum()), None)
            clauses = [trimmed(clause, answer) for clause in simple_clauses(piece.tree)]
            options = [q for clause in clauses for q in _moved(clause, answer)]
            options += [_in_place(tree, answer) for tree in clauses if _holds(tree, answer)]
            options = options or [_in_place(trimmed(piece.tree, answer), answer)]
            words = min(options, key=lambda option: option.faults).words
            return sentence([uncapitalised(w) if w is opening else w for w in words], "?")
    return "What?"


def _holds(phrase: Tree, answer: set[int]) -> bool:
    return answer <= set(map(id, phrase.leaves()))


def _ranked(words: list[Tree], faults: float) -> _Question:
    pronouns = sum(word.label == "PRP" for word in words)
    return _Question(faults + pronouns + abs(len(words) - 11) / 10, words)


def _moved(clause: Tree, answer: set[int]) -> list[_Question]:
    questions = []
    for phrase, mother in movable(clause):
        whole = mother if mother.category == "PP" and not _holds(phrase, answer) else phrase
        if not _holds(whole, answer) or not answer.intersection(map(id, phrase.leaves())):
            continue
        wh = _wh_phrase(phrase, answer)
        if wh is None:
            continue
        gone = whole
        if mother.category == "PP" and len(wh) == 1:
            adverb, prepositions = _ADVERBS.get(_kind(phrase.leaves()), ("", set()))
            if mother.words()[0].lower() in prepositions:
                wh, gone = [leaf(adverb)], mother
        subject, predicate = clause.branches
        rest = _after_subject(predicate, wh) if phrase is subject else _inverted(clause, gone)
        questions.append(_ranked(wh + rest, 0))
    return questions


def _in_place(tree: Tree, answer: set[int]) -> _Question:
    nouns = [node for node in tree.walk() if node.category == "NP" and _holds(node, answer)]
    if nouns and (wh := _wh_phrase(nouns[-1], answer)):
        return _ranked(spell(tree, {id(nouns[-1]): wh}), 3)
    words = [word for word in tree.leaves() if id(word) in answer]
    changes: dict[int, list[Tree]] = {id(word): [] for word in words}
    if words:
        changes[id(words[0])] = [
            leaf("do what" if words[0].label == "VB" and words[0].word.islower() else "what")
        ]
    return _ranked(spell(tree, changes), 3)


def _wh_phrase(phrase: Tree, answer: set[int]) -> list[Tree] | None:
    """What asks for the answer as this phrase; None if it is buried in one of its modifiers."""
    words = phrase.leaves()
    inside = [at for at, word in enumerate(words) if id(word) in answer]
    asked, before, after = [words[at] for at in inside], words[: inside[0]], words[inside[-1] + 1 :]
    kind = _kind(asked)
    if any(word.label in {"IN", "TO", "CC", ",", "WDT", "WP"} for word in before[1:]):
        return None
    if after and after[0].label == "POS":
        return [leaf("whose"), *after[1:]]
    if kind == "number":
        return [leaf("how many"), *after]
    if kind == "share":
        return [leaf("what percentage"), *after]
    if phrase.category == "NP" and id(head_leaf(phrase)) not in answer and after:
        return None if after[0].label in {"CC", ","} else [leaf("what"), *after]
    if any(word.label == "CC" for word in after[:1]):
        return None
    return [leaf({"person": "who", "money": "how much"}.get(kind, "what"))]


def _kind(words: list[Tree]) -> str:
    """What a phrase names, by its tags and spelling; the original used a supersense tagger."""
    lower = [word.word.lower() for word in words]
    tags = [word.label for word in words]
    if any(_MONEY.fullmatch(word) for word in lower):
        return "money"
    if lower[-1] in {"%", "percent"}:
        return "share"
    calendar = any(word.word.istitle() and word.word.lower() in MONTHS | DAYS for word in words)
    if len(words) <= 6 and (calendar or any(map(_YEAR.fullmatch, lower))):
        return "time"
    if tags[-1] == "CD" and "NNP" not in tags:
        return "number"
    if set(tags) == {"NNP"} and not any(map(_NOT_PEOPLE.fullmatch, lower)):
        return "person" if lower[0] in _TITLES or 2 <= len(words) <= 3 else "name"
    return "name" if tags[-1] in {"NNP", "NNPS"} else "thing"


def _after_subject(predicate: Tree, wh: list[Tree]) -> list[Tree]:
    """The verb phrase, agreeing with a bare "who" or "what"."""
    bare = len(wh) == 1 and wh[0].word != "how many"
    plural = [verb for verb in main_verbs(predicate) if bare and verb.label == "VBP"]
    changes = {id(verb): [leaf(inflect(lemma(verb.word, "VBP"), "VBZ"))] for verb in plural}
    return spell(predicate, changes)


def _inverted(clause: Tree, gone: Tree) -> list[Tree]:
    """The clause without the moved phrase, led by its auxiliary or by "do"."""
    predicate = clause.branches[1]
    verbs = main_verbs(predicate)
    first = verbs[0]
    base = lemma(first.word, first.label)
    helps = base in {"have", "do"} and any(child.category == "VP" for child in predicate.branches)
    changes: dict[int, list[Tree]] = {id(gone): []}
    if first.label == "MD" or base == "be" or helps:
        # Parted from "n't", "ca" and "wo" are words again.
        changes |= {id(w): [leaf("not")] for w in predicate.branches if w.word in {"n't", "n’t"}}
        auxiliary = leaf(base) if first.label == "MD" else first
        return [auxiliary, *spell(clause, changes | {id(first): []})]
    changes |= {id(v): [leaf(lemma(v.word, v.label))] for v in verbs if v.label in FINITE}
    return [leaf(_DO.get(first.label, "did")), *spell(clause, changes)]
