"""Importing with --own-rules. Each test changes the small map in isles.xml."""

import pytest

import warchest
from triplea import world
from triplea.isles import (
    ISLES,
    Made,
    attach,
    codes,
    command,
    into,
    place,
    rule,
    sell,
    setting,
    unit,
)
from warchest.triplea import own_rules
from warchest.triplea.losses import Losses, rows_taken

REDS, BLUES = 'owner="Reds"', 'owner="Blues"'
UNIT_DAMAGE = setting("Damage From Bombing Done To Units Instead Of Territories", "true")
OBJECTIVES, TRIGGERS = setting("National Objectives", "true"), setting("Use Triggers", "true")
RICH = ('quantity="12"', 'quantity="500"')
ALLY = into("playerList", '<player name="Pinks"/><alliance player="Pinks" alliance="North"/>')
OIL = into("resourceList", '<resource name="Oil"/>')


@pytest.fixture
def own(changed):
    return lambda *changes: Made(changed(*changes), own_rules=True)


def named(kind, name, player="Reds", **options):
    return into("attachmentList", world.attachment(kind, name, player, **options))


def objective(**options):
    return named("Rules", "objectiveAttachment_Prize", objectiveValue=5, **options)


def condition(name, player="Reds", **options):
    return named("Rules", name, player, **options)


def trigger(**options):
    return named("Trigger", "triggerAttachment_Aid", **options)


def keep(**options):
    return attach("Keep", "Territory", **{"production": 6} | options)


def works(**options):
    return attach("works", "Unit", isFactory="true", **options)


def given(player, qty, resource):
    node = f'<resourceGiven player="{player}" resource="{resource}" quantity="{qty}"/>'
    return into("resourceInitialize", node)


def price_list(player, **costs):
    """A price list of the player's own. A cost is a number of PUs, or a dict."""
    rules = [
        rule(f"{player} {name}", cost if isinstance(cost, dict) else {"PUs": cost}, {name: 1})
        for name, cost in costs.items()
    ]
    inner = "".join(f'<frontierRules name="{player} {name}"/>' for name in costs)
    frontier = f'<productionFrontier name="{player}">{inner}</productionFrontier>'
    assigned = f'<playerProduction player="{player}" frontier="{player}"/>'
    return [*rules, into("production", frontier, assigned)]


def house_rules(made, *headers):
    return [tuple(map(row.get, headers)) for row in made.tables["House rules"]]


# Capacity


@pytest.mark.parametrize(
    ("changes", "capacity"),
    [
        ([], 6),
        ([works(canProduceXUnits=3), UNIT_DAMAGE], 3),
        ([works(canProduceXUnits=10), UNIT_DAMAGE], 10),
        ([works(canProduceXUnits=0), UNIT_DAMAGE], 0),
        ([works(canProduceXUnits=-1), UNIT_DAMAGE], 6),
        ([keep(unitProduction=9), UNIT_DAMAGE], 9),
        ([keep(unitProduction=9), setting("SBR Affects Unit Production", "true")], 9),
        ([keep(unitProduction=9)], 6),
        ([attach("Keep", "Territory", unitProduction=9, production=6), UNIT_DAMAGE], 6),
        ([attach("Keep", "Territory", productionOnly=6), UNIT_DAMAGE], 0),
        ([attach("Keep", "Territory", productionOnly=6)], 6),
        ([setting("Multiply PUs", 3)], 6),
        ([keep(originalFactory="true")], 999),
        ([*unit("mill", isFactory="true", canProduceXUnits=8), place(1, "mill", "Keep", REDS)], 8),
        ([*unit("mill", isFactory="true", canProduceXUnits=2), place(1, "mill", "Keep", REDS)], 6),
    ],
)
def test_a_factory_has_the_maps_capacity(own, changes, capacity):
    assert own(*changes).play().figure("Reds", 1, "complex capacity", "Keep") == capacity


