"""The referee's folder in a simulated campaign."""

import shutil
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from unittest.mock import patch

from simulation.files import command, edited, plain_sheets, read
from warchest.files.patch.patching import patched
from warchest.sheets.model.edits import SheetEdits
from warchest.sheets.model.headers import EVENTS_SHEET
from warchest.sheets.model.record_cells import Record
from warchest.template.contents import Contents
from warchest.template.workbook import unchecked_workbook


@dataclass
class Desk:
    """The master, and the folders of handouts, submissions and flagged copies."""

    folder: Path
    random: Random
    counts: Counter[str]
    forms: dict[str, bool] = field(default_factory=dict)
    """The nations whose handouts are drawn in full on this turn, and whether they are live."""

    def __post_init__(self) -> None:
        self.master, self.out = self.folder / "master.xlsx", self.folder / "out"
        self.inbox, self.flagged = self.folder / "inbox", self.folder / "flagged"

    def copy(self, name: str = "other") -> "Desk":
        """Return a second desk with the same master and inbox."""
        other = Desk(emptied(self.folder / name), self.random, self.counts, self.forms)
        shutil.copy(self.master, other.master)
        shutil.copytree(self.inbox, other.inbox)
        return other

    def record(self, events: list[Record]) -> None:
        """Type events. Then clear any that leave the position unsure, as a referee would."""
        if events:
            self.master.write_bytes(edited(read(self.master), EVENTS_SHEET, events))
        while setup_errors := (workbook := read(self.master)).verdict.setup_errors:
            assert all(f.origin and f.origin.sheet == EVENTS_SHEET for f in setup_errors), (
                setup_errors
            )
            self.master.write_bytes(
                edited(workbook, EVENTS_SHEET, [], (f.origin for f in setup_errors))
            )

    def fight(self) -> None:
        """List the turn's battles, and type random Survivors."""
        command("battles", self.master)
        workbook = read(self.master)
        if (table := workbook.verdict.battles_table) is None:
            return
        edits, now = SheetEdits(table.grid), workbook.verdict.turn_label
        for line in (line for line in table.lines if line.cells["Turn"] == now):
            qty = int(str(line.cells["Qty"]))
            survivors = self.random.choice([0, qty, self.random.randint(0, qty)])
            edits.write(line.origin.row, table.columns["Survivors"], survivors)
            self.counts["rows of Battles fought"] += 1
        self.master.write_bytes(patched(workbook.package, [edits]))
        self.record([])

    def hand_out(self, only: str | None = None) -> None:
        """Run `handout`. The nations that are not in `forms` get only their tables."""
        with patch("warchest.usecases.handing_out.unchecked_workbook", self._draw):
            command(
                "handout", self.master, emptied(self.out), *(["--nation", only] if only else [])
            )

    def _draw(self, contents: Contents, *_: object) -> bytes:
        self.counts["handouts"] += 1
        if (is_live := self.forms.get(str(contents.player))) is None:
            return plain_sheets(contents)
        self.counts["handouts drawn in full"] += 1
        return unchecked_workbook(contents, is_live)


def emptied(folder: Path) -> Path:
    """Return the folder, made anew with nothing in it."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder
