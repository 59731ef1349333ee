"""Call a plain object's `visit_*` methods for each element, and do what they answer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from chowder._core.stage import stage_of
from chowder._events import Event
from chowder._visitor.callbacks import CUSTOM_ELEMENTS, Callbacks
from chowder._visitor.context import VisitContext
from chowder._visitor.rendering import Renderer
from chowder._visitor.walk import walk
from chowder.filters._sanitize import Policy
from chowder.limits import DEFAULT_LIMITS, Limits

__all__ = ["VisitContext", "spared_tags", "visit"]

_DEFAULT_POLICY = Policy.default()
# Cleaning takes these away for their name alone, so their callbacks would never be called. Others
# go only as clutter, such as a tracking pixel, which a callback for images does not ask for.
_CLEANED_BY_NAME = frozenset(["audio", "button", "iframe", "input", "video", CUSTOM_ELEMENTS])


def visit(
    events: Iterable[Event],
    visitor: object,
    *,
    to: str = "markdown",
    writer_options: Mapping[str, object] | None = None,
    policy: Policy | None = _DEFAULT_POLICY,
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[Event]:
    """Let `visitor` keep, skip, replace or preserve each element. docs/visitor.md has the names.

    `to` and `writer_options` are those of the writer that will follow. What is rendered for a
    callback, and preserved HTML, is sanitized by `policy`, or not at all if that is None.

    It holds an element, up to `limits.size`, only if a callback takes its content or preserves it.
    """
    if policy is not None and not isinstance(policy, Policy):
        raise TypeError(f"policy must be a Policy or None, not {type(policy).__name__}")
    if not isinstance(limits, Limits):
        raise TypeError(f"limits must be a Limits, not {type(limits).__name__}")
    source = stage_of(events)
    callbacks = Callbacks(visitor)
    renderer = Renderer(to, writer_options or {}, policy, limits)
    return stage_of(walk(source, callbacks, renderer)) if callbacks.defined else source


def spared_tags(visitor: object) -> frozenset[str]:
    """What `normalize` and a preset must leave for `visitor`, with "*-*" for custom elements."""
    return _CLEANED_BY_NAME.intersection(Callbacks(visitor).by_tag)
