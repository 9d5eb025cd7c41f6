"""Adjectives, short forms and the rule texts' terms, in every game and kind of cell."""

import pytest

from games.concurrent_aa.world import WORLD as CONCURRENT
from games.flames_and_steel.world import WORLD as STEEL
from games.tgd_naval.world import WORLD as NAVAL
from games.world_in_flames.world import SAVING, only
from games.world_in_flames.world import WORLD as FLAMES
from kit import Played, World
from warchest.udfs import wc_check, wc_explain, wc_figure, wc_max, wc_table
from warchest_rules.engine.locks import fingerprint
from warchest_rules.text import countries
from warchest_rules.text.names import Names

CLASSIC = World(
    "concurrent-aa",
    """
    [Nations]
    Nation         | Side   | Credits
    Russia         | Allies | 50
    United Kingdom | Allies | 50
    United States  | Allies | 50
    [Map]
    Territory      | Type | Owner    | Value | Neighbours
    Russia         | land | Soviet   | 8
    United Kingdom | land | U.K.     | 8     | North Sea
    Eastern US     | land | American | 12    | Western U.S.; East US sea zone
    Western US     | land | USA      | 10
    North Sea      | sea  |          |       | UK
    Eastern US SZ  | sea
    [Facilities]
    Territory | Facility
    Britain   | industrial complex
    [Prices]
    Item     | Kind               | Credits | Move
    Armor    | land               | 5       | 2
    Carrier  | sea                | 18      | 2
    Complex  | industrial complex | 15
    [Forces]
    Nation | Where  | Item
    US     | E. USA | Armour
    """,
)


@pytest.mark.parametrize(
    ("nation", "forms"),
    [
        ("England", "British; UK; U.K.; the UK; Britain; Great Britain; United Kingdom; English"),
        ("Britain", "England; U. K.; CW; Commonwealth; the British; GB"),
        ("Commonwealth", "UK; C.W.; British; British Empire"),
        ("Soviet Union", "USSR; U.S.S.R.; Soviet; Soviets; Russia; Russian"),
        ("United States", "US; U.S.; USA; U.S.A.; America; Americans"),
        ("Austria", "Austrian; Austro-Hungarian; Austria-Hungary; Austria Hungary; A-H"),
        ("Turkey", "Turkish; Turks; Ottoman; Ottomans; the Ottoman Empire"),
        ("France", "French; France's"),
        ("Germans", "Germany"),
    ],
)
def test_a_nation_is_found_by_its_usual_forms(nation, forms):
    names = Names(["Japan", nation, "Italy"], countries.NATIONS)
    assert {names.find(form) for form in forms.split("; ")} == {nation}


@pytest.mark.parametrize(
    ("nations", "typed", "meant"),
    [
        (["England", "Britain"], "Britain", "Britain"),
        (["England", "Britain"], "UK", None),
        (["United States", "US"], "us", "US"),
        (["France", "Vichy France"], "French", None),
        (["British", "UK_Pacific"], "UK", None),
        (["Vichy France"], "French", None),
        (["Germany", "Prussia", "Russia"], "Soviet", "Russia"),
        (["Australia"], "Austrian", None),
    ],
)
def test_a_nations_own_name_wins_and_a_form_of_two_nations_is_not_guessed(nations, typed, meant):
    assert Names(nations, countries.NATIONS).find(typed) == meant


@pytest.mark.parametrize(
    ("places", "typed", "meant"),
    [
        (["Eastern US", "Eastern US SZ"], "Eastern United States", "Eastern US"),
        (["Eastern US", "Western US"], "USA", None),
        (["Japan", "Japan SZ"], "Japan Sea Zone", "Japan SZ"),
        (["Japan"], "Japan Sea", None),
        (["West Med"], "Western Mediterranean", "West Med"),
        (["Mediterranean"], "the Med", "Mediterranean"),
        (["Baltic"], "Baltic Sea", "Baltic"),
        (["Baltic Sea"], "Baltic", "Baltic Sea"),
        (["Baltic Sea", "Baltic States"], "Baltic", None),
        (["Solomon Islands", "Solomon Islands SZ"], "Solomons", "Solomon Islands"),
        (["Finland-Norway"], "Finland/Norway", "Finland-Norway"),
        (["England", "Scotland"], "UK", None),
        (["Americas"], "US", None),
        (["Russia", "Soviet Far East"], "USSR", "Russia"),
        (["Russia", "Soviet Far East"], "Soviet", None),
        (["East Canada", "Eastern Canada"], "E Canada", None),
        (["Zone 12"], "Zone 1-2", None),
    ],
)
def test_a_place_is_found_by_a_form_that_can_mean_only_it(places, typed, meant):
    assert Names(places, countries.places(["Russia", "Britain"])).find(typed) == meant


