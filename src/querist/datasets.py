"""Question-answer sets for training and scoring."""

import gzip
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from querist.errors import InputError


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
    """The paragraphs of SQuAD-layout files (1.1 or 2.0), gzipped or not, in order."""
    paragraphs = []
    for path in paths:
        try:
            data = path.read_bytes()
            parsed = json.loads(gzip.decompress(data) if path.suffix.lower() == ".gz" else data)
            found = _squad(parsed)
            if not any(paragraph.answered for paragraph in found):
                raise ValueError("it holds no answered question")
            paragraphs += found
        except OSError as error:
            raise InputError(f"{path}: {error.strerror or error}") from error
        except (KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{path}: not in SQuAD's layout ({error!r})") from error
        except (ValueError, EOFError) as error:
            raise InputError(f"{path}: {error}") from error
    return paragraphs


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
