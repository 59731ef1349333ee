"""The insertion modes of tables."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.tags import FOSTERS, TABLE_CELL, TABLE_PART, TABLE_SECTION
from chowder._events import End, Event, Start, Tag, Text, tag_named
from chowder._parser.balance.body import is_hidden_input, start_form_in_table
from chowder._parser.balance.builder import SPACE, Builder, Mode, split_space, with_text
from chowder._parser.balance.reset import reset_insertion_mode

BODY, CAPTION, COL, COLGROUP, HTML, TABLE, TEMPLATE, TR = map(
    tag_named, ("body", "caption", "col", "colgroup", "html", "table", "template", "tr")
)


def clear_back_to(builder: Builder, tag: Tag | None, flag: Index) -> Index:
    """Clear the stack back to a table, table body or table row context."""
    stack = builder.stack
    while not (
        stack.current.tag is tag
        or stack.current.flags & flag
        or stack.current.tag is TEMPLATE
        or stack.current.tag is HTML
    ):
        stack.pop()
    return 0


def is_ignored_end(tag: Tag) -> bool:
    """Whether a table's modes ignore this end tag, unless they have a rule of their own for it."""
    return tag.flags & TABLE_PART != 0 or tag is BODY or tag is HTML


def foster(builder: Builder, token: Event) -> Index:
    """Process a token by the rules for "in body", moving what it inserts out of the table."""
    builder.error("misplaced-in-table")
    builder.fosters = True
    if isinstance(token, Start):
        builder.in_body.start(token)
    elif isinstance(token, End):
        builder.in_body.end(token)
    elif isinstance(token, Text):
        builder.in_body.text(token)
    builder.fosters = False
    return 0


def close_table(builder: Builder) -> bool:
    table = builder.stack.in_table_scope(TABLE)
    if table is not None:
        builder.stack.pop_through(table)
        reset_insertion_mode(builder)
    return table is not None


class InTable(Mode):
    def start(self, token: Start) -> Index:
        builder = self.builder
        tag = token._tag
        if tag.flags & TABLE_PART:
            return self.start_part(token)
        if tag is TABLE:
            builder.error("unexpected-start-tag")
            return builder.mode.start(token) if close_table(builder) else 0
        if tag.name in ("script", "style", "template"):
            return builder.rules("in head").start(token)
        if tag.name == "input" and is_hidden_input(token):
            builder.error("misplaced-in-table")
            return builder.insert_void(token)
        if tag.name != "form":
            return foster(builder, token)
        start_form_in_table(builder, token)
        return 0

    def start_part(self, token: Start) -> Index:
        builder = self.builder
        tag = token._tag
        clear_back_to(builder, TABLE, 0)
        if tag is CAPTION:
            builder.formatting.push_marker()
            builder.insert(token)
            builder.switch("in caption")
            return 0
        is_column = tag is COL or tag is COLGROUP
        mode = builder.switch("in column group" if is_column else "in table body")
        if tag is COLGROUP or tag.flags & TABLE_SECTION:
            builder.insert(token)
            return 0
        builder.insert(builder.implied("colgroup" if is_column else "tbody"))
        return mode.start(token)

    def end(self, token: End) -> Index:
        builder = self.builder
        tag = token._tag
        if tag is TABLE and close_table(builder):
            return 0
        if tag is TABLE or is_ignored_end(tag):
            return builder.error("unexpected-end-tag")
        if tag is TEMPLATE:
            return builder.rules("in head").end(token)
        return foster(builder, token)

    def text(self, token: Text) -> Index:
        """A whole run is one token, so the standard's "in table text" mode is not needed."""
        builder = self.builder
        current = builder.stack.current
        if current.flags & FOSTERS or current.tag is TEMPLATE:
            if token._has_nul:
                builder.error("unexpected-text")
                token = with_text(token, token.text.replace("\0", ""))
                if not token.text:
                    return 0
            if token._is_blank():
                return builder.insert_leaf(token)
        return foster(builder, token)


class InTableBody(InTable):
    def start(self, token: Start) -> Index:
        builder = self.builder
        tag = token._tag
        if tag is TR or tag.flags & TABLE_CELL:
            clear_back_to(builder, None, TABLE_SECTION)
            builder.switch("in row")
            if tag is TR:
                builder.insert(token)
                return 0
            builder.error("unexpected-start-tag")
            builder.insert(builder.implied("tr"))
            return builder.mode.start(token)
        if not tag.flags & TABLE_PART:
            return InTable.start(self, token)
        if self.close_section():
            return builder.mode.start(token)
        return builder.error("unexpected-start-tag")

    def end(self, token: End) -> Index:
        builder = self.builder
        tag = token._tag
        if tag.flags & TABLE_SECTION and builder.stack.in_table_scope(tag) is not None:
            self.close_section()
            return 0
        if tag is not TABLE:
            return InTable.end(self, token)
        if self.close_section():
            return builder.mode.end(token)
        return builder.error("unexpected-end-tag")

    def close_section(self) -> bool:
        section = self.builder.stack.kind_in_table_scope(TABLE_SECTION)
        if section is not None:
            self.builder.stack.pop_through(section)
            self.builder.switch("in table")
        return section is not None


