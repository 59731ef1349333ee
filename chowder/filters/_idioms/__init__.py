"""Sites' idioms turned into plain HTML, so that no writer needs to know them."""

from collections.abc import Callable, Iterable, Iterator

from chowder._core.name_lists import spared_names
from chowder._events import Event
from chowder._rewriter.rules import rewritten
from chowder.filters._idioms.table import IDIOMS
from chowder.filters._page import styled
from chowder.limits import DEFAULT_LIMITS, Limits


def normalize(
    events: Iterable[Event],
    *,
    spare: Iterable[str] = (),
    limits: Limits = DEFAULT_LIMITS,
    on_warning: Callable[[str], object] | None = None,
) -> Iterator[Event]:
    """Rewrite code blocks, maths, images, embeds, permalinks and pasted documents one way each.

    Code becomes `<pre><code class="language-x">` around text alone, and maths `<math class="tex">`
    around its TeX. Video, audio and frames become links, unless their tag is named in `spare`.

    It holds one idiom's element at a time, and leaves one that is larger than the window as it is.
    """
    return rewritten(
        styled(events, limits, on_warning), IDIOMS, limits, on_warning, spared_names(spare)
    )
