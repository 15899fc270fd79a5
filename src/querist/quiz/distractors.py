"""Wrong answers of the right one's type, form, case and length, best first."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from random import Random

import numpy as np

from querist.checks.reader import Reader
from querist.quiz import options
from querist.quiz.families import relatives
from querist.quiz.likeness import Vectors, cosines, stems
from querist.quiz.mentions import Mention
from querist.quiz.names import Names
from querist.quiz.neighbours import is_numeric, neighbours
from querist.quiz.rivals import Rivals, has_other_answers, overlaps
from querist.quiz.surroundings import Analyses, related
from querist.records import Pair, Passage
from querist.runtime.tokens import Floats
from querist.sentences import sentence_around

_SHORTLIST, _NAMES = 20, 40
# A phrase's fit is its likeness to the answer in context, plus that in meaning, plus these.
_SAME_HEAD, _RECURS, _SAME_OPENER, _OTHER_LENGTH = 0.35, 0.08, 0.05, -0.15
_SAME_TYPE, _IN_FAMILY = 0.2, 1.5
_GOOD_FIT = 0.7
# Most synonyms are closer than this in meaning, and most other things of one kind are not.
_SYNONYM = 0.58
_ASKS_WHO = re.compile(
    r"(?i)(?:^|, )(?:\w+ )?who(?:m|se)?\b|\b(?:what|which) (?:person|individual)"
)


class Distractors:
    def __init__(self, analyses: Analyses, vectors: Vectors, reader: Reader) -> None:
        self._analyses, self._vectors, self._reader = analyses, vectors, reader
        self._names = Names(vectors)

    def find(self, pair: Pair, passage: Passage, count: int) -> list[str]:
        """Up to `count`, each checked against the answer and against those before it."""
        context, start, end = pair.context, pair.answer_start, pair.answer_end
        if has_other_answers(pair):
            return []
        if is_numeric(pair.answer):
            first, stop = sentence_around(context, start, end)
            before, after = context[first:start], context[end:stop]
            rng = Random(f"{pair.id} neighbours")
            found = neighbours(pair.answer, pair.question, before, after, rng)
            return [options.article_mended(each) for each in found[:count]]
        answer = self._analyses.mention_at(pair)
        if not answer or not (options.can_be_option(answer) or relatives(answer.text)):
            return []
        chosen: list[str] = []
        for phrase in self._checked(pair, answer, related(passage), 2 * count + 2):
            if not any(overlaps(phrase, other) for other in chosen):
                chosen.append(phrase)
        return [options.dressed(phrase, answer, pair) for phrase in chosen[:count]]

    def _checked(self, pair: Pair, answer: Mention, texts: Sequence[str], count: int) -> list[str]:
        """Of the `count` phrases that fit best, those that are not right too."""
        sentences = [each.text for text in texts for each in self._analyses.sentences(text)]
        rivals = Rivals(pair, answer.text, answer.sentence.text, sentences)
        fits = self._fits(pair, answer, texts)
        ranked = sorted(fits, key=fits.__getitem__, reverse=True)
        shortlist = list(islice((p for p in ranked if not rivals.by_wording(p)), _SHORTLIST))
        alike = self._vectors.in_meaning(answer.text, shortlist).tolist()
        scored = [
            (fits[phrase] + meaning, phrase)
            for phrase, meaning in zip(shortlist, alike, strict=True)
            if meaning < _SYNONYM or _are_told_apart(phrase, answer)
        ]
        best = [phrase for fit, phrase in sorted(scored, reverse=True) if fit >= _GOOD_FIT][:count]
        right = rivals.by_reading(self._reader, best) if best else []
        return [phrase for phrase, is_right in zip(best, right, strict=True) if not is_right]

    def _fits(self, pair: Pair, answer: Mention, texts: Sequence[str]) -> dict[str, float]:
        """The phrases of the answer's form and type, with how well each would fill its place."""
        mentions = [each for text in texts for each in self._analyses.mentions(text)]
        groups: dict[str, list[tuple[Mention, Floats]]] = defaultdict(list)
        for mention, vector in mentions:
            if options.is_comparable(mention, answer):
                groups[mention.text].append((mention, vector))
        if family := relatives(answer.text):
            rng = Random(pair.id)
            return {each: _IN_FAMILY + (each in groups) + rng.random() / 4 for each in family}
        fits: dict[str, float] = {}
        if groups:
            own = self._analyses.vector(pair.context, answer)
            centre = np.mean([vector for _, vector in mentions], axis=0)
            for text, group in groups.items():
                uses, vectors = zip(*group, strict=True)
                if options.takes_article(uses, answer, pair):
                    role = float(cosines(own, np.array(vectors), centre).max())
                    fits[text] = role + _bonus(uses, answer)
        if answer.form == "name" and fits:
            named = [mention for mention, _ in mentions if mention.form == "name"]
            fits = self._same_type(answer.text, pair.question, fits, named)
        return fits

    def _same_type(
        self, answer: str, question: str, fits: dict[str, float], named: Sequence[Mention]
    ) -> dict[str, float]:
        best = sorted(fits, key=fits.__getitem__, reverse=True)[:_NAMES]
        full = [each.text for each in named if each.text.split()[-1] in (answer, *best)]
        names = list(dict.fromkeys([answer, *best, *full]))
        types = dict(zip(names, self._names.types(names), strict=True))
        # Nobody is "the John Smith".
        things = {each.text for each in named if each.article in ("a", "the")}
        types |= {name: "thing" for name in things if types.get(name) == "person"}
        wanted = types[answer]
        if wanted == "thing" and answer not in things and _ASKS_WHO.search(question):
            wanted = "person" if answer.split()[-1].istitle() else wanted
        # A member of a closed set, such as a country, may well contain the answer.
        alike = {n: fits[n] + _SAME_TYPE for n in best if types[n] == wanted and not relatives(n)}
        if wanted != "person":
            return alike
        # People go by their full names or their surnames, as the answer does.
        if " " in answer:
            return {name: fit for name, fit in alike.items() if " " in name}
        return {name.split()[-1]: fit for name, fit in alike.items()}


def _are_told_apart(phrase: str, answer: Mention) -> bool:
    """Names, and terms with one head, are close in meaning without being synonyms."""
    shared = stems(phrase) & stems(answer.text)
    return bool(answer.form == "name" or shared or relatives(answer.text))


def _bonus(uses: Sequence[Mention], answer: Mention) -> float:
    use = uses[0]
    head, answer_head = (stems(each.sentence.words[each.head]) for each in (use, answer))
    return (
        _SAME_HEAD * (head == answer_head)
        + _RECURS * min(len(uses) - 1, 2)
        + _SAME_OPENER * any(each.opener == answer.opener for each in uses)
        + _OTHER_LENGTH * (len(use.text.split()) != len(answer.text.split()))
    )
