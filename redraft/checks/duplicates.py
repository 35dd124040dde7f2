"""Criteria that ask nearly the same thing, and so would count one fault twice."""

from collections.abc import Sequence
from itertools import combinations

import regex
from rapidfuzz.distance import Indel

from redraft.checks.checklist import Criterion

THRESHOLD = 0.7

# Short questions share most of their words: "Does it state the price?", "Does it state the date?".
_FRAME = frozenset(
    regex.findall(
        r"\w+", "does do is are it its the a an of to proposal response draft document meet this requirement"
    )
)


def near_duplicates(criteria: Sequence[Criterion]) -> dict[str, Criterion]:
    """For the id of each criterion that repeats an earlier one, that earlier one.

    Likeness is ROUGE-L's F-measure on words, which is what the normalised Indel similarity computes.
    """
    worded = [(criterion, _words(criterion.question)) for criterion in criteria]
    found: dict[str, Criterion] = {}
    for (earlier, words), (later, other) in combinations(worded, 2):
        if Indel.normalized_similarity(words, other) >= THRESHOLD and _alike(earlier, later):
            found.setdefault(later.id, earlier)
    return found


def _words(question: str) -> list[str]:
    words = regex.findall(r"\p{Han}|[^\W\p{Han}]+", question.casefold())
    return [word for word in words if word not in _FRAME] or words


def _alike(one: Criterion, other: Criterion) -> bool:
    return one.section == other.section and (one.rule == other.rule or not (one.rule and other.rule))
