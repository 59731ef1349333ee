"""What a run saves so that it can be resumed: one SQLite file, with these tables.

checkpoint: one row, with the JSON below and the records that fill no compressed frame yet.
inputs: each input that was begun, by its absolute path, with `size:crc`, the CRC-32 of its first
    and last 16 KiB. A remote file has its size alone.
names: a folder's paths, case-folded, with how many pages wanted each, or 0 for a folder.
targets: for a folder, what is at each address: a `page` with its fragments, a `copy`, a `stored`
    file or a `redirect`.
links: where each page has links that are yet to be changed, as compressed JSON.

The JSON has these keys:

settings: the given options that shape the output, by their names in Python. A policy is saved with
    its release's default policy, so that a later default does not count as a change.
home: the state's folder, which shows whether the job has moved.
input, position: the input being read, or null, and the place in it, as its format defines that.
finished, summary: whether the output is whole, and what `--stats` writes.
output: for files, `shard` (the current one), `published` (how many have their names), `size` (of
    its whole frames), `content_size` (uncompressed), `last_frame` (its size, once finished),
    `checksum` (CRC-32 of the last 4 KiB) and `separator` (due before the next document). For a
    folder, `root` (of the mirrored paths), `latest` (page), `errors` (that file's name),
    `errors_size` and `finished`.
"""

from __future__ import annotations

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from typing import Any

from chowder._core.files import identity_of, keep_permissions
from chowder._inputs.formats import HTML, format_by_name
from chowder._inputs.sources import Source, is_url
from chowder.crawl._outcomes import CrawlError
from chowder.crawl._records import Converter
from chowder.crawl._settings import refuse_changes, settings_of
from chowder.crawl._sinks import Sink

VERSION = 2
_FINGERPRINTED = 16 << 10
_TABLES = (
    "CREATE TABLE IF NOT EXISTS checkpoint (state TEXT NOT NULL, tail BLOB NOT NULL)",
    "CREATE TABLE IF NOT EXISTS inputs (name BLOB PRIMARY KEY, fingerprint TEXT NOT NULL)",
    "CREATE TABLE IF NOT EXISTS names (name BLOB PRIMARY KEY, uses INTEGER NOT NULL)",
    "CREATE TABLE IF NOT EXISTS targets (key BLOB PRIMARY KEY, loose BLOB, kind, path, data)",
    "CREATE INDEX IF NOT EXISTS loose_targets ON targets (loose)",
    "CREATE TABLE IF NOT EXISTS links (path BLOB PRIMARY KEY, data BLOB NOT NULL)",
)
_TABLE_NAMES = ("checkpoint", "inputs", "names", "targets", "links")


@contextmanager
def opened(sink: Sink, converter: Converter) -> Iterator[State]:
    path = sink.state_path
    assert path is not None
    os.makedirs(os.path.dirname(path), exist_ok=True)
    is_new = not os.path.lexists(path)
    try:
        with closing(sqlite3.connect(path, timeout=0.5, isolation_level=None)) as database:
            if is_new:  # It holds the latest records, so it is as private as the output.
                keep_permissions(sink.files()[0][0], path, 0o600)
            yield State(path, database, settings_of(converter, sink))
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CrawlError(f"another run is writing this output: it holds {path}") from None
        advice = "; remove it to start again" if type(error) is sqlite3.DatabaseError else ""
        raise CrawlError(f"cannot use {path}: {error}{advice}") from error


