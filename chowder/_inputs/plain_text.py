"""The plain text of a mail as HTML, with its paragraphs, its lines and its quotes."""

import re
from itertools import groupby

from chowder.tree import Element

_LINE = re.compile(r"((?: ?>){0,32}) ?(.*)")
# What is indented or set in columns would lose its sense in a paragraph.
_LAID_OUT = re.compile(r"^\s{2}|\t|\S {3,}\S")


def as_html(text: str, is_flowed: bool = False, deletes_space: bool = False) -> Element:
    """`is_flowed` and `deletes_space` are the parameters of RFC 3676."""
    quotes = [Element("div")]
    lines = (_LINE.match(line) for line in re.split(r"\r\n?|\n", text))
    parts = ((m[1].count(">"), m[2] if m[1] or is_flowed else m[0]) for m in lines if m)
    for (depth, has_text), group in groupby(parts, lambda line: (line[0], bool(line[1].strip()))):
        del quotes[depth + 1 :]
        if not has_text:
            continue
        while len(quotes) <= depth:
            quotes.append(Element("blockquote"))
            quotes[-2].append(quotes[-1])
        block = "\n".join(line for _, line in group)
        if is_flowed:
            block = re.sub(r"(?m)(?<!^--) \n", "" if deletes_space else " ", block)
        if any(map(_LAID_OUT.search, rows := block.split("\n"))):
            quotes[-1].append(Element("pre", block))
        else:
            quotes[-1].append(Element("p", rows[0], [(Element("br"), row) for row in rows[1:]]))
    return quotes[0]
