"""Text from the clipboard, where Word and Excel leave a table as lines with tabs between the cells."""

import re
from itertools import accumulate, groupby

from redraft.formats.plain.compose import grid

# A list's marker or an indent also comes with a tab after it.
_ITEM = re.compile(r"\s*(?:\W|o|\(?\w{1,4}[.)]|\d+(?:\.\d+)+)?\t+[^\t]*")
_FENCE = ("```", "~~~")


def with_tables(text: str) -> str:
    """The text with each such table written as Markdown's."""
    lines = text.splitlines(keepends=True)
    fences = accumulate(line.lstrip().startswith(_FENCE) for line in lines)
    tabs = (0 if fenced % 2 else line.count("\t") for line, fenced in zip(lines, fences, strict=True))
    out = []
    for count, group in groupby(zip(tabs, lines, strict=True), lambda pair: pair[0]):
        run = [line for _, line in group]
        is_table = count and len(run) > 1 and not all(map(_ITEM.fullmatch, run))
        out += [_table(run)] if is_table else run
    return "".join(out)


def _table(lines: list[str]) -> str:
    rows = ([cell.strip().replace("|", r"\|") for cell in line.split("\t")] for line in lines)
    return f"\n{grid(*rows)}\n\n"
