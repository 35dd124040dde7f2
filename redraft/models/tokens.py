"""Token counts with no tokenizer: each model has its own, and most are not published."""

import math
import re

_DIGIT_OR_MARK = re.compile(r"[\d!-/:-@\[-`{-~\n]")
_WINDOWS = tuple(2**power for power in range(11, 18))


def count_tokens(text: str) -> int:
    single = len(_DIGIT_OR_MARK.findall(text))
    plain = len(text.encode("ascii", "ignore"))
    foreign_bytes = len(text.encode(errors="replace")) - plain
    return math.ceil(single + (plain - single) / 4.4 + foreign_bytes / 2.5)


def was_truncated(sent: int, read: int) -> bool:
    """Whether a server silently cut a prompt: it read a round window, far less than was sent."""
    return sent > 1.4 * read and any(abs(read - window) <= 8 for window in _WINDOWS)
