"""Prompts are Jinja text files in a package's `prompts` folder, with one block for each message."""

from dataclasses import dataclass
from functools import cache

import jinja2


@dataclass(frozen=True, slots=True)
class Prompt:
    purpose: str
    """The file's name, for the call log."""
    user: str
    system: str = ""
    material: str = ""
    """The long part that several calls share. It goes before `user`, so that providers can cache it."""
    prefill: str = ""
    """The start of the reply. Only the built-in model is given it."""
    examples: str = ""
    """Worked examples, with blank lines between. Each is an earlier turn, and its last line the reply."""

    @property
    def exchanges(self) -> list[tuple[str, str]]:
        """What was asked and replied in each example."""
        return [example.rpartition("\n")[::2] for example in self.examples.split("\n\n") if example]


def prompt(package: str, name: str, **values: object) -> Prompt:
    """Fill in `prompts/NAME.txt`, whose blocks are named after the fields of `Prompt`."""
    template = _environment(package).get_template(f"{name}.txt")
    context = template.new_context(values)
    return Prompt(name, **{part: "".join(block(context)).strip() for part, block in template.blocks.items()})


@cache
def _environment(package: str) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader(package, "prompts"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
