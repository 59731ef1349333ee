"""Keep what a page is about, and drop what surrounds it.

`model` measures the body's blocks and gives each passage its probability of being content, `rules`
make a `Choice` of blocks from that, and `replay` gives its events.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator
from functools import cache

from chowder._core.stage import Stage, stage_of
from chowder._events import Event
from chowder._metadata.collect import Collection, collect_declarations
from chowder._metadata.fields import Declared
from chowder.filters._main_content.model import BlockTree, Model, count_before_body, read_body
from chowder.filters._main_content.replay import replayed
from chowder.filters._main_content.rules import KINDS, choose
from chowder.limits import DEFAULT_LIMITS, Limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from chowder.selectors import Selector

MODEL_PATH = os.path.join(os.path.dirname(__file__), "model.json")


def main_content(
    events: Iterable[Event],
    *,
    keep: str | Selector | None = None,
    explain: bool = False,
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[Event]:
    """Keep the page's own text with its headings, tables, code and figures.

    Menus, footers, related links and readers' comments are dropped, but never what matches `keep`.
    With `explain`, a note stands for each part that was dropped. The head passes through.

    It holds the body, less its scripts and styles, and raises `LimitError` past `limits.size`.
    """
    if not isinstance(limits, Limits):
        raise TypeError(f"limits must be a Limits, not {type(limits).__name__}")
    if keep is not None:
        from chowder.filters._keep import protect

        events = protect(events, keep, limits)
    return MainContent(stage_of(events), explain, limits)


@cache
def trained_model() -> Model:
    with open(MODEL_PATH, "rb") as file:
        return Model(json.load(file))


class MainContent(Stage):
    def __init__(self, source: Stage, explain: bool, limits: Limits) -> None:
        # A collector further up has seen the head, whatever selectors have removed since.
        collector = source
        while collector is not None and not isinstance(collector, Collection):
            collector = collector.source
        if collector is None:
            source = collector = collect_declarations(source, limits)
        self.follow(source)
        self.page = collector.page
        self.explain = explain
        self.limits = limits
        self.in_head = False

    def refill(self, most: int) -> bool:
        batch = self.source.take(most)
        count, self.in_head = count_before_body(batch, self.in_head)
        self.out = batch[:count]
        if count < len(batch):
            self.source.put_back(batch[count:])
        if count == 0 and batch:
            tree = BlockTree(read_body(self.source, self.limits), Declared(self.page))
            self.out = self.chosen(tree)
        return bool(batch)

    def chosen(self, tree: BlockTree) -> list[Event]:
        choice = choose(tree, dict(zip(KINDS, trained_model().judge(tree), strict=True)))
        self.page.kind, self.page.confidence = choice.kind, round(choice.confidence, 2)
        return replayed(choice, self.explain)
