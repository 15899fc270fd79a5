"""The main job's stages over a stream of passages, a batch to a core."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any

from querist.checks.repeats import Repeats
from querist.checks.verdict import Reason
from querist.journal import Journal
from querist.records import KeyPhrase, Kind, Pair, Passage, Target
from querist.report import Report
from querist.rows import pair_id
from querist.runtime.hardware import in_order
from querist.settings import Settings
from querist.stages import load_checker, load_extractor, load_generator, load_quizmaker, provenance

# In characters. Batches start small, so that a short text still uses every core and the first
# pair comes soon. They depend on nothing but the input, since int8 results can vary with them.
_FIRST_BATCH, _FULL_BATCH, _GROWTH = 1000, 12_000, 1.3


@dataclass(frozen=True, slots=True)
class Candidate:
    """A pair with what it came from; it is kept if there is no reason against it."""

    pair: Pair
    passage: Passage
    phrase: KeyPhrase
    reasons: tuple[str, ...]


def batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    batch, size, room = [], 0, float(_FIRST_BATCH)
    for passage in passages:
        batch.append(passage)
        size += len(passage.text)
        if size >= room:
            yield batch
            batch, size, room = [], 0, min(room * _GROWTH, _FULL_BATCH)
    if batch:
        yield batch


class Pipeline:
    """One run. It remembers its questions, so that none is asked twice."""

    def __init__(
        self, settings: Settings, kinds: tuple[Kind, ...], report: Report, journal: Journal | None
    ) -> None:
        self._settings, self._kinds, self._report, self._journal = settings, kinds, report, journal
        self._extractor = load_extractor(settings)
        self._generator = load_generator(settings)
        self._checker = load_checker(settings)
        self._quizmaker = None if kinds == ("short",) else load_quizmaker(settings)
        self._recipe = journal and (provenance(settings), kinds)
        self._repeats = Repeats()

    def run(self, passages: Iterable[Passage]) -> Iterator[Candidate]:
        """The candidates that pass, in the order of their passages."""
        for size, made in in_order(self._work, batches(passages), self._settings.hardware.threads):
            self._report.passages += size
            self._report.made += len(made)
            # Of two questions that are alike, the better one stays.
            kept = {id(c) for c in sorted(made, key=lambda c: -c.pair.score) if self._keeps(c)}
            self._report.changed()
            yield from (candidate for candidate in made if id(candidate) in kept)

    def _work(self, passages: Sequence[Passage]) -> tuple[int, list[Candidate]]:
        if self._journal is None:
            return len(passages), self._candidates(passages)
        # Distractors come from the whole document, so a change anywhere in it counts.
        documents = {id(p.siblings): p.siblings for p in passages} if self._quizmaker else {}
        stored = self._journal.recall(
            (self._recipe, passages, list(documents.values())),
            lambda: [_packed(candidate, passages) for candidate in self._candidates(passages)],
        )
        return len(passages), [_unpacked(each, passages) for each in stored]

    def _candidates(self, passages: Sequence[Passage]) -> list[Candidate]:
        extracted = self._extractor.extract([passage.text for passage in passages])
        found = [(p, each) for p, many in zip(passages, extracted, strict=True) for each in many]
        targets = [Target(p.text, phrase.start, phrase.end, p.heading) for p, phrase in found]
        questions = self._generator.ask(targets)
        verdicts = self._checker.check(list(zip(questions, targets, strict=True)))
        made = [
            Candidate(_pair(p, phrase, question, verdict.score), p, phrase, verdict.reasons)
            for (p, phrase), question, verdict in zip(found, questions, verdicts, strict=True)
        ]
        if self._quizmaker:
            passed = [i for i, candidate in enumerate(made) if not candidate.reasons]
            sources = [(made[i].pair, made[i].passage) for i in passed]
            for i, item in zip(passed, self._quizmaker.items(sources, self._kinds), strict=True):
                reasons = () if item else (Reason.NO_ITEM,)
                made[i] = replace(made[i], pair=item or made[i].pair, reasons=reasons)
        return made

    def _keeps(self, candidate: Candidate) -> bool:
        pair, reasons = candidate.pair, candidate.reasons
        document = f"{pair.source}\n{pair.document_id}"
        if not reasons and not self._repeats.is_new(pair.question, pair.answer, document, pair.id):
            reasons = (Reason.REPEAT,)
        self._report.dropped.update(map(str, reasons[:1]))
        return not reasons


def _pair(passage: Passage, phrase: KeyPhrase, question: str, score: float) -> Pair:
    return Pair(
        id=pair_id(passage.document_id, passage.text, phrase.start, phrase.text, "short"),
        question=question,
        answer=phrase.text,
        context=passage.text,
        answer_start=phrase.start,
        source=passage.source,
        document_id=passage.document_id,
        locator=passage.locator,
        score=score,
    )


def _packed(candidate: Candidate, passages: Sequence[Passage]) -> list[Any]:
    """A candidate for the journal, without the text that its passage already has."""
    row = candidate.pair.to_row() | {"context": ""}
    return [passages.index(candidate.passage), row, astuple(candidate.phrase), candidate.reasons]


def _unpacked(stored: list[Any], passages: Sequence[Passage]) -> Candidate:
    index, row, phrase, reasons = stored
    row |= {"context": passages[index].text, "choices": tuple(row.get("choices", ()))}
    return Candidate(Pair(**row), passages[index], KeyPhrase(*phrase), tuple(reasons))
