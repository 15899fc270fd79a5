import docx
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from querist.records import BLANK
from querist.writers import WriteOptions, write_pairs

KEY = [
    "the orchard",
    "12.5 kg",
    "moving air dries the nectar that they bring home",
    "B. the orchard",
    "Ada",
    "False",
    "True",
]


def test_html_has_room_to_answer_and_a_key_apart(tmp_path, quiz):
    write_pairs(quiz, tmp_path / "bees.html")
    page = LexborHTMLParser((tmp_path / "bees.html").read_bytes())
    questions = page.css("#questions > li")
    assert page.css_first("h1").text() == "bees"
    assert [len(item.css(".line")) for item in questions] == [1, 1, 2, 0, 0, 0, 0]
    assert [len(item.css(".option")) for item in questions] == [0, 0, 0, 4, 0, 1, 1]
    assert "12.5" not in page.css_first("#questions").text()
    assert [item.text() for item in page.css("#key li p:first-child")] == KEY
    assert all(item.text().endswith("(bees.pdf, page 4)") for item in page.css("#key .source"))


def test_docx_keeps_a_question_on_one_page_and_the_key_on_another(tmp_path, quiz):
    write_pairs(quiz, tmp_path / "bees.docx")
    paragraphs = docx.Document(tmp_path / "bees.docx").paragraphs
    (split,) = [n for n, p in enumerate(paragraphs) if p.paragraph_format.page_break_before]
    sheet, key = paragraphs[2:split], paragraphs[split:]
    for paragraph, following in zip(sheet, [*sheet[1:], key[0]], strict=True):
        belongs = following.style.name in ("Option", "Answer Line")
        assert bool(paragraph.paragraph_format.keep_with_next) == belongs
    assert not any("12.5" in paragraph.text for paragraph in sheet)
    assert key[0].text == "Answer key: bees"
    assert [p.text for p in key[1::2]] == [f"{n}.\t{answer}" for n, answer in enumerate(KEY, 1)]
    assert all(paragraph.text.endswith("(bees.pdf, page 4)") for paragraph in key[2::2])


@settings(max_examples=2, derandomize=True, deadline=None, phases=[Phase.generate])
@given(data=st.data())
def test_text_stays_text(tmp_path_factory, awkward_pairs, flat, data):
    pairs, folder = data.draw(awkward_pairs), tmp_path_factory.mktemp("w")
    options = WriteOptions(title="</title><script>{x}\x01")
    write_pairs(pairs, folder / "a.html", options)
    write_pairs(pairs, folder / "a.docx", options)
    expected = [flat(pair.question).replace(BLANK, BLANK * 4) for pair in pairs]
    page = LexborHTMLParser((folder / "a.html").read_bytes())
    assert page.css_first("title").text() == flat(options.title)
    assert not page.css("script, r")
    assert [item.text() for item in page.css("#questions li p:first-child")] == expected
    assert [item.text().strip() for item in page.css("#key b")] == [flat(p.answer) for p in pairs]
    paragraphs = docx.Document(folder / "a.docx").paragraphs
    assert [p.text.split("\t")[1] for p in paragraphs if p.style.name == "Question"] == expected
