"""The lines of a PDF's pages, with where they stand and how they are set."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from ctypes import create_string_buffer
from dataclasses import dataclass
from statistics import median

import pypdfium2
import pypdfium2.raw as pdfium

from redraft.errors import RedraftError
from redraft.formats import limits

HYPHEN = "\ufffe"
"""PDFium's sign for a hyphen at the end of a line."""

_LOCK = threading.Lock()  # PDFium is not thread-safe.
_LINE = re.compile(f"[^\r\n{HYPHEN}]+{HYPHEN}?")
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi$|cmbx|sfbx", re.IGNORECASE)
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\u200b\ud800-\udfff\uffff]")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    top: float
    """From the top of the page to the baseline, in points."""
    size: float
    bold: bool
    in_margin: bool

    @property
    def tabular(self) -> bool:
        """Whether its words stand too far apart for prose."""
        return (
            len(self.text) > 8
            and self.text.isascii()
            and (self.right - self.left) / len(self.text) > 0.72 * self.size
        )


def read_pages(data: bytes) -> list[list[Line]]:
    with _LOCK:
        try:
            with closing(pypdfium2.PdfDocument(data)) as document:
                limits.check(len(document), limits.PAGES, "pages")
                _check_length(document)
                return [list(_lines(document, number)) for number in range(len(document))]
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise RedraftError(
                    "The file is password-protected. Save or print a copy with no password."
                ) from error
            raise RedraftError("The file is damaged. Download it again, or make the PDF again.") from error


def _check_length(document: pypdfium2.PdfDocument) -> None:
    words = 0
    for page in document:
        with closing(page), closing(page.get_textpage()) as text:
            words += len(text.get_text_range().split())
        limits.check(words, limits.WORDS, "words")


def _lines(document: pypdfium2.PdfDocument, number: int) -> Iterator[Line]:
    with closing(document[number]) as page, closing(page.get_textpage()) as text:
        height, whole = page.get_height(), text.get_text_range()
        if len(whole) != text.count_chars():
            # Positions are by character, and the text of the whole page leaves some of them out.
            codes = (pdfium.FPDFText_GetUnicode(text, index) for index in range(text.count_chars()))
            whole = "".join(chr(min(code, 0x10FFFF)) for code in codes).replace("\x02", HYPHEN)
        for match in _LINE.finditer(whole):
            inked = [at for at in range(*match.span()) if not whole[at].isspace()]
            if inked and (words := _cleaned(match[0])):
                samples = [inked[(len(inked) - 1) * step // 4] for step in range(5)]
                boxes = [text.get_charbox(at, loose=True) for at in samples]
                top = height - median(box[1] for box in boxes)
                yield Line(
                    text=words,
                    page=number,
                    left=min(box[0] for box in boxes),
                    right=max(box[2] for box in boxes),
                    top=top,
                    size=round(median(_size(text, at) for at in samples) * 2) / 2,
                    bold=all(_is_bold(text, at) for at in samples[1:4])
                    and _is_bold(text, inked[-min(2, len(inked))]),
                    in_margin=not 0.12 * height < top < 0.88 * height,
                )


def _cleaned(text: str) -> str:
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return " ".join(_UNPRINTABLE.sub("", text).split())


def _size(text: pypdfium2.PdfTextPage, at: int) -> float:
    """Some programs set all type at size 1, and scale it."""
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(text, at, matrix)
    return float(abs(pdfium.FPDFText_GetFontSize(text, at) * complex(matrix.c, matrix.d))) or 1.0


def _is_bold(text: pypdfium2.PdfTextPage, at: int) -> bool:
    font = create_string_buffer(200)
    pdfium.FPDFText_GetFontInfo(text, at, font, len(font), None)
    return bool(_BOLD.search(font.value))
