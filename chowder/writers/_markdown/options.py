"""What every part of the writer consults: its options, and the bounds on its output."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from chowder._core.aliases import AnyText, Index
from chowder.limits import Limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Given = dict[str, Any]
    Choices = tuple[str, ...]

# So that no small document is ever refused anything.
FIRST_CREDIT = 16_384
INDENTS_PER_CREDIT = 3

WARNINGS = {
    "nesting": "nesting: lists and quotes nest deeper than the limit, so the deepest are flat; "
    "raise it with --limit nesting=N or Limits(nesting=N)",
    "indents": "nesting: indenting so many lines would outgrow the input, so some are less deep",
    "spans": "nesting: a table's spans would outgrow the input, so some were ignored",
    "links": "nesting: repeating a link in each block would outgrow the input, so some have none",
    "table": "window: a table is too large to hold and changes shape, so it is written in parts",
    "code": "window: a code block is too large to hold and has a fence in it, so it is in parts",
    "anchors": "window: some links within the page are too far from their headings, or there are "
    "too many ids to hold, so those links keep their old ids",
    "notes": "window: there are too many notes to hold, so the later ones are not footnotes",
    "far notes": "window: a note is missing or far before its reference, so that shows as text",
    "references": "window: there are too many addresses to hold, so the later links are inline",
}


class Options:
    def __init__(self, is_djot: bool, given: Given) -> None:
        self.is_djot = is_djot
        self.underlines = _choice(given, "heading_style", ("atx", "setext")) == "setext"
        self.bullet = _choice(given, "bullet", ("-", "*", "+"))
        self.emphasis = _choice(given, "emphasis", ("*", "_"))
        self.code_style = _choice(given, "code_style", ("backticks", "tildes", "indented"))
        self.code_language = _language(given["code_language"])
        self.breaks_with_spaces = _choice(given, "line_break", ("backslash", "spaces")) == "spaces"
        self.wrap = _width(given["wrap"])
        links = _choice(given, "links", ("inline", "reference", "text"))
        self.has_links = links != "text"
        self.has_references = links == "reference"
        self.autolinks = _switch(given, "autolinks")
        images = _choice(given, "images", ("link", "alt", "none", "data"))
        self.has_alt_text = images != "none"
        self.has_images = images == "link" or images == "data"
        self.has_data_images = images == "data"
        self.pads_tables = not _switch(given, "compact_tables")
        self.repeats_spans = _choice(given, "spans", ("empty", "repeat")) == "repeat"
        self.keep_tags = _names(given["keep_tags"])
        self.raw_html = _switch(given, "raw_html")
        self.unsafe = _switch(given, "unsafe")
        self.limits: Limits = given["limits"]
        self.on_warning: Callable[[str], object] | None = given["on_warning"]
        if self.keep_tags and not self.raw_html:
            raise ValueError("keep_tags writes HTML, so it cannot go with raw_html turned off")
        if not isinstance(self.limits, Limits):
            raise TypeError(f"limits must be a Limits, not {self.limits!r}")


def is_language(name: AnyText) -> bool:
    """Whether it can follow a code fence. `=html` there would make raw HTML of Djot's code."""
    return name[:1].isalnum() and all(each.isalnum() or each in "+#._-/:,@" for each in name)


def _choice(given: Given, name: str, choices: Choices) -> str:
    value = given[name]
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return choices[choices.index(value)]


def _switch(given: Given, name: str) -> bool:
    value = given[name]
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return value


def _language(value: object) -> str:
    if not isinstance(value, str) or (value and not is_language(value)):
        raise ValueError(f"code_language must be one word, such as 'python', not {value!r}")
    return "".join([value, ""])  # Compiled code takes no subclass of `str`.


def _width(value: object) -> int:
    if value is None:
        return 0
    if isinstance(value, bool) or not isinstance(value, int) or value < 1:
        raise ValueError(f"wrap must be a number of columns, such as 80, not {value!r}")
    return min(value, 1 << 30)


def _names(value: object) -> frozenset[str]:
    if value == ():
        return frozenset()
    names = value.replace(",", " ").split() if isinstance(value, str) else value
    if isinstance(names, Iterable):
        names = list(names)
        if all(isinstance(name, str) for name in names):
            return frozenset(name.lower() for name in names)
    raise TypeError(f"keep_tags must be names of elements, such as 'sub, sup', not {value!r}")


class Bounds:
    """Keeps the output in proportion to the input, and warns when that costs structure."""

    def __init__(self, options: Options) -> None:
        self.window: int = options.limits.window
        self.window_bytes: int = options.limits.window_bytes
        self.nesting: int = options.limits.nesting
        self.on_warning = options.on_warning
        self.warned: list[str] = []
        # Bytes of output that stand for no input, such as padding, are earned by reading input.
        self.earned = FIRST_CREDIT
        self.spent = 0
        self.indented = 0

    def spend(self, size: Index) -> bool:
        if self.spent + size > self.earned:
            return False
        self.spent += size
        return True

    def spend_on_indents(self, size: Index) -> bool:
        """They have an account of their own, so that a padded table flattens no list."""
        if self.indented + size > INDENTS_PER_CREDIT * self.earned:
            return False
        self.indented += size
        return True

    def warn(self, cause: str) -> int:
        return self.tell(WARNINGS[cause])

    def tell(self, message: str) -> int:
        if message not in self.warned and self.on_warning is not None:
            self.warned.append(message)
            self.on_warning(message)
        return 0
