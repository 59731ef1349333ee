"""Footnotes. A reference becomes `a[role=doc-noteref]`, and its note `[role=doc-footnote][id]`.

Generators differ in all but this: a short mark links to an id in the page. So references are known
by their shape, and a note by having the id that one awaits. A note loses its links back, and keeps
its mark as a leading `a[role=doc-backlink]`.
"""

import re
from itertools import chain, takewhile

from chowder._core.numbering import BRACKETS, is_note_mark
from chowder._core.style import is_hidden
from chowder._core.style_flags import COMPUTED, HIDING, IN_PAGE, RAISED
from chowder._core.tags import BLOCK, HEADING, HEADINGS, TABLE_PART, UNRENDERED
from chowder._events import Comment, End, Event, Start, Text
from chowder._rewriter.rewriter import Rewriter, end_of, starts_in, text_of
from chowder._rewriter.rules import TOO_LARGE
from chowder.filters._idioms.names import AWAITS_NOTE
from chowder.filters._idioms.styles import Citations

LONGEST_REFERENCE = 60  # In bytes of text.
LONGEST_ID = 200
FARTHEST_BLOCK = 32
# In the fragments, ids and classes that generators write.
NAMES_NOTE = re.compile(
    r"(?i)foot-?n|footdef|endnote|noteref|ftn|(?<![a-z])(?:fn|edn|foot|note)(?![a-z])"
)
NAMES_REFERENCE = re.compile(
    r"(?i)(?:fn|ftn|ftnt|edn|note|cmnt)[-_:.]?\d*[-_]?(?:ref|anc)|#(?:fnr|body_ftn|docf|fr-)"
)
NAMES_BACKLINK = re.compile(
    r"(?i)back-?(?:link|ref)|footnote-?back|reversefootnote|footnote-return"
)
LABELS = frozenset({"label", "brackets", "fn-backref"})
ARROWS = "↩↑^⤴↵⏎←\ufe0e\ufe0f"
SAYS_BACK = re.compile(rf"(?i)|[{ARROWS}]+[\s\d]*|\W*(?:go |jump )?(?:back|return)\b.{{0,30}}")
# A note's first texts are joined by NULs, so that the edge of an element shows.
BEFORE_MARK = re.compile(r"[\s\0]*[\[(]?[\s\0]*")
AFTER_NUMBER = re.compile(r"[\s\0]*(?:[\])]|[.:](?=[\s\0]))|(?=\0)")
AFTER_MARK = re.compile(rf"{AFTER_NUMBER.pattern}|(?=\s\0)")
AFTER_LABEL = re.compile(r"[\s\0]*(?:\([\s\0,]*\)[\s\0]*)?")
SEPARATORS = f"{BRACKETS},;–-\n\t"


def take_raised(sup: Start, rewriter: Rewriter) -> bool:
    """A superscript that is nothing but marks, each a link within the page."""
    held = None if sup._style & HIDING else rewriter.take_element(sup, LONGEST_REFERENCE)
    if held is None:
        return False
    links = [held[at : end_of(held, at)] for at in _places_of(held, "a") if _fragment(held[at])]
    marks = [text_of(link) for link in links]
    rest = re.split("|".join(map(re.escape, marks)), text_of(held)) if links and all(marks) else []
    if not rest or "".join(rest).strip(SEPARATORS) or not all(map(_is_cited, links)):
        rewriter.give_back(held[1:])
        return False
    events: list[Event] = []
    for link, before in zip(links, rest, strict=False):
        events += [Text(before.strip(BRACKETS))] if events else []
        events += _reference(link, [sup], rewriter)
    return rewriter.replace(events)


def take_link(link: Start, rewriter: Rewriter) -> bool:
    """A mark that is raised or named for a note; or words, if they say that they cite one."""
    held = None if link._style & HIDING else rewriter.take_element(link, LONGEST_REFERENCE)
    if held is None:
        return False
    is_declared = "noteref" in f"{link.get('role')} {link.get('epub:type')}"
    is_raised = link._style & RAISED or starts_in(held, "sup")
    if is_declared and _fragment(link) and not is_note_mark(text_of(held)):
        _await(link, "", [], rewriter)
        rewriter.current = link.replace(attrs={**link.attrs, "role": "doc-noteref"})
    elif is_declared or (_is_cited(held) and (is_raised or NAMES_NOTE.search(_names(link)))):
        return rewriter.replace(_reference(held, [], rewriter))
    rewriter.give_back(held[1:])
    return False


