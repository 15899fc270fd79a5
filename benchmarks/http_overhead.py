"""What HTTP adds to the Python call, and whether eight clients at once get their own results.

python benchmarks/http_overhead.py chapter.md
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

import querist
from querist.inputs import documents_of
from querist.passages import split_passages
from querist.records import Row
from querist.report import RaisingReport

CLIENTS = 8
Generate = Callable[[str], list[Row]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a document, such as a chapter")
    parser.add_argument("--pages", help="such as 3-17")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    reading = querist.ReadOptions(pages=arguments.pages)
    documents = documents_of(arguments.file, reading, RaisingReport())
    passages = [passage.text for document in documents for passage in split_passages(document)]
    if len(passages) < CLIENTS:
        parser.error(f"the file needs at least {CLIENTS} paragraphs")

    command = [sys.executable, "-m", "querist", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            line = server.stderr.readline()
            if "http://" not in line:
                sys.exit(line + server.stderr.read())
            by_http = partial(post, line.split()[-1])
            overhead(by_http, passages, arguments.rounds)
            if not at_once(by_http, passages):
                sys.exit(1)
        finally:
            server.terminate()


def by_python(text: str) -> list[Row]:
    return [pair.to_row() for pair in querist.generate(text)]


def post(address: str, text: str) -> list[Row]:
    body = json.dumps({"text": text}).encode()
    with build_opener(ProxyHandler({})).open(f"{address}api/generate", body) as response:
        return json.load(response)["pairs"]


def overhead(by_http: Generate, passages: list[str], rounds: int) -> None:
    """Both sides are warmed by a first run, and then take turns at going first."""
    text = "\n\n".join(passages)
    if (pairs := by_python(text)) != by_http(text):
        sys.exit("HTTP and Python gave different pairs.")
    seconds: dict[Generate, list[float]] = {by_python: [], by_http: []}
    for turn in range(rounds):
        for generate in list(seconds)[:: -1 if turn % 2 else 1]:
            start = time.perf_counter()
            generate(text)
            seconds[generate].append(time.perf_counter() - start)
    print(f"{len(passages)} passages, {len(text.split()):,} words, {len(pairs)} pairs\n")
    print(f"| | median seconds of {rounds} | least | most |\n|---|---|---|---|")
    for name, times in zip(("Python", "HTTP"), seconds.values(), strict=True):
        print(f"| {name} | {median(times):.2f} | {min(times):.2f} | {max(times):.2f} |")
    print(f"\nHTTP adds {median(seconds[by_http]) / median(seconds[by_python]) - 1:+.1%}.")


def at_once(by_http: Generate, passages: list[str]) -> bool:
    texts = ["\n\n".join(passages[i::CLIENTS]) for i in range(CLIENTS)]
    start = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        answers = list(pool.map(by_http, texts))
    seconds = time.perf_counter() - start
    right = sum(answer == by_python(text) for answer, text in zip(answers, texts, strict=True))
    print(
        f"{CLIENTS} clients at once, each with its own part, took {seconds:.2f} seconds; "
        f"{right} got exactly what Python gives."
    )
    return right == CLIENTS


if __name__ == "__main__":
    main()
