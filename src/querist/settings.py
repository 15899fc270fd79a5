"""Which models to use, and on what."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from querist.errors import UsageError
from querist.records import Kind
from querist.runtime.hardware import Hardware, default_threads

ExtractorName = Literal["span", "ptrnet", "nes", "ent", "rules"]
GeneratorName = Literal["t5", "pointer", "rules"]
MOST_BEAMS = 32


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """A `*_model` is a folder written by `querist train`, in place of the embedded one."""

    extractor: ExtractorName = "span"
    generator: GeneratorName = "t5"
    extractor_model: Path | None = None
    generator_model: Path | None = None
    reader_model: Path | None = None
    scorer_model: Path | None = None
    beams: int | None = None
    """The width of the generator's search; 1 is greedy."""
    threads: int | None = None
    device: Literal["cpu", "cuda"] = "cpu"

    def __post_init__(self) -> None:
        require_choice("extractor", self.extractor, ExtractorName)
        require_choice("generator", self.generator, GeneratorName)
        if self.beams is not None and self.beams not in range(1, MOST_BEAMS + 1):
            raise UsageError(f"beams must be from 1 to {MOST_BEAMS}, not {self.beams!r}")
        if self.extractor == "ent" and self.extractor_model:
            raise UsageError("the ent extractor has no model folder")

    @property
    def hardware(self) -> Hardware:
        return Hardware(default_threads() if self.threads is None else self.threads, self.device)


def kinds_of(kind: str | Sequence[str]) -> tuple[Kind, ...]:
    """The distinct kinds that are named, in a fixed order."""
    names = [kind] if isinstance(kind, str) else list(kind)
    for name in names or [""]:
        require_choice("kind", name, Literal[Kind, "mixed"])
    return tuple(each for each in get_args(Kind) if each in names or "mixed" in names)


def require_choice(name: str, value: object, choices: object) -> None:
    """Refuse a value that the `Literal` type `choices` does not list."""
    if value not in get_args(choices):
        raise UsageError(f"{name} must be one of {', '.join(get_args(choices))}, not {value!r}")


def require_count(name: str, value: object) -> None:
    """Refuse a value that is given and is not a whole number from 1."""
    if value is not None and (not isinstance(value, int) or value < 1):
        raise UsageError(f"{name} must be a whole number from 1, not {value!r}")
