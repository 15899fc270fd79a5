"""Checked pairs to items. Every choice that looks random is seeded by the pairs themselves."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from querist.quiz.cloze import cloze
from querist.quiz.distractors import Distractors
from querist.quiz.likeness import Vectors
from querist.quiz.options import capitalised, echoes_alone
from querist.quiz.surroundings import Analyses
from querist.quiz.truefalse import is_grounded, statements, with_article
from querist.records import Kind, Pair, Passage
from querist.rows import pair_id
from querist.runtime.encoder import Encoder
from querist.runtime.folder import ModelFolder
from querist.sentences import sentence_around
from querist.settings import Settings
from querist.stages import load_checker, load_parser
from querist.syntax.traces import TraceRecovery
from querist.syntax.words import words_of

_WRONG_OPTIONS = 3


class Quizmaker:
    """Safe from any thread."""

    def __init__(self, settings: Settings) -> None:
        self._parser, self._traces = load_parser(None, settings.hardware), TraceRecovery.load()
        # Always the embedded extractor: the thresholds of likeness are set for its states.
        vectors = Vectors(Encoder(ModelFolder.open("extractor"), settings.hardware))
        self._analyses = Analyses(self._parser, vectors)
        self._distractors = Distractors(self._analyses, vectors, load_checker(settings).reader)

    def items(
        self, sources: Sequence[tuple[Pair, Passage]], kinds: tuple[Kind, ...]
    ) -> list[Pair | None]:
        """An item for each short pair, in an even mix of `kinds`; None if no good one is made."""
        forms = [{kind: self._forms(kind, *source) for kind in kinds} for source in sources]
        rng = Random(" ".join(pair.id for pair, _ in sources))
        items: list[Pair | None] = [None] * len(sources)
        made: Counter[Kind] = Counter()
        blanked = set()
        # Pairs that suit the fewest kinds choose first, so that the others can even the mix.
        suited = [sum(map(bool, each.values())) for each in forms]
        for i in sorted(range(len(sources)), key=lambda i: (suited[i], -sources[i][0].score)):
            pair = sources[i][0]
            span = sentence_around(pair.context, pair.answer_start, pair.answer_end)
            sentence = pair.context, span
            if sentence in blanked:
                forms[i]["cloze"] = ()
            if open_kinds := [kind for kind in kinds if forms[i][kind]]:
                kind = min(open_kinds, key=lambda kind: (made[kind], kind == "short", rng.random()))
                made[kind] += 1
                items[i] = forms[i][kind][0]
                if kind == "cloze":
                    blanked.add(sentence)
        stated = [i for i, item in enumerate(items) if item and item.kind == "truefalse"]
        for i in rng.sample(stated, (len(stated) + rng.randrange(2)) // 2):
            items[i] = forms[i]["truefalse"][1]
        return items

    def spare_distractors(self, pair: Pair, passage: Passage, count: int) -> list[str]:
        """Up to `count` more wrong options for a pair, best first: none that it has already."""
        found = self._wrong_options(pair, passage, count + len(pair.choices))
        return [each for each in found if each not in pair.choices][:count]

    def _forms(self, kind: Kind, pair: Pair, passage: Passage) -> tuple[Pair, ...]:
        """The pair as an item of this kind, if it can be one. True/false gives false, then true."""
        if kind == "short":
            return (pair,)
        identity = pair_id(pair.document_id, pair.context, pair.answer_start, pair.answer, kind)
        item = replace(pair, id=identity, kind=kind)
        make = {"choice": self._choice, "cloze": self._cloze, "truefalse": self._truefalse}[kind]
        return make(item, passage)

    def _choice(self, item: Pair, passage: Passage) -> tuple[Pair, ...]:
        options = self._wrong_options(item, passage, _WRONG_OPTIONS)
        if len(options) < _WRONG_OPTIONS or echoes_alone(item.answer, options, item.question):
            return ()
        options.append(item.answer)
        Random(item.id).shuffle(options)
        return (replace(item, choices=tuple(options)),)

    def _wrong_options(self, pair: Pair, passage: Passage, count: int) -> list[str]:
        found = self._distractors.find(pair, passage, count)
        # Or "IP address" would be the one option with a capital.
        return list(map(capitalised, found)) if pair.answer[0].isupper() else found

    def _cloze(self, item: Pair, _passage: Passage) -> tuple[Pair, ...]:
        answer = self._analyses.mention_at(item)
        text = answer and cloze(item, answer.sentence)
        return (replace(item, question=text),) if text else ()

    def _truefalse(self, item: Pair, passage: Passage) -> tuple[Pair, ...]:
        widened = with_article(item)
        answer = self._analyses.mention_at(widened)
        if not answer or not is_grounded(item, answer):
            return ()
        if not (wrong := self._distractors.find(widened, passage, 1)):
            return ()
        tree = self._traces.restore(self._parser.parse([words_of(item.question)])[0])
        texts = statements(tree, widened, answer, wrong[0])
        return tuple(replace(item, question=text, truth=bool(i)) for i, text in enumerate(texts))
