from warchest.files.workbook import Workbook
from warchest.template import contents
from warchest.template.workbook import unchecked_workbook
from warchest_rules.games.concurrent_aa import GAME

TEMPLATE = contents.template(GAME)
BORDERS = {row["Territory"]: set(row["Neighbours"].split("; ")) for row in TEMPLATE.tables["Map"]}


def checked(campaign):
    return Workbook.of(unchecked_workbook(campaign)).verdict.report("")


def test_each_nation_starts_with_its_classic_income_and_collects_it_again():
    report = checked(TEMPLATE)
    incomes = {"Russia": 24, "Germany": 32, "United Kingdom": 30, "Japan": 25, "United States": 36}
    for name in ("Credits available", "Credits income"):
        assert {nation: report.figure(nation, 1, name) for nation in TEMPLATE.nations} == incomes
    assert report.findings == ()


def test_the_template_has_the_classic_capitals_and_ways_to_win():
    capitals = ["Russia", "Germany", "United Kingdom", "Japan", "Eastern US"]
    assert [row["Capital"] for row in TEMPLATE.tables["Nations"]] == capitals
    captures = [
        {"Turn": 1, "Event": "capture", "Nation": "Germany", "Where": where}
        for where in ("Russia", "Eastern US", "Western US")
    ]
    findings = checked(TEMPLATE.plus({"Events": captures})).findings
    assert [f.message.split(". ")[1] for f in findings if f.code == "victory"] == [
        "It holds 2 enemy capitals (Russia and Eastern US), and needs 2.",
        "It has an income of 87, and needs 84.",  # 32 + 25, and 8 + 12 + 10.
    ]


def test_the_board_is_connected_and_names_each_border_on_both_sides():
    assert all(place in BORDERS[other] for place, near in BORDERS.items() for other in near)
    reached = {"Russia"}
    while more := {other for place in reached for other in BORDERS[place]} - reached:
        reached |= more
    assert reached == set(BORDERS)


def test_the_board_has_56_territories_58_sea_zones_and_no_neutral():
    kinds = [(row["Type"], "Owner" in row) for row in TEMPLATE.tables["Map"]]
    assert sorted(kinds) == [("land", True)] * 56 + [("sea", False)] * 58


def test_every_opening_unit_on_land_is_in_its_own_nations_territory():
    owners = {row["Territory"]: row.get("Owner") for row in TEMPLATE.tables["Map"]}
    assert all(owners[row["Where"]] in (None, row["Nation"]) for row in TEMPLATE.tables["Forces"])


def test_every_setup_row_says_that_it_has_values_of_the_classic_game():
    rows = [row for table in GAME.tables for row in TEMPLATE.tables.get(table.sheet, ())]
    assert all("classic game" in row["Note"] for row in rows)


def test_the_example_is_clean_and_each_submission_has_the_faults_that_its_notes_announce():
    assert checked(contents.example(GAME)).findings == ()
    assert {
        nation: [finding.code for finding in checked(submission).findings]
        for nation, submission in contents.submissions(GAME).items()
    } == {
        "Russia": ["complex-overfull", "complex-overfull", "no-complex", "beyond-range"],
        "Germany": ["too-few-units", "too-few-units", "not-a-neighbour"],
        "United Kingdom": [],
        "Japan": ["transports-overloaded", "transports-overloaded", "aircraft-adrift"],
        "United States": [],
    }
