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
    """Call the `visit_*` methods of `visitor`, and write each element as they answer.

    to, writer_options: those of the writer that will follow.
    policy: sanitizes what is rendered for a callback, and preserved HTML. None sanitizes nothing.

    Answers
    -------

    - None or "continue" writes the element as usual.
    - "skip" leaves it out, with its content.
    - `{"custom": text}` writes `text` in its place, neither escaped nor sanitized. Each line gets
      the indent of the list or quote around it. Text for an item or a row replaces all of it.
    - "preserve_html" writes it as sanitized HTML. The default policy is widened here by `audio`,
      `video`, `track` and custom elements. Your own policy is applied as it is.
    - `{"error": message}` raises `VisitorError`, as does any other answer.

    Callbacks
    ---------

    `ctx` is a `VisitContext`. These are called at an element's start, and hold nothing. After any
    answer but "continue", neither the element nor its content gets more callbacks.

    - `visit_element_start(ctx)`, for every element.
    - `visit_image(ctx, src, alt, title)`, `visit_line_break(ctx)`, `visit_horizontal_rule(ctx)`.
    - `visit_list_start(ctx, ordered)`, `visit_definition_list_start(ctx)`,
      `visit_table_start(ctx)`, `visit_figure_start(ctx)`, `visit_details(ctx, open)`.
    - `visit_form(ctx, action, method)`, `visit_input(ctx, input_type, name, value)`.

    These are called at its end, so the element is held until then, up to `limits.size`.

    - `visit_link(ctx, href, text, title)`, `visit_heading(ctx, level, text, id)`.
    - `visit_code_block(ctx, lang, code)`, `visit_code_inline(ctx, code)`.
    - `visit_list_item(ctx, ordered, marker, text)`, `visit_list_end(ctx, ordered, output)`.
    - `visit_definition_term(ctx, text)`, `visit_definition_description(ctx, text)`,
      `visit_definition_list_end(ctx, output)`.
    - `visit_table_row(ctx, cells, is_header)`, `visit_table_end(ctx, output)`.
    - `visit_blockquote(ctx, content, depth)`, where `depth` counts the quotes around it.
    - `visit_strong(ctx, text)`, `visit_emphasis(ctx, text)`, `visit_strikethrough(ctx, text)`,
      `visit_underline(ctx, text)`, `visit_subscript(ctx, text)`, `visit_superscript(ctx, text)`,
      `visit_mark(ctx, text)`.
    - `visit_summary(ctx, text)`, `visit_figcaption(ctx, text)`, `visit_figure_end(ctx, output)`,
      `visit_button(ctx, text)`.
    - `visit_audio(ctx, src)`, `visit_video(ctx, src)`, `visit_iframe(ctx, src)`.
    - `visit_custom_element(ctx, tag_name, html)`, for an element with a `-` in its name.
    - `visit_element_end(ctx, output)`, if no other callback has answered. It renders each element
      anew, so its time is the page's size times its depth. Without the `output` parameter it holds
      nothing, and can only continue or fail.

    `visit_text(ctx, text)` gets each run of text. There are no callbacks for `html`, `body` and
    `head`, nor for the content of `head`, `math`, `script`, `style`, `template` and `iframe`. Any
    other method named `visit_*` gets a `UserWarning`, since it is never called.

    An element's `text`, `content`, `cells` and `output` are already in the output format. The text
    of `visit_text`, `code`, `html` and all attributes are the page's own. A missing attribute is
    None, except that an image's `src` and `alt` are "" and `input_type` is "text".

    In a `Pipeline`, cleaning spares the controls, players, frames and custom elements that have a
    callback of their own. To see the page's own markup, pass `normalize=False, preset=None`.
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
