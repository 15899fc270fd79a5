"""Word and PowerPoint files, made by the libraries that people script them with."""

import io

import docx
import pptx
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

FACT = "The mill at Harlow ground wheat until 1931."


def saved(document):
    packed = io.BytesIO()
    document.save(packed)
    return packed.getvalue()


def test_word_gives_prose_lists_and_call_outs_under_their_headings(read):
    document = docx.Document()
    for name in ("HeadA", "Code"):
        document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    document.sections[0].header.paragraphs[0].text = "This header is on every page."
    document.add_heading("Wheels", 1)
    document.add_paragraph(FACT)
    document.add_paragraph("The wheel is seen here in winter.", "Caption")
    document.add_paragraph("It ground two crops:")
    for crop in ("wheat", "rye"):
        document.add_paragraph(crop, "List Bullet")
    document.add_heading("Exercises", 2)
    document.add_paragraph("Calculate the weight of the wheel.")
    document.add_paragraph("Turbines", "HeadA")
    document.add_paragraph("The turbine is running now.", "Code")
    document.add_table(1, 1).cell(0, 0).text = "Turbines need less water than wheels."
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["1900", "412"], strict=True):
        cell.text = text
    document.add_paragraph().add_run("Floods").bold = True
    paragraph = document.add_paragraph("The flood covered 40 km")
    paragraph.add_run("2").font.superscript = True
    paragraph.add_run(" of the valley.")
    paragraph.add_run("3").font.superscript = True
    reading = read("a.docx", saved(document))
    assert list(zip(reading.locators, reading.texts, strict=True)) == [
        ("Wheels", FACT),
        ("Wheels", "It ground two crops: wheat, rye."),
        ("Turbines", "Turbines need less water than wheels."),
        ("Floods", "The flood covered 40 km² of the valley."),
    ]


def test_word_accepts_tracked_changes_and_omits_hidden_text(read):
    document = docx.Document()
    paragraph = document.add_paragraph("The mill closed in ")
    for change in (
        "<w:del {}><w:r><w:delText>1913</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>1931.</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    paragraph.add_run(" Check this date.").font.hidden = True
    assert read("a.docx", saved(document)).texts == ["The mill closed in 1931."]


def deck():
    presentation = pptx.Presentation()
    for title, points in [
        ("Agenda", ["Wheels", "Turbines"]),
        ("Wheels", ["Built of oak\vand elm by local men"]),
        ("Wheels", ["Built of oak\vand elm by local men", "Overshot", "Fed from above"]),
        ("Turbines", ["They need less water than wheels"]),
        ("Spare", ["This slide is hidden from the class"]),
    ]:
        slide = presentation.slides.add_slide(presentation.slide_layouts[1])
        slide.shapes.title.text = title
        slide.placeholders[1].text = "\n".join(points)
        slide.shapes.add_textbox(0, 0, 9, 9).text = "A label"
    slides = presentation.slides
    slides[2].placeholders[1].text_frame.paragraphs[2].level = 1
    slides[2].notes_slide.notes_text_frame.text = FACT
    group = slides[3].shapes.add_group_shape()
    group.shapes.add_textbox(0, 6_000_000, 9, 9).text = "The first one came from Leeds."
    slides[4].element.set("show", "0")
    return saved(presentation)


def test_bullets_are_read_with_their_title_and_notes(read):
    reading = read("a.pptx", deck())
    assert list(zip(reading.locators, reading.texts, strict=True)) == [
        ("slide 3", "Wheels. Built of oak and elm by local men. Overshot: Fed from above."),
        ("slide 3", FACT),
        ("slide 4", "Turbines. They need less water than wheels. The first one came from Leeds."),
    ]


def test_slides_can_be_chosen(read):
    assert read("a.pptx", deck(), pages="1,4-9").locators == ["slide 4"]
    assert read("a.pptx", deck(), sections=("Turbines",)).locators == ["slide 4"]
    assert "it has slides 1-5" in read("a.pptx", deck(), pages="6").error
