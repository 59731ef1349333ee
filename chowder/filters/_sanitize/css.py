"""CSS, reduced to allowed properties with harmless values.

This is not a CSS parser. It recognizes a part of CSS in which it cannot disagree with one, writes
that part out again, and refuses each declaration or rule that goes outside it. No `<` gets
through, so the result is the same text wherever a `style` element ends up.
"""

import re
from collections.abc import Callable, Iterator

from chowder.filters._sanitize.defaults import NEVER_PROPERTIES
from chowder.filters._sanitize.fields import is_listed

_SPACE = r"[ \t\n\r\f]"
# Without `|(?!)`, Python before 3.11.5 keeps part of a possessive group's failed repeat.
_TOKENS = re.compile(
    rf"""
      (?P<space> (?: {_SPACE}++ | /\*.*?(?:\*/|\Z) | <!-- | --> )++ )
    | (?P<url> [uU][rR][lL]\( {_SPACE}*+
        (?: "[^"\\\n\r\f]*+" | '[^'\\\n\r\f]*+' | [^"'()\\\x00-\x20\x7f]*+ ) {_SPACE}*+ \) )
    | (?P<string> (?P<quote>["']) (?: (?!(?P=quote))[^\\\n\r\f] | \\[^\n\r\f] |(?!))*+
        (?P<closed>(?P=quote))? )
    | (?P<word> (?: [-\w\#@\x80-\U0010ffff] | \\[:/.!%] )++ \(? )
    | (?P<mark> \\?. )
    """,
    re.VERBOSE | re.DOTALL,
)
# None of these loads anything or runs anything. `image-set` and `src` take URLs as strings.
_FUNCTIONS = frozenset(
    "blur brightness calc circle clamp color color-mix conic-gradient contrast counter counters "
    "cubic-bezier drop-shadow ellipse fit-content grayscale hsl hsla hue-rotate hwb inset invert "
    "lab lch light-dark linear-gradient matrix max min minmax oklab oklch opacity polygon "
    "radial-gradient rect repeat repeating-linear-gradient repeating-radial-gradient rgb rgba "
    "rotate saturate scale scalex scaley sepia skew skewx skewy steps translate translatex "
    "translatey var".split()
)
_GROUPING_RULES = frozenset({"@media", "@supports", "@container", "@layer", "@keyframes"})
_VALUE_MARKS = frozenset("%.,/*+!()[]")
_SELECTOR_MARKS = _VALUE_MARKS | frozenset(":>~=^$|&")
_CLOSERS = {"(": ")", "[": "]"}

# A kind, which is a group's name in `_TOKENS`, and the text.
Token = tuple[str, str]


class CssFilter:
    def __init__(
        self,
        properties: frozenset[str],
        allows_url: Callable[[str], bool],
        on_refused: Callable[[str], object],
    ) -> None:
        self.properties = properties
        self.allows_url = allows_url
        self.on_refused = on_refused

    def value(self, css: str) -> bool:
        """Whether `css` is a harmless value, as in SVG's `fill`."""
        return self._is_harmless(list(_tokens(css)))

    def declarations(self, css: str) -> str:
        """What is allowed of a `style` attribute."""
        kept = [self._declaration(tokens) for tokens, _ in _statements(css, ";")]
        return "; ".join(filter(None, kept))

    def sheet(self, css: str) -> str:
        """What is allowed of a style sheet."""
        kept: list[str] = []
        depth = refused_depth = 0
        for tokens, end in _statements(css, ";{}"):
            if refused_depth:
                refused_depth += (end == "{") - (end == "}")
            elif end == "{" and _is_prelude(tokens):
                depth += 1
                kept.append(_text(tokens) + " {")
            elif end == "{" or not depth:
                refused_depth = int(end == "{")
                self._refuse(tokens)
            else:
                if declaration := self._declaration(tokens):
                    kept.append(declaration + ";")
                if end == "}":
                    depth -= 1
                    kept.append("}")
        return " ".join(kept + ["}"] * depth)

    def _declaration(self, tokens: list[Token]) -> str:
        if ("mark", ":") in tokens:
            colon = tokens.index(("mark", ":"))
            name, value = _text(tokens[:colon]), tokens[colon + 1 :]
            if self._allows_property(name.lower()) and self._is_harmless(value):
                return f"{name}: {_text(value)}".rstrip(" ")
        self._refuse(tokens)
        return ""

    def _allows_property(self, name: str) -> bool:
        return (
            re.fullmatch("[-a-z0-9_]+", name) is not None
            and name not in NEVER_PROPERTIES
            and is_listed(name, self.properties)
        )

    def _is_harmless(self, tokens: list[Token]) -> bool:
        for kind, text in tokens:
            if kind == "url" and not self.allows_url(_address(text)):
                return False
            if kind == "word" and text.endswith("(") and text[:-1].lower() not in _FUNCTIONS:
                return False
            if kind == "word" and "@" in text:
                return False
        return _is_well_formed(tokens, _VALUE_MARKS)

    def _refuse(self, tokens: list[Token]) -> None:
        if text := _text(tokens):
            self.on_refused(text)


def _tokens(css: str) -> Iterator[Token]:
    for match in _TOKENS.finditer(css):
        kind = match.lastgroup or ""
        if kind == "space":
            yield kind, " "
        else:
            yield "mark" if kind == "string" and not match["closed"] else kind, match[0]


def _statements(css: str, ends: str) -> Iterator[tuple[list[Token], str]]:
    """A cut inside brackets leaves two unbalanced halves, and both are then refused."""
    tokens: list[Token] = []
    for kind, text in _tokens(css):
        if kind == "mark" and text in ends:
            yield tokens, text
            tokens = []
        else:
            tokens.append((kind, text))
    yield tokens, ""


def _text(tokens: list[Token]) -> str:
    return "".join([text for _, text in tokens]).strip(" ")


def _address(url_token: str) -> str:
    inner = url_token[4:-1].strip(" \t\n\r\f")
    return inner[1:-1] if inner.startswith(("'", '"')) else inner


def _is_prelude(tokens: list[Token]) -> bool:
    """Whether it is a selector, or the head of a rule that only groups others."""
    for kind, text in tokens:
        if kind == "url" or text.lower().endswith("url("):
            return False
        if kind == "word" and "@" in text and text.lower().rstrip("(") not in _GROUPING_RULES:
            return False
    return _is_well_formed(tokens, _SELECTOR_MARKS)


def _is_well_formed(tokens: list[Token], marks: frozenset[str]) -> bool:
    expected: list[str] = []
    for kind, text in tokens:
        if "<" in text or (kind == "mark" and text not in marks):
            return False
        if kind in ("word", "mark") and text[-1] in _CLOSERS:
            expected.append(_CLOSERS[text[-1]])
        elif kind == "mark" and text in ")]" and (not expected or expected.pop() != text):
            return False
    return not expected
