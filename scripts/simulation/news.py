"""The check that the news tells no secret of the turn that has ended."""

import re
from pathlib import Path

from simulation.desk import Desk
from simulation.files import command, edited, read
from simulation.secrecy import GIFTS, concerned_by
from warchest.referee.position import Position
from warchest.referee.typed_rows import order_rows
from warchest.sheets.model.headers import ANNOUNCE, EVENTS_SHEET, NATIONS_SHEET, NEWS_SHEET, NOTE
from warchest.sheets.model.record_cells import Record

_ANNOUNCED, _PRIVATE = "For all to read", "For the referee alone"
# What a capital's captor takes is part of its balance, which is public.
_PLUNDER = re.compile(r", (and took its \d+ Credits|which had no Credits left)")


def check_news(desk: Desk, nation: str) -> None:
    """End the turn on two copies of the desk, the second without a nation's purchases.

    Where a player's handout shows no difference but in the balances, its news must show none.
    """
    first = desk.copy("first")
    master = read(first.master).verdict
    rows = [row for row in order_rows(master, nation) if row.turn == master.log.turn]
    gifts = [row.cells for row in rows if row.cells["Order"] in GIFTS]
    bought = [row.origin for row in rows if row.cells["Order"] in ("buy", "place")]
    if not bought:
        return
    event: Record = {"Turn": master.turn_label, "Event": "adjust", "Nation": nation, "Qty": 0}
    first.record([event | {"Item": master.game.resources[0], ANNOUNCE: _ANNOUNCED, NOTE: _PRIVATE}])
    second = first.copy()
    cleared = [*bought, *(row.origin for row in rows if row.is_lock)]
    second.master.write_bytes(edited(read(second.master), EVENTS_SHEET, [], cleared))
    for trial in (first, second):
        command("advance", trial.master, "--force")
        if read(trial.master).verdict.setup_errors:
            return  # An event made sense only with those purchases.
        trial.forms = {}
        trial.hand_out()

    concerned = concerned_by(master, nation, gifts)
    for path in sorted(first.out.glob("*.xlsx")):
        (position, told), (other_position, other_told) = map(
            _contents, (path, second.out / path.name)
        )
        assert _ANNOUNCED in told, f"{path.name} lacks the announcement"
        assert not any(_PRIVATE in text for text in told), f"{path.name} has an event's Note"
        if path.stem not in concerned and position == other_position:
            assert told == other_told, (
                f"The news in {path.name} leaks: {set(told) ^ set(other_told)}"
            )
            desk.counts["news unchanged by a secret"] += 1


def _contents(path: Path) -> tuple[object, list[str]]:
    """Return a handout's setup without the balances, and the texts on its sheet News."""
    verdict = read(path).verdict
    tables = Position.known_to(path.stem, verdict, verdict.log.setup).tables
    setup = {name: [r.key for r in rows] for name, rows in tables.items() if name != NATIONS_SHEET}
    (grid,) = (grid for grid in verdict.book.grids if grid.name == NEWS_SHEET)
    texts = (str(cell) for cells in grid.rows.values() for cell in cells.values())
    return setup, [_PLUNDER.sub("", text) for text in texts]
