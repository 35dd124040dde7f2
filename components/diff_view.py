"""The diff: any two drafts, or a round's changes under review."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import lru_cache

from components import bridge
from components.bridge import Data
from redraft.text.align import align
from redraft.text.blocks import Draft
from redraft.text.changes import Change, rows
from redraft.text.diff import diff

_PARTS = ("question", "change_row")


def show(old: Draft, new: Draft, titles: tuple[str, str], key: str) -> None:
    mount(key, old, {"rows": _compared(old, new), "titles": titles})


def mount(key: str, draft: Draft, data: Data) -> None:
    bridge.mount("diff_view", _PARTS, key, draft, data)


def acknowledge(key: str) -> None:
    bridge.acknowledge("diff_view", _PARTS, key)


def rows_data(draft: Draft, changes: Sequence[Change], about: Callable[[int], Data]) -> list[Data]:
    """Runs of unchanged blocks, by position, between the changes. `about` adds to the nth change."""
    found: list[Data] = []
    number = 0
    for row in rows(draft, changes):
        if isinstance(row, Change):
            found.append(_change(row, draft.markdown) | about(number))
            number += 1
        elif found and "to" in found[-1]:
            found[-1]["to"] += 1
        else:
            found.append({"from": draft.positions[row.id], "to": draft.positions[row.id] + 1})
    return found


@lru_cache(maxsize=8)
def _compared(old: Draft, new: Draft) -> list[Data]:
    return rows_data(old, align(old.blocks, new.blocks), lambda number: {"id": number})


@lru_cache(maxsize=1024)
def _change(change: Change, markdown: bool) -> Data:
    cell = (change.old or change.new)[0].cell
    return {
        "old": bridge.blocks_data(change.old, markdown),
        "new": bridge.blocks_data(change.new, markdown),
        "segments": [(op, len(text)) for op, text in diff(change.old_text, change.new_text).segments],
        "flags": [asdict(flag) for flag in change.flags],
        "where": cell and f"In a table: row {cell.row + 1}, column {cell.column + 1}",
    }
