"""MathML recovered from the output of MathJax 3 and later, which may hold no text at all.

Both of its renderers name each box after the MathML element it draws, and each glyph by its code.
"""

import re

from chowder._core.tags import MATH_ELEMENTS
from chowder._events import End, Event, Start, Text
from chowder._rewriter.rewriter import end_of

# The order in which the common HTML renderer draws an element's children, where it is its own.
_HTML_ORDER = {"msubsup": (0, 2, 1), "mover": (1, 0), "munderover": (1, 0, 2), "mroot": (1, 0)}
_SVG_ORDER = {"msubsup": (0, 2, 1)}
_FLAT = frozenset({"TeXAtom", "texatom", "inferredMrow"})


def drawn_as_mathml(held: list[Event]) -> list[Event] | None:
    open_boxes: list[tuple[Start | None, list[list[Event]]]] = [(None, [])]
    is_svg = False
    index = 0
    while index < len(held):
        event = held[index]
        index += 1
        if type(event) is Start and event.name in ("mjx-surd", "defs"):
            index = end_of(held, index - 1)
        elif type(event) is Start:
            is_svg = is_svg or event.name == "svg"
            open_boxes.append((_element_for(event), _glyph_of(event)))
        elif type(event) is Text and event.text.strip():
            open_boxes[-1][1].append([event])
        elif type(event) is End and len(open_boxes) > 1:
            start, children = open_boxes.pop()
            open_boxes[-1][1].extend([_closed(start, children, is_svg)] if start else children)
    roots = open_boxes[0][1]
    first = roots[0][0] if len(roots) == 1 else None
    return roots[0] if type(first) is Start and first.name == "math" else None


def _element_for(box: Start) -> Start | None:
    name = box.get("data-mml-node") or box.name.removeprefix("mjx-")
    if name == "math":
        return Start(name, {"data-latex": box.get("data-latex", "")}, "math")
    if name in _FLAT or name == "mlabeledtr":
        name = "mtr" if name == "mlabeledtr" else "mrow"
    return Start(name, None, "math") if name in MATH_ELEMENTS else None


def _glyph_of(box: Start) -> list[list[Event]]:
    match = re.search(r"\bmjx-c([0-9A-F]{2,5})\b", box.get("class", ""))
    code = match[1] if match else box.get("data-c", "")
    if not re.fullmatch(r"[0-9A-Fa-f]{2,5}", code) or 0xD800 <= int(code, 16) <= 0xDFFF:
        return []
    return [[Text(chr(int(code, 16)))]]


def _closed(start: Start, children: list[list[Event]], is_svg: bool) -> list[Event]:
    name = start.name
    glyphs = [child[0] for child in children if type(child[0]) is Text]
    if len(glyphs) > 1 and glyphs[1:] == glyphs[:-1] and name == "mo":
        children = children[:1]  # Later versions give a glyph both as a code and as text.
    if is_svg and name in ("msqrt", "mroot"):
        children = [child for child in children if Text("√") not in child[:2]]
    order = (_SVG_ORDER if is_svg else _HTML_ORDER).get(name, ())
    if len(order) == len(children):
        children = [children[place] for place in order]
    return [start, *(event for child in children for event in child), start._tag.end()]
