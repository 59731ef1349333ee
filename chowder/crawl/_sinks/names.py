"""File names made from URLs and paths: inside their folder, valid everywhere, and never shared."""

from __future__ import annotations

import os
import re
import unicodedata
from typing import TYPE_CHECKING
from urllib.parse import unquote

if TYPE_CHECKING:
    from chowder.crawl._state import State

_URL = re.compile(r"(?s)(?:[a-zA-Z][\w+.-]*:)?(?://(?:[^/?#]*@)?)?([^?#]*)(?:\?([^#]*))?")
_PAGE_SUFFIX = re.compile(r"(?i)\.(?:[sx]?html?|xht|epub|eml|mht(?:ml)?)(?:\.(?:gz|zstd?))?$")
# Separators, what Windows forbids, controls, and characters that disguise a name in a terminal.
_UNSAFE = re.compile(
    r'[\x00-\x1f\x7f-\x9f/\\:*?"<>|\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]'
    r"|^[.\s-]|[.\s]$"
)
_DEVICE = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)")
_NAME_BYTES = 200
_PATH_BYTES = 600
_DEPTH = 32
_FOLDER = 0


def url_parts(url: str) -> list[str]:
    """A URL's host and path as folders, and a last part for its file."""
    match = _URL.match(url)
    assert match is not None
    *folders, last = (unquote(part) for part in match[1].split("/"))
    if not folders and "//" in url:
        folders, last = [last], ""
    last = without_page_suffix(last) or "index"
    return [*filter(None, folders), f"{last}@{match[2]}" if match[2] else last]


def without_page_suffix(name: str) -> str:
    return _PAGE_SUFFIX.sub("", name)


def claim(parts: list[str], suffix: str, state: State) -> list[str]:
    """A path for `parts` that no other page has, nor will get, even where case is ignored."""
    *folders, last = (_safe(part) for part in [*parts[:-1][:_DEPTH], parts[-1]])
    while sum(len(part.encode()) + 1 for part in folders) > _PATH_BYTES:
        folders.pop()
    path: list[str] = []
    for folder in folders:
        while (uses := state.uses(_key(path, folder))) not in (None, _FOLDER):
            folder += "_"
        if uses is None:
            state.set_uses(_key(path, folder), _FOLDER)
        path.append(folder)
    wanted = _key(path, last + suffix)
    uses = state.uses(wanted)
    name, number = last + suffix, uses or 1
    while state.uses(_key(path, name)) is not None:
        number += 1
        name = f"{last}~{number}{suffix}"
    state.set_uses(_key(path, name), 1)
    if uses:
        # The next page with this name starts counting from here.
        state.set_uses(wanted, number)
    return [*path, name]


def draft_beside(path: str) -> str:
    """No page's name starts with a dot, and the next page reuses this one after a kill."""
    return os.path.join(os.path.dirname(path), ".chowder.partial")


def reserve(name: str, state: State) -> None:
    state.set_uses(_key([], name), 1)


def _safe(part: str) -> str:
    part = _UNSAFE.sub("_", part[:_NAME_BYTES])
    part = _UNSAFE.sub("_", part.encode()[:_NAME_BYTES].decode(errors="ignore"))
    return f"_{part}" if not part or _DEVICE.match(part) else part


def _key(folders: list[str], name: str) -> str:
    return unicodedata.normalize("NFD", "/".join([*folders, name])).casefold()
