"""The numbers of a list's items, as a browser counts them, for every writer and the visitor."""

from chowder._events import Start

LONGEST_MARK = 24  # Of a note.
BRACKETS = "[]() \xa0"
BULLET = "- "
_DIGITS = "0123456789"
_MOST_DIGITS = 11  # Enough to tell that a number is past every limit.
_ROMAN = tuple(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        "m cm d cd c xc l xl x ix v iv i".split(),
        strict=True,
    )
)


def integer(start: Start, name: str) -> int | None:
    """An attribute by the standard's rules for parsing integers, so that `2px` is 2."""
    value = start.get(name)
    if value is None:
        return None
    if len(value) < _MOST_DIGITS and value.isascii() and value.isdigit():
        return int(value)
    value = value.lstrip(" \t\n\f\r")
    unsigned = value[1:] if value.startswith(("+", "-")) else value
    digits = unsigned[: len(unsigned) - len(unsigned.lstrip(_DIGITS))]
    if not digits:
        return None
    size = int(digits.lstrip("0")[:_MOST_DIGITS] or "0")
    return -size if value.startswith("-") else size


def stated_number(start: Start, name: str = "value") -> int | None:
    """The number that an `li` gives itself, or an `ol` with `start`. Browsers keep to 32 bits."""
    number = integer(start, name)
    return number if number is not None and -(2**31) <= number < 2**31 else None


def first_and_step(ol: Start) -> tuple[int, int]:
    """The first item's number, and what each next one adds.

    A countdown with no `start` begins at the number of items, which only the end of the list would
    tell. Where it must have numbers, it counts up.
    """
    first = stated_number(ol, "start")
    return (1, 1) if first is None else (first, -1 if ol._has("reversed") else 1)


class Markers:
    """Spells the markers of one `ol`. A countdown has bullets until its numbers are known."""

    def __init__(self, ol: Start) -> None:
        self.style = ol.get("type", "1")
        self.number, step = first_and_step(ol) if ol._has("start") else (1, 1)
        self.step = -1 if ol._has("reversed") else 1
        self.is_known = self.step == step

    def marker(self, item: Start) -> str:
        number = stated_number(item) if item._has("value") else None
        if number is None:
            if not self.is_known:
                return BULLET
            number = self.number
        self.is_known = True
        self.number = number + self.step
        if self.style in ("a", "A") and number > 0:
            label = _letters(number)
        elif self.style in ("i", "I") and 0 < number < 4000:
            label = _roman(number)
        else:
            return f"{number}. "
        return f"{label.upper() if self.style.isupper() else label}. "


def _letters(number: int) -> str:
    label = ""
    while number:
        number, letter = divmod(number - 1, 26)
        label = chr(ord("a") + letter) + label
    return label


def _roman(number: int) -> str:
    label = ""
    for value, letters in _ROMAN:
        count, number = divmod(number, value)
        label += letters * count
    return label


def is_note_mark(text: str) -> bool:
    """Such as `12`, `[note 3]`, `b`, `iv` or `†`, or nothing at all."""
    if len(text) > LONGEST_MARK or "\ufffc" in text or "\n" in text:
        return False
    mark = text.strip(BRACKETS)
    if mark.isdecimal() or (text.lstrip().startswith("[") and text.rstrip().endswith("]")):
        return True
    letters = "".join(filter(str.isalpha, mark))
    return not letters.lower().strip("ivxlc") or (letters.isascii() and len(letters) <= 2)
