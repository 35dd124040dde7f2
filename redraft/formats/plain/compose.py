"""Writing blocks as Markdown or as plain text."""

import re
from collections.abc import Iterable, Sequence

from redraft.formats import tables
from redraft.text.blocks import Block, Draft
from redraft.text.inline import plain

_INLINE = re.compile(r"[\\`*\[<]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|~(?=~)")
_OPENER = re.compile(
    r"^ *(?:(?=#{1,6}(?: |$)|[-+*] |>|```|~~~|(?:[-=*_] *)+$|<[/!?a-zA-Z][^>]*>$|<(?:script|style|div|!--))"
    r"|\d{1,9}(?=[.)](?: |$)))",
    re.MULTILINE,
)
_NUMBER = re.compile(r"\d{1,9}[.)]")
_BAR = re.compile(r"(?<!\\)\|")


def opens_block(line: str) -> bool:
    return bool(_OPENER.match(line))


def protected(text: str) -> str:
    """With a backslash wherever a line would otherwise start a heading, a list or the like."""
    return _OPENER.sub(r"\g<0>\\", text)


def cell_text(paragraphs: Iterable[str], *, markdown: bool) -> str:
    text = "\n".join(paragraphs).replace("\n", "<br>" if markdown else " ")
    return _BAR.sub(r"\\|", text)


def table_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def table_rule(columns: int) -> str:
    return table_row(["---"] * columns)


def marker(block: Block, *, markdown: bool) -> str:
    """What stands before a block's text."""
    label = f"{block.label} " if block.label else ""
    match block.kind:
        case "heading" if markdown:
            return f"{'#' * min(max(block.level, 1), 6)} {label}"
        case "item":
            counts = _NUMBER.fullmatch(block.label) or (label and not markdown)
            return "    " * block.level + (label if counts else f"- {label}")
        case "note" if label:
            return f"[^{block.label}]: " if markdown else f"[{block.label}] "
    return label


def paragraph(block: Block, text: str, before: str, *, markdown: bool) -> str:
    """A block's lines, after its marker."""
    if not markdown:
        return before + text
    if block.kind == "code":
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        return f"{fence}\n{text}\n{fence}"
    if block.kind == "heading":
        return before + text.replace("\n", " ")
    return before + line_breaks(protected(text), re.sub(r"[^>\s]", " ", before))


def line_breaks(text: str, indent: str) -> str:
    return re.sub(r"(?<!\\)\n", "  \n", text).replace("\n", f"\n{indent}")


def compose(draft: Draft, *, markdown: bool) -> str:
    """A whole draft that came from another format."""
    notes = {block.label for block in draft.blocks if block.kind == "note"}

    def text(block: Block) -> str:
        if block.kind == "code" or draft.markdown == markdown:
            return block.shown()
        if draft.markdown:
            return plain(block.text)
        marks = {seen: f"[^{seen[1:-1]}]" for seen in block.objects if seen[1:-1] in notes and seen[0] == "["}
        pieces = re.split(r"(⟦\d+⟧)", block.text)
        return "".join(marks.get(seen) or _INLINE.sub(r"\\\g<0>", seen) for seen in map(block.shown, pieces))

    out: list[str] = []
    before: Block | None = None
    for group in tables.tables(draft.blocks):
        block = group[0][0]
        out.append("" if before is None else "\n" if before.kind == block.kind == "item" else "\n\n")
        if block.cell:
            grid = [tables.columns(row, tables.width(group)) for row in group]
            out.append(
                _table([[cell_text(map(text, cell), markdown=markdown) for cell in row] for row in grid])
            )
        else:
            out.append(paragraph(block, text(block), marker(block, markdown=markdown), markdown=markdown))
        before = block
    return "".join(out) + "\n"


def _table(rows: Sequence[Sequence[str]]) -> str:
    return "\n".join([table_row(rows[0]), table_rule(len(rows[0])), *map(table_row, rows[1:])])
