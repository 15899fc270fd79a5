"""Span parsers that train in seconds, for experiments that need dozens of them.

They share an encoder's lower layers, which are frozen, and so read each sentence only once.
"""

import copy
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from querist.errors import UsageError
from querist.runtime.hardware import by_length
from querist.runtime.tokens import TYPE_COUNT, WordPieces
from querist.syntax.chart import best_tree
from querist.syntax.parser import Labels, ParserInput, ParserInputs
from querist.syntax.trees import Tree
from querist.training.loop import Run, padded
from querist.training.parser import ParserModel, teach, teachable
from querist.training.weights import load_base
from querist.treebank.experiments import Sizes

_READ_PIECES = 1024
_HIDDEN = 0


class UpperLayers(nn.Module):
    """An encoder whose input ids are rows of `states`, which the layers below it gave."""

    def __init__(self, config: Any, layers: nn.Module, states: Tensor) -> None:
        super().__init__()
        self.config, self.encoder, self.states = config, layers, states
        self.types = nn.Embedding.from_pretrained(  # type: ignore[no-untyped-call]
            torch.zeros(TYPE_COUNT, config.hidden_size), freeze=False
        )

    def forward(self, input_ids: Tensor, token_type_ids: Tensor, attention_mask: Tensor) -> Any:
        types = self.types(token_type_ids)
        padding = (attention_mask[:, None, None, :] - 1).to(types) * 1e4
        return self.encoder(self.states[input_ids].to(types) + types, attention_mask=padding)


class FrozenParsers:
    """Trains one parser after another over the same lower layers, each from the same start."""

    def __init__(self, sizes: Sizes) -> None:
        self._lower, tokenizer = load_base(sizes.base)
        layers, top = self._lower.encoder.layer, sizes.frozen_layers + sizes.trained_layers
        if top > len(layers):
            raise UsageError(f"{sizes.base} has {len(layers)} layers, too few for {top} in all")
        self._upper = copy.deepcopy(self._lower.encoder)
        self._upper.layer = layers[sizes.frozen_layers : top]
        self._lower.encoder.layer = layers[: sizes.frozen_layers]
        self._sizes, self._inputs = sizes, ParserInputs(WordPieces(tokenizer).tokenizer)
        self._rows: dict[tuple[str, ...], ParserInput] = {}
        self._states = torch.zeros(_HIDDEN + 1, self._lower.config.hidden_size, dtype=torch.half)

    def parse_after(
        self, training: Sequence[Tree], sentences: Sequence[Sequence[str]], checkpoint: Path
    ) -> list[Tree]:
        """The trees that a parser gives to `sentences` once it has learned from `training`."""
        sizes, trees = self._sizes, [tree for tree in map(teachable, training) if tree]
        rows, tested = self._read([tree.words() for tree in trees]), self._read(sentences)
        torch.manual_seed(sizes.seed)
        upper = UpperLayers(self._lower.config, copy.deepcopy(self._upper), self._states)
        model = ParserModel(upper, Labels())
        model.add_labels(trees)
        steps = math.ceil(sum(len(row.ids) for row in rows) / sizes.batch_size)
        epochs = max(sizes.epochs, sizes.steps // steps)
        run = Run(checkpoint, repr(sizes), sizes.learning_rate, sizes.seed)
        teach(model, model.examples(trees, rows), epochs, sizes.batch_size, _HIDDEN, run)
        parses: dict[int, Tree] = {}
        for batch in by_length([len(row.ids) for row in tested], _READ_PIECES):
            found = _parse(model, [sentences[at] for at in batch], [tested[at] for at in batch])
            parses.update(zip(batch, found, strict=True))
        return [parses[at] for at in range(len(sentences))]

    @torch.no_grad()
    def _read(self, sentences: Sequence[Sequence[str]]) -> list[ParserInput]:
        """A row for each sentence, whose ids point at its states."""
        new = [words for words in dict.fromkeys(map(tuple, sentences)) if words not in self._rows]
        rows, parts = [self._inputs.row(words) for words in new], [self._states]
        first = len(self._states)
        for batch in by_length([len(row.ids) for row in rows], _READ_PIECES):
            ids = [rows[at].ids for at in batch]
            mask = padded([np.ones_like(row) for row in ids], self._states.device)
            states = self._lower(padded(ids, mask.device), mask).last_hidden_state
            parts.append(states[mask.bool()].half())
            for at, row in zip(batch, ids, strict=True):
                self._rows[new[at]] = replace(rows[at], ids=first + np.arange(len(row)))
                first += len(row)
        self._states = torch.cat(parts)
        return [self._rows[tuple(words)] for words in sentences]


@torch.no_grad()
def _parse(
    model: ParserModel, sentences: Sequence[Sequence[str]], rows: Sequence[ParserInput]
) -> list[Tree]:
    tags, spans = model.scores(rows, _HIDDEN)
    names = (model.labels.tags[tag] for tag in tags.argmax(1).tolist())
    charts = torch.split(spans, [len(words) * (len(words) + 1) // 2 for words in sentences])
    return [
        best_tree([Tree(next(names), (w,)) for w in words], model.labels.chains, chart.numpy())[0]
        for words, chart in zip(sentences, charts, strict=True)
    ]
