"""Checking and freezing the fields of a `Policy`. Each reader takes a field's name and value."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, TypeVar

from chowder._core.name_lists import names
from chowder._core.urls import NEVER_SCHEMES, scheme_of
from chowder.filters._sanitize.defaults import is_active_attribute

_T = TypeVar("_T")
_ACTIONS = ("unwrap", "drop", "escape")
# A parser puts these around the keys, so output that has a key comes back with them.
_IMPLIED = {"td": ("tr", "tbody"), "th": ("tr", "tbody"), "tr": ("tbody",), "col": ("colgroup",)}


def tags(field: str, value: Any) -> frozenset[str]:
    given = names(field, value)
    for name in sorted(given):
        if not name[0].isalpha() or any(character in name for character in "<>/*"):
            raise ValueError(f"{field} takes the names of elements, such as 'p', not {name!r}")
    return given.union(*[_IMPLIED.get(name, ()) for name in given])


def _attribute_names(field: str, value: Any) -> frozenset[str]:
    given = names(field, value)
    for name in sorted(given):
        if is_active_attribute(name):
            raise ValueError(f"{field} cannot allow {name!r}, which can run a script")
    return given


def schemes(field: str, value: Any) -> frozenset[str]:
    given = names(field, value)
    for name in sorted(given):
        if name in NEVER_SCHEMES:
            hint = "; for images, there is data_images" if name == "data" else ""
            raise ValueError(f"{field} cannot allow {name!r}, which can run a script{hint}")
        if scheme_of(name + ":") != name:
            raise ValueError(f"{field} takes bare schemes, such as 'https', not {name!r}")
    return given


def hosts(field: str, value: Any) -> frozenset[str] | None:
    if value is None:
        return None
    given = names(field, value)
    for name in sorted(given):
        if not is_host(name.removeprefix("*.")):
            raise ValueError(f"{field} takes 'example.org' or '*.example.org', not {name!r}")
    return given


def is_host(name: str) -> bool:
    if name.startswith("["):
        return name.endswith("]") and not name[1:-1].strip("0123456789abcdef:.")
    return name.replace(".", "").replace("-", "").replace("_", "").isalnum()


def switch(field: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise TypeError(f"{field} must be true or false, not {value!r}")
    return value


def action(field: str, value: Any) -> str:
    if value not in _ACTIONS:
        raise ValueError(f"{field} must be 'unwrap', 'drop' or 'escape', not {value!r}")
    return str(value)


def _one_name(field: str, value: Any) -> str:
    given = names(field, value)
    if len(given) != 1:
        raise ValueError(f"{field} must be one name, not {value!r}")
    return min(given)


def mapping(field: str, value: Any) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise TypeError(f"{field} must be a mapping (in TOML, a table), not {value!r}")
    return value


def _by_name(read: Callable[[str, Any], _T]) -> Callable[[str, Any], Mapping[str, _T]]:
    """A reader of mappings. A key may hold several names, and a name may be in several keys."""

    def read_mapping(field: str, value: Any) -> Mapping[str, _T]:
        table: dict[str, _T] = {}
        for key, item in mapping(field, value).items():
            frozen = read(f"{field}[{key!r}]", item)
            for name in names(field, key):
                table[name] = merge(table.get(name), frozen)
        return MappingProxyType(table)

    return read_mapping


attributes = _by_name(_attribute_names)
conditions = _by_name(_by_name(names))
actions = _by_name(action)
renames = _by_name(_one_name)


def merge(old: Any, new: Any) -> Any:
    """Sets are joined, and mappings merged. Anything else is replaced."""
    if isinstance(old, frozenset) and isinstance(new, frozenset):
        return old | new
    if isinstance(old, Mapping):
        return MappingProxyType({**old, **{key: merge(old.get(key), new[key]) for key in new}})
    return new


def plain(value: Any) -> Any:
    """A frozen value as sorted lists and dicts."""
    if isinstance(value, Mapping):
        return {key: plain(value[key]) for key in sorted(value)}
    return sorted(value) if isinstance(value, frozenset) else value


def is_listed(name: str, patterns: frozenset[str]) -> bool:
    """Whether `name` is among `patterns`, where a final `*` stands for any ending."""
    return name in patterns or any(
        pattern.endswith("*") and name.startswith(pattern[:-1]) for pattern in patterns
    )
