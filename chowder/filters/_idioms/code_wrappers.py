"""What stands around a code block: wrappers that name its language, gutters and controls."""

from chowder._events import Start
from chowder.filters._idioms import idioms
from chowder.filters._idioms.code import CodeBlock
from chowder.filters._idioms.controls import take_code_control, take_gutter
from chowder.filters._idioms.cursor import Cursor
from chowder.filters._idioms.languages import language_of


def block(start: Start, verbatim: bool, cursor: Cursor) -> CodeBlock:
    return CodeBlock(start, verbatim, _outer_language(cursor), cursor.reader, cursor.out)


def block_without_pre(start: Start, marks: int, cursor: Cursor) -> CodeBlock | None:
    if marks & idioms.CODE_LINES:
        return block(start, False, cursor)
    child = cursor.reader.next_start()
    if marks & idioms.DIAGRAM_SOURCE:  # Once drawn, it holds a picture.
        if child is None and cursor.reader.peek_text().strip():
            return CodeBlock(start, True, "mermaid", cursor.reader, cursor.out)
    elif child is not None and child.name == "div" and child.get("class") == "line":
        return block(start, False, cursor)
    return None


def take_numbers(pre: Start, cursor: Cursor) -> bool:
    """Most names of gutters are also put on the `pre` of the code, which may be all digits."""
    is_gutter = idioms.CLASSES.in_class(pre) & idioms.GUTTER_BLOCK
    return bool(is_gutter) and take_gutter(pre, cursor.reader)


def take_beside_code(start: Start, marks: int, cursor: Cursor) -> bool:
    """Take a gutter, a copy button or a language's label."""
    if start.name == "pre":
        return False
    if not cursor.in_wrapper():
        return take_code_control(start, cursor.reader, None) is not None
    if marks & idioms.GUTTER and not marks & idioms.CODE_WRAPPER:
        return take_gutter(start, cursor.reader)
    if not marks & (idioms.COPY_BUTTON | idioms.CODE_CONTROL):
        return False
    label = take_code_control(start, cursor.reader, _outer_language(cursor))
    for scope in cursor.near_scopes():
        if label and scope.wrapper is not None:
            scope.label = label
    return label is not None


def _outer_language(cursor: Cursor) -> str:
    label = ""
    for scope in cursor.near_scopes():
        if scope.wrapper is not None:
            if scope.language is None:
                scope.language = language_of(scope.wrapper)
            if scope.language:
                return scope.language
            label = label or scope.label
    return label
