"""What a chunk needs from elsewhere on the page: its footnotes, its links' targets, its address."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING
from urllib.parse import quote

from chowder.writers._markdown.notes import Note, Notes

if TYPE_CHECKING:
    from chowder._chunks.cutter import Unit

_REFERENCE = re.compile(r"\x01(\^.*?)\x02")
_NOT_IN_FRAGMENT = re.compile(r'[\0- "<>`#]')
FIRST_CREDIT = 1 << 16
MOST_GROWTH = 8


class Footnotes:
    """A note goes with each chunk that cites it. Failing that, it is an item where it stands."""

    def __init__(self, notes: Notes, room: int) -> None:
        self.notes = notes
        self.room = room
        self.texts: dict[Note, str] = {}
        self.carried: set[Note] = set()
        self.credit = FIRST_CREDIT  # For repeating them.

    def add(self, note: Note, text: str) -> None:
        self.room -= len(text)
        whole = self.texts.pop(note, "")
        if self.room > 0:
            self.texts[note] = whole + text

    def are_due(self, text: str) -> bool:
        return not all(note.is_defined for note in self.referred_to(text))

    def referred_to(self, text: str) -> list[Note]:
        return [self.notes.by_key[key] for key in _REFERENCE.findall(text)]

    def cited_in(self, text: str) -> tuple[Note, ...]:
        notes = [note.meant() for note in self.referred_to(text)] if self.credit > 0 else []
        return tuple({note: None for note in notes if note.is_defined and note in self.texts})

    def carry(self, units: list[Unit], size: int) -> None:
        notes = {note for unit in units for note in unit.notes}
        repeated = sum(len(self.texts[note]) for note in notes & self.carried)
        self.credit += MOST_GROWTH * max(0, size - repeated) - repeated
        self.carried |= notes

    def spelled(self, text: str, notes: dict[Note, None]) -> str:
        texts = [self.texts[note].lstrip("\n") for note in notes]
        return self.notes.spelled("\n\n".join([text, *texts]), notes)


def with_definitions(text: str, labels: dict[str, str], targets: list[str]) -> str:
    """`labels` has the targets of reference links, in order. `targets` keeps up with it."""
    targets += [*islice(reversed(labels), len(labels) - len(targets))][::-1]
    numbers = dict.fromkeys(map(int, re.findall(r"\]\[([1-9]\d{0,9})\]", text)))
    lines = [f"[{number}]: {targets[number - 1]}" for number in numbers if number <= len(targets)]
    return text + "\n\n" + "\n".join(lines) if lines else text


def section_url(address: str, name: str) -> str:
    return f"{address}#{quote(name, '%:') if _NOT_IN_FRAGMENT.search(name) else name}"
