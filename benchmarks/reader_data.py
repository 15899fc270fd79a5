"""Does the data work? One reader trained twice on the same paragraphs: people's pairs, then ours.

    python benchmarks/reader_data.py squad/validation.json.gz squad/test.json.gz WORK

Querist is given the paragraphs and their titles, and nothing of the human pairs. Both readers
start from the same base with the same settings, and are scored on whole test paragraphs.
Querist's models did not train on squad/validation, but Flan-T5, the generator's base, saw it as
part of SQuAD's training set.

Each step is kept in WORK under a digest of its data, settings and models, and the same command
carries on. After a change to Querist's code alone, delete WORK/ours-*.
"""

import argparse
import hashlib
import json
import random
import subprocess
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from processes import QUERIST

from querist.datasets import Answer, Paragraph, Question, load_datasets
from querist.metrics.answers import answer_words, token_f1
from querist.metrics.figure import measure
from querist.runtime.encoder import Encoder
from querist.runtime.folder import ModelFolder
from querist.runtime.hardware import Hardware, chunked, in_order
from querist.runtime.spans import likeliest, span_probabilities
from querist.settings import Settings
from querist.stages import provenance
from querist.writers import atomic_file, write_rows

# The embedded reader and all-MiniLM-L6-v2 have both learned from SQuAD.
BASE = "cross-encoder/ms-marco-MiniLM-L6-v2"
WINDOW = 200
"""In word pieces: the longest that `querist train reader` shows."""


def querist(*words: object) -> None:
    subprocess.run([*QUERIST, *map(str, words)], check=True)


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:10]


def sample(path: Path, size: int | None) -> list[Paragraph]:
    paragraphs = [paragraph for paragraph in load_datasets([path]) if paragraph.answered]
    if size and size < len(paragraphs):
        return random.Random(0).sample(paragraphs, size)
    return paragraphs


def save(value: object, path: Path) -> None:
    with atomic_file(path) as draft:
        draft.write_text(json.dumps(value), "ascii")


def with_our_pairs(paragraphs: list[Paragraph], work: Path, threads: int) -> list[Paragraph]:
    rows = [{"id": n, "title": p.title, "text": p.context} for n, p in enumerate(paragraphs)]
    name = f"ours-{digest(rows, provenance(Settings()))}"
    corpus, pairs = work / f"{name}-corpus.jsonl", work / f"{name}-pairs.jsonl"
    if not pairs.exists():
        write_rows(rows, corpus)
        querist("generate", corpus, "-o", pairs, "--threads", threads)
    # A pair's context is a passage: a paragraph's text, trimmed, or part of a very long one.
    found = defaultdict(list)
    for pair in map(json.loads, pairs.read_bytes().splitlines()):
        number = int(pair["document_id"])
        start = paragraphs[number].context.index(pair["context"]) + pair["answer_start"]
        found[number].append(
            Question(pair["id"], pair["question"], (Answer(pair["answer"], start),))
        )
    return [replace(p, questions=tuple(found[n])) for n, p in enumerate(paragraphs)]


def trained(name: str, paragraphs: list[Paragraph], work: Path, options: list[object]) -> Path:
    """Both sets keep the articles' titles, by which training finds its unanswerable examples."""
    model = work / f"{name}-{digest(paragraphs, options)}-reader"
    if not model.exists():
        articles = [
            {"title": p.title, "paragraphs": [{"context": p.context, "qas": squad_questions(p)}]}
            for p in paragraphs
        ]
        save({"data": articles}, data := model.with_suffix(".json"))
        querist("train", "reader", data, "-o", model, *options)
    return model


def squad_questions(paragraph: Paragraph) -> list[object]:
    return [
        {
            "id": question.id,
            "question": question.text,
            "answers": [{"text": a.text, "answer_start": a.start} for a in question.answers],
        }
        for question in paragraph.answered
    ]


def answers(model: Path, asked: list[tuple[str, str]], hardware: Hardware) -> list[str]:
    """The likeliest span in any window of each context, with no hint of where the answer is."""
    encoder = Encoder(ModelFolder.open("reader", model), hardware)

    def read(batch: Sequence[tuple[str, str]]) -> list[str]:
        tokens = [encoder.pieces.split(context) for _, context in batch]
        windows = [(i, w) for i, each in enumerate(tokens) for w in each.windows(WINDOW)]
        rows = [encoder.pieces.row(tokens[i], window, batch[i][0]) for i, window in windows]
        best = [(0.0, "")] * len(batch)
        for at, probabilities in span_probabilities(encoder, rows):
            i, shift = windows[at][0], rows[at].shift
            probabilities[0] = 0  # "Nothing here": every test question has an answer.
            for first, last, weight in zip(*likeliest(probabilities, 1), strict=True):
                span = batch[i][1][tokens[i].starts[first - shift] : tokens[i].ends[last - shift]]
                best[i] = max(best[i], (float(weight), span))
        return [span for _, span in best]

    if not (path := model.with_name(f"{model.name}-{digest(asked)}-answers.json")).exists():
        done = in_order(read, chunked(asked, 64), hardware.threads)
        save([span for batch in done for span in batch], path)
    return json.loads(path.read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("train", type=Path, help="the paragraphs, with people's pairs")
    parser.add_argument("test", type=Path)
    parser.add_argument("work", type=Path, help="a folder for the steps")
    parser.add_argument("--paragraphs", type=int, help="train on a sample")
    parser.add_argument("--test-paragraphs", type=int, help="score on a sample")
    parser.add_argument("--base", default=BASE)
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, help="for generating and scoring")
    arguments = parser.parse_args()
    work, hardware = arguments.work, Settings(threads=arguments.threads).hardware
    options = ["--base", arguments.base, "--epochs", arguments.epochs, "--seed", arguments.seed]
    human = sample(arguments.train, arguments.paragraphs)
    test = sample(arguments.test, arguments.test_paragraphs)
    if {p.context for p in human} & {p.context for p in test}:
        parser.error("the two files share paragraphs")
    asked = [(question.text, p.context) for p in test for question in p.answered]
    gold = [[a.text for a in question.answers] for p in test for question in p.answered]
    work.mkdir(parents=True, exist_ok=True)

    sets = {"human": human, "ours": with_our_pairs(human, work, hardware.threads)}
    lines, scores = [], {}
    for name, paragraphs in sets.items():
        found = answers(trained(name, paragraphs, work, options), asked, hardware)
        both = list(zip(found, gold, strict=True))
        scores[name] = [100 * max(token_f1(a, each) for each in right) for a, right in both]
        exact = [100 * (answer_words(a) in map(answer_words, right)) for a, right in both]
        how = f"{sum(len(p.answered) for p in paragraphs)} training pairs"
        lines += [measure(f"F1, {name}", scores[name], how), measure(f"exact, {name}", exact, how)]
    paired = list(zip(scores["ours"], scores["human"], strict=True))
    lines.append(
        measure("ours as % of human F1", paired, "paired", lambda s: 100 * s[0] / max(s[1], 1e-9))
    )
    print(f"{len(human)} paragraphs of {arguments.train.name}; {' '.join(map(str, options))}")
    print(f"scored on {len(test)} paragraphs of {arguments.test.name}; intervals over questions")
    print(*lines, sep="\n")


if __name__ == "__main__":
    main()
