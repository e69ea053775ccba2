"""Short-answer questions as a file for a learning platform, which marks them itself."""

import io
import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from aisearch.export.paper.document import Paragraph, as_html, as_typed
from aisearch.view.drawing.fonts import pixels, rendered
from aisearch.view.drawing.shapes import Picture
from aisearch.view.frames import PLAIN_TEXT

NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
IMS = "http://www.imsglobal.org/xsd"
SETTINGS = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


class ShortAnswer(NamedTuple):
    """A question with one picture. A typed answer is right if it is one of those `accepted`."""

    name: str
    blocks: Sequence[Paragraph | Picture]
    accepted: Sequence[str]
    points: float
    case_counts: bool

    def png(self) -> bytes:
        """The picture, sharp on a dense screen."""
        (picture,) = (block for block in self.blocks if isinstance(block, Picture))
        return rendered([picture], lambda drawn: pixels(drawn, 2 * picture.width))[0]

    def html(self, address: str) -> str:
        """The question, with its picture at this address."""

        def image(picture: Picture) -> str:
            size = f'width="{picture.width:.0f}" style="max-width:100%;height:auto"'
            return f'<p><img src="{address}" alt="{as_typed(picture.alt)}" {size}></p>'

        return f"<div {PLAIN_TEXT}>{as_html(self.blocks, image)}</div>"


def moodle(title: str, questions: Sequence[ShortAnswer]) -> bytes:
    """Moodle XML: a category of questions for the question bank."""
    root = Element("quiz")
    # One slash parts categories, and two stand for a slash.
    category = f"$course$/top/ {_name(title).replace('/', '//')}"
    add(add(root, "question", type="category"), "category/text", category)
    for question in questions:
        node = add(root, "question", type="shortanswer")
        add(node, "name/text", _name(question.name))
        text = add(node, "questiontext", format="html")
        add(text, "text", question.html("@@PLUGINFILE@@/picture.png"))  # each has its own files
        picture = b64encode(question.png()).decode()
        add(text, "file", picture, name="picture.png", path="/", encoding="base64")
        add(node, "defaultgrade", f"{question.points:g}")
        add(node, "usecase", str(int(question.case_counts)))
        for spelling in question.accepted:
            exact = spelling.replace("*", r"\*")  # a bare * matches anything
            add(add(node, "answer", fraction="100"), "text", exact)
    return xml_file(root)


def _name(text: str) -> str:
    """Moodle drops from a name whatever looks like a tag."""
    return text.replace("<", "‹").replace(">", "›")


def qti(title: str, questions: Sequence[ShortAnswer]) -> bytes:
    """A QTI 1.2 package, laid out as Canvas exports and imports one."""
    if any(question.case_counts for question in questions):
        raise ValueError("Canvas ignores case, and two names differ only in case. Rename one.")
    # Canvas replaces a quiz or a picture that has the name of a new one.
    shown = ascii([title, *(question.html("") for question in questions)])
    name = f"aisearch_{sha256(shown.encode()).hexdigest()[:16]}"
    items, settings = f"{name}/{name}.xml", f"{name}/assessment_meta.xml"
    pictures = {f"images/{name}_{n}.png": each for n, each in enumerate(questions, 1)}
    files = {
        "imsmanifest.xml": _manifest(name, items, settings, list(pictures)),
        items: _assessment(name, title, pictures),
        settings: _settings(name, title, sum(question.points for question in questions)),
        **{path: question.png() for path, question in pictures.items()},
    }
    with ZipFile(package := io.BytesIO(), "w") as archive:
        for path, content in files.items():
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED)  # undated, so the bytes repeat
    return package.getvalue()


def _manifest(name: str, items: str, settings: str, pictures: list[str]) -> bytes:
    root = Element("manifest", identifier=f"{name}_manifest", xmlns=f"{IMS}/imsccv1p1/imscp_v1p1")
    about = add(root, "metadata")
    add(about, "schema", "IMS Content")
    add(about, "schemaversion", "1.1.3")
    add(root, "organizations")
    resources = add(root, "resources")
    quiz = add(resources, "resource", identifier=name, type="imsqti_xmlv1p2")
    add(quiz, "file", href=items)
    add(quiz, "dependency", identifierref=f"{name}_0")
    for n, path in enumerate([settings, *pictures]):
        kind = "webcontent" if n else SETTINGS
        resource = add(resources, "resource", identifier=f"{name}_{n}", type=kind, href=path)
        add(resource, "file", href=path)
    return xml_file(root)


def _settings(name: str, title: str, points: float) -> bytes:
    root = Element("quiz", identifier=name, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    add(root, "title", title)
    add(root, "quiz_type", "assignment")
    add(root, "points_possible", f"{points:g}")
    add(root, "allowed_attempts", "1")
    add(root, "show_correct_answers", "false")  # or the first to finish could pass them on
    add(root, "available", "false")
    return xml_file(root)


def _assessment(name: str, title: str, pictures: dict[str, ShortAnswer]) -> bytes:
    root = Element("questestinterop", xmlns=f"{IMS}/ims_qtiasiv1p2")
    section = add(add(root, "assessment", ident=name, title=title), "section", ident="root_section")
    for n, (path, question) in enumerate(pictures.items(), 1):
        item = add(section, "item", ident=f"{name}_question_{n}", title=question.name)
        _fill(item, question, f"%24IMS-CC-FILEBASE%24/{path}")
    return xml_file(root)


def _fill(item: Element, question: ShortAnswer, address: str) -> None:
    about = add(item, "itemmetadata/qtimetadata")
    facts = {"question_type": "short_answer_question", "points_possible": f"{question.points:g}"}
    for label, entry in facts.items():
        field = add(about, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)

    shown = add(item, "presentation")
    add(shown, "material/mattext", question.html(address), texttype="text/html")
    box = add(shown, "response_str", ident="response1", rcardinality="Single")
    add(box, "render_fib/response_label", ident="answer1", rshuffle="No")

    marking = add(item, "resprocessing")
    score = {"maxvalue": "100", "minvalue": "0", "varname": "SCORE", "vartype": "Decimal"}
    add(marking, "outcomes/decvar", **score)
    right = add(marking, "respcondition", **{"continue": "No"})
    any_of = add(right, "conditionvar")
    for spelling in question.accepted:
        add(any_of, "varequal", spelling, respident="response1")
    add(right, "setvar", "100", action="Set", varname="SCORE")


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """Add nested elements such as "name/text", and give the innermost, which has the rest."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text and NOT_XML.sub(" ", text)
    parent.attrib = {name: NOT_XML.sub(" ", value) for name, value in attributes.items()}
    return parent


def xml_file(root: Element) -> bytes:
    indent(root)
    return tostring(root, "UTF-8", xml_declaration=True)
