"""Moodle XML, GIFT and QTI, through parsers written by others."""

import json
import re
import subprocess
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from querist.writers import WriteOptions, write_pairs

few = settings(max_examples=3, derandomize=True, deadline=None, phases=[Phase.generate])
READ_GIFT = """
const text = require("fs").readFileSync(process.argv[2], "utf8");
console.log(JSON.stringify(require(process.argv[1]).parse(text)));
"""


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    def write(pairs, extension, title=None):
        path = tmp_path_factory.mktemp("q") / f"bees.{extension}"
        assert write_pairs(pairs, path, WriteOptions(title=title)) == len(pairs)
        return path

    return write


@pytest.fixture(scope="module")
def read_gift(consumer_folder):
    command = ["node", "-e", READ_GIFT, consumer_folder("node_modules/gift-pegjs")]
    return lambda path: json.loads(subprocess.check_output([*command, path]))


def unstarred(wording):
    assert not re.search(r"(?<!\\)\*", wording), "Moodle would take this star for a wildcard"
    return wording.replace(r"\*", "*")


def test_moodle_has_each_type_with_its_key(written, quiz):
    category, *questions = ElementTree.parse(written(quiz, "xml", "Bees a/b")).getroot()
    assert category.findtext("category/text") == "$course$/top/Bees a//b"
    keys = [
        (q.get("type"), [a.findtext("text") for a in q.findall("answer[@fraction='100']")])
        for q in questions
    ]
    assert keys == [
        ("shortanswer", ["the orchard", "orchard", "an orchard"]),
        ("numerical", ["12.5"]),
        ("essay", []),
        ("multichoice", ["the orchard"]),
        ("shortanswer", ["Ada"]),
        ("truefalse", ["false"]),
        ("truefalse", ["true"]),
    ]
    assert "in kg" in questions[1].findtext("questiontext/text")
    assert quiz[2].answer in questions[2].findtext("graderinfo/text")
    assert [a.findtext("text") for a in questions[5].findall("answer")] == ["true", "false"]
    assert all("(bees.pdf, page 4)" in q.findtext("generalfeedback/text") for q in questions)


@few
@given(data=st.data())
def test_moodle_text_stays_text(written, awkward_pairs, flat, shown, consumer, data):
    pairs = data.draw(awkward_pairs)
    path = written(pairs, "xml")
    for pair, question in zip(pairs, ElementTree.parse(path).getroot()[1:], strict=True):
        assert not question.findall(".//text/*")
        assert shown(question.findtext("questiontext/text")) == flat(pair.question)
        assert flat(pair.answer) in shown(question.findtext("generalfeedback/text"))
        if question.get("type") == "shortanswer":
            assert unstarred(question.findtext("answer/text")) == flat(pair.answer)
    parsed = consumer("moodle_xml_parser.parser").parse_file(path)["multichoice"]
    for pair, question in zip([pair for pair in pairs if pair.choices], parsed, strict=True):
        assert question.single
        assert [(option.answer, option.score_fraction) for option in question.options] == [
            (flat(choice), 100 * (choice == pair.answer)) for choice in pair.choices
        ]


def test_gift_has_each_type_with_its_key(written, quiz, make_pair, read_gift):
    zero = make_pair("0", "How many stings?", "There were 0 stings.")
    category, *questions = read_gift(written([*quiz, zero], "gift"))
    assert category["title"] == "$course$/top/bees"
    types = ["Short", "Numerical", "Essay", "MC", "Short", "TF", "TF", "Numerical"]
    assert [question["type"] for question in questions] == types
    assert questions[1]["choices"] == {"type": "range", "number": 12.5, "range": 0}
    assert questions[7]["choices"] == {"type": "range", "number": 0, "range": 0}
    assert [choice["isCorrect"] for choice in questions[3]["choices"]] == [0, 1, 0, 0]
    assert [question["isTrue"] for question in questions[5:7]] == [False, True]
    assert all("(bees.pdf, page 4)" in q["globalFeedback"]["text"] for q in questions[:7])


