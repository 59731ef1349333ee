# cython: boundscheck=False, nonecheck=False
"""The leaf blocks, in which text ends up: paragraphs, headings, cells and code."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.buffer import Buffer
from chowder._core.tags import BLOCK as IS_BLOCK
from chowder._events import Start, Text
from chowder.writers._markdown._line import (
    CONTINUED,
    IN_HEADING,
    IN_PARAGRAPH,
    IN_PART,
    WITH_REFERENCES,
    WITH_SPACE_BREAKS,
    WITH_WRAPPING,
    code_text,
    display_width,
    ends_line,
    longest_run_of,
)
from chowder.writers._markdown.blocks import Blocks
from chowder.writers._markdown.notes import Anchors
from chowder.writers._markdown.options import Bounds, Options, is_language
from chowder.writers._markdown.phrases import Phrases
from chowder.writers._markdown.roles import BLOCK, BREAK, CODE, PARAGRAPH, PREFORMATTED
from chowder.writers._markdown.table import Table

LONGEST_UNDERLINE = 80
SEPARATORS = frozenset(",;|/·•»›")
LONGEST_SEPARATOR = 3  # In bytes.
HEADING_MARKS = ("", "# ", "## ", "### ", "#### ", "##### ", "###### ")

# For a block too large to hold, in which a longer run is then unlikely to turn up.
LONG_FENCE = 8
# It holds HTML that is to stay HTML.
HTML_BLOCK = Start("pre")
BLANKS = " \t\n\xa0"


class Flow:
    """Sends inline content, when it ends, into a paragraph, a heading or a table's cell."""

    def __init__(self, options: Options, bounds: Bounds, blocks: Blocks) -> None:
        self.options = options
        self.bounds = bounds
        self.blocks = blocks
        self.phrases = Phrases(options, bounds)
        self.escaped = Buffer()
        self.anchors = Anchors(options.is_djot, bounds)
        self.heading = 0  # Its level.
        self.words_before_heading = 0
        self.in_cell = False
        self.table: Table | None = None  # Whose cell that is.
        self.is_continued = False  # The block at hand was too large to hold, and is partly written.
        self.place = WITH_REFERENCES if options.has_references else 0
        self.paragraph_place = IN_PARAGRAPH
        if options.wrap:
            self.paragraph_place |= WITH_WRAPPING
        if options.breaks_with_spaces:
            self.paragraph_place |= WITH_SPACE_BREAKS

    def text_past_window(self, text: Text) -> int:
        """Write what is held as soon as that parts no word from its delimiters."""
        phrases = self.phrases
        word, space, rest = text.text.replace("\n", " ").partition(" ")
        if not phrases.line.gap and (space or not phrases.is_bare()):
            phrases.text(Text(word))
            if not space:
                return 0
            phrases.gap()
            text = Text(rest)
        self.write_part()
        return phrases.text(text)

    def make_room(self) -> int:
        line = self.phrases.line
        if line.size > self.bounds.window_bytes and (line.gap or self.phrases.is_bare()):
            self.write_part()
        return 0

    def leave_cell(self) -> int:
        """What is too large to hold as a cell goes on as blocks."""
        self.bounds.warn("table")
        self.in_cell = False
        self.phrases.break_markup = ""
        return 0 if self.table is None else self.table.interrupt()

    def write_part(self) -> int:
        phrases = self.phrases
        breaks = phrases.breaks
        if self.in_cell:
            self.leave_cell()
        self.write_block(IN_PART)
        self.is_continued = phrases.line.is_continued = True
        phrases.breaks = breaks
        return 0

    def line_break(self) -> int:
        phrases = self.phrases
        self.make_room()
        if self.in_cell:
            return phrases.line_break() if phrases.break_markup else phrases.gap()
        if self.heading:
            return phrases.gap()
        # Markdown has no empty line within a paragraph.
        return self.end_block() if phrases.breaks else phrases.line_break()

    def boundary(self) -> int:
        """The edge of a block that has no meaning of its own, such as a `div`."""
        return self.phrases.gap() if self.heading and not self.in_cell else self.end_block()

    def end_block(self) -> int:
        if self.in_cell:
            return self.line_break()
        if self.phrases.line.size:
            self.write_block(IN_PART if self.is_continued else 0)
        self.is_continued = self.phrases.line.is_continued = False
        return 0

    def write_block(self, place: Index) -> int:
        place |= self.place | (CONTINUED if self.is_continued else 0)
        if self.heading:
            return self.write_heading(place)
        if self.phrases.line.size <= LONGEST_SEPARATOR and self.is_between_items():
            self.blocks.out.write(" ")
            return self.phrases.move(self.blocks.out, place)
        if not (self.phrases.line.has_lines or self.options.wrap):
            if not self.is_continued:
                self.blocks.begin(PARAGRAPH, 1)
            return self.phrases.move(self.blocks.out, place | self.paragraph_place)
        self.phrases.move(self.escaped, place | self.paragraph_place)
        if self.options.wrap:
            from chowder.writers._markdown.wrapping import wrap

            width = self.options.wrap - self.blocks.indent()
            self.escaped.write(wrap(self.escaped.take(), width))
        if not self.is_continued:
            return self.blocks.write_block(PARAGRAPH, self.escaped)
        return self.blocks.write(self.escaped)

    def is_between_items(self) -> bool:
        """Whether the line is only a mark that parts two items, and would break their list."""
        if self.is_continued or self.options.wrap or not self.blocks.follows_item():
            return False
        return not self.phrases.ends and self.phrases.line.text_from(0) in SEPARATORS

    def write_heading(self, place: Index) -> int:
        is_underlined = self.options.underlines and self.heading <= 2 and not place & IN_PART
        self.phrases.end_styles()
        if not self.is_continued:
            line = self.phrases.line
            self.anchors.add_heading(line, self.words_before_heading, self.phrases.words)
            if self.blocks.observer is not None:
                self.blocks.observer.heading(self.heading, self.words_before_heading)
        self.phrases.move(self.escaped, place | (IN_PARAGRAPH if is_underlined else IN_HEADING))
        if not self.is_continued:
            self.blocks.begin(BLOCK, 2)
            self.blocks.out.write(HEADING_MARKS[0 if is_underlined else self.heading])
        if is_underlined:
            title = self.escaped.take()
            width = max(3, min(display_width(title), LONGEST_UNDERLINE))
            self.escaped.write(f"{title}\n{'=-'[self.heading - 1] * width}")
        return self.blocks.write(self.escaped)

    def begin_cell(self, table: Table) -> int:
        self.end_block()
        self.in_cell = True
        self.table = table
        if self.options.raw_html and not self.options.is_djot:
            self.phrases.break_markup = "<br>"
        return 0

    def take_cell(self, table: Table) -> str:
        if not self.in_cell:  # It was too large to hold, so it became paragraphs.
            self.end_block()
            return ""
        self.in_cell = False
        self.phrases.break_markup = ""
        return table.take_cell(self.place) if self.phrases.line.size else ""

    def raw(self, text: str) -> int:
        self.make_room()
        if self.in_cell:
            text = text.strip("\n").replace("\n", self.phrases.break_markup or " ")
            text = text.replace("\\|", "|").replace("|", "\\|" if self.options.is_djot else "|")
        elif self.heading:
            text = text.replace("\n", " ")
        if not text:
            return 0
        return (
            self.phrases.text(Text(text)) if self.phrases.code_depth else self.phrases.markup(text)
        )

    def formula(self, start: Start, text: str) -> int:
        self.make_room()
        if "tex" not in start.get("class", "").split():
            return self.phrases.text(Text(text))
        from chowder.writers._markdown.maths import spell_maths

        is_block = start.get("display") == "block" and not (self.in_cell or self.heading)
        markup = spell_maths(text, is_block, self.options.is_djot)
        if is_block:
            self.end_block()
        if markup:
            self.phrases.markup(markup)
        return self.end_block() if is_block else 0

    def code_line(self, code: str) -> int:
        """A code block of one line in a cell."""
        phrases = self.phrases
        count, phrases.wanted_count = phrases.wanted_count, 0
        phrases.change_code(1)
        phrases.text(Text(code))
        self.line_break()
        phrases.wanted_count = count
        return phrases.change_code(-1)


