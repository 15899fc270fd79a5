"""The embedding and the BiLSTM that all three networks read with."""

from bisect import bisect
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from querist.paper.vectors import Vectors

STOP = "<stop>"
"""Ends a document for the pointer network, and stands before and after a question."""
_UNKNOWN, _NUMBER, _STOP = range(3)
_SHORT = (4, 9)


def padded(rows: Sequence[list[int]], device: torch.device, fill: int = 0) -> Tensor:
    """Lists of ids as one matrix. Filling them in Python is quickest for many short ones."""
    length = max(map(len, rows))
    return torch.from_numpy(np.array([row + [fill] * (length - len(row)) for row in rows])).to(
        device, torch.int64
    )


def lengths_of(rows: Sequence[Any], device: torch.device) -> Tensor:
    return torch.tensor([len(row) for row in rows], device=device)


def within(first: Tensor | int, stop: Tensor, length: int) -> Tensor:
    """[row, position]: whether the position is from `first` and before `stop`."""
    places = torch.arange(length, device=stop.device)[:, None]
    return ((places >= first) & (places < stop)).T


class WordEmbedding(nn.Module):
    """Frozen vectors, and learned ones for `STOP`, an unknown word and an unknown number."""

    table: Tensor

    def __init__(self, vectors: Vectors) -> None:
        super().__init__()
        self._rows, self.size = vectors.rows, vectors.table.shape[1]
        self.register_buffer("table", torch.from_numpy(vectors.table), persistent=False)
        self.special = nn.Parameter(torch.randn(3, self.size) / 2)

    def forward(self, rows: Sequence[Sequence[str]]) -> Tensor:
        """[row, word, size]"""
        ids = padded([[self._id(word) for word in row] for row in rows], self.table.device)
        which = ids[..., None] == -1 - torch.arange(3, device=ids.device)
        known = self.table[ids.clamp(min=0)] * (ids >= 0)[..., None]
        return known + which.to(known.dtype) @ self.special

    def _id(self, word: str) -> int:
        """A row of the table or, counting down from -1, of the special vectors."""
        if (row := self._rows.get(word)) is not None:
            return row
        return -1 - (_STOP if word == STOP else _NUMBER if word[0].isdigit() else _UNKNOWN)


class BiLSTM(nn.Module):
    """Two LSTMs, the second over each row reversed within its length.

    Packed sequences would give the same states, at several times the cost on a CPU.
    """

    def __init__(self, inputs: int, units: int) -> None:
        super().__init__()
        self.ahead = nn.LSTM(inputs, units, batch_first=True)
        self.back = nn.LSTM(inputs, units, batch_first=True)

    def forward(self, inputs: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """The states, [row, position, 2 · units], and the final one, [row, 2 · units]."""
        count, length, _ = inputs.shape
        starts = torch.arange(count, device=inputs.device) * length
        mirror = (lengths[:, None] - 1 - torch.arange(length, device=inputs.device)) % length

        def at(values: Tensor, places: Tensor) -> Tensor:
            picked = values.flatten(0, 1).index_select(0, (starts[:, None] + places).flatten())
            return picked.view(*places.shape, -1)

        ahead, back = self.ahead(inputs)[0], at(self.back(at(inputs, mirror))[0], mirror)
        final = torch.cat([at(ahead, mirror[:, :1])[:, 0], back[:, 0]], -1)
        return torch.cat([ahead, back], -1), final

    def finals(self, table: Tensor, rows: Sequence[list[int]]) -> Tensor:
        """The final state over each list of `table`'s rows. Short ones are not padded to long."""
        order = sorted(range(len(rows)), key=lambda at: len(rows[at]))
        found = []
        for _, group in groupby((rows[at] for at in order), lambda row: bisect(_SHORT, len(row))):
            alike = list(group)
            inputs = nn.functional.embedding(padded(alike, table.device), table)
            found.append(self(inputs, lengths_of(alike, table.device))[1])
        return torch.cat(found).index_select(0, torch.tensor(order, device=table.device).argsort())
