"""The game on the contributor's page works, with nothing but its own subpackage added."""

import json
import os
import re
import shutil

import pytest

from kit import ROOT, World, opened, run, write

# The other games' demos have their own test.
DEMO_OF_ONE_GAME = """
from warchest.cli import main
from warchest_rules.catalog import games

for other in games().keys() - {"castles"}:
    del games()[other]
main()
"""


@pytest.fixture(scope="module")
def warchest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fifth")
    rules = shutil.copytree(ROOT / "rules", folder / "rules")
    page = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
    (rules / "warchest_rules" / "games" / "castles").mkdir()
    for name, source in re.findall(r"^`(castles/\S+)`\n\n```\w+\n(.*?)```", page, re.M | re.S):
        (rules / "warchest_rules" / "games" / name).write_text(source, encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(rules), str(ROOT / "addin")])}
    return lambda *arguments, **options: run(*arguments, cwd=folder, env=environment, **options)


def test_it_gets_a_template_and_an_entry_in_the_reference(warchest, tmp_path):
    assert warchest("new", "castles", tmp_path / "new.xlsx").returncode == 0
    assert warchest("check", tmp_path / "new.xlsx").returncode == 0
    assert "A fief has only so many people." in warchest("explain", "muster-exceeded").stdout


def test_it_is_checked_and_flagged_in_the_demo_and_handed_out(warchest, tmp_path):
    assert warchest("demo", tmp_path, start=("-c", DEMO_OF_ONE_GAME)).returncode == 0
    copy = tmp_path / "castles" / "flagged" / "North.xlsx"
    (report,) = json.loads(warchest("check", copy, "--format", "json").stdout)["files"]
    assert [finding["code"] for finding in report["findings"]] == ["muster-exceeded"]
    # 4 to start with, 3 in rent and 3 from South; then rent of 3 + 2; less four archers at 2.
    gold, order = (
        row for row in opened(copy.read_bytes())["North"].values if row[0] in ("Gold", 2)
    )
    assert gold[1:5] == (15, 8, 7, 5)
    assert (order[8], order[9][:7]) == (8, "✗ Error")

    master = opened((tmp_path / "castles" / "master.xlsx").read_bytes())
    assert ("North", "Fiefs", "Ford", None, None, None, "Rent: 2") in master["Position"].values

    assert warchest("handout", tmp_path / "castles" / "master.xlsx", tmp_path).returncode == 0
    answer = warchest("why", tmp_path / "North.xlsx", "North", "Gold income").stdout
    assert answer == "Gold income is 5: 3 from Moor + 2 from Ford.\n"


def test_it_has_every_house_rule(warchest, tmp_path):
    castles = World(
        "castles",
        """
        [Nations]
        Nation | Side  | Gold | Iron
        North  | Crown | 20   | 1
        South  | Rebel | 0    | 4
        [Fiefs]
        Fief | Owner | Rent
        Moor | North | 3
        [Prices]
        Item   | Gold | Iron
        Archer | 2    | 1
        [House rules]
        Rule        | Nation | Item   | Qty | Resource | Where
        resource    |        | Iron
        price       | North  | Archer | 1
        limit       |        | Archer | 3
        total limit |        | Archer | 2
        income      |        |        | 4   |          | Moor
        payment     | North  |        | 5   |          | South
        transfers   | South  |        |     | Iron     | North
        """,
    )
    orders = (
        "any | North | 1 | buy | Archer | 3 | Moor\nany | South | 1 | transfer | Iron | 2 | North"
    )
    path = write(tmp_path / "master.xlsx", castles.sheets(orders, format=2))
    (report,) = json.loads(warchest("check", path, "--format", "json").stdout)["files"]
    assert [finding["code"] for finding in report["findings"]] == ["over-total-limit"]
    left = [f["value"] for f in report["figures"] if f["name"] in ("Gold left", "Iron left")]
    assert left == [20 + 3 + 4 - 5 - 3 * 3, 1 + 2 - 3, 5, 2]
    assert warchest("handout", path, tmp_path / "out").returncode == 0
