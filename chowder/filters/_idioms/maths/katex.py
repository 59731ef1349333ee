"""TeX recovered from KaTeX's drawing, where a page has left out the MathML beside it.

A stack of boxes lists them from the bottom up, so a fraction has its denominator first.
"""

import re

from chowder._events import End, Event, Start, Text
from chowder.filters._idioms.maths.mathml import joined, spelled

FONTS = {name: f"\\{name}" for name in "mathbb mathbf mathcal mathfrak mathsf text".split()}
ACCENTS = {"^": "hat", "ˉ": "bar", "~": "tilde", "˙": "dot", "¨": "ddot", "": "vec"}
SLASH = "\ue020"  # Drawn through the relation that follows.
OPERATORS = frozenset(
    """
    arg cos cosh cot csc deg det dim exp gcd inf ker lim ln log max min sec sin sinh sup tan tanh
    """.split()
)


class Box:
    def __init__(self, start: Start) -> None:
        self.classes = start.get("class", "").replace("katex-", "").split()
        self.style = start.get("style", "")
        self.parts: list[str] = []
        self.text = ""
        # The layers of the stack within, each with whether it is above the baseline.
        self.layers: list[tuple[str, bool]] = []
        self.columns: list[list[str]] = []
        self.strut = 0.0
        self.has_rule = False


def drawn_as_tex(events: list[Event]) -> str:
    boxes = [Box(Start("span"))]
    for event in events:
        if type(event) is Start:
            boxes.append(Box(event))
        elif type(event) is Text:
            text = event.text.replace("\u200b", "")
            boxes[-1].text += text
            is_prose = any("text" in box.classes for box in boxes[-3:])
            tex = text.replace("\xa0", " ") if is_prose else spelled(text)
            boxes[-1].parts.append(r"\not" if text == SLASH else tex)
        elif type(event) is End and len(boxes) > 1:
            box = boxes.pop()
            _close(box, boxes[-1])
    return joined(boxes[0].parts)


def _ems(name: str, style: str) -> float:
    found = re.search(rf"{name}:\s*(-?\d+(?:\.\d+)?)em", style)
    return float(found[1]) if found else 0


def _close(box: Box, parent: Box) -> None:
    parent.has_rule |= box.has_rule or "frac-line" in box.classes
    parent.text += box.text[:16]
    if "pstrut" in box.classes:
        parent.strut = _ems("height", box.style)
    elif "vlist" in parent.classes:
        if tex := joined(box.parts):
            parent.layers.append((tex, -_ems("top", box.style) > box.strut))
    elif any(name.startswith("vlist") for name in box.classes):
        parent.layers += box.layers
    elif any(name.startswith("col-align") for name in box.classes):
        parent.columns.append([tex for tex, _ in box.layers])
    else:
        parent.parts.append(_tex(box))


def _tex(box: Box) -> str:
    layers = [tex for tex, _ in box.layers]
    tex = joined(box.parts)
    if "mfrac" in box.classes and len(layers) == 2:
        return (r"\frac{%s}{%s}" if box.has_rule else r"{%s \atop %s}") % (layers[1], layers[0])
    if "msupsub" in box.classes:
        if layers and not layers[-1].strip("'"):
            return "".join(f"_{{{each}}}" for each in layers[:-1]) + layers[-1]
        return "".join(f"{'^' if is_up else '_'}{{{each}}}" for each, is_up in box.layers)
    if "root" in box.classes:
        return f"[{joined(layers)}]"
    if "sqrt" in box.classes:
        return rf"\sqrt{tex}{{{joined(layers)}}}"
    if "op-limits" in box.classes and layers:
        base = 1 if len(layers) == 3 or (len(layers) == 2 and layers[1].startswith("\\")) else 0
        below, above = layers[:base], layers[base + 1 :]
        return layers[base] + "".join(
            [*(f"_{{{x}}}" for x in below), *(f"^{{{x}}}" for x in above)]
        )
    if "accent" in box.classes and layers:
        mark = box.text[-1:] if len(layers) > 1 else ""
        return rf"\{ACCENTS.get(mark, 'hat')}{{{layers[0]}}}"
    if box.columns:
        rows = zip(
            *(column + [""] * (max(map(len, box.columns)) - len(column)) for column in box.columns),
            strict=True,
        )
        return r"\begin{matrix}" + r" \\ ".join(map(" & ".join, rows)) + r"\end{matrix}"
    for name in box.classes:
        if name in ("overline", "underline"):
            return rf"\{name}{{{joined(layers)}}}"
        if name in FONTS and tex:
            return f"{FONTS[name]}{{{tex}}}"
    if "mop" in box.classes and box.text in OPERATORS and "{" not in tex.replace(box.text, ""):
        return f"\\{box.text}"
    return joined([tex, *layers])
