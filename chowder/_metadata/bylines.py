"""What a page shows of its title, author and date, where it declares them badly or not at all."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date

from chowder._metadata.fields import heading_text
from chowder._metadata.recorder import AUTHOR, DATE, Collected, Element

# How many elements before and after the title a byline may be.
FARTHEST_BEFORE, FARTHEST_AFTER = 25, 150
MOST_HEADINGS = 30
LONGEST_LINE = 120
LONGEST_TITLE = 400

# How months begin in English, German, French, Spanish, Italian, Portuguese, Polish and Russian.
_MONTHS = """
    jan jän ene gen sty янв; feb fév fev lut фев; mar mär мар; apr avr abr kwi апр
    may mai mag maj мая; jun juin giu cze июн; jul juil lug lip июл; aug aoû ago sie авг
    sep set wrz сен; oct okt ott out paź окт; nov lis ноя; dec dez déc dic gru дек
    """
_NUMBERS = {
    name: number
    for number, names in enumerate(re.split("[;\n]", _MONTHS.strip()), 1)
    for name in names.split()
}
_YEAR, _DAY = r"(?P<year>(?:19|20)\d\d)(?!\d)", r"(?P<day>\d\d?)(?!\d)"
_MONTH = r"(?P<month>[^\W\d]{3,12})\.?"
_DATES = [
    re.compile(rf"(?<![\d.]){_YEAR}[-/.年년] ?(?P<month>\d\d?)[-/.月월] ?{_DAY}"),
    re.compile(rf"\b{_DAY}(?:st|nd|rd|th|er|\.)?[ -](?:de |of )?{_MONTH},?[ -](?:de )?{_YEAR}"),
    re.compile(rf"\b{_MONTH} {_DAY}(?:st|nd|rd|th)?,? {_YEAR}"),
    re.compile(rf"(?<![\d.]){_DAY}(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark){_YEAR}"),
]
_HAS_YEAR = re.compile(r"(?:19|20)\d\d").search
_OTHER_DATE = re.compile(
    r"(?i)join|regist|since|seit|until|through|expire|ends|deadline|born"
).search
_UPDATED = re.compile(r"(?i)updat|modifi|edited|aktualis|mis à jour|actualiz").search
_ENDS_SENTENCE = re.compile(r"(?: [^\W\d]+){5}.*[.!?]$").search
_BY = r"(?i:(?:(?:written|posted|words|story|article) )?by|von|par|por|author|autor|auteur):? "
_NAME = r"(?:[A-ZÀ-ÞА-Я][\w.'’-]* ?|(?:and|und|&|de|van|von) (?=[A-Z])){1,7}"
_SIGNED = re.compile(rf"(?:^|[|•·,] ?|\d ){_BY}({_NAME})")
_BEFORE_NAME = re.compile(f"^{_BY}")
_AFTER_NAME = re.compile(r" [-–—/] | (?:on|am|in|Published|Updated|Posted|Last)\b|[|•·(]")
_NO_NAME = re.compile(
    r"(?i)^[\W\d]|[:?]|20\d\d|\b(?:about|authors?|share|follow|log|sign|view|more|by|profile)\b"
).search
_SEPARATOR = re.compile(r" (?:[-–—·•»~]|::) | ?[|｜] ?")
_WORD = re.compile(r"\w+")


def find_date(line: str) -> str:
    """The first in `line`, as in ISO 8601. One such as 03/04/2024 can only stay as it is."""
    matches = [match for form in _DATES for match in form.finditer(line)] if _HAS_YEAR(line) else []
    for match in sorted(matches, key=re.Match.start):
        name, day = match["month"].lower(), int(match["day"])
        month = int(name) if name.isdigit() else _NUMBERS.get(name[:4]) or _NUMBERS.get(name[:3], 0)
        if match.groupdict().get("mark", ".") != ".":
            if day != month and max(day, month) <= 12:
                return match[0]
            month, day = sorted([day, month])
        try:
            return date(int(match["year"]), month, day).isoformat()
        except ValueError:
            continue
    return ""


def _words(text: str) -> list[str]:
    return _WORD.findall(text[:LONGEST_TITLE].lower())


def title_heading(page: Collected, titles: list[str]) -> tuple[Element, str] | None:
    """The heading that says most nearly what one of the declared `titles` does, and its text."""
    firsts = [heading for heading in page.headings if heading.start.name == "h1"]
    best, most = None, 0.4 if firsts else 0.7
    for heading in (firsts or page.headings)[:MOST_HEADINGS]:
        text = heading_text(page, heading)
        if text in titles and text:
            return heading, text
        words = set(_words(text))
        for declared in map(set, map(_words, titles)):
            shared = len(words & declared)
            # That its words are declared matters more than that it has them all.
            likeness = shared and shared / len(words) * (shared / len(declared)) ** 0.3
            if likeness > most:
                best, most = (heading, text), likeness
    return best


def is_site_name(text: str, names: list[str]) -> bool:
    """Such as "Harbour" or "Harbour News", given `harbournews` or `harbour`."""
    letters = "".join(_words(text))
    for name in filter(None, ("".join(_words(name)) for name in names)):
        shorter, longer = sorted([letters, name], key=len)
        if shorter == longer or (
            3 < len(shorter) > len(longer) - 12 and longer.startswith(shorter)
        ):
            return True
    return False


def without_site(title: str, names: list[str]) -> str:
    marks = list(_SEPARATOR.finditer(title[:LONGEST_TITLE]))
    if marks and is_site_name(title[marks[-1].end() :], names):
        return title[: marks[-1].start()]
    if marks and is_site_name(title[: marks[0].start()], names):
        return title[marks[0].end() :]
    return title


def _near(page: Collected, title: Element, kind: int) -> list[Element]:
    first, last = title.order - FARTHEST_BEFORE, title.order + FARTHEST_AFTER
    for heading in page.headings:  # What follows a long linked heading is about another page.
        is_linked = any(anchor.href[:1] not in "#" for anchor in heading.anchors or ())
        if title.order < heading.order < last and is_linked and len(page.text(heading, False)) > 30:
            last = heading.order
    return [each for each in page.bylines if each.marks & kind and first < each.order < last]


def _lines_around(page: Collected, title: Element) -> list[str]:
    lines = []
    for opening in page.openings:
        if opening.order == title.order:
            lines = page.transcript.read(opening.begin, opening.end, True).splitlines()
            lines += [" ".join(label.split()) for label in opening.label.split("\0")]
    return [line for line in lines if 0 < len(line) < LONGEST_LINE and not _ENDS_SENTENCE(line)]


def shown_dates(page: Collected, title: Element | None) -> Iterator[str]:
    """Those by the title, with "updated" ones last. Then the only one that is marked as a date."""

    def line_of(element: Element) -> str:
        start = element.start
        return f"{start.get('datetime', '')} {page.text(element, False)} {start.get('title', '')}"

    if title is not None:
        lines = [line_of(each)[:LONGEST_LINE] for each in _near(page, title, DATE)]
        lines = [line for line in lines + _lines_around(page, title) if not _OTHER_DATE(line)]
        yield from map(find_date, sorted(lines, key=lambda line: bool(_UPDATED(line))))
    lines = [line_of(each)[:LONGEST_LINE] for each in page.bylines if each.marks & DATE]
    dates = {find_date(line) for line in lines if not _OTHER_DATE(line)} - {""}
    yield from dates if len(dates) == 1 and title is not None else ()


def shown_authors(page: Collected, title: Element | None) -> Iterator[str]:
    if title is None:
        return
    marked = _near(page, title, AUTHOR)
    for element in marked:
        is_frame = any(
            element.order < inner.order and inner.begin < inner.end <= element.end
            for inner in marked
        )
        text = _BEFORE_NAME.sub("", page.text(element, False)[:LONGEST_LINE])
        name = _AFTER_NAME.split(text, maxsplit=1)[0].strip(" ,")
        if not is_frame and 1 < len(name) < 50 and name.count(" ") < 6 and not _NO_NAME(name):
            yield name
    for match in filter(None, map(_SIGNED.search, _lines_around(page, title))):
        yield _AFTER_NAME.split(match[1], maxsplit=1)[0]
