"""Two files as one that marks their differences."""

from contextlib import suppress
from dataclasses import replace

from redraft.formats.catalog import BY_SUFFIX
from redraft.formats.edits import Order, UnsoundExport
from redraft.formats.reading import Reading
from redraft.formats.sources import AUTHOR, Source, export
from redraft.text.align import align
from redraft.text.blocks import Draft
from redraft.text.changes import apply
from redraft.text.inline import plain

_RESTYLED = (
    "Some differences, as in a footnote, a field or a table, cannot be tracked within the old file. "
    "So this one shows them all in a plain style."
)


def compared(old: Source, new: Source, suffix: str) -> tuple[bytes, str]:
    """A ".docx" with tracked changes or a ".html" redline, and a notice for the editor if one is due."""
    notice = ""
    if suffix == old.suffix == ".docx":
        newer = new.reading if new.suffix == ".docx" else _as_seen(new.reading, markdown=False)
        with suppress(UnsoundExport):
            return export(old, _aligned(old.reading, newer), suffix, tracked=True), notice
        notice = _RESTYLED
    markdown = old.reading.markdown and new.reading.markdown
    before, after = (_as_seen(each.reading, markdown=markdown) for each in (old, new))
    order = Order(
        old.name, b"", before, _aligned(before, after), "", tracked=True, author=AUTHOR, comments={}
    )
    return BY_SUFFIX[suffix].write(order), notice


def _aligned(old: Draft, new: Draft) -> Draft:
    return apply(old, align(old.blocks, new.blocks))


def _as_seen(draft: Draft, *, markdown: bool) -> Reading:
    """With no placeholders, and with its markup only if `markdown` is wanted."""
    unmarked = plain if draft.markdown and not markdown else str
    blocks = (
        replace(block, text=block.text if block.kind == "code" else unmarked(block.shown()), objects=())
        for block in draft.blocks
    )
    return Reading(tuple(block for block in blocks if block.text.strip()), markdown)
