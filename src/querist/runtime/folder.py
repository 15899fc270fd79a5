"""A model is a folder: int8 weights, a tokeniser, and a card that says where it came from."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from querist.errors import InputError, UsageError

FORMAT = 1
CARD = "card.json"
WEIGHTS = "model.bin"
TOKENIZER = "tokenizer.json"
HEAD = "head.npz"
ARCHITECTURE = "architecture.json"
INHERITED_LICENCE = "as its base model's and its data's"
EMBEDDED = Path(__file__).parent.parent / "models"


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    card: dict[str, Any]

    @classmethod
    def open(cls, role: str, path: Path | None = None) -> "ModelFolder":
        """The folder at `path`, or the embedded one, if it holds a model for this role."""
        path = EMBEDDED / role if path is None else Path(path)
        try:
            card = json.loads((path / CARD).read_bytes())
            version, found = int(card["format"]), card["role"]
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(
                f"{path}: not a model folder, as `querist train` writes: no readable {CARD}"
            ) from error
        if version > FORMAT:
            raise InputError(f"{path}: made by a later Querist (format {version}); upgrade")
        if found != role:
            raise InputError(f"{path}: holds the model for '{found}', where '{role}' is needed")
        for name in card.get("files", []):
            if not (path / name).is_file():
                raise InputError(f"{path}: {name} is missing from this model folder")
        return cls(path, card)

    @cached_property
    def name(self) -> str:
        """Tells these weights from any others, for the record of how a dataset was made."""
        return f"{self.card['role']}-{self.card['sha256'][:12]}"


def require_new_folder(path: Path) -> None:
    if path.exists() and (path.is_file() or any(path.iterdir())):
        raise UsageError(f"{path} already exists; choose a new folder for the model")


def card_path(path: Path) -> str:
    """A data file as a card names it, without the folders that are the user's own."""
    return f"{path.parent.name}/{path.name}".lstrip("/")


def write_card(path: Path, role: str, facts: dict[str, Any], weights: str = WEIGHTS) -> None:
    """Make a folder of finished files a model, by adding its card."""
    with (path / weights).open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    files = sorted(file.name for file in path.iterdir() if file.name != CARD)
    card = {"format": FORMAT, "role": role, **facts, "files": files, "sha256": digest}
    (path / CARD).write_text(json.dumps(card, indent=2, ensure_ascii=False) + "\n", "utf-8")
