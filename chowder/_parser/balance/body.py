# cython: boundscheck=False, nonecheck=False
"""The "in body" insertion mode: a function for each rule, and tables from tag to rule."""

from __future__ import annotations

from collections.abc import Callable

from chowder._core.aliases import Index
from chowder._core.tags import (
    CONTAINER,
    CONTAINERS,
    FOREIGN,
    FORMATTING,
    FORMATTING_ELEMENTS,
    HEADING,
    HEADINGS,
    IMPLIED_END,
    SPECIAL,
    TABLE_PARTS,
)
from chowder._events import End, Start, Tag, Text, tag_named, tag_table
from chowder._parser.balance import roots, selectedcontent
from chowder._parser.balance._node import Node
from chowder._parser.balance.builder import (
    Builder,
    Mode,
    insert_foreign,
    run_adoption_agency,
    with_text,
)
from chowder._parser.balance.document import HEAD_CONTENT
from chowder._scan import PLAINTEXT, RAWTEXT, RCDATA

A, ADDRESS, BUTTON, DD, DIV, DT, LI, NOBR, P = map(
    tag_named, ("a", "address", "button", "dd", "div", "dt", "li", "nobr", "p")
)


_MAY_STAY_OPEN = (TABLE_PARTS - {"caption", "col", "colgroup"}) | {"body", "html"}

FORM, OPTGROUP, OPTION, SELECT = map(tag_named, ("form", "optgroup", "option", "select"))


class InBody(Mode):
    def start(self, token: Start) -> Index:
        builder = self.builder
        tag = token._tag
        # The commonest rules are called directly, which costs less than a call through the table.
        if tag.flags & CONTAINER or tag is P:
            builder.close_paragraph()
            builder.insert(token)
        elif tag.flags & FORMATTING:
            start_formatting(builder, token)
        elif tag is LI:
            start_item(builder, token)
        elif START_RULES[tag.id] is None:
            start_ordinary(builder, token)
        else:
            START_RULES[tag.id](builder, token)  # type: ignore[misc]
        return 0

    def end(self, token: End) -> Index:
        builder = self.builder
        tag = token._tag
        if tag is builder.stack.current.tag and ENDS_PLAINLY[tag.id]:
            builder.stack.pop()
        elif tag.flags & FORMATTING:
            end_formatting(builder, tag)
        elif END_RULES[tag.id] is None:
            end_ordinary(builder, tag)
        else:
            END_RULES[tag.id](builder, tag)  # type: ignore[misc]
        return 0

    def text(self, token: Text) -> Index:
        builder = self.builder
        if token._has_nul:
            builder.error("unexpected-text")
            token = with_text(token, token.text.replace("\0", ""))
            if not token.text:
                return 0
        builder.insert_text(token)
        if builder.frameset_ok and not token._is_blank():
            builder.forbid_frameset()
        return 0

    def finish(self) -> bool:
        if self.builder.template_modes:
            return self.builder.rules("in template").finish()
        check_all_closed(self.builder)
        return True


def start_ordinary(builder: Builder, token: Start) -> Index:
    builder.reconstruct_formatting()
    builder.insert(token)
    return 0


def start_formatting(builder: Builder, token: Start) -> Index:
    if token._tag is A:
        unclosed = builder.formatting.find(A)
        if unclosed is not None:
            builder.error("nested-formatting-element")
            end_formatting(builder, A)
            builder.formatting.remove(unclosed)
            builder.stack.remove(unclosed)
    builder.reconstruct_formatting()
    if token._tag is NOBR and builder.stack.in_scope(NOBR) is not None:
        builder.error("nested-formatting-element")
        end_formatting(builder, NOBR)
        builder.reconstruct_formatting()
    return builder.formatting.push(builder.insert(token))


def start_by_head_rules(builder: Builder, token: Start) -> None:
    builder.rules("in head").start(token)


def start_heading(builder: Builder, token: Start) -> None:
    builder.close_paragraph()
    if builder.stack.current.flags & HEADING:
        builder.error("unclosed-element")
        builder.stack.pop()
    builder.insert(token)


def start_pre(builder: Builder, token: Start) -> None:
    builder.close_paragraph()
    builder.insert(token)
    builder.skips_newline = True
    builder.forbid_frameset()


def start_item(builder: Builder, token: Start) -> Index:
    builder.forbid_frameset()
    nodes = builder.stack.nodes
    for index in range(len(nodes) - 1, -1, -1):
        node: Node = nodes[index]
        if node.tag is LI if token._tag is LI else node.tag is DD or node.tag is DT:
            builder.close(node)
            break
        if node.flags & SPECIAL and not (node.tag is DIV or node.tag is P or node.tag is ADDRESS):
            break
    builder.close_paragraph()
    builder.insert(token)
    return 0


def start_plaintext(builder: Builder, token: Start) -> None:
    builder.close_paragraph()
    builder.insert(token)
    builder.scanner.read_text(PLAINTEXT, None)


