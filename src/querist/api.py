"""The verbs. Each checks its options at once, and does its work as its results are drawn."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, tee
from typing import Literal, TypeVar

from querist.checks.repeats import Repeats
from querist.checks.verdict import Reason, Verdict
from querist.errors import InputError, UsageError
from querist.filters import Filters
from querist.inputs import Rows, Source, documents_of, rows_of
from querist.journal import Journal
from querist.passages import split_passages
from querist.pipeline import Pipeline, batches
from querist.readers import ReadOptions
from querist.records import Document, DocumentPhrases, KeyPhrase, Kind, Pair, Passage, Row, Target
from querist.report import RaisingReport, Report
from querist.rows import AnswerNotFoundError, target_from_row, text_field
from querist.runtime.hardware import chunked, in_order
from querist.selection import best_spread
from querist.settings import Settings, kinds_of, require_count
from querist.stages import load_checker, load_extractor, load_generator

Prepared = TypeVar("Prepared")
Result = TypeVar("Result")

_SETTINGS, _READING = Settings(), ReadOptions()
_ROWS_A_BATCH = 64


def generate(
    source: Source,
    n: int | None = None,
    *,
    kind: Kind | Sequence[Kind] | Literal["mixed"] = "short",
    question_words: str | Sequence[str] = (),
    max_copied: float = 1.0,
    settings: Settings = _SETTINGS,
    reading: ReadOptions = _READING,
    report: Report | None = None,
    journal: Journal | None = None,
) -> Iterator[Pair]:
    """Checked question-answer pairs, in reading order.

    Args:
        source: A text, a `Path` to a file or folder, a list of paths, or a dict from id to text.
        n: How many pairs in all, the best and well spread. By default, all that pass.
        kind: The kind of item, or several to mix; "mixed" is all four.
        question_words: Keep only questions that ask with one of these, such as "why" and "how".
        max_copied: Keep only questions with at most this share of words copied from their sentence.
        journal: Keeps finished batches, so that the same call carries on after a crash.
        report: Collects counts and failed inputs, and says why there are fewer than `n` pairs.

    Raises:
        InputError: An input cannot be read, and there is no `report` to collect that.
    """
    require_count("n", n)
    report, filters = report or RaisingReport(), Filters.of(question_words, max_copied)
    documents = documents_of(source, reading, report)
    pipeline = Pipeline(settings, kinds_of(kind), report, journal, filters)
    return _generate(_passages(documents, report), n, pipeline, report)


def keyphrases(
    source: Source,
    *,
    settings: Settings = _SETTINGS,
    reading: ReadOptions = _READING,
    report: Report | None = None,
) -> Iterator[DocumentPhrases]:
    """The phrases that people would ask about, for each document. Arguments as for `generate`."""
    report = report or RaisingReport()
    return _keyphrases(documents_of(source, reading, report), settings, report)


def ask(
    rows: Rows, *, settings: Settings = _SETTINGS, report: Report | None = None
) -> Iterator[Row]:
    """Each row with a `question` for its `answer`, unfiltered.

    A row needs `context` and `answer`, and may have `answer_start`. With a `report`, one that
    cannot be used comes back with an `error` in place of a new question.
    """
    report = report or RaisingReport()
    return _ask(rows_of(rows, report), settings, report)


def check(
    rows: Rows, *, settings: Settings = _SETTINGS, report: Report | None = None
) -> Iterator[Row]:
    """Each row with `score`, `passed` and `reasons`. Rows are as for `ask`, with a `question`."""
    report = report or RaisingReport()
    return _check(rows_of(rows, report), settings, report)


def rewordings(row: Row, count: int = 5, *, settings: Settings = _SETTINGS) -> list[Row]:
    """Up to `count` copies of a row with other questions for its answer, checked, best first."""
    from querist.questions.t5 import T5Generator

    generator = load_generator(settings)
    if not isinstance(generator, T5Generator):
        raise UsageError("only the t5 generator can word a question in several ways")
    (questions,) = generator.wordings([target_from_row(row)], 2 * count)
    others = [question for question in dict.fromkeys(questions) if question != row.get("question")]
    checked = check([row | {"question": question} for question in others], settings=settings)
    return sorted(checked, key=lambda each: (not each["passed"], -each["score"]))[:count]


def _passages(documents: Iterable[Document], report: Report) -> Iterator[Passage]:
    for document in documents:
        passages = split_passages(document)
        report.documents += 1
        report.expected += len(passages)
        yield from passages


def _generate(
    passages: Iterable[Passage], n: int | None, pipeline: Pipeline, report: Report
) -> Iterator[Pair]:
    before = report.kept
    for found in (
        pipeline.run(passages) if n is None else best_spread(passages, n, pipeline, report)
    ):
        report.kept += 1
        yield found.pair
    if (kept := report.kept - before) < (n or 1) and report.passages:
        count = f"Only {kept} of the {n} pairs asked for" if kept else "No pairs"
        cause = "no other question passed" if kept else "no question passed"
        checks = "the filters and the checks" if report.dropped[Reason.UNWANTED] else "the checks"
        cause = f"{cause} {checks}" if report.made else "nothing in the text could be asked about"
        report.shortfall = f"{count}: {cause}. More text that states facts gives more pairs."


def _keyphrases(
    documents: Iterable[Document], settings: Settings, report: Report
) -> Iterator[DocumentPhrases]:
    extractor = load_extractor(settings)

    def work(passages: list[Passage]) -> list[list[KeyPhrase]]:
        return extractor.extract([passage.text for passage in passages])

    ahead, behind = tee(documents)
    done = in_order(work, batches(_passages(ahead, report)), settings.hardware.threads)
    extracted = chain.from_iterable(done)
    for document in behind:
        phrases = []
        for passage, found in zip(split_passages(document), extracted, strict=False):
            shift = passage.start
            phrases += [replace(p, start=p.start + shift, end=p.end + shift) for p in found]
            report.passages += 1
            report.changed()
        report.kept += len(phrases)
        yield DocumentPhrases(document.id, document.source, tuple(phrases))


def _ask(rows: Iterable[tuple[str, Row]], settings: Settings, report: Report) -> Iterator[Row]:
    generator = load_generator(settings)
    for place, row, result in _each_row(rows, target_from_row, generator.ask, settings, report):
        if isinstance(result, InputError):
            report.fail(InputError(f"{place}: {result}"))
            yield row | {"error": str(result)}
        else:
            report.kept += 1
            yield row | {"question": result}


def _check(rows: Iterable[tuple[str, Row]], settings: Settings, report: Report) -> Iterator[Row]:
    checker, repeats = load_checker(settings), Repeats()

    def prepare(row: Row) -> tuple[str, Target]:
        if row.get("kind") in ("cloze", "truefalse"):
            raise InputError(f"only questions can be checked, and this is a {row['kind']} item")
        return text_field(row, "question"), target_from_row(row)

    for place, row, result in _each_row(
        rows, prepare, partial(checker.check, thorough=True), settings, report
    ):
        score, reasons = 0.0, [str(Reason.NOT_IN_PASSAGE)]
        usable = isinstance(result, Verdict | AnswerNotFoundError)
        if isinstance(result, Verdict):
            score, reasons = result.score, list(map(str, result.reasons))
            question, answer, context = (str(row[k]) for k in ("question", "answer", "context"))
            if result.passed and not repeats.is_new(question, answer, context):
                reasons = [str(Reason.REPEAT)]
        elif not usable:
            report.fail(InputError(f"{place}: {result}"))
            reasons = [str(result)]
        report.kept += not reasons
        report.dropped.update(reasons[:1] if usable else ["cannot be checked"])
        yield row | {"score": score, "passed": not reasons, "reasons": reasons}


def _each_row(
    rows: Iterable[tuple[str, Row]],
    prepare: Callable[[Row], Prepared],
    model: Callable[[list[Prepared]], list[Result]],
    settings: Settings,
    report: Report,
) -> Iterator[tuple[str, Row, Result | InputError]]:
    """Every row in order, with the model's result for it or the reason why it has none."""

    def attempt(row: Row) -> Prepared | InputError:
        try:
            return prepare(row)
        except InputError as error:
            return error

    def work(batch: list[tuple[str, Row]]) -> list[tuple[str, Row, Result | InputError]]:
        prepared = [attempt(row) for _, row in batch]
        results = iter(model([each for each in prepared if not isinstance(each, InputError)]))
        return [
            (place, row, each if isinstance(each, InputError) else next(results))
            for (place, row), each in zip(batch, prepared, strict=True)
        ]

    for done in in_order(work, chunked(rows, _ROWS_A_BATCH), settings.hardware.threads):
        report.made += len(done)
        report.changed()
        yield from done