def _places_of(events: list[Event], name: str) -> list[int]:
    return [at for at, event in enumerate(events) if type(event) is Start and event.name == name]


def _fragment(link: Event) -> str:
    """That of a link within the page, or ""."""
    href = link.get("href", "") if type(link) is Start and link.name == "a" else ""
    is_in_page = href[:1] == "#" or (type(link) is Start and link._style & IN_PAGE)
    fragment = href.partition("#")[2] if is_in_page else ""
    if "%" not in fragment:
        return fragment
    from urllib.parse import unquote

    return unquote(fragment)


def _names(start: Event) -> str:
    attrs = start.attrs if type(start) is Start else {}
    names = [attrs.get(name, "") for name in ("class", "id", "name", "rel", "role", "epub:type")]
    return f"#{_fragment(start)} {' '.join(names)}"


def _is_cited(link: list[Event]) -> bool:
    text = text_of(link).strip()
    is_mark = bool(text) and is_note_mark(text) and text[0] not in ARROWS + "#¶"
    return is_mark and not _leads_back(link[0])


def _leads_back(link: Event) -> bool:
    if any(NAMES_REFERENCE.search("#" + name) for name in _ids(link)):
        return False  # Org calls its references backlinks too.
    return bool(
        NAMES_BACKLINK.search(_names(link)) or NAMES_REFERENCE.search("#" + _fragment(link))
    )


def _reference(link: list[Event], around: list[Start], rewriter: Rewriter) -> list[Event]:
    start = link[0]
    assert type(start) is Start
    mark = text_of(link).strip(SEPARATORS)
    _await(start, mark, around, rewriter)
    return _cite(start.get("href", ""), mark)


def _cite(href: str, mark: str) -> list[Event]:
    start = Start("a", {"href": href, "role": "doc-noteref"})._with_style(COMPUTED | IN_PAGE)
    return [start, Text(f"[{mark or '*'}]"), End("a")]


def _await(link: Start, mark: str, around: list[Start], rewriter: Rewriter) -> None:
    citations, name = rewriter.state(Citations), _fragment(link)
    if len(citations.marks) < rewriter.window and len(name) <= LONGEST_ID:
        mark = mark.partition(":")[0]  # markdown-it writes a second reference as "1:1".
        citations.marks[name] = mark if citations.marks.get(name, mark) == mark else None
        rewriter.set_context(AWAITS_NOTE, True)
    for start in [link, *around] if len(citations.ids) < rewriter.window else ():
        citations.ids.update(name for name in _ids(start) if len(name) <= LONGEST_ID)


def _ids(event: Event) -> list[str]:
    return [name for key in ("id", "name") if type(event) is Start and (name := event.get(key))]


def take_awaited(block: Start, target: Start, rewriter: Rewriter) -> bool:
    """`target` has an awaited id, and is `block` or comes before any more text."""
    if block.name == "hr":
        return rewriter.skip()
    if target is not block and target._tag.flags & (BLOCK | TABLE_PART):
        if block._style & HIDING and target.name == "li":  # What is cited is a click away.
            rewriter.current = block._with_style(block._style & ~HIDING)
        return False
    held = rewriter.take_element(block)
    if held is None:
        return False
    marks = rewriter.state(Citations).marks
    names = {name for event in held for name in _ids(event) if name in marks}
    is_named = NAMES_NOTE.search(f"{_names(block)} {_names(target)}")
    place = next((at for at, event in enumerate(held) if event is target), None)
    is_one = len(names) == 1 and place is not None and not starts_in(held[1:place], "div", "hr")
    # Anything may be linked to, and an anchor may begin a whole part of the page.
    is_note = is_one and (is_named or (block.name in ("li", "p") and marks[min(names)]))
    if is_note and not starts_in(held[1:], *HEADINGS):
        return _write_note(held, min(names), rewriter)
    rewriter.give_back(held[1:])
    return False


def take_note(start: Start, rewriter: Rewriter) -> bool:
    """One that says what it is, whether it has been cited yet or not."""
    held = rewriter.take_element(start) if start.get("id") else None
    if held is None:
        return False
    if start.name == "table":  # Docutils has a cell for the label, and one for the note.
        cells = [held[at : end_of(held, at)] for at in _places_of(held, "td")[:3]]
        whole, parts = ("".join(text_of(each).split()) for each in (held, [*chain(*cells)]))
        if len(cells) != 2 or whole != parts:
            rewriter.give_back(held[1:])
            return False
        label = [Start("span", {"class": "label"}), *cells[0][1:-1], End("span")]
        held = [start, *label, *cells[1][1:]]
    return _write_note(held, start.get("id", ""), rewriter)


