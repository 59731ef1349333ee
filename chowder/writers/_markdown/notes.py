# cython: boundscheck=False, nonecheck=False
"""Footnotes, and links within the page: what cannot be spelled until more of the page is known.

A link needs its heading's slug. GFM drops a note that nothing cites, and shows a reference with no
note as it is spelled. So each is written as a key between `KEY_START` and `KEY_END`, which no text
has, and `Backlog` holds the output until its keys can be spelled.
"""

from __future__ import annotations

from contextvars import ContextVar

from chowder._core.aliases import AnyText, Index
from chowder._core.numbering import BRACKETS, is_note_mark
from chowder._events import Start
from chowder.writers._markdown.blocks import Blocks
from chowder.writers._markdown.options import Bounds
from chowder.writers._markdown.phrases import KEY_END, KEY_START, Phrases, is_in_page

NOWHERE = -1
ENTRY_SIZE = 64  # What an id or a heading counts for against the window, beyond its text.
MOST_ADJACENT = 64
NOTE_INDENT = 4
DJOT_BLANKS = dict.fromkeys(map(ord, "[]~!@#$%^&*(){}`,.<>\\|=+/?"), " ")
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


class Anchor:
    """An element's id, and the heading that a link to it will lead to."""

    def place(self, name: str, heading: Index, words: Index, is_heading: bool) -> int:
        self.name = name
        self.heading = heading
        self.words = words  # How much had been written before it.
        self.is_heading = is_heading  # Otherwise it is somewhere in that heading's section.
        self.depth = 0  # While it is open, and may yet turn out to hold a heading.
        return 0


class Anchors:
    """An id belongs to the heading that it touches, or is in, or holds; or else to its section."""

    def __init__(self, is_djot: bool, bounds: Bounds) -> None:
        self.is_djot = is_djot
        self.bounds = bounds
        self.room = bounds.window_bytes
        self.by_name: dict[str, Anchor] = {}
        self.titles: list[str] = []
        self.slugs: list[str] = []  # Of as many of the titles as links have needed.
        self.repeats: dict[str, int] = {}
        self.open: list[Anchor] = []
        self.open_depth = 0  # Of the innermost.
        self.adjacent: list[Anchor] = []  # No word has come since any of these.
        self.adjacent_words = 0
        self.heading_words = NOWHERE  # Where the last heading ended.
        self.heading_id = ""  # That of the heading itself, while it is read.
        self.missed: set[str] = set()  # Links to these were written before they came.

    def add(self, name: str, words: Index, depth: Index) -> int:
        """`depth` is 0 unless the element could hold a heading."""
        anchor: Anchor = Anchor.__new__(Anchor)
        anchor.place(name, len(self.titles) - 1, words, words == self.heading_words)
        if words != self.adjacent_words or len(self.adjacent) == MOST_ADJACENT:
            self.adjacent, self.adjacent_words = [], words
        self.adjacent.append(anchor)
        if depth > 0 and not anchor.is_heading:
            self.open.append(anchor)
            self.open_depth = anchor.depth = depth
        if self.room > 0:
            self.room -= len(name) + ENTRY_SIZE
            self.by_name.setdefault(_decoded(name), anchor)
        if self.missed and name in self.missed:
            self.bounds.warn("anchors")
        return 0

    def leave(self) -> int:
        """The innermost of the open elements has ended."""
        anchor: Anchor = self.open.pop()
        anchor.depth = self.open_depth = 0
        if self.open:
            anchor = self.open[-1]
            self.open_depth = anchor.depth
        return 0

    def add_heading(self, title: str, words_before: Index, words: Index) -> str:
        """Returns the id that is nearest to it, or ""."""
        anchor: Anchor
        nearest, own, self.heading_id = "", self.heading_id, ""
        if self.adjacent_words == words_before:
            self.open += self.adjacent
        for anchor in self.open:
            nearest = anchor.name
            anchor.place(nearest, len(self.titles) if self.room > 0 else NOWHERE, NOWHERE, True)
        self.open.clear()
        self.adjacent.clear()
        self.open_depth = 0
        self.heading_words = words
        if self.room > 0:
            self.room -= len(title) + ENTRY_SIZE
            self.titles.append(title)
        return own or nearest

    def slug(self, heading: Index) -> str:
        """Repeats are numbered from 1. Djot has its own kind of slug."""
        while len(self.slugs) <= heading:
            title: str = self.titles[len(self.slugs)]
            is_djot = self.is_djot
            slug = "-".join(title.translate(DJOT_BLANKS).split()) if is_djot else github_slug(title)
            stem = slug or "s" * is_djot
            while slug in self.repeats or (is_djot and not slug):
                count = self.repeats[stem + " "] = self.repeats.get(stem + " ", 0) + 1
                slug = f"{stem}-{count}"
            self.repeats[slug] = 0
            self.slugs.append(slug)
        return self.slugs[heading] if heading >= 0 else ""

    def destination(self, url: str, words: Index, must_decide: bool) -> str | None:
        """`#slug`, or "" to leave the link as it is, or None if it is too early to say."""
        address, _, fragment = url.partition("#")
        name = _decoded(fragment.replace("\\", "").replace("&amp;", "&"))
        # GitHub puts that in front of every id, and has a script find it.
        anchor: Anchor | None = self.by_name.get(name) or self.by_name.get("user-content-" + name)
        if anchor is None and self.room <= 0:
            self.bounds.warn("anchors")
            return ""
        if not must_decide and (anchor is None or anchor.depth or anchor.words == words):
            return None
        if anchor is None:
            self.room -= len(name) + ENTRY_SIZE
            self.missed.add(name)
            return ""
        # With its address, a link to a figure or a paragraph still leads there.
        if anchor.heading == NOWHERE or (address and not anchor.is_heading):
            return ""
        return "#" + self.slug(anchor.heading)

    def report(self) -> int:
        anchor: Anchor
        slugs = _SLUGS.get()
        if slugs is not None:
            slugs.clear()  # A visitor has parts of the page written before the whole.
            for name, anchor in self.by_name.items():
                slugs[name] = self.slug(anchor.heading)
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
        href: str = link.get("href", "") if is_in_page(link) else ""
        name = _decoded(href.partition("#")[2])
        if not name or not self.phrases.can_take_mark():
            return False
        note: Note | None = self.by_name.get(name)
        # Pages that join several articles use the same ids in each.
        if note is None or (note.is_defined and note.is_cited):
            note = self.new_note(name, note)
        if note is None:
            return False
        if not note.url and self.phrases.options.has_links:
            url = None if href[0] == "#" else self.phrases.targets.checked(href, link)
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
            anchor: Anchor | None = self.anchors.by_name.get(url[1:])
            is_heading = anchor is not None and anchor.is_heading and not note.is_defined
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
        parts = text.split(KEY_START)
        for index in range(1, len(parts)):
            key, _, rest = parts[index].partition(KEY_END)
            note: Note = self.by_key[key]
            label = note.meant().label if note.meant() in footnotes else ""
            if key[0] == ":":
                parts[index] = (f"[^{label}]:" if label else self.item_marker(note)) + rest
            else:
                rest = after_reference(parts[index - 1], rest, False)
                parts[index] = (f"^{label}]" if label else self.plain_reference(note)) + rest
        return "".join(parts)

    def finish(self) -> int:
        note: Note
        for note in self.by_name.values():
            if note.is_promised and not note.is_defined:
                self.phrases.bounds.warn("far notes")
        return 0


