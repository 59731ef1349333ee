"""Sizes in a model's tokens."""

import json
import os
import zlib
from functools import cached_property
from pathlib import Path
from typing import Any

from chowder._core.extras import require


class TokenCounter:
    """A `length` from a `tokenizer.json`. It counts the special tokens that the model adds."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        try:
            self.source = Path(path).read_text("utf-8-sig")
        except (OSError, UnicodeError) as error:
            reason = getattr(error, "strerror", "it is not UTF-8")
            raise ValueError(f"cannot read the tokenizer {os.fspath(path)}: {reason}") from None
        self.name = os.fspath(path)
        self.checksum = f"{zlib.crc32(self.source.encode()):08x}"
        self("")

    def __getstate__(self) -> dict[str, str]:
        return {"source": self.source, "name": self.name, "checksum": self.checksum}

    @cached_property
    def tokenizer(self) -> Any:
        tokenizers = require("tokenizers")
        try:
            # Many files set these, and then every text would have the same length.
            whole = json.loads(self.source) | {"truncation": None, "padding": None}
            tokenizer = tokenizers.Tokenizer.from_str(json.dumps(whole))
            return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer  # From 1.0.
        except Exception as error:  # It has no class of its own.
            raise ValueError(f"{self.name} is not a tokenizer.json: {error}") from None

    def __call__(self, text: str) -> int:
        return len(self.tokenizer.encode(text))
