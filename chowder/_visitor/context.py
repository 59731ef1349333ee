"""What a callback is told of a node's place in the document."""

from __future__ import annotations

from typing import TYPE_CHECKING

from chowder._core.aliases import AnyText
from chowder._core.numbering import first_and_step, stated_number
from chowder._core.tags import BLOCK, FOREIGN, HEADING, HEADINGS, PREFORMATTED, TABLE_CELL
from chowder._events import Start, tag_named, tag_table

if TYPE_CHECKING:
    from chowder._visitor.rendering import Renderer

NO_ELEMENT = Start("")
A = tag_named("a")
BLOCKQUOTE = tag_named("blockquote")
CODE = tag_named("code")
LI = tag_named("li")
OL = tag_named("ol")

IS_LIST: list[bool] = tag_table({"ul ol menu dir": True}, False)
# A block within any other element may have to be written on one line.
HOLDS_BLOCKS: list[bool] = tag_table(
    {
        "html body address article aside blockquote center details dialog dir div fieldset figure "
        "footer form header li main menu nav ol search section ul": True
    },
    False,
)
NODE_TYPES: list[str] = tag_table(
    {
        HEADINGS: "heading",
        "p": "paragraph",
        "ul ol menu dir": "list",
        "li": "list_item",
        "dl": "definition_list",
        "dt": "definition_term",
        "dd": "definition_description",
        "tr": "table_row",
        "td": "table_cell",
        "th": "table_header",
        "thead": "table_head",
        "tbody": "table_body",
        "tfoot": "table_foot",
        "a": "link",
        "link": "link_tag",
        "img": "image",
        "b": "strong",
        "i": "em",
        "del s strike": "strikethrough",
        "u ins": "underline",
        "sub": "subscript",
        "sup": "superscript",
    },
    "",
)


class Attributes(dict[str, str]):
    """A dict that can also be called, since html-to-markdown has `attributes` as a method."""

    def __call__(self) -> Attributes:
        return self


class VisitContext:
    """Where an element or a text stands in the document. It stays valid if kept.

    depth: the number of elements around it, not counting `html` and `body`.
    index_in_parent: its place, from 0, among the elements and the texts that are not blank.
    """

    depth: int
    index_in_parent: int
    _start: Start
    _above: Start
    _renderer: Renderer
    _children: int
    _number: int  # An item's own; a list's latest item's.
    _step: int
    _quotes: int
    _in_code: bool
    _in_link: bool
    _in_list: bool
    _between_items: bool
    _on_one_line: bool
    _among_blocks: bool

    @property
    def tag_name(self) -> str:
        """The element's name, or "" for a text."""
        return self._start._tag.name

    @property
    def attributes(self) -> Attributes:
        """A copy of the element's attributes."""
        return Attributes(self._start.attrs)

    @property
    def parent_tag(self) -> str | None:
        """The parent's name, or None at depth 0."""
        return self._above._tag.name if self.depth else None

    @property
    def is_inline(self) -> bool:
        """Whether it runs on with the text around it."""
        return not self._start._tag.flags & BLOCK

    @property
    def node_type(self) -> str:
        """The kind of node, such as "text", "heading", "link", "list_item" or "table_row".

        For most other elements it is the tag's name, and for an unknown one "custom" or "element".
        """
        tag = self._start._tag
        if self._start is NO_ELEMENT:
            return "text"
        if tag.id:
            return NODE_TYPES[tag.id] or tag.name
        return "custom" if is_custom(self._start) else "element"

    def escape(self, text: AnyText) -> str:
        """`text` as the output format spells it, for putting page text into custom text."""
        return self._renderer.escape(str.__str__(text), self._in_code)

    def __repr__(self) -> str:
        return f"<VisitContext {self.tag_name or 'text'} at depth {self.depth}>"


def is_custom(start: Start) -> bool:
    return not start._tag.id and not start._tag.flags & FOREIGN and "-" in start._tag.name


def top_context(renderer: Renderer) -> VisitContext:
    """The parent of the top level."""
    context = VisitContext()
    context._start = context._above = NO_ELEMENT
    context._renderer = renderer
    context.depth = -1
    context._step = 1
    context.index_in_parent = context._children = context._number = context._quotes = 0
    context._in_code = context._in_link = context._on_one_line = False
    context._in_list = context._between_items = False
    context._among_blocks = True
    return context


def child_context(parent: VisitContext, start: Start) -> VisitContext:
    """The context of `parent`'s next child: an element, or a text for `NO_ELEMENT`."""
    above = parent._start._tag
    context = VisitContext()
    context._start = start
    context._above = parent._start
    context._renderer = parent._renderer
    context.depth = parent.depth + 1
    context.index_in_parent = parent._children
    context._children = context._number = 0
    context._step = 1
    context._quotes = parent._quotes + (1 if above is BLOCKQUOTE else 0)
    context._in_code = parent._in_code or above is CODE or above.flags & PREFORMATTED != 0
    context._in_link = parent._in_link or above is A
    context._between_items = IS_LIST[above.id] or (parent._between_items and above is not LI)
    context._in_list = parent._in_list or context._between_items or above is LI
    context._on_one_line = parent._on_one_line or above.flags & (HEADING | TABLE_CELL) != 0
    context._among_blocks = parent._among_blocks and (parent.depth < 0 or HOLDS_BLOCKS[above.id])
    if start._tag is OL:
        first, context._step = first_and_step(start)
        context._number = first - context._step
    elif start._tag is LI:
        stated = stated_number(start)
        context._number = parent._number + parent._step if stated is None else stated
        parent._number = context._number
    return context
