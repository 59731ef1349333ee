"""Reads a selector list (Selectors Level 4) into conditions."""

from __future__ import annotations

from chowder._core.tags import ATTRIBUTE_CASE
from chowder.errors import SelectorError
from chowder.selectors._matcher import (
    AllOf,
    AnyOf,
    Condition,
    Follows,
    Group,
    HasAttribute,
    IsEmpty,
    IsPlaced,
    IsRoot,
    IsScope,
    Named,
    Not,
    Places,
    Precedes,
)
from chowder.selectors._spans import (
    ALWAYS,
    IN_HTML,
    IN_QUIRKS_MODE,
    NEVER,
    AttributePattern,
    ascii_lower,
)
from chowder.selectors._tokens import Tokenizer

MOST_CHARACTERS = 65_536
MOST_PARENTHESES = 32
# Conditions are walked by recursion. A combinator adds two levels.
_GREATEST_HEIGHT = 200

# Whether each goes down, and whether it goes far.
_COMBINATORS = {" ": (True, True), ">": (True, False), "~": (False, True), "+": (False, False)}
# Whether each counts from the end, and whether by type.
_NTH = {
    "nth-child": (False, False),
    "nth-last-child": (True, False),
    "nth-of-type": (False, True),
    "nth-last-of-type": (True, True),
}
# The ends at which each must be the first, and whether by type.
_OUTERMOST = {
    "first-child": ([False], False),
    "last-child": ([True], False),
    "only-child": ([False, True], False),
    "first-of-type": ([False], True),
    "last-of-type": ([True], True),
    "only-of-type": ([False, True], True),
}
_PLAIN: dict[str, type[Condition]] = {"empty": IsEmpty, "root": IsRoot, "scope": IsScope}
_LOGICAL = ("has", "is", "not", "where")
# The HTML standard, "Case-sensitivity of selectors".
_CASELESS_VALUES = frozenset(
    "accept accept-charset align alink axis bgcolor charset checked clear codetype color compact "
    "declare defer dir direction disabled enctype face frame hreflang http-equiv lang language "
    "link media method multiple nohref noresize noshade nowrap readonly rel rev rules scope "
    "scrolling selected shape target text type valign valuetype vlink".split()
)


def parse_selector(text: str) -> Condition:
    if len(text) > MOST_CHARACTERS:
        raise SelectorError(f"over {MOST_CHARACTERS:,} characters long", text, MOST_CHARACTERS)
    parser = _Parser(text)
    condition = parser.selector_list()
    if parser.peek():
        raise parser.unexpected("a combinator, a comma or the end")
    return condition


