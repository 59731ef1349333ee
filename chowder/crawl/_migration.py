"""Saved state of version 1, which chowder 0.1.0 wrote, in today's form."""

from __future__ import annotations

import ast
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from chowder import filters
from chowder._core.name_lists import names
from chowder._core.sizes import read_size
from chowder._inputs.finding import local_file
from chowder._inputs.pages import Page, ReadOptions
from chowder._inputs.reading import entries
from chowder.crawl._settings import Settings, changed_limits, public_name

# That release's default policy and limits, against which its settings have their meaning.
_DEFAULTS = json.loads(Path(__file__).with_name("defaults_v1.json").read_bytes())
_POLICY = _DEFAULTS["policy"] | {
    "attributes": {
        tag: allowed.split()
        for tags, allowed in _DEFAULTS["policy"]["attributes"].items()
        for tag in tags.split()
    }
}
_IMAGE_FLAGS = {
    "save_images": "directory",
    "fetch_images": "fetch",
    "allow_private_addresses": "allow_private",
    "image_timeout": "timeout",
    "max_image_bytes": "max_bytes",
    "max_images": "max_images",
}


def from_version_1(saved: dict[str, Any], now: Settings) -> None:
    # Every format had four numbers, of which only JSON Lines used the last two.
    position = saved["position"]
    saved["position"] = position if position[2] else position[:2] if any(position) else []
    old = saved["settings"]
    settings = {key.removeprefix("--").replace("-", "_"): _value(old[key]) for key in old}
    if "from" in settings:
        settings["format"] = settings.pop("from")
    if "--to" in old:
        _from_flags(settings)
    if "keep_tags" in settings:
        settings["keep_tags"] = sorted(names("keep_tags", settings["keep_tags"] or ()))
    # A schema of one's own was not recorded in a form that can be compared.
    schema = settings.get("schema", "")
    if isinstance(now.get("schema"), dict) and (isinstance(schema, dict) or ".tssl" in schema):
        settings["schema"] = now["schema"]
    saved["settings"] = settings


def _value(old: Any) -> Any:
    """An option as Python gave it."""
    if isinstance(old, list):
        return [_value(each) for each in old]
    if isinstance(old, str):
        return ast.literal_eval(old[9:-1]) if old.startswith("Selector(") else public_name(old)
    if not isinstance(old, dict):
        return old
    if old.keys() == _POLICY.keys():
        return {"policy": old, "default": _POLICY}
    if old.keys() == _DEFAULTS["limits"].keys():
        return changed_limits(old, _DEFAULTS["limits"])
    return {name: _value(each) for name, each in old.items()}


def _from_flags(settings: Settings) -> None:
    for name in settings.keys() & {"select", "drop", "unwrap"}:
        settings[name] = ", ".join(settings[name])
    if settings.get("preset") == "none":
        settings["preset"] = None
    limits = (each.lower().split("=") for each in settings.pop("limit", ()))
    settings["limits"] = {name.strip().replace("-", "_"): read_size(size) for name, size in limits}
    named = (each.rpartition(":") for each in settings.pop("filter", ()))
    settings["filters"] = [
        public_name(f"{Path(path).name.removesuffix('.py')}.{name}") for path, _, name in named
    ]
    if images := {new: settings.pop(old) for old, new in _IMAGE_FLAGS.items() if old in settings}:
        settings["filters"].append(["chowder.save_images", [], images])
    tags, changed = settings.pop("allow_tags", None), {}
    if settings.pop("unsafe", False):
        settings["sanitize"] = False
    elif "policy" in settings or tags is not None:
        if tags is not None:
            changed["tags"] = sorted(filters.Policy(tags=tags).tags)
        # A policy was its `repr`, which has the fields that differ from the default.
        call: Any = ast.parse(settings.pop("policy", "Policy()"), mode="eval").body
        changed |= {keyword.arg: ast.literal_eval(keyword.value) for keyword in call.keywords}
        settings["sanitize"] = {"policy": _POLICY | changed, "default": _POLICY}


class ArrowRows:
    """Rows that were gathered for Parquet output lack the Arrow values that their input has."""

    def __init__(self, html_field: str | None) -> None:
        self._options = ReadOptions("parquet", html_field)
        self._options.keeps_arrow = True
        self._page = Page(None, None, "", 0)
        self._pages: Iterator[Page] = iter(())

    def of(self, record: dict[str, Any]) -> tuple[bytes, bytes]:
        source, offset = record["source"], record["offset"]
        if not source.lower().endswith(".parquet") or not Path(source).is_file():
            return b"", b""
        if source != self._page.source or offset < self._page.offset:
            found = entries(local_file(source), (0, offset), self._options)
            self._pages = (entry.page for entry in found if isinstance(entry.page, Page))
        if (source, offset) != (self._page.source, self._page.offset):
            self._page = next((page for page in self._pages if page.offset >= offset), self._page)
        is_found = (source, offset) == (self._page.source, self._page.offset)
        return (is_found and self._page._arrow_row) or (b"", b"")
