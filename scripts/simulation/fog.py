"""The check that what the fog of war hides changes nothing in a player's files."""

from pathlib import Path

from simulation import likely
from simulation.desk import Desk, emptied
from simulation.files import command, edited, read
from simulation.players import Sent
from simulation.secrecy import changed_cells, parts
from simulation.verdicts import reports
from warchest_rules.engine.fog import is_foggy


def check_fog(desk: Desk, nation: str, sent: Sent) -> None:
    """On a copy of the desk, give a nation's enemies more of what it cannot see.

    The new things get the names that the nation's own file gives or guesses.
    """
    master = read(desk.master).verdict
    if not is_foggy(master.game, master.log):
        return
    if not (hidden := likely.of(master.game).hidden_from(nation, master, sent.rows)):
        return
    first = desk.copy("first")
    second = first.copy()
    for sheet, rows in hidden.items():
        second.master.write_bytes(edited(read(second.master), sheet, rows))
    assert not read(second.master).verdict.setup_errors, "A hidden thing has spoilt an event"
    (file,) = desk.inbox.glob(f"{nation}.*")
    said = []
    for trial in (first, second):
        trial.hand_out(nation)
        report = reports(file, "--against", trial.master, "--annotate", emptied(trial.flagged))
        said.append(report[nation]["findings"])
        command("report", trial.master, trial.folder / "public.html", "--public")
    assert said[0] == said[1], f"The verdict on {file.name} shows what is in the fog: {said}"
    for folder in ("out", "flagged"):
        (one,), (other,) = (Path(trial.folder, folder).glob("*.xlsx") for trial in (first, second))
        assert parts(one) == parts(other), (
            f"{folder}/{one.name} shows what is in the fog: {changed_cells(one, other)}"
        )
    public = {(trial.folder / "public.html").read_bytes() for trial in (first, second)}
    assert len(public) == 1, "The public report shows what is in the fog"
    desk.counts["files unchanged by what the fog hides"] += 3
