"""Time an edit on turn 30 of a live workbook: in real Calc, and in WC_CHECK alone.

Exits 1 if a ratio is above its limit.
"""

import sys
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from io import BytesIO
from statistics import median
from time import perf_counter

import openpyxl

import calc_driver
from measuring import print_header, print_row
from warchest.files.workbook import Workbook
from warchest.sheets.live.live_formulas import packed
from warchest.sheets.live.table_codec import pack, unpack
from warchest.sheets.model.grid import address
from warchest.sheets.model.record_cells import Record
from warchest.template import contents
from warchest.template.contents import Contents
from warchest.template.workbook import new_workbook, unchecked_workbook
from warchest.udfs import wc_check
from warchest_rules.collect import grouped
from warchest_rules.engine.locks import fingerprint
from warchest_rules.games.flames_and_steel import GAME

TURNS = 30
EDITS = 15
EDITED = "Germany"
LOAD = "`openpyxl.load_workbook`"
FLAG = "From an edit to its new flag"
BALANCE = "`WC_CHECK` after an edited opening balance"
ORDER = "`WC_CHECK` after an edited order"
LIMITS = {FLAG: 0.2, ORDER: 0.35}

# What each nation buys in every turn, one of each, and where.
_PURCHASES = {
    "Germany": "Infantry Berlin, Artillery Berlin, Fighter Ruhr, Submarine Baltic, Medium tank Ruhr"
    ", Blockhouse Norway, Artillery Italy",
    "Soviet Union": "Infantry Moscow, Infantry Ukraine, Artillery Moscow, Medium tank Urals"
    ", Fighter Moscow, Blockhouse Belarus",
    "Japan": "Infantry Japan, Artillery Manchuria, Fighter Japan, Medium tank Japan"
    ", Blockhouse Korea",
    "China": "Infantry Sichuan, Infantry Hunan, Artillery Sichuan, Blockhouse Yunnan",
    "Britain": "Infantry England, Fighter England, Artillery India, Medium tank Canada"
    ", Artillery England, Blockhouse Egypt",
    "United States": "Infantry Eastern_US, Fighter Eastern_US, Medium tank Western_US"
    ", Destroyer East_Pacific, Transport West_Atlantic, Artillery Eastern_US, Blockhouse Hawaii",
}
_FRONTS = {
    "Poland": ("Soviet Union", "Germany"),
    "Libya": ("Britain", "Germany"),
    "Philippines": ("Japan", "United States"),
}


def campaign() -> Contents:
    """Return a legal campaign in which every turn but the last is locked."""
    turns = range(1, TURNS + 1)
    tables: dict[str, list[Record]] = {
        "Game": [{"Setting": "Turn", "Value": TURNS}],
        "Events": [
            {"Turn": turn, "Event": "capture", "Nation": nations[(turn - 1) % 2], "Where": place}
            for turn in turns[:-1]
            for place, nations in _FRONTS.items()
        ],
    }
    for nation, purchases in _PURCHASES.items():
        tables[nation] = [
            {"Turn": turn, "Order": "buy", "Item": item, "Qty": 1, "Where": place.replace("_", " ")}
            for turn in turns
            for item, place in (purchase.rsplit(" ", 1) for purchase in purchases.split(", "))
        ]
    unlocked = contents.template(GAME).plus(tables)
    orders = Workbook.of(unchecked_workbook(unlocked)).verdict.log.orders
    for (nation, turn), own in grouped(orders, lambda order: (order.nation, order.turn)).items():
        if turn < TURNS:
            lock = fingerprint(nation, turn, own, ())
            tables[nation].append({"Turn": turn, "Order": "lock", "Item": lock})
            tables[nation].sort(key=lambda row: row["Turn"])
    return contents.template(GAME).plus(tables)


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def in_calc(workbook: bytes) -> dict[str, float]:
    """Return median times in Calc. Loads and edits take turns, so a busy machine slows both."""
    verdict = Workbook.of(workbook).verdict
    if verdict.report("").status != "legal":
        sys.exit(f"The campaign is not legal: {verdict.findings[0].message}")
    table = verdict.book.tables[EDITED]
    row = table.lines[-1].origin.row
    qty_cell, flag_cell = (address(row, table.columns[header]) for header in ("Qty", "Check"))
    print(f"{len(verdict.log.orders):,} orders and {len(verdict.log.events)} events.\n")

    with calc_driver.new_user() as user, calc_driver.running(user) as calc:
        calc.open(workbook)
        calc.calculate()

        def edit(qty: int) -> None:
            calc.type(EDITED, qty_cell, qty)
            if f"need {qty}." not in (flag := calc.text(EDITED, flag_cell)):
                sys.exit(f"The flag does not show the edit: {flag}")

        rounds = []
        # Each Qty is new, so no cache has its answer.
        for qty in range(10, 10 + EDITS):
            load = seconds(lambda: openpyxl.load_workbook(BytesIO(workbook)))
            flag = seconds(partial(edit, qty))
            rounds.append((load, flag, flag + seconds(calc.calculate)))
    labels = (LOAD, FLAG, "From an edit until every sheet is recalculated")
    return dict(zip(labels, map(median, zip(*rounds, strict=True)), strict=True))


def in_python(workbook: bytes) -> dict[str, float]:
    """Return the median times of WC_CHECK after each kind of edit. The two take turns."""
    tables = Workbook.of(workbook).verdict.book.tables
    cells = {name: packed(table) for name, table in tables.items()}

    def edit(sheet: str, line: int, header: str, value: int) -> float:
        table = tables[sheet]
        grid, last_row = deepcopy(unpack(cells[sheet]))
        grid.rows[table.lines[line].origin.row][table.columns[header]] = value
        cells[sheet] = pack(grid, last_row)
        start, flags = perf_counter(), wc_check(list(cells.values()), EDITED)
        time = perf_counter() - start
        if header == "Qty" and f"need {value}." not in str(flags):
            sys.exit("The flags do not show the edit.")
        return time

    values = range(10, 10 + EDITS)
    rounds = [(edit("Nations", 0, "PU", 100 + n), edit(EDITED, -1, "Qty", n)) for n in values]
    return dict(zip((BALANCE, ORDER), map(median, zip(*rounds, strict=True)), strict=True))


def main() -> bool:
    """Print a table for each measure, and return True if a ratio is above its limit."""
    workbook, is_slow = new_workbook(campaign(), is_live=True), False
    for times in (in_calc(workbook), in_python(workbook)):
        first = next(iter(times.values()))
        print_header("Measure", "Time", "Ratio")
        for label, time in times.items():
            print_row(label, f"{time * 1000:.0f} ms", f"{time / first:.2f}")
            is_slow |= label in LIMITS and time / first > LIMITS[label]
    return is_slow


if __name__ == "__main__":
    sys.exit(f"{lack}." if (lack := calc_driver.lack()) else main())
