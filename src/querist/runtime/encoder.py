"""A BERT-like encoder in int8, with the small head that its folder holds."""

from collections.abc import Iterator, Sequence

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from querist.runtime.folder import HEAD, TOKENIZER, ModelFolder
from querist.runtime.hardware import Hardware, by_length
from querist.runtime.tokens import Floats, Ints, WordPieces

_BATCH_TOKENS = 512


class Encoder:
    def __init__(self, folder: ModelFolder, hardware: Hardware) -> None:
        self._engine = ctranslate2.Encoder(str(folder.path), **hardware.engine_options())
        self.pieces = WordPieces(Tokenizer.from_file(str(folder.path / TOKENIZER)))
        with np.load(folder.path / HEAD) as head:
            self.head: dict[str, Floats] = {name: head[name].astype(np.float32) for name in head}

    def states(self, ids: Sequence[Ints], types: Sequence[Ints]) -> Iterator[tuple[int, Floats]]:
        """Each row's index and its last hidden states, [length, hidden], shortest rows first."""
        for batch in by_length([len(row) for row in ids], _BATCH_TOKENS):
            output = self._engine.forward_batch(
                [ids[i].tolist() for i in batch], token_type_ids=[types[i].tolist() for i in batch]
            )
            states = np.array(output.last_hidden_state.to_device(ctranslate2.Device.cpu))
            for index, row in zip(batch, states, strict=True):
                yield index, row[: len(ids[index])]
