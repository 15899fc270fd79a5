"""The main job's stages over a stream of passages, a batch to a core."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any

from querist.checks.likelihood import Likelihood, load_likelihood
from querist.checks.repeats import Repeats
from querist.checks.verdict import Reason, Verdict
from querist.filters import Filters
from querist.journal import Journal
from querist.merit import clarity
from querist.records import KeyPhrase, Kind, Pair, Passage, Target
from querist.report import Report
from querist.rows import pair_id
from querist.runtime.hardware import chunked, in_order
from querist.settings import Settings
from querist.stages import load_checker, load_extractor, load_generator, load_quizmaker, provenance

# In characters. Batches start small, so that a short text still uses every core and the first
# pair comes soon. They depend on nothing but the input, since int8 results can vary with them.
_FIRST_BATCH, _FULL_BATCH, _GROWTH = 1000, 12_000, 1.3
_PHRASES_A_BATCH = 25
_UNWANTED = Verdict(0.0, (Reason.UNWANTED,))


@dataclass(frozen=True, slots=True)
class Found:
    """A key phrase in its passage."""

    passage: Passage
    phrase: KeyPhrase

    @property
    def target(self) -> Target:
        return Target(self.passage.text, self.phrase.start, self.phrase.end, self.passage.heading)


@dataclass(frozen=True, slots=True)
class Candidate:
    """A pair with what it came from; it is kept if there is no reason against it."""

    pair: Pair
    passage: Passage
    phrase: KeyPhrase
    reasons: tuple[str, ...]
    merit: float = 0.0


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
        self,
        settings: Settings,
        kinds: tuple[Kind, ...],
        report: Report,
        journal: Journal | None,
        filters: Filters,
    ) -> None:
        self._settings, self._kinds, self._report, self._journal = settings, kinds, report, journal
        self._filters = filters
        self._extractor = load_extractor(settings)
        self._generator = load_generator(settings)
        self._checker = load_checker(settings)
        self._quizmaker = None if kinds == ("short",) else load_quizmaker(settings)
        self._recipe = journal and (provenance(settings), kinds, filters)
        self._repeats = Repeats()

    def run(self, passages: Iterable[Passage]) -> Iterator[Candidate]:
        """The candidates that pass, in the order of their passages."""

        def work(batch: list[Passage]) -> tuple[int, list[Candidate]]:
            return len(batch), self._recalled(
                batch, (), lambda: self._candidates(self._find(batch))
            )

        for size, made in in_order(work, batches(passages), self._settings.hardware.threads):
            self._report.passages += size
            yield from self._kept(made)

    def phrases(self, passages: Sequence[Passage]) -> list[Found]:
        """The first stage alone, for a caller that chooses what to `ask`."""
        found: list[Found] = []
        work = in_order(self._find, batches(passages), self._settings.hardware.threads)
        for batch in work:
            found += batch
            self._report.changed()
        self._report.passages += len(passages)
        return found

    def prospect(self, found: Found) -> float:
        return self._checker.scorer.prospect(found.target)

    def ask(self, found: Sequence[Found]) -> Iterator[Candidate]:
        """The candidates that pass, each with its merit, which is too dear for a whole `run`."""
        likelihood = load_likelihood(self._settings.hardware)

        def work(batch: list[Found]) -> list[Candidate]:
            passages, phrases = zip(*((each.passage, each.phrase) for each in batch), strict=True)
            return self._recalled(passages, phrases, lambda: self._candidates(batch, likelihood))

        for made in in_order(
            work, chunked(found, _PHRASES_A_BATCH), self._settings.hardware.threads
        ):
            yield from self._kept(made)

    def _recalled(
        self,
        passages: Sequence[Passage],
        phrases: Sequence[KeyPhrase],
        work: Callable[[], list[Candidate]],
    ) -> list[Candidate]:
        if self._journal is None:
            return work()
        # Distractors come from the whole document, so a change anywhere in it counts.
        documents = {id(p.siblings): p.siblings for p in passages} if self._quizmaker else {}
        stored = self._journal.recall(
            (self._recipe, passages, phrases, list(documents.values())),
            lambda: [_packed(candidate, passages) for candidate in work()],
        )
        return [_unpacked(each, passages) for each in stored]

    def _find(self, passages: Sequence[Passage]) -> list[Found]:
        extracted = self._extractor.extract([passage.text for passage in passages])
        return [
            Found(p, each) for p, many in zip(passages, extracted, strict=True) for each in many
        ]

    def _candidates(
        self, found: Sequence[Found], likelihood: Likelihood | None = None
    ) -> list[Candidate]:
        targets = [each.target for each in found]
        asked = list(zip(self._generator.ask(targets), targets, strict=True))
        wanted = [i for i, each in enumerate(asked) if self._filters.allow(*each)]
        checked = dict(zip(wanted, self._checker.check([asked[i] for i in wanted]), strict=True))
        verdicts = [checked.get(i, _UNWANTED) for i in range(len(asked))]
        made = [
            Candidate(_pair(f.passage, f.phrase, question, v.score), f.passage, f.phrase, v.reasons)
            for f, (question, _), v in zip(found, asked, verdicts, strict=True)
        ]
        passed = [i for i, verdict in enumerate(verdicts) if verdict.passed]
        if likelihood:
            for i, signs in zip(passed, likelihood.signs([asked[i] for i in passed]), strict=True):
                pair = made[i].pair
                odds = self._checker.scorer.rank(pair.score, signs)
                made[i] = replace(made[i], merit=odds + clarity(pair.question, pair.answer))
        if self._quizmaker:
            sources = [(made[i].pair, made[i].passage) for i in passed]
            for i, item in zip(passed, self._quizmaker.items(sources, self._kinds), strict=True):
                reasons = () if item else (Reason.NO_ITEM,)
                made[i] = replace(made[i], pair=item or made[i].pair, reasons=reasons)
        return made

    def _kept(self, made: list[Candidate]) -> list[Candidate]:
        self._report.made += len(made)
        # Of two questions that are alike, the better one stays.
        kept = {id(c) for c in sorted(made, key=lambda c: -c.pair.score) if self._keeps(c)}
        self._report.changed()
        return [candidate for candidate in made if id(candidate) in kept]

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
    index = passages.index(candidate.passage)
    return [index, row, astuple(candidate.phrase), candidate.reasons, candidate.merit]


def _unpacked(stored: list[Any], passages: Sequence[Passage]) -> Candidate:
    index, row, phrase, reasons, merit = stored
    row |= {"context": passages[index].text, "choices": tuple(row.get("choices", ()))}
    return Candidate(Pair(**row), passages[index], KeyPhrase(*phrase), tuple(reasons), merit)
