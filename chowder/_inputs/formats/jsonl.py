"""The pages of a JSON Lines input."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import partial

from chowder._inputs.cursor import Cursor
from chowder._inputs.formats import UTF8_BOM, UTF16_BOMS
from chowder._inputs.members import Members, VirtualOffset
from chowder._inputs.pages import START, Entry, InputError, Page, Position, ReadOptions
from chowder._inputs.reading import InputFile
from chowder._inputs.rows import fill


def entries(file: InputFile, start: Position) -> Iterator[Entry]:
    """A position is a virtual offset, the number of lines before it, and their size."""
    name, options = file.name, file.options
    member, inner, number, offset = start or (0, 0, 0, 0)
    cursor = Cursor(Members(file.stored, file.compression()), VirtualOffset(member, inner))
    if start == START and (problem := _other_kind_of_json(cursor.peek(64))):
        raise InputError(problem)
    while True:
        line, size, ended = _read_line(cursor, options.limits.size)
        damage = None if ended else cursor.pass_damage()
        if not size and not damage:
            return
        number += 1
        page = Page(f"{name}#{number}", None, name, offset, line.removeprefix(UTF8_BOM))
        offset += size
        after = (*cursor.position, number, offset)
        if damage:
            yield Entry(page._failed(damage), after, cursor.progress)
        elif size > options.limits.size:
            yield Entry(page._failed(options.over_limit(f"line {number}")), after, cursor.progress)
        elif page.html and not page.html.isspace():
            page.warnings = cursor.warnings()
            yield Entry(page, after, cursor.progress, partial(_parse, number))


def _other_kind_of_json(head: bytes) -> str | None:
    if head.startswith(UTF16_BOMS):
        return "this file is UTF-16, and JSON Lines is UTF-8; save it as UTF-8"
    lines = head.removeprefix(UTF8_BOM).split()
    if b"".join(lines).startswith(b"[{"):
        return "this is one JSON array, not one object a line; convert it with: jq -c '.[]'"
    if head.removeprefix(UTF8_BOM).lstrip().startswith((b"{\n", b"{\r\n")):
        return "this JSON is indented, not one object a line; convert it with: jq -c ."
    return None


def _read_line(cursor: Cursor, limit: int) -> tuple[bytes, int, bool]:
    """A line (empty if it is over `limit`), its size, and whether it ends in a line feed."""
    parts, size, ended = [], 0, False
    for part in cursor.line():
        size += len(part)
        ended = part[-1] == ord("\n")
        if size <= limit:
            parts.append(part)
    return b"".join(parts) if size <= limit else b"", size, ended


def _parse(number: int, page: Page, options: ReadOptions) -> Page:
    assert isinstance(page.html, bytes)
    try:
        # The standard library's parser, because it keeps integers of any size exact.
        row = json.loads(page.html.decode())
    except UnicodeDecodeError as error:
        return page._failed(f"json: line {number} is not UTF-8, at byte {error.start + 1}")
    except json.JSONDecodeError as error:
        if b"}\r{" in page.html:
            return page._failed(f"json: line {number} holds lines that end in CR alone; use LF")
        return page._failed(f"json: line {number}, column {error.pos + 1}: {error.msg}")
    except (ValueError, RecursionError) as error:
        return page._failed(f"json: line {number}: {error}")
    if not isinstance(row, dict):
        return page._failed(f"json: line {number} is not an object")
    return fill(page, row, options)
