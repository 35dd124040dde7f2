"""Bytes to text, for every text file that the product reads: UTF-8, UTF-16 or Windows-1252."""

import codecs
from contextlib import suppress
from dataclasses import dataclass

from redraft.errors import RedraftError

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


@dataclass(frozen=True, slots=True)
class Encoding:
    codec: str = "utf-8"
    mark: bytes = b""

    def encode(self, text: str) -> bytes:
        try:
            return self.mark + text.encode(self.codec)
        except UnicodeEncodeError:
            # New text can outgrow an old code page. The mark tells Windows programs of the switch.
            return text.encode("utf-8-sig", errors="replace")


def decode(data: bytes) -> str:
    return decoded(data)[0]


def decoded(data: bytes) -> tuple[str, Encoding]:
    """The text, and how to get the same bytes back from it."""
    encoding = _encoding(data)
    with suppress(UnicodeDecodeError):
        text = data.removeprefix(encoding.mark).decode(encoding.codec)
        if "\0" not in text:
            return text, encoding
    raise RedraftError("The file is not text in a common encoding. Save it again as UTF-8 text.")


def _encoding(data: bytes) -> Encoding:
    """The detector comes last, since it takes some short UTF-8 and UTF-16 texts for something else."""
    for mark, codec in _MARKS.items():
        if data.startswith(mark):
            return Encoding(codec, mark)
    if 0 in data[:2]:
        return Encoding("utf-16-le" if data[0] else "utf-16-be")
    with suppress(UnicodeDecodeError):
        data.decode()
        return Encoding()

    from charset_normalizer import from_bytes

    # At its usual threshold, it rejects a short text with a few signs such as € and ½.
    return Encoding("cp1252" if from_bytes(data, cp_isolation=["cp1252"], threshold=1) else "utf-8")
