"""What each step costs on one document of your choice, through Python and the command.

python benchmarks/documents.py book.pdf
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from processes import run

import querist
from querist.readers import read_documents
from querist.writers import FORMATS

EXAMPLE = Path(__file__).parent.parent / "examples" / "lighthouse.md"
COMMAND = [sys.executable, "-m", "querist"]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("document", type=Path)
    document = parser.parse_args().document

    def read(times: int) -> object:
        return list(read_documents([document] * times, querist.ReadOptions(), print))

    list(querist.generate(EXAMPLE, kind="mixed"))
    read(1)
    pairs: list[querist.Pair] = []
    full = seconds(lambda: pairs.extend(querist.generate(document)))
    costs = {
        f"generate: {len(pairs)} pairs": full,
        "reading": seconds(lambda: read(1)),
        "reading ten copies": seconds(lambda: read(10)),
        "keyphrases": seconds(lambda: list(querist.keyphrases(document))),
        "check on the pairs": seconds(lambda: list(querist.check(pairs))),
    }
    for kind in ("short", "choice", "cloze", "truefalse"):
        costs[f"generate, n=20, {kind}"] = seconds(
            lambda kind=kind: list(querist.generate(document, 20, kind=kind))
        )
    with tempfile.TemporaryDirectory() as folder:
        exports = {
            name: seconds(lambda name=name: querist.export(pairs, Path(folder, name), format=name))
            for name in FORMATS
        }
        slowest = max(exports, key=exports.__getitem__)
        costs[f"the slowest export ({slowest})"] = exports[slowest]
        paragraph = Path(folder, "paragraph.txt")
        paragraph.write_text(pairs[0].context, "utf-8")
        commands = {
            "command: --help": [*COMMAND, "--help"],
            "command: generate, one paragraph": [*COMMAND, "generate", paragraph],
            "command: generate -n 20": [*COMMAND, "generate", document, "-n", 20],
            "importing torch and a Transformers model class": [
                sys.executable,
                "-c",
                "import torch; from transformers import T5ForConditionalGeneration",
            ],
        }
        costs |= {name: run(command).seconds for name, command in commands.items()}

    print("| | seconds | share of a full run |\n|---|---|---|")
    for name, cost in costs.items():
        print(f"| {name} | {cost:.2f} | {cost / full:.1%} |")


if __name__ == "__main__":
    main()
