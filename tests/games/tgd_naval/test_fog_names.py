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
from warchest_rules.engine.snapshot import current_turn, snapshot
from warchest_rules.games.tgd_naval.tables import ShipRow
from warchest_rules.games.tgd_naval.things import things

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


PRIZE = "ok | 2 | relocate | | Austria: Hawk | | Malta\nok | 2 | seize | England | Austria: Hawk\n"
LIFTED = {None: "yes", 3: "no"}


def handout_after(orders, events, **more):
    return Handout(master(orders.replace("ok |", ""), events.replace("ok |", ""), turn=3, **more))


def refitted(played):
    return {f.where for f in played.report.figures if (f.turn, f.name) == (3, "refits")}


@pytest.mark.parametrize("turn", [2, 3])
def test_a_nations_own_name_keeps_its_meaning_when_it_seizes_a_namesake(turn):
    played = play(HAWKS + "ok | England | 3 | buy | Refit | 1 | Hawk", PRIZE, turn=turn)
    assert refitted(played) == {"England: Hawk"}


def test_a_prize_has_its_first_owners_tag_in_orders_and_handouts():
    orders = HAWKS + "ok | England | 3 | buy | Refit | 1 | Austria: Hawk"
    assert refitted(play(orders, PRIZE, turn=3)) == {"Hawk"}
    handout = handout_after(orders, PRIZE + "2 | damage | | Austria: Hawk | 4")
    assert {name for name in handout.ships if "Hawk" in name} == {"Hawk", "Austria: Hawk"}
    assert ("England", "Area 4 damage", "Austria: Hawk") in handout.holdings
    assert "England seized Austria: Hawk." in handout.news
    assert "took damage to area 4 of Austria: Hawk." in handout.news
    assert handout.verdict.errors == []


def test_an_own_name_does_not_pass_to_a_prize_when_the_own_ship_is_lost():
    lost = "ok | 2 | seize | Turkey | England: Hawk\nok | 2 | relocate | | England: Hawk | | Smyrna"
    orders = """
        unknown-name | England | 3 | buy | Refit | 1 | Hawk
        ok           | England | 3 | buy | Refit | 1 | Austria: Hawk
    """
    play(HAWKS + orders, PRIZE + lost, turn=3)


def test_a_name_does_not_pass_from_an_allys_ship_or_port_to_a_prize():
    orders = """
        unknown-name | England | 3 | rebase  | Warrior | | Mudros
        unknown-name | England | 3 | operate | Hawk
        ok           | England | 3 | rebase  | Austria: Hawk | | Russia: Mudros
    """
    russian = HAWKS.replace("England", "Russia").replace("Malta", "Odessa")
    played = play(
        russian + orders, PRIZE + "ok | 2 | capture | England | | | Austria: Mudros", turn=3
    )
    assert "Austria: Mudros or Russia: Mudros?" in played.messages


@pytest.mark.parametrize(("typed", "ship"), [("Austria: Hawk", "Hawk"), ("England: Hawk",) * 2])
def test_an_event_names_a_prize_by_its_first_owner(typed, ship):
    played = play(HAWKS, f"{PRIZE}ok | 3 | damage | | {typed} | 2", turn=3)
    assert played.figure("England", 3, "area 2 damage", ship) == 1


def test_the_warning_offers_a_name_for_the_prize_and_a_snapshot_keeps_it():
    played = play(HAWKS, f"{PRIZE}warn:name-shared | 3 | damage | | Hawk | 2", turn=3)
    assert 'Write "Austria: Hawk" or "England: Hawk".' in played.messages
    position = snapshot(played.verdict.game, played.verdict.log, 3)
    assert [row.first_owner for row in position.rows(ShipRow) if row.name == "Hawk"] == ["Austria"]
    assert [t.details for t in things(position) if t.item == "Hawk"] == ["CS; Austria's at first"]


