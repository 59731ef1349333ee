"""Turn addresses in text into links, by the rules of GFM's autolink extension."""

import re
from collections.abc import Iterable, Iterator

from chowder._core.stage import stage_of
from chowder._core.tags import (
    FOREIGN,
    PREFORMATTED_ELEMENTS,
    RAW_TEXT_ELEMENTS,
    UNRENDERED_ELEMENTS,
)
from chowder._events import End, Event, Start, Text, tag_table

# A longer run without a space holds no address.
LONGEST_WORD = 8192

_STAYS_TEXT = tag_table(
    {
        PREFORMATTED_ELEMENTS | RAW_TEXT_ELEMENTS | UNRENDERED_ELEMENTS: True,
        "a button code kbd option samp select": True,
    },
    False,
)
_SPACES = " \t\n\f\r"
_WORD = f"[^{_SPACES}]+"
_CLUE = r"(?i)://|www\.|@"
# Each starts only where a run of its first characters does, and none backtracks.
_URL = (
    r"(?<![A-Za-z0-9@./-])(?P<start>(?ai:https?://|www\.))(?=[\w\[])"
    r"""[^\s\0-\x1f\x7f<>"`“”«»\u2026\u3000-\u303f\uff01-\uff0f\uff1a-\uff1f]++"""
)
# Without `|(?!)`, Python before 3.11.5 keeps part of a possessive group's failed repeat.
_EMAIL = r"(?a:(?<![\w.+/:@%-])[\w.+-]++@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++|(?!))++(?![\w@]|:\S))"
_TOP_DOMAIN = r"[A-Za-z][A-Za-z0-9-]*[A-Za-z0-9]"
_TRAILING = "?!.,:;*_~'’"
_OPENERS = {")": "(", "]": "[", "}": "{"}


def linkify(events: Iterable[Event], *, emails: bool = True) -> Iterator[Event]:
    """Put a link around each `http://`, `https://`, `www.` and e-mail address in the text.

    Links, code, controls and whatever is not HTML stay as they are. Holds one run of text, up to
    some tens of kilobytes.
    """
    return stage_of(
        _linkified(stage_of(events), re.compile(f"{_URL}|{_EMAIL}" if emails else _URL))
    )


def _linkified(events: Iterator[Event], address: re.Pattern[str]) -> Iterator[Event]:
    has_clue = re.compile(_CLUE).search
    untouched_depth = 0
    for event in _in_whole_words(events):
        if type(event) is Start:
            if untouched_depth or _STAYS_TEXT[event._tag.id] or event._tag.flags & FOREIGN:
                untouched_depth += 1
        elif type(event) is End and untouched_depth:
            untouched_depth -= 1
        elif type(event) is Text and not untouched_depth and has_clue(event.text):
            yield from _with_links(event, address)
            continue
        yield event


def _in_whole_words(events: Iterator[Event]) -> Iterator[Event]:
    """Cut text afresh, so that a word is either in one event or too long in each of its parts."""
    run: list[Text] = []
    length = 0
    for event in events:
        if type(event) is not Text:
            if run:
                yield _joined(run)
                run, length = [], 0
            yield event
        elif event.text:
            run.append(event)
            length += len(event.text)
            if length > 4 * LONGEST_WORD:
                text = _joined(run).text
                cut = max(map(text.rfind, _SPACES)) + 1
                if length - cut > 3 * LONGEST_WORD:
                    cut = length - LONGEST_WORD - 1
                yield Text(text[:cut])._placed_like(run[0])
                run, length = [Text(text[cut:])] if cut < length else [], length - cut
    if run:
        yield _joined(run)


def _joined(run: list[Text]) -> Text:
    if len(run) == 1:
        return run[0]
    return Text("".join([piece.text for piece in run]))._placed_like(run[0])


def _with_links(event: Text, address: re.Pattern[str]) -> Iterator[Event]:
    text, done = event.text, 0
    for word in re.finditer(_WORD, text):
        if word.end() - word.start() > LONGEST_WORD:
            continue
        for match in address.finditer(text, word.start(), word.end()):
            shown, href = _link(match)
            if href:
                if done < match.start():
                    yield Text(text[done : match.start()])._placed_like(event)
                yield from (Start("a", {"href": href})._placed_like(event), Text(shown), End("a"))
                done = match.start() + len(shown)
    if done < len(text):
        yield Text(text[done:]) if done else event


def _link(match: re.Match[str]) -> tuple[str, str]:
    """The part of a match that is the address, and where it leads: nowhere, if it is none."""
    if not match["start"]:
        last_label = match[0].rpartition(".")[2]  # `lodash@4.17.21` is a version.
        return match[0], f"mailto:{match[0]}" if re.fullmatch(_TOP_DOMAIN, last_label) else ""
    url = _without_punctuation(match[0])
    if len(url) <= len(match["start"]):
        return url, ""
    if "/" in match["start"]:
        return url, url
    return url, f"http://{url}" if "." in url[len("www.") :].partition("/")[0] else ""


def _without_punctuation(url: str) -> str:
    """Leave to the sentence its punctuation, and the brackets that the URL did not open."""
    unopened = {
        closer: url.count(closer) - url.count(opener) for closer, opener in _OPENERS.items()
    }
    end = len(url)
    while True:
        last = url[end - 1]
        if unopened.get(last, 0) > 0:
            unopened[last] -= 1
        elif last not in _TRAILING:
            return url[:end]
        end -= 1