def test_every_new_unit_counts_as_one(own):
    made = own(RICH)
    five = [("buy", "infantry", 3, "Keep"), ("buy", "tank", 1, "Keep"), ("buy", "scout", 1, "Keep")]
    assert made.play(*five, ("buy", "ferry", 1, "Sound")).status == "legal"
    assert made.play(*five, ("buy", "ferry", 2, "Sound")).status != "legal"


def test_a_bought_factory_has_its_own_capacity(own):
    made = own(RICH, works(canProduceXUnits=5), UNIT_DAMAGE)
    report = made.play(("buy", "works", 1, "Vale"), ("buy", "tank", 1, "Vale", None, 2))
    assert report.figure("Reds", 2, "complex capacity", "Vale") == 5


def test_a_cap_that_triplea_ignores_is_carried_over_with_a_remark(own):
    assert "TripleA ignores it" in own(works(canProduceXUnits=3)).doubts[0]
    assert own(works(canProduceXUnits=3), UNIT_DAMAGE).doubts == []


def test_the_cap_of_a_unit_that_is_no_complex_is_not_said_to_count(own):
    made = own(*unit("legion", movement=1, canProduceUnits="true", canProduceXUnits=1))
    assert made.doubts == []
    assert "Production by units that move: legion" in made.all_losses


def test_an_upgrade_is_no_cheap_factory(own):
    upgrade = unit("wing", isFactory="true", canProduceXUnits=10, consumesUnits="1:works")
    made = own(*upgrade, rule("buyWing", {"PUs": 5}, {"wing": 1}), sell("buyWing"))
    assert house_rules(made, "Rule", "Nation", "Item", "Qty") == [("limit", None, "wing", 0)]
    assert "not for sale here: wing" in made.all_losses


# Prices


def test_each_nation_pays_its_own_price_and_buys_only_from_its_own_list(own):
    greens = '<playerProduction player="Greens" frontier="production"/>'
    made = own(
        into("playerList", '<player name="Greens"/>'),
        into("production", greens),
        *price_list("Reds", infantry=2, tank=4, ferry=9),
    )
    assert house_rules(made, "Rule", "Nation", "Item", "Qty") == [
        ("price", "Reds", "infantry; tank", -1),
        ("price", "Reds", "ferry", 2),
        ("limit", "Reds", "scout; works", 0),
    ]
    report = made.play(("buy", "infantry", 1, "Keep"), ("buy", "ferry", 1, "Sound"))
    assert (codes(report), report.figure("Reds", 1, "Credits spent")) == ([], 11)
    assert made.play(("buy", "scout", 1, "Keep")).status != "legal"
    assert "price" not in made.all_losses.lower()


def test_a_player_without_a_price_list_buys_nothing(own):
    assert house_rules(own(ALLY), "Rule", "Nation", "Item") == [
        ("limit", "Pinks", "infantry; tank; scout; ferry; works")
    ]


def test_a_unit_of_which_a_player_may_have_none_is_forbidden(own):
    made = own(attach("tank", "Unit", maxBuiltPerPlayer=0))
    assert house_rules(made, "Rule", "Nation", "Item", "Qty") == [("limit", None, "tank", 0)]


# Resources


def test_a_further_resource_is_held_paid_and_earned(own):
    made = own(
        OIL,
        given("Reds", 5, "Oil"),
        keep(resources="2:Oil"),
        attach("Île", "Territory", production=4, resources="7:Oil"),
        *price_list("Blues", tank={"PUs": 5, "Oil": 1}),
        *price_list("Reds", tank={"PUs": 5, "Oil": 2}, scout={"Oil": 1}),
    )
    report = made.play(("buy", "tank", 1, "Keep"), ("buy", "scout", 1, "Keep"))
    assert codes(report) == []
    figures = [
        report.figure("Reds", 1, name) for name in ("Credits spent", "Oil spent", "Oil left")
    ]
    assert figures == [5, 3, 2]
    assert [report.figure(nation, 1, "Oil income") for nation in ("Reds", "Blues")] == [2, 7]
    assert made.play(("buy", "tank", 1, "Keep"), ("buy", "scout", 4, "Keep")).status != "legal"


