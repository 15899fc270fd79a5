"""What every feature costs, through Python and the command, from one paragraph to ten books.

    python benchmarks/breadth.py book.pdf
    python benchmarks/breadth.py book.pdf --only start few
    python benchmarks/breadth.py book.pdf --only "read *" "write anki" --sizes book ten-books

The book's prose is saved anew in each format. A chapter is a twelfth of it, and ten books are ten
copies in one file. Pair files repeat the pairs of a chapter, in proportion to the size. Python is
timed with its libraries and models loaded, and the command as a whole process. No command only
reads, so a reader's command is `generate -n 1`.
"""

import argparse
import logging
import statistics
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from functools import cache, partial
from itertools import count, islice
from pathlib import Path
from typing import get_args

from processes import QUERIST, run
from samples import SAMPLES

import querist
from querist.passages import split_passages
from querist.readers import read_documents
from querist.records import Kind
from querist.report import RaisingReport
from querist.sentences import sentence_spans
from querist.writers import FORMATS

SIZES = ("paragraph", "chapter", "book", "ten-books")
TORCH = [sys.executable, "-c", "import torch; from transformers import T5ForConditionalGeneration"]
REPEATS = 3


@dataclass(frozen=True)
class Feature:
    """`source` gives the input for a size; `call` and `words` do the same work on it."""

    source: Callable[[str], Path]
    call: Callable[[Path], object]
    words: Callable[[Path], list[object]]


