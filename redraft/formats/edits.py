"""What every writer is given: the blocks of a source beside those of a draft."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from redraft.errors import RedraftError
from redraft.formats.reading import Reading
from redraft.text.blocks import Block, Draft


@dataclass(frozen=True, slots=True)
class Order:
    """An export to make. All of its ids are the reader's."""

    name: str
    data: bytes
    reading: Reading
    draft: Draft
    suffix: str
    """The usual suffix of the source's format. A writer of that format puts the changes into `data`."""
    tracked: bool
    author: str
    comments: Mapping[str, str]


class UnsoundExport(RedraftError):
    """Some changes could not be written. `rest` is the file with all the others."""

    def __init__(self, passages: Sequence[str], rest: bytes) -> None:
        self.passages, self.rest = tuple(passages), rest
        named = "; ".join(f"“{text[:60]}{'…' * (len(text) > 60)}”" for text in self.passages[:3])
        more = f" and {len(self.passages) - 3} more" if len(self.passages) > 3 else ""
        super().__init__(
            f"These changes cannot be written safely into the Word file: {named}{more}. "
            "Export the rest, and make them in Word."
        )


class Edit(NamedTuple):
    """A block before and after. One side is missing if it was inserted or deleted."""

    old: Block | None
    new: Block | None

    @property
    def block(self) -> Block:
        found = self.new or self.old
        assert found
        return found

    @property
    def changed(self) -> bool:
        return not (self.old and self.new and self.old.text == self.new.text)


def edits(old: Sequence[Block], new: Sequence[Block]) -> list[Edit]:
    """Every block in reading order, paired by id. One that moved is deleted there and inserted here."""
    positions = {block.id: position for position, block in enumerate(old)}
    pairs = [
        (positions[block.id], position)
        for position, block in enumerate(new)
        if block.id in positions and bool(old[positions[block.id]].cell) == bool(block.cell)
    ]
    found: list[Edit] = []
    next_old = next_new = 0
    for at_old, at_new in [*_longest_rising(pairs), (len(old), len(new))]:
        following = old[at_old] if at_old < len(old) else None
        found.extend(_between(old[next_old:at_old], new[next_new:at_new], following))
        if at_old < len(old):
            found.append(Edit(old[at_old], new[at_new]))
        next_old, next_new = at_old + 1, at_new + 1
    return found


def _between(deleted: Sequence[Block], inserted: Sequence[Block], following: Block | None) -> Iterator[Edit]:
    """Deletions come first, unless that would carry an insertion out of its cell or note, or into a table."""
    waiting = deque(deleted)
    for block in inserted:
        while waiting and _precedes(waiting[0], block, following):
            yield Edit(waiting.popleft(), None)
        yield Edit(None, block)
    yield from (Edit(block, None) for block in waiting)


def _precedes(deleted: Block, inserted: Block, following: Block | None) -> bool:
    gone, come, kept = deleted.cell, inserted.cell, following.cell if following else None
    if gone and come and gone.table == come.table:
        return (gone.row, gone.column) <= (come.row, come.column)
    if come:
        return bool(kept and kept.table == come.table)
    return inserted.kind != "note" and not (gone and kept)


def _longest_rising(pairs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    ends: list[int] = []
    lengths = []
    for value, _ in pairs:
        length = bisect_left(ends, value)
        ends[length : length + 1] = [value]
        lengths.append(length)
    chain, wanted = [], len(ends) - 1
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == wanted:
            chain.append(pair)
            wanted -= 1
    return chain[::-1]
