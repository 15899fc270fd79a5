"""The five columns of SQuAD on the Hugging Face hub, which its training scripts expect."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

from querist.records import Pair, Row
from querist.writers import jsonl
from querist.writers.formats import WriteOptions
from querist.writers.identity import with_unique_ids

logger = logging.getLogger("querist")


def write_pairs(pairs: Iterable[Pair], path: Path, options: WriteOptions) -> None:
    jsonl.write_rows(rows(pairs), path, options)


def rows(pairs: Iterable[Pair]) -> Iterator[Row]:
    had_choices = False
    for pair in with_unique_ids(pairs):
        had_choices |= bool(pair.choices)
        yield {
            "id": pair.id,
            "title": pair.document_id,
            "context": pair.context,
            "question": pair.question,
            "answers": {"text": [pair.answer], "answer_start": [pair.answer_start]},
        }
    if had_choices:
        logger.warning("The hf format has no place for choices: only the right answer is written.")
