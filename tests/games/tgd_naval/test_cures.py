"""Each change that a message proposes is read from the message, made, and seen to work."""

import re
from functools import reduce
from random import Random

from curing import Cures, assert_cured, cutting, naming, removing, typing
from games.tgd_naval.world import WORLD, holdings
from kit import Played
from warchest_rules.games.tgd_naval import GAME

cure = Cures(WORLD)
SEEDS = range(12)
SHIP_HEADER = ["Ship", "Nation", "Type", "Port", "Status", "Turns left"]


def england(*orders, events="", ship=(), **changes):
    rows = "\n".join(f"any | England | 1 | {order}" for order in orders)
    sheets = WORLD.sheets(rows, events and f"any | {events}", **changes)
    return sheets | {"Ships": [*sheets["Ships"], ship]} if ship else sheets


def case(code, *orders, **changes):
    return cure.of(code, [england(*orders, **changes)])


def order(faulty, verb, item, qty=1, where=None, turn=1, **cells):
    return faulty.add("England", Turn=turn, Order=verb, Item=item, Qty=qty, Where=where, **cells)


def operating(random, types, capital):
    """Ships of these types operate from a Malta that may have a debt of light capacity."""
    light = random.randint(-2, 3)
    sheets = england(
        *(f"operate | S {n}" for n in range(len(types))),
        sheets=f"[Ports]\nPort | Nation | Capital | Light\nMalta | England | {capital} | {light}\n"
        + holdings(f"England | Submarine base | {random.randrange(2)} | Malta"),
    )
    ships = ([f"S {n}", "England", kind, "Malta"] for n, kind in enumerate(types))
    return sheets | {"Ships": [SHIP_HEADER, *ships]}


def buy_capacity(faulty, words):
    for qty, item in re.findall(r"(\d+) (\w+(?: light)? capacity)", words):
        faulty = order(faulty, "buy", item, int(qty), "Malta")
    return faulty


def capital_ships(seed):
    random = Random(seed)
    types = random.choices(["DN", "BC", "BB"], k=random.randint(4, 6))
    types += random.choices(["AC", "CL", "SS"], k=random.randrange(4))
    return operating(random, types, random.randrange(4))


@cure.of("too-many-capital-ships", map(capital_ships, SEEDS), brings="port-overcrowded", tries=1)
def fewer_capital_ships(faulty):
    excess, capacity = faulty.says(r"Leave (\d+) in port, or buy (.*) there")
    yield faulty.cut(excess)
    yield buy_capacity(faulty, capacity)


def crowd(seed):
    random = Random(seed)
    capital = random.randrange(5)
    types = ["DN"] * random.randint(0, capital) + ["AC"] * random.randint(2, 5)
    return operating(random, types + ["CL"] * 6 + ["SS"] * random.randrange(6), capital)


@cure.of("port-overcrowded", map(crowd, SEEDS), tries=1)
def thin_out(faulty):
    pattern = r"Free (\d+) \(leaving this ship in port frees (\d+)\), or buy (.*) there"
    excess, _, capacity = faulty.says(pattern)
    fixed, random = faulty, Random(excess)
    while excess > 0:
        findings = Played(fixed.sheets).verdict.findings
        finding = random.choice([f for f in findings if f.rule is faulty.finding.rule])
        stated, freed = map(int, re.search(pattern, finding.message).groups()[:2])
        assert stated == excess > excess - freed
        fixed, excess = fixed.at(finding.origin.row).remove(), excess - freed
    return fixed, buy_capacity(faulty, capacity)


def full_air_base(seed):
    random = Random(seed)
    held = holdings(f"""
        England | Land aircraft base | {random.randrange(2)} | Malta
        France  | Bomber             | {random.randrange(8)} | Malta
    """)
    orders = (f"buy | {kind} | {random.randint(2, 5)} | Malta" for kind in ("Fighter", "Bomber"))
    return england(*orders, "buy | Fighter", sheets=held)


@cure.of("air-base-full", map(full_air_base, SEEDS), brings="aircraft-in-reserve")
def house_them(faulty):
    more, base, fewer = faulty.says(
        r"Buy (\d+) (?:more )?(.*) there, buy (\d+) fewer aircraft, or empty Where"
    )
    yield order(faulty, "buy", base, more, "Malta")
    yield faulty.cut(fewer)
    yield reduce(lambda fixed, row: fixed.at(row).edit(Where=None), faulty.flagged, faulty)


