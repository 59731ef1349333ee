# cython: boundscheck=False, nonecheck=False
"""The writer's blocks as units, and the choice of the unit after which a chunk ends.

Units in a row join up to what the writer wrote, so a chunk is a run of them, with the first one's
`opening` and the last one's `closing`. One that does not fit is split into smaller units.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain

from chowder._chunks.chunk import Chunk
from chowder._chunks.context import Footnotes, section_url, with_definitions
from chowder._chunks.costs import AFTER_LABEL, IN_SPAN, MUST_CUT, NEVER, SENTENCE
from chowder._core.aliases import Index
from chowder._core.words import TokenSet
from chowder._events import Event, Start, tag_table
from chowder.writers._markdown._line import Strings
from chowder.writers._markdown.blocks import Container, Observer
from chowder.writers._markdown.notes import Note
from chowder.writers._markdown.options import Options
from chowder.writers._markdown.phrases import KEY_START
from chowder.writers._markdown.roles import PARAGRAPH, QUOTE
from chowder.writers._markdown.writer import PIECE_SIZE, Writer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from chowder._chunks.blocks import Form

LABEL, CAPTION, ASIDE, PLAIN_BLOCK = range(1, 5)
KINDS = bytes(
    tag_table(
        {
            "dt legend summary": LABEL,
            "caption figcaption": CAPTION,
            "aside details dialog dl fieldset figure footer form nav": ASIDE,
            "div section": PLAIN_BLOCK,
        },
        0,
    )
)
# Parts of the classes and roles of what has a heading of its own, but is no section.
ASIDES = TokenSet({1: "abstract acknowledgements fig figure proof theorem tw"})
ASIDE_ROLES = TokenSet({1: "complementary dialog group navigation note"})
FARTHEST_ASIDE = 3  # From its heading, if it is known only by those.
LONGEST_HEADING = 1000
BLOCK_SIZE = 64  # What a block counts for against the window, beyond its text.
TOO_WIDE = "chunks: a single character is over max_chars, so it is a chunk of its own"


class Section:
    def __init__(self, outer: Section | None, level: Index, title: str, url: str | None) -> None:
        self.outer = outer
        self.level = level
        self.url = url
        self.headings: tuple[str, ...] = () if outer is None else outer.headings
        if title:
            self.headings += (title[:LONGEST_HEADING],)


class Unit:
    """Some output. Its first `lead` characters only join it to the unit before."""

    def __init__(self, text: str, lead: Index, opening: str, closing: str, cost: Index) -> None:
        self.become(text, lead, opening, closing, cost)

    def become(self, text: str, lead: Index, opening: str, closing: str, cost: Index) -> int:
        self.text = text
        self.lead = lead
        self.opening = opening  # It takes the place of the lead at the start of a chunk.
        self.closing = closing
        self.cost = cost
        self.notes: tuple[Note, ...] = ()  # Those that it cites, if they are to come with it.
        self.note: Note | None = None  # The one that it is in.
        self.section: Section | None = None
        return 0

    def parts(self, cutter: Cutter) -> Iterator[Unit] | None:
        return None


class Block(Unit):
    def describe(self, kind: Index, markers: str, level: Index, label: Index) -> int:
        self.kind = kind
        self.markers = markers  # Of its containers.
        self.level = level  # If it is a heading.
        self.label = label  # If it belongs with what follows.
        self.caption: Block | None = None
        self.form: Form | None = None  # If it is too large to hold, and comes in parts.
        return 0

    def parts(self, cutter: Cutter) -> Iterator[Unit] | None:
        from chowder._chunks.blocks import Form

        return (self.form or Form()).parts(self, cutter)


class Outline(Observer):
    """Drives the writer, and gives out its blocks once the notes that they cite have come."""

    def __init__(self, options: Options, events: Iterator[Event], address: str) -> None:
        self.writer = Writer(options, events)
        self.writer.blocks.observer = self
        self.writer.phrases.follows_anchors = False  # A chunk has few of the headings.
        self.writer.anchors.room = 0
        self.out = self.writer.blocks.out
        self.footnotes = Footnotes(self.writer.notes, options.limits.window_bytes)
        self.address = address
        self.ancestors: list[Start] = []
        self.label = self.label_depth = self.level = self.gap = 0
        self.unheaded = 0  # The ancestors from here on have had no heading.
        self.named: Start | None = None  # The last element with an id.
        self.named_words = -1
        self.section = Section(None, 0, "", address or None)
        # For each open element that a heading ends with: its depth, and the section around it.
        self.asides: list[tuple[int, Section]] = []
        self.last: Block | None = None
        self.markers = [""]  # For each container around the last block, what opens it again.
        self.ready: list[Block] = []
        self.given = self.held = 0
        self.is_done = False

    def enter(self, start: Start, depth: Index) -> int:
        if depth > len(self.ancestors):
            self.ancestors.append(start)
            if LABEL <= KINDS[start._tag.id] <= CAPTION and not self.label:
                self.label, self.label_depth = KINDS[start._tag.id], depth
        return 0

    def leave(self, depth: Index) -> int:
        if 0 <= depth < len(self.ancestors):
            self.ancestors.pop()
            self.unheaded = min(self.unheaded, depth)
            self.label = self.label if depth >= self.label_depth else 0
            if self.asides and depth < self.asides[-1][0]:
                self.section = self.asides.pop()[1]
        return 0

    def anchor(self, start: Start, words: Index) -> int:
        """A heading's own id is better than one within it."""
        if not (self.writer.flow.heading and words == self.named_words):
            self.named, self.named_words = start, words
        return 0

    def heading_id(self, words: Index) -> str:
        """That of what it touches, or else of a section that it is the first heading in."""
        named = self.named if self.named_words == words else None
        for start in self.ancestors[self.unheaded :] if named is None else ():
            named = start if start.name in ("section", "article") and start._has("id") else named
        self.unheaded = len(self.ancestors)
        return "" if named is None else named.get("id") or named.get("name", "")

    def heading(self, level: Index, words: Index) -> int:
        self.level = level
        if self.writer.blocks.depth > 1:  # In a list, a quote or a note.
            return 0
        outer: Section = self.section
        depth = self.aside_depth() if level > 1 or outer.headings else 0
        is_in_same = depth and self.asides and self.asides[-1][0] >= depth
        if depth and not is_in_same:
            self.asides.append((depth, outer))
        # The overloads of a function are headings in a row, of which the first has the id.
        is_overload = is_in_same and self.last is not None and self.last.level == level
        while outer.outer is not None and outer.level >= level:
            outer = outer.outer
        name, title = self.heading_id(words), Strings()
        self.writer.line.add_shown_text(title)
        url = section_url(self.address, name) if name else outer.url
        url = self.section.url if is_overload and not name else url
        self.section = Section(outer, level, title.at(0).strip(), url)
        return 0

    def aside_depth(self) -> Index:
        for depth in range(len(self.ancestors), 0, -1):
            start: Start = self.ancestors[depth - 1]
            kind = KINDS[start._tag.id]
            is_near = kind == PLAIN_BLOCK and len(self.ancestors) - depth <= FARTHEST_ASIDE
            if (
                kind == ASIDE
                or ASIDE_ROLES.in_value(start, "role")
                or (is_near and ASIDES.in_parts(start, "class") | ASIDES.in_parts(start, "role"))
            ):
                return depth
        return 0

    def begin_block(self, kind: Index, shared: Index, gap: Index) -> int:
        last, blocks = self.last, self.writer.blocks
        host: Container = blocks.containers[shared - 1]
        opening: str = self.markers[shared - 1] if host.width else ""
        block: Block = Block.__new__(Block)
        block.become("", self.out.size, opening, "", 2 * shared)
        block.cost += shared < min(blocks.written, len(self.markers))  # Between two items.
        while len(self.markers) > shared:
            self.markers.pop()
        while len(self.markers) < shared:  # They were too deep to indent.
            self.markers.append("")
        for index in range(shared, blocks.written):
            opening = _reopened(blocks.containers[index], opening, host.width)
            host = blocks.containers[index]
            self.markers.append(opening)
        block.describe(kind, opening, self.level, self.label)
        block.note, block.section = self.writer.notes.open, self.section
        self.last, self.gap, self.level = block, gap, 0
        if last is None:
            return 0
        if last.section is not block.section:
            is_twin = self.asides and last.section and last.section.url is self.section.url
            is_above = 0 < last.level < block.level + bool(is_twin)
            block.cost = AFTER_LABEL if is_above else MUST_CUT
        elif last.label or last.level:
            block.cost, block.caption = AFTER_LABEL, last if last.label == CAPTION else None
            last.caption = None if last.label else last.caption  # No chain of them is kept.
        elif block.label == CAPTION and last.kind != PARAGRAPH and last.caption is None:
            last.caption, block.label = block, 0
        return 0

    def end_block(self) -> int:
        block = self.last
        if block is None or not self.out.size:
            return 0
        text = self.out.take()
        if block.text:  # A part of it has been taken.
            whole, block = block, Block(text, 0, block.opening, "", 0)
            block.describe(whole.kind, whole.markers, 0, 0)
            block.form, block.section, block.note = whole.form, whole.section, whole.note
        else:
            block.text = text
            if self.gap < block.lead:
                block.opening += text[self.gap : block.lead]
        if block.note is not None:
            self.footnotes.add(block.note, text)
        self.writer.piece_size -= len(text) + BLOCK_SIZE
        self.held += len(text) + BLOCK_SIZE
        self.ready.append(block)
        return 0

    def next_block(self) -> Block | None:
        """One is kept back, since its caption may follow it."""
        while not self.is_done and (len(self.ready) - self.given < 2 or self.must_wait()):
            del self.ready[: self.given]
            self.given = 0
            self.write_more()
        if self.given == len(self.ready):
            return None
        block: Block = self.ready[self.given]
        self.given += 1
        self.held -= len(block.text) + BLOCK_SIZE
        return block

    def must_wait(self) -> bool:
        block: Block = self.ready[self.given]
        if not self.writer.phrases.has_keys or self.held > self.writer.bounds.window_bytes:
            return False
        return KEY_START in block.text and self.footnotes.are_due(block.text)

    def write_more(self) -> int:
        self.writer.piece_size = PIECE_SIZE
        self.is_done = not self.writer.fill()
        if self.is_done:
            self.writer.end_all()
            self.writer.blocks.observer = None  # Or only the garbage collector could free them.
        elif self.last is None:
            return 0
        elif self.out.size < PIECE_SIZE:  # The last block of a note that has ended is whole.
            return 0 if self.last.note in (None, self.writer.notes.open) else self.end_block()
        elif self.last.form is None:
            from chowder._chunks.blocks import Form

            self.last.form = Form()
        return self.end_block()


