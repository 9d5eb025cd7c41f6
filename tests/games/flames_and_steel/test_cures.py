"""Each change that a message proposes is read from the message, made, and seen to work."""

import re
from random import Random

import pytest

from curing import Cures, assert_cured, clear_or_move, place_it, remove_or_move
from games.flames_and_steel.world import WORLD, with_ships
from kit import Played
from land_games import row
from warchest_rules.games.flames_and_steel import GAME

cure = Cures(WORLD)
WITHOUT_A_PROPOSAL = {
    "deck-on-trust",
    "deck-replaced",
    "facility-pays-back",
    "no-such-facility",
    "nothing-starves",
}
G = "Germany | 1 | "
TAKES_HOLLAND = "1 | capture | Germany | | | Holland"
NO_TRANSPORT = "1 | no transport | Germany | Brazil"
BLOCKADE = "1 | ships | Britain | Destroyer | 1 | North Sea"
DECKS = "1 | free deck | Germany | | 2 | Baltic"


def facilities(*rows):
    return "\n".join(["[Facilities]", "Territory | Facility | Level | Name", *rows])


def techs(*rows):
    return "\n".join(
        [
            "[Techs]",
            "Tech | Level | EU | Nation | Unit | PU | From turn",
            "Battle tanks | 1 | 3",
            *rows,
        ]
    )


for code, *case in [
    ("no-factory", G + "buy | Fighter | 3 | Alps"),
    ("no-factory", G + "buy | Fighter | 12 | Alps"),
    ("no-factory", G + "buy | Battleship | 1 | Atlantic", BLOCKADE),
    ("no-factory", G + "buy | Fighter | 1 | Ruhr", "1 | destroy | | IC | | Ruhr"),
    ("needs-ic", G + "buy | Battleship | 1 | Baltic"),
    ("needs-ic", G + "buy | Battleship | 1 | North Sea | Hamburg"),
    ("factory-not-ready", G + "buy | Fighter | 1 | Holland | Holland", TAKES_HOLLAND),
    ("wrong-builder", G + "buy | Destroyer | 1 | Baltic | Austria"),
    ("wrong-builder", G + "buy | Fighter | 1 | Alps | Ruhr"),
    ("wrong-terrain", G + "buy | Destroyer | 1 | Norway"),
    ("wrong-terrain", G + "buy | Infantry | 3 | Baltic"),
    ("hostile-sea", G + "buy | Destroyer | 1 | North Sea", BLOCKADE),
    ("no-manpower", G + "buy | Infantry | 3 | Norway"),
    ("site-occupied", f"{G}build | MPC | | Ruhr; {G}build | MPC | | Austria"),
    ("site-too-poor", G + "build | MPC | | Alps"),
]:
    cure(code, *case)(place_it)


@cure("too-much-infantry", f"{G}buy | Infantry | 2 | Hamburg; {G}buy | Infantry | 5 | Hamburg")
@cure("too-many-blockhouses", G + "buy | Blockhouse | 5 | Alps")
@cure("deck-full", G + "buy | Fighter | 4 | Baltic", DECKS)
@cure("factory-full", f"{G}buy | Fighter | 13 | Ruhr; {G}buy | Destroyer | 5 | North Sea")
@cure("factory-full", f"{G}buy | Fighter | 11 | Ruhr; {G}buy | Destroyer | 5 | North Sea")
def full(faulty):
    own, cuts = faulty.cells(), faulty.says(r"Remove (.+?)(?:, or move|\.$)")
    if isinstance(cuts, int):
        # The units of a place's other pools are not among "these rows".
        alike = ["Item", "Where", *(["From"] if "rows need" in faulty.finding.message else [])]
        return remove_or_move(faulty, [(cuts, {name: own[name] for name in alike})])
    lots = (
        re.fullmatch(r"(\d+) (.+) for (.+?)(?: from (.+))?", cut)
        for cut in re.split(", | and ", cuts)
    )
    return remove_or_move(
        faulty, [(int(m[1]), {"Item": m[2], "Where": m[3], "From": m[4]}) for m in lots]
    )


