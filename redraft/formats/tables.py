"""Finding the rows and tables in a run of blocks."""

from collections.abc import Iterable

from redraft.text.blocks import Block, Cell


def starts_row(before: Cell | None, cell: Cell) -> bool:
    """An inserted row can have the number of the one that it pushed down; its columns start again."""
    return (
        before is None or (before.table, before.row) != (cell.table, cell.row) or cell.column < before.column
    )


def rows(blocks: Iterable[Block]) -> list[list[Block]]:
    """The blocks in groups: the paragraphs of one table row together, and any other block alone."""
    found: list[list[Block]] = []
    for block in blocks:
        if block.cell and found and not starts_row(found[-1][-1].cell, block.cell):
            found[-1].append(block)
        else:
            found.append([block])
    return found


def tables(blocks: Iterable[Block]) -> list[list[list[Block]]]:
    """As `rows`, with the rows of one table grouped in turn."""
    found: list[list[list[Block]]] = []
    for row in rows(blocks):
        before = found[-1][-1][0].cell if found else None
        if before and row[0].cell and before.table == row[0].cell.table:
            found[-1].append(row)
        else:
            found.append([row])
    return found


def width(table: Iterable[Iterable[Block]]) -> int:
    return max(
        (block.cell.column + block.cell.columns for row in table for block in row if block.cell), default=0
    )


def columns(row: Iterable[Block], count: int) -> list[list[Block]]:
    """The paragraphs in each of a row's columns."""
    found: list[list[Block]] = [[] for _ in range(count)]
    for block in row:
        found[min(block.cell.column if block.cell else 0, count - 1)].append(block)
    return found
