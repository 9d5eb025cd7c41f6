"""Judging a workbook with a draft typed in, edit after edit, and saving it with that draft."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from warchest.errors import WarchestError
from warchest.files.read.reader import Package, read_package
from warchest.files.workbook import Workbook
from warchest.sheets.annotate import flags
from warchest.sheets.check import Judge, Verdict, cause
from warchest.sheets.model.edits import SheetEdits
from warchest.sheets.model.grid import Grid
from warchest.sheets.model.limits import UnreadableError, check_rows
from warchest.sheets.parse.formats import newest
from warchest.sheets.parse.tables import SheetTable, find_table
from warchest.usecases.editable_sheets import (
    EditableSheet,
    editable_sheets,
    fixed_sheets,
    orders_sheet,
)
from warchest.usecases.retired_sheets import retired, to_retire
from warchest.usecases.typed_cells import Texts, TypedTable, text_of, typed_in
from warchest_rules.text.wording import counted, listed

Draft = Mapping[str, Texts]
"""What has been typed since a workbook was opened, by sheet."""


@dataclass(frozen=True)
class Drafted:
    """A workbook with a draft typed in."""

    typed: Mapping[str, TypedTable]
    """The tables that the draft changes."""
    latest: Verdict
    """Its verdict or, if it is unreadable, that of the last draft which was not."""
    error: UnreadableError | None = None
    retired: Sequence[SheetTable] = ()
    """The empty tables of the nations that the draft removes. The verdict is without them."""

    @property
    def verdict(self) -> Verdict:
        if self.error:
            raise WarchestError(f"Fix this first. {cause(self.error)}")
        return self.latest


class Drafting:
    """An open workbook. A draft makes new grids of only the sheets on which it has changed."""

    def __init__(self, workbook: Workbook) -> None:
        self.workbook = workbook
        self.sheets = editable_sheets(workbook.verdict)
        self._grids = {grid.name: grid for grid in workbook.package.grids}
        self._judge = Judge()
        self._donors: dict[str, Package] = {}
        self._draft: Draft = {}
        self._drafted = Drafted({}, workbook.verdict)

    def drafted(self, draft: Draft) -> Drafted:
        """Type a draft in, and judge it. Raise if one of its texts cannot go into its cell."""
        if draft == self._draft:
            return self._drafted
        check_rows(sum(map(len, draft.values())))
        typed = {}
        for name, texts in draft.items():
            table = self._drafted.typed.get(name) if texts == self._draft.get(name) else None
            table = table or typed_in(self._sheet(name), self.table(name), texts)
            if table.edits.cells:
                typed[name] = table
        try:
            drafted = self._judged(typed)
        except UnreadableError as error:
            drafted = Drafted(typed, self._drafted.latest, error)
        self._draft, self._drafted = draft, drafted
        return drafted

    def _judged(self, typed: Mapping[str, TypedTable]) -> Drafted:
        tables = {name: each.table for name, each in typed.items()}
        grids = self._grids | {name: table.grid for name, table in tables.items()}
        verdict = self._judge(list(grids.values()))
        before = {t.grid.name: t for t in self.workbook.verdict.order_tables.values()}
        if unused := to_retire(verdict, before | tables):
            names = {table.grid.name for table in unused}
            verdict = self._judge([grid for grid in grids.values() if grid.name not in names])
        return Drafted(typed, verdict, retired=unused)

    def table(self, name: str) -> SheetTable:
        """Return a table without the draft. One that is absent is as a new workbook has it."""
        if table := self.workbook.verdict.book.tables.get(name):
            return table
        grid, expected = self._grids.get(name) or self._drawn(name), self._sheet(name).headers
        return find_table(grid, expected) or SheetTable(grid, expected, 1, {})

    def saved(self, draft: Draft) -> tuple[bytes, list[str]]:
        """Return the workbook with a draft and fresh flags, and what its user should know."""
        from warchest.sheets.actions import clear

        drafted = self.drafted(draft)
        workbook, remarks = self._with_cells(drafted), []
        if names := listed(table.grid.name for table in drafted.retired):
            workbook = Workbook.of(retired(workbook.package, drafted.retired).data)
            remarks.append(f"Nations no longer has {names}. Each such sheet is now called Unused.")
        try:
            flags.refuse_to_overwrite(workbook.verdict)
        except WarchestError as error:
            data = workbook.edited(clear(workbook.verdict)).package.data
            return data, [*remarks, f"Your changes are saved, but without flags. {error}"]
        data, formulas = workbook.flagged()
        cells = counted(len(formulas), "output cell")
        kept = (f"Your formula stays in {cells}, such as {first}." for first in formulas[:1])
        return data, [*remarks, *kept]

    def _with_cells(self, drafted: Drafted) -> Workbook:
        """Return the file with the draft's sheets and cells, read back and judged afresh."""
        from warchest.files.patch.drawn_sheet import with_drawn_sheet
        from warchest.files.patch.patching import patched

        verdict, package = drafted.verdict, self.workbook.package
        if not drafted.typed:
            return self.workbook
        for name in (name for name in drafted.typed if name not in self._grids):
            package = read_package(with_drawn_sheet(package, self._donors[name], name))
        grids = {grid.name: grid for grid in package.grids}
        edits = [replace(each.edits, grid=grids[name]) for name, each in drafted.typed.items()]
        workbook = Workbook.of(patched(package, edits, verdict))
        as_texts = _numbers_shown_as_dates(workbook.package, edits)
        return workbook.edited(as_texts) if as_texts else workbook

    def _sheet(self, name: str) -> EditableSheet:
        """Return what a sheet may hold. A draft may add a nation, or change the format."""
        if name in self.sheets:
            return self.sheets[name]
        game = self.workbook.verdict.game
        fixed = (sheet for sheet in fixed_sheets(newest(game)) if sheet.name == name)
        return next(fixed, None) or orders_sheet(game, name, None)

    def _drawn(self, name: str) -> Grid:
        """Return an absent sheet as a donor workbook has it, from which saving copies it."""
        if name not in self._donors:
            from warchest.usecases.new_sheets import donor_of

            self._donors[name] = donor_of(self._sheet(name), self.workbook.verdict)
        return next(grid for grid in self._donors[name].grids if grid.name == name)


def _numbers_shown_as_dates(saved: Package, written: list[SheetEdits]) -> list[SheetEdits]:
    """Return edits that write numbers as texts, in the cells whose format has made them dates."""
    grids, all_edits = {grid.name: grid for grid in saved.grids}, []
    for edits in written:
        grid = grids[edits.grid.name]
        changed = ((cell, new) for cell, new in edits.cells.items() if grid.get(*cell) != new)
        all_edits.append(SheetEdits(grid, {cell: text_of(new) or None for cell, new in changed}))
    return [edits for edits in all_edits if edits.cells]
