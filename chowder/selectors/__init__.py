"""CSS selectors, compiled once and matched over events. Filters and the tree share the matcher.

Simple: `*`, `p`, `.class` and `#id`.
Attributes: `[a]`, and `=`, `~=`, `|=`, `^=`, `$=` and `*=`, with the flags `i` and `s`.
Combinators: `a b`, `a > b`, `a + b`, `a ~ b`, and lists such as `a, b`.
Logic: `:not()`, `:is()`, `:where()` and `:has()`, each of whole selectors.
Structure: `:root`, `:scope` and `:empty`.
Position: `:first-child`, `:last-child`, `:only-child`, `:nth-child(An+B of S)`,
    `:nth-last-child(An+B of S)`, `:first-of-type`, `:last-of-type`, `:only-of-type`,
    `:nth-of-type(An+B)` and `:nth-last-of-type(An+B)`.

Anything else raises `SelectorError`, as does a selector with over 65,536 characters, 32 levels of
parentheses or about 100 combinators in a row.

- A selector sees its filter's input, and each element at the top level of that is `:root`.
- Names ignore case in HTML, SVG and MathML, but not in other XML. A prefix is part of the name, as
  in `dc\\:title`. On SVG elements, `[href]` also finds `xlink:href`.
- As in a browser, classes and ids ignore case in quirks mode, and nothing inside a `template`
  matches. To reach that content, `unwrap` the template first.
- Attributes that a second `<html>` or `<body>` tag adds are seen only in the tree.

Most selectors hold nothing back. `:has()`, `:empty` and those that count from the end wait until
the answer is certain, so `tr:last-child` holds one row, and `div:has(footer)` may hold the page.
Past `limits.size` the filter raises `LimitError`. Time is linear in the document for all of them.
"""

from functools import lru_cache

from chowder.selectors._parse import parse_selector

__all__ = ["Selector", "compile"]


class Selector:
    """A compiled selector list. It holds no state, so threads and documents can share it."""

    __slots__ = ("_condition", "_text")

    def __init__(self, text: str) -> None:
        self._text = text
        self._condition = parse_selector(text)

    @property
    def text(self) -> str:
        """The selector as it was written."""
        return self._text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Selector) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __reduce__(self) -> tuple[object, ...]:
        return compile, (self._text,)

    def __repr__(self) -> str:
        return f"Selector({self._text!r})"


_compile_cached = lru_cache(maxsize=256)(Selector)


def compile(selector: str | Selector) -> Selector:
    """Compile a selector list, or raise `SelectorError` with the position of the fault."""
    if isinstance(selector, Selector):
        return selector
    if not isinstance(selector, str):
        raise TypeError(
            f"a selector must be a str such as 'nav, .ad', not {type(selector).__name__}"
        )
    return _compile_cached(str.__str__(selector))  # Compiled code refuses a subclass.