@pytest.mark.parametrize(
    "name",
    [
        "Credits",
        "Move",
        "Capital",
        "Note",
        "tanks",
        "IC",
        "Oil, crude",
        "$",
        "2nd (rare)",
        "x" * 40,
    ],
)
def test_a_resource_whose_name_is_taken_gets_another(own, name):
    made = own(into("resourceList", f'<resource name="{name}"/>'), given("Reds", 5, name))
    ((new_name,),) = house_rules(made, "Item")
    assert f'"{name}" is "{new_name}"' in made.all_losses
    report = made.play(("buy", "tank", 1, "Keep"))
    assert (codes(report), report.figure("Reds", 1, f"{new_name} left")) == ([], 5)


def test_a_resource_that_only_a_lost_rule_uses_is_left_out(own):
    made = own(OIL, attach("Sound", "Territory", resources="2:Oil"))
    assert (house_rules(made), codes(made.play())) == ([], [])
    assert "nothing here uses: Oil" in made.all_losses


def test_resources_past_the_limit_are_listed_and_those_in_prices_come_first(own):
    names = [f"Ore {letter}" for letter in "ABCDEFGHIJKLM"]
    made = own(
        into("resourceList", *(f'<resource name="{name}"/>' for name in names)),
        *(given("Reds", 1, name) for name in names),
        *price_list("Reds", tank={"Ore M": 1}),
    )
    assert "Resources past 12: Ore L" in made.all_losses
    assert made.play(("buy", "tank", 1, "Keep")).figure("Reds", 1, "Ore M left") == 0


def test_yields_that_the_sheet_has_no_room_for_are_left_out_whole(own, monkeypatch):
    monkeypatch.setattr(own_rules, "MOST_HOUSE_RULES", 2)
    yields = keep(resources="2:Oil"), attach("Moor", "Territory", resources="1:Oil")
    made = own(OIL, given("Reds", 1, "Oil"), *yields)
    assert house_rules(made, "Rule") == [("resource",)]
    assert "Oil from territories (2 rows)" in made.all_losses


# Capitals


def test_capitals_and_original_owners_are_carried_over_and_victory_is_not(own):
    made = own(
        keep(capital="Reds"),
        attach("Vale", "Territory", production=2, capital="Blues", originalOwner="Blues"),
        attach("Moor", "Territory", production=1, occupiedTerrOf="Reds"),
        setting("Economic Victory", "true"),
        setting("North Economic Victory", 9),
    )
    assert [row["Capital"] for row in made.tables["Nations"]] == ["Keep", "Vale"]
    originals = [row.get("Original owner") for row in made.tables["Map"]]
    assert originals == [None, "Blues", "Reds", None, None]
    assert not any("to win" in row["Setting"] for row in made.tables["Game"])
    report = made.play()
    assert [report.figure(nation, 1, "Credits income") for nation in ("Reds", "Blues")] == [8, 0]


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ([keep(capital="Reds"), attach("Vale", "Territory", capital="Reds")], "1 of Keep and Vale"),
        ([attach("Sound", "Territory", capital="Reds")], "1 of Sound"),
        (
            [keep(capital="Reds"), attach("Reds", "Player", retainCapitalProduceNumber=0)],
            "0 of Keep",
        ),
    ],
)
def test_a_capital_that_one_cell_cannot_say_is_listed(own, changes, told):
    made = own(*changes)
    assert "Capital" not in made.tables["Nations"][0]
    assert f"Reds ({told})" in made.all_losses


def test_a_capital_that_cannot_be_entered_is_none(own):
    made = own(keep(capital="Reds", isImpassable="true"))
    assert "Capital" not in made.tables["Nations"][0]


# Objectives


def direct(places, **more):
    return objective(directOwnershipTerritories=places, **more)


