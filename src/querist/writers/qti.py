"""A QTI 1.2 package, in the dialect that Canvas imports as a quiz."""

from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile

from querist.records import Pair
from querist.writers.formats import WriteOptions
from querist.writers.grading import Question, as_question
from querist.writers.identity import digest, with_unique_ids
from querist.writers.markup import as_html, as_xml, clipped, element

_TYPES = {
    "typed": "short_answer_question",
    "number": "numerical_question",
    "essay": "essay_question",
    "choice": "multiple_choice_question",
    "truefalse": "true_false_question",
}
_RESPONSE = {"respident": "response1"}


def write_pairs(pairs: Iterable[Pair], path: Path, options: WriteOptions) -> None:
    title = clipped(options.title or "", 250)
    items = [
        _item(f"q{digest(title, pair.document_id, pair.id)}", as_question(pair))
        for pair in with_unique_ids(pairs)
    ]
    # Canvas overwrites a quiz whose ident it knows, so a shared title must not be enough.
    ident = "quiz" + digest(title, *(item.attrib["ident"] for item in items))
    quiz_file, settings_file = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    quiz = element(
        "questestinterop",
        {"xmlns": "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"},
        element(
            "assessment",
            {"ident": ident, "title": title},
            element("section", {"ident": "root_section"}, *items),
        ),
    )
    with ZipFile(path, "w", ZIP_DEFLATED) as package:
        package.writestr("imsmanifest.xml", as_xml(_manifest(ident, quiz_file, settings_file)))
        package.writestr(quiz_file, as_xml(quiz))
        package.writestr(settings_file, as_xml(_settings(ident, title, len(items))))


def _manifest(ident: str, quiz_file: str, settings_file: str) -> Element:
    settings = f"{ident}_settings"
    settings_type = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    return element(
        "manifest",
        {"identifier": f"{ident}_manifest"},
        {"xmlns": "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"},
        element("metadata", element("schema", "IMS Content"), element("schemaversion", "1.1.3")),
        element("organizations"),
        element(
            "resources",
            element(
                "resource",
                {"identifier": ident, "type": "imsqti_xmlv1p2"},
                element("file", {"href": quiz_file}),
                element("dependency", {"identifierref": settings}),
            ),
            element(
                "resource",
                {"identifier": settings, "type": settings_type, "href": settings_file},
                element("file", {"href": settings_file}),
            ),
        ),
    )


def _settings(ident: str, title: str, points: int) -> Element:
    return element(
        "quiz",
        {"identifier": ident, "xmlns": "http://canvas.instructure.com/xsd/cccv1p0"},
        element("title", title),
        element("description"),
        element("quiz_type", "assignment"),
        element("points_possible", str(points)),
        element("shuffle_answers", "false"),
        element("show_correct_answers", "true"),
        element("allowed_attempts", "1"),
    )


def _item(ident: str, question: Question) -> Element:
    labels = {f"{ident}_{index}": choice for index, choice in enumerate(question.choices)}
    metadata = (
        element("qtimetadatafield", element("fieldlabel", label), element("fieldentry", entry))
        for label, entry in (("question_type", _TYPES[question.type]), ("points_possible", "1"))
    )
    feedback = element("flow_mat", _material(question.feedback))
    return element(
        "item",
        {"ident": ident, "title": question.name},
        element("itemmetadata", element("qtimetadata", *metadata)),
        element("presentation", _material(question.stem), _response(question, labels)),
        _marking(question, labels),
        element("itemfeedback", {"ident": "general_fb"}, feedback),
    )


def _material(markup: str) -> Element:
    return element("material", element("mattext", {"texttype": "text/html"}, f"<p>{markup}</p>"))


def _response(question: Question, labels: dict[str, str]) -> Element:
    single = {"ident": "response1", "rcardinality": "Single"}
    if labels:
        options = (
            element("response_label", {"ident": label}, _material(as_html(choice)))
            for label, choice in labels.items()
        )
        return element("response_lid", single, element("render_choice", *options))
    box = {"fibtype": "Decimal"} if question.type == "number" else {}
    blank = element("render_fib", box, element("response_label", {"ident": "answer1"}))
    return element("response_str", single, blank)


def _marking(question: Question, labels: dict[str, str]) -> Element:
    right = [label for label, choice in labels.items() if choice in question.right]
    tests = [element("varequal", _RESPONSE, text) for text in right or question.right]
    if question.type == "number":
        bounds = (element(tag, _RESPONSE, question.right[0]) for tag in ("vargte", "varlte"))
        tests = [element("or", *tests, element("and", *bounds))]
    score = {"varname": "SCORE", "vartype": "Decimal", "minvalue": "0", "maxvalue": "100"}
    marking = element(
        "resprocessing",
        element("outcomes", element("decvar", score)),
        element(
            "respcondition",
            {"continue": "Yes"},
            element("conditionvar", element("other")),
            element("displayfeedback", {"feedbacktype": "Response", "linkrefid": "general_fb"}),
        ),
    )
    if tests:
        full_marks = element("setvar", {"action": "Set", "varname": "SCORE"}, "100")
        condition = element("conditionvar", *tests)
        marking.append(element("respcondition", {"continue": "No"}, condition, full_marks))
    return marking
