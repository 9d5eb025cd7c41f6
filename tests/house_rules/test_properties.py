"""What must hold of house rules in every game's random campaigns."""

from collections import Counter
from copy import deepcopy
from dataclasses import replace
from importlib import import_module
from random import Random

import pytest

from depth import examples
from house_rules.worlds import HEADER
from kit import Played
from properties import assert_every_snapshot_continues_the_campaign
from simulation.house_rules import random_rules
from warchest.sheets.model.record_cells import cells_of
from warchest.sheets.planning.questions import how_many_more
from warchest_rules.catalog import games
from warchest_rules.engine.replay import Replay, resume
from warchest_rules.mechanics.menus import menus

COLUMNS = HEADER.split(" | ")


@pytest.fixture(params=[(g, s) for g in games() for s in range(examples(8))], ids=str)
def case(request):
    """A random campaign's sheets in format 2, its verdict, and a source of randomness."""
    game, seed = request.param
    sheets = import_module(f"games.{game.replace('-', '_')}.campaigns").campaign(seed)
    next(row for row in sheets["Game"] if row[0] == "Format")[1] = 2
    return sheets, Played(sheets).verdict, Random(seed)


def with_rules(sheets, rules):
    return sheets | {"House rules": [COLUMNS, *([rule.get(h) for h in COLUMNS] for rule in rules)]}


def outcome(verdict, turns):
    """The figures and errors of some turns, without those of limits and added resources."""
    added = ("limit", "total limit", *verdict.game.added_resources)
    figures = {
        f[:5] for f in verdict.results.figures if f.turn in turns and not f.name.startswith(added)
    }
    return figures, {(f.origin, f.rule.code) for f in verdict.errors if f.turn in turns}


def test_a_rule_changes_nothing_outside_its_turns(case):
    sheets, plain, random = case
    log, label = plain.log, plain.game.calendar.label
    rules, start = random_rules(plain, random, 12), random.randint(log.first_turn + 1, log.turn)
    later = [rule | {"From turn": label(start), "Until turn": None} for rule in rules]
    changed = Played(with_rules(sheets, later)).verdict
    assert len(changed.log.setup.tables[changed.game.tables[-1].record]) == len(rules)
    assert outcome(changed, range(start)) == outcome(plain, range(start))
    assert outcome(changed, range(10**6)) != outcome(plain, range(10**6))

    # After its last turn, only what it left in the balances remains.
    prices = (
        rule for rule in rules if rule["Rule"] in ("price", "limit", "total limit", "resource")
    )
    ended = [rule | {"From turn": None, "Until turn": label(start - 1)} for rule in prices]
    changed = Played(with_rules(sheets, ended)).verdict
    since = [order.origin for order in log.orders if order.turn >= start]
    assert [+Counter(changed.results.costs.get(o, {})) for o in since] == [
        +Counter(plain.results.costs.get(o, {})) for o in since
    ]
    assert not [
        f
        for f in changed.findings
        if "-limit" in f.rule.code and "House" in f.message and f.origin in since
    ]


def test_opposite_price_rows_cancel(case):
    sheets, plain, random = case
    rules = [r | {"Qty": r["Qty"] * 9} for r in random_rules(plain, random, 8, ["price"])]
    rules += [rule | {"Qty": -rule["Qty"]} for rule in rules]
    random.shuffle(rules)
    changed = Played(with_rules(sheets, rules)).verdict
    assert outcome(changed, range(10**6)) == outcome(plain, range(10**6))


def test_payments_and_transfers_create_nothing(case):
    sheets, plain, random = case
    sheets, game, log = deepcopy(sheets), plain.game, plain.log
    rules = [*random_rules(plain, random, 9, ["payment", "transfers"]), {"Rule": "transfers"}]
    for turn in range(log.first_turn, log.turn + 1):
        for _ in range(6):
            giver, receiver = random.sample(plain.nations, 2)
            resource, qty = random.choice(game.resources), random.randint(1, 40)
            sheets[giver].append([game.calendar.label(turn), "transfer", resource, qty, receiver])
    changed = Played(with_rules(sheets, rules)).verdict
    assert changed.results.effects
    assert changed.results.gifts

    # Each turn starts from the same balances, so compare one turn at a time. No promise counts.
    orders = [order for order in changed.log.orders if order.verb != "expect"]
    whole = replace(changed.log, orders=orders, last_turn=log.turn)
    for turn in range(log.first_turn, log.turn + 1):
        start = resume(changed.game, replace(whole, last_turn=turn - 1))
        moved = start.copy().play(replace(whole, last_turn=turn))
        start.house_rules = type(start.house_rules)([], game.resources)
        kept = [
            o for o in orders if o.verb != "transfer" or o.resource not in (None, *game.resources)
        ]
        still = start.play(replace(whole, orders=kept, last_turn=turn))
        assert available(moved, turn) == available(still, turn)


def available(played, turn):
    totals = Counter()
    for figure in played.results.figures_on(turn):
        totals[figure.name] += figure.value if figure.name.endswith(" available") else 0
    return +totals, -totals


def test_max_stays_exact(case):
    sheets, plain, random = case
    label, now = plain.game.calendar.label, plain.log.turn
    rules = [r | {"From turn": None, "Until turn": None} for r in random_rules(plain, random, 14)]
    calm = {
        name: rows[:1] if name in (*plain.nations, "Events") else rows
        for name, rows in sheets.items()
    }
    verdict = Played(sheets := with_rules(calm, rules)).verdict
    nation = random.choice(verdict.nations)
    played = resume(verdict.game, replace(verdict.log, last_turn=now))
    offers = [
        o.order for o in menus(played, verdict.log.setup)[nation].offers if o.order.verb == "buy"
    ]
    for order in random.sample(offers, 5):
        cells = {
            h: v
            for h, v in cells_of(order, verdict.game.calendar).items()
            if h in ("Item", "Where")
        }
        most, _ = how_many_more(verdict, nation, cells)

        def is_legal(qty, cells=cells):
            row = [label(now), "buy", cells["Item"], qty, cells.get("Where")]
            found = Played(sheets | {nation: [*sheets[nation], row]}).verdict.errors
            return len(found) == len(verdict.errors)

        assert (is_legal(most), is_legal(most + 1)) == (True, False), cells


def test_snapshots_checkpoints_and_skipped_turns_give_the_same_figures(case):
    sheets, plain, random = case
    sheets = with_rules(sheets, random_rules(plain, random, 12))
    assert_every_snapshot_continues_the_campaign(sheets)
    verdict = Played(sheets).verdict
    log = replace(verdict.log, last_turn=verdict.log.turn + 40)
    full, resumed = Replay(verdict.game, log).play(log, every_turn=True), resume(verdict.game, log)
    assert [f[:5] for f in resumed.results.figures_on(log.last_turn)] == [
        f[:5] for f in full.results.figures_on(log.last_turn)
    ]
