"""The manual agrees with the product."""

import re
import shlex
import shutil

import pytest
import typer

from kit import ORDER_HEADER, ROOT, ask, opened
from referee.desk import type_rows
from warchest import udfs
from warchest.cli import reference
from warchest.cli.commands import make_app
from warchest.sheets.live.functions import FUNCTIONS
from warchest.sheets.parse.text_rows import parse_rows
from warchest.template import contents
from warchest.template.demo import demo_files
from warchest.template.workbook import new_workbook
from warchest_rules.catalog import games
from warchest_rules.model.columns import Series, columns_of

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(page):
    return page.read_text(encoding="utf-8")


def commands(page):
    """All but `install`, which changes this user's programs, and `build web`, which needs npm."""
    lines = re.findall(r"^(?:    )?warchest (?!install|build web)(.*)", text(page), re.MULTILINE)
    return [shlex.split(line) for line in lines]


@pytest.fixture(scope="module")
def demo():
    return demo_files(games()["flames-and-steel"])


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_the_commands_on_a_page_work_in_a_fresh_folder(page, demo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "inbox").mkdir()
    for name, data in demo.items():
        (tmp_path / name).write_bytes(data)
    shutil.copy(ROOT / "tests" / "triplea" / "isles.xml", "game.xml")
    if page.name == "player.md":
        assert ask("new", "flames-and-steel", "Germany.xlsx").returncode == 0
        rows = parse_rows("\n".join(re.findall(r"^\|(.*\| buy \|.*)\|", text(page), re.MULTILINE)))
        orders = [dict(zip(ORDER_HEADER, row, strict=False)) for row in rows]
        assert len(orders) == 3
        type_rows(tmp_path / "Germany.xlsx", "Germany", orders)
    # The referee's guide says that two of the demo's files are wrong on purpose.
    expected = [0, 1, 1, 1, 0] if page.name == "referee.md" else [0] * len(commands(page))
    assert [ask(*command).returncode for command in commands(page)] == expected


def test_every_command_and_option_is_on_the_commands_page():
    page = text(ROOT / "docs" / "commands.md")
    for name, command in typer.main.get_command(make_app()).commands.items():
        options = [option for p in command.params for option in p.opts if option.startswith("--")]
        assert [word for word in (f"{name} ", *options) if word not in page] == []


def test_the_python_example_works(monkeypatch):
    monkeypatch.chdir(ROOT)
    (example,) = re.findall(r"```python\n(.*?)```", text(ROOT / "docs" / "commands.md"), re.DOTALL)
    names = {}
    exec(example, names)
    assert names["report"].turn == 7


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_finding_codes_exist(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text(page)):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text(linked).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
    codes = {rule.code for rules in reference.sections().values() for rule in rules}
    named = set(re.findall(r"`([a-z]+(?:-[a-z]+)+)`", text(page)))
    assert named - codes - set(games()) - {"warchest-demo"} == set()


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_each_games_page_names_its_orders_events_rulings_and_columns(game):
    manual = "".join(text(ROOT / "docs" / f"{n}.md") for n in (game.id, "workbook", "house-rules"))
    records = [game.rulings, *(table.record for table in game.tables)]
    columns = [column for record in records for column in columns_of(record).values()]
    headers = [column.header for column in columns if not isinstance(column.kind, Series)]
    assert [n for n in (*game.orders, *game.events, *headers) if f"`{n}`" not in manual] == []


def test_the_manual_gives_every_signature_and_its_formulas_give_their_results():
    page = text(ROOT / "docs" / "functions.md") + text(ROOT / "docs" / "calculators.md")
    for function in FUNCTIONS:
        names = (f"[{a.name}]" if a.optional else a.name for a in function.arguments)
        assert f"`{function.name}({', '.join(names)})`" in page
    live = new_workbook(contents.example(games()["flames-and-steel"]), is_live=True)
    known = {name.upper(): getattr(udfs, name) for name in udfs.__all__}
    known["Campaign"] = list(opened(live, data_only=True)["Live"].values)[1:]
    examples = re.findall(r"^\| `=(.*)` \| (.*) \|", page, re.MULTILINE)
    assert examples
    for formula, result in examples:
        answer = eval(formula, known)
        assert str(answer[0][0] if isinstance(answer, list) else answer) == result
