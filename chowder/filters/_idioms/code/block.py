"""A code block, however it is marked up, as `<pre><code class="language-x">` and plain text."""

from chowder._core.aliases import Index
from chowder._core.style import hidden, is_hidden, style_of
from chowder._core.style_flags import HIDING, UNSELECTABLE
from chowder._core.tags import BLOCK, FOSTERS, PREFORMATTED, TABLE_CELL, UNRENDERED
from chowder._core.words import marks_of, value_contains
from chowder._events import End, Event, Raw, Start, Text, tag_named
from chowder._rewriter.rewriter import Rewriter
from chowder.filters._idioms.code.classes import (
    ATTRIBUTES,
    CLASSES,
    CONTROL,
    FOLDED,
    GUTTER,
    GUTTER_CELL,
    LINE,
    POPUP,
)
from chowder.filters._idioms.code.controls import (
    take_code_control,
    take_gutter,
    take_marked_control,
)
from chowder.filters._idioms.code.languages import language_of

BR = tag_named("br")
BUTTON = tag_named("button")
CODE = tag_named("code")
IMG = tag_named("img")
LI = tag_named("li")
PRE = tag_named("pre")
SPAN = tag_named("span")
HIDDEN_SPAN = hidden(Start("span"))
PIECE_SIZE = 1 << 15
LONGEST_TITLE = 256  # Past this much text, an element that names a language is part of the code.

# What an open element is.
IS_LINE = 1 << 0  # It is a line even when empty.
IS_BLOCK = 1 << 1
IS_FRAME = 1 << 2  # Of a table: white space directly in it means nothing.
HIDES = 1 << 3
# These hold for its descendants as well.
VERBATIM = 1 << 4
SILENT = 1 << 5
ONE_LINE = 1 << 6
IN_CODE = 1 << 7


def is_medium_line(span: Start) -> bool:
    """Medium's paragraphs of code have nothing to tell them by but ids of four hex digits."""
    name: str = span.get("id", "")
    return len(name) == 4 and not name.strip("0123456789abcdef") and span._has("class")


def is_clickable(start: Start) -> bool:
    return (
        start._tag is BUTTON or start._has("onclick") or value_contains(start, "style", "pointer")
    )


