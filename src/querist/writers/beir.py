"""A BEIR folder: passages, queries, and which passage answers which query."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from querist.errors import UsageError
from querist.records import Pair
from querist.writers.formats import WriteOptions
from querist.writers.identity import digest, with_unique_ids
from querist.writers.jsonl import json_line, open_text
from querist.writers.provenance import IN_FOLDER, write_provenance

_FILES = ("corpus.jsonl", "queries.jsonl", "qrels/train.tsv", "qrels/test.tsv", IN_FOLDER)


def files(folder: Path) -> list[Path]:
    """The files to replace. Whatever else the folder holds is left alone."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"Cannot write {folder}: BEIR needs a folder, and this is a file.")
    paths = [folder / name for name in _FILES]
    if not (folder / IN_FOLDER).exists():
        for path in filter(Path.exists, paths):
            raise UsageError(f"Querist did not write {path}. To keep it, choose another folder.")
    return paths


def write_splits(
    splits: Iterable[tuple[str, Iterable[Pair]]],
    folder: Path,
    drafts: Mapping[Path, Path],
    options: WriteOptions,
) -> None:
    write_provenance(options.provenance, drafts[folder / IN_FOLDER])
    passages: set[str] = set()
    ids: dict[str, int] = {}
    with (
        open_text(drafts[folder / "corpus.jsonl"]) as corpus,
        open_text(drafts[folder / "queries.jsonl"]) as queries,
    ):
        for split, pairs in splits:
            with open_text(drafts[folder / f"qrels/{split or 'test'}.tsv"]) as judgements:
                judgements.write("query-id\tcorpus-id\tscore\n")
                for pair in with_unique_ids(_with_plain_ids(pairs), ids):
                    # By text alone: a retriever that found a second copy would be marked wrong.
                    passage = digest(pair.context)
                    if passage not in passages:
                        passages.add(passage)
                        corpus.write(_passage(passage, pair) + "\n")
                    queries.write(_query(pair) + "\n")
                    judgements.write(f"{pair.id}\t{passage}\t1\n")


def _with_plain_ids(pairs: Iterable[Pair]) -> Iterator[Pair]:
    for pair in pairs:
        yield pair if re.fullmatch(r"[\w.:/-]+", pair.id) else replace(pair, id=digest(pair.id))


def _passage(id: str, pair: Pair) -> str:
    place = {"source": pair.source, "document_id": pair.document_id, "locator": pair.locator}
    return json_line({"_id": id, "title": "", "text": pair.context, "metadata": place})


def _query(pair: Pair) -> str:
    details = pair.to_row()
    del details["context"]
    return json_line(
        {"_id": details.pop("id"), "text": details.pop("question"), "metadata": details}
    )
