"""Send a writer's pieces to a file of either kind."""

from __future__ import annotations

import io
from collections.abc import Iterable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any


def write_pieces(pieces: Iterable[str], file: IO[Any]) -> None:
    if not hasattr(file, "write"):
        raise TypeError(f"the output must be an open file, not {type(file).__name__}")
    is_binary = _is_binary(file)
    for piece in pieces:
        if not is_binary:
            file.write(piece)
            continue
        data = piece.encode()
        # An unbuffered file may take only a part.
        while (taken := file.write(data)) and taken < len(data) and isinstance(file, io.RawIOBase):
            data = data[taken:]


def _is_binary(file: IO[Any]) -> bool:
    if isinstance(file, (io.RawIOBase, io.BufferedIOBase)):
        return True
    try:
        file.write("")
    except TypeError:
        return True
    return False
