"""The same paragraphs as a file in each format that Querist reads."""

import html
import json
import textwrap
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from querist.runtime.hardware import chunked
from querist.writers import write_rows

Texts = list[str]
_PARAGRAPHS_A_SECTION, _LINES_A_PAGE = 8, 48


def _sections(texts: Texts) -> Iterator[tuple[str, Texts]]:
    for number, part in enumerate(chunked(texts, _PARAGRAPHS_A_SECTION), 1):
        yield f"Section {number}", part


def _text(texts: Texts, path: Path) -> None:
    path.write_text("\n\n".join(textwrap.fill(text, 72) for text in texts), "utf-8")


def _markdown(texts: Texts, path: Path) -> None:
    blocks = [block for title, part in _sections(texts) for block in (f"# {title}", *part)]
    path.write_text("\n\n".join(blocks), "utf-8")


def _page(sections: list[tuple[str, Texts]]) -> str:
    body = "".join(
        f"<h1>{title}</h1>" + "".join(f"<p>{html.escape(text)}</p>" for text in part)
        for title, part in sections
    )
    return f"<html><body>{body}</body></html>"


def _html(texts: Texts, path: Path) -> None:
    path.write_text(_page(list(_sections(texts))), "utf-8")


def _epub(texts: Texts, path: Path) -> None:
    pages = {f"c{number}": _page([each]) for number, each in enumerate(_sections(texts))}
    kind = 'media-type="application/xhtml+xml"'
    manifest = "".join(f'<item id="{name}" href="{name}.xhtml" {kind}/>' for name in pages)
    spine = "".join(f'<itemref idref="{name}"/>' for name in pages)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr(
            "META-INF/container.xml",
            '<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
        )
        book.writestr(
            "book.opf", f"<package><manifest>{manifest}</manifest><spine>{spine}</spine></package>"
        )
        for name, page in pages.items():
            book.writestr(f"{name}.xhtml", page)


def _subtitles(texts: Texts, path: Path, header: str, point: str) -> None:
    def time(second: int) -> str:
        return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}{point}000"

    lines = (line for text in texts for line in textwrap.wrap(text, 80))
    cues = (f"{n + 1}\n{time(n)} --> {time(n + 1)}\n{line}\n\n" for n, line in enumerate(lines))
    path.write_text(header + "".join(cues), "utf-8")


def _word(texts: Texts, path: Path) -> None:
    import docx

    document = docx.Document()
    end = document.add_paragraph()
    for title, part in _sections(texts):
        end.insert_paragraph_before(title, "Heading 1")
        for text in part:
            end.insert_paragraph_before(text)
    document.save(str(path))


def _slides(texts: Texts, path: Path) -> None:
    import pptx

    deck = pptx.Presentation()
    for title, part in _sections(texts):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = title
        slide.placeholders[1].text = "\n".join(part)
    deck.save(str(path))


def _pdf(texts: Texts, path: Path) -> None:
    lines = [line for text in texts for line in (*textwrap.wrap(text, 85), "")]
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    objects, pages = ["<</Type/Catalog/Pages 2 0 R>>", "", font], []
    for page in chunked(lines, _LINES_A_PAGE):
        shown = " ".join(f"<{line.encode('cp1252', 'replace').hex()}> '" for line in page)
        content = f"BT /F 11 Tf 14 TL 72 740 Td {shown} ET"
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
        objects.append(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects)} 0 R>>"
        )
        pages.append(f"{len(objects)} 0 R")
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(pages)}]>>"
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    path.write_bytes((body + table + trailer).encode())


def _json(texts: Texts, path: Path) -> None:
    path.write_text(json.dumps([{"text": text} for text in texts]), "utf-8")


def _table(texts: Texts, path: Path) -> None:
    write_rows(({"id": number, "text": text} for number, text in enumerate(texts)), path)


SAMPLES: dict[str, Callable[[Texts, Path], None]] = {
    "txt": _text,
    "md": _markdown,
    "html": _html,
    "epub": _epub,
    "srt": partial(_subtitles, header="", point=","),
    "vtt": partial(_subtitles, header="WEBVTT\n\n", point="."),
    "docx": _word,
    "pptx": _slides,
    "pdf": _pdf,
    "json": _json,
    **dict.fromkeys(["jsonl", "csv", "tsv", "xlsx", "parquet"], _table),
}
