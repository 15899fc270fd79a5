"""Raw questions, from wherever people keep them."""

from pathlib import Path

from querist.datasets import load_datasets
from querist.errors import InputError
from querist.readers import read_rows
from querist.readers.decoding import decode_lines, scrub
from querist.readers.sources import OnError, read_reporting, shown_name, source_name
from querist.readers.tables import TABLES


def read_questions(path: Path, on_error: OnError) -> list[str]:
    """The questions of a gzipped SQuAD file, of a pair file, or of text with one on each line."""
    suffix = path.suffix.lower()
    if suffix == ".gz":
        try:
            return [scrub(q.text) for p in load_datasets([path]) for q in p.questions]
        except InputError as error:
            on_error(error)
            return []
    if suffix not in TABLES:
        lines = read_reporting(path, shown_name(source_name(path)), decode_lines, on_error)
        return [scrub(line).strip() for line in lines if line.strip()]
    questions = []
    for place, row in read_rows(path, on_error):
        if isinstance(question := row.get("question"), str):
            questions.append(question)
        else:
            on_error(InputError(f"{place}: it has no question"))
    return questions
