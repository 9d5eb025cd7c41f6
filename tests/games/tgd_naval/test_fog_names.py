"""Fog of war: orders that name hidden things, and two things with one name."""

from dataclasses import replace

import pytest

from depth import examples
from games.tgd_naval.campaigns import campaign
from games.tgd_naval.foggy import Handout, file_of, master, play, spies
from kit import Played
from warchest.referee.knowledge import known_to
from warchest.usecases import refereeing
from warchest_rules.engine.replay import replay
from warchest_rules.engine.snapshot import current_turn

HAWKS = """
    ok | Austria | 1 | buy | Coastal submarine | 1 | Pola  | | Hawk
    ok | Austria | 1 | buy | Minor port        | 1 | Mudros
    ok | England | 2 | buy | Coastal submarine | 1 | Malta | | Hawk
    ok | England | 2 | buy | Minor port        | 1 | Mudros
"""
SPY = "England | 2 | buy | Spy ring | 1 | Pola"
TYPED_HAWKS = HAWKS.replace("ok |", "")


def test_an_order_that_names_a_hidden_thing_is_judged_as_if_there_were_none():
    played = play(
        """
        ok             | Austria | 1 | buy     | Minor port   | 1 | Valona
        unknown-name   | England | 2 | operate | Zrinyi
        unknown-name   | England | 2 | operate | Zriny
        unknown-name   | England | 2 | buy     | Refit        | 1 | Zrinyi
        unknown-name   | England | 2 | rebase  | Warrior      |   | Valona
        unknown-name   | England | 2 | buy     | Searchlights | 1 | Valonna
        unknown-name   | England | 2 | expect  | Valona       |   |        | Russia
        unknown-target | England | 2 | buy     | Spy ring     | 1 | Valona
        not-your-ship  | England | 2 | buy     | Refit        | 1 | Radetzky
        """,
        held=spies("Pola"),
        turn=2,
    )
    assert "mean Zrinyi" not in played.messages
    assert "mean Valona" not in played.messages
    assert "Choose Warrior, Kagul, Radetzky or Hamidiye." in played.messages


def test_a_plan_is_judged_by_what_is_seen_now():
    play(
        """
        ok                | England | 1 | buy     | Spy ring | 1 | Cattaro
        warn:unknown-name | England | 2 | operate | Zrinyi
        warn:unknown-name | England | 3 | operate | Zrinyi
        """,
        fog={None: "yes", 3: "no"},
    )


def test_a_new_name_may_be_a_hidden_one_and_each_nation_means_its_own():
    played = play(
        HAWKS
        + """
        ok | England | 2 | buy      | Searchlights      | 1 | Mudros
        ok | England | 2 | buy      | Coastal submarine | 1 | Malta | | Zrinyis
        ok | England | 3 | rebase   | Hawk              |   | Mudros
        ok | Austria | 3 | mothball | Hawk
        """,
        turn=3,
    )
    assert played.figure("England", 3, "ships in port", "England: Mudros") == 1
    assert played.figure("England", 3, "searchlights", "England: Mudros") == 1
    assert played.figure("Austria", 3, "mothballed ships", "CS") == 1


def test_a_name_that_can_be_seen_is_still_taken():
    play(
        """
        name-taken | England | 1 | buy | Coastal submarine | 1 | Malta | | Radetzky
        name-taken | England | 1 | buy | Coastal submarine | 1 | Malta | | Kagul
        name-taken | England | 1 | buy | Minor port        | 1 | Cattaro
        """,
        held=spies("Pola"),
    )


def test_on_one_turn_enemies_may_give_the_same_name_and_allies_may_not():
    play("""
        name-given-twice | England | 1 | buy | Minor port | 1 | Mudros
        name-given-twice | Russia  | 1 | buy | Minor port | 1 | Mudros
        ok               | Austria | 1 | buy | Minor port | 1 | Mudros
    """)


def test_a_new_name_has_no_tag():
    order = "| England | 1 | buy | Coastal submarine | 1 | Malta | | austria:Hawk"
    play(f"name-reserved {order}")
    play(f"ok {order}", fog="no")


def test_numbers_do_not_skip_a_hidden_name():
    played = play(
        """
        ok | Austria | 1 | buy | Coastal submarine | 1 | Pola | | England TB 2
        note:vessel-numbered | England | 2 | buy      | Torpedo boat flotilla | 3 | Malta
        ok                   | England | 2 | mothball | England TB 2
        note:vessel-numbered | England | 3 | buy      | Torpedo boat flotilla | 1 | Malta
        """,
        turn=3,
    )
    assert "New at Malta: England TB 1 to England TB 3." in played.messages
    assert "New at Malta: England TB 4." in played.messages
    assert played.figure("England", 3, "mothballed ships", "TB") == 1


