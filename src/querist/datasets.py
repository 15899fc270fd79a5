"""Question-answer sets for training and scoring."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from querist.errors import InputError

_SPLITS = ("train", "dev", "test")


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True, slots=True)
class Question:
    """A question with every annotator's answer; none if it is unanswerable."""

    id: str
    text: str
    answers: tuple[Answer, ...]


@dataclass(frozen=True, slots=True)
class Paragraph:
    title: str
    context: str
    questions: tuple[Question, ...]

    @property
    def answered(self) -> list[Question]:
        return [question for question in self.questions if question.answers]


def load_datasets(paths: Iterable[Path]) -> list[Paragraph]:
    """The paragraphs of SQuAD (1.1 or 2.0), NewsQA and MRQA files, gzipped or not, in order.

    NewsQA keeps its three splits in one file, so its path ends in `#train`, `#dev` or `#test`.
    """
    paragraphs = []
    for path in paths:
        file, split = file_and_split(path)
        try:
            data = file.read_bytes()
            found = _parse(gzip.decompress(data) if file.suffix.lower() == ".gz" else data, split)
            if not any(paragraph.answered for paragraph in found):
                raise ValueError("it holds no answered question")
            paragraphs += found
        except OSError as error:
            raise InputError(f"{path}: {error.strerror or error}") from error
        except (LookupError, TypeError, AttributeError) as error:
            raise InputError(
                f"{path}: not in SQuAD's layout, nor NewsQA's or MRQA's ({error!r})"
            ) from error
        except (ValueError, EOFError, zlib.error) as error:
            raise InputError(f"{path}: {error}") from error
    return paragraphs


def file_and_split(path: Path) -> tuple[Path, str]:
    name, _, split = path.name.rpartition("#")
    return (path.with_name(name), split) if name and split in _SPLITS else (path, "")


def _parse(data: bytes, split: str) -> list[Paragraph]:
    text = data.decode(json.detect_encoding(data)).strip()
    first, end = json.JSONDecoder().raw_decode(text)
    if "data" in first and any("storyId" in story for story in first["data"][:1]):
        return _newsqa(first["data"], split)
    if split:
        raise ValueError("only NewsQA's file has splits to choose from")
    if "data" in first and end == len(text):
        return _squad(first)
    return _mrqa(json.loads(line) for line in text.split("\n") if line.strip())


def _newsqa(stories: Any, split: str) -> list[Paragraph]:
    """A question's answer is the crowd's consensus. Those that they found bad are left out."""
    if not split and len({story["type"] for story in stories}) > 1:
        raise ValueError("it holds several splits; add #train, #dev or #test to its name")

    def questions(story: Any) -> Iterator[Question]:
        for number, asked in enumerate(story["questions"]):
            agreed = asked.get("consensus", {})
            if "s" in agreed or agreed.get("noAnswer"):
                answers = [_span(story["text"], agreed["s"], agreed["e"])] if "s" in agreed else []
                yield Question(f"{story['storyId']}#{number}", asked["q"].strip(), tuple(answers))

    chosen = (story for story in stories if story["type"] == split or not split)
    return [Paragraph("", story["text"], tuple(questions(story))) for story in chosen]


def _mrqa(rows: Iterable[Any]) -> list[Paragraph]:
    """Each detected answer counts once, at its first place. A span includes its end."""

    def question(qa: Any, context: str) -> Question:
        places = [answer["char_spans"][0] for answer in qa["detected_answers"]]
        answers = tuple(_span(context, start, last + 1) for start, last in places)
        return Question(str(qa["qid"]), qa["question"].strip(), answers)

    return [
        Paragraph("", row["context"], tuple(question(qa, row["context"]) for qa in row["qas"]))
        for row in rows
        if "header" not in row
    ]


def _span(context: str, start: int, end: int) -> Answer:
    """Without the space that NewsQA's spans often end with."""
    text = context[start:end].lstrip()
    if start < 0 or not text:
        raise ValueError(f"no answer lies from {start} to {end} in {context[:40]!r}")
    return Answer(text.rstrip(), min(end, len(context)) - len(text))


def _squad(parsed: Any) -> list[Paragraph]:
    return [
        Paragraph(
            article.get("title", "").replace("_", " "),
            paragraph["context"],
            tuple(_question(qa, paragraph["context"]) for qa in paragraph["qas"]),
        )
        for article in parsed["data"]
        for paragraph in article["paragraphs"]
    ]


def _question(qa: Any, context: str) -> Question:
    answers = tuple(Answer(answer["text"], answer["answer_start"]) for answer in qa["answers"])
    for answer in answers:
        if not answer.text.strip() or not context.startswith(answer.text, answer.start):
            raise ValueError(f"the answer to {qa['question']!r} is not at its answer_start")
    return Question(str(qa.get("id", "")), qa["question"].strip(), answers)
