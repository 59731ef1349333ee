"""Splitting a paragraph, a cell or a line of code into sentences, words, and at last characters.

It reads the writer's own Markdown, in which an unescaped delimiter that has a mate is markup.
"""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from chowder._chunks.costs import CHARACTER, IN_LINE, IN_SPAN, MUST_CUT, SENTENCE, WORD
from chowder._chunks.cutter import Cutter, Unit

_BYTE = r"\\.|[^\s()\\]"
_ADDRESS = rf"(?:{_BYTE}|\((?:{_BYTE}|\((?:{_BYTE}|\((?:{_BYTE})*\))*\))*\))*"
_NOTE = r"\[\x01.*?\x02\]"
_TOKEN = re.compile(
    rf"(?=[\\`\[!\]<&*_~\d\n])(?:(?P<escape>\\[!-/:-@\[-`{{-~]|&#?\w+;)|(?P<note>{_NOTE})"
    r"|(?P<code>(?P<ticks>`++)(?P<pad> (?=.* (?P=ticks)))?(?P<inner>.+?)(?(pad) )"
    r"(?<!`)(?P=ticks)(?!`))|(?P<bracket>!?\[)|(?P<run>\*+|_+|~~)"
    rf'|(?P<target>\](?:\({_ADDRESS}(?: "(?:\\.|[^"\\])*")?\)|\[\d+\])?)'
    r"|<(?P<autolink>[\w.+-]+[:@][^\s<>]*)>|(?P<tag></?(?P<name>[a-zA-Z][\w-]*)[^<>]*>)"
    r"|(?P<gap>\\?\n[> ]*)|(?P<whole>\\.|`+|\d{1,9}[.)]))"
)
_BREAK = r"(?:\\|  )\n[> ]*|<br>"
_GAP = rf"{_BREAK}|\n[> ]*| +"
_CLOSERS = rf"""(?:["'”’»)\]*_~]|{_NOTE})*"""
_ENDS = {
    SENTENCE: re.compile(
        rf"[.!?…।؟]{_CLOSERS}({_GAP})(?![a-z])|[。！？][」』”）]*({_GAP}|)|({_BREAK})"
    ),
    WORD: re.compile(rf"({_GAP})|[、，；：]({_GAP}|)"),
}
# At the start of a line, these could begin a block; and alone on a later line, be an underline.
_BLOCK_MARK = re.compile(r"\d{1,9}(?=[.)](?!\S))|(?=[#>+=*_~`<\[|:-])")
_UNDERLINE = re.compile(r"\n[> ]*([-=*_|: ]+)")
_BESIDE_SPACE = re.compile(r"(?<=\s)|\\?\s")
_ACTIVE = re.compile(r"[\\`*_\[\]<&~|]|\A[#>+=:-]|(?<=\d)[.)](?!\S)")
FARTHEST_MATE = 32
MOST_MARKS = 16
TOO_LONG = "chunks: a link or image is longer than a chunk, so only its text is kept"

Edits = dict[int, tuple[int, str]]  # By where each starts: its end, and what takes its place.


class Opener(NamedTuple):
    name: str
    start: int
    end: int


