"""What some models have used since a moment."""

from redraft.models.calls import Usage
from redraft.models.gateway import Model


class Meter:
    def __init__(self, *models: Model | None) -> None:
        # The writer may be the judge too, and must not count twice.
        self._models = {model for model in models if model}
        self._start = self._total()

    @property
    def usage(self) -> Usage:
        start, now = self._start, self._total()
        return Usage(
            now.calls - start.calls,
            now.input_tokens - start.input_tokens,
            now.output_tokens - start.output_tokens,
            None if now.cost is None or start.cost is None else now.cost - start.cost,
            now.seconds - start.seconds,
        )

    def _total(self) -> Usage:
        return sum((model.usage for model in self._models), Usage())