class CodeBlock:
    """It is held until it ends, since its fence must be longer than any inside it."""

    def __init__(self, options: Options, bounds: Bounds, blocks: Blocks) -> None:
        self.options = options
        self.bounds = bounds
        self.blocks = blocks
        self.held = Buffer()
        self.most_held = bounds.window_bytes
        self.language = ""
        self.wants_new_line = False
        self.is_begun = False
        self.is_html = False
        self.is_indented = False
        self.fence = ""

    def describe(self, start: Start) -> int:
        self.is_html = start is HTML_BLOCK
        self.language = "=html" if self.is_html else ""
        return self.note_language(start)

    def note_language(self, start: Start) -> int:
        for name in start.get("class", "").split():
            if name.startswith("language-") and not self.language and is_language(name[9:]):
                self.language = name[9:]
        return 0

    def start(self, start: Start, role: Index) -> int:
        if role == BREAK:
            self.held.write("\n")
        elif role == CODE and not self.language:
            self.note_language(start)
        self.wants_new_line |= start._tag.flags & IS_BLOCK != 0
        return 0

    def text(self, text: Text) -> int:
        if self.wants_new_line:
            self.wants_new_line = False
            if self.held.size and not ends_line(self.held) and not text.text.startswith("\n"):
                self.held.write("\n")
        return self.held.write_text(text)

    def take(self) -> str:
        """What is held, without blank lines around it."""
        code = code_text(self.held).rstrip(BLANKS)
        return code if self.is_begun else _without_first_blank_lines(code)

    def write_some(self) -> int:
        """Make room, keeping back an end whose meaning depends on what follows."""
        code = code_text(self.held)
        if not self.is_begun:
            code = _without_first_blank_lines(code)
        size = len(code.rstrip(BLANKS + "`~"))
        self.held.write(code[size:])
        self.most_held = self.bounds.window_bytes + 2 * self.held.size
        return self.write(code[:size], LONG_FENCE) if size else 0

    def finish(self) -> int:
        code = self.take()
        if code:
            self.write(code, 3)
        if self.fence:
            self.blocks.write_text("\n" + self.fence)
        return 0

    def write(self, code: str, least: Index) -> int:
        if not self.is_begun:
            self.begin(code, least)
        elif self.fence and self.fence in code:
            code = self.reopen(code)
        self.blocks.write_text(_indented(code) if self.is_indented else code)
        return 0

    def begin(self, code: str, least: Index) -> int:
        self.is_begun = True
        self.language = self.language or self.options.code_language
        lines = code.count("\n") + 3
        if self.is_html and not self.options.is_djot:
            return self.blocks.begin(BLOCK, lines)
        if self.options.code_style == "indented" and self.blocks.allows_indented_code():
            self.is_indented = True
            self.blocks.begin(PREFORMATTED, lines)
            return self.blocks.write_text("    ")
        self.fence = self.fence_around(code, least)
        self.blocks.begin(BLOCK, lines)
        return self.blocks.write_text(f"{self.fence}{self.language}\n")

    def reopen(self, code: str) -> str:
        """Go on with a longer fence from the next line, and return the code from there."""
        line, line_feed, rest = code.partition("\n")
        if not line_feed:  # A run within a line closes nothing.
            return code
        self.bounds.warn("code")
        old, self.fence = self.fence, self.fence_around(rest, 2 * len(self.fence))
        self.blocks.write_text(f"{line}\n{old}\n\n{self.fence}{self.language}\n")
        return rest

    def fence_around(self, code: str, least: Index) -> str:
        mark = "~" if self.options.code_style == "tildes" else "`"
        return mark * max(least, longest_run_of(code, mark) + 1)


def _without_first_blank_lines(code: str) -> str:
    first = len(code) - len(code.lstrip(BLANKS))
    return code[code.rfind("\n", 0, first) + 1 :]


def _indented(code: str) -> str:
    first, *others = code.split("\n")
    return "\n".join([first, *["    " + line if line else "" for line in others]])
