"""Each change that a message of every game proposes is read from it, made, and seen to work."""

from functools import partial
from random import Random

from curing import Cures, assert_cured, clear_or_move, cutting, naming, removing, typing
from games.tgd_naval.world import WORLD as NAVAL
from games.world_in_flames.world import SAVING, WORLD
from kit import Played

CURES = Cures(WORLD)
cure = partial(CURES, settings=SAVING)
WITHOUT_A_PROPOSAL = {
    "counted-on-trust",
    "infantry-dearer",
    "lock-reopened",
    "promise-not-kept",
    "unspent-lost",
    "unused-waiver",
    "zero-quantity",
}
PRICES = {"Militia": 2, "Infantry": 3, "Armor": 6}
F = "France | SO39 | "


def naval(code, order="", event="", **changes):
    orders, events = order and f"any | England | 1 | {order}", event and f"any | 1 | {event}"
    return CURES.of(code, [NAVAL.sheets(orders, events, **changes)])


def prices(rows):
    return f"[Prices]\nItem | Class | BP | Turns | From turn\n{rows}"


for random in map(Random, range(10)):
    # France has from 10 BP of debt to 15 BP, and 2 more from China.
    balance = f"SO39 | adjust | France | BP | {random.randint(-20, 5)}"
    gift = "China | SO39 | transfer | BP | 2 | France"
    buys = (f"{F}buy | {unit} | {random.randint(2, 4)}" for unit in PRICES)
    cure("overspent", "; ".join([gift, *buys]), balance)(
        cutting(r"Cut (\d+) BP", lambda cells: PRICES[cells["Item"]])
    )
    gifts = (f"{F}transfer | BP | {random.randint(6, 9)} | {to}" for to in ("USSR", "CW", "USSR"))
    cure("transfer-not-covered", "; ".join([gift, *gifts]), balance)(cutting(r"Give (\d+) less"))

for order in (F + "transfer | BP | 1 | ", F + "expect | BP | 1 | | "):
    cure("transfer-to-self", order + "France")(naming(r"nation in (\w+)", "China"))
    cure("not-an-ally", order + "Germany")(naming(r"ally in (\w+)", "China"))


@cure("unknown-name", F + "buy | Figther")
@cure("unknown-name", F + "bye | Fighter")
@cure("unknown-name", F + "buy | Zeppelin")
@cure("unknown-name", F + "transfer | BP | 1 | Chnia")
@cure("unknown-name", "", "SO39 | attack | France | tanks")
@cure("unknown-name", "", "SO39 | adjust | France | markers")
@cure("unknown-name", "", "SO39 | adjust | France | red markers | 1 | Paris")
@cure("unknown-name", "", "SO39 | adjust | France | red markers | 1 | Siberie")
@cure("unknown-name", "", "SO39 | adjust | USSR | red markers | 1 | Moscow")
@naval("unknown-name", "buy | Serchlights | | Malta")
@naval("unknown-name", "buy | Searchlights | | Matla")
@naval("unknown-name", "operate | Dread")
@naval("unknown-name", "buy | Fire control | | Dread 1 | | aft")
def respell(faulty):
    return map(faulty.fill, faulty.offers(r"(?:Did you mean|Choose) (.*)[?.]$"))


cure("new-side", "", "SO39 | side | Germany | Alies")(typing(r"Did you mean (.*)\?"))
cure("new-side", "", "SO39 | side | Germany | Comintern")(typing(r"Choose (.*)\."))

for order, hint, value in [
    ("transfer | RP", "Name the nation", "France"),
    ("operate", "Name the ship", "Old"),
    ("buy | Refit", "Name the ship", "Old"),
    ("buy | Searchlights", "Name the port", "Malta"),
    ("buy | Minor port", "Name the new port", "Mudros"),
    ("buy | Spy ring", "Name the target", "Pola"),
    ("buy | Direction finding team", "Name any location", "Crete"),
]:
    naval("missing-value", order)(naming(rf"^(\w+) is empty.* {hint}", value))

