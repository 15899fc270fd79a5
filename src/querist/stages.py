"""The model behind each stage, loaded when first needed and then kept."""

from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from querist.runtime.folder import ModelFolder
from querist.runtime.hardware import Hardware
from querist.settings import Settings

if TYPE_CHECKING:
    from querist.checks.checker import Checker
    from querist.phrases.base import Extractor
    from querist.questions.base import Generator
    from querist.quiz.quizmaker import Quizmaker
    from querist.syntax.parser import Parser


def load_extractor(settings: Settings) -> "Extractor":
    return _extractor(settings.extractor, settings.extractor_model, settings.hardware)


def load_generator(settings: Settings) -> "Generator":
    return _generator(settings.generator, settings.generator_model, settings.hardware)


def load_checker(settings: Settings) -> "Checker":
    return _checker(settings.reader_model, settings.hardware)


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
    variant, path = getattr(settings, stage, "span"), getattr(settings, f"{stage}_model")
    return f"{variant}, {ModelFolder.open('parser' if variant == 'rules' else stage, path).name}"


def provenance(settings: Settings) -> dict[str, Any]:
    """What a dataset records of the models that made it."""
    models = {stage: model_name(settings, stage) for stage in ("extractor", "generator", "reader")}
    return {"querist": version("querist"), **models, "device": settings.device}


@lru_cache(maxsize=2)
def _extractor(name: str, path: Path | None, hardware: Hardware) -> "Extractor":
    if name == "rules":
        from querist.phrases.rules import RulesExtractor

        return RulesExtractor(load_parser(path, hardware))
    from querist.phrases.span import SpanExtractor
    from querist.runtime.encoder import Encoder

    return SpanExtractor(Encoder(ModelFolder.open("extractor", path), hardware))


@lru_cache(maxsize=2)
def _generator(name: str, path: Path | None, hardware: Hardware) -> "Generator":
    if name == "rules":
        from querist.questions.rules import RulesGenerator

        return RulesGenerator(load_parser(path, hardware))
    from querist.questions.t5 import T5Generator

    return T5Generator(ModelFolder.open("generator", path), hardware)


@lru_cache(maxsize=2)
def _checker(path: Path | None, hardware: Hardware) -> "Checker":
    from querist.checks.checker import Checker
    from querist.checks.reader import Reader
    from querist.runtime.encoder import Encoder

    return Checker(Reader(Encoder(ModelFolder.open("reader", path), hardware)))