def start_button(builder: Builder, token: Start) -> None:
    unclosed = builder.stack.in_scope(BUTTON)
    if unclosed is not None:
        builder.error("unclosed-element")
        builder.stack.pop_through(unclosed)
    start_ordinary(builder, token)
    builder.forbid_frameset()


def start_object(builder: Builder, token: Start) -> None:
    start_ordinary(builder, token)
    builder.formatting.push_marker()
    builder.forbid_frameset()


def start_table(builder: Builder, token: Start) -> None:
    if not builder.quirks:
        builder.close_paragraph()
    builder.insert(token)
    builder.forbid_frameset()
    builder.switch("in table")


def start_visible_void(builder: Builder, token: Start) -> None:
    builder.reconstruct_formatting()
    builder.insert_void(token)
    builder.forbid_frameset()


def start_hidden_void(builder: Builder, token: Start) -> None:
    builder.insert_void(token)


def start_hr(builder: Builder, token: Start) -> None:
    builder.close_paragraph()
    if builder.stack.has_select_in_scope():
        close_options(builder, None)
    builder.insert_void(token)
    builder.forbid_frameset()


def start_image(builder: Builder, token: Start) -> None:
    builder.error("unexpected-start-tag")
    start_visible_void(builder, token._with_tag(tag_named("img")))


def start_textarea(builder: Builder, token: Start) -> None:
    builder.insert_text_element(token, RCDATA)
    builder.skips_newline = True
    builder.forbid_frameset()


def start_xmp(builder: Builder, token: Start) -> None:
    builder.close_paragraph()
    builder.reconstruct_formatting()
    start_iframe(builder, token)


def start_iframe(builder: Builder, token: Start) -> None:
    builder.forbid_frameset()
    builder.insert_text_element(token, RAWTEXT)


def start_fallback(builder: Builder, token: Start) -> None:
    if builder.scripting or token._tag.name == "noembed":
        builder.insert_text_element(token, RAWTEXT)
    else:
        start_ordinary(builder, token)


def start_ruby_part(builder: Builder, token: Start) -> None:
    stack = builder.stack
    if stack.in_scope(tag_named("ruby")) is not None:
        spared = tag_named("rtc") if token.name in ("rp", "rt") else None
        stack.generate_implied_end_tags(spared)
        if stack.current.tag.name != "ruby" and stack.current.tag is not spared:
            builder.error("unexpected-start-tag")
    builder.insert(token)


def start_foreign(builder: Builder, token: Start) -> None:
    builder.reconstruct_formatting()
    insert_foreign(builder, token, token._tag.name)


def start_misplaced(builder: Builder, token: Start) -> None:
    builder.error("unexpected-start-tag")


def end_ordinary(builder: Builder, tag: Tag) -> Index:
    nodes = builder.stack.nodes
    for index in range(len(nodes) - 1, -1, -1):
        node = nodes[index]
        if node.tag is tag or (tag.id == 0 and node.tag.same_as(tag)):
            return builder.close(node)
        if node.flags & SPECIAL:
            break
    return builder.error("unexpected-end-tag")


def end_formatting(builder: Builder, tag: Tag) -> Index:
    return 0 if run_adoption_agency(builder, tag) else end_ordinary(builder, tag)


def end_by_head_rules(builder: Builder, tag: Tag) -> None:
    builder.rules("in head").end(tag.end())


def end_block(builder: Builder, tag: Tag) -> None:
    stack = builder.stack
    node = stack.in_list_item_scope(tag) if tag is LI else stack.in_scope(tag)
    if node is None:
        builder.error("unexpected-end-tag")
    else:
        builder.close(node)


def end_paragraph(builder: Builder, tag: Tag) -> None:
    if not builder.stack.has_paragraph_in_button_scope():
        builder.error("unexpected-end-tag")
        builder.insert(builder.implied("p"))
    builder.close_paragraph()


def end_heading(builder: Builder, tag: Tag) -> None:
    node = builder.stack.kind_in_scope(HEADING)
    if node is None or node.tag is not tag:
        builder.error("unexpected-end-tag")
    if node is not None:
        builder.close(node)


def end_object(builder: Builder, tag: Tag) -> None:
    is_open = builder.stack.in_scope(tag) is not None
    end_block(builder, tag)
    if is_open:
        builder.formatting.clear_to_marker()


def end_br(builder: Builder, tag: Tag) -> None:
    builder.error("unexpected-end-tag")
    start_visible_void(builder, builder.implied("br"))


def end_body(builder: Builder, tag: Tag) -> None:
    if builder.stack.in_scope(tag_named("body")) is None:
        builder.error("unexpected-end-tag")
        return
    check_all_closed(builder)
    after_body = builder.switch("after body")
    if tag.name == "html":
        after_body.end(tag.end())


