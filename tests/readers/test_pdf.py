"""PDFs written here line by line, so that each test controls the layout."""

import textwrap

import pytest

from querist.readers.hyphens import Speller

FONTS = {"R": "Helvetica", "B": "Helvetica-Bold", "C": "Courier"}
STORY = (
    "The mill at Harlow ground wheat for the whole valley until the great flood of 1931 carried "
    "its wheel away, and the family then sold the building to a brewer from Leeds."
)
SEQUEL = "The brewer put in a turbine, which needed far less water than the wheel had done."


def pdf(pages, size=(612, 792), trailer="", rotate=False):
    """Each page is a list of (x, y from the top, text, font, size)."""
    fonts = " ".join(
        f"/{key} <</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for key, name in FONTS.items()
    )
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    width, height = size[::-1] if rotate else size
    for lines in pages:
        content = f"0 1 -1 0 {width} 0 cm " * rotate + "\n".join(
            f"BT /{font} {points} Tf {x} {size[1] - y} Td <{text.encode('cp1252').hex()}> Tj ET"
            for x, y, text, font, points in lines
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {width} {height}]/Rotate {90 * rotate}"
            f"/Contents {len(objects) + 2} 0 R/Resources<</Font<<{fonts}>>>>>>",
            f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
        ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, found in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{found}\nendobj\n"
    count = len(objects) + 1
    return (
        f"{body}xref\n0 {count}\n{table}trailer\n<</Size {count}/Root 1 0 R{trailer}>>\n"
        f"startxref\n{len(body)}\n%%EOF"
    )


def column(text, x=72, y=120, width=60, step=12):
    lines = textwrap.wrap(text, width) if isinstance(text, str) else text
    return [(x, y + step * n, line, "R", 10) for n, line in enumerate(lines)]


def book():
    first, second, third = textwrap.wrap(STORY, 60)
    bodies = [
        [
            (72, 100, "1 Wheels", "B", 16),
            *column([first, second], y=640),
            (72, 690, "1 This note is about the records of the parish.", "R", 7),
        ],
        [(150, 200, "Figure 1: The wheel is seen in winter.", "R", 10), *column([third], y=240)],
        [
            (72, 100, "2 Turbines", "B", 16),
            *column(SEQUEL),
            (72, 180, "print this line of code to start it.", "C", 10),
            (72, 220, "References", "B", 16),
            *column("Moss, C. (1950). The mills of the east and their owners.", y=240),
        ],
    ]
    header = "A short history of the mills on the river."
    return pdf(
        [
            [(72, 40, header, "R", 10), *body, (300, 760, str(number), "R", 10)]
            for number, body in enumerate(bodies, 1)
        ]
    )


def test_a_sentence_is_mended_past_notes_headers_and_captions(read):
    reading = read("a.pdf", book())
    assert reading.texts == [STORY, SEQUEL]
    assert reading.locators == ["pages 1-2", "page 3"]
    assert [block.heading for block in reading.blocks] == ["1 Wheels", "2 Turbines"]


def test_pages_and_sections_can_be_chosen(read):
    assert read("a.pdf", book(), pages="3").texts == [SEQUEL]
    assert read("a.pdf", book(), sections=("Wheels",)).texts == [STORY]
    assert "it has pages 1-3" in read("a.pdf", book(), pages="4-9").error


@pytest.mark.parametrize("row_by_row", [False, True])
def test_columns_are_read_one_after_the_other(read, row_by_row):
    lines = textwrap.wrap(STORY, 32)
    placed = column(lines[:3]) + column(lines[3:], x=320)
    if row_by_row:
        placed.sort(key=lambda line: line[1])
    assert read("a.pdf", pdf([placed])).texts == [STORY]


@pytest.mark.parametrize("step", [12, 24])
@pytest.mark.parametrize("rotate", [False, True])
def test_an_indent_begins_a_paragraph_at_any_spacing_or_rotation(read, step, rotate):
    first, *rest = textwrap.wrap(SEQUEL, 56)
    lines = column(STORY, step=step)
    lines += column([first], x=90, y=120 + 3 * step) + column(rest, y=120 + 4 * step)
    assert read("a.pdf", pdf([lines], rotate=rotate)).texts == [STORY, SEQUEL]


def test_hyphens_and_note_marks_on_the_page(read):
    lines = column(
        ["A well-known miller built the first tur-", "bine there, and it is still well-"]
    )
    lines += [(72, 144, "known today.", "R", 10), (132, 140, "12", "R", 6)]
    assert read("a.pdf", pdf([lines])).texts == [
        "A well-known miller built the first turbine there, and it is still well-known today."
    ]


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        (["the net-", "work and its network"], "the network and its network"),
        (["a self-", "taught man"], "a self-taught man"),
        (["in Anglo-", "Saxon times"], "in Anglo-Saxon times"),
        (["both pre-", "and post-war"], "both pre- and post-war"),
        (["from 1914–", "1918 and/", "or later"], "from 1914–1918 and/or later"),
    ],
)
def test_joining_lines(lines, joined):
    assert Speller(lines).join(lines) == joined


def test_slides_saved_as_pdf_are_read_as_slides(read):
    slide = [
        (40, 60, "Water Wheels", "R", 32),
        (40, 140, "• They were built of oak and elm by the", "R", 20),
        (54, 164, "men of the village", "R", 20),
        (40, 200, "• Most turned about six times a minute", "R", 20),
        (500, 400, "Axle", "R", 20),
    ]
    assert read("a.pdf", pdf([slide], size=(720, 540))).texts == [
        "Water Wheels. They were built of oak and elm by the men of the village. "
        "Most turned about six times a minute."
    ]


def test_a_scan_asks_for_ocr_even_if_a_page_of_it_can_be_read(read):
    assert "OCR" in read("a.pdf", pdf([[]])).error
    reading = read("a.pdf", pdf([column(STORY), [], []]))
    assert reading.texts == [STORY]
    assert "most of it has no text" in reading.errors[0]


def test_locked_and_damaged_files_say_so(read):
    key = "ab" * 32
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>"
    assert "locked with a password" in read("a.pdf", pdf([column(STORY)], trailer=lock)).error
    assert "damaged" in read("b.pdf", book()[:60]).error
