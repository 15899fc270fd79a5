"""Usable questions made unusable, in the ways that generators go wrong."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from querist.checks.alignment import is_content
from querist.metrics.answers import token_f1
from querist.training.verdicts import Judged

_OTHER_WORDS = {"What": ["When", "Why"], "Who": ["When", "Where"], "When": ["Who", "Where"]}
_OPENING = re.compile(r"(What|Who|When)(?= (is|are|was|were|do|does|did)\b)")
_SHARE = 0.2


def corruptions(judged: Sequence[Judged], seed: int) -> list[Judged]:
    """Spoilt wordings of some usable questions, and wrong answers for some others."""
    rng, made = Random(seed), []
    usable = [each for each in judged if each.usable]
    for each, other in zip(usable, usable[2:], strict=False):
        ours, theirs = each.target, other.target
        unlike = ours.context == theirs.context and not token_f1(ours.answer, theirs.answer)
        if unlike and rng.random() < _SHARE:
            made.append(replace(each, target=theirs, usable=False, origin="corruption"))
        elif rng.random() < _SHARE:
            corrupt = rng.choice([_wrong_word, _swapped_roles, _dropped_constraint])
            if (question := corrupt(each.question, rng)) != each.question:
                made.append(replace(each, question=question, usable=False, origin="corruption"))
    return made


def _wrong_word(question: str, rng: Random) -> str:
    found = _OPENING.match(question)
    return rng.choice(_OTHER_WORDS[found[1]]) + question[found.end() :] if found else question


def _swapped_roles(question: str, rng: Random) -> str:
    """Two words that follow articles or prepositions change places."""
    parts = re.split(r"(?:(?<= the )|(?<= a )|(?<= (?:an|of|by|in) ))(\w+)", question)
    places = [i for i in range(1, len(parts), 2) if is_content(parts[i].casefold())]
    if len(places) < 2:
        return question
    a, b = rng.sample(places, 2)
    parts[a], parts[b] = parts[b], parts[a]
    return "".join(parts)


def _dropped_constraint(question: str, _: Random) -> str:
    """All after the first noun goes: "What is the capital of Peru?" to "What is the capital?"."""
    return re.sub(r"^(\w+ (?:is|are|was|were) the [a-z]+) (?:of|that|for) .*", r"\1?", question)
