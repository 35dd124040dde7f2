"""Our tracked changes. They are known by id, since earlier ones may carry the same name."""

from collections.abc import Iterator
from copy import deepcopy
from datetime import UTC, datetime
from itertools import chain, count
from typing import Literal

from redraft.formats.word.markup import (
    MATH,
    Element,
    find,
    has,
    make,
    members,
    name,
    parent,
    remove,
    serialised,
    unwrap,
    w,
    writable,
)
from redraft.formats.word.package import Package

Way = Literal["ins", "del"]

_DELETED = {w("t"): w("delText"), w("instrText"): w("delInstrText")}
_RESTORED = {deleted: tag for tag, deleted in _DELETED.items()}
_NOT_STYLE = ("rPr", "sectPr", "pPrChange")
_BLOCKS = ("p", "tbl", "sdt", "customXml", "altChunk")
_RANGES = ("bookmark", "commentRange", "perm", "moveFromRange", "moveToRange")
_ANCHORS = {kind + end for kind in _RANGES for end in ("Start", "End")}
_COMMENT_MARKS = ("commentRangeStart", "commentRangeEnd", "commentReference")


class Revisions:
    def __init__(self, package: Package, author: str) -> None:
        self.author = writable(author)
        self.ids: set[str | None] = set()
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._taken = package.annotation_ids()
        self._numbers = count(1)

    def _fresh_id(self) -> str:
        return next(each for each in map(str, self._numbers) if each not in self._taken)

    def new(self, tag: str, *children: Element | None) -> Element:
        self.ids.add(key := self._fresh_id())
        return make(tag, *children, id=key, author=self.author, date=self._date)

    def renumber(self, copy: Element) -> None:
        """Give new ids to the copies of other people's revisions."""
        for each in copy.iter(w("ins"), w("moveTo"), w("rPrChange")):
            each.set(w("id"), self._fresh_id())

    def is_ours(self, element: Element | None) -> bool:
        return element is not None and element.get(w("id")) in self.ids

    def delete(self, run: Element) -> Element:
        """Mark a run, or an equation, as deleted. Gives the element that then holds it."""
        wrapper = run.getprevious()
        if wrapper is None or wrapper.tag != w("del") or not self.is_ours(wrapper):
            run.addprevious(wrapper := self.new("del"))
        wrapper.append(run)
        _retag(run, _DELETED)
        return wrapper

    def mark(self, paragraph: Element, way: Way) -> None:
        """Track the insertion or deletion of a paragraph's own mark."""
        own = properties(paragraph)
        formatting = find(own, "rPr")
        if formatting is None:
            own.insert(len(style_of(paragraph)), formatting := make("rPr"))
        formatting.insert(has(formatting, "ins"), self.new(way))

    def marked(self, paragraph: Element) -> Way | None:
        ways: tuple[Way, ...] = ("ins", "del")
        return next((way for way in ways if self.is_ours(find(paragraph, f"pPr/rPr/{way}"))), None)

    def mark_row(self, row: Element, way: Way) -> None:
        own = find(row, "trPr")
        if own is None:
            row.insert(has(row, "tblPrEx"), own := make("trPr"))
        own.insert(len(own) - has(own, "trPrChange"), self.new(way))

    def restyle(self, paragraph: Element, style: list[Element]) -> None:
        old = style_of(paragraph)
        if list(map(serialised, old)) != list(map(serialised, style)) and not has(paragraph, "pPr/pPrChange"):
            own = properties(paragraph)
            own.append(self.new("pPrChange", make("pPr", *old)))
            own[0:0] = deepcopy(style)

    def ours(self, root: Element, *tags: str) -> list[Element]:
        return [each for each in root.iter(*map(w, tags)) if self.is_ours(each)]

    def touched(self, root: Element) -> bool:
        return bool(self.ours(root, "ins", "del", "commentReference"))

    def accept(self, root: Element) -> None:
        for change in self.ours(root, "pPrChange"):
            remove(change)
        self._resolve(root, "del")

    def reject(self, root: Element) -> None:
        for mark in self.ours(root, *_COMMENT_MARKS):
            remove(parent(mark) if name(mark) == "commentReference" else mark)
        for change in self.ours(root, "pPrChange"):
            own = parent(change)
            own[: len(style_of(parent(own)))] = list(change[0])
            remove(change)
        self._resolve(root, "ins")

    def _resolve(self, root: Element, going: Way) -> None:
        ended, rows = [], []
        for revision in self.ours(root, "ins", "del"):
            holder, goes = parent(revision), name(revision) == going
            if not goes:
                _retag(revision, _RESTORED)
                unwrap(revision)
            elif name(holder) in ("rPr", "trPr"):
                remove(revision)
                ended += [parent(parent(holder))] * (name(holder) == "rPr")
                rows += [parent(holder)] * (name(holder) == "trPr")
            else:
                _remove_with_wrappers(revision)
            _prune(holder)
        for paragraph in ended:
            _join_to_next(paragraph, was_there=going == "del")
        for row in rows:
            table = next(row.iterancestors(w("tbl")))
            _rescue_anchors(row, table)
            remove(row)
            if next(members(table, "tr"), None) is None:
                remove(table)


