"""The referee's calls and a player's questions, through the page's host."""

import json
import re
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from typer.testing import CliRunner

import depth
from warchest.cli.commands import make_app
from warchest.cli.reference import sections
from warchest.files.read.archive import zipped
from warchest.referee.next_step import command
from warchest.web.api import calls
from warchest.web.api.wording import for_page, summary_for_page
from web.api_kit import (
    GAMES,
    File,
    RefusalError,
    adding,
    call,
    example,
    master_of,
    opened,
    row_with,
    rows_of,
    saved,
)

STEEL = "flames-and-steel"
COMMAND = re.compile(r"warchest [a-z]|--[a-z]|\binbox\b")


def run(*words):
    result = CliRunner().invoke(make_app(words[0]), words, catch_exceptions=False)
    assert result.exit_code in (0, 1), result.output


def assert_saved_as(file, folder):
    """The command line marks a file that it may replace, with a comment at the end of the zip."""
    assert Path(folder, file.name).read_bytes().startswith(file.data[:-2])


def take_step(name, **arguments):
    """Take a step, and open its master, which must be what the command has left on the disk."""
    step = call(name, draft={}, **arguments)
    assert not COMMAND.search(str(step | {"file": None}))
    if step["file"]:
        assert step["file"].data == Path("master.xlsx").read_bytes()
        opened(step["file"])
    return step


