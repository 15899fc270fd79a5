"""What every `train` command does around its loop: the checkpoint, the folder and the card."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer

from querist.datasets import file_and_split
from querist.errors import UsageError
from querist.runtime.folder import (
    CARD,
    EMBEDDED,
    INHERITED_LICENCE,
    WEIGHTS,
    ModelFolder,
    card_path,
    require_new_folder,
    write_card,
)
from querist.training.loop import Run


@dataclass(frozen=True, slots=True)
class Job:
    """A request to train. `base` is a model folder or a Hugging Face name."""

    role: str
    data: tuple[Path, ...]
    output: Path
    base: str
    epochs: int
    batch_size: int
    learning_rate: float
    seed: int = 0
    device: str = "cpu"
    dropout: float = 0.0
    vectors: str | None = None
    distances: bool = False

    @property
    def work(self) -> Path:
        """Holds the checkpoint, and then the model until it is whole."""
        output = self.output.resolve()
        return output.with_name(f"{output.name}.training")

    @property
    def command(self) -> str:
        """The command that repeats this job, without the folders that are the user's own."""
        data = " ".join(map(card_path, self.data))
        start = "".join(
            f" --{option} {Path(value).name if Path(value).exists() else value}"
            for option, value in (("base", self.base), ("vectors", self.vectors))
            if value and Path(value).parent != EMBEDDED
        )
        return (
            f"querist train {self.role} {data} -o {self.role}{start} --epochs {self.epochs} "
            f"--batch-size {self.batch_size} --learning-rate {self.learning_rate} "
            f"--seed {self.seed}{f' --dropout {self.dropout}' if self.dropout else ''}"
            f"{' --distances' if self.distances else ''}"
        )

    def run(self) -> Run:
        """The run, once the job is known to be sound. It seeds torch."""
        require_new_folder(self.output)
        if self.device == "cuda" and not torch.cuda.is_available():
            raise UsageError("no CUDA device was found; leave the device as cpu")
        if self.base and (Path(self.base) / CARD).exists():
            ModelFolder.open(self.role, Path(self.base))
        torch.manual_seed(self.seed)
        identity = hashlib.sha256(self.command.encode())
        for path in self.data:
            identity.update(file_and_split(path)[0].read_bytes())
        checkpoint = self.work / "checkpoint.safetensors"
        return Run(checkpoint, identity.hexdigest(), self.learning_rate, self.seed, self.device)

    def start(self, architecture: str) -> tuple[Any, Tokenizer, Run]:
        """The base transformer, its tokeniser and the run."""
        from querist.training.weights import load_base

        run = self.run()
        return *load_base(self.base, architecture, self.dropout), run

    @contextmanager
    def finish(self, weights: str = WEIGHTS) -> Iterator[Path]:
        """Gives a folder for the model's files, which then becomes the output, card and all."""
        folder = self.work / "model"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        yield folder
        facts = {"command": self.command, "licence": INHERITED_LICENCE}
        write_card(folder, self.role, facts, weights)
        if self.output.exists():
            self.output.rmdir()
        folder.replace(self.output)
        shutil.rmtree(self.work)
