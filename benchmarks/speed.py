"""Checked pairs a second against lmqg's unchecked ones: whole processes, side by side.

python benchmarks/speed.py squad/test.json.gz
"""

import argparse
import json
import random
import sys
import tempfile
from pathlib import Path

import rival
from processes import Cost, run

from querist.datasets import load_datasets
from querist.runtime.hardware import default_threads


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a file in SQuAD's layout")
    parser.add_argument(
        "--paragraphs", type=int, default=400, help="for Querist and the int8 rival"
    )
    parser.add_argument("--torch-paragraphs", type=int, default=24)
    arguments = parser.parse_args()
    contexts = [paragraph.context for paragraph in load_datasets([arguments.data])]
    random.Random(0).shuffle(contexts)
    threads = default_threads()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        many, few, pairs = (folder / f"{stem}.jsonl" for stem in ("many", "few", "pairs"))
        large = write_corpus(contexts[: arguments.paragraphs], many)
        small = write_corpus(contexts[: arguments.torch_paragraphs], few)
        rival.convert(folder / "int8")
        ours = run([sys.executable, "-m", "querist", "generate", many, "-o", pairs])
        kept = len(pairs.read_bytes().splitlines())
        torch = run([sys.executable, rival.__file__, "torch", few, threads])
        int8 = run([sys.executable, rival.__file__, "int8", many, threads, folder / "int8"])

    print(f"{threads} threads\n")
    print("| | paragraphs | pairs | seconds | pairs a second | Querist's rate over it | peak MB |")
    print("|---|---|---|---|---|---|---|")
    rate = kept / ours.seconds
    show("Querist, checked", large, kept, ours, rate)
    show("lmqg's default recipe", small, small * rival.PAIRS_A_PARAGRAPH, torch, rate)
    show("the same in CTranslate2 int8", large, large * rival.PAIRS_A_PARAGRAPH, int8, rate)


def write_corpus(texts: list[str], path: Path) -> int:
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), "utf-8")
    return len(texts)


def show(name: str, paragraphs: int, pairs: float, cost: Cost, our_rate: float) -> None:
    rate = pairs / cost.seconds
    print(
        f"| {name} | {paragraphs} | {pairs:.0f} | {cost.seconds:.1f} | {rate:.1f} "
        f"| {our_rate / rate:.1f} | {cost.megabytes:.0f} |"
    )


if __name__ == "__main__":
    main()
