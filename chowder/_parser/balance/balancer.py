# cython: boundscheck=False, nonecheck=False
"""The tree construction dispatcher: it takes tokens from the scanner and gives events.

A token that the depth limit admits goes to the insertion mode, or to the rules for foreign content.
"""

from __future__ import annotations

from collections.abc import Callable

from chowder import _scan
from chowder._core.aliases import Index
from chowder._core.style import is_hidden
from chowder._core.tags import (
    FOREIGN,
    FOSTERS,
    HTML_INTEGRATION_POINT,
    LEAVES_FOREIGN,
    MARKER,
    MATH_TEXT,
    RAW_TEXT,
    SVG_ELEMENT_CASE,
    TABLE_PART,
    UNRENDERED,
    VOID,
)
from chowder._events import Doctype, End, Event, Start, Text, tag_named
from chowder._parser.balance import document, framesets, tables, templates, xml_syntax
from chowder._parser.balance._node import Node, new_node, roomy_list
from chowder._parser.balance.body import InBody
from chowder._parser.balance.builder import SPACE, Builder, Mode, insert_foreign, with_text
from chowder._parser.balance.fast_path import FastPath
from chowder._parser.balance.reset import reset_insertion_mode
from chowder._scan import Scanner
from chowder.errors import ChowderError, ParseError
from chowder.limits import Limits

HTML = tag_named("html")
BATCH = 1536  # Events. Fewer cost more in turns between the stages than the cache gives back.
_MODES: dict[str, type[Mode]] = {
    "initial": document.Initial,
    "before html": document.BeforeHtml,
    "before head": document.BeforeHead,
    "in head": document.InHead,
    "in head noscript": document.InHeadNoscript,
    "after head": document.AfterHead,
    "in body": InBody,
    "text": document.InText,
    "in table": tables.InTable,
    "in caption": tables.InCaption,
    "in column group": tables.InColumnGroup,
    "in table body": tables.InTableBody,
    "in row": tables.InRow,
    "in cell": tables.InCell,
    "in template": templates.InTemplate,
    "after body": document.AfterBody,
    "in frameset": framesets.InFrameset,
    "after frameset": framesets.AfterFrameset,
    "after after body": document.AfterAfterBody,
    "after after frameset": framesets.AfterAfterFrameset,
}

# The levels that a table takes: itself, a section, a row, a cell, and what is in the cell.
TABLE_LEVELS = 5
_MOST_COUNTED_NAMES = 1024


class Balancer:
    """Feed its `scanner`, then call `run` until that returns nothing."""

    depth_guard: DepthGuard | None
    fast_path: FastPath | None
    failure: ChowderError | None

    def __init__(
        self,
        context: Start | None,
        scripting: bool,
        positions: bool,
        limits: Limits,
        on_limit: Callable[[str], object],
        on_error: Callable[[ParseError], object] | None,
    ) -> None:
        self.scanner = Scanner(limits, positions, on_error, on_limit)
        self.builder = builder = Builder(self.scanner, scripting, limits, on_limit, on_error)
        builder.mode_classes = _MODES
        builder.in_body = builder.rules("in body")
        builder.switch("initial")
        self.foreign = InForeignContent(builder, "in foreign content")
        self.crowded_depth = limits.depth - TABLE_LEVELS
        self.depth_guard = self.failure = None
        self.positions = positions
        self.stack = builder.stack
        self.context_is_foreign = context is not None and context._tag.flags & FOREIGN != 0
        self.done = self.reads_xml_syntax = False
        self.declared = xml_syntax.UNDECLARED
        # The fast path neither reports nor places, and a select's content has rules of its own.
        self.fast_path = None
        if on_error is None and not positions and (context is None or context.name != "select"):
            self.fast_path = FastPath(builder, self.foreign, self.crowded_depth)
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
            token = scanner.next_token() if self.fast_path is None else self.fast_path.next_token()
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
            if self.reads_xml_syntax and self.stack.current.depth == 0:
                self.note_declaration(token)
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
                self.fast_path = None
            if not self.depth_guard.admits(token):
                return 0
            mode = self.foreign if self.is_in_foreign_content() else builder.mode
        builder.self_closing_allowed = False
        mode.start(token)
        if token._self_closing and not builder.self_closing_allowed:
            builder.error("non-void-html-element-start-tag-with-trailing-solidus")
            if self.reads_xml_syntax and xml_syntax.closes_itself(token, self.declared):
                self.scanner.read_text(_scan.DATA, None)
                builder.skips_newline = False
                self.process(token._tag.end())
        if self.reads_xml_syntax and token._tag is HTML:
            self.note_declaration(token)
        elif (
            self.reads_xml_syntax and token._tag.id == 0 and token._tag in xml_syntax.CDATA_HOLDERS
        ):
            self.scanner.expects_cdata = True
        return 0

    def note_declaration(self, token: Event) -> None:
        self.declared = max(self.declared, xml_syntax.declared_by(token))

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


def is_html_font(token: Start) -> bool:
    copy = token._with_tag(token._tag)  # `_make_foreign` needs the token's attributes unread.
    return copy._has("color") or copy._has("face") or copy._has("size")


