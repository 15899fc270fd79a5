"""Documents in, checked question-answer pairs out.

Names are imported when first used, so that importing the package loads no model library.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from querist.api import ask, check, generate, keyphrases
    from querist.errors import InputError, QueristError, UsageError
    from querist.exporting import export
    from querist.journal import Journal
    from querist.readers import ReadOptions
    from querist.records import DocumentPhrases, KeyPhrase, Pair
    from querist.report import Report
    from querist.settings import Settings
    from querist.syntax.parsing import parse

__all__ = [
    "DocumentPhrases",
    "InputError",
    "Journal",
    "KeyPhrase",
    "Pair",
    "QueristError",
    "ReadOptions",
    "Report",
    "Settings",
    "UsageError",
    "ask",
    "check",
    "export",
    "generate",
    "keyphrases",
    "parse",
]
_HOMES = {
    "api": ("ask", "check", "generate", "keyphrases"),
    "errors": ("InputError", "QueristError", "UsageError"),
    "exporting": ("export",),
    "journal": ("Journal",),
    "readers": ("ReadOptions",),
    "records": ("DocumentPhrases", "KeyPhrase", "Pair"),
    "report": ("Report",),
    "settings": ("Settings",),
    "syntax.parsing": ("parse",),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"querist.{module}"), name)
        raise AttributeError(f"module 'querist' has no attribute {name!r}")

    def __dir__():
        return __all__