class Inputs:
    """The files of each size, made when first needed."""

    def __init__(self, book: Path, folder: Path, settings: querist.Settings) -> None:
        self.folder, self._settings = folder, settings
        texts = [passage.text for each in read(book) for passage in split_passages(each)]
        middle = len(texts) // 2
        chapter = texts[middle : middle + max(len(texts) // 12, 1)]
        typical = min(chapter, key=lambda text: abs(len(text) - 700))
        self.texts = dict(zip(SIZES, ([typical], chapter, texts, texts * 10), strict=True))
        self.lengths = {size: sum(map(len, each)) for size, each in self.texts.items()}
        self._generated = cache(self._generate)

    def document(self, suffix: str, size: str) -> Path:
        if not (path := self.folder / f"{size}.{suffix}").exists():
            SAMPLES[suffix](self.texts[size], path)
        return path

    def sentences(self, size: str) -> Path:
        lines = [text[a:b] for text in self.texts[size] for a, b in sentence_spans(text)]
        path = self.folder / f"{size}-sentences.txt"
        path.write_text("\n".join(" ".join(line.split()) for line in lines), "utf-8")
        return path

    def pairs(self, size: str) -> Path:
        if not (path := self.folder / f"{size}-pairs.jsonl").exists():
            seed = "paragraph" if size == "paragraph" else "chapter"
            pairs = self._generated(seed)
            copies = (
                replace(p, id=f"{p.id}-{n}", document_id=str(n), context=f"{p.context} ({n})")
                for n in count()
                for p in pairs
            )
            wanted = len(pairs) * self.lengths[size] // self.lengths[seed]
            querist.export(islice(copies, wanted), path)
        return path

    def _generate(self, size: str) -> list[querist.Pair]:
        pairs = list(querist.generate(self.document("md", size), settings=self._settings))
        return pairs or sys.exit(f"The {size} gives no pairs; choose another book.")


def read(path: Path) -> Iterator[object]:
    return read_documents([path], querist.ReadOptions(), RaisingReport().fail)


def features(inputs: Inputs, settings: querist.Settings) -> dict[str, Feature]:
    threads, prose = settings.hardware.threads, partial(inputs.document, "md")

    def words(verb: str, *options: object) -> Callable[[Path], list[object]]:
        return lambda path: [verb, path, *options, "--threads", threads]

    def verb(name: str, source: Callable[[str], Path], *options: object, **same: object) -> Feature:
        call = partial(getattr(querist, name), settings=settings, **same)
        return Feature(source, call, words(name, *options))

    def writer(name: str) -> Feature:
        output = inputs.folder / f"output-{name}"
        return Feature(
            inputs.pairs,
            partial(querist.export, output=output, format=name),
            lambda path: ["export", path, "-o", output, "--format", name],
        )

    def parse(path: Path) -> object:
        return querist.parse(path.read_text("utf-8").split("\n"), threads=threads)

    reading = words("generate", "-n", 1)
    return {
        **{f"read {s}": Feature(partial(inputs.document, s), read, reading) for s in SAMPLES},
        **{f"kind {k}": verb("generate", prose, "--kind", k, kind=k) for k in get_args(Kind)},
        "verb generate -n 20": verb("generate", prose, "-n", 20, n=20),
        "verb keyphrases": verb("keyphrases", prose),
        "verb ask": verb("ask", inputs.pairs),
        "verb check": verb("check", inputs.pairs),
        "verb parse": Feature(inputs.sentences, parse, words("parse")),
        **{f"write {name}": writer(name) for name in FORMATS},
    }


def in_python(feature: Feature, path: Path, clock: Callable[[], float]) -> float:
    start = clock()
    if isinstance(result := feature.call(path), Iterable):
        deque(result, maxlen=0)
    return clock() - start


def row(feature: Feature, inputs: Inputs, arguments: argparse.Namespace) -> Iterator[str]:
    """A cell for each size, then how the time a character changed over the last step."""
    clock = time.process_time if arguments.cpu else time.perf_counter
    in_python(feature, feature.source("paragraph"), clock)
    paces = []
    for size in arguments.sizes:
        if paces and paces[-1] * inputs.lengths[size] > arguments.limit:
            yield "skipped"
            continue
        path = feature.source(size)
        times = [in_python(feature, path, clock)]
        if size != "paragraph":  # Its time is mostly fixed costs.
            paces.append(times[0] / inputs.lengths[size])
        if not arguments.python_only:
            cost = run([*QUERIST, *feature.words(path)])
            times.append(cost.cpu_seconds if arguments.cpu else cost.seconds)
        yield " / ".join(f"{each:.3g}" for each in times)
    yield f"{paces[-1] / paces[-2]:.2f}" if len(paces) > 1 and paces[-2] else ""


def compare(commands: dict[str, list[object]]) -> None:
    """Whole processes in turn; each one's median against the first's."""
    rounds = [[run(command).seconds for command in commands.values()] for _ in range(REPEATS)]
    medians = list(map(statistics.median, zip(*rounds, strict=True)))
    print("\n| whole process | seconds | over the first |\n|---|---|---|")
    for name, median in zip(commands, medians, strict=True):
        print(f"| {name} | {median:.2f} | {median / medians[0]:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("book", type=Path)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument(
        "--only", nargs="+", default=["*"], help="start, few, or patterns for the rows' names"
    )
    parser.add_argument(
        "--limit", type=float, default=float("inf"), help="skip what would take more seconds"
    )
    parser.add_argument("--python-only", action="store_true")
    parser.add_argument("--cpu", action="store_true", help="CPU time in the table of features")
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    arguments.sizes = [size for size in SIZES if size in arguments.sizes]
    settings = querist.Settings(threads=arguments.threads)
    generate = [*QUERIST, "generate", "--threads", settings.hardware.threads]
    logging.disable(logging.WARNING)

    def chosen(name: str) -> bool:
        return any(fnmatch(name, pattern) for pattern in arguments.only)

    with tempfile.TemporaryDirectory() as folder:
        inputs = Inputs(arguments.book, Path(folder), settings)
        rows = {name: each for name, each in features(inputs, settings).items() if chosen(name)}
        if not (rows or chosen("start") or chosen("few")):
            parser.error(f"--only matches none of: {', '.join(features(inputs, settings))}")
        print(f"{arguments.book.name}; threads: {settings.hardware.threads}")
        if chosen("start"):
            starts = {
                "importing torch and a Transformers model class": TORCH,
                "generate, one paragraph": [*generate, inputs.document("txt", "paragraph")],
                "--help": [*QUERIST, "--help"],
            }
            compare(starts)
        if chosen("few"):
            full = [*generate, arguments.book]
            compare({"generate, the book": full, "with -n 20": [*full, "-n", 20]})
        if rows:
            sizes = [f"{size} ({inputs.lengths[size]:,} characters)" for size in arguments.sizes]
            ways = "Python" if arguments.python_only else "Python / command"
            unit = "CPU seconds" if arguments.cpu else "seconds"
            print(f"\n| {unit}: {ways} | {' | '.join(sizes)} | growth (1 is linear) |")
            print("|---" * (len(sizes) + 2) + "|")
        for name, feature in rows.items():
            print(f"| {name} | {' | '.join(row(feature, inputs, arguments))} |", flush=True)


if __name__ == "__main__":
    main()