SHIPS = "[Ships]\nShip | Nation | Type | Status | Turns left\n"
naval("missing-value", sheets=f"{SHIPS}Keel | England | DN | building")(typing(r"(\d+) or more"))


@naval("missing-value", sheets=f"{SHIPS}[Ports]\nPort | Nation | Size\nMalta | England")
def size_the_port(faulty):
    yield from map(faulty.fill, faulty.offers("Choose (.*), or fill"))
    yield faulty.edit(**dict.fromkeys(faulty.says(r"fill in both (\w+) and (\w+)"), 1))


@cure("duplicate-row", sheets=prices("Armor | armor | 6 | 4\nArmor | armor | 5 | 4"))
def remove_either(faulty):
    yield faulty.remove()
    yield faulty.at(faulty.says(r"in row (\d+). Remove one of the two")).remove()


cure("ignored-cell", F + "buy | Armor | 1 | Paris")(clear_or_move)


@cure("adjusted-out-of-range", "", "SO39 | adjust | France | production points | -11")
@cure("adjusted-out-of-range", "", "SO39 | adjust | France | red markers | 4")
@cure("adjusted-out-of-range", "", "SO39 | adjust | France | yellow markers | -1")
def into_range(faulty):
    old, least, most = faulty.says(
        r"from (\d+) to \S+ and it must be (?:from )?(\d+)(?: to (\d+))?.*Change Qty"
    )
    return (faulty.fill(new - old) for new in (least, most or 99))


@cure("lock-empty", f"{F}buy | Armor; {F}lock")
def lock(faulty):
    text, header = faulty.says(r"type (\S+) in (\w+)")
    yield faulty.put(header, text)


ARMOR = WORLD.sheets(f"any | {F}buy | Armor\nany | {F}lock", settings=SAVING)


@cure("lock-broken", f"{F}buy | Militia; {F}lock | {Played(ARMOR).messages.split()[-3]}")
def undo(faulty):
    faulty.says("Undo the edit, or clear this row")
    yield faulty.at(2).edit(Item="Armor")
    yield faulty.remove()


@cure("not-available-yet", F + "buy | Jet", sheets=prices("Jet | air | 5 | 1 | JF40"))
def not_yet(faulty):
    turn, sheet = faulty.says(r"before turn (\w+). Order it then, or add an earlier row to (\w+)")
    yield faulty.edit(Turn=turn)
    yield faulty.add(sheet, Item="Jet", Class="air", BP=6, Turns=1)


cure("no-price", sheets=prices("Jet | air | | 1"))(typing(r"Fill it in, with (\d)", 5))
cure("left-out-of-new-price", sheets=prices("Jet | air | 5 | 2\nJet | air | 4 | | JF40"))(
    naming(r"fills in (\w+), .* copy the value", 2)
)
naval("not-held", "buy | Searchlights | | Pola")(
    typing("Choose a place that England holds", "Malta")
)
cure("nation-is-out", "France | ND39 | buy | Militia", "SO39 | out | France", turn="ND39")(
    removing("Remove this row")
)
naval("already-held", "", "capture | Austria | | | Pola")(naming(r"Check the (\w+)", "France"))

UNKNOWN = "[Nations]\nNation | RP\nEngland | unknown\nFrance\nGermany\nAustria"
naval("balance-needed", sheets=UNKNOWN)(typing("Type the number", 3))
naval(
    "balances-unknown",
    "buy | Industry",
    sheets=UNKNOWN,
    settings={"Player": "Austria", "Handout": "H-0"},
)(removing("Remove it"))


@CURES.each_case
def test_the_cure_works(sheets, cures, how):
    assert assert_cured(sheets, cures, **how)


def test_every_rule_that_proposes_a_change_has_a_case():
    CURES.assert_they_cover(None, WITHOUT_A_PROPOSAL)
