"""Options that take names, such as those of elements or attributes."""

from collections.abc import Iterable, Mapping


def names(option: str, value: object) -> frozenset[str]:
    """In lower case. `value` is a string or several, with spaces or commas between the names."""
    if isinstance(value, Iterable) and not isinstance(value, (Mapping, bytes)):
        items = [value] if isinstance(value, str) else list(value)
        if all(isinstance(item, str) for item in items):
            return frozenset(" ".join(items).lower().replace(",", " ").split())
    raise TypeError(f"{option} must be a list of names, not {value!r}")


def spared_names(spare: Iterable[str]) -> frozenset[str]:
    if isinstance(spare, str):
        raise TypeError(f"spare must be a collection of tag names, such as [{spare!r}], not a str")
    return frozenset(spare)
