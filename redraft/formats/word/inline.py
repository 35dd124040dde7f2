"""The text of a paragraph as it reads with pending changes accepted, and the elements that hold it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from redraft.formats.word.markup import COMPATIBILITY, MATH, RELATIONS, Element, find, is_on, name, value, w

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011"}
_WRAPPERS = {"ins", "moveTo", "smartTag", "customXml", "sdtContent", "dir", "bdo"}
_GRAPHICS = {"drawing", "pict", "object", "AlternateContent"}
# Word refills these controls, or lets nobody type in them.
_FIXED = {"dataBinding", "showingPlcHdr", "dropDownList", "comboBox", "date", "checkbox", "picture"}
_FIXED |= {"citation", "bibliography", "equation"}
_LINK = re.compile(r'\s*HYPERLINK\s+(?:"([^"]*)")?', re.IGNORECASE)
_SYMBOL_FONT = dict(zip("abdgmpsDW£³±´®»°", "αβδγμπσΔΩ≤≥±×→≈°", strict=True))


@dataclass(eq=False, slots=True)
class Link:
    address: str
    first: Element
    last: Element
    """The elements that enclose its words: one `w:hyperlink`, or a field's two ends."""


@dataclass(slots=True)
class Piece:
    """A stretch of text in one element, or an object with all the elements that make it."""

    text: str
    nodes: list[Element]
    shown: str | None = None
    """What a reader sees, if this is an object."""
    link: Link | None = None


@dataclass(slots=True)
class Content:
    pieces: list[Piece] = field(default_factory=list)
    plumbing: list[Element] = field(default_factory=list)
    """Unseen elements that go if the paragraph does, such as the codes of a link."""
    anchors: list[tuple[Element, int]] = field(default_factory=list)
    """Each end of a comment, with the number of pieces before it."""
    boxes: list[Element] = field(default_factory=list)
    in_long_field: bool = False


@dataclass(slots=True)
class _Field:
    start: int
    """The number of pieces before it."""
    codes: list[Element]
    instruction: str = ""
    in_result: bool = False


def is_fixed(control: Element) -> bool:
    properties = find(control, "sdtPr")
    settings = set() if properties is None else set(map(name, properties))
    locked = "contentlocked" in (value(properties, "lock") or "").lower()
    contents = value(properties, "docPartObj/docPartGallery") in ("Table of Contents", "Bibliographies")
    return locked or contents or not _FIXED.isdisjoint(settings)


