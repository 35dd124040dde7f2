"""How much Redraft reads. Each limit is well above real use, and is checked before the costly work."""

from redraft.errors import RedraftError

MEGABYTE = 1_000_000

FILE_BYTES = 100 * MEGABYTE
TEXT_BYTES = 10 * MEGABYTE
UNPACKED_BYTES = 500 * MEGABYTE
XML_BYTES = 50 * MEGABYTE
XML_TAGS = 2_000_000
PARTS = 10_000
NESTING = 20
WORDS = 300_000
PARAGRAPHS = 50_000
PAGES = 1_000


def check(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise RedraftError(
            f"The file has more than {limit:,} {unit}, which is the most that Redraft reads. "
            "Split it into smaller documents."
        )


def check_size(size: int, limit: int, what: str = "The file") -> None:
    if size > limit:
        raise RedraftError(
            f"{what} is larger than {limit // MEGABYTE} MB, which is the most that Redraft reads. "
            "Split the document, or compress its pictures."
        )


def check_words(text: str) -> None:
    check(len(text.split(maxsplit=WORDS)), WORDS, "words")


def check_nesting(depth: int) -> None:
    if depth > NESTING:
        raise RedraftError(
            f"The file has lists, quotations or tables more than {NESTING} deep within each other, "
            "which is the most that Redraft reads. Flatten them."
        )
