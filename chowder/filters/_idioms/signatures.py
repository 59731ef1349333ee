"""API references: each signature as code, at the head of its description."""

import re

from chowder._events import End, Start, Text
from chowder._rewriter.rewriter import Rewriter
from chowder.tree import Element, Fragment, Node
from chowder.tree._nodes import element_of

NOT_OF_THE_SIGNATURE = "a.headerlink, .viewcode-link, a.anchor, a.src, a.tooltip, button"
FARTHEST_CLASS = 24


class Section:
    """The page's own last heading, which the headings made here do not change."""

    level = 1
    last_signature: Start | None = None


def make_heading(term: Start, rewriter: Rewriter) -> bool:
    """Sphinx's. It is a level below its section, and a member is a level below its class."""
    held = rewriter.take_element(term)
    if held is None:
        return False
    ancestors = filter(None, map(rewriter.ancestor, range(1, FARTHEST_CLASS)))
    section = rewriter.state(Section)
    if rewriter.last_heading is not None and rewriter.last_heading is not section.last_signature:
        section.level = int(rewriter.last_heading.name[1])
    level = min(6, section.level + 1 + sum(each.name == "dd" for each in ancestors))
    heading = Start(f"h{level}", {"id": name} if (name := term.get("id")) else None)
    section.last_signature = heading = heading._placed_like(term)
    code = [Start("code"), Text(_one_line(element_of(held))), End("code")]
    return rewriter.replace([heading, *code, End(heading.name)])


def as_code(heading: Element) -> Node | None:
    """rustdoc's."""
    text = _one_line(heading)
    heading.clear()
    heading.append(Element("code", text))
    return heading


def _one_line(signature: Element) -> str:
    for extra in signature.query(NOT_OF_THE_SIGNATURE):
        extra.remove()
    for block in signature.query("div, br, dd"):
        block.before(" ")
    text = " ".join(signature.text.replace("\u200b", "").split())
    return re.sub(r"(?<=\() |,? (?=\))|,$", "", text)


def _code_block(text: str, language: str) -> Element:
    return Element("pre", Element("code", {"class": f"language-{language}"}, text))


def prototype(box: Element) -> Node | None:
    """Doxygen's, which is a table with a row for each parameter."""
    labels = [label.text for label in box.query(".mlabel")]
    for extra in box.query(".mlabels-right"):
        extra.remove()
    for cell in box.query("td"):
        cell.append(" ")
    text = re.sub(r" (?=[(,])", "", _one_line(box))
    note = [Element("p", Element("em", ", ".join(labels)))] if labels else []
    return Fragment(_code_block(text, "cpp"), note)


def java_signature(box: Element) -> Node | None:
    """Its further lines are indented to suit the page's layout."""
    text = box.text.replace("\xa0", " ").replace("\u200b", "").strip()
    return _code_block(re.sub(r"\n +", " ", text), "java")


def members(table: Element) -> Node | None:
    """Doxygen's summaries and parameters: tables only to line things up, so lists."""
    parts: list[Element] = []
    for row in table.query(":scope > * > tr"):
        cells = [cell for cell in row.query(":scope > td") if cell.text.strip()]
        if heading := row.query_one("h2, .groupHeader"):
            parts.append(heading)
            continue
        if not cells:
            continue
        if not parts or parts[-1].name != "ul":
            parts.append(Element("ul"))
        item = parts[-1].last_child
        if isinstance(item, Element) and cells[0].matches(".mdescRight"):
            item.append(Element("br"), cells[0].children)
            continue
        for cell in cells:
            if cell.matches(".paramname"):
                cell.append(Element("code", _taken_text(cell)))
        parts[-1].append(Element("li", ([*cell.children, " "] for cell in cells)))
    return Fragment(parts)


def _taken_text(element: Element) -> str:
    text = element.text.strip()
    element.clear()
    return text


def summary_table(grid: Element) -> Node | None:
    """Javadoc's, which is a CSS grid of `div`s."""
    cells = grid.query(":scope > div")
    width = sum(cell.matches(".table-header") for cell in cells)
    if not width or len(cells) % width:
        return None
    rows = [cells[at : at + width] for at in range(0, len(cells), width)]
    return Element(
        "table",
        (
            Element("tr", (Element("td" if number else "th", cell.children) for cell in row))
            for number, row in enumerate(rows)
        ),
    )
