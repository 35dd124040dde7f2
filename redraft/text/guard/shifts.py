"""A change of meaning that touches no fact."""

from typing import Literal, NamedTuple

from redraft.text.guard.wording import Span

Topic = Literal["negation", "promise", "hedge"]


class Shift(NamedTuple):
    topic: Topic
    """What a fix would have to ask for to excuse it."""
    message: str
    old: Span
    new: Span
