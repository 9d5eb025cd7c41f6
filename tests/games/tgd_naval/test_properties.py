from hypothesis import given, settings
from hypothesis import strategies as st

from depth import examples
from games.tgd_naval.world import WORLD, holdings
from kit import Played
from properties import assert_shuffling_and_splitting_change_nothing
from warchest_rules.games.tgd_naval import GAME, assets
from warchest_rules.games.tgd_naval.purchases import PURCHASES, Work

PORTS = ["Malta", "Malta", "Alexandria", "Toulon", "Mudros", "mudros"]
SHIPS = [
    "Old",
    "Armor",
    "Reserve",
    "Keel",
    "Hull",
    "Danton",
    "E 11",
    "England FS 2",
    "England TB 2",
]
NATIONS = ["England", "France", "Greece"]
TARGETS = ["Pola", "admiralty", "Isonzo front", "ISONZO FRONT", None]
WAIVERS = ["not-held", "not-your-ship", "construction-rushed", "submarine-finished-too-soon"]


def order(verb, items, where=(None,), names=(None,), most=3, starts=(None,)):
    cells = (["England", "England", *NATIONS], [1, 2, 3], [verb], items, [1, *range(1, most + 1)])
    return st.tuples(*map(st.sampled_from, (*cells, where, starts, names)))


def purchases(*kinds):
    return [name for name, purchase in PURCHASES.items() if purchase.work in kinds]


ORDERS = st.one_of(
    order("buy", purchases(Work.ACQUIRE), PORTS + TARGETS),
    order("buy", ["Convert capacity", "Add light capacity", "Minor port"], PORTS, most=5),
    order("buy", ["Amphibious division", "Infantry division", "Naval crew"]),
    order("buy", purchases(Work.LAUNCH), PORTS, [None, None, "E 11", "England FS 2"]),
    order("buy", ["Finish fleet submarine"], [*PORTS, *SHIPS, None]),
    order("buy", list(PURCHASES)[:9] + purchases(Work.FIT), SHIPS, [None, "6in"], 2),
    order("operate", SHIPS, most=2),
    order("mothball", SHIPS, most=2),
    order("rebase", SHIPS, PORTS, most=2),
    order("operate", [None], PORTS, most=2),
    order("rebase", ["Seaplane"], [*PORTS, None], starts=[None, "Malta"]),
    order("expect", PORTS, most=1, starts=NATIONS),
    order("cede", PORTS, NATIONS, most=2),
    order("transfer", ["RP"], NATIONS, most=12),
    order("convert crew", [None]),
)


@settings(max_examples=examples(200))
@given(st.data(), st.lists(ORDERS, min_size=10, max_size=40), st.booleans())
def test_shuffling_or_splitting_rows_changes_no_verdict(data, orders, lenient):
    events = ["any | 1 | damage | | Old | 5", "any | 2 | war", "any | 2 | sunk | | England TB 1"]
    events += [f"any | 2 | waive | England | {code}" for code in WAIVERS if lenient]
    settings = {"Reactivation needs crew": lenient, "Strict port control": data.draw(st.booleans())}
    aircraft = holdings("England | Seaplane | 3\nEngland | Seaplane | 2 | Malta")
    sheets = WORLD.sheets(events="\n".join(events), sheets=aircraft, settings=settings, turn=2)
    assert_shuffling_and_splitting_change_nothing(data, sheets, orders)


VALUES = st.sampled_from(
    [None, 0, 1, -1, 7, 10**6, 1.5, True, "", "{x}", "9" * 30]
) | st.sampled_from(
    [*PORTS, *SHIPS, *NATIONS, *TARGETS, *PURCHASES, *GAME.orders, *GAME.events, *assets.STATUSES]
)
HOLDINGS = [*assets.ASSETS, *assets.VESSELS, *assets.SHIP_STATES, assets.WAR, assets.TURNS_LEFT]


@settings(max_examples=examples(200))
@given(st.data(), st.lists(ORDERS, min_size=5, max_size=15), st.sampled_from(HOLDINGS))
def test_any_value_in_any_cell_gives_a_report(data, orders, holding):
    where = data.draw(st.sampled_from([*PORTS, *SHIPS, ""]))
    sheets = WORLD.sheets(
        events=f"""
        any | 1 | adjust         | England | {holding} | -1 | {where}
        any | 1 | capture        | Italy   |           |    | Malta
        any | 1 | mines laid     |         | Light     | 1  | Otranto
        any | 2 | convoy arrives | Russia  |           | 0
        """,
        sheets=holdings(f"England | {holding} | 1 | {where}") + "\n[Prices]\nItem | RP\nRefit | 2",
        turn=2,
    )
    for nation, *row in orders:
        sheets[nation].append(row)
    rows = [row for name, table in sheets.items() for row in table[1:] if name != "Game"]
    for _ in range(5):
        row = data.draw(st.sampled_from(rows))
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(VALUES)
    report = Played(sheets).report
    assert (report.status == "legal") == all(f.severity != "error" for f in report.findings)
    assert all(finding.message for finding in report.findings)