class InRow(InTable):
    def start(self, token: Start) -> Index:
        builder = self.builder
        tag = token._tag
        if tag.flags & TABLE_CELL:
            clear_back_to(builder, TR, 0)
            builder.insert(token)
            builder.switch("in cell")
            return builder.formatting.push_marker()
        if not tag.flags & TABLE_PART:
            return InTable.start(self, token)
        if self.close_row():
            return builder.mode.start(token)
        return builder.error("unexpected-start-tag")

    def end(self, token: End) -> Index:
        builder = self.builder
        tag = token._tag
        closes_section = tag.flags & TABLE_SECTION and builder.stack.in_table_scope(tag) is not None
        if not (tag is TR or tag is TABLE or closes_section):
            return InTable.end(self, token)
        if not self.close_row():
            return builder.error("unexpected-end-tag")
        return 0 if tag is TR else builder.mode.end(token)

    def close_row(self) -> bool:
        row = self.builder.stack.in_table_scope(TR)
        if row is not None:
            self.builder.stack.pop_through(row)
            self.builder.switch("in table body")
        return row is not None


class InCell(Mode):
    def start(self, token: Start) -> Index:
        builder = self.builder
        if not token._tag.flags & TABLE_PART:
            return builder.in_body.start(token)
        if self.close_cell():
            return builder.mode.start(token)
        return builder.error("unexpected-start-tag")

    def end(self, token: End) -> Index:
        builder = self.builder
        tag = token._tag
        if tag.flags & (TABLE_CELL | FOSTERS):
            if builder.stack.in_table_scope(tag) is not None and self.close_cell():
                return 0 if tag.flags & TABLE_CELL else builder.mode.end(token)
        elif not is_ignored_end(tag):
            return builder.in_body.end(token)
        return builder.error("unexpected-end-tag")

    def close_cell(self) -> bool:
        builder = self.builder
        cell = builder.stack.kind_in_table_scope(TABLE_CELL)
        if cell is not None:
            builder.close(cell)
            builder.formatting.clear_to_marker()
            builder.switch("in row")
        return cell is not None


class InCaption(Mode):
    def start(self, token: Start) -> Index:
        builder = self.builder
        if not token._tag.flags & TABLE_PART:
            return builder.in_body.start(token)
        if self.close_caption():
            return builder.mode.start(token)
        return builder.error("unexpected-start-tag")

    def end(self, token: End) -> Index:
        builder = self.builder
        tag = token._tag
        if tag is CAPTION or tag is TABLE:
            if self.close_caption():
                return 0 if tag is CAPTION else builder.mode.end(token)
        elif not is_ignored_end(tag):
            return builder.in_body.end(token)
        return builder.error("unexpected-end-tag")

    def close_caption(self) -> bool:
        builder = self.builder
        caption = builder.stack.in_table_scope(CAPTION)
        if caption is not None:
            builder.close(caption)
            builder.formatting.clear_to_marker()
            builder.switch("in table")
        return caption is not None


class InColumnGroup(Mode):
    def start(self, token: Start) -> Index:
        builder = self.builder
        if token._tag is COL:
            return builder.insert_void(token)
        if token._tag is HTML or token._tag is TEMPLATE:
            return builder.in_body.start(token)
        if self.close_group():
            return builder.mode.start(token)
        return builder.error("unexpected-start-tag")

    def end(self, token: End) -> Index:
        builder = self.builder
        if token._tag is TEMPLATE:
            return builder.in_body.end(token)
        if token._tag is COL or not self.close_group():
            return builder.error("unexpected-end-tag")
        return 0 if token._tag is COLGROUP else builder.mode.end(token)

    def text(self, token: Text) -> Index:
        builder = self.builder
        space, rest = split_space(token)
        if space is not None:
            builder.insert_leaf(space)
        if rest is None:
            return 0
        if self.close_group():
            return builder.mode.text(rest)
        builder.error("unexpected-text")
        kept = "".join(filter(SPACE.__contains__, rest.text))
        return builder.insert_leaf(with_text(rest, kept)) if kept else 0

    def close_group(self) -> bool:
        if self.builder.stack.current.tag is not COLGROUP:
            return False
        self.builder.stack.pop()
        self.builder.switch("in table")
        return True