def test_an_opening_position_may_have_a_prize():
    ships = """
        [Ships]
        Ship          | Nation  | Type | Port  | First owner
        Hawk          | England | CS   | Malta | Austria
        England: Hawk | England | CS   | Malta
    """
    order, event = (
        "ok | England | 3 | buy | Refit | 1 | Hawk",
        "ok | 3 | damage | | Austria: Hawk | 1",
    )
    played = play(order, event, sheets=ships, first=3, turn=3)
    assert refitted(played) == {"England: Hawk"}
    assert played.figure("England", 3, "area 1 damage", "Hawk") == 1


@pytest.mark.parametrize(
    ("back", "owner", "old"),
    [
        ("", "Austria", "Austria: Hawk"),
        ("ok | 2 | seize | England | Austria: Hawk", "England", "England: England: Hawk"),
    ],
)
def test_a_nation_may_give_a_lost_ships_name_again(back, owner, old):
    hawk = "buy | Coastal submarine | 1 | Malta | | Hawk"
    played = play(
        f"ok | England | 1 | {hawk}\nok | England | 2 | {hawk}\n"
        "ok | England | 3 | buy | Refit | 1 | Hawk",
        f"""
        ok | 1 | seize    | Austria | Hawk
        ok | 1 | relocate |         | Hawk | | Pola
        {back}
        ok               | 3 | damage | | {old} | 2
        warn:name-shared | 3 | damage | | Hawk  | 3
        """,
        turn=3,
    )
    assert refitted(played) == {"England: Hawk"}
    assert played.figure(owner, 3, "area 2 damage", "Hawk") == 1
    assert f'Write "{old}" or "England: Hawk".' in played.messages


def test_when_the_fog_lifts_a_plan_still_means_the_nations_own():
    orders = """
        warn:name-now-shared | England | 3 | buy | Refit                  | 1 | Hawk
        warn:name-now-shared | England | 3 | buy | Searchlights           | 1 | Mudros
        warn:name-now-shared | England | 3 | buy | Direction finding team | 1 | Mudros
        ok                   | England | 3 | buy | Spy ring               | 1 | Austria: Mudros
        ok                   | Austria | 3 | buy | Searchlights           | 2 | Mudros
    """
    played = play(HAWKS + orders, turn=3, fog=LIFTED)
    assert refitted(played) == {"England: Hawk"}
    for figure in ("searchlights", "direction finding teams"):
        assert played.figure("England", 3, figure, "England: Mudros") == 1
    assert played.figure("England", 3, "spy rings", "Mudros") == 1
    assert played.figure("Austria", 3, "searchlights", "Mudros") == 2
    assert 'mean England\'s. Write "England: Hawk" or "Austria: Hawk".' in played.messages


def test_when_the_fog_lifts_a_handout_reads_a_plan_as_the_master_does():
    orders = "England | 3 | buy | Refit | 1 | Hawk\nEngland | 3 | mothball | Austria: Hawk"
    results = handout_after(HAWKS + orders, PRIZE, fog=LIFTED).verdict.results
    assert [finding.rule.code for finding in results.findings] == ["name-now-shared"]
    assert [f.where for f in results.figures if f.name == "refits"] == ["England: Hawk"]


def test_without_fog_a_name_with_a_colon_is_just_a_name():
    ships = "[Ships]\nShip | Nation | Type\nHawk | Austria | CS\nEngland: Hawk | England | CS"
    play("not-your-ship | England | 1 | mothball | Hawk", sheets=ships, fog="no")


def test_format_1_remembers_a_first_owner_without_the_column():
    orders = HAWKS + "ok | England | 3 | buy | Refit | 1 | Hawk"
    assert refitted(play(orders, PRIZE, turn=3, format=1)) == {"England: Hawk"}
    handout = handout_after(
        orders, PRIZE + "3 | adjust | England | Refit | 1 | Austria: Hawk", format=1
    )
    assert [event.where for event in handout.events] == ["Austria: Hawk"]
