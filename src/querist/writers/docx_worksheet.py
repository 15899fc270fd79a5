"""A worksheet for Word, set in named styles so that a teacher can restyle it at once."""

from collections.abc import Iterable
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.shared import Cm, Pt, RGBColor
from docx.styles.style import ParagraphStyle
from docx.text.paragraph import Paragraph

from querist.records import Pair
from querist.writers.citation import place, quotation
from querist.writers.formats import WriteOptions
from querist.writers.markup import clipped, one_line
from querist.writers.worksheet import as_exercise, key_answer

_MARGIN, _INDENT = Cm(2.3), Cm(1)
_WIDTH = Cm(16.4)  # Fits between the margins on both Letter and A4.


def write_pairs(pairs: Iterable[Pair], path: Path, options: WriteOptions) -> None:
    pairs = list(pairs)
    title = one_line(options.title or "")
    document = _blank_document(title)
    # `add_paragraph` searches the whole body for its end, and all the styles for the one named.
    end, style_ids = document.add_paragraph(), {s.name: s.style_id for s in document.styles}

    def add(text: str, style: str) -> Paragraph:
        paragraph = end.insert_paragraph_before(text)
        paragraph._p.style = style_ids[style]
        return paragraph

    add(title, "Heading 1")
    add("Name \t  Date \t", "Student")
    for number, exercise in enumerate(map(as_exercise, pairs), 1):
        parts = [add(f"{number}.\t{exercise.question}", "Question")]
        parts += [add(option, "Option") for option in exercise.options]
        parts += [add("\t", "Answer Line") for _ in range(exercise.lines)]
        for part in parts[:-1]:
            part.paragraph_format.keep_with_next = True
    add(f"Answer key: {title}", "Heading 1").paragraph_format.page_break_before = True
    for number, pair in enumerate(pairs, 1):
        add(f"{number}.\t{key_answer(pair)}", "Key Answer")
        before, answer, after = quotation(pair)
        source = add(f"“{before}", "Key Source")
        source.add_run(answer).bold = True
        source.add_run(f"{after}” ({where})" if (where := place(pair)) else f"{after}”")
    document.element.body.remove(end._p)
    packed = BytesIO()  # On a full disk, python-docx would leave the file open.
    document.save(packed)
    path.write_bytes(packed.getvalue())


def _blank_document(title: str) -> Document:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = clipped(title, 250), "", ""
    properties.created = properties.modified = datetime.now(UTC)
    page = document.sections[0]
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
    document.styles["Heading 1"].font.color.rgb = RGBColor(0, 0, 0)

    ruled = WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.LINES
    student = _style(document, "Student", space_before=20).paragraph_format
    student.left_indent, student.space_after = 0, Pt(8)
    student.tab_stops.add_tab_stop(Cm(11), *ruled)
    student.tab_stops.add_tab_stop(_WIDTH, *ruled)
    _style(document, "Question", space_before=14).paragraph_format.first_line_indent = -_INDENT
    _style(document, "Option", space_before=3)
    line = _style(document, "Answer Line", space_before=13).paragraph_format
    line.tab_stops.add_tab_stop(_WIDTH, *ruled)
    key = _style(document, "Key Answer", space_before=8).paragraph_format
    key.first_line_indent, key.keep_with_next = -_INDENT, True
    _style(document, "Key Source", space_before=1).font.size = Pt(9.5)
    return document


def _style(document: Document, name: str, space_before: int) -> ParagraphStyle:
    style: ParagraphStyle = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    style.base_style = document.styles["Normal"]
    layout = style.paragraph_format
    layout.left_indent, layout.keep_together, layout.line_spacing = _INDENT, True, 1
    layout.space_before, layout.space_after = Pt(space_before), 0
    return style