class State:
    """Changes take effect together, at `save`. While it is open no other run can open it."""

    def __init__(self, path: str, database: sqlite3.Connection, settings: dict[str, Any]) -> None:
        self.path, self._database, self._settings = path, database, settings
        self.run = database.execute
        self._real_folder = cache(os.path.realpath)
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
        database.execute("BEGIN EXCLUSIVE")
        (self._version,) = database.execute("PRAGMA user_version").fetchone()
        tables = {name for (name,) in database.execute("SELECT tbl_name FROM sqlite_master")}
        if self._version > VERSION and "checkpoint" in tables:
            raise CrawlError(
                f"{path} was written by a newer chowder (state version {self._version}); "
                "upgrade, or remove it to start again"
            )
        if not tables <= set(_TABLE_NAMES):
            raise CrawlError(f"{path} is in the way of the output; remove it, or write elsewhere")

    def load(self) -> dict[str, Any] | None:
        """The last checkpoint, with the `tail` of output that no frame holds yet."""
        query = "SELECT state, tail FROM checkpoint"
        row = self._version and self._database.execute(query).fetchone()
        return json.loads(row[0]) | {"tail": row[1]} if row else None

    def take_up(
        self, saved: dict[str, Any], sources: list[Source]
    ) -> tuple[list[Source], Source | None]:
        """The inputs that are left to read, and the first of them if it is begun."""
        if self._version == 1:
            from chowder.crawl._migration import from_version_1

            from_version_1(saved, self._settings)
        refuse_changes(saved["settings"], self._settings)
        rows = self._database.execute("SELECT name, fingerprint FROM inputs")
        begun = {os.fsdecode(name): fingerprint for name, fingerprint in rows}
        matches = self._match(begun, sources, saved.get("home"))
        for name, source in matches.items():
            if source.size is not None and begun[name] not in (
                _fingerprint(source),
                str(source.size),
            ):
                raise CrawlError(
                    f"cannot resume: {source.name} has changed since it was read; "
                    f"remove {self.path} to start again"
                )
        current = matches.get(saved["input"])
        if saved["input"] is not None and current is None:
            raise CrawlError(
                f"cannot resume: {saved['input']} is partly converted, but is not an input now"
            )
        self._database.execute("DELETE FROM inputs")
        for name, fingerprint in begun.items():
            moved = name if os.path.lexists(name) else self._moved(name, saved.get("home"))
            self._add(self._place(matches[name]) if name in matches else moved, fingerprint)
        self._create()
        read = set(matches.values())
        return [*filter(None, [current]), *(each for each in sources if each not in read)], current

    def _match(
        self, begun: dict[str, str], sources: list[Source], home: str | None
    ) -> dict[str, Source]:
        """Which of `sources` each input that was begun is, after links, moves and copies."""
        left, matches = {self._place(source): source for source in sources}, {}
        for find in (self._real_place, lambda name: self._moved(name, home)):
            for name in begun:
                if name not in matches and (source := left.pop(find(name), None)):
                    matches[name] = source
        lost: dict[str, list[str]] = {}
        for name, fingerprint in begun.items():
            if name not in matches:
                lost.setdefault(fingerprint, []).append(name)
        for source in left.values() if lost else ():
            names = lost.get(_fingerprint(source), []) if source.path else []
            if same := next((name for name in names if _is_copy(source, name)), None):
                names.remove(same)
                matches[same] = source
        return matches

    def _place(self, source: Source) -> str:
        return self._real_place(source.path or source.name)

    def _real_place(self, name: str) -> str:
        if is_url(name) and not name.startswith("file://"):
            return name
        folder, last = os.path.split(name.removeprefix("file://"))
        return os.path.join(self._real_folder(folder), last)

    def _moved(self, name: str, home: str | None) -> str:
        """Where `name` is if it has moved along with the state, which was in `home`."""
        with suppress(ValueError):  # It was on another drive.
            if home and not is_url(name):
                relative = os.path.relpath(name, home)
                return self._real_place(os.path.join(os.path.dirname(self.path), relative))
        return name

    def reset(self) -> None:
        for table in _TABLE_NAMES:
            self._database.execute(f"DROP TABLE IF EXISTS {table}")
        self._create()
        self._commit()

    def _create(self) -> None:
        for statement in (*_TABLES, f"PRAGMA user_version = {VERSION}"):
            self._database.execute(statement)

    def save(self, current: Source | None, checkpoint: dict[str, Any], tail: bytes) -> None:
        place = {"home": os.path.dirname(self.path), "input": current and self._place(current)}
        row = (json.dumps({"settings": self._settings, **place, **checkpoint}), tail)
        self._database.execute("DELETE FROM checkpoint")
        self._database.execute("INSERT INTO checkpoint VALUES (?, ?)", row)
        self._commit()

    def _commit(self) -> None:
        self._database.execute("COMMIT")
        self._database.execute("BEGIN EXCLUSIVE")

    def add_input(self, source: Source) -> None:
        self._add(self._place(source), _fingerprint(source))

    def _add(self, name: str, fingerprint: str) -> None:
        row = (os.fsencode(name), fingerprint)
        self._database.execute("INSERT OR REPLACE INTO inputs VALUES (?, ?)", row)

    def has_read_a_pipe(self) -> bool:
        """If so, the run that saved this could never be resumed."""
        query = "SELECT 1 FROM inputs WHERE fingerprint = 'None'"
        return self._database.execute(query).fetchone() is not None

    def uses(self, name: str) -> int | None:
        query = "SELECT uses FROM names WHERE name = ?"
        row = self._database.execute(query, (os.fsencode(name),)).fetchone()
        return row[0] if row else None

    def set_uses(self, name: str, uses: int) -> None:
        row = (os.fsencode(name), uses)
        self._database.execute("INSERT OR REPLACE INTO names VALUES (?, ?)", row)

    def shrink(self) -> None:
        """Give back the room that tails took."""
        self._database.execute("COMMIT")
        self._database.execute("VACUUM")

    def remove(self) -> None:
        self._database.close()
        os.unlink(self.path)


def _fingerprint(source: Source) -> str:
    """Enough to notice that a file is no longer the one that was read, and quick to take."""
    if source.path is None or source.size is None:
        return "unknown" if source.is_web and source.size is None else str(source.size)
    try:
        with source.open() as stored:
            head = stored.read_at(0, _FINGERPRINTED)
            tail = stored.read_at(max(len(head), source.size - _FINGERPRINTED), _FINGERPRINTED)
    except OSError:
        return "unreadable"
    return f"{source.size}:{zlib.crc32(tail, zlib.crc32(head)):08x}"


def _is_copy(source: Source, name: str) -> bool:
    """Whether `source` is the file `name`, whose fingerprint it has. Pages are often alike."""
    signs = not os.path.exists(name), os.path.basename(name) == os.path.basename(source.name)
    is_same = all(signs) if format_by_name(name) is HTML else any(signs)
    return is_same or identity_of(name) == source.identity
