"""A block's summary: the balances, the room left, and whether the estimates still hold."""

from collections.abc import Iterator, Mapping

from warchest.sheets.annotate import stale_flags
from warchest.sheets.check import Verdict
from warchest.sheets.estimates.block import (
    NOW,
    PAST,
    UNKNOWN,
    Column,
    EstimateBlock,
    Summary,
)
from warchest.sheets.estimates.doubts import is_in_doubt
from warchest.sheets.estimates.price_lookup import EARLIER, as_key_formula, tag
from warchest.sheets.estimates.subtotals import Subtotals
from warchest.sheets.model.formula_text import first_of, in_quotes, on_sheet
from warchest.sheets.model.grid import Cell, absolute_address, letters
from warchest.sheets.model.headers import CHECKED_AS
from warchest.sheets.parse.tables import SheetTable
from warchest_rules.model.offers import INCOME
from warchest_rules.model.transfers import Expect, Transfer

NO_ESTIMATE, _AGAIN = "No estimate", "Check again."
UNREADABLE = f"{NO_ESTIMATE} for this sheet as it now is. {_AGAIN}"

Blocks = Mapping[str, EstimateBlock]
"""By nation."""


def summary_formulas(
    verdict: Verdict, nation: str, blocks: Blocks, subtotals: Subtotals
) -> dict[Cell, str]:
    block = blocks[nation]
    why_not, unknown = block.cell(Summary.WHY_NO_ESTIMATE), block.cell(Summary.FIRST_UNKNOWN)
    shown, is_unsure = block.formula_range(Column.SHOWN), f'OR({why_not}<>"",{unknown}>0)'
    reasons = (
        (condition, in_quotes(f"{NO_ESTIMATE}: {reason}"))
        for condition, reason in _reasons_for_no_estimate(verdict, nation, blocks)
    )
    row, fault = f"({block.cell(Summary.OFFSET)}+{unknown})", f"MID(INDEX({shown},{unknown}),3,99)"
    may_change = "Estimate. An order may change prices or room: check again."
    statuses = [
        (f'{why_not}<>""', why_not),
        (f"{unknown}>0", f'"{NO_ESTIMATE} for row "&{row}&". "&{fault}&"."'),
        (f'{block.affected_tags}<>""', in_quotes(may_change)),
    ]
    all_is_well = f"Estimate for turn {verdict.turn_label}, as you type"
    below_header = block.rows.start - block.table.header_row
    text, most = block.room_text, block.room_shown
    room = f'MID({text},4,{most})&IF(MID({text},{4 + most},1)="","","…")'
    lines: dict[int, str] = {
        Summary.WHY_NO_ESTIMATE: f"IFERROR({first_of(reasons, in_quotes(''))},"
        f"{in_quotes(UNREADABLE)})",
        Summary.FIRST_UNKNOWN: f'IFERROR(MATCH("~?*",{shown},0),0)',
        Summary.OFFSET: f"ROW({block.header_cell('Order')})+{below_header}-2",
        Summary.SHEET_SIGNATURE: sheet_signature(block.table, on_sheet(block.table.grid.name)),
        Summary.COLUMN_MOVED: f"OR({','.join(_column_moved(block))})",
        Summary.ALLY_CHANGED: subtotals.any_of(_ally_changed(verdict, nation, blocks)),
        Summary.STATUS: first_of(statuses, in_quotes(all_is_well)),
        Summary.ROOM: f"IF({is_unsure},{UNKNOWN},{room})",
    }
    if not block.prices.pools or not block.prices.knows_room:
        lines[Summary.ROOM] = UNKNOWN if block.prices.pools else in_quotes("")
    columns = block.columns
    for n, (resource, column) in enumerate(columns.costs.items()):
        if columns.has_several:
            doubts = block.cell(len(block.rows), columns.doubts)
            is_unsure = f'OR({why_not}<>"",{is_in_doubt(resource, columns.resources, doubts)})'
        left = f"{block.cell(0, column)}-{block.cell(len(block.rows), Column.TOTALS + n)}"
        lines[Summary.LEFT + n] = f"IF({is_unsure},{UNKNOWN},{left})"
    return {(block.top + line, Column.SUMMARY): formula for line, formula in lines.items()}


def sheet_signature(table: SheetTable, sheet: str = "") -> str:
    """Return a formula whose result differs between a sheet and an edited copy of it."""
    order, item, qty = (letters(table.columns[header]) for header in ("Order", "Item", "Qty"))
    counts = f"COUNTA({sheet}${order}:${order},{sheet}${item}:${item})"
    return f'INDEX({sheet}$A:$A,1)&{counts}&"|"&SUMIF({sheet}${qty}:${qty},">0")'


