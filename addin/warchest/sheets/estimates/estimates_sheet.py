"""Rewriting the hidden Estimates sheet, and the formulas on each nation's sheet that show it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from warchest.sheets.annotate import flag_styles
from warchest.sheets.annotate.dashboard_layout import STATUS, DashboardLayout
from warchest.sheets.check import Verdict
from warchest.sheets.estimates import doubts, status_formulas
from warchest.sheets.estimates.block import (
    NOW,
    PAST,
    PLAN,
    Column,
    EstimateBlock,
    PriceColumns,
    Summary,
)
from warchest.sheets.estimates.price_lookup import PriceLookup, as_key
from warchest.sheets.estimates.row_formulas import row_formulas
from warchest.sheets.estimates.subtotals import Subtotals
from warchest.sheets.model.edits import Output, SheetEdits
from warchest.sheets.model.formula_text import absolute_range, in_quotes, on_sheet
from warchest.sheets.model.grid import (
    LAST_ROW,
    Area,
    Cell,
    Grid,
    absolute_address,
    address,
    plain_number,
)
from warchest.sheets.model.headers import ESTIMATE
from warchest.sheets.model.limits import check_formulas
from warchest.sheets.parse.cells import CellError, CellReader
from warchest.sheets.parse.tables import SheetTable
from warchest_rules.collect import grouped
from warchest_rules.engine.replay import Replay, resume
from warchest_rules.mechanics.menus import menus, net_costs, quotes
from warchest_rules.model.columns import TurnName
from warchest_rules.model.transfers import Expect, Transfer

TITLE = "This turn's prices, and the formulas that look them up. Each check rewrites this sheet."
_SPARE_ROWS = 40
_MOST_ROWS = 250
# For all nations together. With more, the workbook could pass the limits on what Warchest reads.
_MOST_FORMULA_ROWS = 8_000
_MOST_PRICES = 60_000
_MOST_KEY_CHARACTERS = 20_000_000
_TURNS_KNOWN = 12
_NO_MENU = "this game lists no prices for it."
_TOO_MANY = "this workbook has too many prices to list."


def refresh(checked: Verdict, grid: Grid, sheets: Mapping[str, SheetEdits]) -> SheetEdits:
    """Return the edits to the hidden sheet, and add those for the nations' sheets to `sheets`."""
    # Plans are left out, since a game's menus look at the position that the replay ends in.
    log = replace(checked.log, last_turn=checked.log.turn)
    played = resume(checked.game, log)
    verdict = replace(checked, log=log, results=played.results)
    columns, turns = PriceColumns(verdict.game.resources), _turn_spellings(verdict)
    values: dict[Cell, Output] = {}
    for row, (spelling, when) in enumerate(turns.items(), 2):
        values |= {(row, columns.key): f"{spelling}|", (row, columns.key + 1): when}
    turn_list = absolute_range(Area(2, columns.key, len(turns) + 1, columns.key + 1))

    top, blocks = len(turns) + 3, {}
    tables = {n: table for n, table in verdict.order_tables.items() if ESTIMATE in table.columns}
    rows = _share_out({n: _rows_to_estimate(verdict, table) for n, table in tables.items()})
    for nation, prices in _price_lists(verdict, played, tables, rows).items():
        estimated = rows[nation][: 0 if prices.why_empty else None]
        blocks[nation] = EstimateBlock(tables[nation], estimated, prices, columns, top, turn_list)
        top += blocks[nation].height

    formulas: dict[Cell, str] = {}
    subtotals = Subtotals(top)
    for nation, block in blocks.items():
        values |= _block_values(verdict, nation, block)
        formulas |= row_formulas(block, subtotals)
        formulas |= status_formulas.summary_formulas(checked, nation, blocks, subtotals)
        _show_estimates(verdict, block, grid.name, sheets[block.table.grid.name])
    formulas |= subtotals.formulas
    check_formulas(grid.name, formulas)  # Now, before a running host has written anything.

    # Whole rectangles, so that a host can write each in one go.
    edits = SheetEdits(grid)
    with_formulas = (row for row, _ in (*subtotals.formulas, *grid.formulas))
    used = sorted({*range(top), *grid.rows, *with_formulas} - {0, 1})
    formula_columns = [*range(1, columns.key), *[columns.doubts] * columns.has_several]
    edits.formulas = {(r, c): formulas.get((r, c)) for r in used for c in formula_columns}
    price_columns = range(columns.key, columns.concerns + columns.has_several)
    # A new resource moves the columns, so any old cell may hold the wrong kind of thing.
    old = ((r, c) for r in used for c in grid.rows.get(r, ()))
    edits.cells = {c: None for c in old if c not in edits.formulas or c not in grid.formulas}
    edits.cells |= {c: None for c in grid.formulas if c[0] > 1 and c not in edits.formulas}
    edits.cells |= {(r, c): values.get((r, c)) for r in used for c in price_columns}
    return edits


