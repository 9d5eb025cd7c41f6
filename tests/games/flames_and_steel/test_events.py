import pytest

from games.flames_and_steel.world import WORLD, play
from kit import Played


def test_income_and_carry_over_for_a_thousand_turns():
    played = Played(WORLD.sheets("ok | Germany | 1 | buy | Fighter | 5 | Ruhr", turn=1000))
    assert played.findings == []
    available = [played.figure("Germany", 1000, f"{r} available") for r in ("PU", "MP", "EU")]
    assert available == [500 - 40 + 999 * 30, 50 + 999 * 6, 50 + 999]


def test_a_later_nations_capture_leaves_this_turns_income_alone():
    played = play("", "ok | 1 | capture | Britain | | | Ruhr", turn=2)
    assert played.series("Germany", "PU income") == [30, 18]
    assert played.series("Britain", "PU income") == [12 + 12, 12 + 12]
    assert played.series("Britain", "EU income") == [2, 2]
    assert played.series("Britain", "MP income") == [3, 3]


def test_during_moves_a_capture_into_another_nations_turn():
    played = play(
        "not-held | Germany | 1 | buy | Fighter | 1 | Danzig",
        "ok | 1 | capture | Britain | | | Danzig | | Germany",
    )
    assert played.figure("Germany", 1, "PU income") == 27


def test_a_neutral_territory_yields_pu_but_never_mp():
    played = play("", "ok | 1 | capture | Germany | | | Sweden")
    assert [played.figure("Germany", 1, f"{r} income") for r in ("PU", "MP")] == [34, 6]


def test_capturing_ones_own_territory_is_probably_a_slip():
    play("", "warn:already-held | 1 | capture | Germany | | | Ruhr")


def test_damage_lowers_income_and_capacity_and_stops_at_zero():
    played = play(
        """
        ok           | Germany | 2 | buy | Fighter | 10 | Ruhr
        factory-full | Germany | 2 | buy | Fighter | 2  | Danzig
        """,
        """
        ok               | 1 | damage | Britain | IC  | 5 | Ruhr
        ok               | 2 | damage |         | MPC |   | Danzig
        no-such-facility | 2 | damage | Britain | IC  | 1 | Alps
        """,
        turn=2,
    )
    assert played.series("Germany", "PU income") == [30, 28]
    assert played.series("Germany", "EU income") == [1, 1]


def test_the_referee_adjusts_technologies_facilities_and_values():
    played = play(
        "ok | Britain | 1 | buy | Fighter | 1 | England",
        """
        ok                    | 1 | adjust | Britain | Fighters | 2
        ok                    | 1 | adjust | Britain | IC       | 3  | England
        ok                    | 1 | adjust | Britain | PU value | -1 | holland
        adjusted-out-of-range | 1 | adjust | Britain | IC       | 7  | England
        adjusted-out-of-range | 1 | adjust | Japan   | Fighters | -1
        missing-value         | 1 | adjust | Britain | IC       | 1
        unknown-name          | 1 | adjust | Britain | IC       | 1  | Englnd
        unknown-name          | 1 | adjust | Britain | Gold     | 1
        """,
    )
    assert played.figure("Britain", 1, "PU spent") == 9
    assert played.figure("Britain", 1, "PU income") == 8 + 2 + 4


def test_damage_without_a_nation_follows_a_capture_above_it():
    played = play(
        "ok | Germany | 1 | buy | Fighter | 2 | Hamburg",
        """
        ok | 1 | capture | Britain |     |   | Hamburg
        ok | 1 | damage  |         | MPC | 2 | Hamburg
        ok | 1 | capture | Germany |     |   | England
        ok | 1 | damage  |         | IC  | 1 | England
        """,
    )
    assert played.figure("Germany", 1, "PU income") == 30 + 8


def test_a_balance_has_no_place():
    play("", "warn:ignored-cell | 1 | adjust | Germany | PU | -2 | Ruhr")


@pytest.mark.parametrize(
    ("item", "is_public"),
    [
        *[(item, True) for item in ("PU value", "ic", "industrial city", "Essen")],
        *[(item, False) for item in ("PU", "Oil", "Fighters", "Rockets")],
    ],
)
def test_an_adjustment_with_a_where_is_public_only_if_it_changes_the_board(item, is_public):
    """The rail hub is called Rockets, but that name means the technology."""
    named = "[Facilities]\nTerritory|Facility|Level|Name\nRuhr|IC|1|Essen\nRuhr|Rail|1|Rockets"
    mark = "ok" if is_public else "warn:ignored-cell"
    sheets = f"{named}\n[House rules]\nRule|Item|Qty|Resource\nresource|Oil\nincome||1|Oil"
    played = play("", f"{mark} | 1 | adjust | Germany | {item} | 1 | Ruhr", sheets=sheets, format=2)
    (event,) = played.verdict.log.events
    assert event.secret_of == (None if is_public else "Germany")
