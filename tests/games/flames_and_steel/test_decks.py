"""The order deck: a player's own word for the empty places on existing carriers."""

import pytest

from games.flames_and_steel.world import WORLD, play
from kit import members
from referee.desk import Desk, table
from warchest.sheets.planning.questions import explain, how_many_more

ALLIED = {"Allied carriers": "yes"}


@pytest.mark.parametrize("format", [1, 2])
@pytest.mark.parametrize(("planes", "mark"), [(3, "ok"), (4, "deck-full")])
def test_its_rows_add_up_and_count_for_that_sea_and_turn_alone(format, planes, mark):
    play(
        f"""
        note:deck-on-trust | Germany | 6 | deck |         |          | North Sea
        note:deck-on-trust | Germany | 6 | deck |         | 2        | North Sea
        {mark}             | Germany | 6 | buy  | Fighter | {planes} | North Sea
        no-carrier         | Germany | 6 | buy  | Fighter | 1        | Baltic
        no-carrier         | Germany | 7 | buy  | Fighter | 1        | North Sea
        """,
        first=6,
        turn=7,
        format=format,
    )


def test_it_adds_to_new_carriers_and_max_and_why_know_it():
    played = play("""
        note:deck-on-trust | Germany | 1 | deck |         | 3 | North Sea
        ok                 | Germany | 1 | buy  | Carrier | 1 | North Sea
    """)
    question = {"Item": "Fighter", "Where": "North Sea"}
    assert how_many_more(played.verdict, "Germany", question)[0] == 5
    assert explain(played.verdict, "Germany", "deck capacity", 1, "North Sea") == (
        "deck capacity in North Sea is 5: 2 on new carriers + 3 on trust."
    )
    assert played.messages == "Counted on trust: Germany has 3 empty carrier places in North Sea."


def test_it_needs_a_sea_zone_and_gives_no_factory():
    play("""
        missing-value      | Germany | 1 | deck |         | 1
        unknown-name       | Germany | 1 | deck |         | 1 | Ruhr
        note:zero-quantity | Germany | 1 | deck |         | 0 | Baltic
        no-carrier         | Germany | 1 | buy  | Fighter | 1 | Baltic
        note:deck-on-trust | Germany | 1 | deck |         | 1 | Pacific
        no-factory         | Germany | 1 | buy  | Fighter | 1 | Pacific
    """)


@pytest.mark.parametrize(
    ("event", "on_deck", "on_planes", "places"),
    [
        ("1 | free deck | Germany | | 0 | Baltic", "note:deck-replaced", "no-carrier", []),
        ("1 | free deck | Germany | | 1 | Baltic", "note:deck-replaced", "deck-full", [1]),
        ("1 | free deck | Germany | | 2 | Baltic", "ok", "ok", [2]),
        ("1 | free deck | Germany | | 3 | Baltic | | Germany", "note:deck-replaced", "ok", [3]),
        ("1 | free deck | Germany | | 1 | Baltic | | Japan", "note:deck-on-trust", "ok", [2]),
        ("1 | free deck | Germany | | 0 | North Sea", "note:deck-on-trust", "ok", [2]),
        ("2 | free deck | Germany | | 0 | Baltic", "note:deck-on-trust", "ok", [2]),
        ("1 | free deck | Britain | | 1 | Baltic", "note:deck-on-trust", "ok", [2]),
    ],
)
def test_the_nations_own_free_deck_event_replaces_it(event, on_deck, on_planes, places):
    played = play(
        f"""
        {on_deck}   | Germany | 1 | deck |         | 2 | Baltic
        {on_planes} | Germany | 1 | buy  | Fighter | 2 | Baltic
        """,
        f"ok | {event}",
        turn=2,
    )
    assert played.series("Germany", "deck capacity", "Baltic") == places


def test_an_ally_cannot_use_it_and_sees_no_sign_of_it():
    japan = "no-carrier | Japan | 1 | buy | Fighter | 1 | Baltic"
    alone = play(japan, settings=ALLIED)
    both = play(f"note:deck-on-trust | Germany | 1 | deck | | 2 | Baltic\n{japan}", settings=ALLIED)

    def seen(played):
        results = played.verdict.results
        return [each for each in (*results.figures, *results.findings) if each.nation == "Japan"]

    assert seen(both) == seen(alone)


def test_it_is_filled_before_an_allys_deck():
    play(
        """
        note:deck-on-trust | Germany | 1 | deck |         | 1 | Baltic
        ok                 | Germany | 1 | buy  | Fighter | 1 | Baltic
        ok                 | Japan   | 1 | buy  | Fighter | 1 | Baltic
        """,
        "ok | 1 | free deck | Japan | | 1 | Baltic",
        settings=ALLIED,
    )


def test_it_is_added_after_a_lock_accepted_and_kept_from_the_other_handouts(tmp_path):
    desk = Desk.of(tmp_path, WORLD.sheets(format=2))
    desk.submit("Germany", "1 | buy | Fighter | 1")
    assert desk.accept().returncode == 0
    desk.hand_out()
    before = members(desk.out / "Japan.xlsx")
    desk.submit("Germany", "1 | deck | | 1 | Baltic\n1 | place | Fighter | 1 | Baltic")
    assert desk.codes() == {}
    assert desk.accept().returncode == 0
    assert desk.figure("Germany", 1, "PU spent") == 8

    desk.hand_out()
    assert ("deck", 1, "Baltic") in table(
        desk.out / "Germany.xlsx", "Germany", "Order", "Qty", "Where"
    )
    after = members(desk.out / "Japan.xlsx")
    assert [name for name in after if after[name] != before[name] and "docProps" not in name] == []

    assert "Germany has 1 empty carrier place in Baltic" in " ".join(
        desk.advance("--force").stdout.split()
    )
