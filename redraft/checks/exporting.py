"""Writing a checklist in forms that `importing.load` reads back."""

import yaml

from redraft.checks.checklist import Checklist, Criterion
from redraft.formats import spreadsheets


def to_yaml(checklist: Checklist) -> bytes:
    fields = checklist.model_dump(mode="json", exclude_defaults=True)
    return yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, width=110).encode()


def to_csv(checklist: Checklist) -> bytes:
    """The criteria alone: a table has no room for the title, source and notice."""
    fields = list(Criterion.model_fields)
    rows = [[str(getattr(criterion, field) or "") for field in fields] for criterion in checklist.criteria]
    return spreadsheets.to_csv(spreadsheets.Table(checklist.title, fields, rows))
