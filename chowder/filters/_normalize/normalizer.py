"""The loop of `normalize`: it lets ordinary events pass, and hands each idiom to its module."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from chowder._aliases import Index
from chowder._events import End, Event, Start, Text, tag_named, tag_table
from chowder._style import (
    BOLD,
    ITALIC,
    KEEPS_SPACES,
    LOWERED,
    MONOSPACE,
    NOT_BOLD,
    NOT_ITALIC,
    RAISED,
    STRUCK,
    WORD_ITEM,
    WRAPS_SPACES,
    style_of,
)
from chowder._words import Words, opens_with, value_contains, value_starts_with
from chowder.filters._normalize import idioms
from chowder.filters._normalize.code import CodeBlock
from chowder.filters._normalize.code_tables import is_code_table
from chowder.filters._normalize.controls import (
    take_code_control,
    take_edit_link,
    take_gutter,
    take_permalink,
)
from chowder.filters._normalize.embeds import PLAYERS, take_embed
from chowder.filters._normalize.idioms import ATTRIBUTES, CLASSES, CUSTOM_ELEMENTS
from chowder.filters._normalize.images import (
    are_twins,
    better_source,
    emoji_text,
    noscript_replaces,
    with_real_source,
)
from chowder.filters._normalize.languages import language_of
from chowder.filters._normalize.reader import Reader
from chowder.filters._preset import Sieve
from chowder.limits import Limits
from chowder.tags import BLOCK, FOREIGN, HEADINGS, TABLE_PART
from chowder.visibility import is_hidden

if TYPE_CHECKING:
    from chowder.filters._normalize.delimiters import Delimiters
    from chowder.filters._normalize.office import FlatLists

(
    ORDINARY, LINK, SPAN, DIV, ITEM, PARAGRAPH, EMPHASIS, HEADING, IMAGE, PICTURE, SOURCE, NOSCRIPT,
    SCRIPT, STYLE, PRE, TABLE, BUTTON, EMBED, LITERAL, BASE, TEMPLATE, ROOT,
) = range(22)  # fmt: skip
KINDS = bytes(
    tag_table(
        {
            "a": LINK,
            "span font": SPAN,
            "div figure": DIV,
            "li": ITEM,
            "p": PARAGRAPH,
            "b strong i em u": EMPHASIS,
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
            "code kbd samp tt textarea title select xmp listing plaintext": LITERAL,
            "base": BASE,
            "template": TEMPLATE,
            "html head body meta link": ROOT,
        },
        ORDINARY,
    )
)
A = tag_named("a")
MATH = tag_named("math", "math")
STYLE_ELEMENTS = (
    (BOLD, "strong"),
    (ITALIC, "em"),
    (STRUCK, "s"),
    (RAISED, "sup"),
    (LOWERED, "sub"),
    (MONOSPACE, "code"),
)
MEANINGFUL_STYLES = BOLD | ITALIC | STRUCK | RAISED | LOWERED | MONOSPACE
# How the style sheet of a document exported from Google Docs can begin.
DOCS_SHEETS = ("lst-kix_", "ol{margin:0;padding:0}table td", "themes.googleusercontent.com/fonts")
GOOGLE_REDIRECT = "https://www.google.com/url?"
PERMALINKS = idioms.PERMALINK | idioms.MAYBE_PERMALINK
MATHS = idioms.FORMULA | idioms.MATHJAX_OUTPUT | idioms.TEX_SOURCE
# A wrapper further out than this is a part of the page, not of the code block.
FARTHEST_WRAPPER = 8


def normalized(normalizer: Normalizer, sieve: Sieve | None) -> Iterator[Event]:
    reader = normalizer.reader
    out = normalizer.out
    while True:
        event = reader.read()
        if event is None:
            break
        if normalizer.passes(event):
            if sieve is None or sieve.keeps(event):
                yield event
            elif sieve.out:
                yield from sieve.take()
        elif out:
            for event in out:
                if sieve is None or sieve.keeps(event):
                    yield event
                elif sieve.out:
                    yield from sieve.take()
            out.clear()
    if sieve is not None:
        sieve.finish()


class Scope:
    """What holds within an open element. Few elements have one; the rest share an ancestor's."""

    def __init__(self, outer: Scope | None, depth: Index) -> None:
        self.outer = outer
        self.depth = depth
        self.closers: list[Event] | None = None  # To write for the element's end.
        self.lists: FlatLists | None = None
        self.source: Start | None = None  # The best so far, in a `picture`.
        self.heading: Start | None = None
        self.before_heading: Start | None = None
        self.wrapper: Start | None = None
        self.wrapper_depth = 0
        self.label = ""  # The language that a label in the wrapper named.
        self.in_picture = self.in_noscript = self.in_template = self.is_literal = False
        if outer is not None:
            self.heading = outer.heading
            self.before_heading = outer.before_heading
            self.wrapper_depth = outer.wrapper_depth
            self.in_noscript = outer.in_noscript
            self.in_template = outer.in_template
            self.is_literal = outer.is_literal


