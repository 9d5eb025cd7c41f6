"""Fog of war: what a nation is shown."""

from functools import partial

import pytest

from games.tgd_naval.foggy import Handout, file_of, master, parts, spies
from kit import Played, opened
from simulation.files import edited
from warchest import udfs
from warchest.files.input_file import InputFile
from warchest.files.workbook import Workbook
from warchest.reporting.frames import ledgers_of
from warchest.sheets.planning import questions
from warchest.template.contents import Contents, template
from warchest.template.workbook import new_workbook, unchecked_workbook
from warchest.usecases import refereeing, upgrading
from warchest_rules.games.tgd_naval import GAME

FRIENDS = {"Warrior", "Kagul"}
OLD_PORTS = ["Malta", "Odessa", "Pola", "Cattaro", "Smyrna"]
VALONA = "Austria | 1 | buy | Minor port | 1 | Valona"


def of_enemies(handout):
    return {held for held in handout.holdings if held[0] in ("Austria", "Turkey")}


@pytest.mark.parametrize("format", [1, 2])
def test_without_a_spy_ring_a_nation_sees_only_its_own_side(format):
    handout = Handout(master(VALONA, turn=2, format=format))
    assert (set(handout.ships), handout.ports, of_enemies(handout)) == (FRIENDS, OLD_PORTS, set())
    assert handout.unknown == {"Austria", "Turkey"}
    assert handout.nations["Russia"].balances == {"RP": 110}
    assert ("England", "War", None) in handout.holdings
    assert handout.verdict.findings == []


def test_a_spy_ring_in_a_port_shows_all_that_is_there_and_no_balance():
    handout = Handout(master(held=spies("Pola") + "Austria | Searchlights | 1 | Pola"))
    assert set(handout.ships) == FRIENDS | {"Radetzky", "Hamidiye"}
    assert of_enemies(handout) == {
        ("Austria", "Seaplane base", "Pola"),
        ("Austria", "Seaplane", "Pola"),
    }
    assert handout.unknown == {"Austria", "Turkey"}


@pytest.mark.parametrize("office", ["admiralty", "war department", "government"])
def test_a_spy_ring_in_an_office_shows_that_nations_balances_and_convoys(office):
    handout = Handout(master(held=spies(f"Austrian {office}")))
    austria = handout.nations["Austria"]
    assert (austria.balances["RP"], austria.crew, austria.academies) == (7001, 7002, 7005)
    assert of_enemies(handout) == {("Austria", "Convoy to Turkey", None)}
    assert (set(handout.ships), handout.unknown) == (FRIENDS, {"Turkey"})
    assert handout.verdict.value("Austria", 1, "RP available") == 7001 + 10 + 7004
    assert "is unknown" in questions.explain(handout.verdict, "Austria", "active ships", 1, "BB")
    assert questions.explain(handout.verdict, "Austria", "Fleet", 1, None) == "unknown"


def test_other_teams_other_targets_and_an_allys_spy_ring_show_nothing():
    held = """
        Russia  | Spy ring               | 1 | Pola
        Russia  | Spy ring               | 1 | Austria admiralty
        England | Sabotage team          | 1 | Pola
        England | Direction finding team | 1 | Pola
    """
    handout = Handout(master(held=held + spies("Isonzo front", "admiralty")))
    assert (set(handout.ships), handout.unknown) == (FRIENDS, {"Austria", "Turkey"})


def test_a_spy_ring_that_is_bought_reports_from_the_next_turn():
    order = "England | 1 | buy | Spy ring | 1 | Pola"
    seen = ["Radetzky" in Handout(master(order, turn=turn)).ships for turn in (1, 2)]
    assert seen == [False, True]


def test_a_spy_ring_that_the_referee_adjusts_counts_at_once():
    gained = Handout(master(events="1 | adjust | England | Spy ring | 1 | pola"))
    lost = Handout(master("", "1 | adjust | England | Spy ring | -1 | Pola", spies("Pola")))
    assert ("Radetzky" in gained.ships, "Radetzky" in lost.ships) == (True, False)


def test_a_change_of_sides_counts_at_once():
    sheets = master(events="1 | side | Turkey | Entente")
    england, austria = Handout(sheets), Handout(sheets, "Austria")
    assert (set(england.ships), england.unknown) == (FRIENDS | {"Hamidiye"}, {"Austria"})
    assert austria.unknown == {"England", "Russia", "Turkey"}
    assert "Hamidiye" in austria.ships  # It lies in Pola.