def _price_lists(
    verdict: Verdict, played: Replay, tables: Mapping[str, SheetTable], rows: Mapping[str, range]
) -> dict[str, PriceLookup]:
    """Return each nation's prices. If they are too many, no nation gets any: allies share them."""
    offered = menus(played, verdict.log.setup, tables.keys() - verdict.results.unknown)
    offers = (offer for menu in offered.values() for offer in menu.offers)
    quoted = grouped(quotes(verdict.game, verdict.log, offers), lambda q: q.offer.order.nation)
    lists = dict.fromkeys(tables, PriceLookup(verdict, why_empty=_NO_MENU))
    for nation in tables.keys() & verdict.results.unknown:
        lists[nation] = PriceLookup(verdict, why_empty="this nation's balances are unknown.")
    for nation, menu in offered.items():
        lists[nation] = PriceLookup(verdict, menu, quoted.get(nation, ()))
        lists[nation].add_typed_rows(tables[nation], rows[nation])
        if len(verdict.game.resources) > 1:
            lists[nation].add_unrecognised()
    keys = [key for prices in lists.values() for key in prices.rows]
    if len(keys) > _MOST_PRICES or sum(map(len, keys)) > _MOST_KEY_CHARACTERS:
        return dict.fromkeys(tables, PriceLookup(verdict, why_empty=_TOO_MANY))
    return lists


def _turn_spellings(verdict: Verdict) -> dict[str, str]:
    """Return PAST, NOW or PLAN for the turns near this one, and for all that are typed."""
    log, calendar = verdict.log, verdict.game.calendar
    near = range(log.turn - _TURNS_KNOWN, log.turn + _TURNS_KNOWN)
    turns = {as_key(calendar.label(turn)): turn for turn in near}
    turns[as_key(verdict.settings.turn_line.cells["Value"])] = verdict.settings.turn
    reader = CellReader(calendar, verdict.vocabularies)
    tables = verdict.order_tables.values()
    for typed in dict.fromkeys(line.cells.get("Turn", "") for t in tables for line in t.lines):
        with suppress(CellError):
            turns.setdefault(as_key(typed), reader.read(typed, TurnName()))
    return {
        spelling: NOW if turn == log.turn else PAST if turn < log.turn else PLAN
        for spelling, turn in turns.items()
        if turn >= log.first_turn
    }


def _rows_to_estimate(verdict: Verdict, table: SheetTable) -> range:
    """Return the rows from below the past turns' orders to some way below the last order."""
    start = table.header_row + 1
    for line in table.lines:
        entry = verdict.entry_rows.get(line.origin)
        if entry and entry.turn == verdict.log.turn:
            break
        if entry and entry.turn is not None and entry.turn < verdict.log.turn:
            start = line.origin.row + 1
    end = max([start, *(line.origin.row + 1 for line in table.lines)]) + _SPARE_ROWS
    return range(start, min(end, LAST_ROW + 1))


def _share_out(wanted: Mapping[str, range]) -> dict[str, range]:
    """Return the rows that each nation gets formulas for. The longest ranges are cut first."""
    most = _MOST_ROWS
    while sum(len(rows[:most]) for rows in wanted.values()) > _MOST_FORMULA_ROWS:
        most -= 1
    return {nation: rows[:most] for nation, rows in wanted.items()}


def _block_values(verdict: Verdict, nation: str, block: EstimateBlock) -> dict[Cell, Output]:
    """Return the cells of a block that are no formulas: its opening balances and its price list."""
    columns = block.columns
    values: dict[Cell, Output] = {(block.top, columns.key): nation}
    for resource, amount in _opening_balances(verdict, nation).items():
        values[block.top, columns.costs[resource]] = amount
    concerns = doubts.concerns(block.prices, columns.resources) if columns.has_several else {}
    for row, (key, price) in enumerate(block.prices.rows.items(), block.top + 1):
        values[row, columns.concerns] = concerns.get(key)
        values[row, columns.key], values[row, columns.places] = key, price.places
        values[row, columns.is_single] = 1 if price.offer and price.offer.is_single else None
        values[row, columns.affects] = "".join(price.affects) or None
        values |= {(row, columns.costs[r]): plain_number(n) for r, n in price.cost.items() if n}
    return values


