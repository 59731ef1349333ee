"""Choosing the delimiters around styled text, and where they go, so that they are read as such.

CommonMark reads `*` by what stands on either side of it (section 6.2 of its specification). So
punctuation at the edge of a span is moved out of it where that helps, and a span whose marker
would still be misread takes the next of its spellings: the other marker, and last a tag.
"""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder.writers._markdown._line import LETTER, PUNCTUATION, SPACE, UNSURE, Line
from chowder.writers._markdown.options import Options
from chowder.writers._markdown.roles import EMPHASIS, STRONG, STRUCK

# By style, in the order of `roles`.
TAGS = ("strong", "em", "del", "sup", "sub", "mark", "ins")
DJOT_MARKERS = ("*", "_", "-", "^", "~", "=", "+")
# A change can upset the spans beside it, so without a limit a row of them takes quadratic time.
MOST_ROUNDS = 6
ZERO_WIDTH_SPACE = "\u200b"


class Span:
    """One stretch of a line in one style."""

    def __init__(self, style: Index, start: Index) -> None:
        self.style = style
        self.start = start
        self.end = start
        self.marker = ""  # "*", "_" or "~", or none for a span that is to be a tag.
        self.joined: Span | None = None  # The earlier span that has taken this one in.
        self.is_dropped = False
        self.is_last_try = False
        self.is_open = False
        self.opening_run = 0  # The length of the run of markers that opened it.


def delimit(line: Line, ends: list[Span], out: Line, options: Options) -> int:
    """Copy `line` to `out` with its spans marked. Each is in `ends` twice, in the text's order."""
    span: Span
    if len(ends) > 2 and not options.is_djot:
        ends = _joined_around_links(line, ends)
    if not options.is_djot and _are_all_simple(line, ends):
        return _delimit_simply(line, ends, out, options)
    edges = _edges(ends)
    if not options.is_djot:
        for span in ends:
            span.marker = _first_marker(span.style, options)
        edges = _shed_punctuation(line, edges)
        _settle_markers(line, edges, options)
    edge: Edge
    copied = 0
    # Two spans of code must not touch, when what was between them is left out.
    parted = set() if options.raw_html else {edge.at for edge in _with_markers(edges)}
    for edge in edges:
        out.copy(line, copied, edge.at)
        copied = edge.at
        if options.is_djot:
            out.write_live_markup(_djot_delimiter(line, edge))
        elif edge.span.marker:
            out.write_live_markup(_delimiter(edge.span.marker, edge.span.style))
        elif options.raw_html:
            out.write_markup(f"<{'' if edge.opens else '/'}{TAGS[edge.span.style]}>")
        elif line.is_between_code(edge.at) and edge.at not in parted:
            out.write_markup(ZERO_WIDTH_SPACE)
            parted.add(edge.at)
    out.copy(line, copied, line.size)
    return line.cut(0)


def _joined_around_links(line: Line, ends: list[Span]) -> list[Span]:
    """`*a*[*b*](c)*d*`, as editors write it, is `*a[b](c)d*`."""
    span: Span
    kept: list[Span] = []
    for span in ends:
        if span.joined is not None:
            span = span.joined
        elif len(kept) >= 2 and kept[-1] is kept[-2] and _fills_link_before(line, kept[-1], span):
            inner: Span = kept[-1]
            outer: Span | None = kept[-3] if len(kept) > 2 else None
            at = inner.start - 1
            follows_space = line.before(at) == SPACE
            if outer is not None and outer.end >= at - follows_space and _are_twins(outer, span):
                del kept[-3:]
                outer.end = span.end
                span.joined = outer
                continue
            if follows_space:
                del kept[-2:]
                span.start = at
        kept.append(span)
    return kept


def _fills_link_before(line: Line, inner: Span, span: Span) -> bool:
    """Whether `inner` is the whole text of a link, at whose end its twin `span` starts."""
    return _are_twins(inner, span) and line.link_end(inner.start - 1, span.start) == inner.end


