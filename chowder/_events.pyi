from collections.abc import Iterable, Mapping
from typing import Self, TypeVar, final, overload

_T = TypeVar("_T")
_Names = TypeVar("_Names", bound=Iterable[str])

@final
class Tag:
    """Interned: a name in `tags.ELEMENTS` has one `Tag`, so `is` compares them."""

    @property
    def name(self) -> str: ...
    @property
    def namespace(self) -> str: ...
    @property
    def utf8(self) -> bytes: ...
    @property
    def id(self) -> int:
        """The index into a `tag_table`: 0 for every name outside `tags.ELEMENTS`."""
    @property
    def flags(self) -> int:
        """The categories of `tags`."""
    def start(self) -> Start:
        """A new `Start`, with no attributes."""
    def end(self) -> End:
        """The matching `End`, without an allocation."""
    def in_svg(self) -> Tag:
        """The SVG element that a tag of this name opens."""
    def same_as(self, other: Tag) -> bool:
        """Equality, also for names that the table had no room for."""

def tag_named(name: str, namespace: str = "html") -> Tag: ...
def tag_table(values: Mapping[_Names, _T], default: _T, namespace: str = "html") -> list[_T]:
    """A list indexed by `Tag.id`. Each key is a set of names, or names joined by spaces."""

class Event:
    @property
    def line(self) -> int | None: ...
    @property
    def column(self) -> int | None: ...
    def __setstate__(self, position: tuple[int, int]) -> None: ...
    def _weight(self) -> int:
        """About the bytes it took in the source, for counting against a limit."""
    def _placed_like(self, other: Event) -> Self:
        """Give an event that nobody else has seen yet the position of `other`."""

@final
class Start(Event):
    __match_args__ = ("name", "attrs", "namespace")
    _style: int  # Computed, as the flags of `_core.style_flags`; 0 if no stage has done that.
    _is_sanitized: bool  # A caller's own policy has let it pass. No copy keeps this.
    def __init__(
        self,
        name: str,
        attrs: Mapping[str, str] | Iterable[tuple[str, str]] | None = None,
        namespace: str = "html",
    ) -> None: ...
    @property
    def name(self) -> str: ...
    @property
    def attrs(self) -> Mapping[str, str]: ...
    @property
    def namespace(self) -> str: ...
    @overload
    def get(self, name: str) -> str | None: ...
    @overload
    def get(self, name: str, default: _T) -> str | _T: ...
    def replace(
        self,
        *,
        name: str | None = None,
        attrs: Mapping[str, str] | Iterable[tuple[str, str]] | None = None,
        namespace: str | None = None,
    ) -> Start: ...
    @property
    def _tag(self) -> Tag: ...
    @property
    def _self_closing(self) -> bool:
        """Whether the source had `/>`. It means something to balancers alone."""
    def _has(self, name: str) -> bool: ...
    def _has_attributes(self) -> bool: ...
    def _attribute_count(self) -> int: ...
    def _name(self, index: int) -> str: ...
    def _value(self, index: int) -> str: ...
    def _with_tag(self, tag: Tag) -> Start:
        """A copy under another name in the same namespace, its attributes still unread."""
    def _with_style(self, style: int) -> Start: ...
    def _make_foreign(self, tag: Tag) -> int:
        """Move a token, none of whose attributes has been read, into SVG or MathML."""

@final
class End(Event):
    __match_args__ = ("name", "namespace")
    def __init__(
        self, name: str, namespace: str = "html", attrs: Mapping[str, str] | None = None
    ) -> None: ...
    @property
    def name(self) -> str: ...
    @property
    def namespace(self) -> str: ...
    @property
    def attrs(self) -> Mapping[str, str]: ...
    @property
    def _tag(self) -> Tag: ...
    def _has_attributes(self) -> bool: ...

@final
class Text(Event):
    __match_args__ = ("text",)
    _style: int  # Those of its style's flags that change how text is read.
    _is_sanitized: bool
    def __init__(self, text: str) -> None: ...
    @property
    def text(self) -> str: ...
    @property
    def _has_nul(self) -> bool:
        """Whether the scanner left a NUL in it for the balancer to decide on."""
    @property
    def _is_spacing(self) -> bool:
        """Whether the scanner saw that it is blank. False says nothing."""
    def _is_blank(self) -> bool:
        """Whether it is all ASCII white space. No `str` is made."""

@final
class Comment(Event):
    __match_args__ = ("text",)
    _is_sanitized: bool
    def __init__(self, text: str) -> None: ...
    @property
    def text(self) -> str: ...

@final
class Doctype(Event):
    __match_args__ = ("name", "public_id", "system_id")
    def __init__(
        self, name: str = "html", public_id: str | None = None, system_id: str | None = None
    ) -> None: ...
    @property
    def name(self) -> str: ...
    @property
    def public_id(self) -> str | None: ...
    @property
    def system_id(self) -> str | None: ...
    @property
    def _force_quirks(self) -> bool: ...

@final
class Instruction(Event):
    __match_args__ = ("target", "text")
    def __init__(self, target: str, text: str = "") -> None: ...
    @property
    def target(self) -> str: ...
    @property
    def text(self) -> str: ...

@final
class Raw(Event):
    __match_args__ = ("text",)
    def __init__(self, text: str) -> None: ...
    @property
    def text(self) -> str: ...
