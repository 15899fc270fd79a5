from hypothesis import given
from hypothesis import strategies as st

from querist.passages import LONGEST_WHOLE, split_passages
from querist.records import Block, Document
from querist.sentences import sentence_around, sentence_spans

PIECES = ["Word", "the", ". ", " ", "\n", '"', "“", "”", "(", ")", "é", "😀", "Dr. ", "?", "3.5"]
texts = st.lists(st.sampled_from(PIECES), max_size=60).map("".join)


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


def passages(text):
    return split_passages(Document("d", "s", f"## {text}", (Block(3, 3 + len(text), "line 1"),)))


@given(texts)
def test_sentences_hold_all_of_the_text_once(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


def test_quotes_stay_with_their_sentence_and_an_inch_mark_glues_nothing():
    text = 'She said "Stop." It is 5" long. Dr. Lee\nleft. "Go," he said.'
    assert sentences(text) == [
        'She said "Stop."',
        'It is 5" long.',
        "Dr. Lee\nleft.",
        '"Go," he said.',
    ]


def test_a_span_over_two_sentences_gets_both():
    assert sentence_around("One here. Two here. Three.", 4, 13) == (0, 19)


def test_a_long_paragraph_stays_whole_up_to_the_limit():
    text = "A short sentence. " * (LONGEST_WHOLE // 18)
    assert [passage.text for passage in passages(text)] == [text]


@given(texts.filter(str.strip), st.integers(1, 3))
def test_passages_cover_a_very_long_block_at_true_offsets(piece, times):
    text = piece * (times * LONGEST_WHOLE // len(piece) + 1)
    found = passages(text)
    assert "".join("".join(p.text for p in found).split()) == "".join(text.split())
    assert all(f"## {text}".startswith(p.text, p.start) for p in found)
    assert max(len(p.text) for p in found) < LONGEST_WHOLE
