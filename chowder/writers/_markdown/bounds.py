"""What keeps the output in proportion to the input, and the warnings when that costs structure."""

from chowder._core.aliases import Index
from chowder.writers._markdown.options import Options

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
    "references": "window: there are too many addresses to hold, so the later links are inline",
}


class Bounds:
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
        if cause not in self.warned and self.on_warning is not None:
            self.warned.append(cause)
            self.on_warning(WARNINGS[cause])
        return 0
