"""The event destroy. Germany plays before Britain, and Britain before Japan."""

import pytest

from games.flames_and_steel.world import WORLD, play
from kit import Played, opened
from properties import assert_every_snapshot_continues_the_campaign
from referee.desk import Desk, table, type_rows
from warchest.files.workbook import Workbook
from warchest.referee.knowledge import known_to
from warchest.referee.news import news
from warchest.sheets.planning.questions import explain, how_many_more
from warchest_rules.engine.replay import resume
from warchest_rules.engine.snapshot import current_turn, snapshot
from warchest_rules.games.flames_and_steel import GAME
from warchest_rules.games.flames_and_steel.entries import Upgrade
from warchest_rules.games.flames_and_steel.things import things

TWO_ICS = """
    [Facilities]
    Territory | Facility | Level | Name
    Ruhr      | IC       | 2     | Essen
    Ruhr      | NC       | 1
    Ruhr      | IC       | 5     | Bochum
"""


def told(played, nation):
    verdict = played.verdict
    known = known_to(nation, verdict.game, current_turn(verdict.game, verdict.log))
    return [row["Text"] for row in news(verdict, known, nation)]


@pytest.mark.parametrize("format", [1, 2])
def test_it_happens_in_the_attackers_combat(format):
    played = play(
        """
        ok         | Germany | 7 | buy | Fighter | 1 | Ruhr
        no-factory | Germany | 8 | buy | Fighter | 1 | Ruhr
        no-factory | Japan   | 7 | buy | Fighter | 1 | Honshu
        """,
        """
        ok | 7 | destroy | Britain | IC              | | Ruhr
        ok | 7 | destroy | Britain | industrial city | | Honshu
        """,
        first=7,
        turn=8,
        format=format,
    )
    assert played.series("Germany", "PU income") == [30, 28]
    assert played.series("Germany", "EU income") == [1, 0]
    assert played.series("Japan", "EU income") == [0, 0]
    assert played.series("Japan", "PU spent") == [0, 0]
    assert "to build Fighter. Honshu lost its IC this turn." in played.messages
    assert "Ruhr lost" not in played.messages


@pytest.mark.parametrize(("during", "eu"), [("", 0), ("Germany", 0), ("Japan", 1)])
def test_without_an_attacker_it_happens_in_the_owners_combat_or_during(during, eu):
    played = play("", f"ok | 1 | destroy | | IC | | England | | {during}")
    assert played.figure("Britain", 1, "EU income") == eu


def test_without_an_attacker_it_follows_a_capture_above_it():
    played = play(
        "ok | Germany | 1 | buy | Fighter | 1 | Ruhr",
        """
        ok | 1 | capture | Britain |    | | Ruhr
        ok | 1 | destroy |         | IC | | Ruhr
        """,
    )
    assert played.figure("Britain", 1, "PU income") == 12 + 10


def test_units_bought_for_it_go_elsewhere_or_are_not_paid_for():
    played = play(
        """
        warn:not-placed | Germany | 1 | buy   | Fighter    | 3
        no-factory      | Germany | 1 | place | Fighter    | 1 | Ruhr
        ok              | Germany | 1 | place | Fighter    | 2 | Danzig
        needs-ic        | Germany | 1 | buy   | Battleship | 1 | North Sea
        ok              | Germany | 1 | buy   | Destroyer  | 2 | North Sea
        ok              | Germany | 1 | buy   | Infantry   | 6 | Ruhr
        """,
        "ok | 1 | destroy | | IC | | Ruhr",
    )
    assert played.figure("Germany", 1, "PU spent") == 2 * 8 + 2 * 6 + 6
    assert "only MPCs next to North Sea. Ruhr lost its IC this turn." in played.messages
    assert how_many_more(played.verdict, "Germany", {"Item": "Fighter", "Where": "Ruhr"})[0] == 0


def test_what_was_built_or_upgraded_on_that_turn_is_paid_for_and_gone():
    played = play(
        """
        note:facility-pays-back | Germany | 1 | upgrade | IC      | 2 | Ruhr
        ok                      | Germany | 1 | build   | MPC     |   | Austria | | Linz
        no-factory              | Germany | 1 | buy     | Fighter | 1 | Austria
        """,
        """
        ok | 1 | destroy | | IC   | | Ruhr
        ok | 1 | destroy | | linz | | Austria
        """,
    )
    assert played.figure("Germany", 1, "EU spent") == 2 * 2 + 2
    assert played.figure("Germany", 1, "PU income") == 28
    assert explain(played.verdict, "Germany", "IC levels", 1, "Ruhr") == (
        "IC levels in Ruhr is 0: 2 to start with + 2 from upgrades - 4 destroyed."
    )


def test_a_rail_network_is_gone_with_its_hub_and_starts_again_at_level_1():
    played = play(
        """
        no-such-facility | Britain | 1 | upgrade | Rail | 1 | Holland
        ok               | Britain | 2 | build   | Rail |   | Holland
        """,
        "ok | 1 | destroy | Germany | rail network | | Holland",
        turn=3,
        settings={"Rail income": 2},
    )
    assert played.series("Britain", "rail networks") == [0, 1, 1]
    assert played.series("Britain", "PU income") == [12, 14, 14]
    assert played.series("Britain", "EU spent") == [0, 4, 0]
    assert "It has MPC. Holland lost its Rail this turn." in played.messages


