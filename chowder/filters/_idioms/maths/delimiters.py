"""TeX between delimiters in running text, on a page that loads a script to typeset it."""

import re

from chowder._core.style_flags import DOLLARS
from chowder._events import End, Event, Start, Text
from chowder._rewriter.rewriter import Rewriter
from chowder.filters._idioms.maths.formulas import formula

_CLOSERS = {"\\(": "\\)", "\\[": "\\]", "$$": "$$", "$": "$"}
_TOKEN = r"\\(?:begin|end)\{[a-zA-Z]+\*?\}|\\.|\$\$?"
# Stands for a `br` in a run of text. The parser leaves no NUL in text.
_BREAK = "\0"


def take_run(first: Text, rewriter: Rewriter) -> bool:
    """Write `first` with the text and line breaks that follow it."""
    taken = _take_text_and_breaks(first, rewriter)
    run = "".join(
        event.text.replace(_BREAK, "\ufffd") if type(event) is Text else _BREAK
        for event in taken
        if type(event) is not End
    )
    events: list[Event] = []
    done = 0
    has_dollars = first._style & DOLLARS != 0
    for begin, end, tex, is_block in _formulas(run, has_dollars):
        events += _as_events(run[done:begin], has_dollars)
        events += formula(tex.replace(_BREAK, "\n"), is_block)
        done = end
    is_changed = done or (has_dollars and "\\$" in run)
    return rewriter.replace(events + _as_events(run[done:], has_dollars) if is_changed else taken)


def _formulas(run: str, single_dollars: bool) -> list[tuple[int, int, str, bool]]:
    found = []
    opener = None
    closer = ""
    for token in re.finditer(_TOKEN, run, re.DOTALL):
        if opener is None:
            closer = _closer_of(token[0]) if token[0] != "$" or single_dollars else ""
            opener = token if closer else None
        elif token[0] == closer:
            is_environment = closer not in _CLOSERS.values()
            begin, end = opener.start(), token.end()
            tex = run[begin:end] if is_environment else run[opener.end() : token.start()]
            if tex.strip():
                found.append((begin, end, tex, closer not in ("$", "\\)")))
            opener = None
    return found


def _closer_of(token: str) -> str:
    return (
        token.replace("begin", "end", 1)
        if token.startswith("\\begin{")
        else _CLOSERS.get(token, "")
    )


def _take_text_and_breaks(first: Text, rewriter: Rewriter) -> list[Event]:
    taken: list[Event] = [first]
    weight = first._weight()
    while len(taken) < rewriter.window and weight < rewriter.window_bytes:
        event = rewriter.read()
        if type(event) is Text:
            taken.append(event)
            weight += event._weight()
        elif type(event) is Start and event == Start("br") and rewriter.peek() == End("br"):
            rewriter.read()
            taken += [event, End("br")]
        else:
            rewriter.give_back([event] if event else [])
            break
    return taken


def _as_events(run: str, has_dollars: bool) -> list[Event]:
    """Where a dollar sign would begin a formula, one that is meant has a backslash."""
    events: list[Event] = []
    run = run.replace("\\$", "$") if has_dollars else run
    for index, line in enumerate(run.split(_BREAK)):
        if index:
            events += [Start("br"), End("br")]
        if line:
            events.append(Text(line))
    return events
