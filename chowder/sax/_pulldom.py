"""Making `pulldom`, and `minidom` with it, tell a reader of the input's end in time.

`pulldom` discards whatever a reader reports from `close`. In XML that is nothing, but in HTML it
can be the last text, or a whole unclosed table. Only its `DOMEventStream` sees the input end, and
it gives the reader no reference to itself or its file, so the reader looks at who sets its handler.
The one other way is a reader without `feed`, which `pulldom` would read whole into memory.
"""

import sys
from typing import Any

END = object()  # Given to `feed` in place of a chunk.


def mark_end_for_pulldom(caller: Any, reader: object) -> None:
    pulldom = sys.modules.get("xml.dom.pulldom")
    if pulldom and isinstance(caller, pulldom.DOMEventStream) and caller.parser is reader:
        caller.stream = _EndMarked(caller.stream)


class _EndMarked:
    def __init__(self, stream: Any) -> None:
        self.stream = stream
        self.has_ended = False

    def read(self, size: int) -> Any:
        if self.has_ended:
            return b""
        data = self.stream.read(size)
        self.has_ended = not data
        return data or END
