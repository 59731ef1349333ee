# cython: boundscheck=False, nonecheck=False
"""Footnotes, and links within the page: what cannot be spelled until more of the page is known.

A link needs its heading's slug. GFM drops a note that nothing cites, and shows a reference with no
note as it is spelled. So each is written as a key between `KEY_START` and `KEY_END`, which no text
has, and the output is held from there until the key can be spelled, or the window is full.
"""

from __future__ import annotations

from bisect import bisect_right
from contextvars import ContextVar

from chowder._core.aliases import AnyText, Index
from chowder._core.buffer import Buffer
from chowder._core.numbering import BRACKETS, is_note_mark
from chowder._core.style_flags import IN_PAGE
from chowder._events import Start
from chowder.writers._markdown._line import KeyedText, Line, Strings
from chowder.writers._markdown.blocks import Blocks
from chowder.writers._markdown.options import Bounds
from chowder.writers._markdown.phrases import KEY_END, KEY_START, Phrases

NOWHERE = -1
ENTRY_SIZE = 64  # What an id or a heading counts for against the window, beyond its text.
NOTE_INDENT = 4
DJOT_BLANKS = dict.fromkeys(map(ord, "[]~!@#$%^&*(){}`,.<>\\|=+/?"), " ")
HYPHENS = bytes.maketrans(b" ", b"-")
PUNCTUATION = b"!\"#$%&'()*+,./:;<=>?@[\\]^`{|}~\x7f"
_SLUGS: ContextVar[dict[str, str] | None] = ContextVar("slugs", default=None)


class SlugCollector:
    """`with SlugCollector() as slugs:` around a conversion gives the slug that each id leads to.

    An id that is no heading's has the slug of its section, or "" before the first heading. Ids are
    percent-decoded. The dict is filled when the Markdown or Djot writer reaches its end.
    """

    def __enter__(self) -> dict[str, str]:
        slugs: dict[str, str] = {}
        self.token = _SLUGS.set(slugs)
        return slugs

    def __exit__(self, *error: object) -> None:
        _SLUGS.reset(self.token)


def github_slug(title: str) -> str:
    """Letters, digits, marks, hyphens and underscores, in lower case, with hyphens for spaces."""
    if title.isascii():
        return title.encode().lower().translate(HYPHENS, PUNCTUATION).decode()
    kept = [character for character in title.lower() if _is_in_slugs(character)]
    return "".join(kept).replace(" ", "-")


def _is_in_slugs(character: AnyText) -> bool:
    if character.isalpha() or character.isdecimal() or character in " -_":
        return True
    if ord(character) < 0x300:
        return False
    from unicodedata import category

    return category(character) in ("Mn", "Mc", "Me", "Nl", "Pc")


def _decoded(name: str) -> str:
    if "%" not in name:
        return name
    from urllib.parse import unquote

    return unquote(name)