def _reopened(container: Container, outer: str, outer_width: Index) -> str:
    listing = container.listing
    if container.kind == QUOTE and container.label is not None:
        return f"{outer}> {container.label}\n{prefix_of(outer)}> "
    if listing is None:
        return outer + ("> " if container.kind == QUOTE else "-".ljust(container.width))
    if not listing.is_numbered():
        return outer + ("- " if listing.mark == ord("-") else chr(listing.mark) + " ")
    number = str(max(0, container.number))[: container.width - outer_width - 2]
    return f"{outer}{number}{chr(listing.mark)} "


def prefix_of(markers: str) -> str:
    """What stands under them in later lines."""
    return ">".join([" " * len(part) for part in markers.rpartition("\n")[2].split(">")])


class Cutter:
    def __init__(
        self, outline: Outline, size: Index, overlap: Index, length: Callable[[str], int]
    ) -> None:
        self.outline = outline
        self.footnotes = outline.footnotes
        self.phrases = outline.writer.phrases
        self.options = outline.writer.options
        self.size = self.reach = min(size, 1 << 40)  # And about how many characters that is.
        self.overlap = min(overlap, 1 << 40)
        self.length = None if length is len else length
        self.units: list[Unit] = []  # From the start of the chunk at hand.
        self.repeated = 0  # How many of them the last chunk had.
        self.sources: list[Iterator[Unit]] = []  # What comes before the next block, last first.
        self.fitted, self.fitted_text = 0, ""  # The last run of units that was found to fit.
        self.targets: list[str] = []  # Of reference links.

    def next_chunk(self) -> Chunk | None:
        while self.has(0):
            count = self.next_cut()
            text = self.fitted_text if count == self.fitted else self.text_of(0, count)
            section = self.unit(count - 1).section
            if self.phrases.has_keys:
                self.footnotes.carry(self.units[:count], len(text))
            repeated = self.tail(self.units[:count]) if self.overlap and self.has(count) else []
            self.units[:count], self.repeated = repeated, len(repeated)
            if text and section is not None:
                chunk: Chunk = tuple.__new__(Chunk, (text, section.headings))
                if section.url is not None:
                    chunk.url = section.url
                return chunk
        return None

    def unit(self, index: Index) -> Unit:
        return self.units[index]

    def has(self, index: Index) -> bool:
        """Whether there is a unit there that could be in this chunk, as those before it could."""
        while index == len(self.units) and self.sources:
            unit = next(self.sources[-1], None)
            if unit is None:
                self.sources.pop()
            else:
                self.units.append(unit)
        if index == len(self.units):
            block = self.next_block()
            if block is None:
                return False
            self.units.append(self.adopted(block, block))
            if block.form is not None and self.split(index):
                return self.has(index)
        return index == 0 or self.unit(index).cost != MUST_CUT

    def next_block(self) -> Block | None:
        """Less the notes that earlier chunks have had."""
        block = first = self.outline.next_block()
        while block is not None and block.note is not None and block.note in self.footnotes.carried:
            block = self.outline.next_block()
        if block is not None and first is not None and block.cost != MUST_CUT:
            block.cost = first.cost
        return block

    def adopted(self, unit: Unit, whole: Unit) -> Unit:
        unit.section, unit.note = whole.section, whole.note
        if self.phrases.has_keys and unit.note is None and KEY_START in unit.text:
            unit.notes = self.footnotes.cited_in(unit.text)
        return unit

    def parts_of(self, unit: Unit) -> Iterator[Unit] | None:
        parts = unit.parts(self)
        return None if parts is None else (self.adopted(part, unit) for part in parts)

    def split(self, index: Index) -> bool:
        parts = self.parts_of(self.unit(index))
        if parts is not None:
            self.sources.append(chain(parts, self.units[index + 1 :]))
            del self.units[index:]
        return parts is not None

    def text_of(self, start: Index, stop: Index) -> str:
        """A note that comes with a chunk is left out where it stands."""
        texts: list[str] = []
        notes: dict[Note, None] = {}
        closing = ""
        for index in range(start, stop if self.phrases.has_keys else 0):
            for note in self.unit(index).notes:
                notes[note] = None
        for index in range(start, stop):
            unit = self.unit(index)
            if unit.note is not None and (
                unit.note in notes or unit.note in self.footnotes.carried
            ):
                continue
            if texts:
                texts.append(unit.text)
            elif unit.lead < len(unit.text):
                texts.append(unit.opening)
                texts.append(unit.text[unit.lead :])
            closing = unit.closing
        return self.completed("".join(texts) + closing, notes) if texts else ""

    def completed(self, text: str, notes: dict[Note, None]) -> str:
        """With the footnotes and the addresses that it refers to."""
        if self.phrases.has_keys and KEY_START in text:
            text = self.footnotes.spelled(text, notes)
        if self.options.has_references:
            text = with_definitions(text, self.phrases.targets.labels, self.targets)
        return text

    def size_of(self, text: str) -> Index:
        return len(text) if self.length is None or not text else min(self.length(text), 1 << 41)

    def has_room(self, markup: str, quarters: Index = 3) -> bool:
        """Whether chunks can afford to repeat it."""
        return 4 * self.size_of(self.completed(markup, {})) <= quarters * self.size

    def fits(self, start: Index, stop: Index) -> bool:
        text = self.text_of(start, stop)
        size = self.size_of(text)
        if self.length is not None and size > self.size // 2:
            self.reach = int(len(text) * (self.size / size))
        if size <= self.size and start == 0:
            self.fitted, self.fitted_text = stop, text
        return size <= self.size

    def most_that_fit(self) -> Index:
        """Search outwards from a guess."""
        probe = total = self.fitted = 0
        while total <= self.reach and self.has(probe):
            total += len(self.unit(probe).text)
            probe += 1
        probe = max(1, probe - (total > self.reach))
        low, high, step = 0, -1, 1
        while high != low + 1:
            if not self.fits(0, probe):
                high, probe = probe, max((low + probe) // 2, probe - step)
            elif high >= 0:
                low, probe = probe, (probe + high) // 2
            elif not self.has(probe):
                return probe
            else:
                low = probe
                while probe < low + step and self.has(probe):
                    probe += 1
            step *= 2
        return low

    def next_cut(self) -> Index:
        """How many units the chunk has. Where no cut is good, something has to give."""
        while True:
            count = self.most_that_fit()
            if count > 0 and not self.has(count):
                return count
            cut, repeated = self.best_cut(count), self.repeated
            if cut and self.unit(cut).cost < AFTER_LABEL:
                return cut
            is_crowded = repeated > 0 and (count < repeated or self.fits(repeated, count + 1))
            if not is_crowded and self.lighten(count, cut > 0):
                continue
            if not (is_crowded or (repeated and not cut)):
                if not count:
                    self.warn(TOO_WIDE)
                return cut or max(count, 1)
            del self.units[: 1 + repeated // 4]
            self.repeated -= 1 + repeated // 4

    def best_cut(self, count: Index) -> Index:
        """The last of the cheapest that leaves the chunk within its size, or 0."""
        while True:
            best, cost = 0, NEVER
            for index in range(self.repeated + 1, count + 1):
                if self.unit(index).cost <= cost:
                    best, cost = index, self.unit(index).cost
            if not best or best == self.fitted or self.fits(0, best):
                return best
            count = best - 1

    def lighten(self, index: Index, can_wait: bool) -> bool:
        """Split a unit. If only its notes are too much for a sentence, leave some behind."""
        unit = self.unit(index)
        if type(unit) is Block:
            block: Block = unit
            return not (block.level and can_wait) and self.split(index)
        notes, unit.notes = unit.notes, ()
        if notes and self.fits(self.repeated, index + 1):
            unit.notes = notes[: len(notes) * 3 // 4]
            return True
        return self.split(index)

    def tail(self, units: list[Unit]) -> list[Unit]:
        """As much of their end as the overlap allows: whole sentences, or failing that words."""
        tail: list[Unit] = []
        text = ""
        while units:
            unit: Unit = units.pop()
            if unit.note is not None:
                break
            if self.size_of(self.completed(unit.text[unit.lead :] + text, {})) <= self.overlap:
                tail.append(unit)
                text = unit.text + text
                continue
            units = [*(self.parts_of(unit) or ())]
            costs = [unit.cost for unit in units[1:] if unit.cost != NEVER] or [0]
            if min(costs) == MUST_CUT or min(costs) > (SENTENCE if text else IN_SPAN):
                break
        return tail[::-1]

    def warn(self, message: str) -> int:
        return self.outline.writer.bounds.tell(message)
