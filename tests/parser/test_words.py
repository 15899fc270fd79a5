import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from querist.syntax.words import split_words, words_of


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Who didn't see Ann's dog?", "Who did n't see Ann 's dog ?"),
        ("I can’t, won't and cannot.", "I ca n’t , wo n't and can not ."),
        ("They're the twins' toys.", "They 're the twins ' toys ."),
        ("Dr. J. O'Brien left the U.S. in 1990.", "Dr. J. O'Brien left the U.S. in 1990 ."),
        ("She lives in the U.S.", "She lives in the U.S."),
        ("Is it in the U.S.?", "Is it in the U.S. ?"),
        ("It came after World War I.", "It came after World War I ."),
        ("It cost $1,200.50 (12%) at 9:30.", "It cost $ 1,200.50 ( 12 % ) at 9:30 ."),
        ('A well-known "fix"--or not...', 'A well-known " fix " -- or not ...'),
        ("AT&T uses C++ and/or C#", "AT&T uses C++ and/or C#"),
        ("See https://example.org/a?b=1.", "See https://example.org/a?b=1 ."),
        ("From -5 to .5 in the '90s", "From -5 to .5 in the '90s"),
        ("red,green;blue", "red , green ; blue"),
        ("Beyonce\u0301's cafe\u0301", "Beyonce\u0301 's cafe\u0301"),
        ("He do n't -LRB- yet -RRB- ?", "He do n't -LRB- yet -RRB- ?"),
    ],
)
def test_words_are_split_as_the_penn_treebank_splits_them(text, words):
    assert words_of(text) == words.split()


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(st.sampled_from("ant's’.,-1 $U\n(é") | st.characters(), max_size=30))
def test_words_hold_all_the_text_in_order(text):
    spans = split_words(text)
    assert all(start < end for start, end in spans)
    assert "".join(text[start:end] for start, end in spans) == "".join(text.split())


@pytest.mark.parametrize("unit", ["a", "a.", "A.", "a-", "'", "1,", "www.", "http://:"])
def test_long_runs_are_split_whole(unit):
    assert "".join(words_of(unit * 20_000)) == unit * 20_000