class Anchors:
    """An id belongs to the heading that it touches, or is in, or holds; or else to its section.

    Most are never linked to, so an id is only its number until a link needs it.
    """

    def __init__(self, is_djot: bool, bounds: Bounds) -> None:
        self.is_djot = is_djot
        self.bounds = bounds
        self.room = bounds.window_bytes
        self.ids, self.titles = Strings(), Strings()
        self.count = 0
        # For each heading, the ids from its first up to its last are its own.
        self.firsts: list[int] = []
        self.lasts: list[int] = []
        self.holders: dict[int, int] = {}  # The heading of each id whose element holds one.
        self.open: list[int] = []  # Each element that yet may: its id's number, then its depth.
        self.open_depth = 0  # Of the innermost.
        self.adjacent = self.adjacent_words = 0  # No word has come since the ids from this one on.
        self.heading_words = NOWHERE  # Where the last heading ended.
        # As far as links have needed them.
        self.numbers: dict[str, int] = {}
        self.numbered = self.ids_read = self.titles_read = 0
        self.slugs: list[str] = []
        self.repeats: dict[str, int] = {}
        self.missed: set[str] = set()  # Links to these were written before they came.

    def add(self, start: Start, is_name: bool, words: Index, depth: Index) -> int:
        """`words` is how much has been written. `depth` is 0 unless it could hold a heading."""
        if self.room <= 0:
            return 0
        size = self.ids.size
        self.ids.add_value(start, is_name)
        self.room -= self.ids.size - size + ENTRY_SIZE
        if words != self.adjacent_words:
            self.adjacent, self.adjacent_words = self.count, words
        if words == self.heading_words:
            self.lasts[-1] = self.count + 1
        elif depth > 0:
            self.open.append(self.count)
            self.open.append(depth)
            self.open_depth = depth
        self.count += 1
        if self.missed and self.ids.at(size) in self.missed:
            self.bounds.warn("anchors")
        return 0

    def leave(self) -> int:
        """The innermost of the open elements has ended."""
        self.open.pop()
        self.open.pop()
        self.open_depth = self.open[-1] if self.open else 0
        return 0

    def add_heading(self, line: Line, words_before: Index, words: Index) -> int:
        if self.room <= 0:
            return 0
        size = self.titles.size
        line.add_shown_text(self.titles)
        self.room -= self.titles.size - size + ENTRY_SIZE
        while self.open:
            self.open.pop()
            self.holders[self.open.pop()] = len(self.firsts)
        self.firsts.append(self.adjacent if self.adjacent_words == words_before else self.count)
        self.lasts.append(self.count)
        self.open_depth, self.adjacent, self.heading_words = 0, self.count, words
        return 0

    def number_of(self, name: str) -> Index:
        """GitHub puts a prefix on every id, and has a script find it."""
        for each in self.ids.since(self.ids_read) if self.numbered < self.count else ():
            self.numbers.setdefault(_decoded(each), self.numbered)
            self.numbered += 1
        self.ids_read = self.ids.size
        number = self.numbers.get(name)
        return self.numbers.get("user-content-" + name, NOWHERE) if number is None else number

    def heading_of(self, number: Index) -> Index:
        return self.holders.get(number, bisect_right(self.firsts, number) - 1)

    def is_heading(self, number: Index) -> bool:
        heading = self.heading_of(number)
        return number in self.holders or (heading >= 0 and number < self.lasts[heading])

    def slug(self, heading: Index) -> str:
        """Repeats are numbered from 1. Djot has its own kind of slug."""
        for title in self.titles.since(self.titles_read) if heading >= len(self.slugs) else ():
            is_djot = self.is_djot
            slug = "-".join(title.translate(DJOT_BLANKS).split()) if is_djot else github_slug(title)
            stem = slug or "s" * is_djot
            while slug in self.repeats or (is_djot and not slug):
                count = self.repeats[stem + " "] = self.repeats.get(stem + " ", 0) + 1
                slug = f"{stem}-{count}"
            self.repeats[slug] = 0
            self.slugs.append(slug)
            self.titles_read = self.titles.size
        return self.slugs[heading] if heading >= 0 else ""

    def destination(self, url: str, words: Index, must_decide: bool) -> str | None:
        """`#slug`, or "" to leave the link as it is, or None if it is too early to say."""
        address, _, fragment = url.partition("#")
        name = _decoded(fragment.replace("\\", "").replace("&amp;", "&"))
        number = self.number_of(name)
        if number == NOWHERE and self.room <= 0:
            self.bounds.warn("anchors")
            return ""
        if number == NOWHERE and must_decide:
            self.room -= len(name) + ENTRY_SIZE
            self.missed.add(name)
            return ""
        may_touch = number >= self.adjacent and words == self.adjacent_words
        if not must_decide and (number == NOWHERE or may_touch or number in self.open[::2]):
            return None
        heading = self.heading_of(number)
        # With its address, a link to a figure or a paragraph still leads there.
        if heading == NOWHERE or (address and not self.is_heading(number)):
            return ""
        return "#" + self.slug(heading)

    def report(self) -> int:
        slugs = _SLUGS.get()
        if slugs is not None:
            slugs.clear()  # A visitor has parts of the page written before the whole.
            self.number_of("")
            for name, number in self.numbers.items():
                slugs[name] = self.slug(self.heading_of(number))
            if self.room <= 0:
                self.bounds.warn("anchors")
        return 0


class Note:
    def __init__(self, key: str, earlier: Note | None) -> None:
        self.key = key  # That of its definition.
        self.label = ""  # It has one once it is cited.
        self.mark = ""  # What the page calls it.
        self.url = ""  # Where it is on the page.
        self.is_cited = False
        self.is_defined = False
        self.is_promised = False  # A reference to it has been given out as a footnote.
        self.is_item = False  # It has been given out as an item, since nothing had cited it.
        self.earlier = earlier  # What is meant, unless another note comes with the same id.

    def meant(self) -> Note:
        return self if self.is_defined or self.earlier is None else self.earlier.meant()


