"""Revise, choosing: the draft beside its findings."""

from collections.abc import Iterator
from dataclasses import asdict
from textwrap import shorten

from components import bridge, figures
from components.bridge import Data
from redraft.checks.checklist import Criterion
from redraft.store.findings import Listed
from redraft.store.jobs import Job
from redraft.store.rounds import Round
from redraft.text.blocks import Draft
from redraft.text.counts import amount
from redraft.text.locate import Place
from redraft.workspace import diagnosis, documents, history, jobs, rounds, settings, sheets
from redraft.workspace.checklist_editing import question_for
from redraft.workspace.desk import Workspace
from redraft.workspace.lengths import Length, lengths
from redraft.workspace.sheets import Sheet

KEY = "draft"

_PARTS = ("question", "draft_pane", "finding_card", "verdicts")
_ORIGINS = {
    "verdict": "checklist",
    "critique": "critique",
    "comment": "comment in Word",
    "editor": "your note",
    "guard": "fact guard",
}


def show(workspace: Workspace, round_: Round, refining: Job | None, *, review_waits: bool) -> None:
    checking = jobs.current(workspace, diagnosis.subject(round_))
    sheet = sheets.sheet(workspace, round_)
    running = next((job for job in (refining, checking) if job and job.running), None)
    criteria = {criterion.id: criterion for criterion in sheet.checklist.criteria}
    results = [sheet.judged(criterion).result for criterion in criteria.values()]
    data = {
        "fill": True,
        "document": sheet.document.id,
        "reviewWaits": review_waits,
        "round": {
            "id": sheet.round.id,
            "title": history.heading(sheet.round),
            "latest": workspace.round(sheet.document).id != sheet.round.id,
        },
        "score": {
            "text": str(sheet.score) if criteria else "No score",
            "total": len(results),
            "results": results,
        },
        "large": diagnosis.is_large(sheet),
        "checklist": sheet.checklist.title,
        "findings": [_finding(sheet, each, criteria.get(each.proposed.criterion)) for each in sheet.findings],
        "verdicts": [
            _verdict(sheet, each) for each in criteria.values() if sheet.judged(each).result != "no"
        ],
        "movements": [_movement(each) for each in history.movements(workspace, sheet)],
        "lengths": {each.heading.id if each.heading else "": _length(each) for each in lengths(sheet)},
        "locked": sorted(sheet.document.locked),
        "findingsOnly": sheet.document.findings_only,
        "model": _model(workspace),
        "largeFixes": rounds.LARGE_FIXES,
        "check": None if running else _offer_to_check(workspace, sheet, checking),
        "job": running
        and {"note": running.note, "progress": running.progress, "checking": running is checking},
        "notices": [
            {"tone": tone, "text": text} for tone, text in _notices(workspace, sheet, refining, checking)
        ],
    }
    bridge.mount("draft_view", _PARTS, KEY, sheet.draft, data)


def acknowledge() -> None:
    bridge.acknowledge("draft_view", _PARTS, KEY)


def _finding(sheet: Sheet, listed: Listed, criterion: Criterion | None) -> Data:
    finding = listed.finding
    return {
        "id": listed.id,
        "origin": _ORIGINS[listed.origin],
        "severity": finding.severity,
        "criterion": criterion and criterion.id,
        "title": criterion.question if criterion else "",
        "unsure": bool(criterion and sheet.judged(criterion).verdict.unsure),
        "asCriterion": "" if criterion else question_for(finding),
        "problem": finding.problem,
        "fix": finding.fix,
        "place": asdict(finding.place),
        "quote": _quote(sheet.draft, finding.place),
        "where": _where(sheet.draft, finding.place),
        "stale": listed.id in sheet.stale,
        "locked": bool(finding.place.blocks)
        and not finding.place.after
        and sheet.document.locked.issuperset(finding.place.blocks),
        "decision": listed.decision,
        "question": listed.question,
        "unmade": listed.unmade,
    }


def _quote(draft: Draft, place: Place) -> str:
    placed = place.blocks and place.blocks[0] in draft
    return draft.shown(draft[place.blocks[0]], place.quote) if placed else ""


