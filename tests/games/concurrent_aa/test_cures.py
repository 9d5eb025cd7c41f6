"""Each change that a message proposes is read from the message, made, and seen to work."""

import re
from dataclasses import replace
from random import Random

from curing import Cures, assert_cured, clear_or_move, place_it, remove_or_move, removing, typing
from depth import examples
from games.concurrent_aa.world import CAPITALS, WORLD, with_column
from kit import Played
from land_games import row
from warchest.sheets.battles import list_battles
from warchest_rules.games.concurrent_aa import GAME

cure = Cures(WORLD)
WITHOUT_A_PROPOSAL = {"capital-captured", "cargo-lost", "cargo-sunk", "purchase-forfeit", "victory"}
R, G, B = (f"{nation} | 1 | " for nation in ("Russia", "Germany", "Britain"))


def forces(*rows):
    return "\n".join(["[Forces]", "Nation | Where | Item | Qty", *rows])


for code, *case in [
    ("no-complex", f"{R}buy | Armor | 2 | Caucasus; {R}buy | Infantry | 3 | Karelia"),
    ("no-complex", R + "buy | Infantry | 17 | Caucasus"),
    ("no-complex", R + "buy | Bomber | 9 | Caucasus"),
    (
        "no-complex",
        R + "buy | Armor | 1 | Moscow",
        "1 | adjust | Russia | IC | -1 | Moscow; 1 | adjust | Russia | IC | -1 | Karelia",
    ),
    ("no-complex-on-coast", R + "buy | Submarine | 2 | Black Sea"),
    ("wrong-element", R + "buy | Submarine | 1 | Moscow"),
    ("wrong-element", R + "buy | Complex | 1 | Baltic"),
    ("worthless-site", R + "buy | Complex | 1 | Tundra"),
    ("second-complex", R + "buy | Complex | 2 | Moscow"),
    ("second-complex", f"{R}buy | Complex | 1 | Moscow; {R}buy | Complex | 1 | Caucasus"),
]:
    cure(code, *case)(place_it)


@cure("complex-overfull", f"{R}buy | Infantry | 5 | Karelia; {R}buy | Armor | 1 | Karelia")
def overfull(faulty):
    cuts = re.findall(r"(\d+) (\w+)", faulty.says(r"Remove (.+?)(?:, or move|\.$)"))
    where = faulty.says("(.+) has a value")
    return remove_or_move(faulty, [(int(n), {"Item": unit, "Where": where}) for n, unit in cuts])


@cure("second-complex", R + "buy | Complex | 3 | Caucasus")
def just_one(faulty):
    faulty.says("Buy just one")
    yield faulty.edit(Qty=1)


@cure("worthless-site", sheets="[Facilities]\nTerritory | Facility\nTundra")
def richer(faulty):
    least = faulty.says(r"needs (\d+) or more. Choose another territory")
    yield faulty.edit(Territory=next(r[0] for r in faulty.sheets["Map"][1:] if r[3] == least))


@cure("wrong-element", G + "move | Infantry | 2 | Baltic | Berlin")
def ship_them(faulty):
    load, unload = faulty.says("Cross the sea with (.+) and (.+) orders")
    yield faulty.edit(Order=load).add(Turn=1, Order=unload, Item="Infantry", Qty=2, Where="Norway")


@cure("wrong-element", G + "move | Submarine | 1 | Norway | Baltic")
@cure("wrong-element", "", "1 | relocate | Germany | Submarine | 1 | Norway | Baltic")
def stay_at_sea(faulty):
    faulty.says("Use only sea zones|Choose a sea zone")
    yield faulty.edit(Where="North Sea")


@cure("wrong-element", sheets=forces("Russia | Arctic | Infantry"))
def afloat(faulty):
    sea, nation = faulty.says(
        "(.+) is a sea.* Choose a territory, or put a transport of (.+) there"
    )
    yield faulty.edit(Where="Moscow")
    yield faulty.add(Nation=nation, Where=sea, Item="Transport")


@cure("complex-is-no-unit", sheets=forces("Russia | Caucasus | Complex"))
def list_it(faulty):
    yield faulty.remove().add(faulty.says("List it on the (.+) sheet"), Territory="Caucasus")