HOME = condition("home", directOwnershipTerritories="Keep")
AID = {"resource": "PUs", "resourceCount": 4}
EXACT = [
    ([direct("2:Keep:Vale")], [(5, "Keep; Vale", None, None)]),
    ([direct("Keep:Vale:Keep")], [(5, "Keep; Vale", None, None)]),
    ([direct("0:Moor")], [(5, "Moor", None, None)]),
    ([direct("each:Moor:Île")], [(5, "Moor", None, None), (5, "Île", None, None)]),
    ([direct("original")], [(5, "Keep; Vale", None, None)]),
    (
        [direct("originalNoWater"), attach("Vale", "Territory", isImpassable="true")],
        [(5, "Keep", None, None)],
    ),
    ([direct("Keep", players="Reds", invert="false", uses=-1)], [(5, "Keep", None, None)]),
    ([direct("Keep"), setting("Multiply PUs", 3)], [(15, "Keep", None, None)]),
    ([objective(alliedOwnershipTerritories="1:Moor")], [(5, "Moor", None, None)]),
    ([objective()], [(5, None, None, None)]),
    (
        [objective(rounds="1-2:2-3:5:8-+")],
        [(5, None, None, 3), (5, None, 5, 5), (5, None, 8, None)],
    ),
    ([objective(turns="2-9999")], [(5, None, 2, None)]),
    ([objective(rounds="3-+", uses=2)], [(5, None, 3, 4)]),
    ([direct("Keep", rounds="3", uses=1)], [(5, "Keep", 3, 3)]),
    (
        [objective(rounds="1-2:4-6"), into("game", '<gamePlay><offset round="4"/></gamePlay>')],
        [(5, None, None, 6)],
    ),
    (
        [
            HOME,
            condition("late", "Blues", rounds="3-+"),
            direct("each:Moor", conditions="home:late"),
        ],
        [(5, "Keep; Moor", 3, None)],
    ),
    ([objective(gameProperty="Rich"), setting("Rich", "true")], [(5, None, None, None)]),
    ([HOME, trigger(conditions="home", **AID), TRIGGERS], [(4, "Keep", None, None)]),
    ([objective(gameProperty="Rich")], []),
    ([objective(switch="false")], []),
    ([objective(uses=0)], []),
    ([direct("3:Keep:Vale")], []),
    ([condition("conditionAttachment", objectiveValue=5)], []),
]


@pytest.mark.parametrize(("changes", "rows"), EXACT)
def test_an_objective_that_an_income_rule_says_exactly(own, changes, rows):
    made = own(OBJECTIVES, *changes)
    assert house_rules(made, "Qty", "Where", "From turn", "Until turn") == rows
    assert "adjust" not in made.all_losses


def test_an_objective_pays_its_own_nation_on_its_turns_and_is_named(own):
    made = own(OBJECTIVES, direct("each:Keep:Vale:Île", rounds="2"))
    assert set(house_rules(made, "Nation", "Note")) == {("Reds", "Objective: Reds Prize")}
    report = made.play(("buy", "tank", 1, "Keep", None, 3))
    assert [report.figure("Reds", turn, "Credits income") for turn in (1, 2, 3)] == [8, 18, 8]
    assert report.figure("Blues", 2, "Credits income") == 4


