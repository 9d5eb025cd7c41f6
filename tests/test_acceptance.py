"""The model-worked acceptance cases in `cases/`, through real files and `warchest.check`."""

from pathlib import Path

import pytest
import tomllib
from openpyxl.utils.cell import coordinate_to_tuple

import warchest
from kit import World, write
from warchest.sheets.parse.text_rows import parse_rows


def load():
    for path in sorted((Path(__file__).parent / "cases").glob("*.toml")):
        suite = tomllib.loads(path.read_text(encoding="utf-8"))
        for case in suite["case"]:
            sheets = suite["sheets"] | case.get("sheets", {})
            setup = "\n".join(f"[{name}]\n{rows}" for name, rows in sheets.items())
            world = World(suite["game"], setup, case.get("first", suite.get("first", 1)))
            yield pytest.param(world, case, id=f"{path.stem}: {case['name']}")


@pytest.mark.parametrize("step", [1, -1], ids=["as given", "reversed"])
@pytest.mark.parametrize(("world", "case"), list(load()))
def test_case(world, case, step, tmp_path):
    orders = "\n".join(case.get("orders", "").splitlines()[::step])
    events = "\n".join(f"any | {row}" for row in case.get("events", "").strip().splitlines())
    changes = {name: case[name] for name in ("settings", "turn", "format") if name in case}
    sheets = world.sheets(orders, events, **changes)
    report = warchest.check(write(tmp_path / "case.xlsx", sheets))

    rows = {}
    for verdict, nation, *_ in parse_rows(orders):
        rows[nation] = rows.get(nation, 1) + 1
        severities = {
            finding.severity
            for finding in report.findings
            if finding.sheet == nation and coordinate_to_tuple(finding.cell)[0] == rows[nation]
        }
        assert verdict == "any" or ("error" in severities) == (verdict == "bad")
        assert verdict != "warn" or "warning" in severities
    legal = case.get("legal", all(row[0] != "bad" for row in parse_rows(orders)))
    assert report.status == ("legal" if legal else "illegal")
    for nation, turn, name, value, *where in parse_rows(case.get("figures", "")):
        assert report.figure(nation, turn, name, *where) == value