def overdrawn(seed, cells, where=""):
    random = Random(seed)
    sheets = england(*(f"{cells} | {random.randint(2, 4)} | {where}" for _ in range(2)))
    had = random.randint(-3, 3)
    sheets["Nations"][1][3:] = [had, had if cells.startswith("buy") else 0]
    sheets["Ports"][0] += ["Light"]
    sheets["Ports"][1] += [had]
    return sheets


@cure.of("not-enough-to-use", (overdrawn(seed, "convert crew |") for seed in SEEDS))
@cure.of("not-enough-to-use", (overdrawn(seed, "buy | Amphibious division") for seed in SEEDS))
@cure.of("not-enough-to-use", (overdrawn(s, "buy | Convert capacity", "Malta") for s in SEEDS))
def use_fewer(faulty):
    fewer, more, item = faulty.says(r"Use (\d+) fewer, or buy (\d+) more (.*)\.")
    yield faulty.cut(fewer, lambda cells: 5 if cells["Order"] == "convert crew" else 1)
    yield order(faulty, "buy", item, more, faulty.cells()["Where"])


for random in map(Random, range(5)):
    rushed = [f"buy | Construction | {random.randint(1, 3)} | Keel" for _ in range(2)]
    case("construction-rushed", *rushed)(cutting(r"Buy (\d+) fewer"))
    held = holdings(f"England | Started fleet submarine | {random.randrange(5)} | Malta")
    hasty = [f"buy | Finish fleet submarine | {random.randint(3, 5)} | Malta" for _ in range(2)]
    case("no-submarine-to-finish", *hasty, "buy | Start fleet submarine | | Malta", sheets=held)(
        cutting(r"Finish (\d+) fewer")
    )

FINISH = "buy | Finish fleet submarine | | E 11"


@case("submarine-finished-too-soon", "buy | Start fleet submarine | | Malta | | E 11", FINISH)
def finish_later(faulty):
    faulty.says("Finish it on a later turn")
    yield faulty.edit(Turn=2)


@case("submarine-finished-too-soon", FINISH, ship=["E 11", "England", "FS", "Malta", "building", 4])
def construct_first(faulty):
    item, turns = faulty.says(r"Buy (\w+) on (\d+) turns, and finish it on a later turn")
    for turn in range(1, turns + 1):
        faulty = order(faulty, "buy", item, 1, "E 11", turn)
    yield faulty.edit(Turn=turns + 1)


def another_ship(header, pattern):
    """The cure of naming the first ship that has what the message asks for under this header."""

    def choose(faulty):
        ships = [faulty.at(n + 1, "Ships").cells() for n in range(1, len(faulty.sheets["Ships"]))]
        wanted = faulty.says(pattern)
        for word in [wanted] if isinstance(wanted, str) else wanted:
            yield faulty.fill(next(ship["Ship"] for ship in ships if ship[header] == word))

    return choose


case("not-your-ship", "buy | Refit | | Danton")(another_ship("Nation", r"ship of (\w+)'s own"))
case("wrong-ship-type", "buy | Elevate guns | | Light")(
    another_ship("Type", r"needs (\w+) \(.*\) or (\w+) \(.*\). Choose another ship")
)
case("wrong-ship-status", "buy | Take out of mothballs | | Old")(
    another_ship("Status", r"that is (\w+). Choose another ship")
)


@case("wrong-ship-type", "buy | Construction | | Hull")
def finish_it_instead(faulty):
    yield faulty.edit(Item=faulty.says(r"\(buy (.*)\)"))
    yield faulty.fill("Keel")


FITTED = holdings("""
    England | Fire control  | 1 | Dread 1
    England | Fire control  | 1 | Old
    England | Elevated guns | 1 | Old
    England | Area 1 damage | 1 | Old
    England | Area 5 damage | 1 | Armor
""")
case(
    "already-fitted",
    "buy | Fire control | | Dread 1",
    sheets=FITTED + "England | Fire control | 1 | Dread 1 | 4in",
)(removing("battery. Remove this row"))
case("already-fitted", "buy | Fire control | | Old", sheets=FITTED)(
    naming("Put another one in (Name)", "6in")
)
case("already-fitted", "buy | Elevate guns | | Old", sheets=FITTED)(removing("Remove this row"))