ALLIED = objective(alliedOwnershipTerritories="1:Moor")
PACT = named("RelationshipType", "relationshipTypeAttachment", "Pact", archeType="allied")
TIE = '<relationshipInitialize><relationship player1="Blues" player2="Reds" type="Pact"/>'
NO_TURN = '<gamePlay><sequence><step name="a" delegate="move" player="Reds"/></sequence></gamePlay>'
INEXACT = [
    ([direct("1:Keep:Vale")], "1 of 2 places"),
    ([direct("Keep", players="Reds:Blues")], "other players' land"),
    ([direct("Keep:Sound")], "sea zones"),
    ([direct("each:enemy")], "places that it does not name"),
    ([direct("Keep", uses=1)], "paid only once"),
    ([direct("Keep", invert="true")], "a condition that must fail"),
    ([direct("Keep", atWarPlayers="1:Blues")], "war or peace"),
    ([direct("Keep", enemyExclusionTerritories="Sound")], "units in a place"),
    ([direct("Keep", somethingNew=1)], "somethingNew"),
    ([direct("each:Keep", alliedOwnershipTerritories="Vale")], "two lists of places"),
    ([objective(rounds="soon")], "rounds that cannot be read"),
    ([ALLIED, ALLY], "allies' land"),
    ([ALLIED, PACT, into("initialize", TIE, "</relationshipInitialize>")], "allies' land"),
    (
        [ALLIED, PACT, named("PoliticalAction", "a", relationshipChange="Blues:Reds:Pact")],
        "allies' land",
    ),
    (
        [HOME, condition("b"), objective(conditions="home:b", conditionType="OR")],
        "some of several conditions",
    ),
    (
        [condition("a", directOwnershipTerritories="each:Keep:Vale"), objective(conditions="a")],
        "some of several places",
    ),
    (
        [condition("a", "Blues", directOwnershipTerritories="Île"), objective(conditions="a")],
        "other players' land",
    ),
    (
        [objective(conditions="objectiveAttachment_Prize")],
        "a condition that the file does not define",
    ),
    (
        [
            condition("gate", switch="false"),
            objective(conditions="gate"),
            trigger(playerAttachmentName="gate:RulesAttachment", playerProperty="true:switch"),
            TRIGGERS,
        ],
        "changed by a trigger",
    ),
    ([objective(), into("game", NO_TURN)], "its player has no turn"),
    ([trigger(when="after:redsMove", **AID), TRIGGERS], "paid at another moment"),
    ([trigger(chance="1:6", **AID), TRIGGERS], "chance"),
    ([trigger(players="Blues", **AID), TRIGGERS], "paid to other players"),
]


@pytest.mark.parametrize(("changes", "reason"), INEXACT)
def test_any_other_objective_is_listed_with_the_reason(own, changes, reason):
    made = own(OBJECTIVES, *changes)
    assert ("income",) not in house_rules(made, "Rule")
    assert f" PUs: {reason})" in made.all_losses


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ([objective()], "National Objectives is: Reds Prize"),
        ([objective(), setting("National Objectives", "false")], "National Objectives is"),
        ([trigger(**AID), OBJECTIVES], "Use Triggers is: Reds Aid"),
    ],
)
def test_objectives_pay_only_if_the_map_switches_them_on(own, changes, told):
    made = own(*changes)
    assert (house_rules(made), told in made.all_losses) == ([], True)


def test_a_rule_names_places_and_units_as_the_workbook_does(own):
    names = ["Bath, Avon; West", "Keep and Vale", "Keep/Vale", "Keep + Vale", "12", "n/a", "-"]
    changes = []
    for number, name in enumerate(names):
        changes += [
            into("map", f'<territory name="{name}"/>'),
            into("ownerInitialize", f'<territoryOwner territory="{name}" owner="Blues"/>'),
            condition(f"objectiveAttachment{number}", "Blues", **holding(name)),
            condition(f"objectiveAttachment{number}", "Reds", **holding(name)),
            *unit(name),
        ]
    made = own(OBJECTIVES, *changes, *price_list("Blues", **dict.fromkeys(names, 1)))
    report = made.play()
    assert codes(report) == []
    incomes = [report.figure(nation, 1, "Credits income") for nation in ("Reds", "Blues")]
    assert incomes == [8, 4 + len(names)]


def holding(place):
    return {"objectiveValue": 1, "directOwnershipTerritories": place}


# The list of what is left

