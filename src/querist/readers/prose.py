"""What counts as the author's prose, and the marks that are taken out of it."""

import re
from itertools import pairwise

from querist.sentences import sentence_spans

_ENDING = re.compile(r"""[.!?…][)\]"”’'*_]*\s*$""")
_WORD = re.compile(r"[^\W\d_]{2,}")
_CODE = re.compile(r"[{}<>=|\\^~#@_]")
_LEADERS = re.compile(r"(?:\. ?){5}|_{4}")

_NUMBERS = r"[1-9]\d{0,2}(?: ?[,;–-] ?[1-9]\d{0,2}){0,20}"
NOTE_MARK = (
    rf"\[(?:{_NUMBERS}|\^[\w-]{{1,30}}|edit|(?:note|nb) \d+|[a-z ]{{3,20}} needed"
    r"|wh(?:o|en|ich)\?)\]"
)
_CITATION = re.compile(
    # After these words, brackets hold a value and not a citation.
    r" (?<!the list )(?<!the array )(?<!interval )(?<!range )(?<!vector )(?<!\bis )(?<![=:] )"
    rf"{NOTE_MARK}(?:[,–]? ?{NOTE_MARK})*"
    rf"""|(?<=[.,;!?)"”’])(?<!\(\))(?:{NOTE_MARK})+|\[\^[\w-]{{1,30}}\]|, \[link\],"""
    r"|(?<=[a-z]\.):\d+(?:–\d+)?\b| [⁰¹²³⁴⁵⁶⁷⁸⁹]+(?!\w)| \(\d+\.\d+\)(?= —)"
)
_FLOAT = r"(?:fig(?:ure)?s?|tables?|listings?|exhibit|eq(?:uation)?s?|plate|chart)\.? ?[A-Z]?\d"
_BRACKETS = re.compile(r" \(([^()]{1,400})\)")
_ASIDE = re.compile(
    r"(?i:(?:(?:see|cf\.|also|as shown in|shown in|e\.g\.),? )*"
    rf"(?:{_FLOAT}|(?:chapters?|sections?|pages?) \d)|credit:|source:|[,;]* [\s,;]*$)"
    r"|.*(?:https?://|\[link\]|\bet al\b"
    r"|[A-Z][a-z]+(?:,| (?:and|&) [A-Z]\w+,?) (?:19|20)\d\d[a-z]?(?:[;:]|, pp?\.|$))"
)
# A sentence with one of these sends the reader elsewhere, or cannot be read as words.
_UNREADABLE = re.compile(
    r"https?://|\[link\]|\w@ ?[\w-]+\.\w|\b\d{3}\)?[ –-]\d{3}[–-]\d{4}\b|\\[a-z]{2,12}\{|\$\\[a-z]"
    r"|[Cc]lick here|(?:[Vv]isit|[Ww]atch) this (?:web ?site|link|video|page)"
)
_CAPTION = re.compile(
    rf"(?i:{_FLOAT})[\d.–-]*+[a-z]?(?:[:|]| [-–—|]| (?=[A-Z(])|$)"
    r"|\[(?:Illustration|Footnote|Sidenote)"
    r"|(?i:(?:source|credit|photo|image credit|caption|alt text|key ?words)s?:)"
    r"|(?:Adapted|Reprinted) from "
)
_BOILERPLATE = re.compile(
    r"""all\ rights\ reserved | © | copyright\ (?:\(c\)|(?:19|20)\d\d) | isbn[-:\ ]*\d | doi:\ ?10\.
    | th(?:is|ese)\ [^.]{0,60}(?:licen[cs]ed|distributed|available|released)\ under
      \ [^.]{0,60}(?:licen[cs]e|creative\ commons)
    | ^licensed\ under | ^text\ is\ available\ under | cc[-\ ]by(?:-[a-z]{2})*\ (?:\d|logo)
    | no\ part\ of\ this\ \w+\ may\ be | permission\ is\ (?:hereby\ granted|granted\ to\ copy)
    | free\ software[;:]\ you\ can | hope\ that\ it\ will\ be\ useful | provided\ ["“]as\ is["”]
    | this\ (?:\w+\ )?(?:uses\ cookies|was\ last\ (?:edited|modified|updated)) | we\ use\ cookies
    | by\ the\ end\ of\ this\ \w+,?\ you\ (?:will|should) | ^learning\ (?:objectives|outcomes)\b
    | ^(?:after|upon)\ (?:reading|studying|completing)\ this | ^based\ .n\ slides\ by""",
    re.VERBOSE,
)
_EXERCISE = re.compile(
    r"(?:Exercise|Problem|Question|Practice) ?\d[\d.]*[:.) ]"
    r"|(?:Answer(?:s| Key)?|Solution)(?: [\d.]+)?:"
)
_TASK = re.compile(
    r"(?:^|[.:)] )(?:Explain|Describe|Calculate|Compute|Define|Discuss|Identify|Classify|Compare"
    r"|Determine|List|Name|Give|Write|Draw|Find|Show|Prove|Solve|State|Convert|Suppose|Choose) "
)


def clean(text: str) -> str:
    """A paragraph without its citations, and without sentences that only point elsewhere."""
    if is_caption(text) or is_boilerplate(text):
        return ""
    text = _BRACKETS.sub(
        lambda found: "" if _ASIDE.match(found[1]) else found[0], _CITATION.sub("", text)
    )
    if _UNREADABLE.search(text):
        starts = [start for start, _ in sentence_spans(text) if text[start - 1 : start] == " "]
        sentences = (text[start:end] for start, end in pairwise([0, *starts, len(text)]))
        text = "".join(sentence for sentence in sentences if not _UNREADABLE.search(sentence))
    return text.replace(";, ", "; ").strip()


def is_prose(text: str, lenient: bool = False) -> bool:
    """Whether a paragraph is sentences about the subject. Typed notes get a `lenient` reading."""
    words = _WORD.findall(text)
    finished = ends_sentence(text) or ". " in text
    # Names, titles and addresses have capitals on most words; shouting has them on all letters.
    common = len(words) // 4 if text.isupper() else sum(word[0].islower() for word in words)
    if finished:
        enough = len(words) >= 3 and common >= (1 if lenient else 2)
    else:  # Perhaps only the lead-in to some code or a figure.
        least = 5 if lenient else 20 if text.endswith(":") else 8
        enough = len(words) >= least and common >= len(words) // 4 > 0
    if not enough or is_caption(text) or _EXERCISE.match(text) or _LEADERS.search(text):
        return False
    is_remark = text.startswith("[") and text.find("]") == len(text) - 1
    only_asks = text.endswith("?") and not re.search(r"[.!:]\W", text)
    return is_wordy(text) and not (is_remark or only_asks or is_boilerplate(text))


def is_wordy(text: str) -> bool:
    """Whether text is mostly words, and not figures, formulas or code."""
    size = len(text) - text.count(" ")
    letters = sum(map(len, _WORD.findall(text)))
    return letters > size * 0.45 and len(_CODE.findall(text)) <= 2 + size / 20


def ends_sentence(text: str) -> bool:
    return bool(_ENDING.search(text.rstrip()[-8:]))


def is_caption(text: str) -> bool:
    return bool(_CAPTION.match(text))


def is_exercise(text: str) -> bool:
    """Whether a paragraph under a heading such as "Problems" sets or solves one."""
    return "?" in text or bool(_EXERCISE.match(text) or _TASK.search(text))


def is_boilerplate(text: str) -> bool:
    """Licence notices, cookie banners and lists of learning objectives."""
    return len(text) < 1500 and bool(_BOILERPLATE.search(text.lower()))
