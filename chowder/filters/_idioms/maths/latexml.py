"""LaTeXML, which makes arXiv's pages: equations set as tables, and marks that it writes twice."""

from chowder._core.style import is_hidden
from chowder._events import End, Event, Start, Text
from chowder._rewriter.rewriter import Rewriter, children_of, end_of, starts_in, text_of
from chowder.filters._idioms.maths.formulas import formula, tex_of


def take_part(start: Start, rewriter: Rewriter) -> bool:
    held = None if is_hidden(start) else rewriter.take_element(start)
    if held is None:
        return False
    events: list[Event] | None = None
    if start.name == "table":
        events = _equations(held)
    elif _has_class(start, "ltx_note"):
        return rewriter.reread(_note(held))
    if events is None:
        rewriter.give_back(held[1:])
    return rewriter.replace(events)


def _has_class(event: Event, name: str) -> bool:
    return type(event) is Start and name in event.get("class", "").split()


def _note(held: list[Event]) -> list[Event]:
    """A footnote stands in its sentence, after three copies of its number."""
    kept: list[Event] = []
    index = 1
    while index < len(held) - 1:
        if any(_has_class(held[index], f"ltx_{name}") for name in ("note_mark", "tag_note")):
            index = end_of(held, index)
        else:
            kept.append(held[index])
            index += 1
    kept = _without_leading_space(kept)
    has_text = text_of(kept).strip().lower() not in ("", "footnotemark:")
    return [Text(" ("), *kept, Text(")")] if has_text else held[1:-1]


def _without_leading_space(events: list[Event]) -> list[Event]:
    for index, event in enumerate(events):
        if type(event) is Text and event.text.strip():
            starts = [each for each in events[:index] if type(each) is not Text]
            return [*starts, Text(event.text.lstrip()), *events[index + 1 :]]
    return events


def _equations(table: list[Event]) -> list[Event] | None:
    """A formula for each row, if the cells hold nothing but its parts and its number."""
    events: list[Event] = []
    for row in (row for section in children_of(table) for row in children_of(section)):
        parts, label = [], ""
        for cell in children_of(row):
            for child in children_of(cell):
                if starts_in(child[:1], "math"):
                    parts.append(tex_of(child).removeprefix("\\displaystyle").strip())
                elif _has_class(child[0], "ltx_tag"):
                    label = text_of(child).strip().removeprefix("(").removesuffix(")")
        tex = " ".join(parts) + (f" \\tag{{{label}}}" if label else "")
        events += [Start("div"), *formula(tex, True), End("div")]
    return None if _has_other_content(table) else events


def _has_other_content(table: list[Event]) -> bool:
    """Anything but formulas and numbers that are children of cells."""
    index = depth = 0
    while index < len(table):
        event = table[index]
        if depth == 4 and (starts_in([event], "math") or _has_class(event, "ltx_tag")):
            index = end_of(table, index)
            continue
        depth += (type(event) is Start) - (type(event) is End)
        if depth > 4 or (type(event) is Text and event.text.strip()):
            return True
        index += 1
    return False
