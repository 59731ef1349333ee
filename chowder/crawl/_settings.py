"""The options that shape an output, as saved for `--resume`, and whether two sets mean the same.

Only what was given is saved, and defaults are dropped as the two are compared. So neither a new
option nor a changed default sets a saved run against its own command.
"""

from __future__ import annotations

import dataclasses
import json
import os
import re
import zlib
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from chowder import filters, writers
from chowder._core.name_lists import names
from chowder._parser.encoding import lookup
from chowder._parser.parser import Parser
from chowder._pipeline import Pipeline
from chowder.crawl._outcomes import ChangedOptions
from chowder.crawl._records import Converter
from chowder.crawl._sinks import Sink
from chowder.limits import DEFAULT_LIMITS

Settings = dict[str, Any]

_NO_EFFECT = ("on_warning", "on_error")
_DEFAULTS = {
    "to": "markdown",
    "schema": "html",
    "filters": [],
    "keep_tags": [],
    "limits": {},
    "html_field": "html",
    "status": "2xx",
}


def settings_of(converter: Converter, sink: Sink) -> Settings:
    pipeline, options = converter.pipeline, converter.options
    own = {
        "format": options.format,
        "html_field": options.html_field,
        "status": _status_name(options.statuses),
        "metadata": converter.metadata,
        "chunk": converter.chunk,
        "chunk_overlap": converter.chunk_overlap,
        "tokenizer": converter.tokenizer and converter.tokenizer.checksum,
        "shard_size": sink.shard_size,
        "jsonl": sink.encode is not None,
    }
    given = {"to": pipeline.to, **pipeline.options} | {k: v for k, v in own.items() if v}
    if "keep_tags" in given:
        given["keep_tags"] = names("keep_tags", given["keep_tags"] or ())
    return dict(json.loads(json.dumps(given, default=_lasting, skipkeys=True)))


def _status_name(statuses: frozenset[int] | None) -> str:
    if statuses is None:
        return "all"
    whole = [n for n in range(1, 10) if statuses >= set(range(n * 100, n * 100 + 100))]
    single = [str(code) for code in sorted(statuses) if code // 100 not in whole]
    return ",".join([f"{group}xx" for group in whole] + single)


def public_name(dotted: str) -> str:
    """Which of chowder's modules holds a function is no concern of a saved state."""
    return re.sub(r"^chowder(?:\.\w+)*\.(?=\w+$)", "chowder.", dotted)


def _lasting(value: Any) -> Any:
    """A value in a form that is the same in the next process, and in the next release."""
    if isinstance(value, set | frozenset):
        return sorted(map(str, value))
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "__qualname__"):
        return public_name(f"{value.__module__}.{value.__qualname__}")
    if isinstance(value, partial):
        derived = getattr(value, "derived", ())  # From other options, which are compared.
        keywords = {name: each for name, each in value.keywords.items() if name not in derived}
        return [value.func, value.args, keywords]
    match type(value).__name__ if type(value).__module__.startswith("chowder.") else None:
        case "Selector":
            return value.text
        case "Limits":
            return changed_limits(value.__getstate__(), DEFAULT_LIMITS.__getstate__())
        case "Policy":
            return {"policy": value.__getstate__(), "default": value.default().__getstate__()}
        case "Schema":
            text = json.dumps(_set_fields(value), default=_lasting, sort_keys=True)
            return {"schema": f"{zlib.crc32(text.encode()):08x}"}
        case str() if dataclasses.is_dataclass(value):
            return _set_fields(value)
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value))


def _set_fields(value: Any) -> Settings:
    found = ((field, getattr(value, field.name)) for field in dataclasses.fields(value))
    return {field.name: each for field, each in found if each != field.default}


def changed_limits(limits: dict[str, int], defaults: dict[str, int]) -> dict[str, int]:
    return {name: value for name, value in limits.items() if value != defaults.get(name)}


def refuse_changes(saved: Settings, given: Settings) -> None:
    before, now = _resolved(saved), _resolved(given)
    changes = {
        name: f"was {_shown(before, name)} and is now {_shown(now, name)}"
        for name in sorted(before.keys() | now.keys())
        if not _is_same(before.get(name, ...), now.get(name, ...))
    }
    if changes:
        raise ChangedOptions(changes)


def _resolved(settings: Settings) -> Settings:
    """One spelling of each option, without those that say what would hold anyway."""
    to = settings["to"]
    is_for_reading = to in writers._READING_FORMATS
    defaults = _defaults(Parser.__init__, getattr(writers, to), Pipeline.__init__) | _DEFAULTS
    defaults |= {"preset": "standard" if is_for_reading else None, "normalize": is_for_reading}
    found = {name: value for name, value in settings.items() if name not in _NO_EFFECT}
    for name in found.keys() & {"select", "drop", "unwrap", "keep"}:
        found[name] = re.sub(r"\s*,\s*", ", ", found[name].strip())
    if label := found.get("encoding"):
        found["encoding"] = lookup(label) or label
    if isinstance(policy := found.get("sanitize"), dict) and policy["policy"] == policy["default"]:
        found["sanitize"] = True
    if found.get("sanitize") is True and to not in ("xml", "pyx"):  # Those depend on the schema.
        del found["sanitize"]
    found["limits"] = changed_limits(found.get("limits") or {}, DEFAULT_LIMITS.__getstate__())
    found["filters"] = [_resolved_filter(each) for each in found.get("filters", ())]
    return {
        name: value
        for name, value in found.items()
        if value != defaults.get(name) and (value is not None or name == "preset")
    }


def _resolved_filter(saved: Any) -> Any:
    if not isinstance(saved, list) or not str(saved[0]).startswith("chowder."):
        return saved
    name, arguments, keywords = saved
    defaults = _defaults(getattr(filters, name.removeprefix("chowder."), None))
    keywords = {key: value for key, value in keywords.items() if value != defaults.get(key, ...)}
    if "directory" in keywords:
        keywords["directory"] = os.path.normpath(keywords["directory"])
    return [name, arguments, keywords] if arguments or keywords else name


def _defaults(*functions: object) -> Settings:
    found = (getattr(function, "__kwdefaults__", None) or {} for function in functions)
    return {name: value for defaults in found for name, value in defaults.items()}


def _is_same(before: Any, now: Any) -> bool:
    if isinstance(before, dict) and isinstance(now, dict) and before.keys() == now.keys():
        if before.keys() == {"policy", "default"}:
            # Two policies may differ in just the ways that their releases' defaults do.
            ours, theirs = (set(_rules(before[k])) ^ set(_rules(now[k])) for k in before)
            return ours <= theirs
        return all(_is_same(before[name], now[name]) for name in before)
    if isinstance(before, list) and isinstance(now, list) and len(before) == len(now):
        return all(map(_is_same, before, now))
    return bool(before == now)


def _rules(value: Any, *path: object) -> Iterator[tuple[object, ...]]:
    """Each single thing that a policy says."""
    yield (*path, "several" if isinstance(value, dict | list) else value)
    for key in value if isinstance(value, dict | list) else ():
        yield from _rules(value[key] if isinstance(value, dict) else True, *path, key)


def _shown(settings: Settings, name: str) -> str:
    value = settings.get(name, ...)
    if isinstance(value, dict) and "policy" in value:
        return f"a policy of {len(value['policy']['tags'])} tags"
    return "the default" if value is ... else repr(value)[:80]
