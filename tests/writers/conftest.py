import importlib
import os
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from querist.records import BLANK, Pair
from querist.rows import pair_id

CONSUMERS = Path(__file__).parents[2] / ".consumers"
CONTEXT = (
    "Ada keeps bees. Her oldest hive stands in the orchard and gave 12.5 kg of honey in 2019.\n"
    "Bees fan the comb because moving air dries the nectar that they bring home."
)
# Whatever is special to any of the formats.
SPECIAL = [
    *"~=#{}:\\*%$&<>\"'`|,;+-@_/[]\t\n\r\x0b\x1f\x01\x85\u2028é😀 ",
    *["<b>", "</p>", "<script>x</script>", "&amp;", "&#91;", "]]>", "<![CDATA[", "<!--", "<r>"],
    *["</r>", "####", "::", "\\n", "//", "%5%", "[html]", "[plain]", "\n\n", "$CATEGORY: x"],
    *["{{c1::x}}", "}}", "[sound:x.mp3]", "[$]x[/$]", "[[type:x]]", "=1+1", "'=", "_x000D_"],
    *["TRUE", "word", "two words"],
]


def _make_pair(answer="the orchard", question="Where is the hive?", context=CONTEXT, **fields):
    start = context.index(answer)
    pair = Pair("", question, answer, context, start, "notes/bees.pdf", "bees.pdf", "page 4", 0.75)
    pair = replace(pair, **fields)
    return replace(pair, id=pair.id or pair_id(pair.document_id, context, start, answer, pair.kind))


@pytest.fixture(scope="session")
def make_pair():
    return _make_pair


@pytest.fixture(scope="session")
def quiz():
    """A typed answer, a number, an essay, a choice, a cloze, and a false and a true statement."""
    places = ("the garden", "the orchard", "the meadow", "the barn")
    return [
        _make_pair(),
        _make_pair("12.5 kg", "How much honey did the hive give?"),
        _make_pair("moving air dries the nectar that they bring home", "Why do bees fan the comb?"),
        _make_pair(kind="choice", choices=places),
        _make_pair("Ada", f"{BLANK} keeps bees.", kind="cloze"),
        _make_pair(question="The hive stands in the barn.", kind="truefalse", truth=False),
        _make_pair("2019", "The hive gave honey in 2019.", kind="truefalse", truth=True),
    ]


@pytest.fixture(scope="session")
def awkward_pairs():
    """A strategy for pairs of each kind, with special text in every field."""
    pieces = st.lists(st.sampled_from(SPECIAL), max_size=4).map("".join)
    text = st.tuples(pieces, pieces).map("q".join)

    @st.composite
    def pairs(draw):
        made = []
        # Every special string opens and closes an answer in some example, not just by luck.
        openings = draw(st.permutations(SPECIAL))
        for index, opening in enumerate(openings):
            kind = ("short", "choice", "cloze", "truefalse")[index % 4]
            noise = draw(text)
            answer = f"{opening}q{openings[index - 1]}"
            made.append(
                _make_pair(
                    answer,
                    noise + (f" {BLANK} " if kind == "cloze" else "") + opening,
                    f"{noise} {answer} {noise}",
                    id=f"p{index}",
                    kind=kind,
                    locator=noise,
                    choices=(f"{opening}x", answer, f"{noise}y") if kind == "choice" else (),
                    truth=index % 8 == 3 if kind == "truefalse" else None,
                )
            )
        return made

    return pairs()


@pytest.fixture(scope="session")
def flat():
    """Text as a quiz shows it: on one line, without control characters."""
    return lambda text: " ".join(text.replace("\x01", "").split())


@pytest.fixture(scope="session")
def shown():
    """What a browser shows for some HTML, in which only our own tags may occur."""

    def text(markup):
        body = LexborHTMLParser(f"<body>{markup}</body>").body
        assert {node.tag for node in body.traverse()} <= {"body", "p", "b", "br"}
        return body.text()

    return text


def _missing(name):
    advice = f"{name} is missing: install the dev extra and run .ci/consumers.sh"
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)


@pytest.fixture(scope="session")
def consumer():
    """Import a library that reads an export back."""

    def load(name):
        try:
            return importlib.import_module(name)
        except ModuleNotFoundError:
            _missing(name)

    return load


@pytest.fixture(scope="session")
def consumer_folder():
    """A folder that .ci/consumers.sh fills."""
    return lambda name: CONSUMERS / name if (CONSUMERS / name).is_dir() else _missing(name)
