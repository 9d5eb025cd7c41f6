"""Bringing a workbook to the newest format, with no figure and no verdict changed."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from warchest.errors import WarchestError
from warchest.files.input_file import InputFile
from warchest.files.patch.drawn_columns import with_drawn_columns
from warchest.files.patch.drawn_sheet import with_drawn_sheet
from warchest.files.patch.moving import moved
from warchest.files.patch.patching import patched, with_sheet
from warchest.files.patch.references import Moves
from warchest.files.read.reader import Package, read_package
from warchest.files.workbook import Workbook, open_workbook
from warchest.referee.next_step import next_step, standing
from warchest.referee.upgrade_additions import Additions, additions
from warchest.referee.upgrade_edits import (
    blanks_to_write,
    format_edits,
    fresh_stamp,
    rulings_to_keep,
)
from warchest.sheets.actions import annotate
from warchest.sheets.annotate import flags
from warchest.sheets.check import Verdict, cause
from warchest.sheets.estimates import estimates_sheet
from warchest.sheets.live import live_formulas
from warchest.sheets.model.edits import SheetEdits
from warchest.sheets.model.headers import CHECKED_AS, LIVE_SHEET
from warchest.sheets.model.limits import UnreadableError
from warchest_rules.engine.game import FORMAT
from warchest_rules.text.wording import listed


@dataclass(frozen=True)
class Upgraded:
    """What `upgrade` did."""

    turn: int | str
    workbook: bytes | None
    """The new file, or None if nothing was missing."""
    changes: list[str]
    """A sentence for each."""
    summary: str
    """How the file stands now, and what to do next."""


def upgrade(file: InputFile) -> Upgraded:
    """Return the workbook in the newest format. Raise if its meaning might change."""
    before = open_workbook(file)
    if not before.package.can_be_patched:
        raise WarchestError(
            f"Warchest cannot edit {file.path}. Save it as an ordinary .xlsx in your spreadsheet "
            "program, and upgrade that."
        )
    verdict = before.verdict
    try:
        new = additions(before)
        if new.in_the_way:
            names = listed(what[0].lower() + what[1:] for what in new.in_the_way)
            raise WarchestError(f"Rename {names}: format {FORMAT} needs each such name for itself.")
        if verdict.game.format == FORMAT and not (new.sheets or new.columns):
            state = f"{file.path} already has format {FORMAT}, and lacks nothing. It is unchanged."
            return Upgraded(verdict.turn_label, None, [], f"{state} {_next(verdict, file.path)}")
        after = _upgraded(before, new)
        _require_same_verdict(verdict, after.verdict, new.renamed)
        _require_live(after.verdict, new.sheets)
    except WarchestError as error:
        why = str(error)
        if isinstance(error, UnreadableError):
            why = f"It could not be read in format {FORMAT}. {cause(error)}"
        raise WarchestError(f"{file.path} is not upgraded, and is unchanged. {why}") from None
    state = f"{file.path} now has format {FORMAT}, with the same figures as before."
    if verdict.game.format < FORMAT and not verdict.is_players_file:
        state += (
            " Handouts that are already out are still accepted. Players who use Warchest need "
            "this version for the next ones."
        )
    summary = f"{state} {_next(after.verdict, file.path)}"
    return Upgraded(verdict.turn_label, after.package.data, list(_changes(verdict, new)), summary)


def _upgraded(before: Workbook, new: Additions) -> Workbook:
    package, written = before.package, list[SheetEdits]()
    if new.columns:
        package = read_package(with_drawn_columns(package, new.donor, new.columns))
    if before.verdict.game.format < FORMAT:
        old = Workbook.of(package.data) if new.columns else before
        written = format_edits(old.verdict)
        package = read_package(patched(package, written))
    if new.renamed:
        package = _renamed(package, new.renamed)
    for name in new.empty_sheets:
        package = read_package(with_sheet(package, name))
    for name in new.sheets:
        package = read_package(with_drawn_sheet(package, new.donor, name))
    changed = {*new.sheets, *(edits.grid.name for edits in written), *new.renamed.values()}
    changed |= {
        table.grid.name
        for table, headers, drawn in new.columns
        if set(headers) & set(drawn.headers.inputs)
    }
    workbook = Workbook.of(package.data)
    if stamp := fresh_stamp(before.verdict, workbook.verdict):
        workbook = workbook.edited([stamp])
    return workbook.edited(list(_fresh_outputs(workbook.verdict, changed)))


def _renamed(package: Package, names: dict[str, str]) -> Package:
    """Rename nations' sheets. A live one can no longer take its name from its title."""
    package = read_package(moved(package, Moves(renamed=names), {}))
    all_edits = [SheetEdits(grid) for grid in package.grids if grid.name in names.values()]
    for edits in all_edits:
        for cell, formula in edits.grid.formulas.items():
            if (named := live_formulas.named(formula, edits.grid.name)) != formula:
                edits.formulas[cell] = named
    return read_package(patched(package, all_edits))