def test_a_form_of_two_nations_is_flagged_with_both():
    played = World("concurrent-aa", "[Nations]\nNation\nEngland\nBritain").play(
        events="unknown-name | 1 | adjust | UK | Credits | 1"
    )
    assert "Did you mean England or Britain?" in played.messages


def test_a_sea_on_the_map_is_never_taken_for_a_territory():
    STEEL.play(
        events="unknown-name | 1 | capture | Germany | | | Baltic Sea",
        sheets="[Map]\nTerritory | Seas\nBaltic | Baltic Sea\n[Facilities]\nTerritory | Facility",
    )


def outcome(world, orders, events, **changes):
    """The figures and the lock's fingerprint. The rows are given without their marks."""
    marked = ["\n".join(f"ok | {row}" for row in rows if row) for rows in (orders, events)]
    played = Played(world.sheets(*marked, **changes))
    assert played.report.status == "legal", played.messages
    return played.report.figures, played.verdict.log.orders


SAME = [
    (STEEL, "Germany | 1 | build | {} | | Austria", "MPC", "minor production center"),
    (STEEL, "Germany | 1 | build | {} | | Austria", "MPC", "minor production centres (MPCs)"),
    (STEEL, "Germany | 1 | build | {} | | Austria", "Rail", "new rail network"),
    (STEEL, "Germany | 1 | buy | {} | 1 | North Sea", "Carrier", "aircraft carriers"),
    (STEEL, "Germany | 1 | buy | Destroyer | 1 | {}", "Baltic", "Baltic Sea"),
    (STEEL, "Germany | 1 | {} | Infantry | 1 | Ruhr", "buy", "purchase"),
    (STEEL, "Germany | 1 | research | {}", "Fighters 1", "level 1 fighters"),
    (CONCURRENT, "Germany | 1 | buy | {} | 1 | Berlin", "Infantry", "infantry units"),
    (CLASSIC, "United Kingdom | 1 | buy | Armor | 1 | {}", "United Kingdom", "UK"),
    (CLASSIC, "United Kingdom | 1 | buy | {} | 1 | North Sea", "Carrier", "aircraft carrier"),
    (CLASSIC, "Russia | 1 | buy | {} | 1 | Russia", "Complex", "industrial complexes"),
    (CLASSIC, "United States | 1 | move | Armor | 1 | {} | Eastern US", "Western US", "W. U.S."),
    (NAVAL, "England | 1 | transfer | RP | 3 | {}", "France", "French"),
    (NAVAL, "England | 1 | transfer | {} | 3 | France", "RP", "resource points"),
    (NAVAL, "France | 1 | cede | Toulon | | {}", "England", "UK"),
    (NAVAL, "England | 1 | {} | Old", "mothball", "put into mothballs"),
    (NAVAL, "England | 1 | {} | Old | | Alexandria", "rebase", "transfer base"),
    (FLAMES, "France | SO39 | transfer | BP | 3 | {}", "Commonwealth", "Britain"),
    (FLAMES, "France | SO39 | {} | BP | 3 | China", "transfer", "Lend Lease"),
]


@pytest.mark.parametrize(("world", "order", "name", "form"), SAME)
def test_an_order_in_another_form_has_the_same_figures_and_fingerprint(world, order, name, form):
    proper, other = (outcome(world, [order.format(typed)], []) for typed in (name, form))
    assert other[0] == proper[0]
    assert fingerprint("", 1, other[1], ()) == fingerprint("", 1, proper[1], ())


@pytest.mark.parametrize(
    ("world", "event", "name", "form"),
    [
        (STEEL, "1 | capture | {} | | | Norway", "Britain", "UK"),
        (STEEL, "1 | no transport | British | {}", "Britain", "U.K."),
        (STEEL, "1 | damage | German | {} | 1 | England", "IC", "industrial city"),
        (STEEL, "1 | adjust | UK | {} | 1 | Holland", "Rail", "rail network"),
        (STEEL, "1 | adjust | UK | PU value | 1 | {}", "Holland", "the Netherlands"),
        (STEEL, "1 | adjust | UK | {} | 1", "MP", "manpower points"),
        (CLASSIC, "1 | adjust | USSR | {} | 1 | Russia", "IC", "industrial complex"),
        (NAVAL, "1 | capture | {} | | | Malta", "Austria", "Austro-Hungarian"),
        (NAVAL, "1 | adjust | Ottoman | Spy ring | 1 | {}", "England admiralty", "UK admiralty"),
        (NAVAL, "1 | adjust | UK | {} | 1 | Malta", "Seaplane base", "seaplane base (capacity 3)"),
        (FLAMES, "SO39 | attack | Soviets | land | | {}", "home", "U.S.S.R."),
        (FLAMES, "SO39 | attack | French | land units | | {}", "home", "home country"),
        (FLAMES, "SO39 | adjust | CW | red markers | 1 | {}", "home", "UK"),
    ],
)
def test_an_event_in_another_form_has_the_same_effect(world, event, name, form):
    proper, other = (outcome(world, [], [event.format(typed)]) for typed in (name, form))
    assert other == proper != outcome(world, [], [])