@pytest.mark.parametrize(("at_once", "turn", "sees"), [("no", 1, 0), ("no", 2, 1), ("yes", 1, 1)])
def test_a_nation_sees_the_ships_in_a_port_that_it_controls(at_once, turn, sees):
    settings = {"Captures count at once": at_once}
    sheets = master(events="1 | capture | England | | | Cattaro", turn=turn, settings=settings)
    england, russia = Handout(sheets), Handout(sheets, "Russia")
    assert ("Zrinyi" in england.ships, "Zrinyi" in russia.ships) == (sees, False)
    assert any(item == "Submarine base" for _, item, _ in russia.holdings) == sees


def test_an_own_ship_in_an_enemys_port_shows_that_port_and_nothing_in_it():
    orders = f"{VALONA}\nAustria | 1 | rebase | Radetzky | | Valona"
    handout = Handout(master(orders, "1 | relocate | | Warrior | | Valona", turn=2))
    assert (set(handout.ships), handout.ships["Warrior"].port) == (FRIENDS, "Valona")
    assert "Warrior is now at Valona." in handout.news


def test_a_new_port_is_seen_by_its_side_its_captor_and_a_spy_ring():
    spied = master(VALONA, "2 | adjust | England | Spy ring | 1 | Valona", turn=2)
    assert ["Valona" in Handout(spied, n).ports for n in ("England", "Russia")] == [True, False]
    events = "2 | side | Turkey | Neutrals\n2 | capture | England | | | Valona"
    captured = master(VALONA, events, turn=3)
    told = "England captured Valona from Austria."
    for nation in ("Austria", "Russia"):
        handout = Handout(captured, nation)
        assert ("Valona" in handout.ports, told in handout.news) == (True, True)
    assert "Valona" not in Handout(captured, "Turkey").text


def test_an_opening_position_can_have_a_new_port():
    sheets = master(first=5)
    sheets["Ports"][0].append("Built in play")
    sheets["Ports"].append(["Valona", "Austria", "minor", "yes"])
    assert ["Valona" in Handout(sheets, n).ports for n in ("England", "Turkey")] == [False, True]


def test_house_rules_hide_their_resource_and_show_their_port():
    rules = """
        [House rules]
        Rule     | Nation  | Item | Qty | Where
        resource |         | Coal
        income   | Austria |      | 2   | Valona
        payment  | Austria |      | 30  | England
    """
    sheets = master(sheets=rules)
    sheets["Nations"][0].append("Coal")
    sheets["Nations"][3].append(7006)
    sheets["Ports"][0].append("Built in play")
    sheets["Ports"].append(["Valona", "Austria", "minor", "yes"])
    handout = Handout(sheets)
    assert ("Valona" in handout.ports, ">7006<" in handout.text) == (True, False)
    assert handout.verdict.value("Austria", 1, "Coal left") == "unknown"
    assert handout.verdict.value("England", 1, "RP available") == 100 + 10 + 30
    assert [f for f in handout.verdict.findings if f.nation == "Austria"] == []


def test_the_worksheet_functions_say_unknown():
    handout = Handout(master(held=spies("Pola")), draw=partial(unchecked_workbook, is_live=True))
    tables = list(opened(handout.data, data_only=True)["Live"].values)[1:]
    assert udfs.wc_figure(tables, "Austria", "RP left") == "unknown"
    assert udfs.wc_figure(tables, "Austria", "ships in port", None, "Cattaro") == "unknown"
    assert udfs.wc_figure(tables, "Austria", "ships in port", None, "Pola") == 1
    assert udfs.wc_ahead(tables, "Austria", "RP left")[0][0] == "unknown"
    assert "is unknown" in udfs.wc_explain(tables, "Austria", "crew")
    assert "is unknown" in udfs.wc_max(tables, "Austria", "Industry")


def test_a_sheet_that_a_player_adds_for_an_enemy_shows_no_number():
    contents = template(GAME)
    nations = [row | {"RP": "unknown"} for row in contents.tables["Nations"][1:]]
    labels = [{"Setting": "Player", "Value": "England"}, {"Setting": "Handout", "Value": "H-0"}]
    tables = contents.tables | {"Nations": [contents.tables["Nations"][0], *nations[:1]]}
    tables |= {"Ports": [], "Ships": [], "Holdings": []}
    book = opened(new_workbook(Contents(GAME, tables).plus({"Game": labels})), data_only=True)
    assert [cell for row in book["France"].values for cell in row].count("unknown") >= 4