@case("already-fitted", "buy | Fire control | | Dread 1", sheets=FITTED)
def the_other_battery(faulty):
    yield faulty.edit(Name=faulty.says("Put (.*) in Name, or remove this row"))
    yield faulty.remove()


@case("nothing-to-repair", "buy | Repair hull | | Old", sheets=FITTED)
def repair_what_is_damaged(faulty):
    faulty.says("Choose another repair or ship")
    yield faulty.edit(Item="Repair primary guns")
    yield faulty.fill("Armor")


@case("ordered-more-than-once", *["buy | Refit | 2 | Old"] * 2)
@case("ordered-more-than-once", *["operate | Old | 2"] * 2)
@case("ordered-more-than-once", *["cede | Malta | 2 | France"] * 2)
def once(faulty):
    faulty.says("Keep one row, with an empty Qty")
    (other,) = set(faulty.flagged) - {faulty.row}
    yield faulty.fill(None).at(other).remove()


case("ordered-more-than-once", *["operate | | | Alexandria"] * 2)(removing(r"Keep one row\."))


@case("ordered-more-than-once", "operate | Old | 2")
def without_a_qty(faulty):
    faulty.says(r"once\. Empty Qty\.")
    yield faulty.fill(None)


@case("unknown-name", "operate | Alexandria")
def port_in_where(faulty):
    faulty.says("put it in Where and leave Item empty")
    yield faulty.edit(Item=None, Where="Alexandria")


@case("unknown-name", "operate | | | Old")
def ship_in_item(faulty):
    faulty.says("put it in Item and leave Where empty")
    yield faulty.edit(Item="Old", Where=None)


@case("unknown-name", "rebase | Toulon | | Old")
def ship_and_port_swapped(faulty):
    faulty.says("Put the ship in Item, and its new port in Where")
    yield faulty.edit(Item="Old", Where="Toulon")


@case("air-base-full", "rebase | Fighter | 1 | Malta", sheets=holdings("England | Fighter"))
def a_first_base(faulty):
    qty, base = faulty.says(r"Malta has no land aircraft base, .* or buy (\d+) (Land .+) there")
    yield order(faulty, "buy", base, qty, "Malta")


case("sent-two-ways", "rebase | Old | | Toulon", "rebase | Old | | Alexandria")(
    removing("Keep one row")
)
case("name-taken", "buy | Minor port | | Pola")(typing("another name", "Mudros"))


@case("name-given-twice", "buy | Coastal submarine | 2 | Malta | | B 1")
def a_name_each(faulty):
    faulty.says("Give each a row and a name of its own")
    yield order(faulty.fill(1), "buy", "Coastal submarine", 1, "Malta", Name="B 2")


case("rebased-to-enemy-port", "rebase | Old | | Pola")(
    typing("a port of England or an ally", "Alexandria", "Toulon")
)
case("rebased-in-place", "rebase | Old | | Malta")(naming(r"new port in (\w+)", "Toulon"))


@case("ship-without-base", "operate | Old", "rebase | Old | | Toulon")
def sail_or_operate(faulty):
    faulty.says("Remove this row, or the rebase order")
    yield faulty.remove()
    yield faulty.at(3).remove()


@case("ship-without-base", "operate | Stray", ship=["Stray", "England", "CL"])
def give_it_a_base(faulty):
    turn = faulty.says(r"rebased to a port of yours, and operate it on turn (\d+)")
    yield order(faulty.edit(Turn=turn), "rebase", "Stray", 1, "Malta")


@case("ship-not-in-your-port", "operate | Guest", ship=["Guest", "England", "CL", "Toulon"])
def a_guest(faulty):
    port, ally = faulty.says(
        r"in (\w+), .*Remove this row, have (\w+) cede the port or rebase the ship .* a turn later"
    )
    yield faulty.remove()
    yield faulty.add(ally, Turn=1, Order="cede", Item=port, Where="England")
    yield order(faulty.edit(Turn=2), "rebase", "Guest", 1, "Malta")


case("ship-not-in-your-port", "operate | Raider")(removing(r"Remove this row\.$"))
case("ceded-to-no-ally", "cede | Malta | | Italy")(naming(r"of its side in (\w+)", "France"))


