"""Notes that say what was dropped, and why."""

from chowder._events import End, Event, Start, Text
from chowder.filters._boilerplate import HINTS, SUSPECT
from chowder.filters._main_content.cues import STOCK_LINE
from chowder.filters._main_content.model import Block, BlockTree

LONGEST_EXCERPT = 80
_ROWS = {"li": ["li"], "dt": ["dt"], "dd": ["dd"], "tr": ["tr", "td"]}


def note_on(tree: BlockTree, block: Block) -> list[Event]:
    text = tree.text_of(block)
    excerpt = text if len(text) <= LONGEST_EXCERPT else f"{text[:LONGEST_EXCERPT].rstrip()}…"
    passages = tree.passages[block.first_passage : block.after_passage]
    odds = f", {max(each.probability for each in passages):.0%} likely" if passages else ""
    note = f"Dropped {selector_for(block)} ({reason_for(block)}{odds}){excerpt and ': '}{excerpt}"
    name = block.start.name if block.start else ""
    names = [*_ROWS.get("tr" if name in ("thead", "tbody", "tfoot") else name, ["div"]), "del"]
    return [*map(Start, names), Text(note), *map(End, names[::-1])]


def selector_for(block: Block) -> str:
    start = block.start or (block.parent.start if block.parent else None)
    if start is None:
        return "text"
    classes = "".join(f".{name}" for name in start.get("class", "").split()[:2])
    selector = start.name + (f"#{start.get('id')}" if start.get("id") else classes)
    return selector[:LONGEST_EXCERPT] if block.start else f"text in {selector[:LONGEST_EXCERPT]}"


def reason_for(block: Block) -> str:
    hints = block.hints & SUSPECT
    if hints:
        return f"marked as {HINTS[(hints & -hints).bit_length() - 1]}"
    if not block.size:
        return "a picture outside the text"
    if block.linked * 2 > block.size:
        return "mostly links"
    if block.level:
        return "its section is dropped"
    return "a stock phrase" if block.cues & STOCK_LINE else "unlike the content, or apart from it"