def test_setup_cells_take_other_forms():
    played = CLASSIC.play()
    incomes = {"Russia": 8, "United Kingdom": 8, "United States": 12 + 10}
    assert {n: played.figure(n, 1, "Credits income") for n in incomes} == incomes


@pytest.mark.parametrize("where", ["UK", "U.K.", "the UK", "Britain", "Great Britain", "England"])
def test_an_attack_on_the_commonwealth_in_britain_brings_a_marker(where):
    played = FLAMES.play(events=f"ok | SO39 | attack | CW | | | {where}", settings=SAVING)
    assert played.figure("Commonwealth", "SO39", "PM") == 0.5 + 0.25


def test_another_powers_name_is_not_home():
    FLAMES.play(
        events="attack-place-unknown | SO39 | attack | US | | | UK",
        sheets=only("USA | 10"),
        settings=SAVING,
    )


def test_a_facilitys_own_name_wins_over_a_term():
    played = STEEL.play(
        "ok | Germany | 1 | upgrade | Railway | 1 | Ruhr\n"
        "ok | Germany | 1 | upgrade | rail network | 1 | Ruhr",
        sheets="[Facilities]\nTerritory | Facility | Level | Name\n"
        "Ruhr | NC | 1\nRuhr | MPC | 1 | Railway\nRuhr | rail network | 1",
    )
    assert played.figure("Germany", 1, "EU spent") == 1 + 3


@pytest.mark.parametrize(
    "where",
    [
        "British admiralty",
        "Britain's Admiralty",
        "U.K. admiralty",
        "the Admiralty of the United Kingdom",
        "Admiralty (British)",
    ],
)
def test_an_office_is_found_by_any_form_of_its_nation(where):
    played = NAVAL.play(
        f"""
        ok                   | Germany | 1 | buy | Spy ring | | {where}
        target-on-wrong-side | France  | 1 | buy | Spy ring | | {where}
        ok                   | France  | 1 | buy | Spy ring | | Ottoman war dept.
        wrong-kind-of-target | France  | 1 | buy | Sabotage team | | Austro-Hungarian War Office
        """
    )
    assert played.figure("Germany", 1, "spy rings", "England admiralty") == 1
    assert played.figure("France", 1, "spy rings", "Turkey war department") == 1


def test_the_naval_nations_sheet_may_use_another_name_for_a_nation_of_the_rulebook():
    played = World(
        "tgd-naval",
        "[Nations]\nNation\nAustria-Hungary\nOttoman Empire\n"
        "[Ports]\nPort | Nation | Size\nPola | Austria | major",
    ).play(
        "ok | Austria-Hungary | 1 | buy | Convoy to Turkey\n"
        "ok | Austria-Hungary | 1 | transfer | RP | 2 | Turkey",
        "ok | 1 | war\nok | 1 | convoy arrives | Turkey",
    )
    assert played.figure("Austria-Hungary", 1, "RP income") == 10
    assert played.figure("Austria-Hungary", 1, "capital capacity", "Pola") == 5
    assert played.figure("Ottoman Empire", 1, "infantry divisions") == 2


def test_a_naval_nation_with_an_income_or_beside_the_rulebooks_name_is_the_groups_own():
    played = World(
        "tgd-naval",
        "[Nations]\nNation | Income\nAustria-Hungary | 7\nEngland\nBritain\n"
        "[Ports]\nPort | Nation | Size\nPola | Austria-Hungary | major",
    ).play(elsewhere=["Nations!A4 nation-not-in-rulebook"])
    assert played.figure("Austria-Hungary", 1, "capital capacity", "Pola") == 3


def test_function_arguments_take_other_forms():
    def campaign(world, orders):
        return [wc_table(name, rows) for name, rows in world.sheets(orders).items()]

    classic = campaign(CLASSIC, "ok | United Kingdom | 1 | buy | Armor | 2 | United Kingdom")
    assert wc_figure(classic, "British", "Armor units", 1, "UK") == 2
    assert wc_max(classic, "U.K.", "armour", "Britain")[0][0] == 8 - 2
    assert wc_check(classic, "UK")[0][0] == 2 * 5
    naval = campaign(NAVAL, "ok | Turkey | 1 | buy | Spy ring | 2 | England admiralty")
    assert wc_figure(naval, "Ottoman", "spy rings", 1, "British admiralty") == 2
    assert "admiralty is 2" in wc_explain(naval, "Turks", "spy rings", 1, "UK admiralty")
