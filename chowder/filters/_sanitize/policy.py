"""What the sanitizer allows, as a value."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import MappingProxyType
from typing import Any

from chowder._core.name_lists import names
from chowder._core.urls import SAFE_SCHEMES
from chowder.filters._sanitize import defaults, fields

# Several names: any iterable of them, or one string with commas or spaces between.
Names = str | Iterable[str]

_READERS: dict[str, Callable[[str, Any], object]] = {
    "tags": fields.tags,
    "attributes": fields.attributes,
    "only_if": fields.conditions,
    "refused": fields.action,
    "actions": fields.actions,
    "rename": fields.renames,
    "url_schemes": fields.schemes,
    "url_hosts": fields.hosts,
    "resource_hosts": fields.hosts,
    "relative_urls": fields.switch,
    "data_images": fields.switch,
    "css_properties": names,
    "link_rel": names,
    "keep_comments": fields.switch,
}
_NOTHING: Mapping[str, str] = MappingProxyType({})


class Policy:
    """An allow-list for `sanitize`. It is immutable, and names in it ignore case.

    A field that is not given is as in `Policy.default()`.

    tags: the elements to keep. Those that a parser would imply, such as `tbody`, are added.
    attributes: for each tag, or `"*"` for all, the attributes to keep. `data-*` is a prefix.
    only_if: for a tag, attributes that it must have, each with one of the given values.
    refused: what becomes of another element: `"unwrap"` keeps its content (unless browsers never
        show that), `"drop"` does not, and `"escape"` turns its tags into text.
    actions: one of those three for particular tags, which are then refused even if in `tags`.
    rename: for a tag that would be unwrapped, one of `tags` to put in its place.
    url_schemes: those that an absolute URL may have, by default `http`, `https`, `mailto`, `tel`,
        `ftp` and their like.
    url_hosts: those that a URL may name, or None for any. `*.example.org` means the subdomains.
    resource_hosts: used instead of `url_hosts`, unless None, for all but links and citations.
    relative_urls: whether a URL may be relative. A bare `#fragment` always may.
    data_images: whether an image may be a `data:` URL of a raster format.
    css_properties: those kept in a `style` attribute or element. `margin-*` is a prefix.
    link_rel: words to add to the `rel` of every link.
    keep_comments: whether to keep those comments that hold no `<` or `>`.
    """

    __slots__ = (*_READERS, "_hash")
    tags: frozenset[str]
    attributes: Mapping[str, frozenset[str]]
    only_if: Mapping[str, Mapping[str, frozenset[str]]]
    refused: str
    actions: Mapping[str, str]
    rename: Mapping[str, str]
    url_schemes: frozenset[str]
    url_hosts: frozenset[str] | None
    resource_hosts: frozenset[str] | None
    relative_urls: bool
    data_images: bool
    css_properties: frozenset[str]
    link_rel: frozenset[str]
    keep_comments: bool
    _hash: int

    def __init__(
        self,
        *,
        tags: Names = defaults.TAGS,
        attributes: Mapping[str, Names] = defaults.ATTRIBUTES,
        only_if: Mapping[str, Mapping[str, Names]] = defaults.ONLY_IF,
        refused: str = "unwrap",
        actions: Mapping[str, str] = _NOTHING,
        rename: Mapping[str, str] = defaults.RENAME,
        url_schemes: Names = SAFE_SCHEMES,
        url_hosts: Names | None = None,
        resource_hosts: Names | None = None,
        relative_urls: bool = True,
        data_images: bool = True,
        css_properties: Names = (),
        link_rel: Names = (),
        keep_comments: bool = False,
    ) -> None:
        given = locals()
        for field, read in _READERS.items():
            object.__setattr__(self, field, read(field, given[field]))
        object.__setattr__(self, "_hash", hash((self.tags, self.url_hosts, self.css_properties)))

    @staticmethod
    @cache
    def default() -> Policy:
        """A document's structure, text, classes and ids, and nothing that runs or restyles."""
        return Policy()

    @staticmethod
    @cache
    def comments() -> Policy:
        """For what strangers write inside your page: emphasis, links, lists, quotes and code."""
        return Policy(
            tags=defaults.COMMENT_TAGS,
            attributes=defaults.COMMENT_ATTRIBUTES,
            url_schemes=defaults.COMMENT_SCHEMES,
            data_images=False,
            link_rel=defaults.COMMENT_REL,
        )

    @staticmethod
    @cache
    def text_only() -> Policy:
        """No elements at all."""
        return Policy(tags=(), attributes={})

    @staticmethod
    def from_toml(path: str | os.PathLike[str]) -> Policy:
        """Read a file whose keys are the fields, `base` and the table `extend`.

        `base` names the ready-made policy to start from. Fields replace its values; those in
        `extend` add to them.
        """
        import tomllib

        try:
            with open(path, encoding="utf-8-sig") as file:
                table = tomllib.loads(file.read())
            base = table.pop("base", "default")
            if base not in ("default", "comments", "text_only"):
                raise ValueError(f"base must be 'default', 'comments' or 'text_only', not {base!r}")
            more = fields.mapping("extend", table.pop("extend", {}))
            policy: Policy = getattr(Policy, base)()
            return policy.replace(**table).extend(**more)
        except (TypeError, ValueError) as error:
            raise ValueError(f"policy {os.fspath(path)}: {error}") from None

    def replace(self, /, **changes: Any) -> Policy:
        """A copy with some fields changed."""
        _check_fields(changes)
        return Policy(**{**self.__getstate__(), **changes})

    def extend(self, /, **additions: Any) -> Policy:
        """A copy with more names in some fields: `extend(tags="video")`."""
        _check_fields(additions)
        merged = {
            field: fields.merge(getattr(self, field), _READERS[field](field, value))
            for field, value in additions.items()
        }
        return self.replace(**merged)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Policy is read-only: use replace() or extend()")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __getstate__(self) -> dict[str, Any]:
        return {field: fields.plain(getattr(self, field)) for field in _READERS}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Policy.__init__(self, **state)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Policy):
            return NotImplemented
        return all(getattr(self, field) == getattr(other, field) for field in _READERS)

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        """The same in every process, and only the fields that differ from the default."""
        default = Policy.default().__getstate__()
        shown = [f"{k}={v!r}" for k, v in self.__getstate__().items() if v != default[k]]
        return f"Policy({', '.join(shown)})"


def _check_fields(given: Iterable[str]) -> None:
    for field in given:
        if field not in _READERS:
            raise TypeError(f"a policy has no field {field!r}; it has {', '.join(_READERS)}")
