"""A whole draft as one text for a model to read and rewrite, and the way back from its reply."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from redraft.text.align import align
from redraft.text.blocks import Block, Cell, Draft
from redraft.text.changes import Change

_FENCED = re.compile(r"^(`{3,})[^`\n]*\n(.*?)\n\1[ \t]*$", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_ITEM = re.compile(r"( *)(?:[-*+•]|(\d{1,3}[.)]))\s+(.*)")
_NOTE = re.compile(r"\[\^[^\]]*\]:\s*(.*)")
_RULE = re.compile(r"\s*(?:\|?\s*:?-{3,}:?\s*)+\|?\s*|\s*(?:\*\s*){3,}")
_BAR = re.compile(r"(?<!\\)\|")
_TYPED = str.maketrans("‘’“”", "''\"\"")


def render(blocks: Iterable[Block]) -> str:
    """Markdown's shapes, with each automatic number written out."""
    chunks: list[str] = []
    for table, group in groupby(blocks, lambda block: block.cell and block.cell.table):
        run = list(group)
        chunks += map(_chunk, run) if table is None else ["\n".join(_table(run))]
    return "\n\n".join(chunks)


def rewritten(draft: Draft, text: str) -> list[Change]:
    """The changes that give the draft this whole text. What was merely copied out is no change."""
    copied = {_key(_chunk(block)): block for block in draft.blocks if not block.cell}
    spelling = {_key(block.text): block.text for block in draft.blocks}
    blocks = [
        replace(block, text=spelling.get(_key(block.text), block.text))
        for block in _parse(text.replace("\r\n", "\n"), copied)
    ]
    changes = (_settled(change) for change in align(draft.blocks, blocks))
    return [change for change in changes if not _is_copy(change)]


def _is_copy(change: Change) -> bool:
    # A line break within a paragraph may come back as a paragraph break.
    regrouped = len(change.old) != len(change.new) and not any("\n" in block.text for block in change.old)
    return not regrouped and _key(change.old_text) == _key(change.new_text)


def _chunk(block: Block) -> str:
    labelled = f"{block.label} {block.text}" if block.label else block.text
    match block.kind:
        case "heading":
            return f"{'#' * min(max(block.level, 1), 6)} {labelled}"
        case "item":
            return "  " * block.level + (labelled if block.label else f"- {block.text}")
        case "note":
            return f"[^{block.label}]: {block.text}"
        case "code":
            fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", block.text)))
            return f"{fence}\n{block.text}\n{fence}"
    return labelled


def _table(blocks: Iterable[Block]) -> Iterator[str]:
    rows: dict[int, dict[int, list[str]]] = {}
    for block in blocks:
        assert block.cell
        text = " ".join(block.text.replace("|", r"\|").split("\n"))
        rows.setdefault(block.cell.row, {}).setdefault(block.cell.column, []).append(text)
    width = max(max(row) for row in rows.values()) + 1
    for number, row in enumerate(rows.values()):
        yield "| " + " | ".join("<br>".join(row.get(column, ())) for column in range(width)) + " |"
        if number == 0:
            yield "|" + " --- |" * width


def _key(text: str) -> str:
    """Models and chat windows straighten quotes and respace text that they mean to leave alone."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_TYPED).split())


def _parse(text: str, copied: dict[str, Block]) -> Iterator[Block]:
    pieces = _FENCED.split(text)
    for prose, code in zip(pieces[::3], [*pieces[2::3], None], strict=True):
        for chunk in re.split(r"\n\s*\n", prose):
            if _key(chunk) in copied:
                yield copied[_key(chunk)]
            else:
                yield from _lines(chunk.split("\n"), copied)
        if code is not None:
            yield Block("", "code", code)


def _lines(lines: Sequence[str], copied: dict[str, Block]) -> list[Block]:
    blocks: list[Block] = []
    runs_on = False
    for number, line in enumerate(lines):
        if _key(line) in copied:
            blocks.append(copied[_key(line)])
            runs_on = False
        elif not line.strip() or _RULE.fullmatch(line):
            runs_on = False
        elif line.lstrip().startswith("|"):
            blocks += _cells(line, number)
            runs_on = False
        elif (block := _line(line)).kind == "paragraph" and runs_on:
            blocks[-1] = replace(blocks[-1], text=f"{blocks[-1].text} {block.text}")
        else:
            blocks.append(block)
            runs_on = block.kind != "heading"
    return blocks


def _line(line: str) -> Block:
    if heading := _HEADING.fullmatch(line.strip()):
        return Block("", "heading", heading[2], level=len(heading[1]))
    if item := _ITEM.fullmatch(line.rstrip()):
        return Block("", "item", item[3], item[2] or "", level=len(item[1]) // 2)
    if note := _NOTE.fullmatch(line.strip()):
        return Block("", "note", note[1])
    return Block("", "paragraph", line.strip())


def _cells(line: str, row: int) -> Iterator[Block]:
    for column, cell in enumerate(_BAR.split(line.strip())[1:]):
        for text in filter(None, map(str.strip, cell.split("<br>"))):
            yield Block("", "cell", text.replace(r"\|", "|"), cell=Cell(0, row, column))


def _settled(change: Change) -> Change:
    """Take out of the new blocks what `render` put in, and what no source file has room for."""
    old = {block.id: block for block in change.old}
    blocks: list[Block] = []
    for row, group in groupby(
        change.new, lambda new: new.cell.row if new.cell and new.id not in old else None
    ):
        if row is None:
            blocks += (_unlabelled(block) if block.id in old else _ordinary(block) for block in group)
        else:
            # A table cannot gain a row, so the row's words are kept as a paragraph.
            cells = list(group)
            blocks.append(Block(cells[0].id, "paragraph", " – ".join(cell.text for cell in cells)))
    return replace(change, new=tuple(blocks))


def _unlabelled(block: Block) -> Block:
    return replace(block, text=block.text.removeprefix(f"{block.label} ")) if block.label else block


def _ordinary(block: Block) -> Block:
    kind = "paragraph" if block.kind == "note" else block.kind
    return Block(block.id, kind, block.text, block.label if kind == "item" else "", level=block.level)
