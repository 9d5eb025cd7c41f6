"""The course of one simulated campaign."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from simulation import fog, news, players, secrecy, verdicts
from simulation.desk import Desk, emptied
from simulation.files import command, edited, plain_sheets, read
from simulation.history import History
from simulation.house_rules import random_rules
from simulation.ideas import Ideas
from simulation.openings import opening
from warchest.referee.typed_rows import order_rows
from warchest.sheets.annotate.turn_order import locked_turns
from warchest.sheets.model.headers import HOUSE_RULES_SHEET
from warchest.sheets.model.record_cells import Record
from warchest.template.workbook import new_workbook
from warchest_rules.catalog import waivable_codes
from warchest_rules.engine.game import Game
from warchest_rules.model.house_rules import VERBS

# What the referee records before handing out. Every other event follows the orders.
_BEFORE_ORDERS = (
    *("adjust", "side", "waive", "attack", "production", "bonus"),
    *("war", "ships", "free deck"),
)


class Campaign:
    """One seeded campaign. Playing it raises an exception wherever something goes wrong.

    `drawn` is the share of workbooks that are drawn in full. The others have only their tables.
    """

    def __init__(self, game: Game, seed: int, folder: Path, drawn: float, nations: int = 4) -> None:
        self.counts: Counter[str] = Counter()
        self._game, self._drawn, self._history = game, drawn, History()
        self._random = random = Random(f"{game.id} {seed}")
        self._desk = Desk(folder, random, self.counts)
        contents = opening(game, random, nations)
        self._nations = contents.nations
        draw = new_workbook if random.random() < drawn else plain_sheets
        self._desk.master.write_bytes(draw(contents))

    def play(self, turns: int) -> None:
        events = [verb for verb in self._game.events if verb != "out"]
        for number in range(turns):
            self._desk.forms = {n: self._random.random() < 0.3 for n in self._some(self._drawn)}
            if number and self._random.random() < 0.3:
                self._add_house_rule()
            self._record([verb for verb in events if verb in _BEFORE_ORDERS], 3)
            self._exchange_files(senders := self._some(0.85))
            self.counts["silent nations"] += len(self._nations) - len(senders)
            if self._game.battles and self._random.random() < 0.7:
                self._desk.fight()
            self._record([verb for verb in events if verb not in _BEFORE_ORDERS], 4)
            self._capture(self._nations[number % len(self._nations)])
            self._exchange_files(self._some(0.5))
            if self._random.random() < 0.4:
                news.check_news(self._desk, self._random.choice(self._nations))
            self._end_turn(number)
        log = (master := read(self._desk.master).verdict).log
        faulty = {finding.origin for finding in master.findings if finding.severity == "error"}
        played = (e for e in (*log.orders, *log.events) if e.turn < log.turn)
        self.counts.update(f"{self._game.id}: {e.verb}" for e in played if e.origin not in faulty)

    def _some(self, share: float) -> list[str]:
        """Return about this share of the nations, chosen at random."""
        return [nation for nation in self._nations if self._random.random() < share]

    def _add_house_rule(self) -> None:
        """Type a rule that starts on this turn, and so must leave the past as it is."""
        master = read(self._desk.master)
        verb = self._random.choice([verb for verb in VERBS if verb != "resource"])
        (rule,) = random_rules(master.verdict, self._random, 1, [verb])
        rule = {h: v for h, v in rule.items() if h != "Until turn"}
        row = rule | {"From turn": master.verdict.turn_label}
        self._desk.master.write_bytes(edited(master, HOUSE_RULES_SHEET, [row]))
        self.counts["house rules added in mid-campaign"] += 1

    def _record(self, verbs: Sequence[str], most: int) -> None:
        """Type up to `most` random events of these kinds into the master."""
        ideas = Ideas(read(self._desk.master).verdict, self._random)
        self._desk.record([ideas.typed(event) for event in ideas.events(verbs, most)])

    def _capture(self, nation: str) -> None:
        """Let the nation capture a place that an order names. It may lose it again at once."""
        master, random = read(self._desk.master).verdict, self._random
        rows = (row for other in self._nations for row in order_rows(master, other))
        places = [r.cells.get("Where") for r in rows if r.turn == master.log.turn]
        if "capture" in self._game.events and any(places):
            where = random.choice([place for place in places if place])
            row: Record = {"Turn": master.turn_label, "Event": "capture", "Where": where}
            takers = [nation, random.choice(self._nations)][: random.randint(1, 2)]
            self._desk.record([row | {"Nation": taker} for taker in takers])

    def _exchange_files(self, senders: Sequence[str]) -> None:
        """Hand out, collect, check and accept."""
        desk = self._desk
        desk.hand_out()
        emptied(desk.inbox)
        emptied(desk.flagged)
        if not (sent := {nation: players.submit(desk, nation) for nation in senders}):
            return
        against = verdicts.reports(desk.inbox, "--against", desk.master, "--annotate", desk.flagged)
        for path in sorted(desk.inbox.glob("*.xlsx")):
            verdicts.check_alone(desk, path, against[path.stem])
        if self._random.random() < 0.5:
            secrecy.check_secrets(desk, self._random.choice(self._nations), sent)
        watcher = sorted(sent)[self.counts["turns"] % len(sent)]
        fog.check_fog(desk, watcher, sent[watcher])
        for nation, file in against.items():
            errors = {f["code"] for f in file["findings"] if f["severity"] == "error"}
            if sent[nation].is_correction:
                assert "lock-broken" not in errors, f"{nation} may not correct its orders"
                self.counts["corrections after a lock"] += 1
            if self._random.random() < 0.4:
                waiver: Record = {"Turn": file["turn"], "Event": "waive", "Nation": nation}
                codes = sorted(errors.intersection(waivable_codes(self._game)))
                desk.record([waiver | {"Item": code} for code in codes])
        self._accept(sent)

    def _accept(self, sent: Mapping[str, players.Sent]) -> None:
        desk = self._desk
        before = read(desk.master).verdict
        said = command("accept", desk.master, desk.inbox).out
        for path in desk.inbox.iterdir():
            is_taken = f"{path}: accepted" in said
            self.counts["files accepted" if is_taken else "files refused"] += 1
            if is_taken:
                self._history.accepted(before, path.stem, sent[path.stem].rows)
                locked = locked_turns(before, path.stem)
                self.counts["resubmissions"] += before.log.turn in locked
        self._history.check(read(desk.master).verdict)
        if self._random.random() < 0.3:
            accepted = desk.master.read_bytes()
            command("accept", desk.master, desk.inbox)
            assert desk.master.read_bytes() == accepted, "Accepting again changed the master"

    def _end_turn(self, number: int) -> None:
        desk, leaving = self._desk, self._random.choice(self._nations)
        if len(self._nations) > 2 and self._random.random() < 0.15:
            master = read(desk.master).verdict
            desk.record([{"Turn": master.turn_label, "Event": "out", "Nation": leaving}])
            self._history.left(master, leaving)
            self._nations.remove(leaving)
        if command("advance", desk.master).exit_code:
            assert command("advance", desk.master, "--force").exit_code == 0
            self.counts["turns ended by force"] += 1
        desk.record([])
        self._history.turn_ended(read(desk.master).verdict)
        name, options = (("report.html", ["--public"]), ("report.xlsx", []))[number % 2]
        command("report", desk.master, desk.folder / name, *options)
        self.counts["turns"] += 1