def _are_twins(first: Span, second: Span) -> bool:
    is_dropped = first.is_dropped or second.is_dropped
    return first.style == second.style and first.style <= STRUCK and not is_dropped


def _are_all_simple(line: Line, ends: list[Span]) -> bool:
    """Whether each span is whole words that no other span touches, as most are."""
    span: Span
    last_end = -1
    for index in range(0, len(ends), 2):
        span = ends[index]
        if span is not ends[index + 1] or span.is_dropped or span.style > STRUCK:
            return False
        if span.start == last_end:
            return False
        if not _is_flanking(line.after(span.start), line.before(span.start), "_"):
            return False
        if not _is_flanking(line.before(span.end), line.after(span.end), "_"):
            return False
        last_end = span.end
    return True


def _delimit_simply(line: Line, ends: list[Span], out: Line, options: Options) -> int:
    copied = 0
    for index in range(len(ends)):
        span: Span = ends[index]
        at = span.end if index % 2 else span.start
        out.copy(line, copied, at)
        out.write_live_markup(_delimiter(_first_marker(span.style, options), span.style))
        copied = at
    out.copy(line, copied, line.size)
    return line.cut(0)


def _delimiter(marker: str, style: Index) -> str:
    if style == EMPHASIS:
        return marker
    return "**" if marker == "*" else "__" if marker == "_" else "~~"


class Edge:
    def __init__(self, span: Span, opens: bool) -> None:
        self.span = span
        self.opens = opens
        self.at = span.start if opens else span.end


def _edges(ends: list[Span]) -> list[Edge]:
    span: Span
    edges = []
    for span in ends:
        span.is_open = not span.is_open
        if not span.is_dropped:
            edges.append(Edge(span, span.is_open))
    return edges


def _djot_delimiter(line: Line, edge: Edge) -> str:
    span = edge.span
    marker: str = DJOT_MARKERS[span.style]
    if marker in "-=+" or line.after(span.start) == SPACE or line.before(span.end) == SPACE:
        return "{" + marker if edge.opens else marker + "}"
    return marker


def _first_marker(style: Index, options: Options) -> str:
    if style == STRONG or style == EMPHASIS:
        return options.emphasis
    return "~" if style == STRUCK else ""


def _length(span: Span) -> Index:
    return 1 if span.style == EMPHASIS else 2


def _shed_punctuation(line: Line, edges: list[Edge]) -> list[Edge]:
    """`**Note:**text` does not close, and `**Note**:text` does."""
    edge: Edge
    kept: list[Edge] = []
    for edge in edges:
        if not edge.opens and _touches_word(line, edge):
            previous: Edge = kept[-1]
            edge.at = edge.span.end = line.skip_punctuation(edge.at, previous.at)
        _keep(kept, edge)
    edges, kept = kept, []
    for edge in reversed(edges):
        if edge.opens and _touches_word(line, edge):
            following: Edge = kept[-1]
            edge.at = edge.span.start = line.skip_punctuation(edge.at, following.at)
        _keep(kept, edge)
    kept.reverse()
    _move_into_links(line, kept)
    return kept


def _keep(kept: list[Edge], edge: Edge) -> int:
    """Add it, unless that would leave a span with nothing in it."""
    last: Edge | None = kept[-1] if kept else None
    if last is not None and last.span is edge.span and last.at == edge.at:
        kept.pop()
    else:
        kept.append(edge)
    return 0


def _touches_word(line: Line, edge: Edge) -> bool:
    """Whether it is a marker that has a word outside it, and no letter inside it."""
    if not edge.span.marker:
        return False
    inside = line.after(edge.at) if edge.opens else line.before(edge.at)
    if inside == LETTER:
        return False
    outside = line.before(edge.at) if edge.opens else line.after(edge.at)
    return outside == LETTER or outside == UNSURE or inside == SPACE


