"""Markdown, HTML, EPUB and subtitles, and the rules of prose that all formats share."""

import io
import zipfile

import pytest

from querist.readers.prose import clean

FACT = "The mill at Harlow ground wheat until 1931."
OTHER = "A turbine replaced the wheel after the flood."
CHAPTERS = f"""# 1 Wheels

{FACT}

## Summary

Wheels were built of oak and elm.

## Review Questions

Explain why the wheel was made of oak.

# 2 Turbines

{OTHER}

## Summary

Turbines need less water than wheels.
"""


def test_markdown_loses_its_markup(read):
    text = """---
title: "Mills"
layout: page
---

The **mill**{: .term} at [Harlow][h] used a `Vec<u8>`
of <em>oak</em> gears.[^1]

```python
print("This sentence is only some code.")
```

![A long description of the mill and its wheel.](mill.png)

<div markdown="1">
The *miller* lived at [Harlow][h] for years.
</div>

It ground three crops:

- wheat
- barley
- rye

sluice
: a gate that controls the flow of water

[^1]: This note is about the sources of the story.

[h]: https://example.org
"""
    reading = read("a.md", text)
    assert reading.texts == [
        "The mill at Harlow used a Vec<u8> of oak gears.",
        "The miller lived at Harlow for years.",
        "It ground three crops: wheat, barley, rye.",
        "sluice: a gate that controls the flow of water",
    ]
    assert set(reading.locators) == {"Mills"}


def test_markdown_without_headings_is_located_by_line(read):
    assert read("a.md", f"{FACT}\n\n\n{OTHER}").locators == ["line 1", "line 4"]


def test_a_repeated_heading_is_located_by_its_parent(read):
    assert read("a.md", CHAPTERS).locators == [
        "1 Wheels",
        "1 Wheels > Summary",
        "2 Turbines",
        "2 Turbines > Summary",
    ]


def test_a_section_includes_its_subsections(read):
    texts = read("a.md", CHAPTERS, sections=("wheels",)).texts
    assert texts == [FACT, "Wheels were built of oak and elm."]


def test_exercises_are_read_when_asked_for_by_name(read):
    texts = read("a.md", CHAPTERS, sections=("Review Questions",)).texts
    assert texts == ["Explain why the wheel was made of oak."]


def test_an_unknown_section_lists_the_known_ones(read):
    assert "1 Wheels; Summary" in read("a.md", CHAPTERS, sections=("Sails",)).error


@pytest.mark.parametrize("title", ["Notes", "References", "Index", "Exercise", "Table of Contents"])
def test_a_heading_that_may_be_a_subject_keeps_its_prose(read, title):
    assert read("a.md", f"# {title}\n\n{OTHER}").texts == [OTHER]


@pytest.mark.parametrize(
    ("given", "cleaned"),
    [
        ("Oak lasts [3, 4] for years.[12][citation needed]", "Oak lasts for years."),
        ("Oak lasts (Moss et al. 1950) for years (see Fig. 2).", "Oak lasts for years."),
        ("Oak lasts (Moss, 1950; Lind, 1961).", "Oak lasts."),
        ("Oak lasts. Read https://example.org for more. Elm rots.", "Oak lasts. Elm rots."),
        ("Figure 2.1: The wheel in winter.", ""),
        ("This work is licensed under a Creative Commons licence.", ""),
        ("Figure 2.1 shows the wheel in winter.", None),
        ("The mill (built in 1790) closed (March 1931).", None),
        ("Read argv[1], the list [1, 2] or the range [0, 1].", None),
    ],
)
def test_cleaning(given, cleaned):
    assert clean(given) == (given if cleaned is None else cleaned)


