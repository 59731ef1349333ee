"""The page as a browser would lay it out: its own style sheets applied, and its parts in place.

This comes before any selector, so that what the head says reaches whatever is kept.
"""

from collections.abc import Callable, Iterable

from chowder._core.stage import Stage, stage_of
from chowder._events import Event
from chowder._rewriter.rewriter import RuleTable
from chowder._rewriter.rules import Rule
from chowder.filters._styles.cascade import Cascade, note_link, note_script, read_sheet
from chowder.limits import Limits

RULES = RuleTable(
    [
        Rule("style", read_sheet),
        Rule("link", note_link),
        Rule("script", note_script),
    ]
)


def styled(
    events: Iterable[Event], limits: Limits, on_warning: Callable[[str], object] | None
) -> Stage:
    """`events`, each start with its computed style."""
    stage = stage_of(events)
    return stage if stage.is_styled else Cascade(stage, RULES, limits, on_warning)
