"""Each change that a message proposes is read from the message, made, and seen to work."""

from functools import partial
from random import Random

from curing import Cures, assert_cured, cutting, naming, removing, typing
from games.world_in_flames.world import INDUSTRY, SAVING, SHIPS, WORLD, holdings, only
from warchest_rules.games.world_in_flames import GAME

CURES = Cures(WORLD)
cure = partial(CURES, settings=SAVING)
AIR = holdings("France | air")
JET = "[Prices]\nItem | Class | BP | Turns\nJet | {} | 5 | {}"


def event(code, cells, **changes):
    return cure(code, "", f"SO39 | {cells}", **changes)


for random in map(Random, range(8)):
    held = holdings(f"Germany | Militia | {random.randrange(5)}")
    units = ("Militia", "Infantry", "Militia")
    orders = "; ".join(f"Germany | SO39 | buy | {unit} | {random.randint(2, 5)}" for unit in units)
    cure("over-gearing-limit", orders, sheets=held)(cutting(r"Remove (\d+)"))


@cure("too-many-markers", sheets=only("France | 1 | 1 | 3"))
@cure("too-many-markers", sheets=only("France | 1 | 2 | 2"))
@cure("too-many-markers", sheets=only("France | 1 | 3 | 2"))
@cure("too-many-markers", sheets=only("France | 1 | 3 | 3"))
def fewer_markers(faulty):
    for colour in ("Red", "Yellow"):
        yield faulty.put(colour, faulty.cells()[colour] - faulty.says(r"Remove (\d+)"))


cure("siberia-not-soviet", sheets=only("France | 1 | 1 | | red"))(naming(r"Clear (\w+)", None))
event("siberia-not-soviet", "adjust | France | red markers | 1 | Siberia")(
    naming(r"Clear (\w+)", None)
)
cure("siberian-marker-uncounted", sheets=only("USSR | 1 | 1 | | yellow"))(
    naming(r"in (\w+) too", 1)
)


@cure("china-without-markers", sheets=only("China | 1"))
def china(faulty):
    red, yellow, none = faulty.says(r"with (\d) red and (\d) yellow.*Fill them in, with (\d) if")
    yield faulty.edit(Red=red, Yellow=yellow)
    yield faulty.edit(Red=none, Yellow=none)


@cure("belongs-on-nations", sheets=holdings("France | red marker"))
def to_nations(faulty):
    sheet = faulty.says(r"on the (\w+) sheet. Put them there, and remove this row")
    yield faulty.remove().at(3, sheet).edit(Red=1)


@cure("due-before-first-turn", sheets=holdings("France | Armor | 1 | JA39"))
def due_later(faulty):
    yield faulty.fill(faulty.says(r"First turn, (\w+). Correct it, or remove the row"))
    yield faulty.remove()


@cure("class-on-order", sheets=holdings("France | air | 1 | JF40"))
@event("class-on-order", "adjust | France | air | 1 | JF40", sheets=AIR)
def name_the_unit(faulty):
    yield faulty.fill("Fighter")
    yield faulty.put(faulty.says(r"Name the unit, or clear (\w+)"), None)


event("not-a-due-turn", "adjust | France | Armor | 1 | Paris", sheets=AIR)(
    typing(r"due, (\w+) or later.*clear it", None)
)


@event("no-gearing-to-adjust", "adjust | France | air")
def put_on_order(faulty):
    header = faulty.says(r"name the unit and put the turn they are due in (\w+)")
    yield faulty.fill("Fighter").put(header, "JF40")


event("marker-abroad", "adjust | France | red markers | 1 | elsewhere")(
    naming(r"Clear (\w+) [a-z ]+\.$", None)
)
event("marker-abroad", "adjust | USSR | red markers | 1 | elsewhere")(
    typing(r"or type (\w+)", None)
)
for nation in ("France", "USSR"):
    event("attack-place-unknown", f"attack | {nation} | | | Minsk")(typing("Type (.*), and keep"))


@event("siberia-moves-no-marker", "attack | China | | | Siberia")
def whose_siberia(faulty):
    nation, header, word = faulty.says(r"put the (\w+) in (\w+); if not, type (\w+)")
    yield faulty.put(header, nation)
    yield faulty.edit(Where=word)


TANK = "[Prices]\nItem | Class | BP | Turns | Second BP\nTank | armor | 6 | 4 | 2"
cure("two-cycles-for-no-ship", sheets=TANK, format=2)(typing("Clear Second BP", None))
cure("no-build-time", sheets=JET.format("air", ""))(typing(r"Fill it in, with (\d)", 2))


