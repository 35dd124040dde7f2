"""Writing a draft into the Markdown or text file that it came from. Untouched text keeps its bytes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from redraft.formats import tables
from redraft.formats.edits import Order, edits
from redraft.formats.plain import compose
from redraft.formats.plain.reader import LINE_END, Piece, TextFile, parse
from redraft.text.blocks import Block
from redraft.text.diff import diff

Table = Sequence[Sequence[Block]]

_NEXT_LINE = re.compile(r"[\r\n]+[^\r\n]*")


def write_markdown(order: Order) -> bytes:
    return _write(order, markdown=True)


def write_text(order: Order) -> bytes:
    return _write(order, markdown=False)


def _write(order: Order, *, markdown: bool) -> bytes:
    if order.suffix != (".md" if markdown else ".txt"):
        return compose.compose(order.draft, markdown=markdown).encode(errors="replace")
    file = parse(order.data, markdown=markdown)
    blocks = [replace(block, text=block.shown()) if block.objects else block for block in order.draft.blocks]
    return file.encoding.encode("".join(_Splice(file).written(blocks)))


class _Splice:
    """Table rows and other blocks are the units; whatever stands between them in the file is kept."""

    def __init__(self, file: TextFile) -> None:
        self.file, self.text = file, file.text
        self.pieces = [piece for piece in file.pieces if piece.blocks]
        self.position = {block.id: at for at, piece in enumerate(self.pieces) for block in piece.blocks}
        self.line_end = first[0] if (first := LINE_END.search(self.text)) else "\n"
        kinds = (piece.blocks[0].kind for piece in self.pieces)
        self.dense = file.habits.dense and ("paragraph", "paragraph") in pairwise(kinds)
        self.item_gap = self.line_end
        self.markers: dict[tuple[int, bool], str] = {}
        for at in reversed(range(len(self.pieces))):
            self._learn(at)

    def written(self, blocks: Sequence[Block]) -> Iterator[str]:
        rows = [(row, table) for table in tables.tables(blocks) for row in table]
        remaining = iter(rows)
        yield self.text[: self.pieces[0].span[0]]
        matter, before, at_before = "", None, None
        for old, new in edits(
            [piece.blocks[0] for piece in self.pieces], [self._head(row) for row, _ in rows]
        ):
            at = self.position[old.id] if old else None
            if at and self._gap(at).strip("> \t\r\n"):
                matter = matter.rstrip() + self._gap(at)
            if new is None:
                continue
            row, table = next(remaining)
            follows = at is not None and at_before == at - 1
            yield self._gap(at) if at and follows else self._between(before, row[0], matter)
            yield self._inserted(row, table) if at is None else self._kept(at, row, before)
            yield self._rule_under(table) if new.cell and row is table[0] else ""
            matter, before, at_before = "", row[0], at
        yield matter.rstrip() + self.text[self._end(self.pieces[-1]) :]

    def _head(self, row: Sequence[Block]) -> Block:
        """A row goes by the id of the piece that any of its paragraphs came from."""
        known = next((self.position[block.id] for block in row if block.id in self.position), None)
        return row[0] if known is None else replace(row[0], id=self.pieces[known].blocks[0].id)

    def _end(self, piece: Piece) -> int:
        """Where it ends, with the rule under it if it is a table's header."""
        cell = piece.blocks[0].cell
        rule = _NEXT_LINE.match(self.text, piece.span[1]) if cell and cell.row == 0 else None
        return rule.end() if rule else piece.span[1]

    def _gap(self, at: int) -> str:
        return self.text[self._end(self.pieces[at - 1]) : self.pieces[at].span[0]]

    def _first_row(self, table: Table) -> Piece | None:
        """The first row that the table had in the file, if it was there."""
        at = next(
            (self.position[block.id] for row in table for block in row if block.id in self.position), None
        )
        while at and _same_table(self.pieces[at - 1].blocks[0], self.pieces[at].blocks[0]):
            at -= 1
        return None if at is None else self.pieces[at]

    def _rule_under(self, table: Table) -> str:
        """It stays under the first row, whichever that now is."""
        if header := self._first_row(table):
            return self.text[header.span[1] : self._end(header)]
        return self.line_end + compose.table_rule(tables.width(table))

    def _between(self, before: Block | None, block: Block, matter: str) -> str:
        if before is None:
            return matter.lstrip()
        blank_line = self.line_end * (1 if self.dense else 2)
        if matter := matter.strip("\r\n"):
            # A row with no text is not a piece, and must stay close to its table.
            above = self.line_end if before.cell and matter.startswith("|") else blank_line
            return above + matter + (self.line_end if block.cell and matter.endswith("|") else blank_line)
        if before.kind == block.kind == "item":
            return self.item_gap
        return self.line_end if _same_table(before, block) else blank_line

    def _learn(self, at: int) -> None:
        """New items are marked and spaced as the nearest ones are."""
        piece = self.pieces[at]
        block = piece.blocks[0]
        if block.kind == "item":
            self.markers[block.level, bool(block.label)] = self._marker(piece)
            following = self.pieces[at + 1 : at + 2]
            if following and following[0].blocks[0].kind == "item" and self._gap(at + 1).isspace():
                self.item_gap = self._gap(at + 1)

    def _marker(self, piece: Piece) -> str:
        return self.text[piece.span[0] : piece.words[0][0]]

    def _inserted(self, row: Sequence[Block], table: Table) -> str:
        block, markdown = row[0], self.file.markdown
        if block.cell:
            header = self._first_row(table)
            return compose.table_row(self._cells(row, len(header.words) if header else tables.width(table)))
        marker = compose.marker(block, markdown=markdown)
        if block.kind == "item" and (usual := self.markers.get((block.level, bool(block.label)))):
            marker = re.sub(r"\d+[.)]", lambda _: block.label, LINE_END.sub(" ", usual))
        return compose.paragraph(block, block.text, marker, markdown=markdown).replace("\n", self.line_end)

    def _cells(self, row: Sequence[Block], count: int) -> list[str]:
        return [
            compose.cell_text((block.text for block in cell), markdown=self.file.markdown)
            for cell in tables.columns(row, count)
        ]

    def _kept(self, at: int, row: Sequence[Block], before: Block | None) -> str:
        self._learn(at)
        piece = self.pieces[at]
        old, new = piece.blocks[0], row[0]
        if old.cell:
            return self._row(piece, row)
        marker = self._marker(piece)
        # Markdown counts a list for itself, from its first number.
        if old.label and not (self.file.markdown and before and before.kind == "item"):
            marker = marker.replace(old.label, new.label or old.label)
        return marker + self._reworded(piece, new) + self.text[piece.words[-1][1] : piece.span[1]]

    def _row(self, piece: Piece, row: Sequence[Block]) -> str:
        out, at = [], piece.span[0]
        cells = self._cells(row, max(len(piece.words), tables.width([row])))
        for (start, end), text in zip(piece.words, cells, strict=False):
            out += [self.text[at:start], text]
            at = end
        return "".join(
            [*out, *(f" | {text}" for text in cells[len(piece.words) :]), self.text[at : piece.span[1]]]
        )

    def _reworded(self, piece: Piece, new: Block) -> str:
        old = piece.blocks[0]
        if new.text == old.text:
            return self.text[piece.words[0][0] : piece.words[-1][1]]
        margin = LINE_END.split(self._marker(piece))[-1]
        indent = re.sub(r"[^>\s]", " ", margin)
        if old.kind == "code":
            return new.text.replace("\n", self.line_end + indent)
        if old.kind == "heading":
            return new.text.replace("\n", " ")
        lines, gaps = self._wrapped(piece, new.text)
        if self.file.markdown:
            lines = [compose.line_breaks(compose.protected(line), indent) for line in lines]
        return "".join(
            line.replace("\n", self.line_end) + gap for line, gap in zip(lines, [*gaps, ""], strict=True)
        )

    def _wrapped(self, piece: Piece, text: str) -> tuple[list[str], list[str]]:
        """The new text in lines that end where the old ones did, and what stood between those."""
        ends = accumulate(end - start + 1 for start, end in piece.words)
        breaks = {
            at - 1: self.text[a[1] : b[0]] for at, (a, b) in zip(ends, pairwise(piece.words), strict=False)
        }
        lines, gaps, start, at_old, at_new = [], [], 0, 0, 0
        for op, words in diff(piece.blocks[0].text, text).segments if breaks else ():
            for offset in range(len(words) * (op == "=")):
                end = at_new + offset
                if at_old + offset in breaks and self._may_break(
                    text[start:end], text[end], text[end + 1 : end + 80]
                ):
                    lines.append(text[start:end])
                    gaps.append(breaks[at_old + offset])
                    start = end + 1
            at_old += len(words) * (op != "+")
            at_new += len(words) * (op != "-")
        return [*lines, text[start:]], gaps

    def _may_break(self, line: str, space: str, following: str) -> bool:
        if space == "\n":
            return True
        if not line.strip() or not following.strip() or line.endswith(" ") or compose.opens_block(following):
            return False
        return not self.file.habits.ends_paragraph(line, following)


def _same_table(a: Block, b: Block) -> bool:
    return bool(a.cell and b.cell and a.cell.table == b.cell.table)
