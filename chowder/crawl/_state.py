"""What a run saves so that it can be resumed: one SQLite file, described in docs/crawls.md."""

from __future__ import annotations

import json
import os
import sqlite3
from typing import Any

from chowder.crawl._pages import CrawlError

VERSION = 1
_TABLES = (
    "CREATE TABLE IF NOT EXISTS checkpoint (state TEXT NOT NULL, tail BLOB NOT NULL)",
    "CREATE TABLE IF NOT EXISTS inputs (name BLOB PRIMARY KEY, fingerprint TEXT NOT NULL)",
    "CREATE TABLE IF NOT EXISTS names (name BLOB PRIMARY KEY, uses INTEGER NOT NULL)",
)


class State:
    """Changes take effect together, at `save`. While it is open no other run can open it."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._database = sqlite3.connect(path, timeout=0.5, isolation_level=None)
        try:
            self._database.execute("PRAGMA locking_mode = EXCLUSIVE")
            self._database.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self._database.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise CrawlError(f"another run is writing this output: it holds {path}") from None
            raise

    def load(self) -> tuple[dict[str, Any], bytes] | None:
        """The last checkpoint, and the output that it holds because no frame does yet."""
        (version,) = self._database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise CrawlError(
                f"{self.path} was written by a newer chowder (state version {version}); "
                "upgrade, or start again without --resume"
            )
        row = version and self._database.execute("SELECT state, tail FROM checkpoint").fetchone()
        return (json.loads(row[0]), row[1]) if row else None

    def reset(self) -> None:
        for table in ("checkpoint", "inputs", "names"):
            self._database.execute(f"DROP TABLE IF EXISTS {table}")
        for statement in _TABLES:
            self._database.execute(statement)
        self._database.execute(f"PRAGMA user_version = {VERSION}")
        self._commit()

    def save(self, checkpoint: dict[str, Any], tail: bytes) -> None:
        self._database.execute("DELETE FROM checkpoint")
        row = (json.dumps(checkpoint), tail)
        self._database.execute("INSERT INTO checkpoint VALUES (?, ?)", row)
        self._commit()

    def _commit(self) -> None:
        self._database.execute("COMMIT")
        self._database.execute("BEGIN EXCLUSIVE")

    def add_input(self, name: str, fingerprint: str) -> None:
        row = (os.fsencode(name), fingerprint)
        self._database.execute("INSERT OR REPLACE INTO inputs VALUES (?, ?)", row)

    def fingerprint_of(self, name: str) -> str | None:
        """What an input looked like when it was begun, if it was."""
        query = "SELECT fingerprint FROM inputs WHERE name = ?"
        row = self._database.execute(query, (os.fsencode(name),)).fetchone()
        return row[0] if row else None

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

    def close(self) -> None:
        self._database.close()

    def remove(self) -> None:
        self.close()
        os.unlink(self.path)
