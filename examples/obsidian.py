"""Clip a page as a note for Obsidian: wiki links, embeds, highlights and callouts.

python examples/obsidian.py page.html
"""

import argparse
import re
import sys
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

import chowder
from chowder.filters import VisitContext

CALLOUTS = ("note", "tip", "warning", "danger")
Answer = dict[str, str] | None


def file_in_vault(url: str) -> PurePosixPath | None:
    """The file that a relative URL names, if a wiki link can hold its name."""
    if re.match(r"[^/]*:|//", url):
        return None
    name = unquote(urlsplit(url).path).rpartition("/")[2]
    return PurePosixPath(name) if re.fullmatch(r"\w[\w .-]*", name) else None


class Obsidian:
    """Where a method returns None, the element is written as usual."""

    def visit_link(self, ctx: VisitContext, href: str, text: str, title: str | None) -> Answer:
        file = file_in_vault(href)
        if file is None or re.search(r"[][|\n]", text):
            return None
        note = file.stem if file.suffix in (".html", ".htm") else file.name
        return {"custom": f"[[{note}]]" if text in (note, "") else f"[[{note}|{text}]]"}

    def visit_image(self, ctx: VisitContext, src: str, alt: str, title: str | None) -> Answer:
        file = file_in_vault(src)
        return None if file is None else {"custom": f"![[{file}]]"}

    def visit_mark(self, ctx: VisitContext, text: str) -> Answer:
        return {"custom": f"=={text}=="} if text else None

    def visit_blockquote(self, ctx: VisitContext, content: str, depth: int) -> Answer:
        for kind in ctx.attributes.get("class", "").split():
            if kind in CALLOUTS:
                lines = [f"[!{kind}]", *content.split("\n")]
                return {"custom": "\n".join(f"> {line}".rstrip() for line in lines)}
        return None


def main() -> None:
    parser = argparse.ArgumentParser(description="Clip a page as a note for Obsidian.")
    parser.add_argument("page", type=Path)
    chowder.Pipeline(visitor=Obsidian()).write(parser.parse_args().page, sys.stdout.buffer)


if __name__ == "__main__":
    main()
