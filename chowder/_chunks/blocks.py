"""Splitting a table into rows and cells, and code into lines. Their text is all that it takes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chowder._chunks.costs import AFTER_HEADER, CHARACTER, IN_LINE, LINE, MUST_CUT, NEVER
from chowder._chunks.cutter import Block, Cutter, Unit, prefix_of
from chowder._chunks.inline import Inline, bare
from chowder.writers._markdown.roles import PARAGRAPH, PREFORMATTED

_TABLE_HEAD = re.compile(r"(\|.*)(\n[> ]*\|(?: :?-+:? \|)+)(?=\n|\Z)")
_ROW = re.compile(r"(\n[> ]*).*")
_CELL = re.compile(r"\|(?: +\|)* +([^| ].*?) +(?=\|)")
_FENCE = re.compile(r"(```+|~~~+)[^`\n]*\n")
_LINE = re.compile(r"\n?.+|\n")
NO_HEADER = "chunks: a table's header leaves little room for its rows, so it is not repeated"


class Form:
    """What kind of block it is. This outlasts each part of one that is too large to hold."""

    head = fence = ""  # What a chunk repeats before its first line, and after its last.
    is_table = is_code = False

    def parts(self, block: Block, cutter: Cutter) -> Iterator[Unit]:
        self.prefix = "\n" + prefix_of(block.markers)
        body = block.text[block.lead :]
        if self.is_table:
            return self.rows(body, LINE)
        if block.level:
            return bare(Inline(re.sub(r"\A#+ |\n[> ]*[=-]+\Z", "", body), cutter).plain(), cutter)
        if block.kind != PARAGRAPH and (head := _TABLE_HEAD.match(body)):
            return self.table(block, head, cutter)
        is_fenced = block.kind != PARAGRAPH and _FENCE.match(body)
        if self.is_code or is_fenced or block.kind == PREFORMATTED:
            return self.code(block)
        return Inline(body, cutter).in_place_of(block)

    def table(self, block: Block, head: re.Match[str], cutter: Cutter) -> Iterator[Unit]:
        self.is_table, self.head = True, block.opening + head[0] + self.prefix
        rows, cost = head.string[head.end() :], AFTER_HEADER
        if cutter.has_room(self.head):
            yield Unit(
                block.text[: block.lead] + head[0], block.lead, block.opening, "", block.cost
            )
            caption = block.caption.text[block.caption.lead :] if block.caption else ""
            caption += self.prefix.rstrip(" ") + self.prefix
            captioned = block.opening + caption + head[0] + self.prefix
            self.head = captioned if block.caption and cutter.has_room(captioned, 2) else self.head
        else:
            blanks = "|" + " |" * (head[2].count("|") - 1)
            self.head = block.opening + self.prefix.join([blanks, blanks.replace(" ", "-"), ""])
            cost = MUST_CUT
            if head[1].strip("| "):
                cutter.warn(NO_HEADER)
                rows = self.prefix + head[1] + rows
        yield from self.rows(rows, cost)

    def rows(self, text: str, cost: int) -> Iterator[Unit]:
        for row in _ROW.finditer(text):
            yield Row(row[0], len(row[1]), self.head, "", cost)
            cost = LINE

    def code(self, block: Block) -> Iterator[Unit]:
        """Blank lines and opening fences go into the lead of the line after them."""
        indent = "    " * (block.kind == PREFORMATTED)
        gap, cost = block.text[: block.lead], block.cost
        is_continued, self.is_code = self.is_code, True
        self.head = block.opening + indent if indent else self.head
        for found in _LINE.finditer(block.text, block.lead):
            is_line = found[0][0] == "\n" or not is_continued
            start = len(self.prefix) * (found[0][0] == "\n") + len(indent) * is_line
            gap, line = gap + found[0][:start], found[0][start:]
            if line and is_line and line == self.fence:
                yield Unit(gap + line, len(gap + line), "", "", NEVER)
                gap = self.fence = ""
            elif line and not (self.fence or indent):
                self.fence = line[: len(line) - len(line.lstrip(line[0]))]
                gap, self.head = gap + line, block.opening + line + self.prefix
            elif line:
                closing = "" if indent else self.prefix + self.fence
                cost = cost if is_line else CHARACTER
                yield CodeLine(gap + line, len(gap), self.head, closing, cost)
                gap, cost = "", LINE


class CodeLine(Unit):
    def parts(self, cutter: Cutter) -> Iterator[Unit]:
        return Inline(self.text[self.lead :], cutter, "code").in_place_of(self)


class Row(Unit):
    def parts(self, cutter: Cutter) -> Iterator[Unit] | None:
        cells = list(_CELL.finditer(self.text, self.lead))
        if cutter.has_room(self.opening + "| " * (self.text.count(" |") + 1)):
            return self.cells(cells, cutter)
        if cutter.has_room(self.opening + self.text[self.lead :], 4):
            return None
        return bare(" ".join([Inline(cell[1], cutter, "cell").plain() for cell in cells]), cutter)

    def cells(self, cells: list[re.Match[str]], cutter: Cutter) -> Iterator[Unit]:
        """Each goes on in its own column."""
        start, cost, opening = 0, self.cost, self.opening
        for cell in cells:
            gap = self.text[start : cell.start(1)]
            opening += "| " * self.text.count("|", cell.start(), cell.start(1))
            closing = self.text[cell.end(1) :] if cell is cells[-1] else " |"
            unit = Unit(gap + cell[1], len(gap), opening, closing, cost)
            yield from Inline(cell[1], cutter, "cell").in_place_of(unit)
            start, cost = cell.end(1), IN_LINE
        yield Unit(self.text[start:], len(self.text) - start, "", "", NEVER if cells else MUST_CUT)
