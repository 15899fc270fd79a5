"""How many of a book's sentences come whole out of its PDF, with its EPUB as the reference.

    python benchmarks/pdf_sentences.py BOOK.pdf BOOK.epub [--missing]

A sentence counts if it has ten words or more. The two editions are typeset differently, so
quotation marks, dashes, ellipses and runs of spaces are folded before they are compared; letter
case, hyphens and all other punctuation must agree.
"""

import argparse
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from querist.errors import InputError
from querist.readers import ReadOptions, decode, read_file
from querist.records import Document
from querist.sentences import sentence_spans

_FOLDED = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "…": "..."})


def fold(text: str) -> str:
    return re.sub(r" ?\. ?\. ?\. ?", "...", " ".join(text.translate(_FOLDED).split()))


def long_sentences(paragraphs: Iterable[str]) -> list[str]:
    found = (text[start:end] for text in paragraphs for start, end in sentence_spans(text))
    return [fold(sentence) for sentence in found if len(sentence.split()) >= 10]


def read(path: Path) -> Document:
    def stop(error: InputError) -> None:
        raise SystemExit(str(error))

    return next(read_file(path, ReadOptions(), stop))


def blocks(document: Document) -> list[str]:
    return [document.text[block.start : block.end] for block in document.blocks]


def raw_paragraphs(epub: Path) -> list[str]:
    """Every <p> of the book, found without Querist's EPUB reader."""
    with zipfile.ZipFile(epub) as book:
        pages = [decode(book.read(name)) for name in book.namelist() if name.endswith("html")]
    return [node.text() for page in pages for node in LexborHTMLParser(page).css("p")]


def main() -> None:
    parser = argparse.ArgumentParser(description="Sentences that come whole out of a PDF.")
    parser.add_argument("pdf", type=Path)
    parser.add_argument("epub", type=Path)
    parser.add_argument("--missing", action="store_true", help="list the sentences not found")
    arguments = parser.parse_args()
    pdf = read(arguments.pdf)
    comparisons = [
        ("the EPUB's prose, in the PDF's prose", blocks(read(arguments.epub)), blocks(pdf)),
        (
            "every EPUB paragraph, in the PDF's text",
            raw_paragraphs(arguments.epub),
            pdf.text.split("\n"),
        ),
    ]
    for name, reference, paragraphs in comparisons:
        text = "\n".join(map(fold, paragraphs))
        sentences = long_sentences(reference)
        missing = [sentence for sentence in sentences if sentence not in text]
        whole = len(sentences) - len(missing)
        print(f"{name}: {whole} of {len(sentences)} whole ({whole / len(sentences):.1%})")
        if arguments.missing:
            print(*(f"    {sentence}" for sentence in missing), sep="\n")


if __name__ == "__main__":
    main()
