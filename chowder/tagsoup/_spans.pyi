from collections.abc import Mapping
from typing import final

from chowder._events import Start, Tag
from chowder.tagsoup._schema import Attribute, Schema

@final
class AttributeRules:
    def __init__(self, declared: Mapping[str, Attribute], schema: Schema) -> None: ...
    @property
    def types(self) -> dict[str, str]:
        """The declared types, by name."""
    def fit(self, token: Start | None, tag: Tag) -> Start:
        """The start of a `tag` element with the attributes of `token`, which it may use up."""
    def restarted(self, start: Start) -> Start:
        """A copy without the attributes that identify an element."""

def declares_namespaces(start: Start) -> bool:
    """Whether it has an attribute `xmlns` or `xmlns:*`."""

def written_size(start: Start) -> int:
    """At least the size of the attributes in XML, with their escapes and declarations."""

class Characters:
    xml: bool
    def __init__(self, entities: Mapping[str, str], xml: bool) -> None: ...
    def clean(self, chunk: bytes) -> bytes:
        """The next chunk of input, with line ends as LF and without control characters."""
    def resolve(self, source: bytes, in_attribute: bool) -> bytes:
        """Clean source with its references resolved. In a value, white space becomes spaces."""