class CodeBlock:
    """Takes the events after `root`, up to its end, and writes the plain block."""

    def __init__(self, root: Start, verbatim: bool, language: str, rewriter: Rewriter) -> None:
        self.root = root
        self.language = language_of(root) or language
        self.rewriter = rewriter
        self.out: list[Event] = []
        self.open: list[int] = []
        self.state = VERBATIM if verbatim else 0
        # Where spaces would collapse, generators write no-break ones.
        self.plain_spaces = not verbatim
        self.parts: list[str] = []
        self.size = 0
        self.started = False
        self.seen_code = self.after_code = False
        self.at_line_start = True
        self.line_is_empty = True
        self.owes_newline = False
        self.after_block = True
        self.after_box = False  # A true block, which unlike a line's span needs no `br`.
        self.in_hidden = False
        self.before_hidden = (True, False)

    def advance(self) -> bool:
        """Read on until there is something to write. Whether the block goes on."""
        goes_on = True
        while goes_on and not self.out:
            event = self.rewriter.read()
            goes_on = event is not None and self.feed(event)
        self.rewriter.replace(self.out)
        self.out = []
        return goes_on

    def feed(self, event: Event) -> bool:
        if type(event) is Text:
            self.after_code = False
            self.text(event.text)
        elif type(event) is Start:
            self.start(event)
        elif type(event) is End:
            if not self.open:
                self.flush()
                self.out += [CODE.end(), PRE.end()]
                return False
            self.end()
            self.after_code = event._tag is CODE and not self.open
        elif type(event) is Raw:
            self.flush()
            self.out.append(event)
        return True

    def text(self, text: str) -> None:
        if self.state & SILENT or not text:
            return
        is_layout = self.state & IS_FRAME or (
            not self.state & VERBATIM and (self.after_block or "\n" in text)
        )
        if is_layout and not text.strip(" \t\n\r"):
            return
        if self.state & ONE_LINE:
            text = text.replace("\n", "")
        if self.plain_spaces:
            text = text.replace("\xa0", " ").replace("\u200b", "")
        self.after_block = False
        if text:
            self.write(text)

    def write(self, text: str) -> None:
        # A newline after a line's element is that line's own, not an empty line.
        if self.owes_newline and text[0] != "\n":
            self.parts.append("\n")
        self.owes_newline = self.line_is_empty = False
        self.at_line_start = text[-1] == "\n"
        self.parts.append(text)
        self.size += len(text)
        if self.size >= PIECE_SIZE:
            self.flush()

    def start(self, start: Start) -> None:
        tag = start._tag
        state = self.state & (VERBATIM | SILENT | ONE_LINE | IN_CODE) | (
            IN_CODE if tag is CODE else 0
        )
        marks: Index = marks_of(start, CLASSES, ATTRIBUTES)
        if tag.flags & UNRENDERED or marks & POPUP:
            state |= SILENT
        if not state & SILENT:
            if (tag is BUTTON or not self.open) and self.is_control(start):
                return
            if tag is BUTTON:
                marks |= CONTROL
            elif tag is SPAN and not self.open and is_medium_line(start):
                marks |= LINE
            style = style_of(start)
            if (marks or style & UNSELECTABLE) and self.takes(start, marks, style):
                return
            if tag is CODE and self.seen_code and not self.open and self.is_new_line(start):
                self.begin_line(not self.at_line_start)
            if tag is CODE or tag is PRE or (marks & LINE and not self.size):
                self.learn_language(start)
            if style & HIDING and not self.in_hidden:
                state |= self.hide()
            state |= self.lay_out(start, marks)
        self.open.append(self.state)
        self.state = state

    def is_control(self, start: Start) -> bool:
        """Take one in any language: it stands beside the `code` element, or says what it is."""
        if start._tag is CODE or not is_clickable(start):
            return False
        is_beside = not self.state & IN_CODE and (self.seen_code or not self.size)
        return take_marked_control(start, self.rewriter, is_beside)

    def is_new_line(self, code: Start) -> bool:
        """Another version of the same example, or an element for each line, as WeChat has."""
        return self.after_code or bool(language_of(code))

    def takes(self, start: Start, marks: Index, style: Index) -> bool:
        """Take the element if it is a gutter or a control."""
        tag = start._tag
        if marks & LINE or tag is CODE:
            return False
        is_gutter = marks & GUTTER or (marks & GUTTER_CELL and tag.flags & TABLE_CELL)
        if (is_gutter or style & UNSELECTABLE) and take_gutter(start, self.rewriter):
            return True
        if not marks & CONTROL:
            return False
        # Within a line, `lang` or `copy` may be the class of a token.
        is_apart = tag.flags & BLOCK or tag is BUTTON
        if not is_apart and self.seen_code:
            return False
        label = take_code_control(start, self.rewriter, self.language)
        self.language = self.language or label or ""
        return label is not None

    def learn_language(self, start: Start) -> None:
        if self.started or self.seen_code or self.size > LONGEST_TITLE:
            return
        self.seen_code = start._tag is CODE
        language = language_of(start)
        if not language:
            return
        before = "".join(self.parts).strip()
        if not before or not self.language:
            self.language = language
        if (
            self.owes_newline or self.at_line_start
        ) and before.lower() == language.lower():  # A title bar.
            self.parts.clear()
            self.owes_newline = False
            self.at_line_start = True

    def lay_out(self, start: Start, marks: Index) -> Index:
        tag = start._tag
        state: Index = VERBATIM if marks & LINE or tag.flags & PREFORMATTED else 0
        if marks & FOLDED:
            state |= ONE_LINE
        if tag is BR:
            self.write("\n\n" if self.owes_newline and self.after_box else "\n")
        elif tag is IMG and not start.get("alt", "").isascii():  # An emoji.
            self.text(start.get("alt", ""))
        elif tag.flags & TABLE_CELL:
            self.after_block = True
            if not self.at_line_start and not self.owes_newline:
                self.write("\t")
            return state | IS_LINE if marks & LINE else state
        elif tag.flags & BLOCK:
            self.after_block = True
            self.begin_line(not self.at_line_start)
            state |= IS_FRAME | IS_BLOCK if tag.flags & FOSTERS else IS_BLOCK
        elif marks & LINE:
            self.begin_line(False)
        return state | IS_LINE if marks & LINE or tag is LI else state

    def begin_line(self, by_force: bool) -> None:
        if self.owes_newline or by_force:
            self.write("\n")
        self.line_is_empty = True

    def end(self) -> None:
        state = self.state
        self.state = self.open.pop()
        if state & (IS_LINE | IS_BLOCK):
            self.after_block = True
            self.after_box = state & IS_BLOCK != 0
            if not self.at_line_start or (state & IS_LINE and self.line_is_empty):
                self.owes_newline = True
        if state & HIDES:
            self.flush()
            self.out.append(End("span"))
            self.in_hidden = False
            self.at_line_start, self.owes_newline = self.before_hidden

    def hide(self) -> Index:
        """Whether hidden text is kept is for a preset to say."""
        self.flush()
        self.out.append(HIDDEN_SPAN)
        self.in_hidden = True
        self.before_hidden = (self.at_line_start, self.owes_newline)
        return HIDES

    def flush(self) -> None:
        if not self.started:
            self.started = True
            attrs = {"id": self.root.get("id", "")} if self.root._has("id") else {}
            pre = Start("pre", attrs)._placed_like(self.root)
            self.out.append(hidden(pre) if is_hidden(self.root) else pre)
            language = self.language
            self.out.append(Start("code", {"class": f"language-{language}"} if language else None))
        if self.parts:
            self.out.append(Text("".join(self.parts)))
            self.parts.clear()
            self.size = 0
