"""Snapshots, and what a handout may know."""

import pytest

from games.flames_and_steel.campaigns import NATIONS, campaign
from games.flames_and_steel.world import WORLD, play
from kit import Played
from properties import continued_from
from warchest_rules.engine.snapshot import snapshot
from warchest_rules.games.flames_and_steel import GAME
from warchest_rules.games.flames_and_steel.tables import FacilityRow, MapRow, ResearchRow
from withholding import Handouts, errors


def test_a_snapshot_keeps_the_origin_of_each_opening_row():
    sheets = campaign(0)
    sheets["Events"] = [row for row in sheets["Events"] if row[1] != "destroy"]
    log = Played(sheets).verdict.log
    position = snapshot(GAME, log, 4)
    for record in (MapRow, FacilityRow, ResearchRow):
        kept = [row.origin for row in position.rows(record) if row.origin]
        assert kept == [row.origin for row in log.setup.rows(record)]


def test_what_the_referee_allowed_is_no_fault_in_the_snapshot():
    sheets = WORLD.sheets(
        """
        any | Germany | 1 | upgrade | IC   | 9 | Ruhr
        any | Germany | 1 | build   | MPC  |   | Hamburg
        any | Britain | 1 | build   | Rail |   | Holland
        any | Germany | 1 | build   | Rail |   | Austria | | Linz
        any | Germany | 1 | build   | MPC  |   | Austria | | Linz
        """,
        """
        any | 1 | waive | Germany | above-top-level
        any | 1 | waive | Germany | site-occupied
        any | 1 | waive | Britain | site-occupied
        """,
        turn=2,
    )
    rest = continued_from(sheets, 2)
    assert rest.findings == []
    assert rest.figure("Germany", 2, "IC levels", "Ruhr") == 11
    assert rest.figure("Germany", 2, "MPC levels", "Hamburg") == 3
    assert rest.figure("Britain", 2, "rail networks") == 2


@pytest.mark.parametrize("region", ["Europe", "Soviet Union"])
def test_a_default_route_survives_on_a_map_with_part_of_its_area(region):
    sheets = WORLD.sheets(
        "any | Germany | 2 | starve | Brazil | | Ukraine",
        "any | 2 | no transport | Germany | Brazil",
        sheets=f"""
        [Nations]
        Nation
        Germany
        USSR
        [Map]
        Territory | Owner   | Original owner | PU | Region
        Ruhr      | Germany |                | 9  | {region}
        Ukraine   | Germany | USSR           | 4
        """,
        drop=["Facilities", "Research"],
        turn=2,
    )
    rest = continued_from(sheets, 2)
    assert (rest.findings, rest.figure("Germany", 2, "PU value", "Ukraine")) == ([], 3)


def test_a_handout_has_the_events_that_bear_on_its_nation_and_no_others_secrets():
    sheets = WORLD.sheets(
        """
        any | Germany | 1 | build  | MPC    | | Austria
        any | Germany | 1 | starve | Brazil | | Alps
        """,
        """
        any | 1 | capture      | Germany |          |    | Holland
        any | 1 | damage       | Britain | MPC      | 1  | Austria
        any | 1 | no transport | Germany | Brazil
        any | 1 | adjust       | Germany | PU       | 5
        any | 1 | adjust       | Germany | Fighters | 1
        any | 1 | adjust       | Germany | PU value | -2 | England
        any | 1 | ships        | Germany | Carrier  | 1  | North Sea
        """,
    )
    turn = Handouts(sheets, 1)
    britain = turn.played("Britain")
    assert [event.origin.row for event in britain.verdict.log.events] == [2, 3, 7, 8]
    assert britain.findings == ["Events!F3 warn:no-such-facility"]
    assert "It may be new: Germany's orders for this turn are not here." in britain.messages
    assert britain.figure("Britain", 1, "PU income") == 8 - 2 + 1
    assert len(turn.played("Germany").verdict.log.events) == 7


def test_damage_to_nothing_is_an_error_where_no_unseen_order_can_have_built_it():
    play(
        "ok | Britain | 1 | buy | Infantry | 1 | England",
        """
        no-such-facility | 1 | damage | Japan   | IC  | 1 | Austria
        no-such-facility | 1 | damage | Japan   | NC  | 1 | England
        no-such-facility | 1 | damage | Germany | NC  | 1 | Honshu
        no-such-facility | 1 | damage | Japan   | MPC | 1 | Sweden
        """,
    )


@pytest.mark.parametrize("seed", range(8))
def test_no_event_is_an_error_only_in_a_handout(seed):
    sheets = campaign(seed)
    in_the_master, turn = errors(Played(sheets), "Events", 4), Handouts(sheets, 4)
    for nation in NATIONS:
        assert errors(turn.played(nation), "Events", 4) <= in_the_master
