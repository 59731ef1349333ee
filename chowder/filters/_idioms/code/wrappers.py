"""What stands around a code block: wrappers that name its language, gutters and controls."""

from chowder._core.style_flags import MONOSPACE
from chowder._core.tags import BLOCK
from chowder._core.words import TokenSet, marks_of
from chowder._events import Start, tag_named
from chowder._rewriter.rewriter import Rewriter, is_plain
from chowder.filters._idioms import names
from chowder.filters._idioms.code.block import CodeBlock
from chowder.filters._idioms.code.controls import (
    take_code_control,
    take_gutter,
    take_marked_control,
)
from chowder.filters._idioms.code.languages import language_of

WRAPPER, GUTTER, CONTROL, COPY_BUTTON, DOCUMENT = 1, 2, 4, 8, 16
CLASSES = TokenSet(
    {
        WRAPPER: names.CODE_WRAPPERS,
        DOCUMENT: "markdown-body file-content md wiki rendered_html jp-renderedhtmlcommon",
        GUTTER: names.GUTTERS,
        CONTROL: names.CODE_CONTROLS,
        COPY_BUTTON: names.COPY_BUTTONS,
    }
)
ATTRIBUTES = TokenSet({WRAPPER: names.LANGUAGE_ATTRIBUTES})
# A wrapper further out than this is a part of the page, not of the code block.
FARTHEST_WRAPPER = 8
ARTICLE = tag_named("article")
LITERALS = frozenset("code kbd samp tt textarea select xmp listing plaintext pre img".split())


class Label:
    """The language that the last label named, and the wrappers that it stood in."""

    def __init__(self) -> None:
        self.language = ""
        self.wrappers: list[Start] = []


def begin_block(start: Start, rewriter: Rewriter, verbatim: bool = True) -> bool:
    rewriter.delegate = CodeBlock(start, verbatim, _outer_language(rewriter), rewriter).advance
    return True


def begin_lines(start: Start, rewriter: Rewriter) -> bool:
    return begin_block(start, rewriter, verbatim=False)


def begin_fragment(start: Start, rewriter: Rewriter) -> bool:
    """Doxygen's, if its first child is a line."""
    child = rewriter.next_start()
    is_line = child is not None and child.name == "div" and child.get("class") == "line"
    return is_line and begin_lines(start, rewriter)


def begin_diagram(start: Start, rewriter: Rewriter) -> bool:
    """Once drawn, it holds a picture."""
    if rewriter.next_start() is not None or not rewriter.peek_text().strip():
        return False
    rewriter.delegate = CodeBlock(start, True, "mermaid", rewriter).advance
    return True


def begin_pasted(start: Start, rewriter: Rewriter) -> bool:
    """Text from an editor."""
    is_code = start.name in ("div", "figure") and start._style & MONOSPACE != 0
    return is_code and begin_block(start, rewriter)


def take_button(start: Start, rewriter: Rewriter) -> bool:
    if rewriter.is_spared(start):
        return False
    return take_marked_control(start, rewriter, bool(near_wrappers(rewriter)))


def take_control(start: Start, rewriter: Rewriter) -> bool:
    """Take a gutter, a copy button or a language's label."""
    if start.name in LITERALS:
        return False
    marks = marks_of(start, CLASSES, ATTRIBUTES)
    marks |= COPY_BUTTON if start.name == "clipboard-copy" else 0
    if not (wrappers := near_wrappers(rewriter)):
        return marks & COPY_BUTTON != 0 and take_code_control(start, rewriter, None) is not None
    if marks & GUTTER and not marks & WRAPPER:
        return take_gutter(start, rewriter)
    if not marks & (COPY_BUTTON | CONTROL):
        return False
    language = take_code_control(start, rewriter, _outer_language(rewriter))
    if language:
        label = rewriter.state(Label)
        label.language, label.wrappers = language, wrappers
    return language is not None


def near_wrappers(rewriter: Rewriter) -> list[Start]:
    """From the innermost out."""
    if not rewriter.is_within(names.IN_CODE_WRAPPER):
        return []
    wrappers = []
    for distance in range(1, FARTHEST_WRAPPER + 1):
        start = rewriter.ancestor(distance)
        if start is None or start._tag is ARTICLE:
            break
        marks = marks_of(start, CLASSES, ATTRIBUTES)
        if marks & DOCUMENT:  # Further out, a language is that of the file which was rendered.
            break
        if marks & WRAPPER and is_wrapper(start):
            wrappers.append(start)
    return wrappers


def is_wrapper(start: Start) -> bool:
    tag = start._tag
    can_wrap = (tag.flags & BLOCK != 0 or tag.id == 0) and not is_plain(tag)
    return can_wrap and marks_of(start, CLASSES, ATTRIBUTES) & WRAPPER != 0


def _outer_language(rewriter: Rewriter) -> str:
    wrappers = near_wrappers(rewriter)
    for wrapper in wrappers:
        if language := language_of(wrapper):
            return language
    label = rewriter.state(Label)
    is_labelled = any(wrapper is other for wrapper in wrappers for other in label.wrappers)
    return label.language if is_labelled else ""