class Inline:
    """Where some "prose", "cell", "code" or "bare" text can be cut, and what is open there."""

    def __init__(self, text: str, cutter: Cutter, kind: str = "prose") -> None:
        self.cutter, self.kind = cutter, kind
        self.read(text)
        if self.too_long:
            cutter.warn(TOO_LONG)
            self.read(self.edited(self.too_long, 0, len(text)))

    def read(self, text: str) -> None:
        self.text = text
        self.is_joined = bytearray(len(text) + 1)  # By the place before each character.
        self.markup: Edits = {}
        self.too_long: Edits = {}
        self.spans: list[tuple[int, str, str]] = []  # An opener and its closer, or "" at an end.
        self.openers: list[Opener] = []
        at = 0
        while self.kind != "code" and (token := _TOKEN.search(text, at)):
            at = self.take(token)
        for line in _UNDERLINE.finditer(text):
            self.join(line.start(1), line.end() + 1)
        self.mate(-1)
        self.places, self.around, stack = [0], [("", "")], [("", "")]
        for place, opening, closing in sorted(self.spans):
            if opening:
                stack.append((stack[-1][0] + opening, closing + stack[-1][1]))
            else:
                stack.pop()
            self.places.append(place)
            self.around.append(stack[-1])

    def join(self, start: int, end: int) -> None:
        start, end = max(start, 0) + 1, min(end, len(self.text))
        self.is_joined[start:end] = b"\1" * (end - start)

    def hide(self, start: int, end: int, shown: str = "") -> None:
        self.join(start, end)
        self.markup.setdefault(start, (end, shown))

    def take(self, token: re.Match[str]) -> int:
        """Returns where the next token may begin."""
        kind, (start, end) = token.lastgroup, token.span()
        if kind == "target":
            return self.take_target(start, end)
        if kind == "code":
            inner, pad = token.span("inner"), " " * (len(token["ticks"]) > 1)
            self.add_span(Opener("`", start, inner[0]), inner[1], end, pad)
            for pipe in re.finditer(r"\\\|", token[0]) if self.kind == "cell" else ():
                self.hide(start + pipe.start(), start + pipe.end(), "|")
        elif kind == "run":
            self.take_run(start, end)
        elif kind == "bracket":
            self.openers.append(Opener("[", start, end))
        elif kind == "tag":
            name = token["name"].lower()
            self.hide(start, end, " " * (name in ("br", "td", "th", "li", "p")))
            if token[0][1] != "/" and name not in ("br", "img", "hr"):
                self.openers.append(Opener(name, start, end))
            elif token[0][1] == "/" and (index := self.find(name)) >= 0:
                self.add_span(self.mate(index), start, end)
        elif kind == "gap":
            self.hide(start, end, " ")
        elif kind == "whole":
            self.join(start, end)
        else:
            shown = self.cutter.completed(token[0], {}).replace("\\", "", kind == "escape" or -1)
            self.hide(start, end, token["autolink"] or unescape(shown))
        return end

    def add_span(self, opener: Opener, start: int, end: int, padding: str = "") -> None:
        self.hide(opener.start, opener.end)
        self.hide(start, end)
        self.is_joined[opener.end] = self.is_joined[start] = 1
        opening = self.text[opener.start : opener.end].rstrip(" ") + padding
        closing = padding + self.text[start:end].lstrip(" ")
        self.spans += [(opener.end, opening, closing), (end, "", "")]

    def find(self, name: str) -> int:
        near = range(len(self.openers))[: -FARTHEST_MATE - 1 : -1]
        return next((index for index in near if self.openers[index].name == name), -1)

    def mate(self, index: int) -> Opener:
        """Those opened after it have none. They are text, and are kept from the edge of a span."""
        while len(self.openers) > index + 1:
            _, start, end = self.openers.pop()
            self.join(start - 1, end + 1)
        return self.openers.pop() if index >= 0 else Opener("", 0, 0)

    def take_target(self, start: int, end: int) -> int:
        index = self.find("[")
        is_number = (
            self.text[start + 1 : start + 2] == "[" and not self.cutter.options.has_references
        )
        if index < 0 or end == start + 1 or is_number:
            if index >= 0:  # Within a link, brackets must pair.
                opener = self.openers.pop(index)
                self.join(opener.start, start + 1 if self.find("[") >= 0 else 0)
            return start + 1
        opener = self.mate(index)
        is_image = self.text[opener.start] == "!"
        fits = self.cutter.has_room(self.text[opener.start : end], 4)
        if not fits and (is_image or not self.cutter.has_room("[" + self.text[start:end])):
            self.too_long |= {opener.start: (opener.end, ""), start: (end, "")}
        self.add_span(opener, start, end)
        self.join(opener.start, end * is_image)
        return end

    def take_run(self, start: int, end: int) -> None:
        """By CommonMark's rules of flanking, and its rule of three."""
        mark, before, after = (
            self.text[start],
            self.text[start - 1 : start],
            self.text[end : end + 1],
        )
        opens = after.strip() and (after.isalnum() or not before.isalnum())
        closes = before.strip() and (before.isalnum() or not after.isalnum())
        if mark == "_":
            opens, closes = opens and not before.isalnum(), closes and not after.isalnum()
        while closes and start < end and (index := self.find(mark)) >= 0:
            _, first, last = self.openers[index]
            if opens and end - start + last - first == 3:
                break
            self.mate(index)
            size = min(end - start, last - first)
            self.add_span(Opener(mark, last - size, last), start, start + size)
            self.openers += [Opener(mark, first, last - size)] * (last - size > first)
            start += size
        if start < end and opens:
            self.openers.append(Opener(mark, start, end))
        elif start < end:
            self.join(start - 1, end + 1)

    def edited(self, edits: Edits, start: int, stop: int) -> str:
        parts = []
        for at in [at for at in range(start, stop) if at in edits]:
            parts += [self.text[start:at], edits[at][1]]
            start = edits[at][0]
        return "".join(parts) + self.text[start:stop]

    def plain(self) -> str:
        return self.edited(self.markup, 0, len(self.text))

    def surroundings(self, place: int) -> tuple[str, str]:
        return self.around[bisect_right(self.places, place) - 1]

    def in_place_of(self, unit: Unit) -> Iterator[Unit]:
        self.unit = unit
        is_later_part = self.kind == "prose" or unit.cost == CHARACTER
        gap = re.match(_GAP, self.text) if is_later_part else None
        cost = unit.cost if gap is None else self.cost_of(WORD, 0)
        way = WORD if self.kind == "code" else SENTENCE
        return iter([Stretch(self, 0, gap.end() if gap else 0, len(self.text), cost, way)])

    def cost_of(self, way: int, place: int) -> int:
        cost = IN_SPAN if way == WORD and self.surroundings(place)[0] else way
        is_in_line = self.kind in ("cell", "code") and way != CHARACTER
        return cost - SENTENCE + IN_LINE + 1 if is_in_line else cost