@cure("no-carrier", G + "buy | Fighter | 2 | Baltic")
@cure("no-carrier", G + "buy | Fighter | 2 | North Sea")
def no_carrier(faulty):
    yield from place_it(faulty)
    sea, verb = faulty.says(r"place in (.+?)\. .* existing carrier's empty places in a (.+) order")
    yield faulty.add(Turn=1, Order=verb, Qty=2, Where=sea)
    if "place a carrier there" in faulty.finding.message:
        yield faulty.add(Turn=1, Order="buy", Item="Carrier", Where=sea)


@cure("no-carrier", G + "buy | Fighter | 2 | Baltic", DECKS.replace("| 2 |", "| 0 |"))
def no_carrier_says_the_referee(faulty):
    yield from place_it(faulty)
    faulty.says("ask the referee to correct the free deck event")
    yield faulty.at(2, "Events").edit(Qty=2)


@cure(
    "carrier-from-mpc",
    G + "buy | Flattop | 1 | Baltic",
    sheets=with_ships("Flattop | sea | 9 | | | | 1"),
)
def allow_at_mpcs(faulty):
    value, header, sheet = faulty.says(r"put (.+) under (.+) on (.+)\.")
    yield faulty.at(len(faulty.sheets[sheet]), sheet).put(header, value)


@cure("not-held", G + "buy | Fighter | 1 | Holland")
def not_held(faulty):
    nation = faulty.says("Choose a place that (.+) holds")
    yield faulty.edit(Where=next(r[0] for r in faulty.sheets["Map"] if r[1] == nation))


@cure("newly-taken", G + "buy | Blockhouse | 1 | Holland", TAKES_HOLLAND, turn=2)
@cure("upgraded-too-soon", f"{G}build | MPC | | Austria; {G}upgrade | MPC | 1 | Austria", turn=2)
def wait(faulty):
    faulty.says("there from the next|Upgrade it next turn")
    yield faulty.edit(Turn=2)


@cure(
    "sea-may-be-hostile",
    f"{G}buy | Destroyer | 1 | North Sea; Britain | 1 | buy | Destroyer | 1 | North Sea",
)
def sunk(faulty):
    enemy, sea, event, qty = faulty.says(
        r"(.+) placed warships in (.+) earlier.* a (.+) event \(Qty (\d)"
    )
    yield faulty.add(
        "Events", Turn=1, Event=event, Nation=enemy, Item="Destroyer", Qty=qty, Where=sea
    )


@cure("not-bought", f"{G}place | Fighter | 2 | Ruhr")
@cure(
    "not-bought",
    f"{G}buy | Fighter | 2; {G}place | Fighter | 1 | Hamburg; {G}place | Fighter | 4 | Ruhr",
)
def not_bought(faulty):
    unit, fewer, more = faulty.says(r"have \d+ (.+), and .* Place (\d+) fewer, or buy (\d+) more")
    yield faulty.fewer(fewer, Order="place")
    yield faulty.add(Turn=1, Order="buy", Item=unit, Qty=more)


@cure("not-placed", f"{G}buy | Fighter | 3; {G}place | Fighter | 1 | Ruhr")
def not_placed(faulty):
    qty, unit, verb = faulty.says(r"(\d+) of \d+ (.+) bought .* Add (.+) rows")
    yield faulty.add(Turn=1, Order=verb, Item=unit, Qty=qty, Where="Ruhr")


@cure("cannot-build-ic", G + "build | IC | | Austria")
def no_new_ic(faulty):
    built, upgraded = faulty.says("Build an (.+), or upgrade an (.+) that you hold")
    yield faulty.edit(Item=built)
    yield faulty.edit(Order="upgrade", Item=upgraded, Where="Ruhr")


