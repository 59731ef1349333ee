"""Print each link of a page as its URL, a tab and its text, in flat memory.

python examples/extract_links.py page.html https://example.org/
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import chowder
from chowder import filters


def links(page: Path, base_url: str) -> Iterator[tuple[str, str]]:
    events = filters.absolute_urls(chowder.stream(page), base_url)
    for link in filters.subtrees(events, "a[href]"):
        yield link.get("href") or "", " ".join(link.to_text().split())


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the links of a page.")
    parser.add_argument("page", type=Path)
    parser.add_argument("base_url", help="the address that the page came from")
    args = parser.parse_args()
    for url, text in links(args.page, args.base_url):
        print(url, text, sep="\t")


if __name__ == "__main__":
    main()