def test_a_flag_does_not_show_the_tag():
    played = play(HAWKS + "rebased-in-place | England | 3 | rebase | Hawk | | Malta", turn=3)
    assert played.messages.startswith("Hawk is already in Malta.")


@pytest.mark.parametrize(
    ("typed", "mark", "loser"),
    [
        ("England: Hawk", "ok", "England"),
        ("austria:hawk", "ok", "Austria"),
        ("Hawk", "warn:name-shared", "Austria"),
    ],
)
def test_an_event_tells_namesakes_apart_by_a_tag(typed, mark, loser):
    played = play(HAWKS, f"{mark} | 3 | sunk | | {typed}", turn=3)
    afloat = {f.nation for f in played.report.figures if (f.turn, f.where) == (3, "CS")}
    assert afloat == {"England", "Austria"} - {loser}


def test_an_adjust_event_means_its_nations_own():
    played = play(HAWKS, "ok | 3 | adjust | England | Searchlights | 1 | Mudros", turn=3)
    assert played.figure("England", 3, "searchlights", "England: Mudros") == 1


def test_the_turn_does_not_end_on_an_event_that_may_mean_either():
    orders = TYPED_HAWKS + "".join(
        f"{n} | 3 | buy | Naval crew\n" for n in Played(master()).verdict.nations
    )
    refused = refereeing.advance(file_of(master(orders, "3 | sunk | | Hawk", turn=3)))
    assert (refused.master, "battle" in refused.summary) == (None, False)
    assert refereeing.advance(file_of(master(orders, "3 | sunk | | Austria: Hawk", turn=3))).master


def test_a_handout_has_a_tag_only_where_it_shows_both():
    events = "3 | capture | Turkey | | | England: Mudros"
    blind = Handout(master(TYPED_HAWKS, events, turn=3))
    assert (set(blind.ships), blind.ports[5:]) == ({"Warrior", "Kagul", "Hawk"}, ["Mudros"])
    assert [event.where for event in blind.events] == ["Mudros"]
    assert "England: " not in blind.text
    spying = Handout(master(f"{TYPED_HAWKS}{SPY}", turn=3))
    owners = {name: row.nation for name, row in spying.ships.items() if "Hawk" in name}
    assert owners == {"Hawk": "England", "Austria: Hawk": "Austria"}


def test_orders_use_the_names_of_the_handout():
    orders = """
        ok            | England | 3 | mothball | Hawk
        not-your-ship | England | 3 | mothball | Austria: Hawk
        unknown-name  | England | 3 | mothball | England: Hawk
    """
    play(f"{HAWKS}{orders}ok | {SPY}", turn=3)


def test_a_captor_can_have_two_ports_of_one_name():
    events = "ok | 2 | capture | England | | | Austria: Mudros"
    played = play(
        HAWKS + "ok | England | 3 | buy | Searchlights | 1 | Austria: Mudros", events, turn=3
    )
    assert played.figure("England", 3, "searchlights", "Mudros") == 1
    moves = "2 | relocate | | Warrior | | Austria: Mudros"
    handout = Handout(master(TYPED_HAWKS, events.removeprefix("ok |") + f"\n{moves}", turn=3))
    assert handout.ports[5:] == ["Austria: Mudros", "Mudros"]
    assert handout.ships["Warrior"].port == "Austria: Mudros"
    assert "England captured Austria: Mudros from Austria." in handout.news


def test_when_the_fog_lifts_every_nation_gets_the_masters_names():
    fog = {None: "yes", 3: "no"}
    handout = Handout(master(TYPED_HAWKS, turn=3, fog=fog))
    assert (handout.ships["Hawk"].nation, handout.ships["England: Hawk"].nation) == (
        "Austria",
        "England",
    )
    play(HAWKS + "ok | England | 3 | mothball | England: Hawk", turn=3, fog=fog)


@pytest.mark.parametrize("seed", range(examples(24)))
def test_the_master_says_of_an_order_just_what_the_handout_says(seed):
    verdict = Played(campaign(seed, fog="yes")).verdict
    game, turn = verdict.game, current_turn(verdict.game, verdict.log)
    for nation in ("England", "Austria", "France"):
        own = [order for order in turn.orders if order.nation == nation]
        ordered = {nation: turn.turns_ordered[nation]}
        alone = replace(turn, orders=own, turns_ordered=ordered)
        said = (
            {(f.origin, f.message) for f in replay(game, log).findings if f.origin.sheet == nation}
            for log in (alone, known_to(nation, game, alone))
        )
        assert next(said) == next(said)
