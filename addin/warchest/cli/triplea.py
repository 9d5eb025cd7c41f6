"""The command that makes a workbook from a TripleA game file."""

from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from warchest.cli.arguments import Live, NewWorkbook
from warchest.cli.terminal import say
from warchest.disk.reading import on_disk
from warchest.disk.saving import save_new
from warchest.usecases import importing


def import_triplea(
    xml: Annotated[Path, typer.Argument(help="The .xml in the games folder of a TripleA map.")],
    out: NewWorkbook,
    live: Live = False,
    own_rules: Annotated[
        bool,
        typer.Option(
            "--own-rules",
            help="Play by the map's own capacities, prices, capitals, resources and objectives.",
        ),
    ] = False,
) -> None:
    """Make a Concurrent_AA workbook from a TripleA game, and list what it could not take over."""
    imported = importing.import_triplea(on_disk(xml), out.name, live, own_rules)
    save_new(out, imported.data)
    for heading, lines in imported.remarks.items():
        say((heading, "bold"))
        for line in lines:
            say(f"  {line}")
    if imported.all_losses:
        say(f"The whole list is in {_save_list(out, imported.all_losses)}.", aside=True)
    rows = ", ".join(f"{sheet} {number}" for sheet, number in imported.row_counts.items())
    say(f"Made {out}. Rows: {rows}.", aside=True)


def _save_list(workbook: Path, lines: list[str]) -> Path:
    """Write the lines to a new text file beside the workbook, and return its path."""
    endings = ("" if number == 1 else f"-{number}" for number in count(1))
    paths = (workbook.with_name(f"{workbook.stem}-left-out{ending}.txt") for ending in endings)
    path = next(path for path in paths if not path.exists())
    save_new(path, "".join(f"{line}\n" for line in lines).encode())
    return path
