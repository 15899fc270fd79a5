"""SQuAD 1.1 JSON, an article a line. A pair's other fields ride along, and readers ignore them."""

import json
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any

from querist.records import Pair, Row
from querist.writers.formats import WriteOptions
from querist.writers.identity import with_unique_ids
from querist.writers.jsonl import json_line, open_text
from querist.writers.provenance import KEY


def write_pairs(pairs: Iterable[Pair], path: Path, options: WriteOptions) -> None:
    documents = groupby(with_unique_ids(pairs), lambda pair: (pair.document_id, pair.source))
    with open_text(path) as file:
        file.write('{"version": "1.1", "data": [')
        for index, ((document_id, source), group) in enumerate(documents):
            article = {"title": document_id, "document_id": document_id, "source": source}
            file.write(",\n" if index else "\n")
            file.write(json_line(article | {"paragraphs": _paragraphs(group)}))
        file.write(f'\n], "{KEY}": {json_line(options.provenance)}}}\n')


def read_provenance(path: Path) -> Any:
    return json.loads(path.read_bytes())[KEY]


def _paragraphs(pairs: Iterable[Pair]) -> list[Row]:
    questions: dict[str, list[Row]] = {}
    for pair in pairs:
        row = pair.to_row()
        row["answers"] = [{"text": row.pop("answer"), "answer_start": row.pop("answer_start")}]
        del row["source"], row["document_id"]
        questions.setdefault(row.pop("context"), []).append(row)
    return [{"context": context, "qas": qas} for context, qas in questions.items()]