@case("wrong-kind-of-target", "buy | Sabotage team | | Austria war department")
def another_target(faulty):
    examples = {"port": "Pola", "front": "Isonzo front", "straits": "Otranto straits"}
    for kind in faulty.offers(r"Choose a (.*)\."):
        yield faulty.fill(examples.get(kind, f"Austria {kind}"))


case("target-on-wrong-side", "buy | Spy ring | | Toulon")(typing("needs an enemy target", "Pola"))
case("target-on-wrong-side", "buy | Counter-intelligence | | Pola")(
    typing("needs a friendly target", "Toulon")
)
case("unknown-target", "buy | Spy ring | | Vienna")(typing(r"like (.*)\."))
for nation in ("England", "Germany"):
    cure("office-of-no-nation", f"{nation} | 1 | buy | Spy ring | | admiralty")(
        typing(r"as in (.*)\.")
    )


@case("aircraft-in-reserve", "buy | Bomber")
def station_it(faulty):
    base = faulty.says(r"name a port that has a (.*)\.")
    yield order(faulty.fill("Malta"), "buy", base, 1, "Malta")


@case("convoy-in-peacetime", "buy | Convoy to Russia", events="2 | war")
def wait_for_war(faulty):
    faulty.says("on the turn of a war row on Events, or later")
    return (faulty.edit(Turn=turn) for turn in (2, 3))


AT_SEA = holdings("England | War\nFrance | Convoy to Russia\nItaly | Convoy to Turkey")
case("convoy-for-other-side", "buy | Convoy to Turkey", events="1 | war")(
    removing("Remove this row")
)
case("no-convoy-at-sea", events="1 | convoy arrives | England", sheets=AT_SEA)(
    typing(r"recipient: (.*)\.")
)


@cure(
    "no-convoy-at-sea",
    "England | 2 | buy | Convoy to Russia",
    "1 | convoy arrives | Russia | | 2",
    sheets=AT_SEA,
    turn=2,
)
def send_it_first(faulty):
    faulty.says("Check the turn, and that it was bought")
    yield faulty.edit(Turn=2)
    yield order(faulty, "buy", "Convoy to Russia")


MINES = holdings("""
    England | Mine warfare ship   | 2 | Malta
    England | Offensive minefield | 2 | Malta
""")
FIRST, SECOND = "England MW 1", "England MW 2"


def mission(cells, *ships, then=""):
    orders = "; ".join(f"England | 1 | operate | {ship}" for ship in ships)
    events = f"1 | mines laid | | {cells} | Otranto{then}"
    return cure("mine-mission-impossible", orders, events, sheets=MINES)


mission("Old | 1", "Old", FIRST)(typing("Name another ship", FIRST))
mission(
    f"{FIRST} | 1", FIRST, SECOND, then=f"; 1 | mines swept | | {FIRST} | 1 | Otranto | England"
)(typing("this turn. Name another ship", SECOND))


@mission(f"{FIRST} | 1")
def operate_it(faulty):
    ship, verb = faulty.says(r"^(.*) cannot.*needs a legal (\w+) order")
    yield order(faulty, verb, ship)


@mission(f"{FIRST} | 3", FIRST)
def lay_fewer(faulty):
    yield faulty.edit(Qty=faulty.says(r"has (\d+).*Correct"))


@cure("no-transfer-route", "England | 1 | transfer | RP | 1 | Russia")
@cure("no-transfer-route", "Greece | 1 | expect | RP | 1 | | Spain")
def another_route(faulty):
    yield from map(faulty.fill, faulty.offers(r"Put (.*) in \w+, or remove this row"))
    yield faulty.remove()


cure("no-transfer-route", "Russia | 1 | expect | RP | 1 | | England")(
    removing(r"\. Remove this row")
)
case(
    "route-crosses-sides", "transfer | RP | 1 | Spain", events="1 | side | Spain | Central Powers"
)(removing("remove this row"))


@case("holding-of-another-nation", sheets=holdings("England | Searchlights | 1 | Pola"))
def whose_holding(faulty):
    yield faulty.edit(Nation=faulty.says(r"is (\w+)'s, .*Correct Nation or Where"))
    yield faulty.fill("Malta")


@case(
    "nation-not-in-rulebook",
    sheets="[Nations]\nNation\nEngland\nTurky",
    drop=["Ports", "Ships", "Turky"],
)
def respell_the_nation(faulty):
    name, header = faulty.says(r"Did you mean (\w+)\? .* fill in (\w+)")
    yield faulty.fill(name)
    yield faulty.put(header, 3)