@cure("no-gearing-class", "France | SO39 | buy | Jet", sheets=JET.format("", 1))
def give_a_class(faulty):
    header, sheet, word = faulty.says(r"no (\w+) on (\w+),.*Give it one there, or (\w+) if")
    return (faulty.at(2, sheet).put(header, name) for name in ("air", word))


cure("no-multiple", sheets=only("Italy | 5", "1939 | 1940\n{} | | 1"))(
    typing(r"Fill it in, with (\d)", 0.5)
)


@cure("no-multiple", sheets=only("Italy | 5", "1940\n{} | 1"))
def add_the_year(faulty):
    yield faulty.put(str(faulty.says(r"column headed (\d+)")), 1)


@cure("no-multiple", sheets=only("Italy | 5", "1939"))
@cure("no-multiple", sheets=only("Italy | 5", "1939\n{} | much"))
def give_a_row(faulty):
    sheet = faulty.says(r"Give it a row on (\w+).*fix the one it has")
    rows = faulty if faulty.sheets[sheet][1:] else faulty.add(sheet, Nation="Italy")
    yield rows.at(2, sheet).put(1939, 1)


@event("negative-multiple", "bonus | France | | -3")
@cure("negative-multiple", sheets=only("France | 1 | | | | -3"))
def back_to_nothing(faulty):
    total, header = faulty.says(r"multiple to (\S+) in.*Correct (\w+)")
    yield faulty.put(header, -3 - float(total))


cure_2 = partial(cure, sheets=INDUSTRY + SHIPS, format=2)
ONE_HULL = INDUSTRY + SHIPS + holdings("Germany | Cruiser hull")

cure_2("half-an-industry", sheets=INDUSTRY.replace("| 10        | 6", "| 10"))(
    typing(r"Fill it in, with (\d)", 6)
)
cure_2("industry-unused", sheets=INDUSTRY.replace("| 0  | 20", "| 0 | 20 | 5 | 5"))(
    naming(r"count, (.+) must be empty", None)
)
cure_2("no-industry-to-adjust", "", "SO39 | adjust | USSR | Factories")(typing("put (.+) in Item"))
cure_2("no-second-cycle", "Germany | SO39 | finish | Convoy")(removing("Remove this row"))
cure_2("too-few-waiting", "Germany | SO39 | finish | Cruiser | 3", sheets=ONE_HULL)(
    cutting(r"Remove (\d+)")
)


@cure_2("points-not-fixed", "", "SO39 | adjust | France | production points")
def adjust_or_fix(faulty):
    yield from map(faulty.fill, faulty.offers("Put (.+) in Item"))
    yield faulty.edit(Event=faulty.says(r"with a (\w+) event"), Item=None, Qty=7)


@cure_2("points-are-fixed", "France | SO39 | transfer | Resources | 1 | USSR")
def give_points(faulty):
    yield faulty.fill(faulty.says(r"Change Item to (\w+), or remove this row"))
    yield faulty.remove()


@cure_2("not-a-ship", "", "SO39 | damaged | France | Infantry")
def name_a_ship(faulty):
    faulty.says("Name a ship, or remove this row")
    return faulty.fill("Convoy"), faulty.remove()


@cure_2("damaged-on-order", sheets=SHIPS + holdings("France | Damaged Convoy | 1 | JF40"))
def in_the_pool_or_on_order(faulty):
    header, unit = faulty.says(r"Clear (\w+), or change Item to (\w+)")
    return faulty.put(header, None), faulty.fill(unit)


cure_2("none-waiting", "Germany | SO39 | finish | Cruiser")(
    lambda faulty: [faulty.edit(Order=faulty.says(r"Change Order to (\w+)"))]
)
cure_2("none-waiting", "Germany | SO39 | buy | Cruiser; Germany | SO39 | finish | Cruiser")(
    lambda faulty: [faulty.edit(Turn=faulty.says(r"ends in (\w+): finish it then"))]
)


@cure_2("none-waiting", "Germany | SO39 | repair | Cruiser")
def have_it_damaged(faulty):
    verb = faulty.says(r"Remove this row, or ask the referee for a (\w+) event")
    yield faulty.remove()
    yield faulty.add("Events", Turn="SO39", Event=verb, Nation="Germany", Item="Cruiser")


@CURES.each_case
def test_the_cure_works(sheets, cures, how):
    assert assert_cured(sheets, cures, **how)


def test_every_rule_that_proposes_a_change_has_a_case():
    CURES.assert_they_cover(GAME.package, {"last-multiple-reused", "marker-fading"})