class Stretch(Unit):
    """From `start` to `stop`, with its words from `first` on. `way` is how to split it next."""

    def __init__(
        self, inline: Inline, start: int, first: int, stop: int, cost: int, way: int
    ) -> None:
        self.inline, self.start, self.first, self.stop, self.way = inline, start, first, stop, way
        whole, opening = inline.unit, inline.surroundings(first)[0]
        begins_line = (
            inline.kind in ("prose", "bare") and not opening and stop - start < len(inline.text)
        )
        mark = _BLOCK_MARK.match(inline.text, first, stop) if begins_line else None
        if mark and first not in inline.markup:
            opening, first = mark[0] + "\\", mark.end()
        gap = "" if start else whole.text[: whole.lead]
        closing = inline.surroundings(stop)[1] + whole.closing
        text = gap + inline.text[start:stop]
        super().__init__(text, len(gap) + first - start, whole.opening + opening, closing, cost)

    def parts(self, cutter: Cutter) -> Iterator[Unit] | None:
        inline, is_bare = self.inline, self.inline.kind == "bare"
        is_roomy = is_bare or cutter.has_room(self.opening + self.closing)
        for way in (SENTENCE, WORD, CHARACTER) if is_roomy else ():
            if way >= self.way and next(self.gaps(way), None):
                return self.between(way)
        if is_bare or cutter.has_room(self.opening + self.text[self.lead :] + self.closing, 4):
            return None
        return bare(inline.edited(inline.markup, self.first, self.stop), cutter)

    def gaps(self, way: int) -> Iterator[tuple[int, int]]:
        """A sentence does not end within a link or code."""
        inline = self.inline
        for found in (
            _ENDS[way].finditer(inline.text, self.first, self.stop) if way in _ENDS else ()
        ):
            start, end = found.span(found.lastindex or 0)
            is_free = way == WORD or not inline.surroundings(start)[0].strip("*_~")
            is_joined = inline.is_joined[start] or inline.is_joined[end]
            if is_free and not is_joined and self.first < start and end < self.stop:
                yield start, end
        step = max(1, min(self.stop - self.first, inline.cutter.size) // 16)  # Coarsely at first.
        at, marks = self.first + step, 0
        while way == CHARACTER and (at := inline.is_joined.find(0, at, self.stop)) >= 0:
            marks = marks + 1 if _is_mark(inline.text, at) else 0
            if not (0 < marks <= MOST_MARKS or _BESIDE_SPACE.match(inline.text, at)):
                yield at, at
                at += step - 1
            at += 1

    def between(self, way: int) -> Iterator[Unit]:
        inline, start, first, cost = self.inline, self.start, self.first, self.cost
        for stop, end in self.gaps(way):
            yield Stretch(inline, start, first, stop, cost, min(way + 1, CHARACTER))
            start, first, cost = stop, end, inline.cost_of(way, stop)
        yield Stretch(inline, start, first, self.stop, cost, min(way + 1, CHARACTER))


def _is_mark(text: str, at: int) -> bool:
    """A letter keeps its accents, and an emoji its parts."""
    return "\u200d" in text[at - 1 : at + 1] or (
        text[at] >= "\u0300" and unicodedata.category(text[at]) in ("Mn", "Mc", "Sk")
    )


def bare(text: str, cutter: Cutter) -> Iterator[Unit]:
    """Plain text in chunks of its own, for where the markup around it would leave it no room."""
    edge = Unit("", 0, "", "", MUST_CUT)
    yield from Inline(_ACTIVE.sub(r"\\\g<0>", " ".join(text.split())), cutter, "bare").in_place_of(
        edge
    )
    yield edge
