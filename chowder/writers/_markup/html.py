"""HTML, by the standard's rules for serializing (section 13.3)."""

from collections.abc import Iterable, Iterator

from chowder._core.stage import Stage, read_whole, stage_of
from chowder._events import Comment, Doctype, Event, Instruction, Raw
from chowder.writers._buffers import HtmlBuffer
from chowder.writers._markup.charset import declaring_utf8, relabeled

PIECE_SIZE = 65_536  # Most pages are one piece, which needs no joining.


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
    source = stage = read_whole(events)
    if pretty:
        from chowder.writers._markup.indent import indent

        source = stage_of(indent(stage))
    return declaring_utf8(stage, _pieces(source, scripting), adds_head=True)


def _pieces(events: Stage, scripting: bool) -> Iterator[str]:
    out = HtmlBuffer(_spelled, relabeled, scripting)
    while out.fill(events, PIECE_SIZE):
        yield out.take()
    if out.size:
        yield out.take()


def _spelled(event: Event) -> str:
    if isinstance(event, Comment):
        return _comment(event.text)
    if isinstance(event, Raw):
        return event.text
    if isinstance(event, Instruction):
        return "<?" + f"{event.target} {event.text}".replace(">", "&gt;") + "?>"
    if isinstance(event, Doctype):
        return _doctype(event)
    raise TypeError(f"the HTML writer takes events, not {type(event).__name__}")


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