def _opening_balances(verdict: Verdict, nation: str) -> dict[str, int | float]:
    """Return what is available before the nation's own transfers and those that it expects."""
    turn = verdict.log.turn
    values = {r: verdict.value(nation, turn, f"{r} available") for r in verdict.game.resources}
    amounts = {r: value for r, value in values.items() if not isinstance(value, str)}
    own = (o for o in verdict.log.orders if (o.nation, o.turn) == (nation, turn))
    moved = (order for order in own if isinstance(order, Transfer | Expect))
    for cost in net_costs(verdict.results, moved).values():
        amounts |= {r: amounts[r] + n for r, n in cost.items() if r in amounts}
    return amounts


def _show_estimates(verdict: Verdict, block: EstimateBlock, sheet: str, edits: SheetEdits) -> None:
    """Write the formulas on the nation's sheet, except into cells that the player has used."""
    table, grid, there = block.table, block.table.grid, on_sheet(sheet)
    column, layout = table.columns[ESTIMATE], DashboardLayout.of(verdict.game, table)
    status_cell = (layout.lines.get(STATUS, (1, 0))[0], column)
    status = there + block.cell(Summary.STATUS)

    def shown(formula: str) -> str:
        # A copy of this sheet has the same formulas, which read the original until the next check.
        return f'IFERROR(IF({absolute_address(*status_cell)}={status},{formula},""),"")'

    position = f"MAX(1,ROW()-{there}{block.cell(Summary.OFFSET)})"
    in_row = shown(f'INDEX({there}{block.formula_range(Column.SHOWN)},{position})&""')
    wanted = {(row, column): in_row for row in block.rows}
    balances = [layout.balances.get(f"{resource} Left") for resource in verdict.game.resources]
    for line, cell in enumerate(balances, Summary.LEFT):
        wanted |= {(cell[0], column): shown(there + block.cell(line))} if cell else {}
    if (
        below := max((cell[0] + 1 for cell in balances if cell), default=LAST_ROW)
    ) < table.header_row:
        # A resource that was added after the sheet was drawn has no row of its own.
        named = enumerate(zip(verdict.game.resources, balances, strict=True), Summary.LEFT)
        left = (
            f"{there}{block.cell(n)}&{in_quotes(f' {r} left. ')}"
            for n, (r, cell) in named
            if not cell
        )
        wanted[below, column] = shown("&".join([*left, there + block.cell(Summary.ROOM)]))
    same = f"{status_formulas.sheet_signature(table)}={there}{block.cell(Summary.SHEET_SIGNATURE)}"
    unreadable = in_quotes(status_formulas.UNREADABLE)
    wanted[status_cell] = f"IFERROR(IF({same},{status},{unreadable}),{unreadable})"

    ours = set(_our_formula_cells(grid, column, sheet))
    merged = [area for area in grid.merged if area.left <= column <= area.right]
    for cell in sorted(ours | wanted.keys()) if status_cell[0] < table.header_row else ():
        is_free = grid.get(*cell) is None and grid.formula(*cell) is None
        is_covered = any(a.holds(*cell) and cell != (a.top, a.left) for a in merged)
        if cell in ours or (is_free and not is_covered):
            edits.formulas[cell] = wanted.get(cell)
    check_formulas(grid.name, edits.formulas)
    corner, none = address(*status_cell), status_formulas.NO_ESTIMATE
    is_unsure = f'OR(LEFT({corner},1)="?",LEFT({corner},{len(none)})="{none}")'
    edits.highlight(Area(*status_cell, LAST_ROW, column), (is_unsure, flag_styles.UNSURE.style))


def _our_formula_cells(grid: Grid, column: int, sheet: str) -> Iterator[Cell]:
    """Yield the cells that an earlier check wrote. A formula without text repeats the one above."""
    is_ours = False
    for cell in sorted(cell for cell in grid.formulas if cell[1] == column):
        if formula := grid.formulas[cell].replace("'", ""):
            reads_sheet = sheet.replace("'", "") in formula or "#REF!" in formula
            is_ours = reads_sheet and formula.startswith("IFERROR(IF(")
        if is_ours:
            yield cell
