"""How the extractor, the generator and the reader are trained."""

import json
import random
from functools import partial
from pathlib import Path

from querist.datasets import load_datasets
from querist.questions.prompt import Prompter
from querist.questions.shortlist import SHORTLIST, read_shortlist
from querist.runtime.folder import CARD
from querist.runtime.tokens import WordPieces
from querist.training import generator
from querist.training.job import Job
from querist.training.loop import fit, length_batches
from querist.training.spans import SpanModel, extractor_examples, prune_vocabulary, reader_examples
from querist.training.weights import load_head, save_head, save_transformer

# The head and the token types start untrained, so they may move faster than the layers.
_NEW_WEIGHTS_SCALE = 4


def train_span_model(job: Job) -> None:
    """Train the extractor or the reader: one architecture, told apart by its examples."""
    paragraphs = load_datasets(job.data)
    encoder, tokenizer, run = job.start("bert")
    tokenizer = prune_vocabulary(encoder, tokenizer, lossless=True)
    model, pieces, rng = SpanModel(encoder), WordPieces(tokenizer), random.Random(job.seed)
    load_head(model, job.base)
    examples = reader_examples if job.role == "reader" else extractor_examples
    batches = []
    for _ in range(job.epochs):
        epoch = list(examples(paragraphs, pieces, rng))
        batches += length_batches(epoch, lambda e: len(e.row.ids), job.batch_size, rng)
    fit(model, batches, model.loss, run, _span_scale)
    with job.finish() as folder:
        save_transformer(model.encoder, tokenizer, folder)
        save_head(model, folder)


def train_generator(job: Job) -> None:
    """Train on every question once, and in later epochs on the exemplary ones alone."""
    paragraphs = load_datasets(job.data)
    model, tokenizer, run = job.start("t5")
    # A model of ours is pruned already, and one user's data cannot tell what else it will meet.
    evidence = () if (Path(job.base) / CARD).exists() else paragraphs
    tokenizer, rng = generator.fit_vocabulary(model, tokenizer, evidence), random.Random(job.seed)
    examples = list(generator.question_examples(paragraphs, Prompter(tokenizer), rng))
    exemplary = [example for example in examples if example.exemplary] or examples
    batches = []
    for epoch in range(job.epochs):
        batches += generator.question_batches(exemplary if epoch else examples, job.batch_size, rng)
    fit(model, batches, partial(generator.question_loss, model), run, generator.weight_scale)
    with job.finish() as folder:
        save_transformer(model, tokenizer, folder)
        shortlist = generator.fit_shortlist(examples, tokenizer, read_shortlist(Path(job.base)))
        (folder / SHORTLIST).write_text(json.dumps(shortlist, ensure_ascii=False), "utf-8")


def _span_scale(name: str, _weight: object) -> float:
    return 1 if "encoder.layer" in name else _NEW_WEIGHTS_SCALE
