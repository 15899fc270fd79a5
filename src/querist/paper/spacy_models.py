"""spaCy's models, which are installed apart from spaCy."""

from typing import Any

import spacy

from querist.errors import QueristError


def load_spacy(name: str) -> Any:
    """A model by its name or folder, with only its entity recogniser."""
    others = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer"]
    try:
        return spacy.load(name, exclude=others)
    except OSError as error:
        raise QueristError(
            f"{name} is neither a file nor an installed spaCy model. "
            f"To install the model, run: python -m spacy download {name}"
        ) from error