@cure("built-twice", f"{G}build | Rail | 2 | Alps; {G}build | Rail | 1 | Alps")
@cure("above-top-level", G + "upgrade | IC | 2 | Ruhr", sheets=facilities("Ruhr | IC | 9"))
def too_many(faulty):
    yield faulty.fewer(faulty.says(r"Remove (\d+)"))


@cure("upgraded-too-fast", f"{G}upgrade | IC | 1 | Ruhr; {G}upgrade | IC | 5 | Ruhr", turn=5)
def too_fast(faulty):
    later = faulty.says(r"Leave (\d+) for later turns")
    fixed = faulty.fewer(later)
    for turn in range(2, 2 + later):
        fixed = fixed.add(**faulty.cells() | {"Turn": turn, "Qty": 1})
    yield fixed


@cure(
    "which-facility",
    G + "upgrade | IC | 1 | Ruhr",
    sheets=facilities("Ruhr | IC | 1 | A", "Ruhr | IC | 1 | B"),
)
@cure(
    "which-facility",
    f"{G}build | Rail | | Ruhr | | A; Germany | 2 | upgrade | A | 1 | Ruhr",
    sheets=facilities("Ruhr | IC | 1 | A"),
    turn=2,
)
def which(faulty):
    return (faulty.edit(Item=item) for item in faulty.offers("Put (.+) in Item"))


@cure("which-facility", G + "upgrade | IC | 1 | Ruhr", sheets=facilities("Ruhr | IC", "Ruhr | IC"))
def nameless(faulty):
    sheet = faulty.says("Give each a Name of its own, on the (.+) sheet")
    yield faulty.edit(Item="A").at(2, sheet).edit(Name="A").at(3).edit(Name="B")


@cure("no-nuclear-technology", G + "build | NC | | Ruhr", brings="nuclear-cost-unset")
def allow_nuclear(faulty):
    setting, sheet = faulty.says("name the (.+) on the (.+) sheet")
    yield faulty.add(sheet, Setting=setting, Value="Battle tanks 1")


@cure("nuclear-cost-unset", G + "build | NC | | Ruhr", settings={"NC technology": "Battle tanks"})
def price_nuclear(faulty):
    sheet, setting = faulty.says("The (.+) sheet gives no (.+), so")
    yield faulty.add(sheet, Setting=setting, Value=5)


@cure("already-researched", G + "research | Battle tanks 1")
@cure("already-researched", f"{G}research | Battle tanks 1; {G}research | Battle tanks 2")
@cure(
    "already-researched",
    "Britain | 1 | research | Battle tanks 1; Britain | 2 | research | Battle tanks 1",
    turn=2,
)
@cure("tech-out-of-reach", "Japan | 1 | research | Battle tanks 1")
@cure("tech-of-another-nation", "Japan | 1 | research | Rockets")
@cure("no-such-conversion", G + "convert | Battleship | 1 | | Infantry")
@cure("needs-technology", "Japan | 1 | buy | Battle tank | 1 | Honshu")
@cure("needs-technology", "Britain | 1 | convert | Battle tank | 1 | | Medium tank")
@cure(
    "needs-technology",
    f"{G}research | Fighters 1; {G}build | NC | | Ruhr",
    settings={"NC technology": "Fighters 2"},
)
@cure(
    "cannot-starve-there",
    "Japan | 1 | starve | Japan | | Honshu",
    "1 | capture | Britain | | | Honshu",
)
def remove(faulty):
    faulty.says("[Rr]emove this row")
    yield faulty.remove()
    if ", or research" in faulty.finding.message:
        yield faulty.edit(Item=faulty.says(r"or research (.+)\."))


@cure("needs-technology", "Britain | 1 | buy | Battle tank | 1 | England")
@cure("needs-technology", G + "convert | Battle tank | 1 | | Medium tank")
@cure(
    "needs-technology",
    G + "build | NC | | Ruhr",
    settings={"NC technology": "Fighters"},
    brings="nuclear-cost-unset",
)
def research_first(faulty):
    yield faulty.add(Turn=1, Order="research", Item=faulty.says("Research (.+) first; the same"))


