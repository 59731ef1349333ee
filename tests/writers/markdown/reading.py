"""The parsers that read the writers' output back, and what a reader then sees."""

import json
import shutil
import subprocess
import unicodedata
from typing import NamedTuple
from urllib.parse import unquote

import cmarkgfm
from cmarkgfm.cmark import Options
from selectolax.lexbor import LexborHTMLParser

import chowder
from tests.shared import PROJECT, unavailable

STYLES = {"b": "strong", "i": "em", "s": "del"} | {
    name: name for name in ("strong", "em", "del", "code")
}
STRUCTURE = {*"ul ol li blockquote pre table tr td th h1 h2 h3 h4 h5 h6".split()}
DJOT_TO_HTML = """
const djot = require("@djot/djot");
const sources = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(sources.map((each) => djot.renderHTML(djot.parse(each)))));
"""


def write(html, to="markdown", **options):
    """The writer alone, with no filter in front of it."""
    return "".join(getattr(chowder.writers, to)(chowder.stream(html), **options))


def render(markdown):
    extensions = ["table", "strikethrough", "tasklist"]
    options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES
    return cmarkgfm.markdown_to_html_with_extensions(markdown, options, extensions)


def render_djot(sources):
    folder = PROJECT / "tests"
    if not shutil.which("node") or not (folder / "node_modules/@djot/djot").exists():
        unavailable("Djot's parser needs node, and: npm install --prefix tests --no-package-lock")
    result = subprocess.run(
        ["node", "-e", DJOT_TO_HTML],
        input=json.dumps(sources),
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    return json.loads(result.stdout)


class Glyph(NamedTuple):
    text: str
    follows_space: bool
    styles: frozenset
    place: tuple  # The blocks around it, each with its number among those that show something.


def glyphs(html):
    reader = Reader()
    reader.walk(LexborHTMLParser(f"<!doctype html><body>{html}").body, frozenset(), ())
    return reader.glyphs


class Reader:
    def __init__(self):
        self.glyphs = []
        self.numbers = {}
        self.follows_space = True

    def walk(self, node, styles, blocks):
        for child in node.iter(include_text=True):
            tag, attributes = child.tag, child.attributes if child.tag[0] != "-" else {}
            title = " ".join((attributes.get("title") or "").split())
            if tag == "-text":
                self.read(child.text_content, styles, blocks)
            elif tag == "img":
                alt = " ".join((attributes.get("alt") or "").split())
                links = frozenset(style for style in styles if isinstance(style, tuple))
                self.add(f"image {unquote(attributes['src'])} {alt} {title}", links, blocks)
            elif tag == "a":
                self.walk(child, styles | {(unquote(attributes["href"]), title)}, blocks)
            elif tag in STYLES:
                self.walk(child, styles | {STYLES[tag]}, blocks)
            elif tag in STRUCTURE or tag in ("p", "div", "br", "hr"):
                in_cell = any(name in ("td", "th") for name, _ in blocks)
                counts = tag in STRUCTURE and not in_cell
                self.follows_space = True
                if tag == "hr" and not in_cell:
                    self.add("rule", frozenset(), blocks)
                inner = frozenset({"code"}) if tag == "pre" else styles
                self.walk(child, inner, (*blocks, (tag, child.mem_id)) if counts else blocks)
                self.follows_space = True
            else:
                if tag not in ("span", "section", "thead", "tbody", "sup", "sub"):
                    self.add(f"element {tag}", styles, blocks)
                self.walk(child, styles, blocks)

    def read(self, text, styles, blocks):
        for character in text.replace("\u200b", ""):
            if character.isspace():
                self.follows_space = True
            elif unicodedata.category(character)[0] in "PS":  # Emphasis may shed it.
                self.add(character, styles - {"strong", "em", "del"}, blocks)
            else:
                self.add(character, styles, blocks)

    def add(self, text, styles, blocks):
        place = tuple((tag, self.numbers.setdefault(key, len(self.numbers))) for tag, key in blocks)
        self.glyphs.append(Glyph(text, self.follows_space, styles, place))
        self.follows_space = False
