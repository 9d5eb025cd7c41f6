"""The check that one nation's secrets change nothing in the other players' files."""

from collections.abc import Mapping
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from simulation import likely
from simulation.desk import Desk
from simulation.files import as_csv, command, read
from simulation.ideas import Ideas
from simulation.players import Sent, new_rows
from warchest.files.read.reader import read_package
from warchest.referee.typed_rows import order_rows
from warchest.sheets.annotate.dashboard_layout import is_status
from warchest.sheets.check import Verdict
from warchest.sheets.model.record_cells import Record
from warchest_rules.model.records import Event

GIFTS = ("transfer", "cede")


def check_secrets(desk: Desk, nation: str, sent: Mapping[str, Sent]) -> None:
    """On a copy of the desk, give a nation other orders, plans and events, but the same gifts.

    `desk` has this round's handouts and flagged copies, and `sent` is what its inbox holds.
    """
    other, master = desk.copy(), read(desk.master).verdict
    gifts = [row for row in sent[nation].rows if row["Order"] in GIFTS] if nation in sent else []
    gives = bool(gifts) or any(row.cells["Order"] in GIFTS for row in order_rows(master, nation))
    other.record(_secret_events(desk, master, nation, gives))
    if "capture" in likely.of(master.game).SECRET_EVENTS:
        bought = (row for some in sent.values() for row in some.rows if row["Order"] == "buy")
        capture: Record = {"Turn": master.turn_label, "Event": "capture", "Nation": nation}
        other.record([capture | {"Where": row["Where"]} for row in bought if "Where" in row])
    if not set(master.log.events) <= set(read(other.master).verdict.log.events):
        return  # A new secret has spoilt an older event, which may be no secret.
    for path in list(other.inbox.glob(f"{nation}.*")):
        new = new_rows(read(desk.out / f"{nation}.xlsx").verdict, nation, desk.random)
        rows = gifts + [row for row in new if row["Order"] not in GIFTS]
        path.unlink()
        path.with_suffix(".csv").write_bytes(as_csv(rows, ","))

    if copies := [p for p in desk.flagged.glob("*.xlsx") if p.name.split(".")[0] != nation]:
        command("check", other.inbox, "--against", other.master, "--annotate", other.flagged)
    for copy in sorted(copies):
        _check_flagged_copy(desk, other, copy.name)

    for path in other.inbox.glob(f"{nation}.csv"):
        command("accept", other.master, path)
    other.hand_out()
    concerned = concerned_by(master, nation, gifts)
    for first in sorted(path for path in desk.out.glob("*.xlsx") if path.stem not in concerned):
        second = other.out / first.name
        assert parts(first) == parts(second), f"{first.name} leaks: {changed_cells(first, second)}"
        desk.counts["handouts unchanged by a secret"] += 1


def concerned_by(master: Verdict, nation: str, gifts: list[Record]) -> set[object]:
    """Return the nation, and those whose handouts show its gifts once its file is accepted."""
    own = [*gifts, *(row.cells for row in order_rows(master, nation))]
    concerned: set[object] = {nation, *(row.get("Where") for row in own if row["Order"] in GIFTS)}
    for other in master.nations:
        for row in order_rows(master, other):
            if row.cells["Order"] == "expect" and row.cells.get("From") == nation:
                concerned.add(other)
            if row.cells["Order"] == "cede" and other in concerned - {nation}:
                concerned.add(row.cells.get("Where"))
    return concerned


def _secret_events(desk: Desk, master: Verdict, nation: str, gives: bool) -> list[Record]:
    """Return random secret events of the nation's, but no waiver that could affect a gift."""
    ideas = Ideas(master, desk.random)
    verbs = [verb for verb in master.game.events if verb != "waive" or not gives]
    events = ideas.events(verbs, 20, nation=nation)
    secrets = [event for event in events if _is_secret(event, master, nation)]
    later = [replace(e, turn=e.turn + 1) for e in events if e.verb in ("capture", "attack")]
    return [ideas.typed(event) for event in (*secrets[:4], *later[:1])]


def _is_secret(event: Event, master: Verdict, nation: str) -> bool:
    is_balance = event.verb == "adjust" and getattr(event, "item", "") in master.game.resources
    is_hidden = is_balance or event.verb in ("waive", *likely.of(master.game).SECRET_EVENTS)
    whose = getattr(event, "buyer", None) or getattr(event, "nation", nation)
    return is_hidden and whose == nation


def _check_flagged_copy(desk: Desk, other: Desk, name: str) -> None:
    """Assert that the two copies differ at most in a clash, on a file that `accept` refuses."""
    first, second = desk.flagged / name, other.flagged / name
    if parts(first) == parts(second):
        desk.counts["flagged copies unchanged by a secret"] += 1
        return
    changes = changed_cells(first, second)
    clashes = [pair for pair in changes if "[clash]" in str(pair) or any(map(is_status, pair))]
    assert clashes == changes != [], f"The flagged copy {name} leaks: {changes}"
    for side, trial in enumerate((desk, other)):
        if any("[clash]" in str(pair[side]) for pair in changes):
            (master := trial.folder / "trial.xlsx").write_bytes(trial.master.read_bytes())
            said = command("accept", master, trial.inbox).out
            assert f"{name.replace('.csv.xlsx', '.csv')}: refused" in said, f"{name}: a false clash"
    desk.counts["flagged copies that differ in a clash"] += 1


def parts(path: Path) -> dict[str, bytes]:
    """Return the archive's members, without the one that has the time of writing."""
    with ZipFile(BytesIO(path.read_bytes())) as archive:
        return {name: archive.read(name) for name in archive.namelist() if "core.xml" not in name}


def changed_cells(first: Path, second: Path) -> list[tuple[object, object]]:
    old, new = (
        {
            (grid.name, row, column): value
            for grid in read_package(path.read_bytes()).grids
            for row, cells in grid.rows.items()
            for column, value in cells.items()
        }
        for path in (first, second)
    )
    return [(old.get(cell), new.get(cell)) for cell in old | new if old.get(cell) != new.get(cell)]
