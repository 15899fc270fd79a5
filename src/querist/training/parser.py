"""The span parser in torch, and how it learns from trees."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from querist.errors import InputError
from querist.runtime.hardware import by_length
from querist.runtime.tokens import Ints, WordPieces
from querist.syntax.brackets import read_trees
from querist.syntax.chart import all_spans, chains
from querist.syntax.conventions import plain
from querist.syntax.parser import (
    LABELS,
    MAX_WORDS,
    SPAN_UNITS,
    WIDTH_STEPS,
    Labels,
    ParserInput,
    ParserInputs,
)
from querist.syntax.trees import Tree
from querist.training.job import Job
from querist.training.loop import Run, fit, padded
from querist.training.spans import add_token_types, prune_vocabulary
from querist.training.weights import load_head, save_head, save_transformer
from querist.treebank.flags import bare_verb, needless_vp

_RANK = 32
_QUESTION_REPEATS = 5
_HIDDEN_PIECES = 0.03
_TREES_A_LABEL = 5000
"""A label must occur once in this many trees. Rarer ones are mostly slips of annotation."""
_UNTAUGHT = -100


@dataclass(frozen=True, slots=True)
class ParserExample:
    """An input, each word's tag, and the label of each span in the order of `all_spans`."""

    row: ParserInput
    tags: Ints
    labels: Ints


class ParserModel(nn.Module):
    """A softmax over labels for each span, from the states on both sides of its two fences.

    `querist.syntax.parser` computes the same head in NumPy.
    """

    def __init__(self, encoder: Any, labels: Labels) -> None:
        super().__init__()
        self.encoder, self.labels = encoder, labels
        pair = 2 * encoder.config.hidden_size
        self.fence = nn.Linear(pair, 2 * (SPAN_UNITS + _RANK))
        self.width = nn.Parameter(torch.zeros(len(WIDTH_STEPS) + 1, SPAN_UNITS))
        self.label = nn.Linear(SPAN_UNITS + _RANK, len(labels.chains))
        self.tag = nn.Linear(pair, len(labels.tags))

    def add_labels(self, trees: Sequence[Tree]) -> None:
        """Make room for what these trees use and the model does not know yet."""
        least = len(trees) / _TREES_A_LABEL
        seen_chains = Counter(chain for tree in trees for chain in chains(tree).values())
        seen_tags = Counter(tag for tree in trees for tag in tree.tags())
        self.labels = Labels(
            tuple(dict.fromkeys([*self.labels.chains, *_common(seen_chains, least)])),
            tuple(dict.fromkeys([*self.labels.tags, *_common(seen_tags, least)])),
        )
        self.label = _widened(self.label, len(self.labels.chains))
        self.tag = _widened(self.tag, len(self.labels.tags))

    def examples(self, trees: Sequence[Tree], rows: Sequence[ParserInput]) -> list[ParserExample]:
        """What each tree teaches about its row, in this model's labels."""
        chain_ids = {chain: at for at, chain in enumerate(self.labels.chains)}
        tag_ids = {tag: at for at, tag in enumerate(self.labels.tags)}
        examples = []
        for tree, row in zip(trees, rows, strict=True):
            tags = np.array([tag_ids.get(tag, _UNTAUGHT) for tag in tree.tags()])
            labels = np.zeros((len(tags) + 1, len(tags) + 1), dtype=np.int64)
            for span, chain in chains(tree).items():
                labels[span] = chain_ids.get(chain, _UNTAUGHT)
            examples.append(ParserExample(row, tags, labels[all_spans(len(tags))]))
        return examples

    def scores(self, rows: Sequence[ParserInput], unknown: int) -> tuple[Tensor, Tensor]:
        """The logits of all the rows' words, [word, tag], and of their spans, [span, label]."""
        device = self.width.device
        ids = padded([row.ids for row in rows], device)
        if self.training:
            ids = ids.masked_fill(torch.rand(ids.shape, device=device) < _HIDDEN_PIECES, unknown)
        states = self.encoder(
            input_ids=ids,
            token_type_ids=padded([row.types for row in rows], device),
            attention_mask=padded([np.ones_like(row.ids) for row in rows], device),
        ).last_hidden_state.flatten(0, 1)

        # The rows' fences are laid end to end, so that no span is padding.
        places = [row.fences + at * ids.shape[1] for at, row in enumerate(rows)]
        firsts = np.cumsum([0, *map(len, places)])
        spans = [np.add(all_spans(len(p) - 1), at) for p, at in zip(places, firsts, strict=False)]
        opening, closing = np.hstack(spans)
        fences = np.hstack(places)
        words = np.delete(np.arange(len(fences)), firsts[1:] - 1)

        def pick(table: Tensor, index: Ints) -> Tensor:
            return table.index_select(0, torch.from_numpy(index).to(device))

        before, after = pick(states, fences - 1), pick(states, fences)
        tags = self.tag(torch.cat([pick(after, words), pick(before, words + 1)], 1))
        # Many spans share a fence, and bfloat16 would lose their gradients in the sum.
        left, right = self.fence(torch.cat([before, after], 1)).float().chunk(2, 1)
        terms = torch.cat([left[:, :SPAN_UNITS], right[:, :SPAN_UNITS], self.width.float()])
        width = np.digitize(closing - opening, WIDTH_STEPS)
        summed = np.stack([opening, closing + len(fences), width + 2 * len(fences)], 1)
        added = functional.embedding_bag(torch.from_numpy(summed).to(device), terms, mode="sum")
        multiplied = pick(left[:, SPAN_UNITS:], opening) * pick(right[:, SPAN_UNITS:], closing)
        features = torch.cat([added.to(states.dtype).relu(), multiplied.to(states.dtype)], 1)
        return tags.float(), self.label(features).float()