def check_all_closed(builder: Builder) -> None:
    if builder.on_error is not None and any(
        node.flags & FOREIGN or not (node.flags & IMPLIED_END or node.tag.name in _MAY_STAY_OPEN)
        for node in builder.stack.nodes
    ):
        builder.error("unclosed-element")


def is_in_template(builder: Builder) -> bool:
    """The standard's "parsing template contents", which a fragment's context counts for too."""
    return len(builder.template_modes) > 0


def start_form_in_table(builder: Builder, token: Start) -> None:
    builder.error("misplaced-in-table")
    if is_in_template(builder):
        builder.insert(token)
    elif builder.form is None:
        builder.form = builder.insert(token)
    else:
        return
    builder.stack.pop()


def start_form(builder: Builder, token: Start) -> None:
    in_template = is_in_template(builder)
    if builder.form is not None and not in_template:
        builder.error("unexpected-start-tag")
        return
    builder.close_paragraph()
    node = builder.insert(token)
    if not in_template:
        builder.form = node


def end_form(builder: Builder, tag: Tag) -> None:
    stack = builder.stack
    node = stack.in_scope(FORM)
    if not is_in_template(builder):
        node = node if node is builder.form else None
        builder.form = None
    if node is None:
        builder.error("unexpected-end-tag")
    elif is_in_template(builder):
        builder.close(node)
    else:
        stack.generate_implied_end_tags(None)
        if stack.current is not node:
            builder.error("unclosed-element")
        stack.remove(node)


def is_hidden_input(token: Start) -> bool:
    kind = token.get("type", "")
    return kind.isascii() and kind.lower() == "hidden"


def start_input(builder: Builder, token: Start) -> None:
    if _is_select_fragment(builder):
        builder.error("unexpected-start-tag")
        return
    _close_select(builder)
    builder.reconstruct_formatting()
    builder.insert_void(token)
    if builder.frameset_ok and not is_hidden_input(token):
        builder.forbid_frameset()


def start_select(builder: Builder, token: Start) -> None:
    if _is_select_fragment(builder):
        builder.error("unexpected-start-tag")
    elif not _close_select(builder):
        builder.reconstruct_formatting()
        builder.insert(token)
        builder.forbid_frameset()


def start_option(builder: Builder, token: Start) -> None:
    if builder.stack.has_select_in_scope():
        close_options(builder, OPTGROUP if token._tag is OPTION else None)
    elif builder.stack.current.tag is OPTION:
        builder.stack.pop()
    builder.reconstruct_formatting()
    builder.insert(token)


def close_options(builder: Builder, spared: Tag | None) -> None:
    stack = builder.stack
    stack.generate_implied_end_tags(spared)
    if builder.on_error is not None and (
        stack.in_scope(OPTION) or (spared is None and stack.in_scope(OPTGROUP))
    ):
        builder.error("unclosed-element")


def _is_select_fragment(builder: Builder) -> bool:
    return builder.context is not None and builder.context.tag is SELECT


def _close_select(builder: Builder) -> bool:
    select = builder.stack.in_scope(SELECT) if builder.stack.has_select_in_scope() else None
    if select is not None:
        builder.error("unclosed-element")
        builder.stack.pop_through(select)
    return select is not None


START_RULES: list[Callable[[Builder, Start], object] | None] = tag_table(
    {
        "html": roots.start_html,
        "body": roots.start_body,
        "frameset": roots.start_frameset,
        HEAD_CONTENT: start_by_head_rules,
        HEADINGS: start_heading,
        "listing pre": start_pre,
        "dd dt li": start_item,
        "plaintext": start_plaintext,
        "button": start_button,
        "applet marquee object": start_object,
        "table": start_table,
        "area br embed img keygen wbr": start_visible_void,
        "param source track": start_hidden_void,
        "hr": start_hr,
        "image": start_image,
        "textarea": start_textarea,
        "xmp": start_xmp,
        "iframe": start_iframe,
        "noembed noscript": start_fallback,
        "form": start_form,
        "input": start_input,
        "select": start_select,
        "optgroup option": start_option,
        "selectedcontent": selectedcontent.start_selectedcontent,
        "rb rp rt rtc": start_ruby_part,
        "math svg": start_foreign,
        TABLE_PARTS | {"frame", "head"}: start_misplaced,
    },
    None,
)
END_RULES: list[Callable[[Builder, Tag], object] | None] = tag_table(
    {
        "template": end_by_head_rules,
        "body html": end_body,
        CONTAINERS | {"button", "dd", "dt", "li", "listing", "pre", "select"}: end_block,
        "form": end_form,
        "p": end_paragraph,
        HEADINGS: end_heading,
        "applet marquee object": end_object,
        "br": end_br,
    },
    None,
)
# The end tags whose rule does no more than pop the current node, if that is their element.
ENDS_PLAINLY = bytes(
    tag_table(
        {"applet body form html marquee object template": False, FORMATTING_ELEMENTS: False}, True
    )
)