@cure("tech-level-skipped", G + "research | Fighters 2", turn=2)
def in_order(faulty):
    previous = faulty.says("needs (.+) from an earlier turn")
    yield faulty.edit(Turn=2).add(Turn=1, Order="research", Item=previous)


@cure("researched-twice", G + "research | Rockets | 2")
def once(faulty):
    yield faulty.edit(**{faulty.says(r"once, with an empty (.+)\."): None})


@cure(
    "no-such-conversion",
    G + "convert | Battle tank | 1 | | Infantry",
    sheets="[Research]\nNation | Tech | Has\nGermany | Battle tanks | 2",
)
def made_from(faulty):
    return (faulty.edit(From=old) for old in faulty.offers(r"can be made from (.+)\."))


@cure(
    "no-such-conversion",
    f"{G}research | Battle tanks 2; {G}convert | Medium tank | 1 | | Battle tank",
)
def swapped(faulty):
    new, old = faulty.says(r"new unit goes in (.+), and the old one in (.+)\.")
    yield faulty.edit(**{new: faulty.cells()[old], old: faulty.cells()[new]})


@cure("not-your-route", "", "1 | no transport | Britain | Japan")
def whose_route(faulty):
    yield faulty.edit(Nation=faulty.says("belongs to (.+), not"))


@cure("starvation-unchosen", "", f"1 | adjust | Germany | PU value | -1 | Alps; {NO_TRANSPORT}")
def choose(faulty):
    nation, route = faulty.says("(.+) must choose where the route (.+) starves")
    for where in faulty.offers(r"naming (.+)\."):
        yield faulty.add(nation, Turn=1, Order="starve", Item=route, Where=where)


@cure("cannot-starve-there", G + "starve | Brazil | | Libya", NO_TRANSPORT)
def choose_again(faulty):
    return (faulty.edit(Where=where) for where in faulty.offers(r"Choose (.+)\."))


@cure(
    "starvation-chosen-twice",
    f"{G}starve | Brazil | | Alps; {G}starve | Brazil | | Ruhr",
    NO_TRANSPORT,
)
def keep_one(faulty):
    faulty.says("Keep one")
    yield faulty.remove()


@cure("level-too-high", sheets=facilities("Ruhr | IC | 12"))
@cure("level-too-high", sheets="[Research]\nNation | Tech | Has\nJapan | Fighters | 5")
def lower(faulty):
    yield faulty.edit(**{faulty.finding.column: faulty.says(r"goes up to level (\d+)")})


@cure("land-and-sea", sheets=WORLD.setup.replace("Pacific; Baltic", "Sweden"))
def rename(faulty):
    name = faulty.says("(.+) is the name of a territory.* Rename one of them")
    yield faulty.edit(Seas=f"{name} Sea")
    yield faulty.at([r[0] for r in faulty.sheets["Map"]].index(name) + 1).edit(Territory="Svea")


@cure("unnamed-twins", sheets=facilities("Ruhr | IC", "Ruhr | IC"))
def twins(faulty):
    header = faulty.says("give each a (.+); if not, remove this row")
    yield faulty.edit(**{header: "A"}).at(2).edit(**{header: "B"})
    yield faulty.remove()


@cure(
    "level-in-name",
    sheets=techs("Jets | | 1", "Jets 2 | | 2", "Jets3 | | 3", "Jets level4 | | 4"),
    apart=True,
)
def level_apart(faulty):
    tech, level = faulty.says("Put (.+) in Tech, and (.+) in Level")
    yield faulty.edit(Tech=tech, Level=level)


@cure("unique-tech-opened", sheets=techs("Jets | | 1 | Japan", "Jets | | 2 | | | | 3"))
def still_unique(faulty):
    owner, header = faulty.says(r"gives .+ to (.+), and .* fill in (.+)\.")
    yield faulty.put(header, owner)


@cure("no-price", sheets=techs("Jets"))
def price(faulty):
    yield faulty.edit(EU=faulty.says(r"Fill it in, with (\d)"))