for pattern in ("write (.*);", r"submarine, (\w+)"):
    case("unknown-ship-type", ship=["Lion", "England", "DM", "Malta"])(typing(pattern))


def russian_ports(*names):
    sheets = england()
    sheets["Ports"] += [[name, "Russia", "major"] for name in names]
    return sheets


@cure.of("great-port-misspelt", [russian_ports("Sebastopol")])
def respell_the_port(faulty):
    name, *headers = faulty.says(r"Spell it (\w+), or fill in (\w+) and (\w+)")
    yield faulty.fill(name)
    yield faulty.edit(**dict.fromkeys(headers, 3))


AIR = holdings("""
    England | Seaplane base | 1 | Malta
    France  | Seaplane base | 1 | Toulon
    England | Seaplane      | 3 | Malta
    England | Seaplane      | 4
""")

cure(
    "port-in-enemy-hands",
    "Germany | 1 | buy | Refit | | Raider",
    "1 | side | Austria | Entente",
    format=2,
)(removing("Remove this row"))
cure(
    "overruled-by-controller",
    "Germany | 1 | mothball | Raider; Austria | 1 | operate | Raider",
    format=2,
)(removing("Remove this row"))


@cure("not-theirs-to-cede", "Germany | 1 | expect | Pola | | | Italy")
def the_ally_that_holds_it(faulty):
    yield faulty.fill(faulty.says(r"Put (\w+) in From, or remove this row"))
    yield faulty.remove()


@case("too-few-aircraft", "rebase | Seaplane | 2 | Toulon | Alexandria", sheets=AIR)
def other_aircraft(faulty):
    yield faulty.cut(faulty.says(r"Move (\d+) fewer"))
    yield from (faulty.edit(From=place) for place in faulty.offers("or put (.*) in From"))


@case("air-base-full", "rebase | Seaplane | 4 | Toulon", sheets=AIR)
def room_at_an_ally(faulty):
    fewer, ally, qty, base = faulty.says(
        r"Move (\d+) fewer, or have (\w+) buy (\d+) (?:more )?(.+) there"
    )
    yield faulty.cut(fewer)
    yield faulty.add(ally, Turn=1, Order="buy", Item=base, Qty=qty, Where="Toulon")


@case("too-many-capital-ships", "operate | | | Malta")
def name_the_ships(faulty):
    words = faulty.says(r"Leave 1 in port \(by giving each ship .* a row, .*\), or buy (.*) there")
    yield buy_capacity(faulty, words)
    yield order(order(faulty.remove(), "operate", "Dread 1"), "operate", "Old")


FOG = {"Fog of war": "yes"}
HAWK = "| 1 | buy | Coastal submarine | 1"


@cure(
    "name-shared",
    f"England {HAWK} | Malta | | Hawk; Austria {HAWK} | Pola | | Hawk",
    "1 | sunk | | Hawk",
    settings=FOG,
)
def with_a_tag(faulty):
    yield from (faulty.fill(name.strip('"')) for name in faulty.offers(r"Write (.*)\."))


@cure(
    "name-now-shared",
    f"Austria {HAWK} | Pola | | Hawk; England | 2 | buy | Coastal submarine | 1 | Malta | | Hawk; "
    "England | 3 | mothball | Hawk",
    settings={"Fog of war": {None: "yes", 3: "no"}},
    turn=3,
)
def with_its_own_tag(faulty):
    yield faulty.fill(faulty.says('Write "(.*?)"'))


@cure("name-reserved", f"England {HAWK} | Malta | | Austria: Hawk", settings=FOG)
def without_the_tag(faulty):
    yield faulty.fill(faulty.says('Call it "(.*)"'))


@cure.each_case
def test_the_cure_works(sheets, cures, how):
    assert assert_cured(sheets, cures, **how)


def test_every_rule_that_proposes_a_change_has_a_case():
    notes = {"industry-pays-back", "vessel-numbered", "whole-port-operates"}
    lenient = {
        "work-in-enemy-port",
        "controller-overruled",
        "air-base-shared",
        "aircraft-left-behind",
    }
    cure.assert_they_cover(GAME.package, notes | lenient)


def test_a_port_beside_the_great_one_is_no_misspelling():
    assert Played(russian_ports("Sebastopol", "Sevastopol")).findings == []