def _write_note(held: list[Event], name: str, rewriter: Rewriter) -> bool:
    citations, start = rewriter.state(Citations), held[0]
    assert type(start) is Start
    is_cited = name in citations.marks
    mark = citations.marks.pop(name, None)
    if is_cited and not citations.marks:
        rewriter.set_context(AWAITS_NOTE, False)
    content = [Start("p"), *held[1:]] if start.name == "p" else held[1:-1]
    content = _merged(content + _continuation(start, rewriter))
    content, mark = _without_backlinks(content, mark, citations.ids)
    # A note that is cited is a click away, however the page hides it.
    style = start._style & ~HIDING if is_cited else start._style
    tag = start.name if start.name in ("li", "aside") else "div"
    note = start.replace(name=tag, attrs={"id": name, "role": "doc-footnote"})
    note = note._with_style(style | COMPUTED)
    events = [note, *_labelled(content, mark or "", start.name == "li"), note._tag.end()]
    return rewriter.reread(events, note)


def _continuation(start: Start, rewriter: Rewriter) -> list[Event]:
    """Docutils, Texinfo and LibreOffice put the rest of a note in the elements after it."""
    events: list[Event] = []
    while len(events) < rewriter.window and (following := rewriter.next_start()) is not None:
        is_next = following.name == start.name and following.get("class") == start.get("class")
        if not {"dt": following.name == "dd", "h5": not is_next}.get(
            start.name, is_next and start.get("class") == "Footnote"
        ):
            break
        blanks = [*rewriter.take_blanks(), rewriter.read() or following]
        held = rewriter.take_element(following)
        if held is None or (is_next and any(map(_leads_back, starts_in(held, "a")))):
            rewriter.give_back(blanks + (held or [])[1:])
            break
        events += held[1:-1] if following.name == "dd" else held
    return events


def _merged(events: list[Event]) -> list[Event]:
    """However the text arrived, it is now one event between two tags."""
    merged: list[Event] = []
    for event in events:
        if type(event) is Text and merged and type(last := merged[-1]) is Text:
            merged[-1] = Text(last.text + event.text)
        elif type(event) is not Comment:
            merged.append(event)
    return merged


def _without_backlinks(
    content: list[Event], mark: str | None, ids: set[str]
) -> tuple[list[Event], str | None]:
    """One before the first word, or a label there, has the note's mark if that is not known."""
    kept: list[Event] = []
    at, is_early = 0, True
    while at < len(content):
        event, stop = content[at], at + 1
        is_label = is_early and not LABELS.isdisjoint(_classes(event))
        if is_label or _fragment(event):
            text = text_of(content[at : end_of(content, at)]).strip()
            is_back = is_label or _fragment(event) in ids or _leads_back(event)
            if SAYS_BACK.fullmatch(text) and (is_back or (text and text[0] in ARROWS)):
                event, stop = Text(""), end_of(content, at)
            elif is_early and is_back and is_note_mark(text):
                mark = mark or text.strip(SEPARATORS + ".")
                has_mark = text.strip(SEPARATORS + ".") == mark and not text_of(kept).strip("[( \n")
                event, stop = Text(text * has_mark), end_of(content, at)
        elif type(event) is Text and event.text.strip(SEPARATORS + "."):
            is_early = False
        kept.append(event)
        at = stop
    return kept, mark


def _labelled(content: list[Event], mark: str, is_item: bool) -> list[Event]:
    """Take the mark and what the backlinks left from the start, and put one form of it there."""
    prose = takewhile(lambda at: not starts_in(content[at : at + 1], "pre"), range(len(content)))
    places = [at for at in prose if type(content[at]) is Text][:FARTHEST_BLOCK]
    text = "".join(text_of(content[at : at + 1]) + "\0" for at in places)
    opening = BEFORE_MARK.match(text)
    at = opening.end() if opening else 0
    # In a list, a number and a space may well be the note's first word.
    after = AFTER_NUMBER if is_item and mark.isalnum() else AFTER_MARK
    label = after.match(text, at + len(mark)) if mark and text.startswith(mark, at) else None
    rest = AFTER_LABEL.match(text, label.end() if label else 0)
    *whole, part = text[: rest.end() if rest else 0].split("\0")
    for at, taken in zip(places, [*whole, part], strict=False):
        content[at] = Text(text_of([content[at]])[len(taken) :]) if taken else content[at]
    if not mark or (is_item and not label):
        return content
    first = 0
    for at, event in enumerate(content):
        is_block = type(event) is Start and event._tag.flags & BLOCK
        if is_block and starts_in([event], "p", "div"):
            first = at + 1
        elif is_block or (type(event) is Text and not event._is_blank()):
            break
    return [*content[:first], *_label(mark), *content[first:]]


