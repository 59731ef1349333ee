"""Which hidden content is one click or one script away, and so is kept."""

from chowder._core.style import is_hidden, revealed
from chowder._core.style_flags import CLIPPED, UNDISPLAYED
from chowder._core.tags import BLOCK
from chowder._core.words import TokenSet
from chowder._events import End, Start, Text
from chowder._rewriter.context import IN_MENU
from chowder._rewriter.rewriter import Rewriter, starts_in, text_of

FOLDED, OVERLAY = 1, 2
# Words within a class, an id or a role.
WORDS = TokenSet(
    {
        FOLDED: """
            accordion collapse collapsible expandable faq faqs spoiler tabpanel tabcontent readmore
            """,
        OVERLAY: """
            alertdialog consent cookie cookies dialog drawer dropdown error filter filters flyout
            lightbox menu menubar modal nav navbar navigation offcanvas overlay popover popup
            preheader search sidebar submenu success toast tooltip
            """,
    }
)
PANELS = TokenSet(
    {
        FOLDED: """
            tab-pane tab-panel tab-content tabs-panel tabs__panel tabs__content toggle-content
            read-more* more-text more-content show-more* full-text elementor-tab-content
            et_pb_toggle_content expand-content
            """
    }
)
NEVER_REVEALED = frozenset("dialog iframe img input nav svg".split())
FARTHEST_WIDGET = 4
LONGEST_NAME = 7  # In words.
# A page that shows less than this, in bytes, may be waiting for a script to show the rest.
LITTLE_TEXT = 200
# So may any page that hides this much, and this many times what it shows.
MUCH_TEXT, OUTWEIGHS = 2000, 3
PAST_WINDOW = "window: a hidden element is too large to be judged, and is kept; raise the limit"


class Disclosure:
    def __init__(self) -> None:
        self.controlled: set[str] = set()  # The ids of what some control opens.
        self.looks = 32  # Each look ahead may cost a window.
        self.cloak_depth = -1
        self.shows_text = False


def note_control(start: Start, rewriter: Rewriter) -> bool:
    if not start._has("aria-haspopup") and not kind_of(start) & OVERLAY:
        state: Disclosure = rewriter.state(Disclosure)
        controlled = state.controlled
        if len(controlled) > rewriter.window:
            controlled.clear()
        controlled.update(start.get("aria-controls", "")[:256].split())
    return False


def reveal(start: Start, rewriter: Rewriter) -> bool:
    if start._tag.name in NEVER_REVEALED or start._has("popover"):
        return False
    state: Disclosure = rewriter.state(Disclosure)
    kind = kind_of(start)
    if kind & OVERLAY and start.get("role") != "tabpanel":
        return False
    if _is_folded(start, kind, state, rewriter) or _is_cloaked(start, state, rewriter):
        rewriter.current = revealed(start)
    return False


def kind_of(start: Start) -> int:
    return (
        WORDS.in_parts(start, "class")
        | WORDS.in_parts(start, "id")
        | WORDS.in_value(start, "role")
        | PANELS.in_class(start)
    )


def _kind_around(rewriter: Rewriter) -> int:
    kind = 0
    for distance in range(1, FARTHEST_WIDGET):
        ancestor = rewriter.ancestor(distance)
        if ancestor is not None and ancestor._tag.name not in ("body", "html"):
            kind |= WORDS.in_parts(ancestor, "class")
    return kind


def _is_folded(start: Start, kind: int, state: Disclosure, rewriter: Rewriter) -> bool:
    if rewriter.is_within(IN_MENU) or start._tag.name in ("a", "button", "i", "label"):
        return False
    if start.get("role") == "tabpanel":
        return True
    around = _kind_around(rewriter)
    if around & OVERLAY:
        return False
    if start._tag.name == "span":  # Most are the other label of a control.
        return (
            PANELS.in_class(start) != 0
            or start.get("id") == "more"
            or start.get("id") in state.controlled
        )
    before = rewriter.previous_sibling()
    if before is not None and before.get("aria-expanded") == "false":
        return not before._has("aria-haspopup") and not kind_of(before) & OVERLAY
    if kind & FOLDED or start.get("id") in state.controlled:
        return True
    # An answer follows its question.
    return before is not None and (around | kind_of(before)) & FOLDED != 0 and not is_hidden(before)


