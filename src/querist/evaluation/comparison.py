"""A web page of passages with each system's phrases and questions beside people's."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from querist.datasets import Answer, Paragraph
from querist.evaluation.figures import our_phrases, our_questions
from querist.records import KeyPhrase
from querist.settings import Settings
from querist.writers.markup import as_html, escape_html, spaced

PASSAGES = 10
_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Systems side by side</title>
<style>
body {{ font: 15px/1.5 system-ui, sans-serif; max-width: 80em; margin: 2em auto; padding: 0 1em; }}
h2 {{ margin-top: 2em; border-bottom: 2px solid #999; }}
h3 {{ margin: 0; font-size: 1em; }}
.phrases {{ display: grid; gap: 0 2em; }}
.phrases {{ grid-template-columns: repeat(auto-fit, minmax(20em, 1fr)); }}
mark {{ background: #ffe58a; border-radius: 3px; }}
.people mark {{ background: #b9e6c3; }}
table {{ border-collapse: collapse; width: 100%; table-layout: fixed; }}
th, td {{ text-align: left; vertical-align: top; padding: 0.4em; border-top: 1px solid #ccc; }}
</style>
<h1>Systems side by side</h1>
{}
</html>
"""


def page(
    paragraphs: Sequence[Paragraph], extractors: Sequence[Settings], generators: Sequence[Settings]
) -> str:
    """Shows up to `PASSAGES` of the paragraphs, evenly spaced."""
    shown = paragraphs[:: -(-len(paragraphs) // PASSAGES)]
    phrases = {s.extractor: our_phrases(shown, s) for s in extractors}
    questions = {s.generator: iter(our_questions(shown, s)) for s in generators}
    parts = []
    for at, paragraph in enumerate(shown):
        answers = [answer for question in paragraph.questions for answer in question.answers]
        parts += [
            f"<h2>{at + 1}. {as_html(paragraph.title)}</h2>",
            '<div class="phrases">',
            _marked("people", paragraph.context, answers),
            *(_marked(name, paragraph.context, found[at]) for name, found in phrases.items()),
            "</div><table>",
            _row("th", ["answer", "people", *questions]),
            *(
                _row("td", [q.answers[0].text, q.text, *map(next, questions.values())])
                for q in paragraph.answered
            ),
            "</table>",
        ]
    return _PAGE.format("\n".join(parts))


def _marked(name: str, text: str, phrases: Iterable[KeyPhrase | Answer]) -> str:
    """Phrases that overlap are marked as one."""
    cuts = [0]
    for start, end in sorted((phrase.start, phrase.end) for phrase in phrases):
        if start < cuts[-1]:
            cuts[-1] = max(cuts[-1], end)
        else:
            cuts += [start, end]
    pieces = (escape_html(spaced(text[a:b])) for a, b in pairwise([*cuts, len(text)]))
    body = "".join(f"<mark>{each}</mark>" if at % 2 else each for at, each in enumerate(pieces))
    return f'<section class="{name}"><h3>{name}</h3><p>{body}</p></section>'


def _row(tag: str, cells: Iterable[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{as_html(cell)}</{tag}>' for cell in cells)}</tr>"