def train_parser(job: Job) -> None:
    """Train on files of trees. The job's batch size counts word pieces."""
    trees = _lessons(job.data)
    encoder, tokenizer, run = job.start("bert")
    tokenizer = prune_vocabulary(encoder, tokenizer)
    base, inputs = Path(job.base), ParserInputs(WordPieces(tokenizer).tokenizer)
    labels = Labels.read(base) if (base / LABELS).exists() else Labels()
    model = ParserModel(add_token_types(encoder), labels)
    load_head(model, job.base)
    model.add_labels(trees)
    examples = model.examples(trees, [inputs.row(tree.words()) for tree in trees])
    # Ordinary text holds few questions, so they are repeated up to a third of each epoch.
    questions = [e for e, tree in zip(examples, trees, strict=True) if tree.label == "SBARQ"]
    repeats = min((len(trees) - len(questions)) // (2 * len(questions) or 1), _QUESTION_REPEATS)
    examples += questions * (repeats - 1)
    teach(model, examples, job.epochs, job.batch_size, inputs.unknown, run)
    with job.finish() as folder:
        save_transformer(model.encoder, tokenizer, folder)
        for layer in (model.fence, model.label, model.tag):
            layer.half()
        save_head(model, folder)
        model.labels.write(folder)


def teach(
    model: ParserModel,
    examples: Sequence[ParserExample],
    epochs: int,
    batch_size: int,
    unknown: int,
    run: Run,
) -> None:
    """Fit the tags and span labels. `unknown` is the id that stands for a hidden word piece."""
    rng, examples, batches = random.Random(run.seed), list(examples), []
    for _ in range(epochs):
        rng.shuffle(examples)
        epoch = list(by_length([len(example.row.ids) for example in examples], batch_size))
        batches += [[examples[at] for at in batch] for batch in rng.sample(epoch, len(epoch))]

    def loss(batch: list[ParserExample]) -> Tensor:
        logits = model.scores([example.row for example in batch], unknown)
        right = np.hstack([e.tags for e in batch]), np.hstack([e.labels for e in batch])
        tags, spans = (
            functional.cross_entropy(found, torch.from_numpy(ids).to(run.device), reduction="sum")
            for found, ids in zip(logits, right, strict=True)
        )
        return (tags + spans) / len(right[0])

    fit(model, batches, loss, run, lambda name, _: 1 if "encoder.layer" in name else 4)


def teachable(tree: Tree) -> Tree | None:
    """A treebank's tree as the parser should give it: plain, with no `NML`, and with the verbs of
    its questions bracketed in the classic way. None if it has no words, or too many."""
    spoken = plain(_with_parentheses(tree))
    if spoken is None or spoken.word or len(spoken.leaves()) > MAX_WORDS:
        return None
    return _classic(spoken)


def _with_parentheses(tree: Tree) -> Tree:
    """MASC tags most round brackets as markup, which `plain` would drop."""
    if tree.word:
        return Tree(tree.word, tree.children) if tree.word in ("-LRB-", "-RRB-") else tree
    return Tree(tree.label, tuple(map(_with_parentheses, tree.branches)))


def _classic(tree: Tree) -> Tree:
    if tree.word:
        return tree
    needless = needless_vp(tree)
    children: list[Tree] = []
    for child in tree.branches:
        mended = _classic(child)
        children += mended.branches if child is needless or child.label == "NML" else [mended]
    if bare_verb(tree) is tree.branches[0] and not {"VP", "."} & {c.label for c in children}:
        children = [Tree("VP", tuple(children))]
    return Tree(tree.label, tuple(children))


def _lessons(paths: Sequence[Path]) -> list[Tree]:
    """Each file's distinct trees: a file that is named twice counts twice."""
    files = (dict.fromkeys(map(teachable, read_trees(path))) for path in paths)
    if not (trees := [tree for file in files for tree in file if tree]):
        raise InputError(f"{', '.join(map(str, paths))}: no tree to learn from")
    return trees


def _common(counts: Counter[Any], least: float) -> list[Any]:
    return [name for name, count in counts.most_common() if count >= least]


def _widened(layer: nn.Linear, size: int) -> nn.Linear:
    """`layer` with more outputs, which start out unlikely."""
    wider, known = nn.Linear(layer.in_features, size), layer.out_features
    wider.bias.data.fill_(-5.0)
    wider.weight.data[:known], wider.bias.data[:known] = layer.weight.data, layer.bias.data
    return wider