class Notes:
    """Writes `role="doc-noteref"` and `role="doc-footnote"`, and spells them."""

    def __init__(self, phrases: Phrases, blocks: Blocks, anchors: Anchors) -> None:
        self.anchors = anchors
        self.phrases = phrases
        self.blocks = blocks
        self.room = phrases.bounds.window_bytes
        self.by_name: dict[str, Note] = {}
        self.by_key: dict[str, Note] = {}
        self.labels: set[str] = set()
        self.count = 0
        self.open: Note | None = None
        self.open_depth = 0
        self.held: KeyedText | None = None
        self.cited: Note | None = None  # By the reference whose mark is being read.

    def new_note(self, name: str, earlier: Note | None) -> Note | None:
        if self.count >= self.phrases.bounds.window or self.room <= 0:
            self.phrases.bounds.warn("notes")
            return None
        self.count += 1
        self.room -= len(name)
        note: Note = Note(f":{self.count}", earlier)
        self.by_key[note.key] = self.by_name[name] = note
        return note

    def begin_reference(self, link: Start) -> bool:
        href: str = link.get("href", "")
        address, _, name = href.partition("#")
        name = _decoded(name)
        if not name or (address and not link._style & IN_PAGE) or not self.phrases.can_take_mark():
            return False
        note: Note | None = self.by_name.get(name)
        # Pages that join several articles use the same ids in each.
        if note is None or (note.is_defined and note.is_cited):
            note = self.new_note(name, note)
        if note is None:
            return False
        if not note.url and self.phrases.options.has_links:
            url = None if not address else self.phrases.targets.checked(href, link)
            note.url = "#" + name if url is None else url.text
            self.room -= len(note.url)
        self.cited = note
        self.phrases.begin_mark(True)
        return True

    def begin_label(self) -> bool:
        """The link back from the start of a note says what the page calls it."""
        is_first = self.open is not None and self.blocks.is_at_note_start()
        if not is_first or self.phrases.line.size or not self.phrases.can_take_mark():
            return False
        self.phrases.begin_mark(False)
        return True

    def end_mark(self) -> int:
        """Words that are more than a mark stay where they are."""
        text = self.phrases.mark_text()
        mark = text.strip(BRACKETS)
        is_mark = (len(mark) < 6 and mark.isdecimal()) or is_note_mark(text)
        mark = mark if is_mark else ""
        note, self.cited = self.cited, None
        if note is None and mark.strip("^↑"):
            self.call_it(mark.rstrip(".:"))
        return self.phrases.end_mark(is_mark, "" if note is None else self.cite(note, mark))

    def cite(self, note: Note, mark: str) -> str:
        if note.label and mark != note.mark and self.count < self.phrases.bounds.window:
            self.count += 1
            note, url = Note("", note), note.url
            note.url = url
        if not note.label:
            note.mark = mark or note.mark
            note.label = self.new_label(mark)
            self.by_key["^" + note.label] = note
        # Notes that cite only one another would all be dropped, so no step of a circle counts.
        note.is_cited |= self.open is None or not (note.is_defined or note is self.open)
        return f"[{KEY_START}^{note.label}{KEY_END}]"

    def new_label(self, mark: str) -> str:
        label = mark.replace(" ", "-")
        label = stem = label if label.replace("-", "").isalnum() else "note"
        number = len(self.labels)
        while label.casefold() in self.labels:
            number += 1
            label = f"{stem}-{number}"
        self.labels.add(label.casefold())
        return label

    def begin_note(self, name: str, depth: Index, is_item: bool) -> bool:
        note: Note | None = self.by_name.get(_decoded(name))
        if note is None or note.is_defined:
            note = self.new_note(_decoded(name), None)
        if note is None or not self.blocks.open_note(KEY_START + note.key + KEY_END):
            return False
        self.open, self.open_depth = note, depth
        self.phrases.has_keys = True
        number = self.blocks.skip_item() if is_item else NOWHERE
        self.blocks.note_indent = NOTE_INDENT
        self.call_it(str(number) if number >= 0 else "")
        return True

    def call_it(self, mark: str) -> int:
        note = self.open
        if note is not None and not note.label:
            note.mark = mark
            if mark.isdecimal():  # It may have to be an item with that number.
                self.blocks.note_indent = max(NOTE_INDENT, min(len(mark), 9) + 2)
        return 0

    def end_note(self) -> int:
        if self.open is not None:
            self.open.is_defined = not self.blocks.is_at_note_start()
            self.blocks.close()
        self.open, self.open_depth = None, 0
        self.blocks.out.is_in_note = False
        return 0

    def link(self, url: str, must_decide: bool) -> str | None:
        phrases = self.phrases
        slug = self.anchors.destination(url, phrases.words, must_decide)
        if slug and phrases.options.is_djot:  # An underscore would close the emphasis around it.
            return phrases.targets.spelled(slug).replace("_", "\\_")
        return url if slug == "" else slug

    def reference(self, note: Note, must_decide: bool, is_end: bool) -> str | None:
        """What follows its opening bracket, or None if it is too early to say."""
        if not ((note.is_defined and note.is_cited) or must_decide):
            return None
        meant = note.meant()
        if meant is not note:
            note.is_cited = False
        if meant.is_item and meant.is_cited:
            self.phrases.bounds.warn("far notes")
        elif meant.is_cited and (meant.is_defined or not is_end):
            # In a book the note will come, and if it does not, this still shows the mark.
            meant.is_promised = True
            return f"^{meant.label}]"
        return self.plain_reference(note)

    def plain_reference(self, note: Note) -> str:
        mark = self.phrases.targets.alt_text(note.mark or "note")
        url, options = note.url, self.phrases.options
        if url.startswith("#"):  # It may lead to something else, such as a list of sources.
            number = NOWHERE if note.is_defined else self.anchors.number_of(url[1:])
            is_heading = number != NOWHERE and self.anchors.is_heading(number)
            url = self.link(url, True) or "" if is_heading else ""
        if url:
            is_bare = not (options.is_djot or options.has_references)
            return f"[{mark}]]({url})" if is_bare else f"\\[{mark}\\]]({url})"
        return mark + self.closing_bracket(mark)

    def closing_bracket(self, mark: str) -> str:
        options = self.phrases.options
        return "\\]" if options.is_djot or options.has_references or mark in "xX" else "]"

    def definition(self, note: Note, must_decide: bool) -> str | None:
        if note.is_cited:
            return f"[^{note.label}]:"
        if not must_decide:
            return None
        note.is_item = True
        return self.item_marker(note)

    def item_marker(self, note: Note) -> str:
        """A note that nothing cites is an item of a list."""
        if note.mark.isascii() and note.mark.isdecimal() and len(note.mark) <= 9:
            return note.mark + "."
        mark = self.phrases.targets.alt_text(note.mark)
        bullet = self.phrases.options.bullet
        return f"{bullet} [{mark}{self.closing_bracket(mark)}" if mark else bullet

    def spelled(self, text: str, footnotes: dict[Note, None]) -> str:
        """A part of the output, in which just those notes are footnotes."""
        keyed: KeyedText = KeyedText()
        keyed.write(text)
        while (key := keyed.next_key()) is not None:
            note: Note = self.by_key[key]
            label = note.meant().label if note.meant() in footnotes else ""
            if key[0] == ":":
                keyed.spell(f"[^{label}]:" if label else self.item_marker(note))
            else:
                keyed.spell_reference(f"^{label}]" if label else self.plain_reference(note), False)
        return keyed.ready.take()

    def released(self, out: Buffer, is_end: bool) -> str:
        """Take `out`. Returns the output up to the first key that cannot be spelled yet."""
        if self.held is None:
            self.held = KeyedText()
        held = self.held
        overdue = held.size - held.done - self.phrases.bounds.window_bytes
        held.add(out)
        overdue += held.done
        while (key := held.next_key()) is not None:
            must_decide = is_end or held.done < overdue
            note: Note | None = self.by_key.get(key)
            if note is None:
                spelled = self.link(key, must_decide)
            elif key[0] == ":":
                spelled = self.definition(note, must_decide)
            else:
                spelled = self.reference(note, must_decide, is_end)
            if spelled is None:
                break
            if note is None or key[0] == ":":
                held.spell(spelled)
            else:
                held.spell_reference(spelled, self.anchors.is_djot)
        return held.ready.take() if held.ready.size else ""

    def finish(self) -> int:
        note: Note
        for note in self.by_name.values():
            if note.is_promised and not note.is_defined:
                self.phrases.bounds.warn("far notes")
        return 0
