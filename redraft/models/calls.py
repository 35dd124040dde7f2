"""The record of a model call, and who keeps it."""

from dataclasses import dataclass
from typing import Protocol

from redraft.errors import RedraftError


class ModelError(RedraftError):
    """A call gave nothing usable, after whatever retries made sense."""


class Cancelled(Exception):
    """The editor stopped the job. It is no `RedraftError`, so that nothing mistakes it for a failed call."""


@dataclass(frozen=True, slots=True)
class Call:
    """One attempt. The prompt is not kept, only its hash."""

    key: str
    """A hash of the request: messages, model, address and settings, never the API key."""
    model: str
    purpose: str
    settings: str
    """What was really sent, such as the temperature, as JSON."""
    reply: str
    error: str
    """Empty if the reply was usable."""
    input_tokens: int
    output_tokens: int
    cost: float | None
    """In US dollars. None if the price is unknown."""
    seconds: float


class Ledger(Protocol):
    """The workspace's call log. It doubles as the cache, and is called from several threads."""

    def record(self, call: Call) -> None: ...

    def recall(self, key: str, *, lasting: bool) -> Call | None:
        """A usable call with this key: from the present job or, if `lasting`, from an earlier one too."""


@dataclass(frozen=True, slots=True)
class Usage:
    """What some calls took, or are expected to take."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0
    seconds: float = 0.0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            None if self.cost is None or other.cost is None else self.cost + other.cost,
            self.seconds + other.seconds,
        )

    def __sub__(self, other: "Usage") -> "Usage":
        cost = None if other.cost is None else -other.cost
        return self + Usage(-other.calls, -other.input_tokens, -other.output_tokens, cost, -other.seconds)