def test_an_own_ship_keeps_an_enemys_number():
    orders = "Austria | 1 | buy | Torpedo boat flotilla | 3 | Pola"
    handout = Handout(master(orders, "1 | seize | England | Austria TB 2", turn=2))
    assert set(handout.ships) == FRIENDS | {"Austria TB 2"}


def test_this_turns_events_are_shown_only_where_they_can_be_seen():
    events = """
        2 | adjust  | Austria | Seaplane          | 1 | Pola
        2 | adjust  | Austria | Submarine base    | 1 | Cattaro
        2 | adjust  | Austria | Mothballed ship   | 1 | Zrinyi
        2 | adjust  | Austria | Convoy to Turkey  | 1
        2 | adjust  | Austria | Coastal submarine | 1 | Pola
        2 | capture | Russia  |                   |   | Valona
        2 | capture | Russia  |                   |   | Smyrna
    """
    handout = Handout(master(VALONA, events, spies("Pola"), turn=2))
    assert [event.where for event in handout.events] == ["Pola", "Smyrna"]


NEWS_ORDERS = """
    Austria | 1 | buy | Construction      | 1 | Istvan
    Austria | 1 | buy | Coastal submarine | 1 | Pola | | Delphin
"""
NEWS_EVENTS = """
    1 | sunk           |        | Zrinyi
    1 | sunk           |        | Kagul
    1 | seize          | Turkey | Radetzky
    1 | convoy arrives | Turkey
"""
TOLD = {
    "Cattaro": ["Austria lost Zrinyi.", "Istvan in Cattaro"],
    "Pola": ["Delphin in Pola", "Turkey seized Radetzky."],
    "Austria admiralty": ["1 convoy reached Turkey."],
    "Turkey admiralty": [],
}


@pytest.mark.parametrize("target", TOLD)
def test_the_news_tells_of_an_enemy_only_where_there_is_a_spy_ring(target):
    news = Handout(master(NEWS_ORDERS, NEWS_EVENTS, spies(target), turn=2)).news
    assert [text for some in TOLD.values() for text in some if text in news] == TOLD[target]
    assert "Russia lost Kagul." in news


def test_the_loser_of_a_seized_ship_is_told_but_sees_it_no_more():
    events = "1 | seize | Austria | Warrior\n1 | relocate | | Warrior | | Pola"
    handout = Handout(master(events=events, turn=2))
    assert "Austria seized Warrior." in handout.news
    assert ("Pola" in handout.news, "Warrior" in handout.ships) == (False, False)


@pytest.mark.parametrize(
    ("moved", "seizure"), [("Warrior", "Austria | Warrior"), ("Radetzky", "England | Radetzky")]
)
def test_a_seizure_on_this_turn_does_not_change_the_news_of_the_last(moved, seizure):
    events = f"1 | relocate | | {moved} | | Smyrna"
    before = Handout(master(events=events, turn=2), "Russia").news
    assert (f"{moved} is now at Smyrna." in before) == (moved == "Warrior")
    assert (
        Handout(master(events=f"{events}\n2 | seize | {seizure}", turn=2), "Russia").news == before
    )


def test_an_enemys_numbered_ships_are_counted_afresh():
    orders = """
        Austria | 1 | buy | Torpedo boat flotilla | 5 | Cattaro
        Austria | 1 | buy | Torpedo boat flotilla | 2 | Pola
    """
    sheets = master(orders, held=spies("Pola"), turn=2)
    england = Handout(sheets)
    assert england.ships["Sighted Austria TB 1"].sisters == 1
    assert "Austria received 2 TB in Pola." in england.news
    assert "Austria TB 6" in Handout(sheets, "Turkey").ships


@pytest.mark.parametrize("format", [1, 2])
def test_the_fog_may_fall_and_lift_on_a_later_turn(format):
    fog = {None: "no", 2: "yes", 3: "no"}
    seen = [Handout(master(turn=turn, fog=fog, format=format)) for turn in (1, 2, 3)]
    assert [("Zrinyi" in h.ships, bool(h.unknown)) for h in seen] == [(1, 0), (0, 1), (1, 0)]


