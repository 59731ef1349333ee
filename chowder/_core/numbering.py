"""The markers of a list's items, as a browser counts them."""

from chowder._events import Start

BULLET = "- "
_DIGITS = "0123456789"
_ROMAN = tuple(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        "m cm d cd c xc l xl x ix v iv i".split(),
        strict=True,
    )
)


def integer(start: Start, name: str) -> int | None:
    """An attribute by the standard's rules for parsing integers, if it has at most nine digits."""
    value = start.get(name)
    if value is None:
        return None
    value = value.lstrip(" \t\n\f\r")
    unsigned = value[1:] if value.startswith(("+", "-")) else value
    digits = unsigned[: len(unsigned) - len(unsigned.lstrip(_DIGITS))]
    if not 0 < len(digits) <= 9:
        return None
    return -int(digits) if value.startswith("-") else int(digits)


class Numbering:
    """Counts the items of one `ol`."""

    def __init__(self, start: Start) -> None:
        self.style = start.get("type", "1")
        self.step = -1 if start._has("reversed") else 1
        self.number = integer(start, "start")
        # A countdown starts at the number of items, which only the end of the list would tell.
        if self.number is None and self.step == 1:
            self.number = 1

    def marker(self, item: Start) -> str:
        number = integer(item, "value")
        if number is None:
            number = self.number
        if number is None:
            return BULLET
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
