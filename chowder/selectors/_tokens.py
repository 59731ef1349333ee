"""The tokens of a selector, as CSS Syntax Level 3 defines them."""

from __future__ import annotations

import re

from chowder.errors import SelectorError

# Patterns as text: `re` compiles each at its first use, not when chowder starts.
_ESCAPE = r"\\(?:([0-9a-fA-F]{1,6})(?:\r\n|[ \t\n\r\f])?|(\r\n|[\n\r\f])|(.))"
_AN_PLUS_B = r"(?ia)([+-]?)(\d*)n(?:\s*([+-])\s*(\d+))?|([+-]?)(\d+)"
_LARGEST_NUMBER = (1 << 30) - 1


class Tokenizer:
    """A position in a selector's text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    def error(self, message: str, position: int | None = None) -> SelectorError:
        return SelectorError(message, self.text, self.position if position is None else position)

    def unexpected(self, wanted: str) -> SelectorError:
        found = repr(self.peek()) if self.peek() else "the end"
        return self.error(f"expected {wanted}, found {found}")

    def peek(self, ahead: int = 0) -> str:
        return self.text[self.position + ahead : self.position + ahead + 1]

    def take(self, literal: str) -> bool:
        found = self.text.startswith(literal, self.position)
        if found:
            self.position += len(literal)
        return found

    def expect(self, literal: str, described: str) -> None:
        if not self.take(literal):
            raise self.unexpected(described)

    def take_pattern(self, pattern: str) -> re.Match[str] | None:
        match = re.compile(pattern).match(self.text, self.position)
        if match:
            self.position = match.end()
        return match

    def take_word(self, word: str) -> bool:
        """Pass over the keyword `word`, in any case."""
        before = self.position
        if self.at_name() and self.name().lower() == word:
            return True
        self.position = before
        return False

    def skip_space(self) -> bool:
        """Pass over white space and comments, and say whether there was any white space."""
        spaced = False
        self.skip_comments()
        while self.peek() in (" ", "\t", "\n", "\r", "\f"):
            self.position += 1
            spaced = True
            self.skip_comments()
        return spaced

    def skip_comments(self) -> None:
        while self.text.startswith("/*", self.position):
            end = self.text.find("*/", self.position + 2)
            if end < 0:
                raise self.error("a comment is never closed")
            self.position = end + 2

    def at_name(self) -> bool:
        dashed = self.peek() == "-"
        first = self.peek(dashed)
        return first == "\\" or (_is_in_names(first) and not "0" <= first <= "9")

    def name(self, described: str = "a name") -> str:
        if not self.at_name():
            raise self.unexpected(described)
        characters = []
        while True:
            character = self.peek()
            if character == "\\":
                characters.append(self.escape(in_string=False))
            elif _is_in_names(character):
                characters.append(character)
                self.position += 1
            else:
                return "".join(characters)

    def at_string(self) -> bool:
        return self.peek() in ("'", '"')

    def string(self) -> str:
        opening, quote = self.position, self.peek()
        self.position += 1
        characters = []
        while not self.take(quote):
            character = self.peek()
            if character in ("", "\n", "\r", "\f"):
                raise self.error("a quoted value is never closed", opening)
            if character == "\\":
                characters.append(self.escape(in_string=True))
            else:
                characters.append(character)
                self.position += 1
        return "".join(characters)

    def escape(self, *, in_string: bool) -> str:
        backslash = self.position
        match = self.take_pattern(_ESCAPE)
        if match is None or (match[2] and not in_string):
            raise self.error("nothing to escape after the backslash", backslash)
        if not match[1]:
            return match[3] or ""
        code = int(match[1], 16)
        return chr(code) if 0 < code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF else "\ufffd"

    def step_and_offset(self) -> tuple[int, int]:
        """The A and B of `An+B`."""
        if self.take_word("odd"):
            return 2, 1
        if self.take_word("even"):
            return 2, 0
        match = self.take_pattern(_AN_PLUS_B)
        if match is None:
            raise self.unexpected("a number, odd, even or a formula such as 2n+1")
        if match[6]:
            return 0, _number(match[5], match[6])
        return _number(match[1], match[2] or "1"), _number(match[3], match[4] or "0")


def _is_in_names(character: str) -> bool:
    return character.isalnum() or character in ("-", "_") or character > "\x7f"


def _number(sign: str | None, digits: str) -> int:
    """Clamped, as in browsers."""
    size = min(int(digits.lstrip("0")[:11] or "0"), _LARGEST_NUMBER)
    return -size if sign == "-" else size
