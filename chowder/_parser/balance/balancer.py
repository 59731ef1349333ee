# cython: boundscheck=False, nonecheck=False
"""The tree construction dispatcher: it takes tokens from the scanner and gives events."""

from __future__ import annotations

from collections.abc import Callable

from chowder import _scan
from chowder._core.aliases import Index
from chowder._core.tags import FOREIGN, RAW_TEXT
from chowder._events import Doctype, End, Event, Start, Text
from chowder._parser.balance import document, head, tables
from chowder._parser.balance._node import new_node, roomy_list
from chowder._parser.balance.body import InBody
from chowder._parser.balance.builder import Builder, Mode, with_text
from chowder._parser.balance.depth import TABLE_LEVELS, DepthGuard
from chowder._parser.balance.foreign import InForeignContent
from chowder._parser.balance.reset import reset_insertion_mode
from chowder._parser.balance.shortcut import Shortcut
from chowder._scan import Scanner
from chowder.errors import ChowderError, ParseError
from chowder.limits import Limits

BATCH = 1536  # Events. Fewer cost more in turns between the stages than the cache gives back.
_MODES: dict[str, type[Mode]] = {
    "initial": document.Initial,
    "before html": document.BeforeHtml,
    "before head": head.BeforeHead,
    "in head": head.InHead,
    "in head noscript": head.InHeadNoscript,
    "after head": head.AfterHead,
    "in body": InBody,
    "text": head.InText,
    "in table": tables.InTable,
    "in caption": tables.InCaption,
    "in column group": tables.InColumnGroup,
    "in table body": tables.InTableBody,
    "in row": tables.InRow,
    "in cell": tables.InCell,
    "in template": document.InTemplate,
    "after body": document.AfterBody,
    "in frameset": document.InFrameset,
    "after frameset": document.AfterFrameset,
    "after after body": document.AfterAfterBody,
    "after after frameset": document.AfterAfterFrameset,
}


class Balancer:
    """Feed its `scanner`, then call `run` until that returns nothing."""

    depth_guard: DepthGuard | None
    shortcut: Shortcut | None
    failure: ChowderError | None

    def __init__(
        self,
        *,
        context: Start | None,
        scripting: bool,
        positions: bool,
        limits: Limits,
        on_limit: Callable[[str], object],
        on_error: Callable[[ParseError], object] | None,
    ) -> None:
        self.scanner = Scanner(limits, positions=positions, on_error=on_error, on_limit=on_limit)
        self.builder = builder = Builder(self.scanner, scripting, limits, on_limit, on_error)
        builder.mode_classes = _MODES
        builder.in_body = builder.rules("in body")
        builder.in_text = builder.rules("text")
        builder.switch("initial")
        self.foreign = InForeignContent(builder, "in foreign content")
        self.crowded_depth = limits.depth - TABLE_LEVELS
        self.depth_guard = self.failure = None
        self.positions = positions
        self.stack = builder.stack
        self.context_is_foreign = context is not None and context._tag.flags & FOREIGN != 0
        self.done = False
        # The shortcut neither reports nor places, and a select's content has rules of its own.
        self.shortcut = None
        if on_error is None and not positions and (context is None or context.name != "select"):
            self.shortcut = Shortcut(builder, self.foreign, self.crowded_depth)
        if context is not None:
            self.begin_fragment(context)

    def begin_fragment(self, context: Start) -> None:
        builder = self.builder
        builder.context = new_node(context)
        # The document stands in for the root, so that the root makes no events.
        builder.stack.nodes.append(builder.window.document)
        name = "" if context._tag.flags & FOREIGN else context.name
        if name in ("textarea", "title"):
            self.scanner.read_text(_scan.RCDATA, None)
        elif context._tag.flags & RAW_TEXT or (name == "noscript" and builder.scripting):
            self.scanner.read_text(_scan.PLAINTEXT, None)  # No end tag can be the appropriate one.
        elif name == "template":
            builder.template_modes.append("in template")
        elif name == "form":
            builder.form = builder.context
        reset_insertion_mode(builder)
        self.scanner.allows_cdata = self.is_in_foreign_content()

    def run(self) -> list[Event]:
        """The next few events. None are left when more input is needed, or all is done."""
        window = self.builder.window
        if self.failure is None and not self.done:
            try:
                self.fill()
            except ChowderError as error:
                self.failure = error  # It comes after the events before it.
        if self.failure is not None and not window.output:
            raise self.failure
        events, window.output = window.output, []
        return events

    def fill(self) -> Index:
        scanner, window = self.scanner, self.builder.window
        if not window.output:
            window.output = roomy_list(2 * BATCH + 16)
        while len(window.output) < BATCH:
            token = scanner.next_token() if self.shortcut is None else self.shortcut.next_token()
            if token is None:
                if scanner.finished:
                    self.finish()
                break
            window.offset = scanner.offset
            if self.positions:
                window.position = token
            self.process(token)
            scanner.allows_cdata = self.is_in_foreign_content()
            if window.blocker is not None:
                window.enforce_limits()
        return 0

    def is_in_foreign_content(self) -> bool:
        """Whether the adjusted current node is foreign."""
        if self.context_is_foreign and self.stack.current.depth == 0:
            return True
        return self.stack.current.flags & FOREIGN != 0

    def process(self, token: Event) -> Index:
        builder = self.builder
        mode = self.foreign if self.scanner.allows_cdata else builder.mode
        if builder.skips_newline:
            return self.process_without_newline(token)
        if type(token) is Start:
            self.process_start(mode, token)
        elif type(token) is Text:
            mode.text(token)
        elif type(token) is End:
            if self.depth_guard is None or not self.depth_guard.absorbs(token):
                mode.end(token)
        elif type(token) is not Doctype:
            mode.comment(token)
        else:
            self.process_doctype(mode, token)
        return 0

    def process_doctype(self, mode: Mode, token: Doctype) -> None:
        if isinstance(mode, document.Initial):
            mode.doctype(token)
        else:
            self.builder.error("unexpected-doctype")

    def process_without_newline(self, token: Event) -> Index:
        self.builder.skips_newline = False
        if type(token) is not Text or not token.text.startswith("\n"):
            return self.process(token)
        rest = token.text[1:]
        return self.process(with_text(token, rest)) if rest else 0

    def process_start(self, mode: Mode, token: Start) -> Index:
        builder = self.builder
        if builder.stack.current.depth > self.crowded_depth:
            if self.depth_guard is None:
                self.depth_guard = DepthGuard(builder)
                self.shortcut = None
            if not self.depth_guard.admits(token):
                return 0
            mode = self.foreign if self.is_in_foreign_content() else builder.mode
        builder.self_closing_allowed = False
        mode.start(token)
        if token._self_closing and not builder.self_closing_allowed:
            builder.error("non-void-html-element-start-tag-with-trailing-solidus")
        return 0

    def finish(self) -> None:
        builder = self.builder
        if self.positions:
            end_of_input = builder.window.position = Text("")
            end_of_input.__setstate__((self.scanner.line, self.scanner.column))
        while not builder.mode.finish():
            pass
        while builder.stack.current is not builder.window.document:
            builder.stack.pop()
        builder.window.flush()
        self.done = True
        builder.release()
