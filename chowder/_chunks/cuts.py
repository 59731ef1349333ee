"""The places where a stretch of the tape could end, the best kind first."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from chowder._chunks.nesting import Open
from chowder._chunks.tape import BR, IMG, Gap, Tape
from chowder._core.tags import BLOCK
from chowder._events import End, Raw, Text

_LINE_END = re.compile(r"\n")
_SENTENCE_END = re.compile(r"""[.!?…।؟]["'”’»)\]]*\s+(?![a-z])|[。！？][」』”）]*""")
_WORD_END = re.compile(r"[ \t\n\r\f]+|[、，；：]")
_JOINERS = "\u200d"
_MOST_MARKS = 16


def block_cuts(tape: Tape, start: int, stop: int) -> Iterator[list[int]]:
    """Between blocks, then between the items and rows within them, and so on inwards."""
    gaps = [
        gap
        for gap in tape.gaps_between(start, stop)
        if not gap.is_binding and not gap.follows_header and not gap.within.in_row
    ]
    by_depth: dict[int, list[int]] = {}
    for gap in gaps:
        by_depth.setdefault(gap.within.units, []).append(gap.place)
    for _, places in sorted(by_depth.items()):
        yield places


def finer_cuts(tape: Tape, start: int, stop: int, in_header: bool) -> Iterator[list[int]]:
    """`in_header` allows those that leave a table's header with no row under it."""

    def allowed(cuts: list[tuple[int, Open]]) -> list[int]:
        return [place for place, within in cuts if in_header or within.header_of is None]

    lines = text_cuts(tape, start, stop, _SENTENCE_END)
    yield [place for place, within in lines if is_free(within)]
    words = text_cuts(tape, start, stop, _WORD_END)
    yield [place for place, within in words if is_free(within) and not within.in_code_block]
    gaps = [gap for gap in tape.gaps_between(start, stop) if in_header or not gap.follows_header]
    yield [gap.place for gap in gaps if is_after_label(gap)]
    yield sorted([gap.place for gap in gaps] + allowed(lines))
    yield allowed(words)
    yield allowed(character_cuts(tape, start, stop))


def is_free(within: Open) -> bool:
    return not (within.in_row or within.is_label or within.in_phrase)


def is_after_label(gap: Gap) -> bool:
    return gap.is_binding and not gap.within.in_row


def text_cuts(tape: Tape, start: int, stop: int, ending: re.Pattern[str]) -> list[tuple[int, Open]]:
    """After each `ending`, or each line if that is the larger unit, with what is open there."""
    cuts = []
    follows_text = False
    for index in range(tape.index_of(start), tape.index_of(stop - 1) + 1):
        event, place, within = tape.events[index], tape.places[index], tape.opens[index]
        if type(event) is Text or type(event) is Raw:
            by_line = ending is _SENTENCE_END and (within.in_code_block or type(event) is Raw)
            first = max(0, start - place)
            for found in (_LINE_END if by_line else ending).finditer(
                event.text, first, stop - place
            ):
                if follows_text or found.start() > first:
                    cuts.append((place + found.end(), within))
            follows_text = follows_text or not event.text.isspace()
        elif type(event) is End and event._tag.flags & BLOCK:
            follows_text = False
        elif type(event) is End and (
            event._tag is BR or (event._tag is IMG and ending is _WORD_END)
        ):
            cuts.append((place + 1, within))
    return cuts


def character_cuts(tape: Tape, start: int, stop: int) -> list[tuple[int, Open]]:
    cuts = []
    for index in range(tape.index_of(start), tape.index_of(stop - 1) + 1):
        event, place, within = tape.events[index], tape.places[index], tape.opens[index]
        if type(event) is Text or type(event) is Raw:
            text, marks = event.text, 0
            for at in range(max(0, start - place) + 1, min(len(text), stop - place) + 1):
                # A letter keeps its accents, and an emoji its parts.
                marks = marks + 1 if is_joined(text, at) else 0
                if not text[at - 1].isspace() and not 0 < marks <= _MOST_MARKS:
                    cuts.append((place + at, within))
    return cuts


def is_joined(text: str, at: int) -> bool:
    if at == len(text) or text[at] < "\u0300":
        return False
    return _JOINERS in text[at - 1 : at + 1] or unicodedata.category(text[at]) in ("Mn", "Mc", "Sk")
