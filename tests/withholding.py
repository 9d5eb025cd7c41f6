"""Example campaigns as sheets, and a turn as one nation's handout has it."""

from dataclasses import replace
from functools import cache
from itertools import chain

from kit import Played
from properties import continued_from
from warchest.sheets.model import headers
from warchest.template import contents
from warchest_rules.engine.replay import replay


def example_sheets(game):
    """Return the example campaign's sheets, with every submission in them."""
    tables = contents.example(game).tables
    tables |= {nation: own.tables[nation] for nation, own in contents.submissions(game).items()}
    settings = {"Game": game.id, "Format": game.format} | {
        r["Setting"]: r["Value"] for r in tables["Game"]
    }
    sheets = {"Game": [["Setting", "Value"], *map(list, settings.items())]}
    for name, rows in tables.items():
        known = headers.ORDERS.inputs if "Order" in rows[0] else ()
        header = list(dict.fromkeys([*known, *(h for row in rows for h in row)]))
        sheets.setdefault(name, [header, *([row.get(h) for h in header] for row in rows)])
    return sheets


def errors(played, sheet, turn):
    """Return the cell and code of each error on one sheet and turn."""
    found = played.report.findings
    return {
        (f.cell, f.code) for f in found if (f.sheet, f.turn, f.severity) == (sheet, turn, "error")
    }


class Handouts:
    """One turn of a campaign, as the master has it and as each nation's handout does."""

    def __init__(self, sheets, turn):
        self._rest = continued_from(sheets, turn).verdict
        self.game, self.master = (
            self._rest.game,
            replace(self._rest.log, turn=turn, last_turn=turn),
        )
        self.played = cache(self._played)

    def _played(self, nation):
        """Check the snapshot, the events and the nation's own sheet, without others' secrets."""
        rows = chain(self.master.events, *self.master.setup.tables.values())
        secret = {row.origin for row in rows if row.secret_of not in (None, nation)}
        kept = {}
        for grid in self._rest.book.grids:
            if self._rest.nation_sheets.get(grid.name, nation) == nation:
                rows = (
                    {} if (grid.name, n) in secret else grid.rows.get(n, {})
                    for n in range(1, max(grid.rows) + 1)
                )
                kept[grid.name] = [[r.get(c + 1) for c in range(max(r, default=0))] for r in rows]
        return Played(kept)

    def alone(self, nation):
        """Return the master's log without the other nations' orders."""
        orders = [order for order in self.master.orders if order.nation == nation]
        ordered = {nation: self.master.turns_ordered[nation]}
        return replace(self.master, orders=orders, turns_ordered=ordered)

    def handout(self, nation):
        turn = self.master.turn
        return replace(self.played(nation).verdict.log, turn=turn, last_turn=turn)

    def figures(self, log, nation):
        return {figure for figure in replay(self.game, log).figures if figure.nation == nation}

    def verdicts(self, log, nation):
        """Return the findings on the nation's own orders."""
        findings = replay(self.game, log).findings
        return {f for f in findings if f.origin and f.origin.sheet == nation}

    def new_errors(self, nation):
        """Return the handout's errors outside its orders that the master does not have."""

        def errors(log):
            findings = replay(self.game, log).findings
            return {(f.origin, f.rule.code) for f in findings if f.severity == "error"}

        new = errors(self.handout(nation)) - errors(self.master)
        return {(origin, code) for origin, code in new if origin.sheet != nation}