class Scanner:
    """Reads paragraphs in order, since a field can begin in one and end in another."""

    def __init__(self, links: Mapping[str | None, str], note_mark: Callable[[Element], str]) -> None:
        self._links, self._note_mark = links, note_mark
        self._fields: list[_Field] = []
        self._content = Content()

    @property
    def in_field(self) -> bool:
        return bool(self._fields)

    def scan(self, paragraphs: list[Element]) -> Content:
        content = self._content = Content(in_long_field=self.in_field)
        for each in self._fields:
            each.start = -1
        for paragraph in paragraphs:
            self._children(paragraph)
        content.in_long_field |= self.in_field
        for number, piece in enumerate((each for each in content.pieces if each.shown is not None), 1):
            piece.text = f"⟦{number}⟧"
        return content

    def _children(self, element: Element) -> None:
        for child in element:
            tag, start = name(child), len(self._content.pieces)
            if child.tag == w("r"):
                self._run(child)
            elif tag in ("oMath", "oMathPara"):
                formula = "".join(each.text or "" for each in child.iter(f"{MATH}t"))
                self._add(Piece("", [child], formula or "[equation]"))
            elif tag in ("commentRangeStart", "commentRangeEnd"):
                self._content.anchors.append((child, start))
            elif tag in _WRAPPERS or tag in ("hyperlink", "fldSimple", "sdt"):
                self._children(child)
                self._close(child, start)

    def _close(self, wrapper: Element, start: int) -> None:
        if wrapper.tag == w("hyperlink"):
            self._link(
                start, Link(self._links.get(wrapper.get(f"{{{RELATIONS}}}id", ""), ""), wrapper, wrapper)
            )
        elif wrapper.tag == w("fldSimple"):
            self._field(_Field(start, [], wrapper.get(w("instr"), "")), wrapper, wrapper)
        elif wrapper.tag == w("sdt") and is_fixed(wrapper):
            self._gather(start, [], wrapper, wrapper)

    def _run(self, run: Element) -> None:
        hidden = False
        for node in run:
            tag = name(node)
            if tag == "rPr":
                hidden = is_on(node, "vanish")
            elif tag == "fldChar":
                self._field_mark(node)
            elif tag == "instrText" and self._fields:
                self._fields[-1].instruction += node.text or ""
                self._fields[-1].codes.append(node)
            elif tag == "commentReference":
                self._content.anchors.append((node, len(self._content.pieces)))
            elif hidden or tag in ("softHyphen", "lastRenderedPageBreak"):
                self._content.plumbing.append(node)
            elif tag == "t" or tag in _CHARACTERS:
                # A line end within the text is white space to Word.
                self._add(
                    Piece(
                        _CHARACTERS.get(tag) or (node.text or "").replace("\n", " ").replace("\r", " "),
                        [node],
                    )
                )
            elif (shown := self._object(node)) is not None:
                self._add(Piece("", [node], shown))

    def _add(self, piece: Piece) -> None:
        coding = next((each for each in self._fields if not each.in_result), None)
        if coding:
            coding.codes += piece.nodes
        elif piece.text or piece.shown is not None:
            self._content.pieces.append(piece)

    def _object(self, node: Element) -> str | None:
        tag = name(node)
        if tag in ("footnoteReference", "endnoteReference"):
            return self._note_mark(node)
        if tag == "sym":
            return _symbol(node)
        if tag == "ruby":
            return "".join(text.text or "" for base in node.iter(w("rubyBase")) for text in base.iter(w("t")))
        if tag not in _GRAPHICS:
            return None
        # A text box is stored twice: once more for older programs.
        drawing = next(node.iterchildren(f"{COMPATIBILITY}Choice"), node)
        boxes = [box for box in drawing.iter(w("txbxContent")) if node in _nearest_graphic(box)]
        self._content.boxes += boxes
        if boxes:
            return None
        return "[chart]" if next(drawing.iter("{*}chart"), None) is not None else "[image]"

    def _field_mark(self, mark: Element) -> None:
        kind = mark.get(w("fldCharType"))
        if kind == "begin":
            self._fields.append(_Field(len(self._content.pieces), [mark]))
        elif self._fields:
            self._fields[-1].codes.append(mark)
            self._fields[-1].in_result = True
            if kind == "end" and (closed := self._fields.pop()).start >= 0:
                self._field(closed, closed.codes[0], mark)

    def _field(self, closed: _Field, first: Element, last: Element) -> None:
        if link := _LINK.match(closed.instruction):
            self._content.plumbing += closed.codes
            self._link(closed.start, Link(link[1] or "", first, last))
        else:
            self._gather(closed.start, closed.codes, first, last)

    def _link(self, start: int, link: Link) -> None:
        for piece in self._content.pieces[start:]:
            piece.link = link

    def _gather(self, start: int, codes: list[Element], first: Element, last: Element) -> None:
        """Make one object of the pieces since `start`. One that shows nothing is only plumbing."""
        content = self._content
        inside = content.pieces[start:]
        content.anchors = [(anchor, min(at, start + 1)) for anchor, at in content.anchors]
        if not inside:
            content.plumbing += codes
            return
        nodes = [first, *codes[1:-1], *(node for piece in inside for node in piece.nodes), last]
        shown = "".join(piece.text if piece.shown is None else piece.shown for piece in inside)
        content.pieces[start:] = [Piece("", nodes, shown)]


def _nearest_graphic(box: Element) -> list[Element]:
    """What stands between a box and the run that holds it."""
    found = []
    for ancestor in box.iterancestors():
        if ancestor.tag == w("r"):
            break
        found.append(ancestor)
    return found


def _symbol(node: Element) -> str:
    code = node.get(w("char"), "")
    point = int(code, 16) if re.fullmatch(r"[0-9a-cA-CeEfF][0-9a-fA-F]{1,3}", code) else 0xF000
    if node.get(w("font")) == "Symbol":
        return _SYMBOL_FONT.get(chr(point & 0xFF), "•")
    return chr(point) if 0x20 <= point < 0xD800 and "dings" not in node.get(w("font"), "") else "•"