def _reasons_for_no_estimate(
    verdict: Verdict, nation: str, blocks: Blocks
) -> Iterator[tuple[str, str]]:
    """Yield the conditions under which nothing can be estimated, each with its explanation."""
    block = blocks[nation]
    if block.prices.why_empty:
        yield "1=1", block.prices.why_empty
    if verdict.setup_errors:
        yield "1=1", f"fix {verdict.place(verdict.setup_errors[0])}, and check again."
    yield block.cell(Summary.COLUMN_MOVED), f"a column has moved. {_AGAIN}"
    inputs = {column for header, column in block.table.inputs.items() if header != "Turn"}
    merged = (area for area in block.table.grid.merged if area.left in inputs)
    if any(area.top < area.bottom >= block.rows.start for area in merged):
        yield "1=1", "cells are merged across rows. Split them, and check again."
    sheet, row = verdict.settings.turn_line.origin
    settings = verdict.book.tables[sheet]
    label, turn = (
        on_sheet(sheet) + absolute_address(row, settings.columns[h]) for h in ("Setting", "Value")
    )
    checked_label = in_quotes(settings.get(row, "Setting"))
    yield f"{label}<>{checked_label}", f"the rows of {sheet} have moved. {_AGAIN}"
    when = f'IFERROR(VLOOKUP({as_key_formula(turn)}&"|",{block.turns},2,0),"")'
    yield f'{when}<>"{NOW}"', f"the turn has moved on from {verdict.turn_label}. {_AGAIN}"

    edited = [
        f'COUNTIF({block.formula_range(Column.PRICE_ROW)},"{PAST}")>0',
        f'ISNUMBER(FIND("{EARLIER}",{block.affected_tags}))',
        *_edited_above(block),
    ]
    yield f"OR({','.join(edited)})", f"earlier turns' rows have changed or moved. {_AGAIN}"
    below = (
        f"COUNTA({block.typed_range(h)})>COUNTA({_down_to(block, h, block.rows.stop)})"
        for h in ("Order", "Item")
    )
    yield f"OR({','.join(below)})", f"there are more rows than formulas. {_AGAIN}"
    if any(tag(INCOME) in row.affects for row in block.prices.rows.values()):
        changed = f'ISNUMBER(FIND("{tag(INCOME)}",{block.affected_tags}))'
        yield changed, f"an order changes this turn's income. {_AGAIN}"
    yield block.cell(Summary.ALLY_CHANGED), f"an ally's orders have changed. {_AGAIN}"


def _column_moved(block: EstimateBlock) -> Iterator[str]:
    """Yield conditions that hold if a column no longer starts with its header, in the header row.

    A reference to a column does not follow when only its filled cells are cut and pasted.
    """
    table = block.table
    row = f"{on_sheet(table.grid.name)}${table.header_row}:${table.header_row}"
    for header in table.inputs:
        text = in_quotes(table.get(table.header_row, header))
        yield f"INDEX({block.typed_range(header)},1)<>{text}"
        yield f"COUNTIF({row},{text})=0"
        yield f"ROW({block.header_cell(header)})<>ROW({block.header_cell('Order')})"
    if len(table.inputs) < len(table.headers.inputs):  # A column that was absent may be added.
        yield f"COUNTA({row})<>{len(table.grid.rows[table.header_row])}"


def _down_to(block: EstimateBlock, header: str, stop: int) -> str:
    """Return a column of the nation's sheet, from its header to the row above `stop`."""
    last = f"INDEX({block.typed_range(header)},{stop - block.table.header_row})"
    return f"{block.header_cell(header)}:{last}"


def _edited_above(block: EstimateBlock) -> Iterator[str]:
    """Yield conditions that hold if a row above the estimated ones was edited or moved."""
    table, start = block.table, block.rows.start
    if start == table.header_row + 1 or CHECKED_AS not in table.columns:
        return
    filled = sum(stale_flags.has_input(table, row) for row in table.body if row < start)
    joined = "&".join(f'"|"&{_down_to(block, header, start)}' for header in table.inputs)
    checked_as = _down_to(block, CHECKED_AS, start)
    number = f"(ROW({checked_as})-ROW({block.header_cell(CHECKED_AS)})+{table.header_row})"
    yield f'SUMPRODUCT(--("r"&{number}&SUBSTITUTE({joined},",",".")={checked_as}))<>{filled}'
    yield f'SUMPRODUCT(--({joined}<>"{"|" * len(table.inputs)}"))<>{filled + 1}'


def _ally_changed(verdict: Verdict, nation: str, blocks: Blocks) -> Iterator[str]:
    """Yield conditions that hold if what the nation gets from its allies may have changed.

    That is so if a transfer to it was edited, or an ally whose promise it counts on has added its
    first order or removed its last.
    """
    orders_known = verdict.log.orders_known(verdict.log.turn)
    allies = set()
    for owner, block in blocks.items():
        for key, row in block.prices.rows.items():
            order = row.offer and row.offer.order
            if isinstance(order, Transfer) and order.receiver == nation:
                allies.add(owner)
                yield f"{block.qty_ordered(key)}<>{row.checked_qty}"
            elif isinstance(order, Expect) and owner == nation and order.giver in blocks:
                allies.add(order.giver)
                turns, keys = map(blocks[order.giver].formula_range, (Column.TURN, Column.KEY))
                givers_rows = f'SUMPRODUCT(({turns}="{NOW}")*({keys}<>""))'
                sign = "=" if order.giver in orders_known else ">"
                yield f"AND({block.qty_ordered(key)}>0,{givers_rows}{sign}0)"
    yield from (blocks[ally].cell(Summary.COLUMN_MOVED) for ally in sorted(allies))
