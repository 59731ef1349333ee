"""The sanitizer as a filter, and as a pipeline's last stage."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from chowder._core.stage import Stage, stage_of
from chowder._events import Event
from chowder.filters._sanitize.policy import Policy
from chowder.filters._sanitize.removal import Removal, reporter
from chowder.filters._sanitize.rules import rules_of
from chowder.filters._sanitize.values import ValueFilter
from chowder.filters._sanitize.walk import Sanitizer
from chowder.limits import DEFAULT_LIMITS, Limits


def sanitize(
    events: Iterable[Event],
    policy: Policy | None = None,
    *,
    on_remove: Callable[[Removal], object] | None = None,
    strict: bool = False,
    limits: Limits = DEFAULT_LIMITS,
    on_warning: Callable[[str], object] | None = None,
) -> Iterator[Event]:
    """Keep only what `policy` allows; by default, `Policy.default()`.

    on_remove: called with a `Removal` for each thing taken out.
    strict: raise `PolicyError` at the first.

    `Raw` events pass, as they are the caller's own. Nothing is held but the text of a `style`
    element that the policy keeps, up to `limits.size`.
    """
    if policy is None:
        policy = Policy.default()
    if not isinstance(policy, Policy):
        raise TypeError(f"policy must be a Policy or None, not {type(policy).__name__}")
    if on_remove is not None and not callable(on_remove):
        raise TypeError(f"on_remove must be a function or None, not {type(on_remove).__name__}")
    if not isinstance(limits, Limits):
        raise TypeError(f"limits must be a Limits, not {type(limits).__name__}")
    values = ValueFilter(policy, reporter(on_remove, strict))
    return Sanitizer(stage_of(events), rules_of(policy), values, limits, on_warning, marks=True)


def sanitize_last(
    events: Stage,
    policy: Policy,
    limits: Limits,
    on_warning: Callable[[str], object] | None,
    trusts_marks: bool,
) -> Stage:
    """A pipeline's last stage. What a `sanitize` among its filters let pass may stay as it is."""
    rules, values = rules_of(policy), ValueFilter(policy, None)
    return Sanitizer(events, rules, values, limits, on_warning, trusts_marks=trusts_marks)
