"""What the fact guard catches on model-labelled cases.

    python -m benchmarks.guard [CASES.jsonl ...]

A case has `old` and `new` text, whether to `flag` it, the `fact` concerned, and perhaps `sources`.
"""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from benchmarks.intervals import share
from redraft import Flag, guard

CASES = Path(__file__).parent / "cases"


def on_the_fact(flags: Sequence[Flag], fact: str) -> bool:
    return any(flag.text in fact or fact in flag.text for flag in flags)


def accuracy(cases: Sequence[dict[str, Any]]) -> Iterator[str]:
    caught: list[bool] = []
    alarms: list[bool] = []
    placed: list[bool] = []
    for case in cases:
        flags = guard(case["old"], case["new"], case.get("sources", ()))
        (caught if case["flag"] else alarms).append(bool(flags))
        if flags and case["flag"]:
            placed.append(on_the_fact(flags, case["fact"]))
        if bool(flags) != case["flag"]:
            said = " ".join(flag.message for flag in flags) or f"missed “{case['fact']}”"
            click.echo(f"{case['id']} ({case['kind']}): {said}", err=True)
    return (share(sum(column), len(column)) for column in (caught, alarms, placed))


@click.command(help=__doc__)
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
def main(files: Sequence[Path]) -> None:
    click.echo(
        "| Cases | Caught (95% interval) | False alarms | Flag on the labelled words |\n|---|---|---|---|"
    )
    for path in files or sorted(CASES.glob("guard*.jsonl")):
        cases = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
        click.echo(f"| {path.name} | {' | '.join(accuracy(cases))} |")


if __name__ == "__main__":
    main()
