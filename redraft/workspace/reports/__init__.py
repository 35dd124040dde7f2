"""Spreadsheets on a round's draft, for colleagues and funders."""

from collections.abc import Callable

from redraft.formats.spreadsheets import Table, to_csv, to_xlsx
from redraft.workspace.desk import Workspace
from redraft.workspace.reports.log import revision_log
from redraft.workspace.reports.matrix import compliance_matrix
from redraft.workspace.sheets import Sheet

REPORTS: dict[str, Callable[[Workspace, Sheet], Table]] = {
    "Compliance matrix": lambda _, sheet: compliance_matrix(sheet),
    "Revision log": revision_log,
}
FORMS = {".xlsx": to_xlsx, ".csv": to_csv}


def report(workspace: Workspace, sheet: Sheet, title: str, suffix: str) -> bytes:
    """One of `REPORTS`, in one of `FORMS`."""
    return FORMS[suffix](REPORTS[title](workspace, sheet))
