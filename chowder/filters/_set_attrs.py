"""Change the tags of what a selector matches, within other matches too.

They hold nothing, unless the selector looks ahead.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from chowder._core import name_lists as _name_lists
from chowder._core.stage import stage_of
from chowder._events import End, Event, Start
from chowder.limits import DEFAULT_LIMITS, Limits
from chowder.selectors import Selector
from chowder.selectors._marks import MARK, marked

Changes = Mapping[str, str | None]

# What HTML's tokenizer reads back as one name.
_ELEMENT_NAME = r"[^\W\d][^\s/<>\0]*"
_ATTRIBUTE_NAME = r"""[^\s"'/<>=\0]+"""


def rename(
    events: Iterable[Event],
    selector: str | Selector,
    name: str,
    *,
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[Event]:
    """Give each match another name. It keeps its attributes, content and namespace."""
    _check_name(name, _ELEMENT_NAME, "an element")

    def renamed(start: Start) -> Start:
        # Writers and selectors know HTML's elements in lower case only.
        return start.replace(name=name.lower() if start.namespace == "html" else name)

    return stage_of(_retagged(marked(events, selector, limits, nested=True), renamed))


def set_attrs(
    events: Iterable[Event],
    selector: str | Selector,
    attrs: Changes | Callable[[Start], Changes | None],
    *,
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[Event]:
    """Set attributes on each match. A value of None removes one.

    `attrs` is a mapping, or a function that gives one for each match's `Start`.
    """
    fixed = {} if callable(attrs) else _checked_changes(attrs)

    def changed(start: Start) -> Start:
        changes = _checked_changes(attrs(start) or {}) if callable(attrs) else fixed
        merged = {**start.attrs, **changes}
        return start.replace(attrs={k: v for k, v in merged.items() if v is not None})

    return stage_of(_retagged(marked(events, selector, limits, nested=True), changed))


def drop_attrs(
    events: Iterable[Event],
    selector: str | Selector,
    names: str | Iterable[str],
    *,
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[Event]:
    """Remove attributes from each match.

    `names` is a list, or a string with spaces or commas. Case is ignored, and `*` stands for any
    characters, as in `"style on* data-*"`.
    """
    from fnmatch import translate

    listed = sorted(_name_lists.names("names", names))
    for name in listed:
        _check_name(name, _ATTRIBUTE_NAME, "an attribute")
    patterns = [translate(re.sub(r"[\[?]", r"[\g<0>]", name)) for name in listed]
    is_dropped = re.compile("|".join(patterns) or "(?!)", re.IGNORECASE).match

    def stripped(start: Start) -> Start:
        kept = {name: value for name, value in start.attrs.items() if not is_dropped(name)}
        return start if len(kept) == len(start.attrs) else start.replace(attrs=kept)

    return stage_of(_retagged(marked(events, selector, limits, nested=True), stripped))


def _retagged(marks: Iterator[Event], change: Callable[[Start], Start]) -> Iterator[Event]:
    opened: list[tuple[Start, Start]] = []
    for event in marks:
        if event is not MARK:
            yield event
            continue
        tag = next(marks)
        if type(tag) is Start:
            changed = change(tag)
            opened.append((tag, changed))
            yield changed
        elif type(tag) is End:
            original, changed = opened.pop()
            end = changed._tag.end()
            if tag._has_attributes():
                # Those of a repeated `<body>` tag go the way they would have gone on the first.
                whole = change(original.replace(attrs={**tag.attrs, **original.attrs}))
                late = {
                    name: value for name, value in whole.attrs.items() if not changed._has(name)
                }
                end = End(changed.name, changed.namespace, late)
            yield end._placed_like(tag)


def _check_name(name: object, pattern: str, what: str) -> None:
    if not isinstance(name, str):
        raise TypeError(f"the name of {what} must be a str, not {type(name).__name__}")
    if not re.fullmatch(pattern, name):
        raise ValueError(f"{name!r} cannot be the name of {what}")


def _checked_changes(changes: Changes) -> Changes:
    if not isinstance(changes, Mapping):
        raise TypeError(f"attrs must be a mapping of names to values, not {type(changes).__name__}")
    for name, value in changes.items():
        _check_name(name, _ATTRIBUTE_NAME, "an attribute")
        if value is not None and not isinstance(value, str):
            raise TypeError(f"the value of {name!r} must be a str or None, not {value!r}")
    return dict(changes)
