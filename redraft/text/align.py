"""Turning a new version of some blocks into changes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from redraft.text.blocks import Block, Draft, new_id
from redraft.text.changes import Change
from redraft.text.pairing import pairs
from redraft.text.tokens import Vocabulary, tokens

_BLANK_LINE = re.compile(r"\s*\n\s*\n\s*")

Match = tuple[tuple[Block, ...], tuple[Block, ...]]


def matched(old: Sequence[Block], new: Sequence[Block]) -> Iterator[Match]:
    """Both versions side by side, in order. One side is empty where a block came or went."""
    vocabulary = Vocabulary()
    spelled = [[vocabulary.spell(tokens(block.text)) for block in side] for side in (old, new)]
    for pair in pairs(*spelled):
        olds, news = tuple(old[i] for i in pair.old), tuple(new[j] for j in pair.new)
        if pair.related and _may_become(olds, news):
            yield olds, news
        else:
            yield from _in_turn(olds, news)


def align(old: Sequence[Block], new: Sequence[Block]) -> list[Change]:
    """The changes from one version to another. A new block inherits the id and style of the one it was."""
    return list(_changes(matched(old, new)))


def reword(passage: Sequence[Block], text: str) -> list[Change]:
    """The changes that give a passage this plain text, in which blank lines separate the paragraphs."""
    first = passage[0]
    if len(passage) == 1:
        new = tuple(beside(first, paragraph) for paragraph in _divided(text, first))
        return list(_changes([((first,), new)]))
    # Plain text does not say what is a heading, so both sides are compared as paragraphs.
    originals = Draft(tuple(passage))
    plain = [Block(block.id, "paragraph", block.text) for block in passage]
    matches, neighbour = [], first
    for olds, news in matched(plain, [Block("", "paragraph", paragraph) for paragraph in paragraphs(text)]):
        olds = tuple(originals[block.id] for block in olds)
        neighbour = olds[0] if olds else neighbour
        matches.append((olds, tuple(beside(neighbour, block.text) for block in news)))
    while not matches[0][0]:
        # An insertion needs a block to follow. A new opening has none here, so it joins the next match.
        matches[:2] = [(matches[1][0], matches[0][1] + matches[1][1])]
    return list(_changes(matches))


def insertion(after: Block, text: str) -> Change:
    return Change((), tuple(beside(after, paragraph) for paragraph in paragraphs(text)), after.id)


def retyped(change: Change, text: str) -> Change:
    """The same change with the editor's wording as its new text."""
    models = change.new or change.old
    texts = _divided(text, models[0])
    kept = [replace(block, text=typed) for block, typed in zip(models, texts, strict=False)]
    extra = [beside(models[-1], typed) for typed in texts[len(kept) :]]
    return replace(change, new=(*kept, *extra), flags=(), by="editor")


def paragraphs(text: str) -> list[str]:
    return [paragraph for paragraph in _BLANK_LINE.split(text.strip()) if paragraph]


def beside(neighbour: Block, text: str) -> Block:
    """A new block in its neighbour's style, though never a heading's."""
    if neighbour.kind in ("heading", "code"):
        return Block(new_id(), "paragraph", text)
    label = neighbour.label if neighbour.kind == "item" else ""
    return Block(new_id(), neighbour.kind, text, label, level=neighbour.level, cell=neighbour.cell)


def _divided(text: str, like: Block) -> list[str]:
    return [text] if like.kind == "code" and text.strip() else paragraphs(text)


def _may_become(olds: Sequence[Block], news: Sequence[Block]) -> bool:
    """Text does not run into or out of a table cell, a note or a heading."""
    if len(olds) == len(news) == 1:
        return olds[0].text == news[0].text or (olds[0].kind == "cell") == (news[0].kind == "cell")
    return all(block.kind in ("paragraph", "item") for block in (*olds, *news))


def _in_turn(olds: Sequence[Block], news: Sequence[Block]) -> Iterator[Match]:
    """Blocks that share few words are still the same block if they stand in the same place."""
    waiting = list(news)
    for old in olds:
        index = next((index for index, new in enumerate(waiting) if new.kind == old.kind), None)
        if index is None:
            yield (old,), ()
            continue
        yield from (((), (new,)) for new in waiting[:index])
        yield (old,), (waiting[index],)
        del waiting[: index + 1]
    yield from (((), (new,)) for new in waiting)


def _changes(matches: Iterable[Match]) -> Iterator[Change]:
    after = None
    for _, group in groupby(matches, _one_change):
        sides = list(group)
        olds = tuple(block for side, _ in sides for block in side)
        news = tuple(replace(block, id=new_id()) for _, side in sides for block in side)
        if not olds:
            yield Change((), news, after)
            continue
        if [block.text for block in olds] != [block.text for block in news]:
            yield Change(olds, _inheriting(olds, news))
        after = olds[-1].id


def _one_change(match: Match) -> object:
    """New blocks in a row are one change, and so are the deleted cells of a table."""
    olds, news = match
    if not olds:
        return "inserted"
    return olds[0].cell.table if olds[0].cell and not news else olds[0]


def _inheriting(olds: Sequence[Block], news: Sequence[Block]) -> tuple[Block, ...]:
    """The first old block lives on in the new one that has its very text, or else in the first."""
    heir = next((index for index, new in enumerate(news) if new.text == olds[0].text), 0)
    return tuple(replace(olds[0], text=new.text) if index == heir else new for index, new in enumerate(news))
