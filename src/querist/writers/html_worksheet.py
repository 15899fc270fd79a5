"""A worksheet as one web page that needs no other file. The key prints on its own sheets."""

from collections.abc import Iterable
from pathlib import Path

from querist.records import Pair
from querist.writers.citation import citation_html
from querist.writers.formats import WriteOptions
from querist.writers.markup import as_html
from querist.writers.worksheet import as_exercise, key_answer

# Lines are borders, because browsers do not print backgrounds.
_STYLE = """\
@page { margin: 2cm; }
body { font: 11pt/1.4 Georgia, serif; color: black; overflow-wrap: anywhere; }
h1, h2 { font-size: 17pt; margin: 0 0 0.8em; }
ol { padding-left: 2.6em; }
li { break-inside: avoid; margin-bottom: 1.2em; }
p { margin: 0; }
.student { display: flex; gap: 0.6em; margin: 1.6em 0 2em; }
.student span { flex: 1; border-bottom: 1px solid; }
.student span:first-child { flex: 2.5; }
.line { height: 9mm; border-bottom: 1px solid #777; }
.option { margin: 0.3em 0 0 1.4em; text-indent: -1.4em; }
.source { font-size: 9.5pt; color: #444; }
#key { break-before: page; }
#key li { margin-bottom: 0.7em; }
@media screen {
  body { max-width: 44em; margin: 2em auto; padding: 0 1em; }
  #key { margin-top: 4em; padding-top: 2em; border-top: 2px dashed #777; }
}"""
_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}
</style>
</head>
<body>
<h1>{title}</h1>
<p class="student">Name <span></span> Date <span></span></p>
<ol id="questions">
{questions}
</ol>
<section id="key">
<h2>Answer key: {title}</h2>
<ol>
{answers}
</ol>
</section>
</body>
</html>
"""


def write_pairs(pairs: Iterable[Pair], path: Path, options: WriteOptions) -> None:
    pairs = list(pairs)
    page = _PAGE.format(
        title=as_html(options.title or ""),
        style=_STYLE,
        questions="\n".join(map(_question, pairs)),
        answers="\n".join(map(_answer, pairs)),
    )
    path.write_bytes(page.encode())


def _question(pair: Pair) -> str:
    exercise = as_exercise(pair)
    options = "".join(f'<p class="option">{as_html(option)}</p>' for option in exercise.options)
    lines = '<div class="line"></div>' * exercise.lines
    return f"<li><p>{as_html(exercise.question)}</p>{options}{lines}</li>"


def _answer(pair: Pair) -> str:
    return f'<li><p>{as_html(key_answer(pair))}</p><p class="source">{citation_html(pair)}</p></li>'
