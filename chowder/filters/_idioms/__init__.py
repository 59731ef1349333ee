"""Sites' idioms turned into plain HTML, so that no writer needs to know them."""

from collections.abc import Callable, Iterable, Iterator

from chowder._events import Event
from chowder.filters._idioms.normalizer import Normalizer
from chowder.filters._idioms.reader import Reader
from chowder.filters._preset import Sieve, spared_names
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
    from chowder.filters._checked import event_iterator

    reader = Reader(event_iterator(events), limits)
    return Normalizer(reader, spared_names(spare), on_warning, None)


def normalize_and_preset(
    events: Iterable[Event],
    name: str = "standard",
    *,
    spare: Iterable[str] = (),
    limits: Limits = DEFAULT_LIMITS,
    on_warning: Callable[[str], object] | None = None,
    honor_base: bool = False,
    base_url: str | None = None,
    for_reading: bool = False,
) -> Iterator[Event]:
    """`preset(normalize(events), name)` in one loop.

    honor_base: as if `absolute_urls(events, base_url)` came first.
    for_reading: also drop comments and unrendered elements, which text formats never show.
    """
    spare = spared_names(spare)
    sieve = Sieve(name, spare, on_warning, for_reading)
    reader = Reader(iter(events), limits)
    reader.awaits_base = honor_base
    if honor_base and base_url is not None:
        reader.resolve_urls(base_url, None)
    return Normalizer(reader, spare, on_warning, sieve)