@cure("complex-is-no-unit", "", "1 | losses | Russia | Complex | 1 | Moscow")
def raze(faulty):
    event, item, change = faulty.says(r"To remove one, (\w+) (.+) by (.+)\.")
    yield faulty.edit(Event=event, Item=item, Qty=change)


@cure("not-a-neighbour", G + "move | Armor | 1 | Karelia | Berlin")
@cure("not-a-neighbour", G + "move | Armor | 1 | Berlin | Berlin")
@cure("not-a-neighbour", G + "move | Armor | 1 | Poland > Moscow | Berlin")
def step(faulty):
    wrong = faulty.says("(.+) does not border")
    for way in faulty.offers(r"can step to (.+)\."):
        yield faulty.edit(Where=faulty.cells()["Where"].replace(wrong, way))


@cure("not-a-neighbour", G + "move | Armor | 1 | Berlin > Poland | Berlin")
@cure("not-a-neighbour", G + "move | Armor | 1 | Poland > Poland | Berlin")
def stutter(faulty):
    twice = faulty.says("Take one (.+) out of Where")
    yield faulty.edit(Where=faulty.cells()["Where"].replace(f"{twice} > ", ""))


@cure("beyond-range", G + "move | Infantry | 1 | Poland > Karelia > Moscow | Berlin")
@cure("beyond-range", G + "move | Armor | 1 | Poland > Karelia > Moscow | Berlin")
def stop_short(faulty):
    end = faulty.says(r"End it in (.+)\.")
    yield faulty.edit(Where=faulty.cells()["Where"].split(end)[0] + end)


@cure(
    "beyond-range",
    G + "move | Armor | 1 | Poland | Berlin",
    sheets=WORLD.setup.replace("5       | 2", "5"),
)
def immobile(faulty):
    faulty.says("Remove this row")
    yield faulty.remove()


@cure(
    "too-few-units", f"{G}move | Infantry | 7 | Poland | Berlin; {G}load | Infantry | 2 | | Berlin"
)
def fewer(faulty):
    yield faulty.fewer(faulty.says(r"Order (\d+) fewer"))


@cure("too-few-units", G + "move | Fighter | 1 | Poland | Karelia")
def elsewhere(faulty):
    yield faulty.edit(From=faulty.says(r"it has Fighter in (.+)\."))


@cure(
    "too-few-units",
    f"{G}move | Armor | 1 | Poland | Berlin; {G}move | Armor | 1 | Karelia | Poland",
)
def extend(faulty):
    faulty.says("add a step to the Where of its own row")
    yield faulty.remove().at(2).edit(Where="Poland > Karelia")


@cure(
    "units-not-there",
    G + "move | Armor | 2 | Poland | Berlin",
    "1 | losses | Germany | Armor | 2 | Berlin",
)
def not_there(faulty):
    yield faulty.edit(Qty=faulty.says(r"has (\d+) Armor.* Correct Qty, or name the place"))
    yield faulty.edit(Where="Poland")


@cure("not-cargo", G + "load | Fighter | 1 | Baltic | Berlin")
def not_cargo(faulty):
    header, verb = faulty.says("Put the cargo in (.+); ships and aircraft take (.+) orders")
    yield faulty.edit(**{header: "Infantry"})
    yield faulty.edit(Order=verb)


@cure(
    "no-transport-in-reach",
    f"{G}move | Transport | 1 | North Sea | Baltic | A; {G}load | Armor | 1 | | Berlin | B",
)
def rename(faulty):
    for name in faulty.offers("Put (.+) in Name"):
        yield faulty.edit(Name=None if name == "nothing" else name.strip('"'))


@cure("no-transport-in-reach", G + "load | Infantry | 1 | North Sea | Norway")
def sail_there(faulty):
    zone = faulty.says(r", in (.+)\. Check the transports' move")
    yield faulty.add(Turn=1, Order="move", Item="Transport", Qty=2, Where=zone, From="Baltic")


