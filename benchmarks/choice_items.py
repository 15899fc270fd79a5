"""How hard choice items are for a separate model, with their passage and without.

    python benchmarks/choice_items.py items CHOICE_ITEMS.jsonl
    python benchmarks/choice_items.py sciq SCIQ.json.gz [--limit N]

The model reads the lettered options and gives the likeliest letter. SciQ is in SQuAD's layout,
with a list of `distractors` on each question. Its paragraphs are taken as one document.
"""

import argparse
import gzip
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import torch
import transformers

from querist.metrics.figure import measure
from querist.quiz.quizmaker import Quizmaker
from querist.records import Pair, Passage
from querist.runtime.hardware import by_length
from querist.settings import Settings
from querist.training.loop import fast_type

LETTERS = "ABCD"
_BATCH_TOKENS = 2048


class Student:
    def __init__(self, name: str) -> None:
        transformers.logging.disable_progress_bar()
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        model = transformers.AutoModelForSeq2SeqLM.from_pretrained(name)
        self._model = model.to(fast_type("cpu")).eval()
        self.settings = f"{name}, {self._model.dtype}"

    @torch.inference_mode()
    def marks(self, items: Sequence[Pair], with_passage: bool) -> list[bool]:
        """Whether it gets each item right."""
        prompts = [prompt(item, with_passage) for item in items]
        letters = [self._tokenizer(letter).input_ids[0] for letter in LETTERS]
        marks = [False] * len(items)
        for batch in by_length(list(map(len, self._tokenizer(prompts).input_ids)), _BATCH_TOKENS):
            inputs = self._tokenizer([prompts[i] for i in batch], padding=True, return_tensors="pt")
            start = torch.full((len(batch), 1), self._model.config.decoder_start_token_id)
            logits = self._model(**inputs, decoder_input_ids=start).logits[:, 0, letters]
            for i, pick in zip(batch, logits.argmax(dim=1).tolist(), strict=True):
                marks[i] = items[i].choices[pick] == items[i].answer
        return marks


def prompt(item: Pair, with_passage: bool) -> str:
    options = " ".join(f"{a}. {b}" for a, b in zip(LETTERS, item.choices, strict=True))
    asked = f"Question: {item.question} Options: {options} Answer with a letter:"
    return f"Passage: {item.context} {asked}" if with_passage else asked


def report_items(path: Path, student: Student) -> None:
    rows = map(json.loads, path.read_bytes().splitlines())
    items = [Pair(**row) for row in rows if row["kind"] == "choice"]
    for name, with_passage in (("right with the passage", True), ("right without it", False)):
        print(measure(name, student.marks(items, with_passage), student.settings))


def read_sciq(path: Path) -> list[tuple[Pair, Passage, list[str]]]:
    """Each question as a short pair, with its passage and its authors' distractors."""
    articles = json.loads(gzip.decompress(path.read_bytes()))["data"]
    paragraphs = [paragraph for article in articles for paragraph in article["paragraphs"]]
    texts = tuple(paragraph["context"] for paragraph in paragraphs)
    found = []
    for index, text in enumerate(texts):
        for qa in paragraphs[index]["qas"]:
            answer, start = qa["answers"][0]["text"], qa["answers"][0]["answer_start"]
            pair = Pair(qa["id"], qa["question"], answer, text, start, path.name, "sciq", "", 1.0)
            found.append((pair, Passage(text, siblings=texts, index=index), qa["distractors"]))
    return found


def report_sciq(path: Path, limit: int | None, student: Student) -> None:
    questions = read_sciq(path)[:limit]
    made = Quizmaker(Settings()).items([each[:2] for each in questions], ("choice",))
    ours, human = [], []
    for item, (_, _, distractors) in zip(made, questions, strict=True):
        if item:
            # All in lower case, as SciQ's distractors are, and with the answer in the same place.
            place, answer = item.choices.index(item.answer), item.answer.lower()
            theirs = Random(item.id).sample(distractors, len(distractors))
            theirs.insert(place, answer)
            ours.append(replace(item, answer=answer, choices=tuple(map(str.lower, item.choices))))
            human.append(replace(item, answer=answer, choices=tuple(map(str.lower, theirs))))
    print(f"{len(ours)} of {len(questions)} questions became items")
    for name, items in (("Querist's", ours), ("the human", human)):
        fooled = [not right for right in student.marks(items, with_passage=False)]
        print(measure(f"fooled by {name} distractors", fooled, student.settings))


def main() -> None:
    parser = argparse.ArgumentParser(description="How hard choice items are for a model.")
    parser.add_argument("report", choices=["items", "sciq"])
    parser.add_argument("path", type=Path)
    parser.add_argument("--limit", type=int, help="use only the first N of SciQ's questions")
    parser.add_argument("--model", default="google/flan-t5-base")
    arguments = parser.parse_args()
    student = Student(arguments.model)
    if arguments.report == "items":
        report_items(arguments.path, student)
    else:
        report_sciq(arguments.path, arguments.limit, student)


if __name__ == "__main__":
    main()