def _fresh_outputs(verdict: Verdict, changed: Collection[str]) -> Iterator[SheetEdits]:
    """Yield the edits that fill the new sheets, and flag the tables whose inputs have changed.

    Other flags stay, since those of a flagged copy say what only the master knows.
    """
    try:
        flags.refuse_to_overwrite(verdict)
    except WarchestError:
        changed = ()
    has_renamed = any(sheet in changed for sheet in verdict.nation_sheets)
    for edits in annotate(verdict):
        name = edits.grid.name
        table = verdict.book.tables.get(name)
        if name in verdict.nation_sheets or edits.grid.get(1, 1) == estimates_sheet.TITLE:
            if has_renamed and (table is None or CHECKED_AS in table.columns):
                yield edits
        elif table is None or (name in changed and CHECKED_AS in table.columns):
            yield edits
        else:
            yield SheetEdits(edits.grid, stored_results=edits.stored_results)


def _require_same_verdict(before: Verdict, after: Verdict, renamed: dict[str, str]) -> None:
    """Raise unless the upgraded workbook has the same errors, and every figure that it had.

    Only a plan's figures may change, where a stricter rule starts on the next turn.
    """

    def errors(verdict: Verdict, names: dict[str, str]) -> dict[object, str]:
        return {
            (f.rule, f.origin and (names.get(f.origin.sheet, f.origin.sheet), f.origin.row)): (
                f"{verdict.place(f)}: {f.message}" if f.origin else f.message
            )
            for f in verdict.errors
        }

    old, new = errors(before, renamed), errors(after, {})
    for key in (key for key in new if key not in old):
        raise WarchestError(f"In format {FORMAT} it would have a new error. {new[key]}")
    for key in (key for key in old if key not in new):
        raise WarchestError(f"Format {FORMAT} would hide an error, so fix it first. {old[key]}")
    kept = set(after.public_figures)
    stricter = (
        range(before.log.turn + 1, before.log.last_turn + 1) if rulings_to_keep(before) else ()
    )
    plans = set(map(before.game.calendar.label, stricter))
    for lost in (f for f in before.public_figures if f not in kept and f.turn not in plans):
        raise WarchestError(
            f"In format {FORMAT}, {lost.nation}'s {lost.name} on turn {lost.turn} would change. "
            "Please report this, with the file. It still works as it is."
        )


def _require_live(after: Verdict, sheets: list[str]) -> None:
    """Raise if the workbook has live formulas that would not see a new table."""
    grids = after.book.grids
    if not any("WC_TABLE(" in text.upper() for grid in grids for text in grid.formulas.values()):
        return
    lists = (grid for grid in grids if grid.get(1, 1) == live_formulas.TITLE)
    gathered = {sheet for grid in lists for _, sheet in live_formulas.references(grid)}
    if unseen := [name for name in sheets if name in after.book.tables and name not in gathered]:
        raise WarchestError(
            f"Its live formulas would not see {listed(unseen)}, since the hidden sheet "
            f"{LIVE_SHEET} is missing or full. Copy its tables into a workbook from "
            "warchest new --live instead."
        )


def _changes(before: Verdict, new: Additions) -> Iterator[str]:
    for old, name in new.renamed.items():
        yield f"Renamed the sheet of the nation {before.nation_sheets[old]} to {name}."
    yield from (f"Added the sheet {name}." for name in (*new.sheets, *new.empty_sheets))
    for table, headers, _ in new.columns:
        yield from (f"Added the column {header} to {table.grid.name}." for header in headers)
    for (sheet, row), header, value in blanks_to_write(before):
        yield f"Wrote {value} under {header} in row {row} of {sheet}, as its blank meant."
    for record in rulings_to_keep(before):
        start = f" from turn {record['From turn']}" if "From turn" in record else ""
        yield f"Set {record['Setting']} to {record['Value']}{start}."


def _next(verdict: Verdict, path: str) -> str:
    if verdict.is_players_file:
        return "Next: type your orders, and send the file to the referee as usual."
    return f"{standing(verdict)} {next_step(verdict, path)}"
