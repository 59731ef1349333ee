# cython: boundscheck=False, nonecheck=False
"""Presets: three ready-made answers to what is not worth reading."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from chowder._core.aliases import AnyText, Index
from chowder._core.style import UNDISPLAYED, VISIBLE, style_of
from chowder._core.tags import BLOCK, FOREIGN, HEADING, HEADINGS, PREFORMATTED_ELEMENTS, UNRENDERED
from chowder._core.visibility import hiding_of, is_speck_in
from chowder._core.words import SubstringSet, TokenSet, trimmed_size, value_contains
from chowder._events import Comment, End, Event, Start, Text, tag_named, tag_table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PRESETS = ("lenient", "standard", "strict")

# Why the events at hand are being dropped.
NEVER_SHOWN = 1 << 0
HIDDEN = 1 << 1
INVISIBLE = 1 << 2  # Until a descendant says `visibility: visible`.
IN_BUTTON = 1 << 3  # Until a heading, or the image of a figure.
IN_FURNITURE = 1 << 4  # Until `main`, which an unclosed header may have swallowed.
DROPPING = NEVER_SHOWN | HIDDEN | INVISIBLE | IN_BUTTON | IN_FURNITURE
# Where they stand.
NOT_PROSE = 1 << 5  # Its text doesn't count as the page's.
IN_SECTION = 1 << 6
IN_TITLE = 1 << 7
IN_FIGURE = 1 << 8
IN_NOSCRIPT = 1 << 9
IN_VERBATIM = 1 << 10  # White space counts there, even at the edge of a block.
STATE_BITS = 11

ORDINARY, CODE, FIELD, INPUT, BUTTON, IMAGE, ITEM, ICON, DIALOG, ROOT = range(10)
KINDS = bytes(
    tag_table(
        {
            "script style template": CODE,
            "select textarea datalist keygen": FIELD,
            "input": INPUT,
            "button": BUTTON,
            "img": IMAGE,
            "li": ITEM,
            "i span": ICON,
            "dialog": DIALOG,
            "html body": ROOT,
        },
        ORDINARY,
    )
)
PLACES: list[int] = tag_table(
    {
        "article section main blockquote details fieldset": IN_SECTION,
        "table": IN_SECTION | IN_VERBATIM,
        PREFORMATTED_ELEMENTS: IN_VERBATIM,
        "figure": IN_SECTION | IN_FIGURE,
        HEADINGS | {"summary", "dt", "th", "legend"}: IN_TITLE,
        "noscript": IN_NOSCRIPT,
    },
    0,
)
PLACES[tag_named("math", "math").id] = IN_VERBATIM
# With no style, no other element changes the state, unless it is unrendered or the preset strict.
NOTABLE = bytes(
    kind not in (ORDINARY, ITEM, ICON) or place & ~IN_SECTION != 0
    for kind, place in zip(KINDS, PLACES, strict=True)
)
A, BR, SPAN = map(tag_named, ("a", "br", "span"))
CHECKBOX = TokenSet({1: "checkbox"})
# The text of these is drawn as a picture, so it is never read as a word.
ICON_FONT_CLASSES = "material-icons material-icons-* material-symbols-*"
ICON_FONTS = TokenSet({1: ICON_FONT_CLASSES})
ACCORDIONS = TokenSet({1: "accordion collapsible faq"})
SECTION_ROLES = TokenSet({1: "main article"})
# Parts of the addresses of counters, which often have no size.
TRACKERS = SubstringSet(
    """
    scorecardresearch.com/ facebook.com/tr quantserve.com/ imrworldwide.com/ mc.yandex. //pixel.
    doubleclick.net/ google-analytics.com/ googleadservices.com/ bat.bing.com/ statcounter.com/
    ads.linkedin.com/ /b/ss/ /piwik.php /matomo.php /noscript.gif /special:centralautologin/
    bizographics.com/
    """.split()
)
# A short page that loses a label or two has not lost its text.
LEAST_LOSS = 200


def preset(
    events: Iterable[Event],
    name: AnyText = "standard",
    *,
    spare: Iterable[str] = (),
    on_warning: Callable[[str], object] | None = None,
) -> Iterator[Event]:
    """Drop what a reader doesn't want.

    lenient: only scripts, styles and templates.
    standard: also hidden elements, form controls and tracking pixels.
    strict: also navigation, the page's header and footer, asides and cookie banners.

    An element named in `spare` goes only if it is hidden, or with an ancestor; `"*-*"` names all
    custom elements.
    `on_warning` hears of it if most of the page's text is dropped.
    """
    from chowder.filters._checked import event_iterator

    return Sifted(event_iterator(events), Sieve(name, spare, on_warning, False))


class Sifted:
    """An iterator of the events that `sieve` keeps."""

    def __init__(self, events: Iterator[Event], sieve: Sieve) -> None:
        self.events = events
        self.sieve: Sieve | None = sieve

    def __iter__(self) -> Sifted:
        return self

    def __next__(self) -> Event:
        sieve = self.sieve
        if sieve is None:  # The stage before has adopted it, or the events have ended.
            return next(self.events)
        if sieve.out:
            return sieve.out.pop(0)
        for event in self.events:
            if sieve.keeps(event):
                return event
            if sieve.out:
                return sieve.out.pop(0)
        self.sieve = None
        sieve.finish()
        raise StopIteration

    def _hurried(self, hurry: Callable[[Iterator[Event]], Iterator[Event]]) -> Iterator[Event]:
        self.events = hurry(self.events)
        adopt_sieve = getattr(self.events, "_adopt_sieve", None)
        if (
            adopt_sieve
            and self.sieve is not None
            and not self.sieve.out
            and adopt_sieve(self.sieve)
        ):
            self.sieve = None
            return self.events
        return self


def spared_names(spare: Iterable[str]) -> frozenset[str]:
    if isinstance(spare, str):
        raise TypeError(f"spare must be a collection of tag names, such as [{spare!r}], not a str")
    return frozenset(spare)


class Sieve:
    """Decides on one event at a time. When `keeps` says no, `out` may hold what to write."""

    def __init__(
        self,
        name: object,
        spare: Iterable[str],
        on_warning: Callable[[str], object] | None,
        for_reading: bool,
    ) -> None:
        if name not in PRESETS:
            raise ValueError(f"preset must be one of {', '.join(PRESETS)}, not {name!r}")
        self.name = name
        self.lenient = name == "lenient"
        self.furniture: Any = None
        if name == "strict":
            from chowder.filters import _furniture

            self.furniture = _furniture
        self.spare = spared_names(spare)
        self.spares_any = bool(self.spare)
        self.on_warning = on_warning
        # Spared elements may be written as HTML, with all that they hold.
        self.for_reading = for_reading and not self.spare
        self.out: list[Event] = []
        self.state = 0
        self.depth = 0
        self.changed_at = 0  # The depth of the element that set `state`.
        self.outer: list[int] = []  # The earlier values of those two, packed.
        self.changes = 0  # How many of them count: a list that shrinks is reallocated.
        self.at_item_start = False
        self.at_edge = False  # Of a block, where no writer for reading minds white space.
        self.last_text: Text | None = None  # On the current line.
        self.gap: Start | None = None  # What was dropped since, if it kept words apart.
        self.kept = 0
        self.lost = 0

    def keeps(self, event: object) -> bool:
        if type(event) is Text:
            return self.text(event)
        if type(event) is Start:
            return self.start(event, True)
        if type(event) is End:
            return self.end(event)
        return not (self.state & DROPPING or (self.for_reading and type(event) is Comment))

    def drops_all(self) -> bool:
        """Whether the next start goes, whatever it is."""
        return self.state & NEVER_SHOWN != 0

    def take(self) -> list[Event]:
        out, self.out = self.out, []
        return out

    def finish(self) -> None:
        if self.on_warning is None or self.lost <= self.kept:
            return
        if self.lost >= LEAST_LOSS or self.lost > 3 * self.kept:
            share = 100 * self.lost // (self.lost + self.kept)
            self.on_warning(
                f"preset: {self.name} dropped {share}% of the page's text; "
                "the lenient preset keeps it"
            )

    def text(self, text: Text) -> bool:
        if self.state & (NEVER_SHOWN | NOT_PROSE):
            return not self.state & DROPPING
        size = 0 if text._is_spacing else trimmed_size(text)
        if self.state & DROPPING:
            self.lost += size
            return False
        if self.gap is not None and self.bridge(self.gap, text, size):
            return False
        if size:
            self.kept += size
            self.last_text = text
            self.at_item_start = self.at_edge = False
        return True

    def bridge(self, dropped: Start, text: Text, size: Index) -> bool:
        """Keep `text` apart from the text before `dropped`, if nothing else does."""
        if dropped._tag.flags & BLOCK:
            if not size:
                return False
            self.out += [Start("div"), End("div")]
        elif text.text[:1].isalnum() and self.last_text and self.last_text.text[-1:].strip():
            self.out.append(Text(" "))
        self.gap = None
        self.text(text)
        self.out.append(text)
        return True

    def start(self, start: Start, may_be_styled: bool) -> bool:
        """`may_be_styled` is False if it is known to have no style, `hidden` or icon font."""
        self.depth += 1
        if self.state & NEVER_SHOWN:
            return False
        tag = start._tag
        if may_be_styled or NOTABLE[tag.id] or tag.flags & UNRENDERED or self.furniture is not None:
            self.change_to(self.state_within(start, may_be_styled), start)
        if self.state & DROPPING:
            return False
        if tag.flags & BLOCK:
            self.begin_line()
            self.at_item_start |= KINDS[tag.id] == ITEM
        elif tag is BR:
            self.begin_line()
            self.at_edge = False
        else:
            self.at_edge &= (tag is A) | (tag is SPAN)
        return True

    def begin_line(self) -> None:
        self.last_text = self.gap = None
        self.at_edge = self.for_reading and not self.state & IN_VERBATIM

    def change_to(self, state: Index, start: Start) -> None:
        if state == self.state:
            return
        if state & ~self.state & (IN_BUTTON | IN_FURNITURE) and self.last_text is not None:
            self.leave_gap(start)
        if self.changes == len(self.outer):
            self.outer.append(0)
        self.outer[self.changes] = self.changed_at << STATE_BITS | self.state
        self.changes += 1
        self.changed_at = self.depth
        self.state = state

    def leave_gap(self, start: Start) -> None:
        if self.gap is None or start._tag.flags & BLOCK:
            self.gap = start

    def end(self, end: End) -> bool:
        kept = not self.state & DROPPING
        if self.depth == self.changed_at and self.changes:
            self.changes -= 1
            packed: Index = self.outer[self.changes]
            self.changed_at = packed >> STATE_BITS
            self.state = packed & ((1 << STATE_BITS) - 1)
        self.depth -= 1
        if kept and end._tag.flags & BLOCK:
            self.begin_line()
            self.at_item_start = False
        elif kept:
            self.at_edge &= end._tag is SPAN
        return kept

    def state_within(self, start: Start, may_be_styled: bool) -> Index:
        tag = start._tag
        kind = KINDS[tag.id]
        place: Index = PLACES[tag.id]
        state = self.state | place
        if tag.flags & UNRENDERED:
            state |= NOT_PROSE
        is_spared = self.spares_any and self.is_spared(tag.name)
        is_unread = self.for_reading and tag.flags & UNRENDERED != 0 and kind != FIELD
        if not is_spared and (kind == CODE or is_unread):
            return state | NEVER_SHOWN
        if self.lenient or kind == ROOT:
            return state
        style = style_of(start) if may_be_styled else 0
        if style & VISIBLE:
            state &= ~INVISIBLE
        hiding = hiding_of(start, style) if style or kind == DIALOG else 0
        if hiding:
            return state | (HIDDEN if hiding & UNDISPLAYED else INVISIBLE)
        if is_spared:
            return state
        if state & IN_BUTTON and (tag.flags & HEADING or (kind == IMAGE and state & IN_FIGURE)):
            state &= ~IN_BUTTON
        if kind != ORDINARY:
            state |= self.reason_to_drop(start, kind, style)
        return state if self.furniture is None else self.strictly(start, state)

    def is_spared(self, name: str) -> bool:
        return name in self.spare or ("-" in name and "*-*" in self.spare)

    def reason_to_drop(self, start: Start, kind: Index, style: Index) -> Index:
        if kind == ICON:
            return HIDDEN | NOT_PROSE if ICON_FONTS.in_class(start) else 0
        if kind == IMAGE:
            may_count = self.state & IN_NOSCRIPT != 0 or not start._has("alt")
            if is_speck_in(start, style) or (may_count and TRACKERS.in_value(start, "src")):
                return HIDDEN
            self.at_item_start = False
        elif kind == BUTTON:
            return 0 if self.last_text is None and self.is_title(start) else IN_BUTTON
        elif kind == INPUT and self.at_item_start and CHECKBOX.in_value(start, "type"):
            self.at_item_start = False
        elif kind == INPUT or kind == FIELD:
            if self.last_text is not None and not value_contains(start, "type", "hidden"):
                self.leave_gap(start)
            return NEVER_SHOWN
        return 0

    def is_title(self, button: Start) -> bool:
        """The title of an accordion's panel, of a sortable column or of a folding list."""
        return bool(
            self.state & IN_TITLE
            or ACCORDIONS.in_parts(button, "class")
            or (self.at_item_start and button._has("aria-expanded"))
        )

    def strictly(self, start: Start, state: Index) -> Index:
        if start._tag.flags & FOREIGN or not (start._tag.flags & BLOCK or start._has_attributes()):
            return state
        if self.furniture.is_main(start):
            return state & ~IN_FURNITURE | IN_SECTION
        if SECTION_ROLES.in_value(start, "role"):
            return state | IN_SECTION
        if state & DROPPING or start._tag.flags & HEADING or start.name == "article":
            return state
        is_furniture = self.furniture.is_furniture(start, self.state & IN_SECTION != 0)
        return state | IN_FURNITURE if is_furniture else state