@cure(
    "which-transports",
    f"{G}move | Transport | 1 | North Sea | Baltic; {G}load | Infantry | 1 | | Berlin",
)
@cure(
    "which-transports",
    f"{G}move | Transport | 1 | North Sea | Baltic; {G}load | Infantry | 1 | | Norway",
)
@cure(
    "which-transports",
    G + "load | Infantry | 1 | | Norway",
    "1 | adjust | Germany | Transport | 1 | North Sea",
)
@cure(
    "which-transports",
    B + "unload | Infantry | 1 | England",
    "1 | adjust | Britain | Transport | 1 | Atlantic; "
    "1 | adjust | Britain | Infantry | 1 | Atlantic",
)
def which(faulty):
    if "a Name of their own" in faulty.finding.message:
        assert faulty.at(2).cells()["Order"] == "move"
        yield faulty.edit(Name="A").at(2).edit(Name="A")
    if " put " in faulty.finding.message:
        header = faulty.says(r"in (\w+)\.$")
        yield from (faulty.put(header, zone) for zone in faulty.offers("put (.+) in"))


@cure("transports-overloaded", G + "load | Infantry | 6 | | Berlin")
def lighten(faulty):
    size, hold = faulty.says(r"size (\d+) in all.* room for (\d+)\. Load less, or add a transport")
    yield faulty.fewer(size - hold)
    ships = [row[:3] for row in faulty.sheets["Forces"]].index(["Germany", "Baltic", "Transport"])
    yield faulty.at(ships + 1, "Forces").edit(Qty=3)


@cure(
    "transports-overloaded",
    B + "move | Transport | 2 | Atlantic | North Sea",
    "1 | adjust | Britain | Infantry | 3 | North Sea",
)
def overloaded_already(faulty):
    size, hold, event = faulty.says(
        r"size (\d+) in all.* room for (\d+)\..* referee (\w+) the cargo"
    )
    yield faulty.add(
        "Events",
        Turn=1,
        Event=event,
        Nation="Britain",
        Item="Infantry",
        Qty=hold - size,
        Where="North Sea",
    )


@cure(
    "not-aboard",
    f"{B}unload | Infantry | 1 | England; {B}unload | Infantry | 3 | Norway",
    "1 | adjust | Britain | Infantry | 1 | England",
)
def not_aboard(faulty):
    qty, verb = faulty.says(r"Unload (\d+) fewer, or add a (.+) row")
    yield faulty.fewer(qty)
    yield faulty.add(Turn=1, Order=verb, Item="Infantry", Qty=qty, From="England")


@cure("cargo-left-behind", B + "move | Transport | 1 | Atlantic | North Sea | A")
def share_out(faulty):
    verb, zone = faulty.says("with (.+) rows that have (.+) in From")
    yield faulty.add(Turn=1, Order=verb, Item="Infantry", From=zone, Name="A")


@cure("cargo-without-room", "", "1 | losses | Britain | Transport | 1 | North Sea")
def the_rest_of_the_cargo(faulty):
    zone = faulty.says("at sea in (.+?), and")
    for event in faulty.offers("until a (.+) event"):
        places = {"Where": zone} if event == "losses" else {"Where": "England", "From": zone}
        yield faulty.add(Turn=1, Event=event, Nation="Britain", Item="Infantry", **places)


@cure("aircraft-adrift", G + "move | Fighter | 3 | Baltic | Berlin")
def the_rest_of_the_planes(faulty):
    planes, zone, decks = faulty.says(
        r"with (\d+) Fighter in (.+), and .* for (\d+).* Fly the rest"
    )
    yield faulty.fewer(planes - decks, {"Where": f"{zone} > Norway"})
    for event in faulty.offers("record a (.+) event"):
        places = {"Where": zone} if event == "losses" else {"Where": "Norway", "From": zone}
        cells = {"Nation": "Germany", "Item": "Fighter", "Qty": planes - decks}
        yield faulty.add("Events", Turn=1, Event=event, **cells, **places)


@cure(
    "aircraft-adrift", sheets=forces("Russia | Arctic | Carrier", "Russia | Arctic | Fighter | 3")
)
@cure(
    "cargo-without-room",
    sheets=forces("Russia | Arctic | Transport", "Russia | Arctic | Infantry | 3"),
)
def a_mistake_in_the_opening(faulty):
    for header in faulty.offers(r"correct (.+)\."):
        yield faulty.edit(**{header: {"Qty": 2, "Where": "Moscow"}[header]})


