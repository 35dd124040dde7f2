"""Writing a first draft from a brief."""

from redraft.checks.checklist import Checklist
from redraft.errors import RedraftError
from redraft.models.gateway import Model
from redraft.models.prompts import prompt
from redraft.refine.replies import is_talk, unwrapped

_MOST_TOKENS = {"full": 6000, "compact": 900}


def write(brief: str, checklist: Checklist, model: Model) -> str:
    """A proposal in Markdown. Where the brief lacks a fact, the model is told to leave a marked blank."""
    if not brief.strip():
        raise RedraftError("The brief is empty. Say who the client is, what you offer and at what price.")
    request = prompt(
        "redraft.refine", f"{model.profile}/first_draft", brief=brief.strip(), checklist=checklist
    )
    text = unwrapped(model.ask(request, max_tokens=_MOST_TOKENS[model.profile], temperature=0.3), "")
    if not text or is_talk(text, ""):
        raise RedraftError("The model wrote no proposal. Add more to the brief, or choose another model.")
    return f"{text}\n"
