# cython: boundscheck=False, wraparound=False, nonecheck=False
"""The loop of `normalize`: it lets ordinary events pass, and hands each idiom to its module.

Those modules are imported when their idiom first turns up, since most pages have few.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from chowder._core.aliases import Index
from chowder._core.style import (
    BLOCKED,
    EMPHASES,
    FLOATS,
    JOINS_LINES,
    KEEPS_LINES,
    KEEPS_SPACES,
    MONOSPACE,
    WORD_ITEM,
    style_of,
)
from chowder._core.tags import BLOCK, FOREIGN, HEADINGS, TABLE_PART, UNRENDERED
from chowder._core.words import (
    SubstringSet,
    marks_of,
    opens_with,
    value_contains,
    value_starts_with,
)
from chowder._events import End, Event, Start, Text, tag_named, tag_table
from chowder.filters._idioms._queue import Queue
from chowder.filters._idioms.cursor import Cursor
from chowder.filters._idioms.idioms import (
    ATTRIBUTES,
    BESIDE_CODE,
    CHECKED,
    CLASSES,
    CODE_ROOTS,
    CODE_WRAPPER,
    COPY_BUTTON,
    CUSTOM_ELEMENTS,
    DARK_THEME,
    DOCS_LIST,
    DOCS_SHEETS,
    EDIT_LINK,
    EMBEDDED,
    FONT_CLASS,
    GOOGLE_REDIRECT,
    LATEXML,
    MATHS,
    PERMALINKS,
    SIFTED,
    STYLED,
    TEX_IMAGE,
    WORD_STYLE,
)
from chowder.filters._idioms.images import offer_source, show_once
from chowder.filters._idioms.reader import Reader
from chowder.filters._idioms.spacing import as_block, break_lines, part_words
from chowder.filters._preset import Sieve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from chowder._core.words import TokenSet
    from chowder.filters._idioms.code import CodeBlock
    from chowder.filters._idioms.delimiters import Delimiters

# Those before `LINK` are an idiom only if they bear a mark.
(
    ORDINARY, INLINE, DIV, ITEM, PARAGRAPH, LITERAL, LINK, METADATA, HEADING, IMAGE, PICTURE,
    SOURCE, NOSCRIPT, SCRIPT, STYLE, PRE, TABLE, BUTTON, EMBED, SHADOW,
) = range(20)  # fmt: skip
KINDS = bytes(
    tag_table(
        {
            "span font b strong i em cite u": INLINE,
            "div figure": DIV,
            "li": ITEM,
            "p": PARAGRAPH,
            "code kbd samp tt textarea title select xmp listing plaintext": LITERAL,
            "a": LINK,
            "html head body meta link option": METADATA,
            HEADINGS: HEADING,
            "img": IMAGE,
            "picture": PICTURE,
            "source": SOURCE,
            "noscript": NOSCRIPT,
            "script": SCRIPT,
            "style": STYLE,
            "pre": PRE,
            "table": TABLE,
            "button": BUTTON,
            "video audio iframe frame embed": EMBED,
            "template": SHADOW,
        },
        ORDINARY,
    )
)
TEXTLESS = bytes(tag_table({"ul ol menu dl table thead tbody tfoot tr colgroup": 1}, 0))
# What came last: text, text and then inline tags with an end among them, or anything else.
AFTER_OTHER, AFTER_TEXT, AFTER_PHRASE = range(3)
NO_TEXT = Text("")
TYPESETTERS = SubstringSet(["mathjax", "/auto-render."])
A, BASE, TEMPLATE = map(tag_named, ("a", "base", "template"))
MATH = tag_named("math", "math")
LARGEST_BATCH = 4096
MODULES: dict[str, Any] = {}


def idiom(name: str) -> Any:
    """A module of this package. An `import` statement would cost more than most idioms do."""
    module = MODULES.get(name)
    if module is None:
        module = MODULES[name] = __import__(f"chowder.filters._idioms.{name}", fromlist=["_"])
    return module


class Normalizer:
    """An iterator of normalized events, which pass through `sieve` too if there is one."""

    def __init__(
        self,
        reader: Reader,
        spare: frozenset[str],
        on_warning: Callable[[str], object] | None,
        sieve: Sieve | None,
    ) -> None:
        self.reader = reader
        self.spare = spare
        self.on_warning = on_warning
        self.sieve = sieve
        self.cursor = Cursor(reader)
        self.ready: Queue[object] = Queue()
        self.enough = 1 if reader.take_batch is None else LARGEST_BATCH
        self.marks = 0  # Of the start at hand.
        self.links = self.literals = 0  # How many of each are open.
        self.previous: Start | None = None
        self.last_text = NO_TEXT
        self.after = AFTER_OTHER
        self.rewrites_text = False  # The page has had a typesetter, or a style that keeps lines.
        self.code: CodeBlock | None = None
        self.sheet: TokenSet | None = None  # Of a document exported from Google Docs.
        self.delimiters: Delimiters | None = None

    def __iter__(self) -> Normalizer:
        return self

    def __next__(self) -> Any:
        if not self.ready.size and not self.refill():
            self.finish()
            raise StopIteration
        return self.ready.take()

    def _hurried(self, hurry: Callable[[Iterator[Event]], Iterator[Event]]) -> Normalizer:
        self.reader.use(hurry(self.reader.source))
        self.enough = 1 if self.reader.take_batch is None else LARGEST_BATCH
        return self

    def _adopt_sieve(self, sieve: Sieve) -> bool:
        """Whether the next stage's sieve can join this loop."""
        if self.sieve is not None or self.ready.size:
            return False
        self.sieve = sieve
        return True

    def refill(self) -> bool:
        """Work through the reader's batch, and fetch another only while nothing is ready."""
        reader, fresh, sieve, ready = self.reader, self.reader.fresh, self.sieve, self.ready
        while ready.size < self.enough:
            if self.code is None and not reader.waiting and fresh.size:
                event: object = fresh.take()
            elif ready.size and not (fresh.size or reader.waiting):
                break
            elif self.code is not None:
                self.continue_code()
                continue
            elif (event := reader.read()) is None:
                break
            # Every event comes this way, so its type is tested once, and exactly.
            if type(event) is Text:
                if self.is_idle(event):
                    continue
                self.last_text = event
                self.after = AFTER_TEXT
                if self.watches_text() and self.text(event):
                    self.release(self.cursor.out)
                elif sieve is None or sieve.text(event):
                    ready.put(event)
                elif sieve.out:
                    self.put_all(sieve.take())
            elif type(event) is Start:
                if self.start(event):
                    self.release(self.cursor.out)
                elif sieve is None or sieve.start(event, self.marks & SIFTED != 0):
                    ready.put(event)
            elif type(event) is End:
                if self.end(event):
                    self.release(self.cursor.out)
                elif sieve is None or sieve.end(event):
                    ready.put(event)
            elif sieve is None or sieve.keeps(event):
                ready.put(event)
        return ready.size > 0

    def put_all(self, events: list[Event]) -> None:
        for event in events:
            self.ready.put(event)

    def finish(self) -> None:
        sieve, self.sieve = self.sieve, None
        if sieve is not None:
            sieve.finish()

    def continue_code(self) -> None:
        if self.code is not None and not self.code.advance():
            self.code = None
        self.release(self.cursor.out)

    def release(self, out: list[Event]) -> Index:
        sieve = self.sieve
        for event in out:
            if sieve is None or sieve.keeps(event):
                self.ready.put(event)
            elif sieve.out:
                self.put_all(sieve.take())
        out.clear()
        return 0

    def is_idle(self, text: Text) -> bool:
        """Whether it is only indentation, as a quarter of all events are."""
        if not text._is_spacing or self.sieve is None or self.rewrites_text:
            return False
        self.after = AFTER_OTHER
        return self.sieve.at_edge

    def watches_text(self) -> bool:
        return self.cursor.last_image is not None or self.rewrites_text

    def text(self, text: Text) -> bool:
        cursor = self.cursor
        if cursor.scope.keeps_lines and not cursor.scope.is_literal and break_lines(text, cursor):
            return True
        if text._is_blank():
            return False
        cursor.last_image = None
        if self.delimiters is None or cursor.scope.is_literal:
            return False
        characters: str = text.text
        may_open = "$" in characters or "\\" in characters
        return may_open and cursor.replace(self.delimiters.take_run(text, self.reader))

    def start(self, start: Start) -> bool:
        """Whether it is handled: the cursor's `out` then holds what to write, if anything."""
        tag = start._tag
        if (tag is BASE or tag is TEMPLATE) and self.reader.awaits_base:
            self.reader.resolve_urls(None, start)
            return True
        kind = KINDS[tag.id]
        after: Index = self.after
        if kind != INLINE and kind != LINK:
            self.after = AFTER_OTHER
        is_plain = kind == METADATA or tag.flags & FOREIGN != 0  # No mark makes it an idiom.
        marks: Index = 0
        if kind == SCRIPT or (is_plain and self.is_unshown()):
            self.marks = SIFTED  # Cheaper than finding out, since a sieve will hardly look.
        else:
            self.marks = marks = marks_of(start, CLASSES, ATTRIBUTES)
        if is_plain:
            if tag is MATH and self.maths(start, 0):
                return True
        else:
            if tag.id == 0:
                marks |= CUSTOM_ELEMENTS.get(tag.name, 0)
            if marks & ~SIFTED and self.by_mark(start, kind, marks):
                return True
            if marks & STYLED and (kind <= PARAGRAPH or kind == LINK or kind == HEADING):
                if self.by_style(start, kind, marks):
                    return True
            elif (marks or kind >= LINK or self.sheet is not None) and self.by_kind(
                start, kind, marks, 0
            ):
                return True
            if after == AFTER_PHRASE and not self.literals:
                part_words(self.last_text, start, self.reader)
            if marks & CODE_WRAPPER and (tag.flags & BLOCK or tag.id == 0):
                self.cursor.open_wrapper(start)
        if self.rewrites_text:
            self.guard_text(start, kind)
        self.cursor.depth += 1
        self.previous = start
        self.links += tag is A
        self.literals += kind == LITERAL
        return False

    def guard_text(self, start: Start, kind: Index) -> Index:
        """Note an element whose text is not prose."""
        tag = start._tag
        if kind == LITERAL or tag.flags & (FOREIGN | UNRENDERED):
            self.cursor.open_scope().is_literal = True
        elif TEXTLESS[tag.id] and self.cursor.scope.keeps_lines:
            self.cursor.open_scope().holds_text = False
        return 0

    def is_unshown(self) -> bool:
        return self.sieve is None or self.sieve.drops_all()

    def end(self, end: End) -> bool:
        self.cursor.depth -= 1
        if self.after != AFTER_OTHER:
            self.after = AFTER_OTHER if end._tag.flags & BLOCK else AFTER_PHRASE
        if end._tag is A and self.links:
            self.links -= 1
        elif self.literals and KINDS[end._tag.id] == LITERAL:
            self.literals -= 1
        return self.cursor.depth == self.cursor.scope.depth and self.cursor.close_scope()

    def by_mark(self, start: Start, kind: Index, marks: Index) -> bool:
        """The idioms that a class, an attribute or a custom element's name announces."""
        cursor = self.cursor
        if start._tag.flags & (TABLE_PART | UNRENDERED):
            return False
        if marks & DARK_THEME and idiom("themes").take_dark_twin(start, cursor):
            return True
        if kind == IMAGE:
            return False
        if marks & MATHS and kind != PRE and self.maths(start, marks):
            return True
        if marks & EDIT_LINK and idiom("permalinks").take_edit_link(start, self.reader):
            return True
        if marks & LATEXML and cursor.replace(idiom("latexml").take_part(start, self.reader)):
            return True
        if marks & EMBEDDED:
            return "*-*" not in self.spare and self.embed(start)
        if kind == LITERAL:
            return False
        may_be_control = marks & COPY_BUTTON or (marks & BESIDE_CODE and cursor.in_wrapper())
        if may_be_control and idiom("code_wrappers").take_beside_code(start, marks, cursor):
            return True
        if kind == DIV and marks & CODE_ROOTS:
            self.code = idiom("code_wrappers").block_without_pre(start, marks, cursor)
        return self.code is not None

    def by_style(self, start: Start, kind: Index, marks: Index) -> bool:
        """What `by_kind` does, and then what the style says about lines and blocks."""
        cursor = self.cursor
        style: Index = style_of(start)
        depth: Index = cursor.depth
        is_handled = self.by_kind(start, kind, marks, style)
        if is_handled and cursor.depth == depth:  # It was taken whole.
            return True
        cursor.depth = depth
        if style & KEEPS_LINES or (style & JOINS_LINES and cursor.scope.keeps_lines):
            cursor.open_scope().keeps_lines = style & KEEPS_LINES != 0
            self.rewrites_text = True
        # A letter that floats, as a drop cap does, is still a part of its word.
        if style & (BLOCKED | FLOATS) == BLOCKED and (kind == INLINE or kind == LINK):
            self.links += kind == LINK and not is_handled
            return as_block(start, is_handled, cursor)
        cursor.depth += is_handled
        return is_handled

    def by_kind(self, start: Start, kind: Index, marks: Index, style: Index) -> bool:
        if kind == LINK:
            return self.link(start, marks)
        if kind == INLINE:
            if marks & FONT_CLASS or style & EMPHASES or self.sheet is not None:
                return bool(idiom("styles").restyle(start, self.sheet, self.cursor))
        elif kind == DIV:
            if style & KEEPS_SPACES and style & MONOSPACE:  # Pasted from an editor.
                return self.begin_code(start, True)
        elif kind == PARAGRAPH:
            if marks & FONT_CLASS:
                return bool(idiom("styles").restyle(start, None, self.cursor))
            if style & WORD_ITEM or marks & WORD_STYLE or self.sheet is not None:
                return bool(idiom("office").paragraph(start, self.sheet is not None, self.cursor))
        elif kind == ITEM:
            return bool(marks & CHECKED and idiom("office").task(start, self.cursor))
        elif kind == ORDINARY:
            if marks & STYLED and start._tag.flags & TABLE_PART:
                # What is for reading goes straight to a writer, which reads the style itself.
                is_for_reading = self.sieve is not None and self.sieve.for_reading
                return not is_for_reading and bool(idiom("styles").realign(start, self.cursor))
            return bool(marks & DOCS_LIST and idiom("office").list_part(start, self.cursor))
        else:
            return self.by_rare_kind(start, kind, marks)
        return False

    def by_rare_kind(self, start: Start, kind: Index, marks: Index) -> bool:
        cursor = self.cursor
        if kind == SCRIPT:
            return self.script(start)
        if kind == IMAGE:
            if marks & TEX_IMAGE and self.maths(start, TEX_IMAGE):
                return True
            return show_once(start, marks, cursor)
        if kind == PRE:
            is_gutter = marks & BESIDE_CODE and idiom("code_wrappers").take_numbers(start, cursor)
            return bool(is_gutter) or self.begin_code(start, True)
        if kind == EMBED:
            return self.embed(start)
        if kind == SHADOW:  # A browser shows the content of this one, in its parent.
            return start._has("shadowrootmode") and cursor.rewrite([], list)
        if kind == TABLE:
            in_wrapper = marks & CODE_WRAPPER != 0 or cursor.in_wrapper()
            is_code = idiom("code_tables").is_code_table(cursor, in_wrapper)
            return bool(is_code) and self.begin_code(start, False)
        if kind == BUTTON and (cursor.in_wrapper() or value_contains(start, "class", "copy")):
            return idiom("controls").take_code_control(start, self.reader, None) is not None
        self.take_note(start, kind)
        return False

    def take_note(self, start: Start, kind: Index) -> None:
        """Of an element that passes, but bears on what follows."""
        cursor = self.cursor
        if kind == HEADING:
            scope = cursor.open_scope()
            scope.heading = start
            scope.before_heading = self.previous
        elif kind == NOSCRIPT:
            cursor.open_scope().in_noscript = True
        elif kind == PICTURE:
            cursor.open_scope().in_picture = True
        elif kind == SOURCE and cursor.scope.in_picture:
            offer_source(start, cursor.scope)
        elif kind == STYLE:
            for opening in DOCS_SHEETS:
                if self.text_opens_with(opening, 32):
                    self.sheet = idiom("styles").exported_styles(self.reader.peek_text())

    def text_opens_with(self, wanted: str, within: Index) -> bool:
        text = self.reader.peek()
        return type(text) is Text and opens_with(text, wanted, within)

    def begin_code(self, start: Start, verbatim: bool) -> bool:
        self.cursor.last_image = None
        self.code = idiom("code_wrappers").block(start, verbatim, self.cursor)
        return True

    def link(self, start: Start, marks: Index) -> bool:
        if (
            (self.cursor.scope.heading is not None or marks & PERMALINKS)
            and value_contains(start, "href", "#")
            and idiom("permalinks").take_permalink(start, marks, self.cursor)
        ):
            return True
        if self.sheet is not None and value_starts_with(start, "href", GOOGLE_REDIRECT):
            self.links += 1
            return self.cursor.rewrite([idiom("office").without_redirect(start)], None)
        return False

    def embed(self, start: Start) -> bool:
        return start._tag.name not in self.spare and self.cursor.replace(
            idiom("embeds").take_embed(start, self.reader, self.links > 0)
        )

    def script(self, start: Start) -> bool:
        if value_starts_with(start, "type", "math/tex"):
            return self.maths(start, 0)
        if (
            TYPESETTERS.in_value(start, "src")
            or self.text_opens_with("MathJax", 48)
            or (self.delimiters is not None and self.text_opens_with("renderMathInElement", 512))
        ):
            self.delimiters = self.delimiters or idiom("delimiters").Delimiters()
            self.rewrites_text = True
            self.delimiters.configure(self.reader.peek_text() + start.get("onload", ""))
        return False

    def maths(self, start: Start, marks: Index) -> bool:
        if self.cursor.replace(idiom("maths").take_maths(start, marks, self.reader)):
            self.cursor.last_image = None
            return True
        if start._tag is MATH and self.on_warning is not None:
            on_warning, self.on_warning = self.on_warning, None
            on_warning(
                "window: a formula is too large to be turned into TeX, and is left as MathML; "
                "raise the window limit"
            )
        return False