def _is_cloaked(start: Start, state: Disclosure, rewriter: Rewriter) -> bool:
    """Whether the page shows next to nothing without this."""
    if rewriter.depth <= state.cloak_depth or (
        start._tag.name == "main" and not start._has("hidden")
    ):
        return True
    shown = rewriter.kept - rewriter.kept_in_noscript
    if not state.looks or rewriter.is_within(IN_MENU):
        return False
    has_text = shown >= LITTLE_TEXT or state.shows_text
    if has_text and rewriter.ends_within(max(MUCH_TEXT, OUTWEIGHS * shown)):
        return False
    state.looks -= 1
    own, later = rewriter.text_ahead(LITTLE_TEXT, OUTWEIGHS)
    if later is None:
        rewriter.warn(PAST_WINDOW)
    shown += later or 0
    if shown >= LITTLE_TEXT:
        state.shows_text = True
        return own >= max(MUCH_TEXT, OUTWEIGHS * shown)
    if not own or (shown and own < max(LITTLE_TEXT, OUTWEIGHS * shown) and not _is_main(rewriter)):
        return False
    state.cloak_depth = rewriter.depth
    return True


def _is_main(rewriter: Rewriter) -> bool:
    held = rewriter.take_element(rewriter.current) or []
    rewriter.give_back(held[1:])
    return bool(starts_in(held, "main", "article", "h1"))


def hide_off_screen(start: Start, rewriter: Rewriter) -> bool:
    """Labels and menus are put there for screen readers, and passages for machines."""
    held = rewriter.take_element(start)
    if held is None:
        return False
    rewriter.give_back(held[1:])
    is_block = start._tag.flags & BLOCK and not start._style & CLIPPED
    is_passage = is_block or len(text_of(held).split(None, LONGEST_NAME)) > LONGEST_NAME
    is_skip_link = start.get("href", "").startswith("#")
    if is_skip_link or (
        is_passage and not starts_in(held, "li", "table", "h1", "h2", "h3", "math")
    ):
        rewriter.current = start._with_style(start._style | UNDISPLAYED)
    return False


# A button that begins so only works the panel, and is not its title.
VERBS = frozenset("close collapse expand hide load more open read see show toggle view".split())
LONGEST_LABEL = 300
FARTHEST_PANEL = 12


def keep_button(button: Start, rewriter: Rewriter) -> bool:
    """A word of a sentence, or the title of a panel, stays as text."""
    if rewriter.is_spared(button) or is_hidden(button):
        return False
    held = rewriter.take_element(button, LONGEST_LABEL)
    if held is None:
        return False
    words = text_of(held).split()
    is_text = bool(words) and (
        _is_in_sentence(words, rewriter) or _is_title(button, words, rewriter)
    )
    if is_text:
        return rewriter.reread([Start("span")._placed_like(button), *held[1:-1], End("span")])
    rewriter.give_back(held[1:])
    return False


def _is_in_sentence(words: list[str], rewriter: Rewriter) -> bool:
    last = rewriter.last_text.text.rstrip() if rewriter.line_has_text and rewriter.last_text else ""
    following = rewriter.peek()
    after = following.text.lstrip()[:1] if type(following) is Text else ""
    if len(words) > 8 or not any(map(str.isalnum, words[0])):
        return False
    if not last or last[-1] in ".!?…。":
        return after.islower() or after == ","
    return after.isalnum() or (after != "" and after in ".,:;!?)(。，") or words[0].islower()


def _is_title(button: Start, words: list[str], rewriter: Rewriter) -> bool:
    panel = button.get("aria-controls")
    if rewriter.line_has_text or words[0].lower() in VERBS or kind_of(button) & OVERLAY:
        return False
    if words[-1].endswith("?") and not rewriter.is_within(IN_MENU):
        return button._has("aria-expanded") or _kind_around(rewriter) & FOLDED != 0
    before = rewriter.previous_sibling()
    if before is not None and before.get("role") == "tab":
        return False
    if panel is None or button._has("aria-haspopup") or rewriter.is_within(IN_MENU):
        return False
    for distance in range(FARTHEST_PANEL):
        if type(event := rewriter.peek(distance)) is Start:
            return event.get("id") == panel and not kind_of(event) & OVERLAY
    return False
