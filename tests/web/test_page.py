"""The page in a real browser, against a real server."""

import pytest
from playwright.sync_api import expect

from querist.readers import read_rows
from querist.runtime.hardware import Hardware
from querist.treebank.store import Treebank

DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const drop = new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true});
    document.querySelector(".dropzone").dispatchEvent(drop);
}"""
SELECT = """(passage, words) => {
    const node = [...passage.childNodes].find((each) => each.textContent.includes(words));
    const at = node.textContent.indexOf(words);
    getSelection().setBaseAndExtent(node, at, node, at + words.length);
}"""
MARKUP = "<img src=x onerror=window.ran=1><script>window.ran=1</script>&amp;"


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def drop(page, name, content):
    page.locator(".dropzone").wait_for()
    page.evaluate(DROP, [name, list(content)])


def upload(name, content):
    return {"name": name, "mimeType": "text/plain", "buffer": content}


def open_pairs(page, server, file):
    page.goto(server.url)
    with page.expect_file_chooser() as chooser:
        click(page, "Open a pair file")
    chooser.value.set_files(upload(*file))
    page.locator(".question").wait_for()


def edit(page, question):
    press(page, "e")
    page.get_by_role("textbox", name="Question", exact=True).fill(question)
    press(page, "Enter")


def test_from_a_dropped_pdf_through_a_killed_server_to_an_export(page, serve, example, tmp_path):
    server = serve()
    paragraphs = [part for part in example.read_text("utf-8").split("\n\n") if part[0] != "#"]
    page.set_content("".join(f"<p>{paragraph}</p>" for paragraph in paragraphs[:3]))
    pdf = page.pdf()
    page.goto(server.url)
    drop(page, "Lights.pdf", pdf)
    page.get_by_label("How many items").fill("3")
    click(page, "Make questions")
    outline = page.locator(".outline li")
    expect(outline).to_have_count(3)
    expect(page.locator(".place")).to_have_text("Lights.pdf, page 1")
    answer, third = page.locator("mark").text_content(), outline.last.text_content()

    edit(page, "What does my own question ask?")
    expect(page.get_by_text("Edited")).to_be_visible()
    press(page, "a", "r", "a", "Shift+K", "Shift+K")
    expect(outline.first).to_have_text(third)
    server.kill()
    press(page, "r")
    expect(page.locator(".notice.error")).to_contain_text("not done")
    server.start()

    page.goto(server.url)
    page.get_by_role("link", name="Lights").click()
    expect(page.locator(".tally")).to_have_text("2 accepted · 1 rejected · all reviewed")
    click(page, "Export")
    page.get_by_label("Format").select_option("xlsx")
    with page.expect_download() as download:
        click(page, "Download")
    path = tmp_path / download.value.suggested_filename
    download.value.save_as(path)
    first, second = (row for _, row in read_rows(path, pytest.fail))
    assert (path.name, first["question"]) == ("Lights.xlsx", third)
    assert (second["question"], second["answer"]) == ("What does my own question ask?", answer)


def test_items_from_pasted_text_arrive_until_cancelled(page, server, facts):
    page.goto(server.url)
    paragraphs = [" ".join(facts[i::70]) for i in range(70)]
    page.get_by_label("Or paste text").evaluate(
        "(e, text) => e.value = text", "\n\n".join(paragraphs * 6)
    )
    page.get_by_label("How many items").fill("")
    click(page, "Make questions")
    expect(page.locator(".place")).to_contain_text("Pasted text, line")
    click(page, "Cancel")
    expect(page.get_by_text("Cancelled before the end")).to_be_visible()
    expect(page.locator(".outline li")).not_to_have_count(0)


def test_markup_stays_text(page, server, facts, pair_file):
    def assert_inert(where):
        expect(page.locator(where).first).to_contain_text(MARKUP)
        assert page.locator("main img, main script, dialog img").count() == 0
        assert page.evaluate("window.ran") is None

    name = "<img src=x onerror=window.ran=1>"
    page.goto(server.url)
    drop(page, f"{name}.jsonl", pair_file([{"text": f"{facts[0]} {facts[1]} {MARKUP}"}])[1])
    click(page, "Make questions")
    assert_inert(".passage")
    expect(page.locator(".place")).to_contain_text(name)
    expect(page.get_by_label("Title")).to_have_value(name)

    row = dict.fromkeys(["question", "answer", "context", "locator"], MARKUP)
    open_pairs(page, server, pair_file([row | {"choices": [MARKUP, "<b>"], "reasons": [MARKUP]}]))
    for where in (".question", ".choices", "mark", ".place", ".outline", ".item .warning"):
        assert_inert(where)
    click(page, "Take the quiz")
    click(page, "Hand in")
    assert_inert(".card .problem")
    page.get_by_role("link", name="Quizzes").click()
    expect(page.get_by_role("link", name=name)).to_be_visible()


def test_undo_goes_back_through_every_kind_of_change(page, server, rows, pair_file):
    open_pairs(page, server, pair_file(rows))
    outline = page.locator(".outline li")
    page.locator(".passage").evaluate(SELECT, "da Bran")
    expect(page.get_by_label("Ask about other words")).to_have_value("Ida Brandt")
    press(page, "q")
    expect(page.locator("mark")).to_have_text("Ida Brandt")
    press(page, "k", "w")
    wording = page.locator(".suggestions button span").first.evaluate("e => e.firstChild.data")
    press(page, "1")
    expect(page.locator(".question")).to_have_text(wording)
    press(page, "Shift+J", "a")
    click(page, "Accept the rest")
    expect(page.locator(".tally")).to_contain_text("5 accepted")
    press(page, *["Control+z"] * 5)
    expect(outline).to_have_text([row["question"] for row in rows])
    expect(page.locator(".tally")).to_have_text("0 accepted · 0 rejected · 4 to review")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_distractor_is_swapped_and_the_quiz_is_taken(page, server, rows, pair_file):
    rows[0]["choices"] = ["1066", "1902", "1492", "2001"]
    open_pairs(page, server, pair_file(rows))
    press(page, "1")
    other = page.locator(".suggestions button span").first.text_content()
    press(page, "Enter")
    expect(page.locator(".choices span")).to_have_text([other, "1902", "1492", "2001"])
    press(page, "t")
    for choice in ("1902", "coal", "False"):
        page.get_by_role("radio", name=choice).check()
    page.get_by_label("Your answer").fill("11 days")
    click(page, "Hand in")
    expect(page.locator(".score")).to_have_text("3 of 4 right")


def test_a_second_tab_is_told_before_it_overwrites(page, server, rows, pair_file):
    open_pairs(page, server, pair_file(rows))
    press(page, "e")
    page.get_by_role("textbox", name="Question", exact=True).fill("Mine?")
    other = page.context.new_page()
    other.goto(page.url)
    other.locator(".question").wait_for()
    edit(other, "Theirs?")
    expect(other.locator(".question")).to_have_text("Theirs?")
    press(page, "Enter")
    expect(page.locator(".item .problem")).to_contain_text("It now reads “Theirs?”")
    press(page, "Enter")
    expect(page.locator(".question")).to_have_text("Mine?")
    press(other, "u")
    expect(other.locator(".notice.error")).to_contain_text("changed in another tab")
    expect(other.locator(".question")).to_have_text("Mine?")


def test_a_blind_study(page, server, rows, pair_file):
    page.goto(f"{server.url}#/studies")
    page.get_by_label("Choose between two systems").check()
    for label, name, row in [("First", "alpha.jsonl", rows[0]), ("Second", "beta.jsonl", rows[1])]:
        page.get_by_label(f"{label} system").set_input_files(upload(*pair_file([row], name)))
    page.get_by_label("Title").fill("Ferries")
    click(page, "Start the study")
    page.get_by_label("Your name").fill("a")
    click(page, "Begin")
    page.get_by_label("What was carried?").check()
    assert "alpha" not in page.content() and "beta" not in page.content()
    click(page, "Next")
    expect(page.get_by_text("You have finished")).to_be_visible()
    page.get_by_role("link", name="Studies").click()
    page.on("dialog", lambda dialog: dialog.accept())
    click(page, "Close")
    expect(page.get_by_role("row", name="beta")).to_contain_text("100.0%20.7% to 100.0%")


def test_a_tree_is_corrected_behind_a_token(page, serve, tmp_path):
    bank = Treebank(tmp_path / "bank", create=True)
    bank.add(["Who left?"], pytest.fail)
    bank.start_round(1, Hardware(1))
    page.goto(serve("--treebank", bank.folder, "--token", "a-token-for-the-tests").url)
    page.get_by_role("link", name="Trees").click()
    brackets = page.get_by_label("Brackets", exact=True)
    brackets.fill("(SBARQ (WHNP (WP Who)) (SQ (VBD went)) (. ?))")
    expect(page.get_by_text("its words are not the question's")).to_be_visible()
    expect(page.get_by_text("an ordinary verb needs a VP")).to_be_visible()
    page.get_by_label("Corrected by").fill("a test")
    tree = "(SBARQ (WHNP-1 (WP Who)) (SQ (NP (-NONE- *T*-1)) (VP (VBD left))) (. ?))"
    brackets.fill(tree)
    expect(page.get_by_text("well formed")).to_be_visible()
    expect(page.locator(".drawing img")).not_to_have_js_property("naturalWidth", 0)
    press(page, "Control+Enter")
    expect(page.get_by_text("No tree is waiting")).to_be_visible()
    (entry,) = bank.entries("accepted")
    assert (str(entry.tree), entry.corrector) == (tree, "a test")