def test_the_site_of_an_ic_takes_an_mpc_once_it_is_empty_but_never_another_ic():
    play(
        """
        site-occupied   | Germany | 1 | build | MPC     |   | Ruhr
        ok              | Britain | 1 | build | MPC     |   | England
        ok              | Britain | 1 | buy   | Fighter | 1 | England
        cannot-build-ic | Germany | 2 | build | IC      |   | Ruhr
        ok              | Germany | 2 | build | MPC     |   | Ruhr
        """,
        """
        ok | 1 | destroy | Germany | IC | | England
        ok | 1 | destroy |         | IC | | Ruhr
        """,
        turn=2,
    )


def test_one_of_several_ics_is_named_and_the_other_then_needs_no_name():
    orders = """
        ok               | Germany | 1 | upgrade | Essen   | 1  | Ruhr
        ok               | Germany | 2 | upgrade | IC      | 1  | Ruhr
        factory-full     | Germany | 2 | buy     | Fighter | 11 | Ruhr
    """
    events = """
        which-facility   | 1 | destroy | | IC    | | Ruhr
        ok               | 1 | destroy | | Essen | | Ruhr
        no-such-facility | 1 | destroy | | Essen | | Ruhr
        unknown-name     | 2 | destroy | | Essen | | Ruhr
        ok               | 2 | destroy | | NC    | | Ruhr
        no-such-facility | 2 | damage  | | NC    | | Ruhr
    """
    played = play(orders, events, sheets=TWO_ICS, turn=3)
    assert played.series("Germany", "PU income") == [28 + 5, 28 + 6, 28 + 6]
    assert "Ruhr has no Essen." in played.messages
    held = things(snapshot(GAME, played.verdict.log, 3))
    assert [(t.state, t.details) for t in held if t.item in ("IC", "NC")] == [("level 6", "Bochum")]


def test_a_snapshot_keeps_each_level_with_its_own_facility():
    sheets = WORLD.sheets(
        """
        any | Germany | 2 | build   | Rail   |   | Ruhr
        any | Germany | 3 | upgrade | Bochum | 1 | Ruhr
        """,
        "any | 1 | destroy | Britain | Essen | | Ruhr",
        sheets=TWO_ICS,
        turn=4,
    )
    assert_every_snapshot_continues_the_campaign(sheets)


def test_a_qty_does_not_make_it_damage():
    played = play("", "warn:ignored-cell | 1 | destroy | | IC | 30 | Ruhr")
    assert played.figure("Germany", 1, "EU income") == 0


def test_what_a_later_nation_destroys_can_still_be_upgraded_in_the_estimates():
    log = Played(WORLD.sheets("", "any | 1 | destroy | Britain | IC | | Ruhr")).verdict.log
    offered = [offer.order for offer in resume(GAME, log).campaign.menu("Germany").offers]
    assert Upgrade(nation="Germany", turn=1, facility="IC", where="Ruhr") in offered


def test_all_hear_of_it_but_not_of_a_secret_upgrade_or_of_a_facility_that_they_never_saw():
    orders = (
        "ok | Germany | 1 | upgrade | IC | 2 | Ruhr\nok | Germany | 1 | build | MPC | | Austria"
    )
    ic, mpc = "ok | 1 | destroy | Britain | IC | | Ruhr", "ok | 1 | destroy | | MPC | | Austria"
    busy, idle = play(orders, f"{ic}\n{mpc}", turn=2), play("", ic, turn=2)
    assert "In Ruhr, Germany lost its IC." in told(busy, "Japan")
    assert told(busy, "Japan") == told(idle, "Japan")
    assert "In Austria, Germany lost its MPC." in told(busy, "Germany")


def test_a_handout_has_the_event_unless_it_would_reveal_a_secret_order():
    verdict = Played(
        WORLD.sheets(
            "any | Germany | 1 | build | MPC | | Austria",
            """
            any | 1 | destroy | Britain | IC  | | Ruhr
            any | 1 | destroy | Britain | MPC | | Austria
            """,
        )
    ).verdict
    seen = {n: known_to(n, verdict.game, verdict.log).events for n in ("Germany", "Japan")}
    assert [event.where for event in seen["Germany"]] == ["Ruhr", "Austria"]
    assert [event.where for event in seen["Japan"]] == ["Ruhr"]


def test_a_locked_order_can_be_moved_and_the_last_facility_leaves_the_handout(tmp_path):
    only = "[Facilities]\nTerritory | Facility | Level\nEngland | IC | 1"
    desk = Desk.of(tmp_path, WORLD.sheets(sheets=only, format=2))
    desk.submit("Britain", "1 | buy | Fighter | 1 | England")
    assert desk.accept().returncode == 0
    raid = {"Turn": 1, "Event": "destroy", "Nation": "Germany", "Item": "IC", "Where": "England"}
    type_rows(desk.master, "Events", [raid])
    desk.hand_out("--nation", "Britain")
    handout = desk.out / "Britain.xlsx"
    assert table(handout, "Britain", "Item")[1][0].endswith("except buy Fighter (1)")

    assert desk.advance("--force").returncode == 0
    desk.hand_out("--nation", "Britain")
    assert Workbook.of(handout.read_bytes()).verdict.value("Britain", 2, "EU income") == 0
    assert not any("England" in row for row in opened(handout.read_bytes())["Facilities"].values)
