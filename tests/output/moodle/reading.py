"""A small reading of Moodle's XML and of its gaps, which shares no code with their writer."""

import base64
import html
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

from bs4 import BeautifulSoup

GAP = re.compile(r"\{([0-9]*):([A-Z_]+):(.*?)(?<![\\&])(?<!&amp;)\}", re.DOTALL)
LABEL = re.compile(r"<b>([^<]*):</b> \Z")


def words(source):
    return " ".join(BeautifulSoup(f"<p>{source}</p>", "html.parser").get_text().split())


@dataclass
class Gap:
    weight: int
    kind: str
    options: list[tuple[float, str]]  # each one's share of the marks, and its text

    @classmethod
    def read(cls, weight, kind, body):
        options = []
        for option in re.split(r"(?<![\\&])(?<!&amp;)~", body):
            mark, text = re.fullmatch(r"(=|%-?[0-9]+%|)(.+)", option, re.DOTALL).groups()
            text = html.unescape(re.split(r"(?<![\\&])(?<!&amp;)#", text)[0])
            share = 1 if mark == "=" else int(mark.strip("%") or 0) / 100
            options.append((share, re.sub(r"\\([}#])", r"\1", text)))
        return cls(int(weight), kind, options)

    @property
    def choices(self):
        return [words(text) for _, text in self.options]

    def grade(self, response, language="en"):
        """Return the share of the marks. A response to choices is letters, such as `a,c`."""
        if self.kind in ("MULTICHOICE_V", "MULTIRESPONSE"):
            rights = sum(share for share, _ in self.options if share > 0)
            ticked = [self.options[ord(letter) - ord("a")][0] for letter in response.split(",")]
            return max(0, sum(share / rights if share > 0 else share for share in ticked))
        fits = self._is_near if self.kind == "NUMERICAL" else self._is_spelt
        return next((share for share, text in self.options if fits(response, text, language)), 0)

    def _is_near(self, response, option, language):
        comma = "." if language == "tr" and "." not in response else ""
        typed = re.match(r"-?[0-9]*\.?[0-9]+(e[-+]?[0-9]+)?", response.replace(",", comma))
        value, tolerance = (float(f"{float(number):.14g}") for number in option.split(":"))
        reach = tolerance + 1e-14 * max(tolerance, abs(value), 1e-14)
        return bool(typed) and value - reach <= float(typed[0]) <= value + reach

    def _is_spelt(self, response, option, _):
        if self.kind == "SHORTANSWER":  # Moodle pairs neither İ nor ı with another letter
            response, option = (re.sub("[^İ]", _lowered, text) for text in (response, option))
        pieces = (re.escape(piece.replace("\\*", "*")) for piece in re.split(r"(?<!\\)\*", option))
        return bool(re.fullmatch(".*".join(pieces), response.strip()))


def _lowered(letter):
    return letter[0].lower()


class Text:
    def __init__(self, element):
        self.source = element.findtext("text")
        self.files = {
            file.get("path") + file.get("name"): base64.b64decode(file.text)
            for file in element.findall("file")
        }
        self.page = BeautifulSoup(GAP.sub("[gap]", self.source), "html.parser")
        self.words = " ".join(self.page.get_text().split())

    def file_at(self, address):
        assert address.startswith("@@PLUGINFILE@@/")
        return self.files[unquote(address.removeprefix("@@PLUGINFILE@@"))]


class Question:
    def __init__(self, element, category):
        assert element.get("type") == "cloze"
        self.category, self.name = category, element.findtext("name/text")
        self.tags = [tag.text for tag in element.findall("tags/tag/text")]
        self.text = Text(element.find("questiontext"))
        self.feedback = Text(element.find("generalfeedback"))
        source = self.text.source
        assert not re.search(r"\{#[0-9]+\}", source)  # which Moodle takes for a gap's place
        self.gaps = {
            LABEL.search(source[: gap.start()])[1]: Gap.read(*gap.groups())
            for gap in GAP.finditer(source)
        }

    @property
    def weights(self):
        return {number: gap.weight for number, gap in self.gaps.items()}


def questions_in(language="en", folder="key"):
    questions, category = [], None
    for element in ElementTree.parse(Path(folder, f"moodle-{language}.xml")).getroot():
        if element.get("type") == "category":
            category = element.findtext("category/text")
        else:
            questions.append(Question(element, category))
    return questions