@pytest.mark.parametrize("game", depth.some(GAMES[::-1]))
def test_a_turn_gives_the_same_bytes_as_the_commands(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    master, inbox = example(game, "referee").values()
    inbox = inbox[:3]
    for file in (master, *inbox):
        Path(file.name).write_bytes(file.data)
    opened(master)
    first, names = inbox[0], [file.name for file in inbox]
    nation = Path(first.name).stem

    run("handout", "master.xlsx", "out", "--nation", nation)
    handout = call("handouts", draft={}, nation=nation, live=False)
    assert_saved_as(handout, "out")
    run("check", first.name, "--against", "master.xlsx", "--annotate", "flagged")
    copy = call("flaggedCopy", draft={}, files=[first], name=first.name)
    assert_saved_as(copy, "flagged")

    run("accept", "master.xlsx", *names)
    step = take_step("accept", files=inbox)
    legal = [file["nation"] for file in step["files"] if file["status"] == "legal"]
    standing = call("standing", draft={})
    assert legal == [n["name"] for n in standing["nations"] if n["state"] == "accepted"] != []
    if standing["hasBattles"]:
        run("battles", "master.xlsx")
        assert take_step("battles")["file"]
    refused = take_step("advance", force=False)
    assert (refused["isRefused"], refused["file"]) == (True, None)
    assert "not-submitted" in [finding["code"] for finding in refused["groups"][0]["findings"]]
    run("advance", "master.xlsx", "--force")
    assert take_step("advance", force=True)["file"]
    run("report", "master.xlsx", "report.html", "--public")
    report = call("report", draft={}, isPublic=True, form="html")["file"]
    assert Path("report.html").read_bytes().startswith(report.data)


def test_an_old_master_is_edited_and_upgraded_as_by_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    old = Path(__file__).parents[1] / "fixtures/format-1/concurrent-aa.xlsx"
    view = opened(File("master.xlsx", old.read_bytes()))
    assert not {"Battles", "House rules"} & {sheet["name"] for sheet in view["sheets"]}
    assert call("standing", draft={})["canUpgrade"]
    with pytest.raises(RefusalError, match="Press Upgrade first"):
        call("battles", draft={})
    draft = adding("Events", {"Note": "typed"})
    Path("master.xlsx").write_bytes(saved(draft).data)
    run("upgrade", "master.xlsx")
    file = call("upgrade", draft=draft)["file"]
    assert file.data == Path("master.xlsx").read_bytes()
    opened(file)
    assert not call("standing", draft={})["canUpgrade"]


def test_the_handouts_come_as_a_zip_with_progress():
    opened(master_of("concurrent-aa"))
    outs = ({"Turn": "1", "Event": "out", "Nation": n} for n in ("Russia", "Germany", "Japan"))
    draft = adding("Events", *outs) | {"Game": {row_with("Game", "Turn"): {"Value": "2"}}}
    told = []
    file = call("handouts", lambda *said: told.append(said), draft=draft, nation=None, live=False)
    assert ZipFile(BytesIO(file.data)).namelist() == ["United Kingdom.xlsx", "United States.xlsx"]
    assert told[-2:] == [("Making United Kingdom.xlsx", 0), ("Making United States.xlsx", 0.5)]
    states = [nation["state"] for nation in call("standing", draft=draft)["nations"]]
    assert sorted(states) == ["awaited"] * 2 + ["out"] * 3
    position = call("position", draft=draft)
    assert ["Japan", "Side", "Axis"] in [row[:3] for row in position["rows"]]


def test_a_file_counts_as_accepted_only_if_the_master_has_its_orders_and_plans():
    opened(master_of(STEEL))
    orders = b"Turn,Order,Item,Qty,Where\n1,buy,Infantry,1,Berlin\n2,buy,Infantry,1,Berlin\n"
    sent = File("Germany.csv", orders)
    assert call("checkInbox", draft={}, files=[sent])["accepted"] == []
    opened(call("accept", draft={}, files=[sent])["file"])
    assert call("checkInbox", draft={}, files=[sent])["accepted"] == ["Germany.csv"]
    for turn in b"12":
        other = orders.replace(b"%c,buy,Infantry,1" % turn, b"%c,buy,Infantry,2" % turn)
        assert call("checkInbox", draft={}, files=[File(sent.name, other)])["accepted"] == []


def test_a_zip_of_submissions_is_unpacked():
    opened(master_of(STEEL))
    orders = b"Turn,Order,Item,Qty,Where\n1,buy,Infantry,%d,Berlin\n"
    members = {"a/Germany.csv": orders % 1, "__MACOSX/a/._Germany.csv": b"?", "photo.png": b"?"}
    members["huge.xlsx"] = bytes(20_000_001)
    sent = [File("all.zip", zipped(members.items())), File("bad.zip", b"PK")]
    sent += [File("Japan.csv", orders % 1)] * 2
    answer = call("checkInbox", draft={}, files=sent)
    assert [(file["name"], file["nation"], file["status"]) for file in answer["files"]] == [
        ("all.zip/a/Germany.csv", "Germany", "legal"),
        ("all.zip/huge.xlsx", None, "unreadable"),
        ("bad.zip", None, "unreadable"),
        ("Japan.csv", "Japan", "illegal"),
        ("Japan.csv (2)", "Japan", "illegal"),
    ]
    assert "20 MB" in answer["files"][1]["findings"][0]["message"]
    assert answer["warnings"][0].startswith("all.zip/photo.png was not read.")
    copy = call("flaggedCopy", draft={}, files=sent, name="all.zip/a/Germany.csv")
    assert copy.name == "Germany.csv.xlsx"
    with pytest.raises(RefusalError, match=r"no flagged copy of bad\.zip"):
        call("flaggedCopy", draft={}, files=sent, name="bad.zip")
    assert call("accept", draft={}, files=sent[1:])["isRefused"]


@pytest.mark.parametrize("game", GAMES)
def test_what_is_for_sale_costs_what_its_order_does(game):
    view = opened(master_of(game))
    nation = view["sheets"][0]["nation"]
    offers = call("forSale", draft={}, nation=nation)
    assert len(offers) > 5
    for offer in offers[:: len(offers) // 5]:
        where = next(iter(offer["places"]), "Anywhere" if offer["needsWhere"] else "")
        order = {"Turn": view["turn"], "Order": "buy", "Item": offer["item"], "Where": where}
        cost = rows_of(nation, adding(nation, order))[-1]["cost"]
        assert offer["price"] == cost or offer["price"].startswith(f"{cost} ")
        assert offer["working"]


def test_questions_follow_the_draft_and_the_house_rules():
    opened(master_of(STEEL))
    draft = adding(
        "House rules",
        {"Rule": "price", "Item": "Infantry", "Qty": "2"},
        {"Rule": "limit", "Item": "Infantry", "Qty": "3"},
        {"Rule": "limit", "Item": "Fighter", "Qty": "0"},
    )
    draft = adding(
        "Germany", {"Turn": "1", "Order": "buy", "Item": "Infantry", "Where": "Ruhr"}, draft=draft
    )
    ask = {"draft": draft, "nation": "Germany"}
    offers = {offer["item"]: offer for offer in call("forSale", **ask)}
    assert offers["Infantry"]["price"] == "3 PU + 1 MP"
    assert "House rules row" in offers["Infantry"]["working"]
    assert "Fighter" not in offers
    assert call("howMany", **ask, item="Infantry", where="Ruhr")["number"] == 2
    (row,) = draft["Germany"]
    assert call("why", **ask, what=str(row), where="")[0].startswith(f"Row {row} costs 3 PU + 1 MP")
    assert ["PU spent", "", "3"] in [row[:3] for row in call("figures", **ask)["rows"]]
    assert call("explain", code="overspent")[0].startswith("Error. A referee can waive it.")


def test_the_fog_hides_another_nations_balances():
    opened(master_of("tgd-naval"))
    draft = {"Game": {row_with("Game", "Fog of war"): {"Value": "yes"}}}
    opened(call("handouts", draft=draft, nation="England", live=False))
    ask = {"draft": {}, "nation": "Austria"}
    assert "RP left" not in [row[0] for row in call("figures", **ask)["rows"]]
    assert "fog of war" in call("why", **ask, what="RP left", where="")[0]
    with pytest.raises(RefusalError, match="fog of war"):
        call("forSale", **ask)


def test_a_new_campaign_opens_on_its_events():
    view = opened(call("create", game="concurrent-aa"))
    assert (view["role"], view["turn"], view["table"]["kind"]) == ("referee", "1", "events")


def test_a_map_is_imported_and_another_file_refused():
    isles = (Path(__file__).parents[1] / "triplea/isles.xml").read_bytes()
    made = call("importMap", file=File("isles.xml", isles), ownRules=False)
    assert "Use the map's own rules" in " ".join(made["remarks"][-1]["texts"])
    assert not COMMAND.search(str(made["remarks"]))
    assert opened(made["file"])["role"] == "referee"
    with pytest.raises(RefusalError, match=r"^a\.xml: "):
        call("importMap", file=File("a.xml", b"<html/>"), ownRules=False)


@pytest.mark.parametrize("path", ["master.xlsx", "our war (1).xlsx", "100%.xlsx", "master"])
def test_commands_become_buttons(path):
    advance, accept = command("advance", path), command("accept", path, "inbox")
    assert for_page(f"Next: run {advance}") == "Next: press End turn."
    again = f"run {accept}, and then {command('battles', path)} again."
    assert for_page(again) == "press Accept, and then List battles again."
    assert for_page(f"({command('upgrade', path)} would let") == "(Upgrade would let"
    handout = command("handout", path, "out", "--nation", "Soviet Union")
    assert for_page(f"run {handout} and") == "download the handout for Soviet Union and"
    assert for_page(f"Run {command('handout', path, 'out')}") == "Download the handouts."


def test_a_status_names_rows_in_place_of_cells():
    assert summary_for_page("2 errors: see C9 and D9.") == "2 errors: see row 9."
    assert summary_for_page(": see C9, D10, D11 and 2 more.") == ": see rows 9, 10, 11 and 2 more."
    assert summary_for_page("Fix Events!D5 first") == "Fix Events row 5 first"


def test_no_finding_names_a_command():
    for rule in (rule for section in sections().values() for rule in section):
        for text in (rule.message, *call("explain", code=rule.code)):
            assert not re.search(r"warchest [a-z]|--[a-z]", for_page(text)), rule.code


def test_every_call_is_answered_and_a_fault_is_a_refusal():
    declared = (files("warchest.web") / "page" / "api.d.ts").read_text(encoding="utf-8")
    names = re.findall(r"^  (\w+): \[", declared.partition("interface Calls")[2], re.MULTILINE)
    assert sorted(names) == sorted(name for some in calls._MODULES.values() for name in some)
    assert all(callable(calls._function(name)) for name in names)
    assert [game["id"] for game in call("about")["games"]] == GAMES
    text, made = calls.answer("view", "{", [], print)
    assert ("itself failed" in json.loads(text)["refusal"], made) == (True, [])
