"""TeX between delimiters in running text, on a page that loads a script to typeset it."""

import re

from chowder._events import End, Event, Start, Text
from chowder.filters._idioms.maths import formula
from chowder.filters._idioms.reader import Reader

_CLOSERS = {"\\(": "\\)", "\\[": "\\]", "$$": "$$", "$": "$"}
_TOKEN = r"\\(?:begin|end)\{[a-zA-Z]+\*?\}|\\.|\$\$?"
# How the settings of MathJax and of KaTeX turn on single dollar signs.
_DOLLARS = r"""\[\s*['"]\$['"]\s*,\s*['"]\$['"]\s*\]|left['"]?\s*:\s*['"]\$['"]"""
# Stands for a `br` in a run of text. The parser leaves no NUL in text.
_BREAK = "\0"


class Delimiters:
    def __init__(self) -> None:
        self.single_dollars = False

    def configure(self, script: str) -> None:
        self.single_dollars = self.single_dollars or bool(re.search(_DOLLARS, script))

    def take_run(self, first: Text, reader: Reader) -> list[Event]:
        """The events for `first` and the text and line breaks that follow it."""
        taken = _take_text_and_breaks(first, reader)
        run = "".join(
            event.text.replace(_BREAK, "\ufffd") if type(event) is Text else _BREAK
            for event in taken
            if type(event) is not End
        )
        events: list[Event] = []
        done = 0
        for begin, end, tex, is_block in self.formulas(run):
            events += _as_events(run[done:begin]) + formula(tex.replace(_BREAK, "\n"), is_block)
            done = end
        return events + _as_events(run[done:]) if done else taken

    def formulas(self, run: str) -> list[tuple[int, int, str, bool]]:
        found = []
        opener = None
        closer = ""
        for token in re.finditer(_TOKEN, run, re.DOTALL):
            if opener is None:
                closer = self.closer_of(token[0])
                opener = token if closer else None
            elif token[0] == closer:
                is_environment = closer not in _CLOSERS.values()
                begin, end = opener.start(), token.end()
                tex = run[begin:end] if is_environment else run[opener.end() : token.start()]
                if tex.strip():
                    found.append((begin, end, tex, closer not in ("$", "\\)")))
                opener = None
        return found

    def closer_of(self, token: str) -> str:
        if token.startswith("\\begin{"):
            return token.replace("begin", "end", 1)
        return "" if token == "$" and not self.single_dollars else _CLOSERS.get(token, "")


def _take_text_and_breaks(first: Text, reader: Reader) -> list[Event]:
    taken: list[Event] = [first]
    weight = first._weight()
    while len(taken) < reader.window and weight < reader.window_bytes:
        event = reader.read()
        if type(event) is Text:
            taken.append(event)
            weight += event._weight()
        elif type(event) is Start and event == Start("br") and reader.peek() == End("br"):
            reader.read()
            taken += [event, End("br")]
        else:
            reader.give_back([event] if event else [])
            break
    return taken


def _as_events(run: str) -> list[Event]:
    events: list[Event] = []
    for index, line in enumerate(run.split(_BREAK)):
        if index:
            events += [Start("br"), End("br")]
        if line:
            events.append(Text(line))
    return events
