"""Building a checklist from a call for proposals, or from a model answer."""

from redraft.checks.building.built import Built
from redraft.checks.building.call import from_call
from redraft.checks.building.exemplar import from_exemplar

__all__ = ["Built", "from_call", "from_exemplar"]
