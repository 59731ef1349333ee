"""Tabs, each panel shown under its label."""

from chowder._core.style import revealed
from chowder._events import End, Event, Start, Text
from chowder._rewriter.rewriter import Rewriter, end_of, text_of
from chowder.tree import Element, Fragment, Node

MOST_STRAYS = 8  # Elements and levels between the tabs and a panel.
MOST_TABS = 256
TARGETS = ("aria-controls", "data-bs-target", "data-target", "href")
# The labels and the panels of the widgets that have no ARIA roles.
WIDGETS = {
    "tabbed-set": (":scope > .tabbed-labels > label", ":scope > .tabbed-content > .tabbed-block"),
    "vp-code-group": (":scope > .tabs > label", ":scope > .blocks > div"),
    "sphinx-tabs": (":scope > .sphinx-menu > .item", ":scope > .sphinx-tab"),
}


def labelled_panels(group: Element) -> Node | None:
    names = WIDGETS.keys() & (group.get("class") or "").lower().split()
    if not names:  # An earlier rule has made something else of it.
        return None
    labels, panels = map(group.query, WIDGETS[min(names)])
    if not panels or len(labels) != len(panels):
        return None
    for label, panel in zip(labels, panels, strict=True):
        words = (label.query("p") or [label])[0].children
        panel.before(Element("p", Element("strong", words)))
        panel._event = revealed(panel._start)
    return Fragment(node for panel in panels for node in (panel.previous_sibling or "", panel))


def label_panels(tablist: Start, rewriter: Rewriter) -> bool:
    """ARIA's tabs, and Bootstrap's. The panels follow, but need not be siblings of the list."""
    held = rewriter.take_element(tablist)
    if held is None:
        return False
    tabs = [
        (start, " ".join(text_of(held[at : end_of(held, at)]).split()))
        for at, start in _tabs_in(held)
    ]
    ahead: list[Event] = []
    # An accordion may call itself a list of tabs, and holds its panels.
    is_plain = len(tabs) <= MOST_TABS and not any(map(_is_panel, held))
    places = _find_panels(len(tabs), ahead, rewriter) if is_plain else []
    labels = _labels([panel for _, panel in places], tabs)
    for (index, panel), label in reversed(list(zip(places, labels, strict=True))):
        is_empty = type(ahead[index + 1]) is End if index + 1 < len(ahead) else False
        heading = [Start("p"), Start("strong"), Text(label), End("strong"), End("p")]
        ahead[index : index + 1] = [revealed(panel), *(heading if label and not is_empty else [])]
    rewriter.give_back(ahead)
    if tabs and sum(map(bool, labels)) >= sum(bool(label) for _, label in tabs) > 0:
        return True
    rewriter.give_back(held[1:])
    return False


def _tabs_in(tablist: list[Event]) -> list[tuple[int, Start]]:
    starts = [(at, event) for at, event in enumerate(tablist) if at and type(event) is Start]
    tabs = [(at, start) for at, start in starts if start.get("role") == "tab"]
    if len(tabs) > MOST_TABS:
        return []
    return tabs or [(at, start) for at, start in starts if _target(start)][:MOST_TABS]


def _target(tab: Start) -> str:
    for name in TARGETS:
        if value := tab.get(name):
            return value if name == "aria-controls" else value.partition("#")[2]
    return ""


def _is_panel(event: Event) -> bool:
    return type(event) is Start and (
        event.get("role") == "tabpanel" or "tab-pane" in event.get("class", "").split()
    )


def _find_panels(count: int, ahead: list[Event], rewriter: Rewriter) -> list[tuple[int, Start]]:
    """Read into `ahead` as far as the last panel. Those within another panel are not ours."""
    places: list[tuple[int, Start]] = []
    strays = 0
    while len(places) < count and strays < MOST_STRAYS and (event := rewriter.read()) is not None:
        index = len(ahead)
        ahead.append(event)
        is_whole = type(event) is not Start or rewriter.take_rest(ahead, -1)
        found = len(places)
        while index < len(ahead):
            each = ahead[index]
            if type(each) is Start and each.get("role") == "tablist":
                return places
            if type(each) is Start and _is_panel(each):
                places.append((index, each))
                index = end_of(ahead, index) - 1
            index += 1
        strays += len(places) == found and type(event) is not Text
        if not is_whole or (places and type(event) is End):
            break
    return places


def _labels(panels: list[Start], tabs: list[tuple[Start, str]]) -> list[str]:
    """By ids where there are some, else by order. A lone panel is that of the chosen tab."""
    by_target = {_target(tab): label for tab, label in reversed(tabs) if _target(tab)}
    by_id = {tab.get("id"): label for tab, label in tabs if tab.get("id")}
    if len(panels) != len(tabs):
        tabs = [each for each in tabs if each[0].get("aria-selected") == "true"]
    in_order = [label for _, label in tabs] if len(panels) == len(tabs) else [""] * len(panels)
    return [
        by_target.get(panel.get("id", "")) or by_id.get(panel.get("aria-labelledby", "")) or label
        for panel, label in zip(panels, in_order, strict=True)
    ]
