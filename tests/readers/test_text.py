"""Python strings, plain text, encodings and the language check."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from querist.errors import InputError
from querist.readers import decode, read_text
from querist.readers.english import is_foreign
from querist.readers.formats.plain import parse

WRAPPED = """\
THE OLD MILL

The café beside the mill paid £5 a year for its “water rights”, and the
miller kept the receipts in a tin box.

A flood carried the wheel away in 1931.
"""


def test_a_string_is_kept_exactly_and_split_only_at_blank_lines():
    text = "  Contents\r\n \r\nOne line\r\nand its 😀 end. [1]\n\n\n© 2020\n"
    document = read_text(text)
    assert document.text == text
    assert [(text[b.start : b.end], b.locator) for b in document.blocks] == [
        ("Contents", "line 1"),
        ("One line\r\nand its 😀 end. [1]", "line 3"),
        ("© 2020", "line 7"),
    ]


@given(st.lists(st.sampled_from([*"ab .\n\r\t\0\x1b\x85\u2028\ud800😀", "the "])).map("".join))
def test_blocks_of_a_string_cover_all_of_it_and_can_be_encoded(text):
    text = "a" + text
    document = read_text(text)
    assert len(document.text) == len(text)
    assert b"\0" not in document.text.encode()
    covered = "".join(document.text[block.start : block.end] for block in document.blocks)
    assert "".join(covered.split()) == "".join(document.text.split())


@pytest.mark.parametrize(
    "text", ["", " \n", "\0", "Der Müller ist nicht in der Mühle und schläft."]
)
def test_a_string_that_cannot_be_used_raises(text):
    with pytest.raises(InputError, match="<text>: the text is"):
        read_text(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_change_nothing(read, encoding, line_end):
    reading = read("a.txt", WRAPPED.replace("\n", line_end).encode(encoding))
    assert reading.documents[0].text == WRAPPED.replace("the\nmiller", "the miller")
    assert reading.locators == ["line 3", "line 6"]
    assert {block.heading for block in reading.blocks} == {"THE OLD MILL"}


@given(st.text())
def test_any_utf8_is_decoded_as_utf8(text):
    assume(not text.startswith("\ufeff"))
    assert decode(text.encode()) == text


def test_one_paragraph_a_line(read):
    lines = ["Barges brought grain up the river every autumn. " * 4 + "They left empty."]
    lines += [
        "The miller weighed each sack twice.",
        "His daughter kept the books. " * 6 + "She did.",
    ]
    reading = read("a.txt", "\n".join(["River Trade", *lines]))
    assert reading.texts == lines
    assert reading.locators == ["line 2", "line 3", "line 4"]


def test_lists_and_marks_leave_every_word_at_its_offset(read):
    text = "The _Heron_, a barge,[2] carried three crops:\n- wheat\n- barley\n- rye\n"
    reading = read("a.txt", text)
    assert " ".join(reading.texts[0].split()) == (
        "The Heron, a barge, carried three crops: wheat, barley, rye"
    )
    for word in ("Heron", "carried", "barley", "rye"):
        assert reading.documents[0].text.index(word) == text.index(word)


def test_a_book_loses_its_licence_contents_and_references_but_not_what_follows(read):
    text = """This eBook is for the use of anyone who wants it.

*** START OF THE PROJECT GUTENBERG EBOOK MILLS ***

Contents

The Wheel . . . . . . 3

The Wheel

The wheel was built of oak and elm.

[Illustration: The wheel as it was in winter.]

References

Moss, C. (1950). Mills of the east. Harlow Press.

Later Years

A turbine replaced the wheel in 1931.

*** END OF THE PROJECT GUTENBERG EBOOK MILLS ***

You may copy this work under the terms below.
"""
    assert read("a.txt", text).texts == [
        "The wheel was built of oak and elm.",
        "A turbine replaced the wheel in 1931.",
    ]


@given(
    st.lists(
        st.sampled_from(
            [
                "The mill ran. ",
                "\n",
                "\n\n",
                "- ",
                "_a_",
                "[1]",
                " ",
                "Wheel",
                ":",
                "===",
                "# ",
                "\t",
            ]
        )
    )
)
def test_plain_text_never_changes_length(parts):
    text = "".join(parts)
    draft = parse(text)
    assert len(draft.text) == len(text)
    assert all(draft.text.startswith(piece.text, piece.start) for piece in draft.pieces)


@pytest.mark.parametrize(
    "text",
    [
        "Yes.",
        "kubectl apply restarts etcd pods",
        "Ludwig Mies van der Rohe designed Villa Tugendhat.",
        "Miguel de la Madrid met Charles de Gaulle.",
        "Smith et al. studied de novo mutations en masse.",
        "Tokyo (東京都) is big.",
        "α-helix β-sheet γ-turn",
        "Victor Hugo wrote the line « il est dans le jardin avec elle » in 1862.",
    ],
)
def test_short_english_and_jargon_are_not_refused(text):
    assert not is_foreign(text)


@pytest.mark.parametrize(
    "text",
    [
        "Die Katze schläft auf dem Sofa.",
        "El gato duerme en la casa.",
        "Paris est la capitale de la France.",
        "De kat slaapt op de bank en de hond is buiten.",
        "O gato dorme no sofá e não come com os outros.",
        "猫はソファで寝ています。",
        "Кошка спит на диване.",
        "Paka analala kwenye kochi wakati watoto wanacheza nje uwanjani. " * 8,
    ],
)
def test_other_languages_are_recognised(text):
    assert is_foreign(text)
