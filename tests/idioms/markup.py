"""Running a filter on a fragment, and reading the result as markup."""

import chowder
from chowder import End, Start, Text, filters
from chowder._core.tags import VOID_ELEMENTS


def spell(events):
    """Markup with nothing escaped and no comments, so that expectations stay readable."""
    parts = []
    for event in filters.checked(events):
        match event:
            case Start(name, attrs):
                pairs = (
                    f' {key}="{value}"' if value else f" {key}" for key, value in attrs.items()
                )
                parts.append(f"<{name}{''.join(pairs)}>")
            case End(name) if name not in VOID_ELEMENTS:
                parts.append(f"</{name}>")
            case Text(text):
                parts.append(text)
    return "".join(parts)


def parse(html):
    return chowder.stream(html, fragment="div")


def normalized(html, **options):
    return spell(filters.normalize(parse(html), **options))


def is_left_alone(html):
    return list(filters.normalize(parse(html))) == list(parse(html))


def text_in(events):
    return "".join(event.text for event in events if type(event) is Text)