def properties(paragraph: Element) -> Element:
    own = find(paragraph, "pPr")
    if own is None:
        paragraph.insert(0, own := make("pPr"))
    return own


def style_of(paragraph: Element) -> list[Element]:
    """The properties that make a paragraph's look."""
    own = find(paragraph, "pPr")
    return [] if own is None else [each for each in own if name(each) not in _NOT_STYLE]


def blocks_beside(element: Element, *, before: bool = False) -> Iterator[Element]:
    """The paragraphs and tables after this one, or before it, passing over bookmarks and the like."""
    return element.itersiblings(*map(w, _BLOCKS), preceding=before)


def _retag(element: Element, tags: dict[str, str]) -> None:
    for node in list(element.iter(*tags)):
        node.tag = tags[node.tag]


def _prune(holder: Element) -> None:
    while name(holder) in ("rPr", "pPr", "trPr") and not len(holder):
        holder, empty = parent(holder), holder
        holder.remove(empty)


def _remove_with_wrappers(element: Element) -> None:
    """A link or a field with no words left would still be there, unseen."""
    holder = parent(element)
    remove(element)
    if name(holder) in ("hyperlink", "fldSimple", "ins", "moveTo", "smartTag") and not len(holder):
        _remove_with_wrappers(holder)
    elif name(holder) == "sdtContent" and not len(holder):
        _remove_with_wrappers(parent(holder))


def _join_to_next(paragraph: Element, *, was_there: bool) -> None:
    """With its mark gone, what is left of a paragraph opens the next one."""
    left = [child for child in paragraph if name(child) in _ANCHORS or not is_blank(child)]
    following, before = (next(blocks_beside(paragraph, before=way), None) for way in (False, True))
    if following is not None and following.tag == w("p"):
        _open_with(following, left)
    elif following is None and before is not None and can_end(before):
        before.extend(left)
    elif not is_blank(paragraph) or (was_there and following is None):
        return
    else:
        for anchor in left:
            paragraph.addprevious(anchor)
    remove(paragraph)


def _rescue_anchors(row: Element, table: Element) -> None:
    """A row's bookmarks and comments move to the nearest paragraph, as a deleted paragraph's do."""
    anchors = [
        _alone(each) if name(each) == "commentReference" else each
        for each in row.iter(*map(w, (*_ANCHORS, "commentReference")))
    ]
    onward = chain(row.itersiblings(), table.itersiblings())
    backward = chain(row.itersiblings(preceding=True), table.itersiblings(preceding=True))
    if (following := next((it for each in onward for it in each.iter(w("p"))), None)) is not None:
        _open_with(following, anchors)
    elif before := next((found for each in backward if (found := list(each.iter(w("p"))))), None):
        before[-1].extend(anchors)


def _open_with(paragraph: Element, nodes: list[Element]) -> None:
    at = int(has(paragraph, "pPr"))
    paragraph[at:at] = nodes


def _alone(mark: Element) -> Element:
    return make("r", deepcopy(find(parent(mark), "rPr")), deepcopy(mark))


def can_end(element: Element | None) -> bool:
    """Whether it is a paragraph that could be the last of its cell, note or body."""
    busy = has(element, "pPr/sectPr", "pPr/rPr/del", "pPr/rPr/moveFrom")
    return element is not None and element.tag == w("p") and not busy


def is_blank(element: Element) -> bool:
    """Whether no run in it holds anything."""
    nodes = (node for run in element.iter(w("r"), f"{MATH}r") for node in run)
    return all(name(node) == "rPr" or (name(node) == "t" and not node.text) for node in nodes)