@pytest.mark.parametrize("format", [1, 2])
def test_with_no_a_handout_is_as_without_the_setting(format):
    with_no, without = (master(VALONA, turn=2, fog="no", format=format) for _ in range(2))
    without["Game"].pop()
    handout = Handout(with_no)
    assert parts(handout.data) == parts(Handout(without).data)
    assert ("Valona" in handout.ports, len(handout.ships), handout.unknown) == (True, 6, set())
    assert ("Fog of war" in handout.text) == (format == 2)


def test_the_public_ledgers_show_none_of_it():
    sheets = master(
        f"{VALONA}\n{NEWS_ORDERS}", NEWS_EVENTS + "1 | capture | Russia | | | Smyrna", turn=2
    )
    ledgers = ledgers_of(Played(sheets).verdict, public=True)
    assert ledgers.balances[["income", "available", "spent", "left"]].isna().all(axis=None)
    known = ledgers.position.query("state != 'unknown'")
    assert set(known.kind) == {"Side", "Port", "Marker"}
    assert set(known["where"].dropna()) == set(OLD_PORTS)
    assert ledgers.position.query("state == 'unknown'").qty.isna().all()
    assert set(ledgers.happenings["where"]) == {"Smyrna"}


def sent(handout):
    row = {"Turn": handout.verdict.turn_label, "Order": "buy", "Item": "Naval crew"}
    return InputFile.of("England.xlsx", edited(handout.workbook, "England", [row]))


@pytest.mark.parametrize(
    "later",
    [
        "",
        "2 | adjust | England | Spy ring | -1 | Pola",
        "2 | side | Turkey | Entente",
        "1 | sunk | | Zrinyi",
    ],
)
def test_a_handout_is_accepted_even_after_an_event_that_changes_the_fog(later):
    file = sent(Handout(master(VALONA, held=spies("Pola"), turn=2)))
    done = refereeing.accept(file_of(master(VALONA, later, spies("Pola"), turn=2)), [file])
    assert [report.findings for report in done.reports] == [()]
    assert Workbook.of(done.master).verdict.value("England", 2, "RP spent") == 1


def test_a_copy_of_the_master_is_accepted():
    copy = master(f"{VALONA}\nEngland | 2 | buy | Naval crew", turn=2)
    done = refereeing.accept(file_of(master(VALONA, turn=2)), [file_of(copy, "England.xlsx")])
    assert [finding.code for finding in done.reports[0].findings] == ["foreign-orders"]


def test_a_handout_from_before_the_upgrade_is_accepted():
    sheets = master(f"{VALONA}\nEngland | 1 | buy | Minor port | 1 | Mudros", turn=2, format=1)
    upgraded = InputFile.of("master.xlsx", upgrading.upgrade(file_of(sheets)).workbook)
    assert [r.findings for r in refereeing.accept(upgraded, [sent(Handout(sheets))]).reports] == [
        ()
    ]


@pytest.mark.parametrize("fog", ["yes", "no"])
def test_the_news_tells_only_their_owner_of_aircraft_that_went_into_reserve(fog):
    sheets = master(events="1 | capture | England | | | Pola", turn=2, fog=fog)
    told = "Austria's 2 seaplanes at Pola went into reserve when the port was captured."
    assert told in Handout(sheets, "Austria").news
    assert "reserve" not in Handout(sheets, "Turkey").news


def test_the_losers_allies_are_told_of_a_seizure():
    events = "1 | seize | Austria | Warrior\n1 | relocate | | Warrior | | Pola"
    assert "Austria seized Warrior." in Handout(master(events=events, turn=2), "Russia").news


def test_a_direction_finding_team_does_not_reveal_a_port():
    orders = """
        Austria | 1 | buy | Minor port             | 1 | Valona
        England | 2 | buy | Direction finding team | 1 | Valona
    """
    assert "Valona" not in Handout(master(orders, turn=3)).ports


@pytest.mark.parametrize(
    ("moved", "note"),
    [
        ("", "Radetzky from Pola, and Hamidiye unless its owner orders otherwise."),
        ("Radetzky", "Hamidiye from Pola unless its owner orders otherwise."),
        ("Hamidiye", "Radetzky from Pola."),
    ],
)
def test_a_whole_ports_note_allows_for_another_owners_secret_order(moved, note):
    orders = "Austria | 2 | operate | | | Pola\nTurkey | 2 | mothball | Hamidiye"
    sheets = master(orders, moved and f"1 | relocate | | {moved} | | Smyrna", turn=2)
    findings = Handout(sheets, "Austria").verdict.findings
    assert [finding.message for finding in findings] == [f"This row operates {note}"]
