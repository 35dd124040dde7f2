"""Checklists in YAML, and so in JSON."""

import json
from collections import Counter
from contextlib import suppress
from typing import Any

import regex
import yaml

from redraft.checks.checklist import Criterion
from redraft.checks.importing import lists
from redraft.checks.importing.validation import Fields, check_count
from redraft.checks.rules import KINDS
from redraft.errors import RedraftError
from redraft.formats.limits import NESTING

_SYNONYMS = {"name": "title", "questions": "criteria", "checklist": "criteria", "items": "criteria"}
_CRITERION_SYNONYMS = {"criterion": "question", "requirement": "question", "text": "question"}


class _Loader(yaml.BaseLoader):
    """Every value stays as it was typed: the id 1.10 is no number, and the banned word "no" is not false."""

    def fetch_flow_collection_start(self, token: Any) -> None:
        # The scanner's work grows with the square of the depth.
        if self.flow_level >= NESTING:
            raise RecursionError
        super().fetch_flow_collection_start(token)

    def construct_scalar(self, node: Any) -> Any:
        return None if node.style is None and node.value in ("", "~", "null") else node.value

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value in seen:
                raise yaml.MarkedYAMLError(
                    problem=f"“{key.value}” is given twice", problem_mark=key.start_mark
                )
            seen.add(key.value if isinstance(key, yaml.ScalarNode) else None)
        mapping = super().construct_mapping(node, deep)
        shared: Any = mapping.pop("<<", None)
        return {**shared, **mapping} if isinstance(shared, dict) else mapping


def from_yaml(name: str, text: str) -> Fields:
    parsed = _parsed(name, text)
    if isinstance(parsed, list):
        parsed = {"criteria": parsed}
    if not isinstance(parsed, dict):
        return lists.from_lines(text.split("\n") if parsed else [])
    fields = _tidy(parsed, _SYNONYMS)
    entries = fields.get("criteria", [])
    if isinstance(entries, dict):
        entries = [{"id": id_, **_criterion(entry)} for id_, entry in entries.items()]
    if not isinstance(entries, list) or "criteria" not in fields:
        raise RedraftError(f"“{name}”, field “criteria”: list the criteria under it, each after a dash.")
    return {**fields, "criteria": [_criterion(entry) for entry in entries if entry]}


def _parsed(name: str, text: str) -> object:
    # JSON's surrogate pairs and tabs are no YAML.
    with suppress(ValueError, RecursionError):
        return json.loads(text, parse_int=str, parse_float=str)
    # Parsing is slow, so count the outermost entries first.
    if indents := Counter(regex.findall(r"^( *)- ", text, regex.MULTILINE)):
        check_count(name, indents[min(indents)])
    try:
        documents = [each for each in yaml.load_all(_respaced(text), _Loader) if each]
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise RedraftError(
            f"“{name}”{line}: {error.problem}. Check the indentation, and put text that holds a colon "
            "in quotation marks."
        ) from None
    except RecursionError:
        raise RedraftError(f"“{name}” has lists more than {NESTING} deep. Flatten them.") from None
    except yaml.YAMLError:
        raise RedraftError(f"“{name}” cannot be read as YAML. Save it again as plain text.") from None
    if len(documents) > 1:
        raise RedraftError(f"“{name}” holds several checklists, divided by “---”. Keep one in each file.")
    return documents[0] if documents else None


def _respaced(text: str) -> str:
    """Editors and web pages leave tabs and no-break spaces where YAML takes only spaces."""
    structural = r"(?m)^[\h-]+|(?<=^[\h-]*\w+:)\h|\h+$"
    return regex.sub(structural, lambda gap: gap[0].expandtabs(2).replace("\xa0", " "), text)


def _criterion(entry: object) -> Fields:
    if not isinstance(entry, dict):
        return {"question": entry}
    fields = _tidy(entry, _CRITERION_SYNONYMS)
    if len(entry) == 1 and not fields.keys() & Criterion.model_fields.keys():
        # "- Budget: is it itemised?" is a question that happens to hold a colon.
        [(before, after)] = entry.items()
        if before in KINDS:
            return {"rule": entry}  # It is then refused for lacking a question, and not put to the model.
        if isinstance(after, str):
            return {"question": f"{before}: {after}"}
    return fields


def _tidy(written: dict[Any, Any], synonyms: dict[str, str]) -> Fields:
    """The case and spacing of a field's name make no difference, and an empty field is as good as none."""
    fields = {regex.sub(r"[\s-]+", "_", str(key).strip().lower()): value for key, value in written.items()}
    return {
        synonyms[key] if key in synonyms and synonyms[key] not in fields else key: value
        for key, value in fields.items()
        if value not in (None, "")
    }