LOSSES = {
    "clear Capacity): Keep": [keep(originalFactory="true")],
    "follow Value here: Vale (2); Moor (1); Île (4)": [setting("Multiply PUs", 2)],
    "gun is 3 here, but 5 PUs a lot of 2": [
        *unit("gun"),
        rule("buyGun", {"PUs": 5}, {"gun": 2}),
        sell("buyGun"),
    ],
    "tank is 5 here, but 9 Credits + 2 Oil": [
        OIL,
        rule("b", {"PUs": 9, "Oil": 2}, {"tank": 1}),
        sell("b"),
    ],
    "from sea zones: 2 Oil in Sound": [OIL, attach("Sound", "Territory", resources="2:Oil")],
    "nothing here uses: Oil": [OIL],
    'not define: "Greens"': [keep(capital="Greens")],
    "who have it here: Reds; Blues": [into("game", NO_TURN)],
    "need no factory, but do here: Reds": [attach("Reds", "Rules", placementAnyTerritory="true")],
    "maxPlacePerTerritory of Reds": [attach("Reds", "Rules", maxPlacePerTerritory=2)],
    "destroysPUs of Reds": [attach("Reds", "Player", destroysPUs="true")],
    "shipyards of Reds": [attach("Reds", "Tech", shipyards="true", rocket="false")],
    "price list of: Reds": [trigger(frontier="production"), TRIGGERS],
    "give units to: Reds": [trigger(purchase="1:tank"), TRIGGERS],
    "capital of: Moor": [trigger(territories="Moor", territoryProperty="3:production"), TRIGGERS],
    "build limit or output of: tank; scout": [
        trigger(unitType="tank:scout", unitProperty="-1:maxBuiltPerPlayer"),
        TRIGGERS,
    ],
    "output of: works": [trigger(unitType="works", unitProperty="5:canProduceXUnits"), TRIGGERS],
    "is placed: works": [works(canOnlyBePlacedInTerritoryValuedAtX=2)],
    "when captured: works": [works(whenCapturedChangesInto="any:any:true:tank:1")],
    "a player has: tank": [attach("tank", "Unit", maxBuiltPerPlayer=2)],
    "room here: tank": [attach("tank", "Unit", isConstruction="true")],
    "or make units: works": [works(createsResourcesList="2:PUs")],
}


@pytest.mark.parametrize("told", LOSSES)
def test_what_is_still_not_carried_over_is_listed(own, told):
    assert told in own(*LOSSES[told]).all_losses


@pytest.mark.parametrize("option", ["destroyedWhenCapturedBy", "destroyedWhenCapturedFrom"])
@pytest.mark.parametrize("is_on", [True, False])
def test_a_factory_that_its_captor_destroys_is_listed_if_the_map_plays_so(own, option, is_on):
    destroying = setting("Units Can Be Destroyed Instead Of Captured", is_on)
    made = own(works(**{option: "Blues"}), destroying)
    assert ("destroyed when captured: works" in made.all_losses) == is_on


def test_a_plain_map_loses_nothing():
    assert Made(ISLES, own_rules=True).all_losses == ""


def test_more_causes_than_rows_are_named_on_the_last_line():
    losses = Losses()
    for number in range(25):
        losses.add(f"Cause {number}, in full", "a case")
    losses.add_major("Income", "a case")
    lines = losses.screenful(20)
    assert rows_taken(lines) <= 20
    assert lines[0] == "Income: a case"
    assert lines[-1] == "Also: " + "; ".join(f"Cause {number}" for number in range(17, 25))


# Sides


def tied(*ties):
    nodes = (f'<relationship player1="{a}" player2="{b}" type="{kind}"/>' for a, b, kind in ties)
    return into("initialize", "<relationshipInitialize>", *nodes, "</relationshipInitialize>")


def sides(made):
    return {row["Nation"]: row.get("Side") for row in made.tables["Nations"]}


APART = "Allies at the start, who are on different sides here: Blues and Reds"
WARD = named(
    *("RelationshipType", "relationshipTypeAttachment", "Ward"),
    archeType="allied",
    canTakeOverOwnedTerritory="true",
)


