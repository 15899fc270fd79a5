"""Time and peak memory as a corpus grows, and the cost of a million pairs.

    python benchmarks/corpus.py squad/train.json.gz squad/validation.json.gz squad/test.json.gz

Each size is a whole `querist generate` to a file, with its journal and its removal of repeats, on
distinct paragraphs drawn at random. With --workers it is `querist cluster` on this machine.
"""

import argparse
import random
import tempfile
from pathlib import Path

from processes import QUERIST, run

from querist.datasets import load_datasets
from querist.readers.english import is_foreign
from querist.runtime.hardware import default_threads
from querist.writers import write_rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+", help="files in SQuAD's layout")
    parser.add_argument("--sizes", type=int, nargs="+", default=[2000, 20_000], help="paragraphs")
    cores = parser.add_mutually_exclusive_group()
    cores.add_argument("--threads", type=int, default=default_threads())
    cores.add_argument("--workers", type=int, help="run on a local Ray cluster")
    parser.add_argument("--shard-size", type=int, default=50_000, help="with --workers")
    arguments = parser.parse_args()
    distinct = dict.fromkeys(paragraph.context for paragraph in load_datasets(arguments.data))
    texts = [text for text in distinct if not is_foreign(text)]
    if not 0 < min(arguments.sizes) <= max(arguments.sizes) <= len(texts):
        parser.error(f"the data has {len(texts)} distinct paragraphs")
    random.Random(0).shuffle(texts)
    workers, verb = arguments.workers, ["generate", "--threads", arguments.threads]
    if workers:
        verb = ["cluster", "--workers", workers, "--shard-size", arguments.shard_size]

    print(f"querist {' '.join(map(str, verb))}\n")
    print("| paragraphs | pairs | seconds | ms a paragraph | pairs a second | peak MB |")
    print("|---|---|---|---|---|---|")
    for size in sorted(arguments.sizes):
        with tempfile.TemporaryDirectory() as folder:
            corpus, output = Path(folder, "corpus.jsonl"), Path(folder, "pairs")
            write_rows(({"text": text} for text in texts[:size]), corpus)
            command = [*QUERIST, *verb, corpus, "-o", output, "--format", "jsonl"]
            cost = run(command, descendants=bool(workers))
            files = output.glob("part-*") if workers else [output]
            pairs = sum(file.read_bytes().count(b"\n") for file in files)
        print(
            f"| {size} | {pairs} | {cost.seconds:.1f} | {1000 * cost.seconds / size:.1f} "
            f"| {pairs / cost.seconds:.1f} | {cost.megabytes:.0f} |",
            flush=True,
        )

    hours, words = cost.seconds / 3600, sum(len(text.split()) for text in texts[:size])
    core_hours = hours * (workers or arguments.threads)
    print(
        f"\nAt the largest size's rate, a million pairs take {hours * 1e6 / pairs:.1f} hours, "
        f"or {core_hours * 1e6 / pairs:.1f} core-hours, and {words * 1e6 / pairs:,.0f} words.\n"
        f"As an estimate, a billion words give {pairs * 1e3 / words:.0f} million pairs "
        f"in {core_hours * 1e9 / words:,.0f} core-hours."
    )


if __name__ == "__main__":
    main()
