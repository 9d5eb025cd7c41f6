"""A balance that a handout gives as unknown is never taken for 0."""

import pytest

from games.tgd_naval.world import WORLD
from kit import Played
from warchest.errors import WarchestError
from warchest.reporting.frames import ledgers_of
from warchest.sheets.planning import forecast, questions

NATIONS = """
    [Nations]
    Nation  | RP
    England | 3
    France  | 0
    Germany | 0
    Austria | Unknown
"""
HANDOUT = {"Player": "England", "Handout": "H-0", "Carry over RP": "no"}


@pytest.fixture
def handout():
    return Played(WORLD.sheets(sheets=NATIONS, settings=HANDOUT, turn=2)).verdict


def test_the_nation_has_no_figures_of_its_own_and_no_findings(handout):
    report = handout.report("test")
    assert {f.name for f in report.figures if f.nation == "Austria"} == {
        "capital capacity",
        "light capacity",
    }
    assert report.figure("England", 1, "RP available") == 13
    assert {f.nation for f in report.findings} == {"England", "France", "Germany"}


def test_questions_about_it_are_answered_with_unknown(handout):
    answer = "Austria's RP left is unknown: the fog of war hides it."
    assert questions.explain(handout, "Austria", "rp left", 2, None) == answer
    assert answer in questions.explain_turn(handout, "Austria", 2)
    assert "is unknown" in questions.explain(handout, "Austria", "industries", 2, None)
    assert forecast.lines(handout, "Austria")["RP left"][:2] == ["unknown", "unknown"]
    with pytest.raises(WarchestError, match="Austria's balance is unknown"):
        questions.how_many_more(handout, "Austria", {"Item": "Naval crew"})


def test_the_ledgers_leave_it_empty(handout):
    ledgers = ledgers_of(handout, public=False)
    balances = ledgers.balances.set_index("nation")[["income", "available", "spent", "left"]]
    assert balances.loc["Austria"].isna().all(axis=None)
    assert balances.loc["England"].notna().all(axis=None)
    held = ledgers.position.query("nation == 'Austria' and kind == 'Balance'")
    assert (list(held.state), list(held.qty.isna())) == (["unknown"], [True])
    assert "Austria" not in set(ledgers.happenings.nation)


def test_its_orders_are_not_judged():
    orders = "balances-unknown | Austria | 1 | buy | Industry | 9"
    WORLD.play(orders, sheets=NATIONS, settings={"Player": "England", "Handout": "H-0"})


@pytest.mark.parametrize("settings", [{}, {"Player": "Austria", "Handout": "H-0"}])
def test_a_master_needs_every_balance_and_a_handout_its_own(settings):
    WORLD.play(sheets=NATIONS, settings=settings, elsewhere=["Nations!B5 balance-needed"])
