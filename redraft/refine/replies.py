"""Getting the text out of a reply that has chatter, fences or labels around it."""

import json
import re
from contextlib import suppress

from redraft.text.align import paragraphs
from redraft.text.guard.references import bare

_FENCED = re.compile(r"^(`{3,}|~{3,})[^`\n]*\n(.*)\n\1[ \t]*$", re.MULTILINE | re.DOTALL)
_TAGGED = re.compile(r"<(passage|proposal|draft|document|text|new_text|revised|answer)>(.*)</\1>", re.DOTALL)
_TEXT = (
    r"(?:version|text|paragraph|passage|sentence|proposal|draft|document|section|rewrite|revision|wording)"
)
_REVISED = (
    r"(?:revised|rewritten|updated|edited|new|improved|corrected|shortened|shorter|final|complete|full)"
)
_OPENING = re.compile(
    rf"""\s*(?:(?:sure|certainly|of\ course|okay|ok|absolutely|got\ it|understood)(?:[.!]+|,(?=\ here))\s+)?
    (?: (?:here(?:['’]s|\ is|\ are) | below\ is
          | i(?:['’]ve|\ have)\ (?:revised|rewritten|made|updated|applied|edited))
        \b[^\n:]{{0,200}}?\b(?:{_TEXT}|fix|change|edit|{_REVISED})[^\n:]{{0,200}}(?::|\.[ \t]*\n)
      | (?:hier\ ist|voici|aquí\ (?:está|tienes))\b[^\n:]{{0,80}}(?:text|versi[oó]n|fassung)[^\n:]{{0,80}}:
      | [*_\#\ ]*(?:{_REVISED}\ {_TEXT}|revised|rewritten|rewrite)[*_]*\ ?:[*_]*
    )?\s*""",
    re.IGNORECASE | re.VERBOSE,
)
# Only talk of the editing: "Let us know if Tuesday suits you" is the proposal's own.
_CLOSING = re.compile(
    rf"""[*_\#(\s]*(?:
        (?:please\ )?let\ me\ know\ if\b.*\b(?:changes|edits|adjust|revis|tweak|anything\ else|further)
      | (?:i\ )?hope\ (?:this|that)\ helps | would\ you\ like\ me\ to\ (?:make|adjust|revise|shorten|change)
      | (?:summary\ of\ (?:the\ )?changes|changes\ made|key\ changes|what\ (?:i\ )?changed|explanation
          | word\ count)[*_]*:
      | (?:note:\ )?i(?:['’]ve|\ have)?\ (?:changed|replaced|removed|kept|left|rewrote|revised|shortened)\b.*
        \b(?:{_TEXT}|as\ (?:you\ )?(?:asked|requested)|unchanged)
      | this\ (?:{_REVISED}\ {_TEXT}|revision|rewrite)\ | \d+\ (?:words|characters)\)\W*$ )""",
    re.IGNORECASE | re.VERBOSE,
)
_RULE = re.compile(r"\A\s*-{3,}\s*\n|\n\s*-{3,}\s*\Z")
_REFUSAL = re.compile(
    r"""(?:(?:i['’]m\ |i\ am\ )?sorry,?\ (?:but\ )?|unfortunately,\ )?
        (?:as\ an\ ai\b|i(?:\ can(?:not|['’]t)|['’]m\ unable\ to|\ am\ unable\ to|\ won['’]t)
           \ (?:help|assist|comply|fulfil|do\ that|rewrite|make\ (?:this|that)|provide\ th))""",
    re.IGNORECASE | re.VERBOSE,
)
_REMARK = re.compile(
    rf"""[\W_]*(?:(?:yes|no|ok|okay|n/?a|none|done|unchanged)[\W_]*$
      | no\ (?:further\ |more\ )?(?:change|edit|revision|refinement|improvement)s?(?:\ (?:is|are|were))?
        (?:\ (?:needed|necessary|required|made))?(?:\ here)?\ ?(?:[.!;:,—–]|$)
      | (?:there\ is\ |i\ (?:have|see|found)\ )?nothing\ (?:left\ |more\ )?to\ (?:change|improve|fix)[.!]
      | (?:(?:it|this|that|everything)\ )?looks\ (?:good|fine|great)\b
      | (?:the|this|your)\ {_TEXT}\ (?:is\ already|already\ (?:meets|reads)|needs\ no|looks\ (?:good|fine)
          | is\ (?:fine|good)\ as|does\ not\ need) )""",
    re.IGNORECASE | re.VERBOSE,
)
# A cell may well become "Yes" or "N/A".
_LONGEST_CELL_WORDS = 5
_LONGEST_REMARK_WORDS = 60
_PROMPT_TAG = re.compile(r"</?(?:passage|text_before|text_after|new_text_goes_here|draft|brief)/?>")
_ASKING = re.compile(r"^[*_ ]*question ?(\d{0,3})[*_]*:[*_]*\s*(\S.*)", re.IGNORECASE | re.MULTILINE)
_FOR_A_FACT = re.compile(
    r"""(?:what|which|who|when|how\ m(?:uch|any)|do\ you
          | (?:could|can)\ you\ (?:please\ )?(?:provide|tell|give|share|confirm|supply))
        \b[^\n.!]*\?""",
    re.IGNORECASE | re.VERBOSE,
)
_QUOTES = {'"': '"', "“": "”", "„": "“", "«": "»"}
# More text than this around a fence is no chatter: the fence is then part of the text.
_CHATTER_SHARE = 0.5


