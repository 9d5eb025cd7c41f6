"""A flag says only what its row still needs. The report keeps every finding whole."""

from dataclasses import replace

import pytest

from games.flames_and_steel.world import WORLD
from kit import Played
from warchest.referee.selection import CLASH
from warchest.sheets.annotate import flags
from warchest.sheets.annotate.short_flags import findings_shown, without_fix
from warchest.sheets.live.functions import in_rows
from warchest_rules.model.columns import Row
from warchest_rules.model.findings import Level, Rule


def shown(played, sheet="Germany"):
    table = played.verdict.book.tables[sheet]
    return [row[-1] for row in flags.outputs(played.verdict, table, range(2, table.first_free_row))]


def played(orders, events="", **changes):
    rows = (f"any | Germany | {row}" for row in orders.strip().splitlines())
    return Played(WORLD.sheets("\n".join(rows), events, **changes))


def test_a_shared_finding_is_spelt_out_once_and_reported_for_every_row():
    game = played(
        """
        1 | buy | Fighter     | 6 | Ruhr
        1 | buy | Medium tank | 3 | Ruhr
        1 | buy | Infantry    | 1 | Ruhr
        1 | buy | Battle tank | 2 | Ruhr
        2 | buy | Fighter     | 11 | Ruhr
        """
    )
    first, second, other, last, plan = shown(game)
    assert first == second == "✗ Error: same as row 5. [factory-full]"
    assert other == "✓ OK"
    assert last.startswith("✗ Error: Ruhr (IC) can place 10 units; these rows need 11. Remove 1")
    assert plan.startswith("▲ Warning: In this plan: Ruhr (IC) can place 10")
    whole = [f.message for f in game.report.findings if f.severity == "error"]
    assert len(whole) == 3
    assert all("these rows need 11. Remove 1" in message for message in whole)


def test_each_budget_is_its_own_finding():
    poor = "[Nations]\nNation | Side | PU | MP | EU\nGermany | Axis | 10 | 0 | 0\nBritain\nJapan"
    rows = "1 | buy | Fighter | 1 | Ruhr\n1 | research | Rockets\n1 | buy | Battle tank | 1 | Ruhr"
    fighter, rockets, tank = shown(played(rows, sheets=poor))
    assert fighter == "✗ Error: same as row 4. [overspent]"
    assert "Cut 5 EU." in rockets
    assert "Cut 4 PU." in tank


def test_the_same_rule_in_two_places_is_spelt_out_twice():
    ruhr, hamburg = shown(played("1 | buy | Fighter | 11 | Ruhr\n1 | buy | Fighter | 3 | Hamburg"))
    assert "Ruhr (IC) can place" in ruhr
    assert "Hamburg (MPC) can place" in hamburg


def test_each_clash_is_spelt_out():
    verdict = played("1 | buy | Fighter | 6 | Ruhr\n1 | buy | Fighter | 6 | Ruhr").verdict
    clashes = [replace(error, rule=CLASH, message=CLASH.message) for error in verdict.errors]
    by_row = findings_shown(verdict.with_findings(clashes), verdict.book.tables["Germany"])
    assert [finding.message for (finding,) in by_row.values()] == [CLASH.message] * 2


def test_a_waived_row_drops_its_fix():
    game = played("1 | buy | Fighter | 11 | Ruhr", "any | 1 | waive | Germany | factory-full")
    assert shown(game) == [
        "● Note: Allowed by the referee: Ruhr (IC) can place 10 units; these rows need 11. "
        "[factory-full]"
    ]
    assert "Remove 1" in game.messages


def test_a_played_turn_keeps_its_facts_and_errors_but_no_advice():
    rows = "4 | buy | Infantry | 1 | Ruhr\n4 | buy | Fighter | 2\n4 | buy | Fighter | 3 | Hamburg"
    infantry, unplaced, _ = shown(played(rows, first=4))
    assert "[infantry-dearer]" in infantry
    assert "Add place rows" in unplaced
    later = played(rows, first=4, turn=5)
    infantry, unplaced, illegal = shown(later)
    assert infantry == "✓ OK"
    assert unplaced.endswith("have no place. [not-placed]")
    assert "Remove 1" in illegal
    assert "Add place rows" in later.messages


@pytest.mark.parametrize(
    ("turns", "now", "in_doubt"),
    [
        ("1,,", 1, []),
        ("1,,", 2, [1, 2]),
        ("1,,2,", 2, [1]),
        ("1,,2,,3", 3, [3]),
        ("1,2,", 1, []),  # The warning turn-assumed names it.
    ],
)
def test_an_empty_turn_is_named_only_where_it_may_be_meant_for_this_one(turns, now, in_doubt):
    rows = "\n".join(f"{turn} | buy | Fighter | 1 | Ruhr" for turn in turns.split(","))
    texts = shown(played(rows, turn=now))
    assert [n for n, text in enumerate(texts) if "taken as" in text] == in_doubt
    assert all(texts[n] == f"✓ OK (taken as turn {now - 1})" for n in in_doubt)


def test_a_locked_turn_is_not_in_doubt():
    texts = shown(
        played("1 | buy | Fighter | 1 | Ruhr\n| buy | Fighter | 1 | Ruhr\n| lock", turn=2)
    )
    assert texts[1] == "✓ OK"


def test_a_row_with_many_findings_drops_fixes_until_a_live_cell_holds_it():
    poor = "[Nations]\nNation | Side | PU | MP | EU\nGermany | Axis | 1 | 1 | 0\nBritain\nJapan"
    (text,) = shown(played("1 | buy | Infantry | 40 | Ruhr", sheets=poor))
    assert text.count("✗ Error") == 3
    assert in_rows(text) == text


def test_two_findings_keep_the_first_fix():
    poor = "[Nations]\nNation | Side | PU | MP | EU\nGermany | Axis | 1 | 1 | 0\nBritain\nJapan"
    (text,) = shown(played("1 | buy | Fighter | 3 | Hamburg", sheets=poor))
    assert text.count("✗ Error") == 2
    assert "Remove 1" in text or "Cut 23 PU" in text
    assert in_rows(text) == text


@pytest.mark.parametrize(
    ("message", "fact"),
    [
        ("{a} is full. Remove {b}.", "St. Vincent is full."),
        ("It is in {a}. Remove {b}.", "It is in St. Vincent."),
        ("It is in {a}. {b}", "It is in St. Vincent."),
        ("It is {a}. That is all. {b} Or wait.", "It is St. Vincent. That is all."),
        ("It is in {a}.", "It is in St. Vincent."),
    ],
)
def test_a_full_stop_in_a_name_does_not_end_the_fact(message, fact):
    rule = Rule("code", Level.BREACH, message, why="", example="")
    assert without_fix(rule.on(Row(), None, a="St. Vincent", b="Go to Mt. Etna.")) == fact
