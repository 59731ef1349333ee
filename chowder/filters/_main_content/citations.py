"""What the text points to: its footnotes, and its sources."""

from __future__ import annotations

from collections.abc import Iterator

from chowder._core.urls import host_of
from chowder._events import Start
from chowder.filters._boilerplate import CITATION, NOTE
from chowder.filters._main_content.choice import Choice
from chowder.filters._main_content.model import Block, BlockTree

MOST_EVENTS = 40


def starts_of(tree: BlockTree, first: int, last: int) -> Iterator[Start]:
    return (event for event in tree.events[max(first, 0) : last] if type(event) is Start)


def keep_cited_notes(choice: Choice) -> None:
    tree = choice.tree
    cited = {
        start.get("href", "").partition("#")[2]
        for passage in tree.passages
        if passage.kept and passage.inner & CITATION
        for start in starts_of(tree, passage.first, passage.last)
        if start.get("role") == "doc-noteref"
    }
    for block in tree.blocks if cited else ():
        is_whole = block.is_passage and block.inner & NOTE
        if block.kept < block.size and (block.hints & NOTE or is_whole):
            starts = starts_of(tree, block.first, block.last if is_whole else block.first + 1)
            if any(start.get("id") in cited for start in starts):
                choice.keep(block)
    choice.tally()


def leads_away(tree: BlockTree, block: Block) -> bool:
    """Whether its first links are to other sites, as far as the page says what its own is."""
    starts = starts_of(tree, block.first, min(block.last, block.first + MOST_EVENTS))
    hosts = (host_of(start.get("href", "")) for start in starts if start.name == "a")
    return tree.site != "" and all(host and tree.site not in host for host in hosts)