def test_alliances_whose_players_all_start_as_allies_are_one_side(own, changed):
    pact = (PACT, ALLY, tied(("Blues", "Reds", "Pact"), ("Pinks", "Blues", "Pact")))
    made = own(*pact)
    assert sides(made) == {"Reds": "North", "Blues": "North", "Pinks": "North"}
    assert "Allies at the start" not in made.all_losses
    names = (('alliance="North"', 'alliance="Axis-Red"'), ('"South"', '"Axis-Blue"'))
    assert sides(own(*names, PACT, tied(("Blues", "Reds", "Pact")))) == dict.fromkeys(
        ["Reds", "Blues"], "Axis"
    )
    without_the_flag = Made(changed(*pact))
    assert sides(without_the_flag) == {"Reds": "North", "Blues": "South", "Pinks": "North"}
    assert APART in without_the_flag.all_losses


def test_an_ally_of_only_one_player_keeps_its_side_and_is_listed(own):
    made = own(PACT, ALLY, tied(("Blues", "Reds", "Pact")))
    assert sides(made) == {"Reds": "North", "Blues": "South", "Pinks": "North"}
    assert APART in made.all_losses


def test_a_player_whose_land_its_ally_may_take_over_keeps_its_side(own):
    assert sides(own(WARD, tied(("Blues", "Reds", "Ward")))) == {"Reds": "North", "Blues": "South"}


@pytest.mark.parametrize(("needed", "is_listed"), [("works", False), ("barracks", True)])
def test_a_factory_that_a_unit_cannot_use_is_listed(own, needed, is_listed):
    made = own(*unit("guard", movement=1, requiresUnits=needed), *unit("barracks"))
    told = "Factories that make only some units, and any here: works in 1 place"
    assert (told in made.all_losses) == is_listed


@pytest.mark.parametrize(
    ("needed", "more", "is_listed"),
    [
        ("works", [], False),
        ("works", unit("mill", isFactory="true"), True),
        ("works:tank", [], True),
        ("tank", [], True),
    ],
)
def test_needing_the_only_kind_of_factory_is_no_lost_limit(own, needed, more, is_listed):
    made = own(*unit("guard", movement=1, requiresUnits=needed), *more)
    assert ("Limits on where a unit is placed: guard" in made.all_losses) == is_listed


# Whole imports


def test_without_the_flag_none_of_it_is_carried_over_and_the_message_says_how(changed, tmp_path):
    xml = changed(
        *(OIL, OBJECTIVES, UNIT_DAMAGE, RICH, given("Reds", 5, "Oil"), direct("Keep")),
        *(works(canProduceXUnits=1), attach("Île", "Territory", production=4, capital="Reds")),
        *price_list("Blues", infantry=1),
    )
    assert "--own-rules" in command(xml, tmp_path / "war.xlsx").stdout
    made = Made(xml)
    assert list(made.tables) == ["Game", "Nations", "Map", "Prices", "Facilities", "Forces"]
    assert [row["Setting"] for row in made.tables["Game"]] == ["First turn", "Turn", "Campaign"]
    report = made.play(
        ("buy", "infantry", 12, "Keep"), ("buy", "scout", 1, "Keep"), ("buy", "ferry", 9, "Sound")
    )
    assert (codes(report), report.figure("Reds", 1, "Credits income")) == ([], 8)


def test_a_map_of_global_1940s_size_is_legal_short_and_told_in_a_screenful(tmp_path):
    (xml := tmp_path / "world.xml").write_text(world.text(), encoding="utf-8")
    told = command(xml, out := tmp_path / "world.xlsx", "--own-rules")
    assert sum(-(-len(line) // 100) for line in told.stdout.splitlines()) <= 22
    assert "--own-rules" not in told.stdout
    whole = (tmp_path / "world-left-out.txt").read_text(encoding="utf-8")
    assert whole.count(" PUs: ") == 3 * len(world.PLAYERS)
    report = warchest.check(out)
    assert codes(report) == []
    for player in world.PLAYERS:
        incomes = [report.figure(player, 1, f"{name} income") for name in ("Credits", "Oil")]
        assert incomes == [15 * 2 + 5, 3]
    # Two other prices of infantry and one of armour; each player's guards, and the upgrade.
    rules = [row["Rule"] for row in Made(xml, own_rules=True).tables["House rules"]]
    assert (rules.count("price"), rules.count("limit")) == (3, len(world.PLAYERS) + 1)
