from functools import partial

import streamlit as st

from components import literal, session
from redraft.formats import UnsoundExport
from redraft.store.rounds import Round
from redraft.workspace import diagnosis, exporting, history, reports, rounds, sheets
from redraft.workspace.desk import Workspace
from redraft.workspace.sheets import Sheet


def button(round_: Round | None = None) -> None:
    """With no round, for the one that is selected when it is pressed."""
    if st.button("Export", icon=":material/download:"):
        _dialog(round_)


@st.dialog("Export", width="medium")
def _dialog(round_: Round | None) -> None:
    with literal.errors():
        workspace = session.workspace()
        document, selected = session.selected()
        sheet = sheets.sheet(workspace, round_ or selected)
        literal.caption(history.heading(sheet.round))
        if behind := history.left_behind(workspace, sheet.round):
            literal.notice(behind, "warning")
        if rounds.under_way(workspace, document):
            literal.notice(
                "A round is still under way. Its changes are not in this file until you finish it.", "warning"
            )
        if warnings := exporting.warnings(sheet):
            literal.notice(
                "\n".join(warnings[:8] + [f"And {len(warnings) - 8} more."] * (len(warnings) > 8)), "warning"
            )
        left, right = st.columns([3, 2], gap="medium")
        with right:
            _reports(workspace, sheet)
        with left:
            _draft(workspace, sheet)


def _draft(workspace: Workspace, sheet: Sheet) -> None:
    forms = exporting.forms()
    usual = forms.index(exporting.usual_form(workspace, sheet))
    remarks = [each.remark for each in forms]
    form = st.radio("The draft, as", forms, usual, format_func=lambda each: each.title, captions=remarks)
    # Emptied first, so that the last format's file cannot be downloaded while this one is made.
    slot, label = st.empty(), "Download"
    try:
        with slot, st.spinner("Making and checking the file"):
            data = exporting.export(workspace, sheet, form)
    except UnsoundExport as error:
        literal.notice(str(error), "error")
        data, label = error.rest, "Download the rest"
    name = exporting.file_name(sheet.document.title, f" (round {sheet.round.number}){form.suffix}")
    slot.download_button(label, data, name, type="primary", on_click="ignore")


def _reports(workspace: Workspace, sheet: Sheet) -> None:
    if diagnosis.is_outdated(workspace, sheet):
        literal.notice("The checklist has changed since this draft was checked.", "warning")
    for title in reports.REPORTS:
        with st.container(gap="xsmall"):
            st.markdown(f"**{title}**")
            with st.container(horizontal=True):
                for suffix in reports.FORMS:
                    st.download_button(
                        {".xlsx": "Excel", ".csv": "CSV"}[suffix],
                        partial(reports.report, workspace, sheet, title, suffix),
                        exporting.file_name(sheet.document.title, f" {title.lower()}{suffix}"),
                        key=f"{title}{suffix}",
                        on_click="ignore",
                        icon=":material/table:",
                    )
