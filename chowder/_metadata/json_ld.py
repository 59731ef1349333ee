"""JSON-LD blocks as sites write them: often through a template, and as if they were JavaScript."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Iterator
from html import unescape
from typing import Any

from chowder._metadata._keeping import json_depth

# Far above real data, and far below where `json`, `pickle` and `copy` run out of stack.
MOST_NESTED = 100

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_STRING_OR_CLUTTER = re.compile(
    rf"""
    (?P<double>{_STRING})
    | '(?P<single>(?:[^'\\]++|\\.)*+)'?
    | (?://[ \t]*+)?<!\[CDATA\[ | \]\]> | -->
    # Around the data, not a comment beside it:
    | (?://[ \t]*+)?<!--(?=\s*+(?:[{{/]|<!\[|\[\s*+\{{))
    | <!--.*?(?:-->|\Z) | /\*.*?(?:\*/|\Z) | //[^\n]*+
    | [\ufeff\u200b\xa0]
    """,
    re.S | re.X,
)
_STRING_OR_SPARE_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[,\]}}])", re.S)
_ESCAPE_OR_QUOTE = re.compile(r'\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})|(?P<bad>\\.)|(?P<quote>")', re.S)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_BETWEEN_VALUES = re.compile(r"[\s,;\]}]*+")


def _finite(text: str) -> float | None:
    """JSON has no NaN or infinity, so neither has what we hand on."""
    number = float(text)
    return number if math.isfinite(number) else None


def _integer(text: str) -> int | str:
    """Many writers of JSON, and Parquet, refuse more than 64 bits. A string keeps the digits."""
    return int(text) if len(text) <= 20 and -(1 << 63) <= int(text) < 1 << 63 else text


_DECODER = json.JSONDecoder(
    strict=False, parse_float=_finite, parse_constant=_finite, parse_int=_integer
)


def is_json_ld(script_type: str) -> bool:
    return script_type.partition(";")[0].strip().lower() == "application/ld+json"


def json_ld(texts: list[str], warn: Callable[[str], object]) -> list[dict[str, Any]]:
    return [item for text in texts for item in read_block(text, warn)]


def read_block(text: str, warn: Callable[[str], object]) -> list[dict[str, Any]]:
    """The top-level objects of one script, out of any arrays around them."""
    values: list[Any] = []
    try:
        try:
            _check_nesting(text)
            values.append(_DECODER.decode(text))
        except ValueError:
            for value in _values_of(_repaired(text)):
                values.append(value)  # Those before a fault are kept.
    except ValueError as error:
        reason = error.msg if isinstance(error, json.JSONDecodeError) else str(error)
        warn(f"metadata: a JSON-LD block cannot be read ({reason}); the others are kept")
    if "\\" in text and _SURROGATE_ESCAPE.search(text):
        encodable = _LONE_SURROGATE.sub("\ufffd", json.dumps(values, ensure_ascii=False))
        values = json.loads(encodable)
    return list(_objects_in(values))


def _objects_in(values: list[Any]) -> Iterator[dict[str, Any]]:
    waiting = values[::-1]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting.extend(reversed(value))
        elif isinstance(value, dict) and value:
            yield value


def _check_nesting(text: str) -> None:
    if text.count("{") + text.count("[") > MOST_NESTED and json_depth(text) > MOST_NESTED:
        raise ValueError(f"nested more than {MOST_NESTED} deep")


def _values_of(text: str) -> Iterator[Any]:
    _check_nesting(text)
    position = 0
    while True:
        between = _BETWEEN_VALUES.match(text, position)
        assert between is not None
        if between.end() == len(text):
            return
        value, position = _DECODER.raw_decode(text, between.end())
        if not isinstance(value, dict | list | None):
            raise ValueError("a value outside any object")
        yield value


def _repaired(text: str) -> str:
    if '"' not in text:
        text = unescape(text)  # The template escaped the whole block as if it were markup.
    text = _STRING_OR_CLUTTER.sub(_tidied, text)
    return _STRING_OR_SPARE_COMMA.sub(r"\1", text)


def _tidied(match: re.Match[str]) -> str:
    if match["double"] is not None:
        if "\\" not in match[0] and len(match[0]) > 1:
            return match[0]
        return '"' + _ESCAPE_OR_QUOTE.sub(_valid_escape, match["double"][1:-1]) + match[0][-1]
    if match["single"] is not None:
        return '"' + _ESCAPE_OR_QUOTE.sub(_valid_escape, match["single"]) + '"'
    return " "


def _valid_escape(match: re.Match[str]) -> str:
    if match[0] == "\\'":
        return "'"
    return "\\" + match[0] if match.lastgroup else match[0]