def after_reference(before: str, after: str, is_djot: bool) -> str:
    """`after`, less the bracket that it begins with, and kept from making a link or a note."""
    may_define = is_djot or len(before) < 2 or before[-2] in " \n"
    acts = after.startswith("](") or (may_define and after.startswith("]:"))
    return "\\" + after[1:] if acts else after[1:]


def _split_at_keys(piece: str) -> list[str]:
    """Text and keys by turns."""
    parts: list[str] = []
    end: Index = -1
    while (start := piece.find(KEY_START, end + 1)) >= 0:
        parts.append(piece[end + 1 : start])
        end = piece.find(KEY_END, start) % (len(piece) + 1)
        parts.append(piece[start + 1 : end])
    parts.append(piece[end + 1 :])
    return parts


class Backlog:
    """Pieces of output, from the first with a key that cannot be spelled yet, up to the window."""

    def __init__(self, anchors: Anchors, notes: Notes) -> None:
        self.anchors = anchors
        self.notes = notes
        self.pieces: list[str] = []
        self.size = 0
        self.parts: list[str] = []  # The first piece, split at its keys,
        self.spelled = 0  # and how many of those parts are ready.

    def released(self, piece: str, is_end: bool) -> list[str]:
        ready: list[str] = []
        self.pieces.append(piece)
        self.size += len(piece)
        while self.pieces:
            if not self.parts:
                self.parts, self.spelled = _split_at_keys(self.pieces[0]), 1
            is_full = self.size - len(self.pieces[0]) > self.anchors.bounds.window_bytes
            while self.spelled < len(self.parts):
                if not self.spell(self.spelled, is_full or is_end, is_end):
                    return ready
                self.spelled += 2
            self.size -= len(self.pieces.pop(0))
            ready.append("".join(self.parts))
            self.parts = []
        return ready

    def spell(self, index: Index, must_decide: bool, is_end: bool) -> bool:
        key: str = self.parts[index]
        note: Note | None = self.notes.by_key.get(key)
        if note is None:
            spelled = self.notes.link(key, must_decide)
        elif key[0] == ":":
            spelled = self.notes.definition(note, must_decide)
        else:
            spelled = self.notes.reference(note, must_decide, is_end)
            if spelled is not None:
                before = "".join(self.parts[max(index - 2, 0) : index])
                rest = self.parts[index + 1]
                self.parts[index + 1] = after_reference(before, rest, self.anchors.is_djot)
        if spelled is not None:
            self.parts[index] = spelled
        return spelled is not None
