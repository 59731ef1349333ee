"""The search for where each chunk ends."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple

from chowder._chunks.cuts import block_cuts, finer_cuts
from chowder._chunks.tape import Tape
from chowder._events import Event
from chowder.limits import Limits

# How much of its surroundings a chunk repeats. Each gives way to the next where it leaves no room.
WITH_HEADER, WITHOUT_HEADER, BARE = range(3)
# A piece of a block that is more than this many times its own size is nearly all surroundings.
MOST_GROWTH = 8
FIRST_CREDIT = 1 << 16
OUTGROWN = "chunks: repeating a table's header would outgrow the input, so some chunks lack it"


class Chunk(NamedTuple):
    """A piece of Markdown, and the text of the headings that it is under, the outermost first."""

    text: str
    headings: tuple[str, ...]


class Piece(NamedTuple):
    stop: int
    text: str


class Cutter:
    def __init__(
        self,
        write: Callable[[list[Event]], str],
        size: int,
        length: Callable[[str], int],
        limits: Limits,
        warn: Callable[[str], None],
    ) -> None:
        self.write = write
        self.size = size
        self.length = length
        self.warn = warn
        # Markup that writes nothing would otherwise be held without end.
        self.longest = max(4 * limits.window, 32 * size)
        self.tape = Tape(longest_header=self.longest // 8)
        self.start = 0
        self.written = 0
        self.last_span = 0
        self.reach = size + 16  # How far a chunk is likely to go, in places.
        self.wanted = self.reach  # How long the tape must be before it is worth looking again.

    def chunks(self, events: Iterator[Event]) -> Iterator[Chunk]:
        tape = self.tape
        for event in events:
            tape.add(event)
            if tape.section_end > self.start:
                yield from self.chunks_up_to(tape.section_end, is_end=True)
            if tape.end > self.wanted:
                yield from self.chunks_up_to(tape.end, is_end=False)
        yield from self.chunks_up_to(tape.end, is_end=True)

    def chunks_up_to(self, limit: int, is_end: bool) -> Iterator[Chunk]:
        while self.start < limit and (piece := self.next_piece(limit, is_end)):
            if piece.text:
                self.written += len(piece.text)
                yield Chunk(piece.text, self.tape.trail_before(piece.stop))
            if piece.stop < limit:
                self.reach = max(self.reach // 2, (piece.stop - self.start) * 5 // 4 + 16)
                self.last_span = piece.stop - self.start
            self.start = piece.stop
            self.wanted = self.start + self.reach
            self.tape.discard(self.start)

    def fits(self, text: str) -> bool:
        return not text or self.length(text) <= self.size

    def fits_alone(self, events: list[Event]) -> bool:
        return self.fits(self.write(events))

    def piece(self, stop: int, form: int) -> Piece:
        stop = self.tape.rounded(stop)
        if form == BARE:
            return Piece(stop, self.write(self.tape.bare_text(self.start, stop)))
        return Piece(stop, self.write(self.tape.stretch(self.start, stop, form == WITH_HEADER)))

    def next_piece(self, limit: int, is_end: bool) -> Piece | None:
        """None if more of the document is needed to decide."""
        is_outgrown = self.written > MOST_GROWTH * self.start + FIRST_CREDIT
        if is_outgrown:
            self.warn(OUTGROWN)
        for form in range(WITHOUT_HEADER if is_outgrown else WITH_HEADER, BARE + 1):
            if form == BARE and (gaps := self.tape.gaps_between(self.start, limit)):
                limit, is_end = gaps[0].place, True
            longest = self.overshoot(limit, is_end, form)
            if longest is None:
                return None
            fits = self.fits(longest.text)
            if fits and longest.stop == limit and is_end:
                return longest
            if found := self.best_cut(longest.stop, form):
                return found
            if fits:
                return longest
        self.warn("chunks: a single character is over max_chars, so it is a chunk of its own")
        return self.piece(self.start + 1, BARE)

    def overshoot(self, limit: int, is_end: bool, form: int) -> Piece | None:
        """A piece that is too long, or else the longest that there can be."""
        reach = self.reach
        while is_end or self.start + reach < limit:
            piece = self.piece(min(limit, self.start + reach), form)
            if piece.stop == limit or reach > self.longest or not self.fits(piece.text):
                return piece
            reach *= 2
        self.reach, self.wanted = reach, self.start + reach
        return None

    def best_cut(self, stop: int, form: int) -> Piece | None:
        for places in block_cuts(self.tape, self.start, stop):
            if found := self.last_that_fits(places, form):
                return found
        for places in finer_cuts(self.tape, self.start, stop, in_header=form != WITH_HEADER):
            found = self.last_that_fits(places, form)
            if found and (form == BARE or self.is_worth_its_size(found)):
                return found
        return None

    def is_worth_its_size(self, piece: Piece) -> bool:
        return len(piece.text) <= MOST_GROWTH * (piece.stop - self.start) + 16

    def last_that_fits(self, places: list[int], form: int) -> Piece | None:
        best = None
        low, high = 0, len(places)
        # Rows and items are much alike, so the answer is often beside the last one.
        near = bisect_left(places, self.start + self.last_span) if self.last_span else high
        guesses = [near - 2, near + 1, near - 1, near] if near < high else []
        while low < high:
            guesses = [guess for guess in guesses if low <= guess < high]
            middle = guesses.pop() if guesses else (low + high) // 2
            piece = self.piece(places[middle], form)
            if self.fits(piece.text):
                best, low = piece, middle + 1
            else:
                high = middle
        return best
