"""A network of the paper's between its model folder and its work."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import torch
from torch import nn

from querist.errors import UsageError
from querist.paper import compact
from querist.paper.layers import WordEmbedding
from querist.paper.vectors import Vectors, stored_vectors
from querist.runtime.hardware import Hardware

WEIGHTS, SETTINGS = "weights.npz", "settings.json"
# About four bits a weight, with an error of a fourteenth of its size.
_STEP = 0.25
_ONE_AT_A_TIME = threading.Lock()


class Network(nn.Module):
    """`settings` are the subclass's arguments after `vectors`, which are stored with it."""

    def __init__(self, vectors: Vectors, **settings: Any) -> None:
        super().__init__()
        self.vectors, self.settings, self._threads = vectors, settings, 1
        self.embedding = WordEmbedding(vectors)

    @classmethod
    def load(cls, folder: Path, hardware: Hardware) -> Self:
        if hardware.device == "cuda" and not torch.cuda.is_available():
            raise UsageError("no CUDA device was found; leave the device as cpu")
        network = cls(stored_vectors(folder), **json.loads((folder / SETTINGS).read_bytes()))
        weights = compact.restored(compact.read(folder / WEIGHTS))
        network.load_state_dict({name: torch.from_numpy(w) for name, w in weights.items()})
        network._threads = hardware.threads
        return network.to(hardware.device).eval()

    def save(self, folder: Path) -> None:
        weights = {name: weight.numpy() for name, weight in self.state_dict().items()}
        compact.write(compact.rounded(weights, _STEP), folder / WEIGHTS)
        (folder / SETTINGS).write_text(json.dumps(self.settings), "utf-8")
        self.vectors.save(folder)

    @property
    def device(self) -> torch.device:
        return self.embedding.table.device

    @contextmanager
    def running(self) -> Iterator[None]:
        """Callers take turns, since torch shares each one's work among the cores itself."""
        with _ONE_AT_A_TIME, torch.inference_mode():
            before = torch.get_num_threads()
            torch.set_num_threads(self._threads)
            try:
                yield
            finally:
                torch.set_num_threads(before)
