"""The generator's best checked wordings, as training data for it.

A generator that learns from these writes in one greedy pass much what it had to search for.
"""

import json
import logging
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from querist.checks.checker import Checker
from querist.datasets import Paragraph, Question
from querist.errors import InputError
from querist.journal import Journal
from querist.questions.t5 import T5Generator
from querist.records import Target
from querist.runtime.folder import ModelFolder
from querist.runtime.hardware import chunked, in_order
from querist.settings import Settings
from querist.stages import load_checker, provenance
from querist.writers.atomic import atomic_file

log = logging.getLogger(__name__)

_WORDINGS = 4
# The search's own first choice stands if it scores this: always taking the best score would
# teach what fools the checks.
_GOOD, _LEAST = 0.5, 0.45
# Training adds a needless heading to a quarter of its prompts, which this share about balances.
_HEADING_SHARE = 0.3
_PARAGRAPHS_A_BATCH, _BATCHES_A_REPORT = 20, 25


def write_examples(
    paragraphs: Sequence[Paragraph], output: Path, limit: int | None, seed: int, settings: Settings
) -> int:
    """Write `limit` random paragraphs in SQuAD's layout, and count their new questions."""
    rng = random.Random(seed)
    drawn = [
        (paragraph, paragraph.title if rng.random() < _HEADING_SHARE else "")
        for paragraph in rng.sample(paragraphs, len(paragraphs))
    ][:limit]
    folder = ModelFolder.open("generator", settings.generator_model)
    generator, checker = T5Generator(folder, settings.hardware), load_checker(settings)
    models, made = provenance(settings), list[Paragraph]()

    def work(batch: list[tuple[Paragraph, str]]) -> list[Paragraph]:
        targets = [
            Target(paragraph.context, question.answers[0].start, question.answers[0].end, heading)
            for paragraph, heading in batch
            for question in paragraph.answered
        ]
        best = iter(
            journal.recall((models, targets), lambda: best_wordings(targets, generator, checker))
        )
        return [
            replace(p, questions=tuple(replace(q, text=t) for q in p.answered if (t := next(best))))
            for p, _ in batch
        ]

    with Journal(output.with_name(f".{output.name}.journal")) as journal:
        done = in_order(work, chunked(drawn, _PARAGRAPHS_A_BATCH), settings.hardware.threads)
        for number, batch in enumerate(done, 1):
            made += [paragraph for paragraph in batch if paragraph.questions]
            if number % _BATCHES_A_REPORT == 0:
                log.info("%d of %d paragraphs", number * _PARAGRAPHS_A_BATCH, len(drawn))
        if not made:
            raise InputError("no wording passed the checks, so there is nothing to learn from")
        with atomic_file(output) as draft:
            draft.write_text(json.dumps({"data": list(map(_article, made))}), "utf-8")
    return sum(len(paragraph.questions) for paragraph in made)


def best_wordings(targets: Sequence[Target], generator: T5Generator, checker: Checker) -> list[str]:
    """For each target the wording to learn from, or the empty string if none is good enough."""
    wordings = generator.wordings(targets, _WORDINGS)
    best = [(_LEAST, "")] * len(targets)
    firsts = [(i, each[0]) for i, each in enumerate(wordings)]
    others = (
        (i, wording)
        for i, each in enumerate(wordings)
        if best[i][0] < _GOOD
        for wording in each[1:]
    )
    for turn in map(list, (firsts, others)):
        verdicts = checker.check([(wording, targets[i]) for i, wording in turn])
        for (i, wording), verdict in zip(turn, verdicts, strict=True):
            if verdict.passed:
                best[i] = max(best[i], (verdict.score, wording))
    return [wording for _, wording in best]


def _article(paragraph: Paragraph) -> dict[str, object]:
    def entry(question: Question) -> dict[str, object]:
        answers = [{"text": each.text, "answer_start": each.start} for each in question.answers]
        return {"id": question.id, "question": question.text, "answers": answers}

    asked = {"context": paragraph.context, "qas": list(map(entry, paragraph.questions))}
    return {"title": paragraph.title, "paragraphs": [asked]}
