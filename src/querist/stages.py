"""The model behind each stage, loaded when first needed and then kept."""

from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from querist.errors import needs_extra
from querist.runtime.folder import ModelFolder
from querist.runtime.hardware import Hardware
from querist.settings import Settings

if TYPE_CHECKING:
    from querist.checks.checker import Checker
    from querist.phrases.base import Extractor
    from querist.questions.base import Generator
    from querist.quiz.quizmaker import Quizmaker
    from querist.syntax.parser import Parser

STAGES = ("extractor", "generator", "reader", "scorer")


def load_extractor(settings: Settings) -> "Extractor":
    return _extractor(settings.extractor, settings.extractor_model, settings.hardware)


def load_generator(settings: Settings) -> "Generator":
    return _generator(
        settings.generator, settings.generator_model, settings.beams, settings.hardware
    )


def load_checker(settings: Settings) -> "Checker":
    return _checker(settings.reader_model, settings.scorer_model, settings.hardware)


@lru_cache(maxsize=2)
def load_parser(path: Path | None, hardware: Hardware) -> "Parser":
    from querist.syntax.parser import Parser

    return Parser(ModelFolder.open("parser", path), hardware)


@lru_cache(maxsize=2)
def load_quizmaker(settings: Settings) -> "Quizmaker":
    from querist.quiz.quizmaker import Quizmaker

    return Quizmaker(settings)


def model_name(settings: Settings, stage: str) -> str:
    """A stage's variant and its exact weights."""
    path = getattr(settings, f"{stage}_model")
    if not (variant := getattr(settings, stage, None)):
        return ModelFolder.open(stage, path).name
    role = {"span": stage, "t5": stage, "rules": "parser"}.get(variant, variant)
    parts = [variant] if variant == "ent" else [variant, ModelFolder.open(role, path).name]
    if variant in ("ent", "nes"):
        with needs_extra("paper"):
            from querist.phrases.ent import tagger_name
        parts.append(tagger_name())
    if stage == "generator" and settings.beams:
        parts.append(f"beams: {settings.beams}")
    return ", ".join(parts)


def provenance(settings: Settings) -> dict[str, Any]:
    """What a dataset records of the models that made it."""
    models = {stage: model_name(settings, stage) for stage in STAGES}
    return {"querist": version("querist"), **models, "device": settings.device}


@lru_cache(maxsize=2)
def _extractor(name: str, path: Path | None, hardware: Hardware) -> "Extractor":
    if name == "rules":
        from querist.phrases.rules import RulesExtractor

        return RulesExtractor(load_parser(path, hardware))
    if name != "span":
        with needs_extra("paper"):
            return _paper_extractor(name, path, hardware)
    from querist.phrases.span import SpanExtractor
    from querist.runtime.encoder import Encoder

    return SpanExtractor(Encoder(ModelFolder.open("extractor", path), hardware))


def _paper_extractor(name: str, path: Path | None, hardware: Hardware) -> "Extractor":
    if name == "ptrnet":
        from querist.phrases.ptrnet import PtrNet, PtrNetExtractor

        return PtrNetExtractor(PtrNet.load(ModelFolder.open(name, path).path, hardware))
    from querist.phrases.ent import EntExtractor

    if name == "ent":
        return EntExtractor()
    from querist.phrases.nes import Nes, NesExtractor

    return NesExtractor(Nes.load(ModelFolder.open(name, path).path, hardware), EntExtractor())


@lru_cache(maxsize=2)
def _generator(name: str, path: Path | None, beams: int | None, hardware: Hardware) -> "Generator":
    if name == "rules":
        from querist.questions.rules import RulesGenerator

        return RulesGenerator(load_parser(path, hardware))
    if name == "pointer":
        with needs_extra("paper"):
            from querist.paper.pointer_softmax import PointerSoftmax
            from querist.questions.pointer import PointerGenerator
        network = PointerSoftmax.load(ModelFolder.open(name, path).path, hardware)
        return PointerGenerator(network, beams)
    from querist.questions.t5 import T5Generator

    return T5Generator(ModelFolder.open("generator", path), hardware, beams)


@lru_cache(maxsize=2)
def _checker(reader: Path | None, scorer: Path | None, hardware: Hardware) -> "Checker":
    from querist.checks.checker import Checker
    from querist.checks.reader import Reader
    from querist.checks.scorer import Scorer
    from querist.runtime.encoder import Encoder

    encoder = Encoder(ModelFolder.open("reader", reader), hardware)
    return Checker(Reader(encoder), Scorer.load(scorer))