class InForeignContent(Mode):
    """Gets each token while the adjusted current node is foreign, and passes on those for HTML."""

    def adjusted_current(self) -> Node:
        builder = self.builder
        if builder.context is not None and len(builder.stack.nodes) == 1:
            return builder.context
        return builder.stack.current

    def start(self, token: Start) -> Index:
        builder = self.builder
        node = self.adjusted_current()
        name = token._tag.name
        if (
            node.flags & HTML_INTEGRATION_POINT
            or (node.flags & MATH_TEXT and name not in ("mglyph", "malignmark"))
            or (name == "svg" and node.tag is tag_named("annotation-xml", "math"))
        ):
            return builder.mode.start(token)
        if token._tag.flags & LEAVES_FOREIGN or (name == "font" and is_html_font(token)):
            return self.break_out().start(token)
        return insert_foreign(builder, token, node.tag.namespace)

    def end(self, token: End) -> Index:
        builder = self.builder
        name = token._tag.name
        if name in ("br", "p"):
            return self.break_out().end(token)
        proper = SVG_ELEMENT_CASE.get(name, name)
        nodes = builder.stack.nodes
        index = len(nodes) - 1
        while index > 0 and nodes[index].flags & FOREIGN:
            node = nodes[index]
            if node.tag.name == (proper if node.tag.namespace == "svg" else name):
                return builder.stack.pop_through(node)
            if node is builder.stack.current:
                builder.error("unexpected-end-tag")
            index -= 1
        if len(nodes) == 1:
            return builder.error("unexpected-end-tag")
        return builder.mode.end(token)

    def text(self, token: Text) -> Index:
        builder = self.builder
        if self.adjusted_current().flags & (HTML_INTEGRATION_POINT | MATH_TEXT):
            return builder.mode.text(token)
        if builder.frameset_ok and token.text.strip(SPACE + "\0"):
            builder.forbid_frameset()
        if token._has_nul:
            builder.error("unexpected-text")
            token = with_text(token, token.text.replace("\0", "\ufffd"))
        return builder.insert_leaf(token)

    def break_out(self) -> Mode:
        stack = self.builder.stack
        self.builder.error("html-in-foreign-content")
        while stack.current.flags & (FOREIGN | HTML_INTEGRATION_POINT | MATH_TEXT) == FOREIGN:
            stack.pop()
        return self.builder.mode


class DepthGuard:
    """The depth limit: past it, elements become siblings, as they do in browsers.

    To make room, the innermost element is closed early. Its end tag is still to come, so such tags
    are counted, and absorbed when they do. An element that hides its content is never closed early:
    tags inside it are dropped instead, so that what is hidden stays hidden.
    """

    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.limit = builder.limits.depth
        self.owed: dict[str, int] = {}  # End tags to absorb.
        self.base = 0  # The height of the stack under the elements that they belong to.
        self.dropped_table = False

    def admits(self, token: Start) -> bool:
        """Make room for a start tag. Return False if it is to be dropped."""
        stack, flags = self.builder.stack, token._tag.flags
        self.expire()
        if flags & TABLE_PART and not stack.current.flags & FOREIGN:
            if self.dropped_table and "table" in self.owed:
                return self.drop(token)
            return True  # Its table has reserved the room.
        levels = TABLE_LEVELS if token.name == "table" else 1
        height = len(stack.nodes)
        while height > 2 and (
            stack.nodes[height - 1].depth + levels > self.limit
            or (height < len(stack.nodes) and stack.nodes[height - 1].flags & FOSTERS)
        ):
            height -= 1
        if height == len(stack.nodes):
            return True
        self.builder.on_limit("depth")
        if any(map(_hides_content, stack.nodes[height:])):
            # Markup in a script must not be read as tags, so that goes one level over.
            is_text = flags & RAW_TEXT or token.name in ("textarea", "title")
            return bool(is_text and not stack.current.flags & FOREIGN) or self.drop(token)
        while len(stack.nodes) > height:
            self.owe(self.close_early().tag.name.lower())
        return True

    def absorbs(self, token: End) -> bool:
        """Whether an end tag belongs to an element that was closed early, or dropped."""
        self.expire()
        nodes, name = self.builder.stack.nodes, token.name
        if name not in self.owed or self.is_open_above_base(name):
            return False
        while len(nodes) > self.base:
            self.close_early()
        self.owed[name] -= 1
        if not self.owed[name]:
            del self.owed[name]
        return True

    def is_open_above_base(self, name: str) -> bool:
        node: Node
        for node in self.builder.stack.nodes[self.base :]:
            if node.tag.name.lower() == name:
                return True
        return False

    def expire(self) -> None:
        if len(self.builder.stack.nodes) < self.base:
            self.owed.clear()
            self.dropped_table = False

    def drop(self, token: Start) -> bool:
        self.dropped_table |= token.name == "table"
        if not token._tag.flags & VOID:
            self.owe(token.name)
        return False

    def owe(self, name: str) -> None:
        self.base = len(self.builder.stack.nodes)
        if name in self.owed or len(self.owed) < _MOST_COUNTED_NAMES:
            self.owed[name] = self.owed.get(name, 0) + 1

    def close_early(self) -> Node:
        builder = self.builder
        node = builder.stack.pop()
        builder.formatting.remove(node)
        if node is builder.form:
            builder.form = None
        if node.flags & MARKER:
            builder.formatting.clear_to_marker()
            if node.tag.name == "template":
                builder.template_modes.pop()
        if node.flags & (MARKER | FOSTERS | TABLE_PART):
            reset_insertion_mode(builder)
        return node


def _hides_content(node: Node) -> bool:
    return bool(node.flags & UNRENDERED) or is_hidden(node.start)
