"""Pairs out: datasets, quizzes, flashcards and worksheets, one format a file."""

from querist.writers.atomic import atomic_file, remove_drafts
from querist.writers.formats import FORMATS, Format, WriteOptions, choose_format
from querist.writers.jsonl import json_line
from querist.writers.output import output_paths, write_pairs, write_rows
from querist.writers.pair_rows import pair_from_row
from querist.writers.provenance import read_provenance

__all__ = [
    "FORMATS",
    "Format",
    "WriteOptions",
    "atomic_file",
    "choose_format",
    "json_line",
    "output_paths",
    "pair_from_row",
    "read_provenance",
    "remove_drafts",
    "write_pairs",
    "write_rows",
]
