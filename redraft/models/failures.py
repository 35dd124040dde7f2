"""The ways in which a call fails. Each says what happened and what the editor can do."""

from redraft.models.calls import ModelError


class Unreachable(ModelError):
    """The service failed, as against a reply that came and was of no use."""


class Transient(Unreachable):
    """A failure that may pass by itself."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait
        """The seconds that the service asked for."""


class RateLimited(Transient):
    pass


class WrongKey(Unreachable):
    pass


class Rejected(Unreachable):
    """The service found fault with the request, perhaps only with one of its settings."""


class TimedOut(Unreachable):
    def __init__(self, seconds: float) -> None:
        super().__init__(
            f"The model timed out: it did not answer within {seconds:g} seconds. "
            "Try again, or allow it longer with REDRAFT_TIMEOUT."
        )


class EmptyReply(ModelError):
    def __init__(self) -> None:
        super().__init__("The model sent an empty reply. Try again, or choose another model in Settings.")


class CutOff(ModelError):
    def __init__(self, before: str = "its end") -> None:
        super().__init__(
            f"The model's reply was cut off before {before}, so it was not used. "
            "Try again, on a shorter passage if you can."
        )


class Unfinished(CutOff):
    """The model was still reasoning when it stopped."""

    def __init__(self) -> None:
        super().__init__("it had finished reasoning")


class Unreadable(ModelError):
    def __init__(self) -> None:
        super().__init__(
            "The model's reply could not be read as an answer. "
            "Try again, or choose another model in Settings."
        )


class Filtered(ModelError):
    def __init__(self) -> None:
        super().__init__(
            "The provider's content filter stopped this request. Reword the passage, or choose another model."
        )


class TooLong(ModelError):
    def __init__(self) -> None:
        super().__init__(
            "The text is too long for this model to read at once. "
            "Work on a shorter passage, or choose a model with a larger context in Settings."
        )
