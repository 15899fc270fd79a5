"""Each stage's share of the time on one core, and its distance from the int8 matrix rate.

    python benchmarks/stages.py squad/validation.json.gz

Operations are two for each multiply-add with a weight matrix, on real tokens: padding, attention
scores, output pieces beyond the fixed shortlist and the steps of beams that outlast the chosen one
count as loss. The machine's rate is that of CTranslate2 on one layer so wide that it is nearly all
matrix products.
"""

import argparse
import json
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np

import querist
from querist import stages
from querist.datasets import load_datasets
from querist.runtime.folder import ARCHITECTURE, EMBEDDED

REST = "the rest"
WIDTH, INNER, TOKENS, TRIES = 2048, 8192, 512, 5


class Meter:
    """Times each stage and the engine calls within it. With one thread, they never overlap."""

    def __init__(self) -> None:
        self.stage = REST
        self.seconds, self.in_engine, self.operations = Counter(), Counter(), Counter()

    def watch_stage(self, name: str, owner: object, method: str) -> None:
        work = getattr(owner, method)

        def timed(*given: Any, **options: Any) -> Any:
            self.stage, start = name, time.perf_counter()
            result = work(*given, **options)
            self.seconds[name] += time.perf_counter() - start
            self.stage = REST
            return result

        setattr(owner, method, timed)

    def watch_engine(self, name: str, method: str, products: Callable[..., int]) -> None:
        """Every engine of this class that is loaded from now on."""
        meter, engine = self, getattr(ctranslate2, name)

        class Watched(engine):
            def __init__(self, path: str, **options: Any) -> None:
                super().__init__(path, **options)
                self.shape = shape_of(path, options.get("files", {}))

        def timed(self: Watched, rows: list[Any], *given: Any, **options: Any) -> Any:
            start = time.perf_counter()
            result = getattr(engine, method)(self, rows, *given, **options)
            meter.in_engine[meter.stage] += time.perf_counter() - start
            meter.operations[meter.stage] += 2 * products(self.shape, rows, result, options)
            return result

        setattr(Watched, method, timed)
        setattr(ctranslate2, name, Watched)


def shape_of(path: str, files: dict[str, bytes]) -> dict[str, Any]:
    """A model that is loaded from memory goes by its name, which begins with its role."""
    folder = EMBEDDED / path.partition("-")[0] if files else Path(path)
    shape = json.loads((folder / ARCHITECTURE).read_bytes())
    if shortlist := files.get("vmap.txt"):
        shape["vocab_size"] = len(shortlist.partition(b"\n")[0].split())
    return shape


def bert_products(shape: dict[str, Any], rows: list[Any], *_: object) -> int:
    width = shape["hidden_size"]
    layer = 4 * width**2 + 2 * width * shape["intermediate_size"]
    return sum(map(len, rows)) * shape["num_hidden_layers"] * layer


def t5_products(
    shape: dict[str, Any], rows: list[Any], results: list[Any], options: dict[str, Any]
) -> int:
    width, decoders = shape["d_model"], shape["num_decoder_layers"]
    projection = width * shape["d_kv"] * shape["num_heads"]
    forward = (3 if shape["is_gated_act"] else 2) * width * shape["d_ff"]
    # A source token also gets a key and a value in each decoder layer, once for all steps.
    source = shape["num_layers"] * (4 * projection + forward) + decoders * 2 * projection
    step = decoders * (6 * projection + forward) + width * shape["vocab_size"]
    steps = options["beam_size"] * sum(len(result.hypotheses[0]) + 1 for result in results)
    return sum(map(len, rows)) * source + steps * step


def matrix_rate() -> float:
    """Operations a second on one core: the best of a few tries."""
    rng = np.random.default_rng(0)

    def weights(*shape: int) -> Any:
        return rng.random(shape, np.float32) - np.float32(0.5)

    encoder = ctranslate2.specs.TransformerEncoderSpec(num_layers=1, num_heads=8)
    (layer,) = encoder.layer
    encoder.embeddings[0].weight = weights(1, WIDTH)
    layer.self_attention.linear[0].weight = weights(3 * WIDTH, WIDTH)
    layer.self_attention.linear[1].weight = weights(WIDTH, WIDTH)
    layer.ffn.linear_0.weight = weights(INNER, WIDTH)
    layer.ffn.linear_1.weight = weights(WIDTH, INNER)
    for norm in (encoder.layer_norm, layer.self_attention.layer_norm, layer.ffn.layer_norm):
        norm.gamma, norm.beta = weights(WIDTH), weights(WIDTH)
    spec = ctranslate2.specs.TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary(["<unk>"])
    spec.validate()
    spec.optimize(quantization="int8")
    with tempfile.TemporaryDirectory() as folder:
        spec.save(folder)
        engine = ctranslate2.Encoder(
            folder, **querist.Settings(threads=1).hardware.engine_options()
        )
    rows, best = [[0] * 16] * (TOKENS // 16), float("inf")
    for _ in range(TRIES):
        start = time.perf_counter()
        engine.forward_batch(rows)
        best = min(best, time.perf_counter() - start)
    shape = {"hidden_size": WIDTH, "intermediate_size": INNER, "num_hidden_layers": 1}
    return 2 * bert_products(shape, rows) / best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a file in SQuAD's layout")
    parser.add_argument("--paragraphs", type=int, default=150)
    arguments = parser.parse_args()
    texts = [paragraph.context for paragraph in load_datasets([arguments.data])]
    random.Random(0).shuffle(texts)
    corpus = dict(enumerate(texts[: arguments.paragraphs]))

    peak, meter, settings = matrix_rate(), Meter(), querist.Settings(threads=1)
    meter.watch_engine("Encoder", "forward_batch", bert_products)
    meter.watch_engine("Translator", "translate_batch", t5_products)
    meter.watch_stage("key phrases", stages.load_extractor(settings), "extract")
    meter.watch_stage("questions", stages.load_generator(settings), "ask")
    meter.watch_stage("checks", stages.load_checker(settings), "check")
    list(querist.generate(texts[-1], settings=settings))
    for counter in (meter.seconds, meter.in_engine, meter.operations):
        counter.clear()
    report, start = querist.Report(), time.perf_counter()
    pairs = list(querist.generate(corpus, settings=settings, report=report))
    total = time.perf_counter() - start
    meter.seconds[REST] = total - meter.seconds.total()

    print(f"{len(corpus)} paragraphs, {len(pairs)} pairs, {total:.1f} seconds once loaded.")
    print(f"The int8 matrix rate of one core: {peak / 1e9:.0f} billion operations a second.\n")
    print("| stage | share of the time | of that, in CTranslate2 ", end="")
    print("| billion operations a second | of the matrix rate |\n|---|---|---|---|---|")
    rows = [(n, s, meter.in_engine[n], meter.operations[n]) for n, s in meter.seconds.items()]
    rows.append(("all", total, meter.in_engine.total(), meter.operations.total()))
    for name, seconds, in_engine, operations in rows:
        print(
            f"| {name} | {seconds / total:.0%} | {in_engine / seconds:.0%} "
            f"| {operations / seconds / 1e9:.0f} | {operations / seconds / peak:.0%} |"
        )

    questions = [pair.question for pair in pairs]
    list(querist.parse(questions[:1], threads=1))
    asking, start = meter.seconds["questions"] / report.made, time.perf_counter()
    list(querist.parse(questions, threads=1))
    parsing = (time.perf_counter() - start) / len(questions)
    print(f"\nParsing a question, with its trace, costs {parsing / asking:.2f} of writing one.")


if __name__ == "__main__":
    main()
