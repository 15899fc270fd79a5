"""The figures of the key-phrase paper, and those for the checked pairs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Protocol

from querist import api
from querist.datasets import Paragraph, Question
from querist.metrics.answers import multi_span, token_f1
from querist.metrics.bleu import bleu
from querist.metrics.figure import Figure, measure
from querist.records import KeyPhrase, Target
from querist.runtime.hardware import chunked, in_order
from querist.settings import Settings
from querist.stages import load_checker


class Answerer(Protocol):
    settings: str

    def answer(self, questions: Sequence[str], contexts: Sequence[str]) -> list[str]: ...


def our_phrases(paragraphs: Sequence[Paragraph], settings: Settings) -> list[tuple[KeyPhrase, ...]]:
    return [each.phrases for each in api.keyphrases(_corpus(paragraphs), settings=settings)]


def phrase_figures(paragraphs: Sequence[Paragraph], settings: Settings) -> Iterator[Figure]:
    found = our_phrases(paragraphs, settings)
    # This protocol is the one under which spaCy's entities score as in the paper.
    ours = [sorted({phrase.text for phrase in phrases}) for phrases in found]
    gold = [[a.text for q in p.questions for a in q.answers] for p in paragraphs]
    scores = zip(*map(multi_span, ours, gold), strict=True)
    how = "mean over paragraphs, distinct phrases against every annotator's answer"
    for name, column in zip(("multi-span F1", "precision", "recall"), scores, strict=True):
        yield measure(name, column, how)
    yield measure("phrases a paragraph", list(map(len, ours)), "mean")


def our_questions(paragraphs: Sequence[Paragraph], settings: Settings) -> list[str]:
    """An unchecked question for each first annotator's answer."""
    rows = [
        {"context": context, "answer": q.answers[0].text, "answer_start": q.answers[0].start}
        for context, q in _questions(paragraphs)
    ]
    return [row["question"] for row in api.ask(rows, settings=settings)]


def question_figures(
    paragraphs: Sequence[Paragraph], settings: Settings, judge: Answerer | None, every: int = 1
) -> Iterator[Figure]:
    """The judge, which is the slow part, reads one question in `every`."""
    gold, ours = _questions(paragraphs), our_questions(paragraphs, settings)
    human = [question.text for _, question in gold]
    yield bleu(ours, human)
    if judge:
        gold, ours, human = gold[::every], ours[::every], human[::every]
        contexts = [context for context, _ in gold]
        on_ours, on_human = (_best_f1(judge.answer(q, contexts), gold) for q in (ours, human))
        yield measure("reader F1 on ours", on_ours, judge.settings)
        yield measure("reader F1 on human questions", on_human, judge.settings)
        both = list(zip(on_ours, on_human, strict=True))
        yield measure("ours as % of human", both, "paired", lambda s: 100 * s[0] / max(s[1], 1e-9))


def pair_figures(
    paragraphs: Sequence[Paragraph], settings: Settings, judge: Answerer | None
) -> Iterator[Figure]:
    """What `generate` keeps, given the paragraphs alone."""
    corpus = _corpus(paragraphs)
    pairs = list(api.generate(corpus, settings=settings))
    counts = Counter(pair.document_id for pair in pairs)
    yield measure("pairs a paragraph", [counts[name] for name in corpus], "mean")
    if judge and pairs:
        answers = judge.answer([pair.question for pair in pairs], [pair.context for pair in pairs])
        scores = [100 * token_f1(a, pair.answer) for a, pair in zip(answers, pairs, strict=True)]
        yield measure("reader F1 on kept pairs", scores, judge.settings)


def reader_figures(paragraphs: Sequence[Paragraph], settings: Settings) -> Iterator[Figure]:
    """Our own reader on human questions, shown the window that it is shown as a checker."""
    gold, reader = _questions(paragraphs), load_checker(settings).reader
    queries = [(q.text, Target(text, q.answers[0].start, q.answers[0].end)) for text, q in gold]
    done = in_order(reader.read, chunked(queries, 64), settings.hardware.threads)
    answers = [next((g.text for g in each if g.text), "") for batch in done for each in batch]
    yield measure("reader F1", _best_f1(answers, gold), "a window around the answer, best span")


def _corpus(paragraphs: Sequence[Paragraph]) -> dict[str, str]:
    return {str(number): paragraph.context for number, paragraph in enumerate(paragraphs)}


def _questions(paragraphs: Sequence[Paragraph]) -> list[tuple[str, Question]]:
    return [(p.context, question) for p in paragraphs for question in p.answered]


def _best_f1(answers: Sequence[str], gold: Sequence[tuple[str, Question]]) -> list[float]:
    return [
        100 * max(token_f1(answer, right.text) for right in question.answers)
        for answer, (_, question) in zip(answers, gold, strict=True)
    ]