@cure(
    "forces-listed-twice", sheets=forces("Russia | Moscow | Armor | 2", "Russia | Moscow | Armor")
)
def listed_twice(faulty):
    first, total = faulty.says(
        r"Row (\d+) .* up to (\d+)\..* make them one row; if not, remove one"
    )
    yield faulty.remove().at(first).edit(Qty=total)
    yield faulty.remove()


@cure("owned-sea", sheets=WORLD.setup.replace("Black Sea | sea", "Black Sea | sea | Russia"))
@cure("owned-sea", sheets=WORLD.setup.replace("Black Sea | sea", "Black Sea | sea | | 2"))
def owned_sea(faulty):
    header, other, value = faulty.says(r"as its (.+)\. Clear the cell, or change (.+) to (.+)\.")
    yield faulty.put(header, None)
    yield faulty.put(other, value)


@cure("missing-value", sheets=WORLD.setup.replace("Black Sea | sea", "Black Sea"))
def land_or_sea(faulty):
    return (faulty.edit(Type=word) for word in faulty.offers(r"Type is empty.* Choose (.+)\."))


cure("ignored-cell", G + "move | Armor | 1 | Poland | Berlin | A")(clear_or_move)


ATTACK = G + "move | Armor | 3 | Poland > Karelia | Berlin"


def battle(code, *rows, orders=ATTACK, events="", **how):
    """A battle in Karelia. Each row is: Nation | Item | Qty | Survivors."""
    lines = ["[Battles]", "Turn | Where | Nation | Item | Qty | Survivors"]
    lines += [f"1 | Karelia | {each}" for each in rows]
    return cure(code, orders, events, sheets="\n".join(lines), format=2, **how)


BEATEN = "Russia | Infantry | 2 | 0"
battle("battle-not-fought", "Germany | Armor | 3", BEATEN)(typing(r"with (0) for none", 3))
battle("too-many-survivors", "Germany | Armor | 3 | 4", BEATEN)(typing(r"Type (\d+) at most", 0))
battle("battle-called-off", "Russia | Infantry | 0 | 1", orders="")(removing("Remove it"))


@battle("battle-out-of-date", "Germany | Armor | 2 | 1", BEATEN)
@battle(
    "battle-missing",
    "Germany | Armor | 3 | 1",
    BEATEN,
    orders=f"{ATTACK}; {G}move | Submarine | 1 | North Sea | Baltic",
    brings="battle-not-fought",
)
def list_again(faulty):
    faulty.says("Run warchest battles")
    (edits,) = list_battles(Played(faulty.sheets).verdict)
    rows = [[*each, None] for each in faulty.sheets["Battles"]] + [[None] * 6 for _ in range(9)]
    for (number, column), value in edits.cells.items():
        rows[number - 1][column - 1] = value
    yield replace(faulty, sheets=faulty.sheets | {"Battles": rows})


def relocation(faulty, unit, qty, start):
    cells = {"Nation": "Germany", "Item": unit, "Qty": qty, "Where": "Poland", "From": start}
    return faulty.add("Events", Turn=1, Event="relocate", **cells)


@battle("enemies-share-land", "Germany | Armor | 3 | 2", "Russia | Infantry | 2 | 1")
def end_the_battle(faulty):
    yield faulty.put(faulty.says(r"Correct (\w+), or record the retreat with a relocate"), 0)
    yield relocation(faulty, "Armor", 2, "Karelia")


@battle(
    "aircraft-stranded",
    "Germany | Fighter | 3 | 2",
    BEATEN,
    orders=ATTACK.replace("Armor", "Fighter"),
    events="1 | capture | Britain | | | Berlin",
)
def land_them(faulty):
    qty, unit, start = faulty.says(r"(\d+) (\w+) cannot.* relocate event from (\w+)")
    yield relocation(faulty, unit, qty, start)


cure(
    "no-capital",
    "Russia | 2 | buy | Armor | 1 | Karelia",
    "1 | capture | Germany | | | Moscow",
    sheets=CAPITALS,
    turn=2,
    format=2,
)(removing("Remove this row"))
cure("capital-at-sea", sheets=CAPITALS.replace("Berlin", "Baltic"), format=2)(
    typing("Name a land territory, or clear the cell", "Berlin", None)
)
cure("bad-victory-setting", settings={"Income to win": 84})(
    typing(r"Write it like (.+), or clear it", None)
)


