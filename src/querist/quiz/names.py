"""What a name is the name of, so that people stand beside people and places beside places."""

import re
from collections.abc import Sequence

import numpy as np

from querist.quiz.likeness import Vectors, cosines
from querist.runtime.tokens import Floats

_EXAMPLES = {
    "person": "John Miller, Maria Lopez, Ahmed Khan, Anna Schmidt, Pierre Dubois, Li Wei, "
    "Thomas Wright, Ivan Petrov, Johnson, Fischer, Henry VIII, Aristotle, Dr. Evans, Rossi",
    "place": "Portugal, Chicago, Kenya, Lake Erie, Mount Fuji, Bavaria, South Asia, Ohio, Madrid, "
    "Nile River, Cape Town, Sumatra",
    "body": "Acme Corporation, National Council, Red Cross, Siemens, Royal Society, Labour Party, "
    "Yale University, Toyota, World Bank, Ministry of Health, Ford Foundation",
    "thing": "Photoshop, Walkman, Clean Air Act, Treaty of Ghent, Cold War, Nobel Prize, Linux, "
    "Bluetooth, Moby Dick, Big Bang Theory, Global Positioning System, Renaissance, Voyager",
}
_BODY = re.compile(
    r"\b(?:Academy|Administration|Agency|Army|Association|Bank|Board|Bureau|Church|College"
    r"|Commission|Committee|Company|Corporation|Council|Department|Foundation|Inc|Institut(?:e|ion)"
    r"|League|Ltd|Ministry|Organi[sz]ation|Party|School|Society|Union|University)\b"
)
_SITE = re.compile(
    r" (?:Abbey|Airport|Avenue|Bridge|Building|Castle|Cathedral|Cemetery|Cent(?:er|re)|Dam|Hall"
    r"|Hospital|Junction|Library|Market|Museum|Palace|Park|Road|Square|Stadium|Station|Street"
    r"|Temple|Theat(?:er|re)|Tower)\b"
)
_COINED = re.compile(r"\d|(?<!\bM)(?<!\bMa)[a-z][A-Z]|[A-Z]{2}[a-z]")
_LINKED = re.compile(r" (?:to|for|in|on|and) |['’]s\b")
# One word says less than two about whose name it is.
_SURE_OF_NAME, _SURE_OF_WORD = 0.14, 0.25


class Names:
    def __init__(self, vectors: Vectors) -> None:
        self._vectors = vectors
        examples = (vectors.alone(names.split(", ")) for names in _EXAMPLES.values())
        self._typical = np.array([each.mean(axis=0) for each in examples])

    def types(self, names: Sequence[str]) -> list[str]:
        """Person, place, site, body or thing. A surname is a person's if its full name is."""
        types = [self._type(*each) for each in zip(names, self._vectors.alone(names), strict=True)]
        people = [name for name, found in zip(names, types, strict=True) if found == "person"]
        surnames = {name.split()[-1] for name in people}
        return ["person" if n in surnames else found for n, found in zip(names, types, strict=True)]

    def _type(self, name: str, vector: Floats) -> str:
        if _BODY.search(name):
            return "body"
        if _SITE.search(name):
            return "site"
        likeness = cosines(vector, self._typical, self._typical.mean(axis=0))
        found = list(_EXAMPLES)[int(likeness.argmax())]
        needed = _SURE_OF_WORD if found == "person" and " " not in name else _SURE_OF_NAME
        plain = not _COINED.search(name) and (found != "person" or not _LINKED.search(name))
        return found if plain and likeness.max() >= needed else "thing"
