from collections.abc import Mapping

class Characters:
    xml: bool
    def __init__(self, entities: Mapping[str, str], xml: bool) -> None: ...
    def clean(self, chunk: bytes) -> bytes:
        """The next chunk of input, with line ends as LF and without control characters."""
    def resolve(self, source: bytes, in_attribute: bool) -> bytes:
        """Clean source with its references resolved. In a value, white space becomes spaces."""