def _where(draft: Draft, place: Place) -> str:
    if not place.blocks:
        return "Wherever it applies"
    opening = shorten(draft.shown(draft[place.blocks[-1 if place.after else 0]]), 60, placeholder="…")
    if place.after:
        return f"After “{opening}”"
    return (
        f"In “{opening}”" if len(place.blocks) == 1 else f"In {len(place.blocks)} paragraphs from “{opening}”"
    )


def _verdict(sheet: Sheet, criterion: Criterion) -> Data:
    judged = sheet.judged(criterion)
    verdict = judged.verdict
    remark = (
        "You overruled the verdict."
        if judged.overruled
        else "The model is unsure. " * verdict.unsure + verdict.reason
    )
    return {
        "criterion": criterion.id,
        "question": criterion.question,
        "result": judged.result,
        "remark": remark,
        "quote": _quote(sheet.draft, verdict.evidence),
        "blocks": verdict.evidence.blocks,
    }


def _movement(movement: history.Movement) -> Data:
    causes = [
        {"id": each.id, "old": shorten(each.change.old_text, 110), "now": shorten(each.change.new_text, 110)}
        for each in movement.causes
        if movement.outcome == "newly failing"
    ]
    about = {"question": movement.criterion.question, "outcome": movement.outcome}
    return about | {"causes": causes, "inconsistent": movement.inconsistent}


def _length(length: Length) -> Data:
    parts = [amount(length.words, "words"), amount(length.characters, "characters")]
    parts += [f"over {limit}" if size > limit.most else f"limit {limit}" for limit, size in length.limits]
    return {"text": " · ".join(parts), "over": bool(length.over)}


def _model(workspace: Workspace) -> str:
    writer, judge = settings.standing(workspace), settings.standing(workspace, "judge")
    goes = " and to ".join(dict.fromkeys(f"{each.name} ({each.where})" for each in (writer, judge)))
    fetch = f" It is a {figures.gigabytes(writer.download)} download, once." if writer.download else ""
    return f"Text goes to {goes}.{' A rough first pass.' if writer.remark else ''}{fetch}"


def _offer_to_check(workspace: Workspace, sheet: Sheet, job: Job | None) -> Data | None:
    outdated = diagnosis.is_outdated(workspace, sheet)
    if not sheet.unchecked and not outdated:
        return None
    judge = settings.standing(workspace, "judge")
    failure = job.note if job and job.state == "failed" else ""
    if judge.download:
        label = f"Download the built-in model ({figures.gigabytes(judge.download)}) and check"
        return {
            "label": label,
            "urgent": True,
            "failure": failure,
            "remark": f"{judge.remark} Or choose another model in Settings.",
        }
    edited = all(sheet.judged(criterion).carried for criterion in sheet.unchecked)
    since = "the checklist was changed" if outdated else "your edit" if edited else ""
    return {
        "label": "Try again" if failure else "Check this draft",
        "urgent": outdated or not edited,
        "failure": failure,
        "remark": since and f"The verdicts are from before {since}.",
    }


def _notices(
    workspace: Workspace, sheet: Sheet, refining: Job | None, checking: Job | None
) -> Iterator[tuple[str, str]]:
    if refining and refining.state == "failed":
        yield "error", f"{refining.note} Your fix list is kept."
    if refining and refining.result:
        yield "warning", refining.result
    if checking and checking.state == "failed" and not sheet.unchecked:
        yield "error", checking.note
    yield from (("info", text) for text in documents.import_notices(workspace, sheet.round))
    if sheet.checklist.findings_only and not sheet.document.findings_only:
        yield "warning", f"{sheet.checklist.notice} You can switch to findings only under Checklist."
    if history.has_stalled(workspace, sheet):
        yield (
            "info",
            "The score has stopped improving. Reword the fixes, add facts to the brief, or edit by hand.",
        )
    if sheet.score.total and sheet.score.met == sheet.score.total and not sheet.findings:
        yield "info", "Every criterion is met. Read it through once more, then export it."
