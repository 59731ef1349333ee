"""Clean a page with built-in filters and one of your own, and write it as XML while it is read.

python examples/etl_chain.py page.html > page.xml
"""

import argparse
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import chowder
from chowder import Event, Start, filters

TRACKING = ("utm_", "fbclid=", "gclid=")


def untrack_links(events: Iterable[Event]) -> Iterator[Event]:
    """Our own filter: a generator from events to events."""
    for event in events:
        match event:
            case Start("a", {"href": href}):
                yield event.replace(attrs={**event.attrs, "href": untracked(href)})
            case _:
                yield event


def untracked(url: str) -> str:
    url, hash_sign, anchor = url.partition("#")
    path, _, query = url.partition("?")
    query = "&".join(field for field in query.split("&") if not field.startswith(TRACKING))
    return path + ("?" + query if query else "") + hash_sign + anchor


def cleaned(page: Path) -> Iterator[Event]:
    events = filters.select(chowder.stream(page), "body")
    events = filters.drop(events, "nav, footer, aside, .ad")
    events = filters.unwrap(events, "font, span")
    events = filters.linkify(events)
    events = filters.checked(untrack_links(events))
    events = filters.sanitize(events)
    events = filters.prune_empty(events)
    return filters.collapse_whitespace(events, trim=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Write a page's cleaned body as XML.")
    parser.add_argument("page", type=Path)
    chowder.write(cleaned(parser.parse_args().page), sys.stdout.buffer, to="xml")


if __name__ == "__main__":
    main()