def test_a_web_page_gives_only_its_article(read):
    page = """<title>A page about the mill at Harlow.</title>
    <nav><p>Go back to the list of all our mills.</p></nav>
    <div class="has-sidebar"><h2>Wheels<span class="mw-editsection">[edit]</span></h2>
      <p>The ﬁrst wheel<sup><a href="#n">[1]</a></sup> lif&shy;ted 10<sup>3</sup> kg
         of <a href="/w">water</a> in the 18<sup>th</sup> century.</p>
      <script>var s = "This is a sentence in a script.";</script>
      <p hidden>This sentence is never shown to anyone.</p>
      <figure><figcaption>The wheel is seen here in winter.</figcaption></figure>
      <table><tr><th>Year<th>Sacks<tr><td>1900<td>412
        <tr><td>Sluice<td>It controls the flow of the water.</table>
      <div>The miller lived next door.<br><br>His son ran the bakery.</div>
      <p>Barges brought the grain up the river in every autumn of those years.</p>
      <ul><li><a href="/a">Read about another mill on the same river.</a></ul>
    </div>
    <div class="sidebar"><p>Our shop sells flour.</p></div>"""
    reading = read("a.html", page)
    assert reading.texts == [
        "The first wheel lifted 10³ kg of water in the 18th century.",
        "Sluice: It controls the flow of the water.",
        "The miller lived next door.",
        "His son ran the bakery.",
        "Barges brought the grain up the river in every autumn of those years.",
    ]
    assert set(reading.locators) == {"Wheels"}


def epub(locked=""):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as book:
        book.writestr("META-INF/container.xml", '<c><rootfile full-path="b/p.opf"/></c>')
        book.writestr(
            "b/p.opf",
            """<package xmlns="http://www.idpf.org/2007/opf"><manifest>
            <item id="2" href="a.xhtml" media-type="application/xhtml+xml"/>
            <item id="1" href="z%20z.xhtml" media-type="application/xhtml+xml"/>
            <item id="n" href="n.xhtml" media-type="application/xhtml+xml" properties="nav"/>
            </manifest><spine><itemref idref="n"/><itemref idref="1"/><itemref idref="2"/></spine>
            </package>""",
        )
        for name, text in [("a", OTHER), ("z z", FACT), ("n", "These are the contents.")]:
            page = f"<html><head><title/></head><body><h1>{name}</h1><p>{text}</p></body></html>"
            book.writestr(f"b/{name}.xhtml", page)
        book.writestr("META-INF/encryption.xml", f'<e><CipherReference URI="{locked}"/></e>')
    return packed.getvalue()


def test_an_epub_is_read_in_the_order_of_its_spine(read):
    reading = read("a.epub", epub(locked="b/font.otf"))
    assert (reading.texts, reading.locators) == ([FACT, OTHER], ["z z", "a"])


def test_an_epub_with_drm_says_so(read):
    assert "DRM" in read("a.epub", epub(locked="b/a.xhtml")).error


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.srt",
            "1\n00:01:00,000 --> 00:01:01,000\n(wheel creaking)\n\n"
            "2\n00:01:02,500 --> 00:01:04,000\n- The <i>mill</i> at Harlow\nground wheat until\n\n"
            "3\n00:01:04,000 --> 00:01:06,000\n1931. [music]\n",
        ),
        (
            "a.vtt",
            "WEBVTT\n\nNOTE made by a machine\n\nopening\n01:02.500 --> 01:04.000 align:start\n"
            "<v Ann>The mill at<00:01:03.000> Harlow\n\n01:04.000 --> 01:06.000\n"
            "The mill at Harlow\nground&nbsp;wheat until 1931.\n\nNOTE\nthe end of it\n",
        ),
    ],
)
def test_cues_become_sentences(read, name, text):
    reading = read(name, text)
    assert (reading.texts, reading.locators) == ([FACT], ["00:01:02"])


@pytest.mark.parametrize("stop", [".", ""])
def test_a_long_talk_becomes_paragraphs_with_or_without_punctuation(read, stop):
    lines = [f"Then the miller weighed sack number {n}{stop}" for n in range(60)]
    cues = (f"00:{n:02}:00.000 --> 00:{n:02}:30.000\n{line}\n" for n, line in enumerate(lines))
    reading = read("a.vtt", "WEBVTT\n\n" + "\n".join(cues))
    assert " ".join(reading.texts) == " ".join(lines)
    assert len(reading.texts) > 3
    for text, locator in zip(reading.texts, reading.locators, strict=True):
        assert text.startswith(lines[int(locator[3:5])])
