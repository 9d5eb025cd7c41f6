"""Random orders, estimated by real Calc with no extension, against `warchest check`."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from kit import flagged
from sheets.plain_workbooks import Estimates, with_orders
from warchest.files.workbook import Workbook
from warchest.sheets.annotate.dropdowns import has_list
from warchest.sheets.annotate.flags import cost
from warchest.sheets.model.headers import ORDERS
from warchest.sheets.model.record_cells import cells_of
from warchest.template import contents
from warchest.template.workbook import new_workbook
from warchest_rules.catalog import games
from warchest_rules.engine.replay import replay
from warchest_rules.model.columns import OneOf, Origin, Ref, Steps, Text, columns_of
from warchest_rules.text.wording import amounts

SEEDS = range(1)
COUNTED = ("buy", "convert", "transfer", "expect")
FIGURES = {"Factories": "factory free", "Infantry": "infantry free", "Complexes": "complex free"}


def candidates(verdict, nation, dice):
    """Orders of every kind, put together blindly from the drop-downs."""

    def value(column):
        kind = column.kind.each if isinstance(column.kind, Steps) else column.kind
        if not has_list(kind) or (column.optional and dice.random() < 0.3):
            return column.blank
        if column.header == "From" and column.optional and dice.random() < 0.8:
            return None
        names = {OneOf: "words", Ref: "vocabularies", Text: "offers"}
        names = getattr(kind, names[type(kind)])
        name = dice.choice(
            names if isinstance(kind, OneOf) else [*verdict.vocabularies.names(*names)]
        )
        return (name,) if isinstance(column.kind, Steps) else name

    for number in range(400):
        kind = dice.choice([verdict.game.orders["buy"], dice.choice(verdict.game.own_orders)])
        cells = {name: value(column) for name, column in columns_of(kind).items()}
        yield kind(origin=Origin("", number), nation=nation, turn=verdict.log.turn, **cells)


def random_rows(verdict, nation, dice, verbs=None):
    """Rows that the rules charge for, of as many kinds as there are, typed carelessly."""
    orders = [o for o in candidates(verdict, nation, dice) if not verbs or o.verb in verbs]
    tried = [order for order in orders if order.verb not in ("cede", "research", "build")]
    log = verdict.log

    def charged(some):
        results = replay(verdict.game, replace(log, orders=[*log.orders, *some]))
        faulty = {f.origin for f in results.findings if f.severity == "error"}
        odd = {f.origin for f in results.findings if f.rule.code == "ignored-cell"}
        some = (order for order in some if order.origin not in odd)
        return [o for o in some if o.origin in results.costs or o.origin not in faulty]

    chosen, kinds = [], Counter()
    for order in charged(tried) + charged([o for o in orders if o.verb in ("research", "build")]):
        if kinds[order.verb] < (10 if order.verb == "buy" else 2) and charged([order]):
            kinds[order.verb] += 1
            chosen.append(order)
    dice.shuffle(chosen)

    def careless(name):
        return dice.choice([name, name.upper(), f" {name.lower()} ", name.replace(" ", "  ")])

    rows = []
    for order in chosen:
        cells = {"Order": order.verb} | cells_of(order, verdict.game.calendar)
        cells = {header: careless(v) for header, v in cells.items() if isinstance(v, str)}
        cells["Turn"] = dice.choice([None, verdict.turn_label]) if rows else verdict.turn_label
        is_of_a_port = getattr(order, "resource", None) not in (None, *verdict.game.resources)
        is_single = getattr(order, "item", None) == "Minor port" or is_of_a_port
        if order.verb in COUNTED and not is_single:
            cells["Qty"] = dice.choice([None, 1, 2, 3, " 4", 0])
        rows.append([cells.get(header) for header in ORDERS.inputs])
    return rows


def assert_agrees(shown, verdict, nation):
    game, turn = verdict.game, verdict.log.turn
    figure, total = verdict.report("").figure, Counter()
    orders = [o for o in verdict.log.orders if (o.nation, o.turn) == (nation, turn)]
    orders = [o for o in orders if getattr(o, "qty", 1) != 0]  # Switched off, so not estimated.
    assert shown.status.startswith("Estimate"), shown.status
    assert len(shown.rows) == len(orders) > 0
    for order in orders:
        own, so_far = shown.column[order.origin.row].split(" → ")
        total.update(verdict.results.costs.get(order.origin, {}))
        if order.verb == "expect":  # One that counts is shown as a negative cost.
            assert int(own) in (0, -order.qty)
            total[game.resources[0]] += int(own)
        else:
            assert own == str(cost(verdict, order.origin)), order
        in_order = {resource: total[resource] for resource in game.resources}
        assert so_far == (amounts(in_order) if len(in_order) > 1 else str(total.total()))

    # Units without a Where count as placed, as in the dashboard's line Not placed yet.
    unplaced = verdict.results.dashboards.get((nation, "Not placed yet"), "")
    once_placed = {r: int(n) for n, r in re.findall(r"(-?\d+) ([PM]U?P?)\b", unplaced)}
    left = [
        once_placed.get(r, figure(nation, verdict.turn_label, f"{r} left")) for r in game.resources
    ]
    assert shown.left == left

    figures = {
        (f.name, f.where): f.value for f in verdict.results.figures if f[:2] == (nation, turn)
    }
    for kind, places in re.findall(r"(\w+): ([^│]+)", shown.room):
        for place, at_most, free in re.findall(r"(?:^|· )([^·]+?) (≤?)(-?[\d.]+)", places):
            if kind == "Gearing":
                expected = figures["gearing limit", place] - figures.get(("builds", place), 0)
            elif place.endswith(" blockhouses"):
                expected = figures["blockhouse free", place.removesuffix(" blockhouses")]
            elif place.endswith(" factories"):
                expected = figures["factory free", place.removesuffix(" factories")]
            else:
                expected = figures[FIGURES[kind], place]
            assert float(free) >= expected if at_most else float(free) == expected, place
    has_room = any(name in (*FIGURES.values(), "gearing limit") for name, _ in figures)
    assert (":" in shown.room) == has_room


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", games().values(), ids=games())
def test_purchases_typed_after_a_check_of_any_orders(bare_calc, game, seed):
    dice, data = random.Random(seed), new_workbook(contents.example(game))
    verdict = Workbook.of(data).verdict
    nations = dice.sample(list(verdict.nation_sheets), 2)
    data = flagged(with_orders(data, {n: random_rows(verdict, n, dice) for n in nations}))
    verdict = Workbook.of(data).verdict
    data = with_orders(
        data, {n: random_rows(verdict, n, dice, ["buy", "convert"]) for n in nations}
    )
    bare_calc.open(data)
    verdict = Workbook.of(data).verdict
    for nation in nations:
        assert_agrees(Estimates(bare_calc, nation), verdict, nation)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", games().values(), ids=games())
def test_orders_typed_into_a_handout(bare_calc, game, seed):
    template = contents.template(game)
    dice, nation = random.Random(seed), template.nations[seed % len(template.nations)]
    data = new_workbook(replace(template, player=nation))
    verbs = game.orders.keys() - {"research", "build", "upgrade"}
    verdict = Workbook.of(data).verdict
    rows = random_rows(verdict, nation, dice, verbs)
    # A new loan changes the income, so that nothing is estimated.
    rows = [row for row in rows if "resources" not in str(row).lower()]
    data = with_orders(data, {nation: [[verdict.turn_label, *rows[0][1:]], *rows[1:]]})
    bare_calc.open(data)
    assert_agrees(Estimates(bare_calc, nation), Workbook.of(data).verdict, nation)