@cure("missing-value", sheets=techs("Jets | | 1 | | | 5"))
@cure("missing-value", "", "1 | adjust | Germany | IC | 1")
def fill_in(faulty):
    header, what = faulty.says(r"(.+) is empty.* Name the (\w+)")
    yield faulty.edit(**{header: {"unit": "Fighter", "territory": "Ruhr"}[what]})


@cure("not-available-yet", G + "research | Jets", sheets=techs("Jets | | 2 | | | | 3"), turn=3)
def not_yet(faulty):
    tech, turn, sheet = faulty.says(
        r"(.+) has no price before turn (\d+)\..* earlier row to (.+)\."
    )
    yield faulty.edit(Turn=turn)
    yield faulty.add(sheet, Tech=tech, EU=2)


cure("ignored-cell", G + "buy | Fighter | 1 | | Ruhr")(clear_or_move)


@cure.each_case
def test_the_cure_works(sheets, cures, how):
    assert assert_cured(sheets, cures, **how)


def test_every_rule_that_proposes_a_change_has_a_case():
    cure.assert_they_cover(GAME.package, WITHOUT_A_PROPOSAL)


def crowded(seed):
    """Germany's purchases, on a map whose two seas share Hamburg."""
    pick = Random(seed).choice
    land, seas = ["Ruhr", "Ruhr", "Hamburg", "Danzig", "Austria"], ["North Sea", "Baltic"]
    places = {
        "Infantry": [*land, "Norway"],
        "Blockhouse": land,
        "Medium tank": [*land, "Holland"],
        "Strategic bomber": land,
        "Fighter": seas,
        "Destroyer": [*seas, *seas, "Hamburg"],
        "Battleship": seas,
    }
    units = (pick([*places, "Destroyer", "Medium tank"]) for _ in range(7))
    orders = [
        row(
            "Germany",
            1,
            "buy",
            unit,
            pick([1, 1, 2, 3, 7]),
            pick(places[unit]),
            pick([None] * 6 + ["Hamburg"]),
        )
        for unit in units
    ]
    events = [row(TAKES_HOLLAND), row(DECKS), *pick([[], [], [row(BLOCKADE)]])]
    return WORLD.sheets(
        "\n".join(orders), "\n".join(events), sheets=WORLD.setup.replace("500 | 50", "999 | 99")
    )


def test_the_cures_for_placement_work_on_random_orders():
    capacities = ["factory-full", "deck-full", "too-much-infantry", "too-many-blockhouses"]
    cures = dict.fromkeys(capacities, full) | {"any": place_it}
    workbooks = map(crowded, range(20))
    messages = [f.message for sheets in workbooks for f in assert_cured(sheets, cures, apart=True)]
    for wording in (r"Remove \d+ \w.* and \d", "remove the rest", "Cut Qty", "carriers in .* move"):
        assert any(re.search(wording, message) for message in messages), wording


@pytest.mark.parametrize(
    ("orders", "ending"),
    [
        (["Fighter | 3 | Alps", "Fighter | 7 | Ruhr"], "Place it in Ruhr."),
        (["Fighter | 4 | Alps", "Fighter | 7 | Ruhr"], "Cut Qty to 3, and place it in Ruhr."),
        (["Infantry | 5 | Norway"], "Place it in Ruhr."),
        (["Infantry | 9 | Hamburg"], "Remove 7, or move 6 of them to Ruhr and remove the rest."),
        (["Destroyer | 1 | Danzig"], "Place it in Baltic or North Sea."),
        (
            ["Fighter | 4 | Baltic"],
            "Remove 2, or move them to Ruhr (room for 10), Hamburg (room for 2) or "
            "Danzig (room for 2).",
        ),
    ],
)
def test_a_place_that_has_room_is_named(orders, ending):
    rows = "\n".join(row(G + "buy", order) for order in orders)
    assert Played(WORLD.sheets(rows, row(DECKS))).messages.endswith(ending)