class _Parser(Tokenizer):
    parentheses = 0

    def selector_list(self, *, relative: bool = False) -> Condition:
        choices = []
        while True:
            self.skip_space()
            choices.append(self.relative_selector() if relative else self.complex_selector())
            if not self.take(","):
                return self.group(AnyOf, choices)

    def complex_selector(self) -> Condition:
        condition = self.group(AllOf, self.compound_selector())
        while combinator := self.combinator():
            earlier = Follows(condition, *_COMBINATORS[combinator])
            condition = self.group(AllOf, [*self.compound_selector(), earlier])
        return condition

    def relative_selector(self) -> Condition:
        steps = [(self.combinator() or " ", self.compound_selector())]
        while combinator := self.combinator():
            steps.append((combinator, self.compound_selector()))
        later: list[Condition] = []
        for combinator, parts in reversed(steps):
            later = [Precedes(self.group(AllOf, parts + later), *_COMBINATORS[combinator])]
        return later[0]

    def combinator(self) -> str:
        """The next combinator, or nothing at the end of a selector."""
        spaced = self.skip_space()
        symbol = self.peek()
        if symbol in _COMBINATORS:
            self.take(symbol)
            self.skip_space()
            return symbol
        return " " if spaced and symbol not in ("", ",", ")") else ""

    def group(self, kind: type[Group], parts: list[Condition]) -> Condition:
        condition = parts[0] if len(parts) == 1 else kind(sorted(parts, key=lambda p: p.reach))
        if condition.height > _GREATEST_HEIGHT:
            raise self.error("too many combinators in a row")
        return condition

    def compound_selector(self) -> list[Condition]:
        parts: list[Condition] = []
        element = Condition()
        if self.take("*"):
            parts.append(element)
        elif self.at_name():
            element = Named(self.name())
            parts.append(element)
        self.refuse_namespace()
        while True:
            self.skip_comments()
            if self.take("#"):
                parts.append(_attribute("id", "=", self.name("an id"), IN_QUIRKS_MODE))
            elif self.take("."):
                parts.append(_attribute("class", "~", self.name("a class name"), IN_QUIRKS_MODE))
            elif self.take("["):
                parts.append(self.attribute_selector())
            elif self.take(":"):
                parts.append(self.pseudo_class(element))
            elif parts:
                return parts
            else:
                raise self.unexpected("a selector")

    def refuse_namespace(self) -> None:
        if self.peek() == "|" and self.peek(1) != "=":
            raise self.error(r"namespaces are not supported (write the name dc:title as dc\:title)")

    def attribute_selector(self) -> Condition:
        self.skip_space()
        name = self.name("an attribute's name")
        self.refuse_namespace()
        self.skip_space()
        if self.take("]"):
            return _attribute(name, "", "", NEVER)
        operator = self.peek()
        if not any(map(self.take, ("=", "~=", "|=", "^=", "$=", "*="))):
            raise self.unexpected("] or one of = ~= |= ^= $= *=")
        self.skip_space()
        value = self.string() if self.at_string() else self.name("a name or a quoted value")
        self.skip_space()
        folding = IN_HTML if ascii_lower(name) in _CASELESS_VALUES else NEVER
        if self.take_word("i"):
            folding = ALWAYS
        elif self.take_word("s"):
            folding = NEVER
        self.skip_space()
        self.expect("]", "] (quote a value that is not a plain name)")
        return _attribute(name, operator, value, folding)

    def pseudo_class(self, element: Condition) -> Condition:
        """`element` is the compound's type selector: no other type needs counting."""
        colon = self.position - 1
        if self.peek() == ":":
            raise self.error("pseudo-elements are not supported", colon)
        written = self.name("a pseudo-class")
        name = ascii_lower(written)
        if name in _NTH or name in _LOGICAL:
            return self.function(name, element)
        if name in _PLAIN:
            return _PLAIN[name]()
        if name not in _OUTERMOST:
            raise self.error(_unknown(written), colon)
        ends, by_type = _OUTERMOST[name]
        members = element if by_type else Condition()
        return self.group(AllOf, [IsPlaced(Places(0, 1, end), members, by_type) for end in ends])

    def function(self, name: str, element: Condition) -> Condition:
        self.expect("(", f"( after :{name}")
        self.parentheses += 1
        if self.parentheses > MOST_PARENTHESES:
            raise self.error(f"over {MOST_PARENTHESES} levels of parentheses")
        if name in _NTH:
            condition = self.nth(*_NTH[name], element)
        else:
            condition = self.selector_list(relative=name == "has")
        self.expect(")", ")")
        self.parentheses -= 1
        return Not(condition) if name == "not" else condition

    def nth(self, from_end: bool, by_type: bool, element: Condition) -> Condition:
        self.skip_space()
        places = Places(*self.step_and_offset(), from_end)
        self.skip_space()
        if by_type:
            return IsPlaced(places, element, True)
        return IsPlaced(
            places, self.selector_list() if self.take_word("of") else Condition(), False
        )


def _attribute(name: str, operator: str, value: str, folding: int) -> Condition:
    lower = ascii_lower(name)
    html_names = list(dict.fromkeys([lower, name]))
    proper = [names[lower] for names in ATTRIBUTE_CASE.values() if lower in names]
    # SVG spells `href` both ways.
    foreign_names = proper + html_names + (["xlink:href"] if lower == "href" else [])
    pattern = AttributePattern(html_names, foreign_names, [name], operator, value, folding)
    condition = HasAttribute(pattern)
    if name == "class" and operator == "~" and value.isascii() and not value.endswith("*"):
        condition.needed_class = value if value.isprintable() else ""
    elif lower.isascii() and lower.replace("-", "").isalnum() and lower not in ("class", "href"):
        condition.needed_attribute = lower
    return condition


def _unknown(name: str) -> str:
    from difflib import get_close_matches

    close = get_close_matches(ascii_lower(name), [*_NTH, *_OUTERMOST, *_PLAIN, *_LOGICAL], 1, 0.8)
    hint = f"did you mean :{close[0]}?" if close else r"write a colon within a name as \:"
    return f"unsupported pseudo-class {':' + name[:40]!r} ({hint})"
