"""The folder that images are saved in. Any number of processes may share it."""

from __future__ import annotations

import os
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote


def store(folder: Path, content: bytes, extension: str) -> str:
    """The file's name. A file under such a name is always whole."""
    name = f"{sha256(content).hexdigest()[:32]}.{extension}"
    if not (folder / name).is_file():
        folder.mkdir(parents=True, exist_ok=True)
        partial = folder / f".{name}.{os.urandom(8).hex()}.tmp"
        try:
            partial.write_bytes(content)
            partial.replace(folder / name)
        finally:
            partial.unlink(missing_ok=True)
    return name


def url_prefix(folder: Path, seen_from: str | os.PathLike[str] | None) -> str:
    """What to put before a file's name to link to it from another folder."""
    if seen_from is not None:
        # The system follows ".." from where a symbolic link leads, not from where it lies.
        try:
            folder = Path(os.path.relpath(folder.resolve(), Path(seen_from).resolve()))
        except ValueError:  # No relative path leads to another drive.
            return quote(os.fsencode("/" + folder.resolve().as_posix().strip("/") + "/"), safe="/:")
    if not folder.parts:
        return ""
    return quote(os.fsencode(folder.as_posix())).rstrip("/") + "/"
