"""The numbers that people type before a requirement: "3.", "(b)", "4.2.1", "SEC-01"."""

import regex

_LABEL = regex.compile(
    r"""(?: [(\[](?P<label>\d{1,3}|[a-zA-Z]|[ivx]{1,4}|\p{Lu}{1,6}[-_.]?\d{1,4}(?:\.\d+)*)[)\]][.:]?\s*
          | (?P<label>(?:\p{Lu}\.?)?\d{1,3}(?:\.\d{1,3})+)(?:[.):]\s*|\s+(?!\p{Ll}))(?!\d)
          | \#?(?P<label>\d{1,4})(?:\.?\)\s*|[.:](?:\s+|(?=\p{L}))|[、．]\s*|\s[-–—]\s)
          | (?P<label>[a-zA-Z]|[ivx]{1,4}|[IVX]{1,4})[.)]\s+
          | (?P<label>\p{Lu}{1,6}(?:-\p{Lu}{1,6})?[-_.]\d{1,4}(?:\.\d+)*)(?:[.):]\s*|\s+(?!\p{Ll}))
          | (?P<label>\p{Lu}{1,3}\d{1,3})(?:[.):]\s+|\s+(?!\p{Ll}))
        )(?:[-–—]\s+)?(?=\S)""",
    regex.VERBOSE,
)


def numbered(text: str) -> tuple[str, str]:
    """The label that a line opens with, if any, and the rest."""
    match = _LABEL.match(text)
    return (match["label"], text[match.end() :]) if match else ("", text)