@few
@given(data=st.data())
def test_gift_text_stays_text(written, awkward_pairs, flat, shown, read_gift, data):
    pairs = data.draw(awkward_pairs)
    _, *questions = read_gift(written(pairs, "gift", "a\n\n::b::c{}"))
    for pair, question in zip(pairs, questions, strict=True):
        assert question["stem"]["format"] == "html"
        assert shown(question["stem"]["text"]) == flat(pair.question)
        assert flat(pair.answer) in shown(question["globalFeedback"]["text"])
        options = [option["text"]["text"] for option in question.get("choices", [])]
        if pair.kind == "choice":
            assert list(map(shown, options)) == list(map(flat, pair.choices))
        elif pair.kind != "truefalse" and question["type"] != "Essay":
            assert (question["type"], unstarred(options[0])) == ("Short", flat(pair.answer))


@pytest.mark.parametrize("answer", ["%5%", "[html]x", "a*b", r"a\*b", r"a\nb", "T", "#1", "a=b~c"])
def test_gift_short_answers_that_look_like_syntax(written, make_pair, read_gift, answer):
    _, question = read_gift(written([make_pair(answer, context=f"Type {answer} now.")], "gift"))
    first = question["choices"][0]
    assert (question["type"], first["weight"]) == ("Short", None)
    assert unstarred(first["text"]["text"]) == answer


def test_gift_arrow_becomes_an_essay_aloud(written, make_pair, read_gift, caplog):
    _, question = read_gift(written([make_pair("p->next", context="Use p->next.")], "gift"))
    assert question["type"] == "Essay"
    assert "GIFT cannot hold the short answer 'p->next'" in caplog.text


def qti_items(path):
    """The items, found as Canvas finds them: through the manifest."""
    with ZipFile(path) as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        resource = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']")
        quiz = ElementTree.fromstring(package.read(resource.find("{*}file").get("href")))
        needed = resource.find("{*}dependency").get("identifierref")
        href = manifest.find(f".//{{*}}resource[@identifier='{needed}']").get("href")
        settings = ElementTree.fromstring(package.read(href))
    assert settings.get("identifier") == quiz[0].get("ident")
    assert settings.findtext("{*}title") == quiz[0].get("title")
    return quiz.findall("{*}assessment/{*}section/{*}item")


def test_qti_has_each_type_with_its_key(written, quiz, consumer, shown):
    qti, items = consumer("qti2latex"), qti_items(written(quiz, "zip", 'Bees "&" <hives>'))
    keys = []
    for item in items:
        labels = {ident: shown(markup) for ident, markup in qti.get_choices(item)}
        right = {labels.get(key, key) for key in qti.get_correct_idents(item)}
        keys.append((qti.get_qti_metadata(item)["question_type"], right))
        assert "(bees.pdf, page 4)" in item.findtext("{*}itemfeedback//{*}mattext")
        assert item.findtext(".//{*}setvar") == ("100" if right else None)
    assert keys == [
        ("short_answer_question", {"the orchard", "orchard", "an orchard"}),
        ("numerical_question", {"12.5"}),
        ("essay_question", set()),
        ("multiple_choice_question", {"the orchard"}),
        ("short_answer_question", {"Ada"}),
        ("true_false_question", {"False"}),
        ("true_false_question", {"True"}),
    ]


@few
@given(data=st.data())
def test_qti_text_stays_text(written, awkward_pairs, flat, shown, consumer, data):
    qti, pairs = consumer("qti2latex"), data.draw(awkward_pairs)
    pairs += pairs[:2]
    items = qti_items(written(pairs, "zip"))
    idents = {item.get("ident") for item in items}
    assert len(idents) == len(pairs)
    assert all(re.fullmatch(r"[a-z]\w+", ident) for ident in idents)
    for pair, item in zip(pairs, items, strict=True):
        assert shown(qti.get_item_stem(item)) == flat(pair.question)
        if pair.kind == "choice":
            assert [shown(c) for _, c in qti.get_choices(item)] == list(map(flat, pair.choices))
        elif qti.get_qti_metadata(item)["question_type"] == "short_answer_question":
            assert flat(pair.answer) in qti.get_correct_idents(item)
