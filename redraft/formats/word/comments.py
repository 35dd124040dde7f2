"""Reviewers' comments in, and ours out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from redraft.formats.reading import Comment, Reply
from redraft.formats.word.markup import Element, make, name, w, writable
from redraft.formats.word.package import Package
from redraft.formats.word.paragraphs import Paragraph
from redraft.formats.word.revisions import Revisions
from redraft.formats.word.runs import text_run

_PARAGRAPH_ID = "{http://schemas.microsoft.com/office/word/2010/wordml}paraId"
_THREADS = "{http://schemas.microsoft.com/office/word/2012/wordml}"


def read_comments(package: Package, paragraphs: Sequence[Paragraph]) -> Iterator[Comment]:
    """The open comments in reading order, each with its replies."""
    root = package.related("comments")
    comments = {} if root is None else {each.get(w("id")): each for each in root.iterchildren(w("comment"))}
    resolved, parents = _threads(package, list(comments.values()))
    replies = defaultdict(list)
    for comment in comments.values():
        if comment in parents and _text(comment):
            replies[parents[comment]].append(Reply(_author(comment), _text(comment)))
    for comment_id, (block_id, quote) in _places(paragraphs).items():
        found = comments.get(comment_id)
        if found is not None and found not in resolved and found not in parents and _text(found):
            yield Comment(block_id, _author(found), _text(found), quote, tuple(replies[found]))


def _author(comment: Element) -> str:
    return comment.get(w("author")) or "A reviewer"


def _text(comment: Element) -> str:
    nodes = comment.iter(w("t"), w("p"), w("br"))
    return "".join(node.text or "" if name(node) == "t" else "\n" for node in nodes).strip()


def _threads(package: Package, comments: Sequence[Element]) -> tuple[set[Element], dict[Element, Element]]:
    """The resolved comments, and the comment that each reply is to."""
    owners = {
        each.get(_PARAGRAPH_ID, "").upper(): comment for comment in comments for each in comment.iter(w("p"))
    }
    owners.pop("", None)
    extended = package.related("commentsExtended")
    resolved, parents = set(), {}
    for entry in () if extended is None else extended:
        comment, above = (
            owners.get(entry.get(_THREADS + key, "").upper()) for key in ("paraId", "paraIdParent")
        )
        if comment is not None and above is not None:
            parents[comment] = above
        if comment is not None and entry.get(f"{_THREADS}done") in ("1", "true"):
            resolved.add(comment)
    return resolved, parents


def _places(paragraphs: Sequence[Paragraph]) -> dict[str | None, tuple[str, str]]:
    """Each comment's block and quote. One on an empty paragraph goes to the text before it."""
    places: dict[str | None, tuple[str, str]] = {}
    block_id = next((each.block.id for each in paragraphs if each.block.text), "")
    for paragraph in paragraphs:
        block_id = paragraph.block.id if paragraph.block.text else block_id
        anchors, pieces = paragraph.content.anchors, paragraph.content.pieces
        ends = {
            anchor.get(w("id")): at for anchor, at in reversed(anchors) if name(anchor) != "commentRangeStart"
        }
        for anchor, at in anchors:
            comment_id = anchor.get(w("id"))
            start = (
                at
                if name(anchor) == "commentRangeStart"
                else 0
                if name(anchor) == "commentRangeEnd"
                else len(pieces)
            )
            quote = "".join(piece.text for piece in pieces[start : ends.get(comment_id)]).strip()
            if comment_id not in places or (quote and not places[comment_id][1]):
                places[comment_id] = block_id, quote
    return places


def add_comment(package: Package, revisions: Revisions, paragraph: Element, text: str) -> None:
    """Attach a comment to a whole paragraph."""
    comment = revisions.new("comment")
    comment.set(w("initials"), "".join(word[0] for word in revisions.author.split())[:3])
    comment.extend(make("p", text_run(line)) for line in writable(text).split("\n"))
    comment[0].insert(0, make("r", make("annotationRef")))
    package.ensured("comments").append(comment)
    key = comment.get(w("id"))
    paragraph.insert(len(paragraph.findall(w("pPr"))), make("commentRangeStart", id=key))
    paragraph.extend([make("commentRangeEnd", id=key), make("r", make("commentReference", id=key))])