def _label(mark: str) -> list[Event]:
    return [Start("a", {"role": "doc-backlink"}), Text(f"[{mark}]"), End("a"), Text(" ")]


def move_out(start: Start, rewriter: Rewriter) -> bool:
    """LaTeXML and Tufte CSS have a note in its sentence. It goes after that paragraph or table."""
    held = None if start._style & HIDING else rewriter.take_element(start)
    if held is None:
        return False
    rest: list[Event] = []
    distance, is_after = _distance_to_block(rewriter)
    if not (distance and all(rewriter.take_rest(rest, -1) for _ in range(distance))):
        rewriter.give_back(rest)
        if distance:
            rewriter.warn(TOO_LARGE)
        content = _inline_content(held)
        return rewriter.reread([Text(" ("), *content, Text(")")] if content else held[1:-1])
    citations, events, at = rewriter.state(Citations), held + rest, 0
    kept: list[Event] = []
    notes: list[Event] = []
    while at < len(events):
        event = events[at]
        if type(event) is Start and (event._tag.flags & UNRENDERED or is_hidden(event)):
            stop = end_of(events, at)
            kept += events[at:stop]
            at = stop
            continue
        if type(event) is not Start or not {"ltx_note", "sidenote"} & set(_classes(event)):
            kept.append(event)
            at += 1
            continue
        element, at = events[at : end_of(events, at)], end_of(events, at)
        citations.count += 1
        marks = [at for at, each in enumerate(element) if "ltx_note_mark" in _classes(each)]
        mark = text_of(element[marks[0] : end_of(element, marks[0])]) if marks else ""
        mark = mark if mark and is_note_mark(mark) else str(citations.count)
        name = event.get("id", f"sidenote-{citations.count}")
        kept += _cite(f"#{name}", mark)
        if content := _inline_content(element):
            note = Start("div", {"id": name, "role": "doc-footnote"})
            notes += [note, *_label(mark), *content, End("div")]
    return rewriter.reread(kept + notes if is_after else [*kept[:-1], *notes, kept[-1]])


def _distance_to_block(rewriter: Rewriter) -> tuple[int, bool]:
    """To the ancestor at whose end notes can stand, and whether they come after that end."""
    found = 0, False
    for distance in range(1, min(FARTHEST_BLOCK, rewriter.depth) + 1):
        start = rewriter.ancestor(distance)
        if start is None:
            break
        if start.name == "table" or "ltx_tabular" in _classes(start):
            found = distance, True
        elif start._tag.flags & BLOCK and not start._tag.flags & TABLE_PART and not found[0]:
            found = distance, start.name in ("p", "dt") or bool(start._tag.flags & HEADING)
    return found


def _classes(event: Event) -> list[str]:
    return event.get("class", "").split() if type(event) is Start else []


def _inline_content(note: list[Event]) -> list[Event]:
    """Less LaTeXML's three copies of its mark. Empty if it has no text."""
    kept: list[Event] = []
    at, has_text = 1, False
    while at < len(note) - 1:
        event = note[at]
        if {"ltx_note_mark", "ltx_tag_note", "ltx_note_type"} & set(_classes(event)):
            text = text_of(note[at : end_of(note, at)]).strip()
            if is_note_mark(text) or text.startswith(("footnote", "thanks:")):
                at = end_of(note, at)
                continue
        if type(event) is Text and not has_text:
            event = Text(event.text.lstrip())
            has_text = bool(event.text)
        # Their own sheets hide the wrappers until the pointer is over the mark.
        is_wrapper = {"ltx_note_outer", "ltx_note_content"} & set(_classes(event))
        kept.append(Start("span") if is_wrapper else event)
        at += 1
    return kept if has_text else []
