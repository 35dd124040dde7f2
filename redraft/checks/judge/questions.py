"""What the wording of a question says about how to judge it. It knows English only."""

import re

from redraft.checks.checklist import Criterion, Scope

_WHOLE = re.compile(
    r"\b(?:consistent(?:ly)?|inconsisten\w+|contradict\w*|coherent|as a whole|add up"
    r"|agrees? with each other|repetition|repeating"
    r"|logical(?:ly)? (?:order|flow|structur|organi)\w*|well[- ](?:organi[sz]ed|structured)"
    r"|(?:summary|budget|total|plan)s? (?:match|agree)\w*|(?:fit|fits) (?:on|in|within) \w+ pages?)\b",
    re.IGNORECASE,
)
_EVERYWHERE = re.compile(
    r"\b(?:throughout|everywhere|always|never)\b"
    r"|^(?:is|are|do|does|has|have|can) (?:every|each|all|there no)\b|^(?:every|each|all|no)\b"
    r"|^(?:is|are|do|does) (?:\w+ ){1,3}(?:written|spelt|spelled|use (?:plain|active|simple|only))\b"
    r"|^(?:is|are) the (?:tone|style|language|writing|wording|voice|grammar|spelling|sentences|paragraphs)\b"
    r"|^does (?:it|the \w+) (?:define|explain|spell out|support|back up) (?:every|each|all)\b",
    re.IGNORECASE,
)
_SUBJECT = r"(?:it|this|(?:the|this|our|your) (?:\w+ )??\w+)"
_NEGATED = re.compile(
    rf"(?:(?:(?:does|do|is|are) )?{_SUBJECT} (?:(?:is|must|should|shall|does) )?)?"
    r"(?:avoids?|(?:stay |be )?(?:free|clear) (?:of|from)|refrains? from|steers? clear of|leaves? out|omits?"
    r"|(?:do not|don't|not|never) (?:contain|include|use|make|have|mention)s?"
    r"|(?:contain|include|use|make|have)s? no|written without|(?:is|are) there no|no(?= ))"
    r" (?:any |using |making )?(?P<fault>.+?)[?.]?",
    re.IGNORECASE | re.DOTALL,
)


def scope_of(criterion: Criterion) -> Scope | None:
    """The checklist's word for it, or else the question's. None if neither says."""
    if criterion.scope:
        return criterion.scope
    if _WHOLE.search(criterion.question):
        return "whole"
    return "everywhere" if forbidden(criterion.question) or _EVERYWHERE.search(criterion.question) else None


def forbidden(question: str) -> str:
    """What a negated question wants to be missing: "jargon" in "Is it free of jargon?"."""
    match = _NEGATED.fullmatch(question)
    return match["fault"] if match else ""


def gist(question: str) -> str:
    """The question without its "rather than", which a small model would take for what is wanted."""
    return re.sub(r",? (?:rather than|instead of|as opposed to)\b[^?]*(?=\?$)", "", question)
