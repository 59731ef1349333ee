"""Code blocks. One is held until it ends, since its fence must be longer than any inside it."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.buffer import Buffer
from chowder._core.tags import BLOCK as IS_BLOCK
from chowder._events import Start, Text
from chowder.writers._markdown._line import code_text, ends_line, longest_run_of
from chowder.writers._markdown.blocks import Blocks
from chowder.writers._markdown.bounds import Bounds
from chowder.writers._markdown.options import Options, is_language
from chowder.writers._markdown.roles import BLOCK, BREAK, CODE, PREFORMATTED

# For a block too large to hold, in which a longer run is then unlikely to turn up.
LONG_FENCE = 8
# It holds HTML that is to stay HTML.
HTML_BLOCK = Start("pre")
BLANKS = " \t\n\xa0"


class CodeBlock:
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
