import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from querist.questions.prompt import CLOSE, END, OPEN, UNKNOWN, Prompter
from querist.questions.spelling import respell
from querist.records import Target
from querist.runtime.folder import TOKENIZER, ModelFolder
from querist.runtime.tokens import WordPieces

WORDS = [
    "The",
    "river",
    "Dvořák",
    "Łódź",
    "東京",
    "😀",
    "</s>",
    "<pad>",
    "km²",
    "{x}",
    "“so”",
    "ă.",
]
texts = st.lists(st.sampled_from(WORDS), min_size=1, max_size=40).map(" ".join)


def tokenizer(role):
    return Tokenizer.from_file(str(ModelFolder.open(role).path / TOKENIZER))


@pytest.fixture(scope="module")
def prompter():
    return Prompter(tokenizer("generator"))


@pytest.fixture(scope="module")
def pieces():
    return WordPieces(tokenizer("extractor"))


def target(context, answer):
    start = context.rindex(answer)
    return Target(context, start, start + len(answer))


@given(texts)
def test_whatever_the_generator_copies_is_spelled_as_in_the_source(prompter, text):
    prompt = prompter.prompt(Target(text, 0, len(text)))
    assert prompter.question(prompter.tokens(text, prompt), prompt) == text
    assert UNKNOWN not in prompt.tokens
    assert prompt.tokens.count(END) == 1


@pytest.mark.parametrize(
    ("written", "mended"),
    [
        ("When did Antonin Dvorak see Łodź?", "When did Antonín Dvořák see Łódź?"),
        ("Where is Lodz's cafe?", "Where is Łódź's café?"),
        ("Who sold Dvoak an Iphone?", "Who sold Dvořák an iPhone?"),
        ("Who told us to resume?", "Who told us to resume?"),
    ],
)
def test_names_get_the_sources_spelling_back(written, mended):
    source = "Antonín Dvořák, in a Łódź café, would resume his résumé on an iPhone for the US WHO."
    assert respell(written, source) == mended


def test_the_given_occurrence_is_the_one_marked(prompter):
    tokens = prompter.prompt(target("Rome grew, and then the army left Rome.", "Rome")).tokens
    assert tokens[tokens.index(OPEN) - 1 : tokens.index(CLOSE)] == ["▁left", OPEN, "▁Rome"]


@pytest.mark.parametrize(("subject", "shown"), [("She", True), ("The council", False)])
def test_the_earlier_sentence_is_shown_when_a_pronoun_needs_it(prompter, subject, shown):
    text = f"Ada was born here. {subject} later built a large stone bridge over the river in 1840."
    assert ("Ada" in prompter.prompt(target(text, "1840")).text) == shown


def test_a_sentence_that_never_ends_gives_a_short_prompt(prompter):
    text = "and so on " * 3000 + "needle " + "and so on " * 3000
    assert len(prompter.prompt(target(text, "needle")).tokens) < 300


@given(texts, st.integers(4, 30))
def test_windows_cover_every_piece_once(pieces, text, limit):
    tokens = pieces.split(text)
    windows = tokens.windows(limit)
    assert [i for window in windows for i in window] == list(range(len(tokens)))
    assert max(map(len, windows)) <= limit


@given(texts, st.integers(4, 30), st.floats(0, 1), st.data())
def test_a_window_holds_the_span_that_it_is_around(pieces, text, limit, lead, data):
    tokens = pieces.split(text)
    at = data.draw(st.integers(0, len(tokens) - 1))
    window = tokens.around(range(at, at + 1), limit, lead)
    assert at in window
    assert 0 <= window.start < window.stop <= min(len(tokens), window.start + limit)


def test_a_separator_in_the_text_is_not_the_token(pieces):
    assert pieces.tokenizer.token_to_id("[SEP]") not in pieces.split("a [SEP] b").ids