class Normalizer:
    """When `passes` says no, `out` holds what to write instead, which may be nothing.

    A handler that returns False has dealt with the element: it has either taken it whole from the
    reader, or opened a scope for it.
    """

    def __init__(
        self,
        events: Iterator[Event],
        spare: frozenset[str],
        limits: Limits,
        on_warning: Callable[[str], object] | None,
        honor_base: bool,
    ) -> None:
        if not isinstance(limits, Limits):
            raise TypeError(f"limits must be a Limits, not {type(limits).__name__}")
        self.reader = Reader(events, limits)
        self.spare = spare
        self.on_warning = on_warning
        self.honor_base = honor_base
        self.out: list[Event] = []
        self.depth = 0
        self.scope = Scope(None, -1)
        self.links = 0
        self.previous: Start | None = None
        self.code: CodeBlock | None = None
        self.last_image: Start | None = None  # With no text since.
        self.last_image_in_noscript = False
        self.lists: FlatLists | None = None  # Left open for the sibling that comes next.
        self.sheet: Words | None = None
        self.delimiters: Delimiters | None = None

    def passes(self, event: Event) -> bool:
        if self.code is not None:
            if not self.code.feed(event):
                self.code = None
            return False
        if type(event) is Text:
            return (self.last_image is None and self.delimiters is None) or self.text(event)
        if type(event) is Start:
            return self.start(event)
        if type(event) is End:
            return self.end(event)
        return True

    def text(self, text: Text) -> bool:
        if text._is_blank():
            return True
        self.last_image = None
        if self.delimiters is None or self.scope.is_literal:
            return True
        return self.replace(self.delimiters.take_run(text, self.reader))

    def start(self, start: Start) -> bool:
        tag = start._tag
        if tag.flags & FOREIGN:
            passes = self.foreign(start)
        else:
            kind = KINDS[tag.id]
            marks: Index = 0
            if start._has_attributes() and kind != ROOT:
                marks = CLASSES.in_class(start)
                if SPAN <= kind <= ITEM:
                    marks |= ATTRIBUTES.in_names(start)
            if tag.id == 0:
                marks |= CUSTOM_ELEMENTS.get(tag.name, 0)
            passes = (not marks or self.marked(start, kind, marks)) and self.by_kind(
                start, kind, marks
            )
        if passes:
            self.depth += 1
            self.previous = start
            self.links += tag is A
        return passes

    def end(self, end: End) -> bool:
        scope = self.scope
        self.depth -= 1
        if end._tag is A and self.links:
            self.links -= 1
        if scope.depth != self.depth or scope.outer is None:
            return True
        closers, lists = scope.closers, scope.lists
        while scope.outer is not None and scope.depth == self.depth:
            scope = scope.outer
        self.scope = scope
        if lists is not None:
            return self.end_list_part(lists)
        return self.replace(closers)

    def open_scope(self) -> Scope:
        """For the element whose start is at hand."""
        if self.scope.depth != self.depth:
            self.scope = Scope(self.scope, self.depth)
        return self.scope

    def rewrite(self, openers: list[Event], closers: list[Event] | None) -> bool:
        """Write `openers` for the start at hand, and `closers`, if given, for its end."""
        self.open_scope().closers = closers
        self.depth += 1
        self.out += openers
        return False

    def replace(self, events: list[Event] | None) -> bool:
        if events is None:
            return True
        self.out += events
        return False

    def taken(self) -> bool:
        """Forget a scope that was opened for an element whose end will not be seen."""
        if self.scope.depth == self.depth and self.scope.outer is not None:
            self.scope = self.scope.outer
        return False

    def marked(self, start: Start, kind: Index, marks: Index) -> bool:
        """The idioms that a class or an attribute announces."""
        tag = start._tag
        reader = self.reader
        if tag.flags & TABLE_PART or kind == IMAGE or (self.lists is not None):
            return True
        if marks & MATHS and kind != PRE and not self.replace(self.maths(start, marks)):
            return False
        if marks & idioms.EDIT_LINK and take_edit_link(start, reader):
            return False
        if kind == PRE:
            return not (marks & idioms.GUTTER_BLOCK and take_gutter(start, reader))
        if kind == LITERAL:
            return True
        if not self.beside_code(start, marks):
            return False
        if kind == DIV and (
            marks & idioms.CODE_LINES or (marks & idioms.MAYBE_CODE_LINES and self.line_follows())
        ):
            return self.begin_code(start, False)
        if marks & idioms.CODE_WRAPPER and (tag.flags & BLOCK or tag.id == 0):
            scope = self.open_scope()
            scope.wrapper = start
            scope.wrapper_depth = self.depth + 1
        return True

    def in_wrapper(self) -> bool:
        return 0 < self.scope.wrapper_depth > self.depth - FARTHEST_WRAPPER

    def beside_code(self, start: Start, marks: Index) -> bool:
        if not self.in_wrapper():
            return not marks & idioms.COPY_BUTTON or (
                take_code_control(start, self.reader, None) is None
            )
        if marks & idioms.GUTTER and not marks & idioms.CODE_WRAPPER:
            return not take_gutter(start, self.reader)
        if not marks & (idioms.COPY_BUTTON | idioms.CODE_CONTROL):
            return True
        label = take_code_control(start, self.reader, self.outer_language())
        scope: Scope | None = self.scope
        while label and scope is not None and scope.wrapper is None:
            scope = scope.outer
        if label and scope is not None:
            scope.label = label
        return label is None

    def outer_language(self) -> str:
        scope: Scope | None = self.scope
        label = ""
        while scope is not None and scope.depth >= self.depth - FARTHEST_WRAPPER:
            if scope.wrapper is not None:
                language: str = language_of(scope.wrapper)
                if language:
                    return language
                label = label or scope.label
            scope = scope.outer
        return label

    def line_follows(self) -> bool:
        child = self.reader.next_start()
        return child is not None and child.name == "div" and child.get("class") == "line"

    def begin_code(self, start: Start, verbatim: bool) -> bool:
        self.code = CodeBlock(start, verbatim, self.outer_language(), self.reader, self.out)
        self.last_image = None
        return self.taken()

    def by_kind(self, start: Start, kind: Index, marks: Index) -> bool:
        if kind == LINK:
            return self.link(start, marks)
        if kind == SPAN or kind == EMPHASIS:
            return not start._has_attributes() or self.styled(start)
        if kind == DIV:
            style = style_of(start)
            is_editor_paste = style & KEEPS_SPACES and style & MONOSPACE
            return not is_editor_paste or self.begin_code(start, True)
        if kind == ITEM:
            return not marks & idioms.CHECKED or self.task(start)
        if kind == PARAGRAPH:
            return not start._has_attributes() or self.paragraph(start, marks)
        if kind == ORDINARY:
            if marks and marks & idioms.DOCS_LIST:
                return self.list_part(start)
            return start._tag.id != 0 or self.custom(start)
        return self.rare_kind(start, kind, marks)

    def rare_kind(self, start: Start, kind: Index, marks: Index) -> bool:
        if kind == SCRIPT:
            return self.script(start)
        if kind == IMAGE:
            return self.image(start, marks)
        if kind == HEADING:
            scope = self.open_scope()
            scope.heading = start
            scope.before_heading = self.previous
        elif kind == PRE:
            return self.begin_code(start, True)
        elif kind == TABLE and is_code_table(self.reader, self.in_wrapper()):
            return self.begin_code(start, False)
        elif kind == BUTTON and (self.in_wrapper() or value_contains(start, "class", "copy")):
            return take_code_control(start, self.reader, None) is None or self.taken()
        elif kind == EMBED:
            return self.embed(start)
        elif kind == NOSCRIPT:
            self.open_scope().in_noscript = True
        elif kind == PICTURE:
            self.open_scope().in_picture = True
        elif kind == SOURCE and self.scope.in_picture:
            self.scope.source = better_source(self.scope.source, start)
        elif kind == STYLE:
            self.style_sheet()
        elif kind == TEMPLATE:
            self.open_scope().in_template = True
        elif kind == BASE and self.honor_base and not self.scope.in_template:
            return self.base(start)
        if self.delimiters is not None and (kind == LITERAL or kind == STYLE):
            self.open_scope().is_literal = True
        return True

    def foreign(self, start: Start) -> bool:
        if start._tag is MATH:
            return self.replace(self.maths(start, 0))
        if self.delimiters is not None and not self.scope.is_literal:
            self.open_scope().is_literal = True
        return True

    def custom(self, start: Start) -> bool:
        name = start._tag.name
        if name in PLAYERS:
            return "*-*" in self.spare or self.embed(start)
        if name not in ("amp-img", "amp-anim"):
            return True
        held = self.reader.take_element(start, 0)
        if held is None:
            return True
        self.reader.give_back([start.replace(name="img"), End("img")])
        return self.taken()

    def base(self, start: Start) -> bool:
        if not start._has("href"):
            return True
        from chowder.filters._absolute_urls import absolute_urls

        self.honor_base = False
        self.reader.give_back([start])
        self.reader.pass_through(absolute_urls)
        return False

    def link(self, start: Start, marks: Index) -> bool:
        scope = self.scope
        if (scope.heading is not None or marks & PERMALINKS) and value_contains(start, "href", "#"):
            targets = [each for each in (scope.heading, scope.before_heading) if each is not None]
            if take_permalink(start, self.reader, marks, targets):
                return False
        if self.sheet is not None and value_starts_with(start, "href", GOOGLE_REDIRECT):
            from chowder.filters._normalize.office import without_redirect

            self.links += 1
            return self.rewrite([without_redirect(start)], None)
        return True

    def styled(self, start: Start) -> bool:
        """Emphasis that is given by a style, or taken away by one."""
        style = style_of(start)
        if self.sheet is not None:
            style |= self.sheet.in_class(start) & MEANINGFUL_STYLES | WRAPS_SPACES
        if not style & (MEANINGFUL_STYLES | NOT_BOLD | NOT_ITALIC):
            return True
        name = start._tag.name
        is_bold, is_italic = name in ("b", "strong"), name in ("i", "em")
        undone = (is_bold and style & NOT_BOLD) or (is_italic and style & NOT_ITALIC)
        if is_bold or self.scope.heading is not None:
            style &= ~BOLD
        if is_italic:
            style &= ~ITALIC
        # On the web a typewriter font is mostly a look. In Google Docs it is all there is for code.
        if not style & WRAPS_SPACES:
            style &= ~MONOSPACE
        if not undone and not style & MEANINGFUL_STYLES:
            return True
        openers = [start.replace(name="span") if undone else start]
        openers += [Start(element) for flag, element in STYLE_ELEMENTS if style & flag]
        return self.rewrite([*openers], [opener._tag.end() for opener in reversed(openers)])

    def style_sheet(self) -> None:
        text = self.reader.peek()
        if type(text) is not Text:
            return
        for opening in DOCS_SHEETS:
            if opens_with(text, opening, 32):
                from chowder.filters._normalize.office import exported_styles

                self.sheet = exported_styles(self.reader.peek_text())
                return

    def paragraph(self, start: Start, marks: Index) -> bool:
        if style_of(start) & WORD_ITEM:
            return self.list_part(start)
        name = None
        if marks and marks & idioms.WORD_STYLE:
            name = idioms.WORD_STYLES.get(start.get("class", "").lower())
        elif self.sheet is not None and "title" in start.get("class", "").split():
            name = "h1"
        if name is None:
            return True
        if name == "h1":
            self.open_scope().heading = start
        return self.rewrite([start.replace(name=name)], [End(name)])

    def list_part(self, start: Start) -> bool:
        from chowder.filters._normalize.office import FlatLists, is_list_part

        if not is_list_part(start):
            return True
        lists, self.lists = self.lists or FlatLists(), None
        self.open_scope().lists = lists
        return self.rewrite(lists.add(start, self.reader), None)

    def end_list_part(self, lists: FlatLists) -> bool:
        from chowder.filters._normalize.office import is_list_part

        if not is_list_part(self.reader.next_start()):
            return self.replace(lists.close())
        self.reader.take_blanks()
        self.lists = lists
        return False

    def task(self, start: Start) -> bool:
        if start.get("role") != "checkbox":
            return True
        attrs = {"type": "checkbox"}
        if start.get("aria-checked") == "true":
            attrs["checked"] = ""
        box = self.reader.next_start()  # Google Docs draws it as a picture.
        if box is not None and box.name == "img" and box._has("aria-roledescription"):
            self.reader.take_blanks()
            self.reader.read()
            self.reader.take_element(box)
        return self.rewrite([start, Start("input", attrs), End("input")], None)

    def image(self, start: Start, marks: Index) -> bool:
        if marks and not self.image_as_text(start, marks):
            return False
        scope = self.scope
        image = with_real_source(start, scope.source)
        last = self.last_image
        if last is not None and self.last_image_in_noscript != scope.in_noscript:
            is_extra = are_twins(last, image)
        else:
            is_extra = False
        if is_extra or (image is start and noscript_replaces(image, self.reader)):
            self.last_image = None
            return self.reader.take_element(start) is None
        self.last_image = image
        self.last_image_in_noscript = scope.in_noscript
        return image is start or self.rewrite([image], None)

    def image_as_text(self, start: Start, marks: Index) -> bool:
        if marks & idioms.TEX_IMAGE:
            return self.replace(self.maths(start, idioms.TEX_IMAGE))
        emoji = emoji_text(start) if marks & idioms.EMOJI and not is_hidden(start) else None
        if emoji is None or self.reader.take_element(start) is None:
            return True
        return self.replace([emoji])

    def embed(self, start: Start) -> bool:
        if start._tag.name in self.spare:
            return True
        return self.replace(take_embed(start, self.reader, self.links > 0)) or self.taken()

    def script(self, start: Start) -> bool:
        if value_starts_with(start, "type", "math/tex"):
            return self.replace(self.maths(start, 0))
        if start._has("src"):
            typesets = value_contains(start, "src", "mathjax") or value_contains(
                start, "src", "/auto-render."
            )
        else:
            text = self.reader.peek()
            typesets = type(text) is Text and opens_with(text, "MathJax", 48)
        if typesets:
            from chowder.filters._normalize.delimiters import Delimiters

            self.delimiters = self.delimiters or Delimiters()
            self.delimiters.configure(self.reader.peek_text() + start.get("onload", ""))
        if self.delimiters is not None:
            self.open_scope().is_literal = True
        return True

    def maths(self, start: Start, marks: Index) -> list[Event] | None:
        from chowder.filters._normalize.maths import take_maths

        events = take_maths(start, marks, self.reader)
        if events is not None:
            self.last_image = None
        elif start._tag is MATH and self.on_warning is not None:
            self.on_warning(
                "window: a formula is too large to be turned into TeX, and is left as MathML; "
                "raise the window limit"
            )
            self.on_warning = None
        return events
