"""How each default model is trained, from paragraphs to a trained torch module."""

import random
from collections.abc import Callable, Iterator, Sequence

from querist.datasets import Paragraph
from querist.runtime.tokens import WordPieces
from querist.training.loop import Run, fit, length_batches
from querist.training.spans import SpanExample, SpanModel

Examples = Callable[[Sequence[Paragraph], WordPieces, random.Random], Iterator[SpanExample]]


def train_spans(
    model: SpanModel,
    pieces: WordPieces,
    examples: Examples,
    paragraphs: Sequence[Paragraph],
    epochs: int,
    batch_size: int,
    run: Run,
) -> None:
    rng = random.Random(run.seed)
    batches = []
    for _ in range(epochs):
        epoch = list(examples(paragraphs, pieces, rng))
        batches += length_batches(epoch, lambda example: len(example.row.ids), batch_size, rng)
    fit(model, batches, model.loss, run, lambda name, _: 1 if "encoder.layer" in name else 4)
