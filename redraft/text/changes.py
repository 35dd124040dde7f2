"""Changes to a draft, as values."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from redraft.text.blocks import PLACEHOLDER, Block, Draft, joined

_NUMBER = re.compile(r"(.*?)(\d+)(\D*)")


@dataclass(frozen=True, slots=True)
class Flag:
    """Something in a change that the editor must look at."""

    kind: Literal["added", "changed", "dropped", "meaning"]
    text: str
    """The words concerned, as they stand in the new text or, if they are gone, in the old."""
    message: str
    old_span: tuple[int, int] | None = None
    new_span: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True)
class Change:
    """Neighbouring blocks, and what takes their place. A split or a merge is one change."""

    old: tuple[Block, ...]
    new: tuple[Block, ...]
    after: str | None = None
    """For an insertion, the block that it follows. None is the start of the draft."""
    fixes: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()
    """Their spans count in `old_text` and `new_text`."""
    by: Literal["model", "editor"] = "model"

    @property
    def old_text(self) -> str:
        return joined(self.old)

    @property
    def new_text(self) -> str:
        return joined(self.new)

    @property
    def held(self) -> bool:
        """Whether it waits for the editor's own look. The editor's wording never does."""
        return bool(self.flags) and self.by == "model"

    @property
    def keeps_placeholders(self) -> bool:
        """Whether each field, note mark and image is still there, in order and in its own paragraph."""
        return _placeholders(self.old) == _placeholders(self.new)


def _placeholders(blocks: Iterable[Block]) -> list[tuple[str, str]]:
    return [(block.id, number) for block in blocks for number in PLACEHOLDER.findall(block.text)]


def rows(draft: Draft, changes: Iterable[Change]) -> list[Block | Change]:
    """The draft in reading order, with each change where the blocks that it replaces stood."""
    starting: dict[str, Change] = {}
    following: defaultdict[str | None, list[Change]] = defaultdict(list)
    replaced: set[str] = set()
    for change in changes:
        if change.old:
            starting[change.old[0].id] = change
            replaced.update(block.id for block in change.old)
        else:
            following[change.after].append(change)
    found: list[Block | Change] = [*following[None]]
    for block in draft.blocks:
        if block.id in starting:
            found.append(starting[block.id])
        elif block.id not in replaced:
            found.append(block)
        found.extend(following.get(block.id, ()))
    return found


def apply(draft: Draft, changes: Iterable[Change]) -> Draft:
    blocks: list[Block] = []
    for row in rows(draft, changes):
        blocks.extend(row.new if isinstance(row, Change) else [row])
    return Draft(tuple(_renumbered(blocks, draft)), draft.markdown)


def fits(change: Change, draft: Draft) -> bool:
    """Whether this draft has the very blocks that the change replaces, or the one that it follows."""
    if not change.old:
        return change.after is None or change.after in draft
    start = draft.positions.get(change.old[0].id, 0)
    return draft.blocks[start : start + len(change.old)] == change.old


def inverse(change: Change, draft: Draft, made: Iterable[Change]) -> Change:
    """What takes back one of the changes that were made to the draft."""
    before = takewhile(lambda row: row != change, rows(draft, made))
    kept = [block for row in before for block in (row.new if isinstance(row, Change) else [row])]
    return Change(change.new, change.old, kept[-1].id if kept and not change.new else None)


def _renumbered(blocks: Sequence[Block], before: Draft) -> Iterable[Block]:
    """Count again, as Word will, through each numbered list that gained or lost an item."""
    earlier = {block.id: previous for block, previous in _with_previous_item(before.blocks)}
    labels: dict[str, str] = {}
    for block, previous in _with_previous_item(blocks):
        was = earlier.get(block.id)
        if previous is None:
            # A list that lost its first items starts where it started.
            while was is not None:
                labels[block.id], was = was.label, earlier[was.id]
        elif was is None or was.id != previous.id or previous.id in labels:
            number = _NUMBER.fullmatch(labels.get(previous.id, previous.label))
            if number:
                labels[block.id] = f"{number[1]}{int(number[2]) + 1}{number[3]}"
    return (replace(block, label=labels[block.id]) if block.id in labels else block for block in blocks)


def _with_previous_item(blocks: Iterable[Block]) -> Iterable[tuple[Block, Block | None]]:
    """Each numbered item, with the one before it in its list."""
    last: dict[int, Block] = {}
    for block in blocks:
        depth = block.level if block.kind == "item" else -1
        previous = last.get(depth)
        last = {level: item for level, item in last.items() if level < depth}
        if block.kind == "item" and block.label:
            last[depth] = block
            yield block, previous
