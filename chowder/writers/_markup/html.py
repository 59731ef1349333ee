"""HTML, by the standard's rules for serializing (section 13.3)."""

from collections.abc import Iterable, Iterator

from chowder._core.stage import read_whole
from chowder._core.tags import FOREIGN, RAW_TEXT, VOID
from chowder._events import (
    Comment,
    Doctype,
    End,
    Event,
    Instruction,
    Raw,
    Start,
    Tag,
    Text,
    tag_named,
)
from chowder.writers._buffers import Escapes, MarkupBuffer, may_declare, starts_with_newline
from chowder.writers._markup.charset import declaring_utf8, relabeled

PIECE_SIZE = 16_384
LISTING = tag_named("listing")
META = tag_named("meta")
NOSCRIPT = tag_named("noscript")
PLAINTEXT = tag_named("plaintext")
PRE = tag_named("pre")
TEXTAREA = tag_named("textarea")
TITLE = tag_named("title")

_IN_TEXT = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\xa0": "&nbsp;", "\r": "&#13;"}
TEXT_ESCAPES = Escapes(_IN_TEXT)
VALUE_ESCAPES = Escapes({**_IN_TEXT, '"': "&quot;"})


def html(
    events: Iterable[Event], *, pretty: bool = False, scripting: bool = False
) -> Iterator[str]:
    """Write events as HTML. This does not sanitize them.

    pretty: put blocks on indented lines, up to 24 levels, changing only white space that a browser
        ignores. It reads `style` attributes but not style sheets, so a sheet that makes a block
        inline can make the change visible.
    scripting: the events were parsed with scripting on, so that `noscript` holds raw text.

    Save the output as UTF-8. A whole document says so once in its head, and a fragment does not.

    It follows the standard's rules for serializing, except where the page would change when it is
    parsed again. A doctype keeps its identifiers, a line break that begins `pre` is doubled, a
    carriage return is `&#13;`, and no end tags follow `plaintext`. What only XML or a filter can
    produce is defused: `</script>` in a script, `-->` in a comment, tags in an element that holds
    only text, and white space, `/` or `>` in a name.
    """
    stage = read_whole(events)
    source: Iterator[Event] = stage
    if pretty:
        from chowder.writers._markup.indent import indent

        source = indent(source)
    return declaring_utf8(stage, _pieces(source, scripting), adds_head=True)


def _pieces(events: Iterator[Event], scripting: bool) -> Iterator[str]:
    writer: HtmlWriter = HtmlWriter(scripting)
    for event in events:
        if type(event) is Text:
            writer.text(event)
        elif type(event) is Start:
            writer.start(event)
        elif type(event) is End:
            writer.end(event)
        else:
            writer.other(event)
        if writer.out.size >= PIECE_SIZE:
            yield writer.out.take_decided()
    if writer.in_raw_text:
        writer.out.end_raw_text()
    if writer.out.size:
        yield writer.out.take()


class HtmlWriter:
    def __init__(self, scripting: bool) -> None:
        self.out = MarkupBuffer(TEXT_ESCAPES, VALUE_ESCAPES)
        self.scripting = scripting
        # Open elements from one that can hold only text. Tags in there would become text.
        self.text_depth = 0
        self.in_raw_text = False
        self.in_plaintext = False  # Nothing ends it.
        self.drops_newline = False  # A parser would, if one came next.

    def start(self, start: Start) -> int:
        if self.text_depth:
            self.text_depth += 1
            return 0
        tag = read_as(start._tag)
        if tag is META and may_declare(start):
            start = relabeled(start)
        self.out.open_tag(start._tag)
        self.out.write_attributes(start)
        self.out.close_tag()
        self.drops_newline = tag is PRE or tag is TEXTAREA or tag is LISTING
        if tag is PLAINTEXT:
            self.text_depth = 1
            self.in_plaintext = True
        elif tag.flags & RAW_TEXT or (tag is NOSCRIPT and self.scripting):
            self.text_depth = 1
            self.in_raw_text = True
            self.out.begin_raw_text(tag)
        elif tag is TEXTAREA or tag is TITLE:
            self.text_depth = 1
        return 0

    def end(self, end: End) -> int:
        if self.text_depth:
            if self.in_plaintext:
                return 0
            self.text_depth -= 1
            if self.text_depth:
                return 0
            if self.in_raw_text:
                self.in_raw_text = False
                self.out.end_raw_text()
        self.drops_newline = False
        if not read_as(end._tag).flags & VOID:
            self.out.write_end_tag(end._tag)
        return 0

    def text(self, text: Text) -> int:
        if self.in_raw_text:
            return self.out.write_raw_text(text)
        if self.in_plaintext:
            return self.out.write_text(text)
        if self.drops_newline:
            if starts_with_newline(text):
                self.out.write("\n")
            self.drops_newline = text._weight() == 0
        return self.out.write_escaped(text)

    def other(self, event: object) -> int:
        if isinstance(event, Raw):
            if self.in_raw_text:
                self.out.end_raw_text()
            markup = event.text
        elif isinstance(event, Comment):
            markup = _comment(event.text)
        elif isinstance(event, Instruction):
            markup = "<?" + f"{event.target} {event.text}".replace(">", "&gt;") + "?>"
        elif isinstance(event, Doctype):
            markup = _doctype(event)
        else:
            raise TypeError(f"the HTML writer takes events, not {type(event).__name__}")
        if markup and (not self.text_depth or isinstance(event, Raw)):
            self.drops_newline = False
            self.out.write(markup)
        return 0


def read_as(tag: Tag) -> Tag:
    """The element that an HTML parser will take `tag` for. XML input has other namespaces."""
    if tag.id or (tag.flags & FOREIGN and tag.namespace in ("svg", "math")):
        return tag
    return tag_named(tag.name.lower()) if tag.name.isascii() else tag


def _comment(text: str) -> str:
    """A space keeps each `>` from ending the comment early."""
    if text.startswith((">", "->")):
        text = " " + text
    return "<!--" + text.replace("-->", "-- >").replace("--!>", "--! >") + "-->"


def _doctype(doctype: Doctype) -> str:
    """With its identifiers, which decide whether the page is laid out in quirks mode."""
    words = [doctype.name]
    if doctype.public_id is not None:
        words += ["PUBLIC", _quoted(doctype.public_id)]
    elif doctype.system_id is not None:
        words.append("SYSTEM")
    if doctype.system_id is not None:
        words.append(_quoted(doctype.system_id))
    return "<!DOCTYPE " + " ".join(words).replace(">", "%3E") + ">"


def _quoted(identifier: str) -> str:
    if '"' in identifier and "'" not in identifier:
        return f"'{identifier}'"
    return '"' + identifier.replace('"', "%22") + '"'