@cure("no-such-side", settings={"Income to win": "Alies 84"})
def spell_the_side(faulty):
    yield faulty.fill(faulty.says(r"Did you mean (\w+)\?") + " 84")


@cure("capitals-not-named", settings={"Capitals to win": "Axis 2"}, format=2)
def name_a_capital(faulty):
    header, sheet = faulty.says(r"Fill in (\w+) on (\w+), or clear this setting")
    yield faulty.at(2, sheet).put(header, "Moscow")
    yield faulty.fill(None)


@cure.each_case
def test_the_cure_works(sheets, cures, how):
    assert assert_cured(sheets, cures, **how)


def test_every_rule_that_proposes_a_change_has_a_case():
    cure.assert_they_cover(GAME.package, WITHOUT_A_PROPOSAL)


def test_the_cures_for_purchases_work_on_random_orders():
    messages = []
    for seed in range(20):
        pick = Random(seed).choice
        units, places = (
            ["Infantry", "Infantry", "Armor", "Fighter"],
            ["Karelia", "Karelia", "Moscow", "Caucasus"],
        )
        orders = (
            row(R + "buy", pick(units), pick([1, 1, 2, 3, 9]), pick(places)) for _ in range(5)
        )
        sheets = WORLD.sheets(
            "\n".join(orders),
            sheets=WORLD.setup.replace("| 200", "| 999"),
            settings={"Aircraft count toward the cap": pick([True, False])},
        )
        cures = {"no-complex": place_it, "any": overfull}
        messages += [finding.message for finding in assert_cured(sheets, cures, apart=True)]
    for wording in (r"count \d+\.5", r"Remove \d+ \w+ and \d", "remove the rest", "Cut Qty"):
        assert any(re.search(wording, message) for message in messages), wording


def overfull_with_ships(faulty):
    """Where a cut names no place, it is the one complex that is full, or a sea beside it alone."""
    cuts = re.findall(
        r"(\d+) (\w+)(?: in (\w+(?: Sea)?))?", faulty.says(r"Remove (.+?)(?:, or m|\.$)")
    )
    flagged = {c["Item"]: c["Where"] for c in (faulty.at(n).cells() for n in faulty.flagged)}
    rows = [(int(n), {"Item": unit, "Where": where or flagged[unit]}) for n, unit, where in cuts]
    return remove_or_move(faulty, rows)


def test_the_cures_work_where_ships_count():
    messages = []
    sites = "[Facilities]\nTerritory | Capacity\nBerlin | 2\nPoland | 3\nNorway | 2\nCaucasus | 3"
    setup = (
        WORLD.setup
        + sites
        + with_column("Map", "Note").replace(
            "Caucasus | land | Russia", "Caucasus | land | Germany"
        )
    )
    on_land = [(unit, at) for unit in ("Infantry", "Armor") for at in ("Poland", "Norway")]
    lots = [*on_land, ("Submarine", "Baltic"), ("Transport", "North Sea"), ("Carrier", "Arctic")]
    for seed in range(examples(60)):
        random = Random(seed)
        bought = ((*lot, random.choice([1, 2, 3, 5])) for lot in random.sample(lots, 3))
        orders = "\n".join(row(G + "buy", unit, qty, where) for unit, where, qty in bought)
        settings = {"Ships count toward the cap": "yes"}
        sheets = WORLD.sheets(orders, sheets=setup, settings=settings, format=2)
        cures = {"no-complex-on-coast": place_it, "complex-overfull": overfull_with_ships}
        messages += [finding.message for finding in assert_cured(sheets, cures, apart=True)]
    for wording in ("together", r"\d Transport, or move", r" in Baltic, or move", "Cut Qty"):
        assert any(re.search(wording, message) for message in messages), wording


def test_half_a_point_too_much_is_one_whole_unit_and_a_complex_with_room_is_named():
    orders = [row(R + "buy | Infantry | 5 | Karelia"), row(R + "buy | Armor | 1 | Karelia")]
    messages = Played(WORLD.sheets("\n".join(orders))).messages.splitlines()
    assert [message.split("half. ")[1] for message in messages] == [
        "Remove 1 Infantry, or move it to Moscow (room for 16).",
        "Remove 1 Armor, or move it to Moscow (room for 8).",
    ]
