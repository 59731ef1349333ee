"""Which of a page's blocks are kept, starting from those that the model thinks likely."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder.filters._boilerplate import HIDDEN
from chowder.filters._main_content.model import Block, BlockTree

SENTENCE = 70  # In letters.


class Choice:
    """Sets `kept` on each block: the size of its text that stays, and 1 for each picture."""

    def __init__(self, tree: BlockTree, kind: str) -> None:
        self.tree = tree
        self.blocks = tree.blocks
        self.passages = tree.passages
        self.whole = self.first_kept = self.last_kept = tree.blocks[0]
        self.title = tree.title
        self.kind = kind
        self.bylines: dict[int, str] = {}  # By the number of a post's block.

    def keep_likely(self) -> None:
        """Cut where the expected F1 is highest, which is at half of that F1."""
        passage: Block
        shown = hidden = cut = 0.0
        for passage in self.passages:
            if passage.context & HIDDEN:
                hidden += passage.size * passage.probability
            else:
                shown += passage.size * passage.probability
        # A page may hide its content until a script has run.
        self.is_cloaked = hidden > shown * (2 if shown < 4 * SENTENCE else 8)
        unseen = 0 if self.is_cloaked else HIDDEN
        for _ in range(4):
            size = right = 0.0
            for passage in self.passages:
                if passage.probability >= cut and not passage.context & unseen:
                    size += passage.size
                    right += passage.size * passage.probability
            cut = right / (size + shown + (0 if unseen else hidden) + 1)
        self.confidence = 2 * cut
        if self.kind == "article":  # The rules put back what this takes from within its text.
            cut *= 1.4
        for passage in self.passages:
            is_likely = passage.probability >= cut or passage is self.title
            passage.kept = passage.size + passage.images if is_likely else 0
        self.tally()

    def keep(self, block: Block) -> None:
        """All of it. Its ancestors learn of that at the next `tally`."""
        inner: Block
        for number in range(block.number, block.after):
            inner = self.blocks[number]
            inner.kept = inner.size + inner.images

    def drop(self, block: Block) -> None:
        inner: Block
        for number in range(block.number, block.after):
            inner = self.blocks[number]
            inner.kept = 0

    def tally(self) -> None:
        block: Block
        self.first_kept = self.last_kept = self.whole
        for block in self.blocks:
            if block.after > block.number + 1:
                block.kept = 0
            elif block.kept:
                self.first_kept = block if self.first_kept is self.whole else self.first_kept
                self.last_kept = block
        for number in range(self.whole.after - 1, 0, -1):
            block = self.blocks[number]
            block.parent.kept += block.kept

    def root(self) -> Block:
        """The innermost element that holds all that is kept."""
        root = self.first_kept
        while root is not self.whole and (root.start is None or not root.holds(self.last_kept)):
            root = root.parent
        return root

    def passage_at(self, place: Index) -> Block:
        """Or the nearest, for a place beyond the page."""
        return self.passages[min(max(place, 0), len(self.passages) - 1)]

    def is_over_title(self, block: Block) -> bool:
        return self.title is not None and block.holds(self.title)

    def is_before_title(self, block: Block) -> bool:
        return self.title is not None and block.after <= self.title.number