def _move_into_links(line: Line, edges: list[Edge]) -> int:
    """`**[a](b)**c` does not close, and `[**a**](b)c` does."""
    for index in range(1, len(edges)):
        opener: Edge = edges[index - 1]
        closer: Edge = edges[index]
        if opener.span is closer.span and (
            _touches_word(line, opener) or _touches_word(line, closer)
        ):
            end = line.link_end(opener.at, closer.at)
            if end >= 0:
                opener.at += 1
                closer.at = end
    return 0


def _settle_markers(line: Line, edges: list[Edge], options: Options) -> int:
    edge: Edge
    span: Span
    for _ in range(MOST_ROUNDS):
        misread = _misread_spans(line, edges if options.raw_html else _with_markers(edges))
        if not misread:
            return 0
        for span in misread:
            if span.is_last_try or span.marker == "~":
                span.marker = ""
            else:
                span.marker = "_" if span.marker == "*" else "*"
                span.is_last_try = True
    for edge in edges:
        edge.span.marker = ""
    return 0


def _with_markers(edges: list[Edge]) -> list[Edge]:
    return [edge for edge in edges if edge.span.marker]


def _misread_spans(line: Line, edges: list[Edge]) -> list[Span]:
    misread: list[Span] = []
    around: list[Span] = []
    first = 0
    while first < len(edges):
        edge: Edge = edges[first]
        stop = first + 1
        if edge.span.marker:
            while stop < len(edges) and _is_same_run(edge, edges[stop]):
                stop += 1
            _check_run(line, edges, first, stop, around, misread)
        first = stop
    return list(dict.fromkeys(misread)) if misread else misread


def _is_same_run(edge: Edge, other: Edge) -> bool:
    return edge.at == other.at and edge.span.marker == other.span.marker


def _check_run(
    line: Line,
    edges: list[Edge],
    first: Index,
    stop: Index,
    around: list[Span],
    misread: list[Span],
) -> int:
    """Add to `misread` the spans that one run of markers would fail to open or to close."""
    edge: Edge = edges[first]
    marker = edge.span.marker
    before = _beside(line, edges, first, -1)
    after = _beside(line, edges, stop - 1, 1)
    length = 0
    for index in range(first, stop):
        edge = edges[index]
        length += _length(edge.span)
    for index in range(first, stop):
        edge = edges[index]
        if edge.opens:
            works = _is_flanking(after, before, marker) and length <= 3
            if works and _may_be_flanking(before, after):
                works = not _closes_any(around, marker, length, index - first)
            edge.span.opening_run = length
            around.append(edge.span)
        else:
            works = _is_flanking(before, after, marker)
            around.pop()
        if not works:
            misread.append(edge.span)
    return 0


def _beside(line: Line, edges: list[Edge], index: Index, step: Index) -> Index:
    """What stands before (`step` -1) or after an edge, other delimiters included."""
    edge: Edge = edges[index]
    text = line.before(edge.at) if step < 0 else line.after(edge.at)
    if not 0 <= index + step < len(edges):
        return text
    other: Edge = edges[index + step]
    if other.at != edge.at:
        return text
    if other.span.marker == "~":  # cmark-gfm looks through tildes.
        return PUNCTUATION if text == SPACE or text == PUNCTUATION else UNSURE
    return PUNCTUATION


def _is_flanking(inside: Index, outside: Index, marker: str) -> bool:
    """Whether every parser lets such a run open, or close, the text on its inside."""
    if inside == SPACE:
        return False
    return outside == SPACE or outside == PUNCTUATION or (inside == LETTER and marker != "_")


def _may_be_flanking(inside: Index, outside: Index) -> bool:
    return inside != SPACE and (inside != PUNCTUATION or outside != LETTER)


def _closes_any(around: list[Span], marker: str, length: Index, in_run: Index) -> bool:
    """Only "the rule of three" keeps a run that could also close from closing an outer span."""
    for index in range(len(around) - in_run):
        span: Span = around[index]
        if span.marker == marker and (span.opening_run + length != 3):
            return True
    return False