def unwrapped(reply: str, original: str) -> str:
    """The text that the reply gives for the original. Nothing that the original has is taken for chatter."""
    text = _from_json(reply.replace("\r\n", "\n").strip(), original)
    text = _without_chatter(_without_fence(text, original), original)
    if (tagged := _TAGGED.search(text)) and f"<{tagged[1]}>" not in original:
        text = tagged[2].strip()
    inner, closing = text[1:-1], _QUOTES.get(text[:1])
    in_quotes = closing and len(text) > 1 and text.endswith(closing) and closing not in inner
    return inner.strip() if in_quotes and original.lstrip()[:1] not in _QUOTES else text


def questions_in(reply: str, original: str) -> tuple[list[tuple[int | None, str]], str]:
    """What the model asks the editor, each with the number of its fix, and the rest of the reply."""
    if _ASKING.search(original):
        return [], reply
    asked = [(int(number) if number else None, text.strip()) for number, text in _ASKING.findall(reply)]
    return asked, _ASKING.sub("", reply).strip()


def is_only_a_question(text: str, original: str) -> bool:
    return bool(_FOR_A_FACT.fullmatch(text)) and "?" not in original


def is_talk(text: str, original: str) -> bool:
    """Whether it is a refusal, a remark such as "No changes needed", or our own prompt, in place of text."""
    if any(tag not in original for tag in _PROMPT_TAG.findall(text)):
        return True
    if _REFUSAL.match(text):
        return not _REFUSAL.search(original)
    brief = len(text.split()) <= _LONGEST_REMARK_WORDS and len(original.split()) > _LONGEST_CELL_WORDS
    return brief and bool(_REMARK.match(text)) and not _REMARK.match(original)


def _from_json(reply: str, original: str) -> str:
    """Some models answer everything as an object with the text in it."""
    body = fenced[2] if (fenced := _FENCED.fullmatch(reply)) else reply
    if body.startswith("{") and not original.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            fields = json.loads(body)
            if isinstance(question := fields.get("question"), str) and question:
                return f"Question: {question}"
            texts = (text for key, text in fields.items() if re.search("text|new|revis|rewrit|passage", key))
            return next((text for text in texts if isinstance(text, str)), "").strip()
    return reply


def _without_fence(text: str, original: str) -> str:
    fenced = _FENCED.search(text)
    if not fenced:
        return text
    outside = paragraphs(f"{text[: fenced.start()]}\n\n{text[fenced.end() :]}")
    own = bare(original)
    if any(bare(paragraph).strip() and bare(paragraph) in own for paragraph in outside):
        return text
    marks = re.findall(r"(?m)^(?:```|~~~)", text)
    wraps = len(marks) > len(re.findall(r"(?m)^(?:```|~~~)", original))
    talk = len(fenced[2]) > _CHATTER_SHARE * len(text) or text[: fenced.start()].rstrip().endswith(":")
    return fenced[2].strip() if wraps and talk else text


def _without_chatter(text: str, original: str) -> str:
    own = bare(original)
    opening = _OPENING.match(text)
    if opening and bare(opening[0]) not in own:
        text = text[opening.end() :]
    pieces = re.split(r"(\n\s*\n)", text)
    for index in range(2, len(pieces), 2):
        if _CLOSING.match(pieces[index]) and bare(pieces[index])[:30] not in own:
            text = "".join(pieces[:index])
            break
    return _RULE.sub("", text.strip()).strip()
