"""The command upgrade. tests/validation/test_upgraded.py has every file of format 1."""

import shutil
from functools import cache

import pytest
from openpyxl.worksheet.table import Table

import warchest
from files.released import CAMPAIGNS, released
from games.tgd_naval.world import WORLD as NAVAL
from kit import World, ask, members, opened, saved, workbook_bytes, write
from referee.desk import Desk, change
from warchest.errors import WarchestError
from warchest.files.input_file import InputFile
from warchest.files.read.archive import zipped
from warchest.files.workbook import Workbook
from warchest.referee.position import Position
from warchest.referee.upgrade_edits import position_beside
from warchest.usecases.upgrading import upgrade
from warchest_rules.engine.snapshot import snapshot

ALLIES = World(
    "concurrent-aa",
    """
    [Nations]
    Nation | Side   | Credits
    Russia | Allies | 20
    [Map]
    Territory | Owner  | Value
    Moscow    | Russia | 8
    [Facilities]
    Territory | Facility
    Moscow    | IC
    [Prices]
    Item     | Kind     | Credits
    Infantry | infantry | 3
    """,
)
STEEL = World(
    "flames-and-steel",
    """
    [Nations]
    Nation | PU | MP | EU
    Japan  | 30 | 0  | 0
    [Map]
    Territory | Owner | PU | Seas
    Korea     | Japan | 5  | Yellow Sea
    [Facilities]
    Territory | Facility | Level
    Korea     | MPC      | 2
    [Prices]
    Item           | Kind | PU | MP | Deck
    Escort carrier | sea  | 9  | 0  | 1
    Carrier        | sea  | 14 | 0  | 2
    Cruiser        | sea  | 10 | 0  |
    """,
)


def upgraded(data, name="war.xlsx"):
    return upgrade(InputFile.of(name, data)).workbook


@cache
def live_master():
    return upgraded(released("concurrent-aa", "live", "master").read_bytes())


def rows(data, sheet):
    return [list(row) for row in opened(data)[sheet].values]


def test_the_command_says_what_it_added_keeps_a_backup_and_then_has_nothing_to_do(tmp_path):
    path = write(tmp_path / "war.xlsx", ALLIES.sheets())
    old, done = path.read_bytes(), ask("upgrade", path)
    assert done.returncode == 0
    for words in ("sheet Battles", "sheet Position", "Announce to Events", "Fights to", "Next: "):
        assert words in " ".join(done.stdout.split())
    assert rows(new := path.read_bytes(), "Game")[2][:2] == ["Format", 2]
    assert "already has format 2" in " ".join(ask("upgrade", path).stdout.split())
    (backup,) = (tmp_path / "backups").iterdir()
    assert (backup.read_bytes(), path.read_bytes()) == (old, new)


def test_format_2_gains_only_what_it_lacks():
    sheets = ALLIES.sheets(format=2, sheets="[Battles]\nTurn|Where|Nation|Item|Qty|Survivors")
    sheets["Events"][0].append("Announce")
    changes = upgrade(InputFile.of("war.xlsx", workbook_bytes(sheets))).changes
    assert "Added the column Fights to Prices." in changes
    assert [change for change in changes if "Battles" in change or "Announce" in change] == []


def test_old_handouts_are_accepted_into_an_upgraded_master_and_play_goes_on(tmp_path):
    it, desk = CAMPAIGNS["concurrent-aa"], Desk(tmp_path)
    desk.master.write_bytes(live_master())
    for kind in ("flagged", "locked-handout"):
        shutil.copy(released("concurrent-aa", "plain", kind), desk.inbox)
    assert desk.codes() == {}
    assert (desk.accept().returncode, desk.advance("--force").returncode) == (0, 0)
    assert desk.figure(it.first, 2, "Credits left") == it.left


def test_live_formulas_take_in_the_new_columns_and_sheets():
    book = opened(live_master())
    gathered = [cell.value for cell in book["Live"]["A"] if cell.data_type == "f"]
    sources = {name: book[name][cell].value for name, cell in map(_sheet_and_cell, gathered)}
    assert [cell.value for cell in book["Events"][3]][6:10] == ["From", "Announce", "Note", "Check"]
    assert sources["Events"].startswith('=WC_TABLE("Events",$A$3:$I$503,')
    assert sources["Events"].endswith("COUNTA($A$504:$H$1048576))")
    assert sources["Battles"].startswith('=WC_TABLE("Battles"')


def _sheet_and_cell(reference):
    sheet, cell = reference.removeprefix("=").split("!")
    return sheet.strip("'"), cell.replace("$", "")


def test_a_new_column_has_its_help_its_list_and_the_look_of_its_table():
    sheet = opened(live_master())["Prices"]
    (header,) = (cell for cell in sheet[5] if cell.value == "Fights")
    assert "AA gun" in header.offset(-1).value
    assert (header.style_id, header.offset(1).style_id) == (
        sheet["A5"].style_id,
        sheet["A6"].style_id,
    )
    lists = sheet.data_validations.dataValidation
    assert [r.formula1 for r in lists if header.offset(1).coordinate in r.sqref] == ['"yes,no"']


def test_a_handout_gets_no_sheet_of_the_masters_and_keeps_its_flags():
    old = released("concurrent-aa", "plain", "flagged").read_bytes()
    before, after = Workbook.of(old).package, Workbook.of(upgraded(old)).package
    assert [name for name in after.parts if name not in before.parts] == ["House rules"]
    assert (after.grids[1].name, after.grids[1].rows) == ("Russia", before.grids[1].rows)


def test_the_users_own_columns_and_formulas_move_together():
    sheets = ALLIES.sheets()
    sheets["Prices"][0] += ["Note", "Mine"]
    sheets["Prices"][1] += ["cheap", "=C2*2"]
    data = upgraded(workbook_bytes(sheets | {"Sums": [["=Prices!E2+Prices!C2"]]}))
    header, infantry = rows(data, "Prices")
    assert (header[:3], header[-2:]) == (["Item", "Kind", "Credits"], ["Note", "Mine"])
    assert infantry[-2:] == ["cheap", "=C2*2"]
    assert rows(data, "Sums") == [[f"=Prices!{chr(64 + len(header))}2+Prices!C2"]]


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ("[position]\nmine", "Rename the sheet position"),
        ("[Battles]\nmine\n[House rules]\nours", "the sheet Battles and the sheet House rules"),
        ("[Events]\nTurn | Event | Announce", "the column Announce on Events"),
        ("[Prices]\nItem | Kind | Credits | Fight", "the column Fight on Prices"),
        ('[Mine]\n=INDIRECT("Prices!D2")', "formula in Mine!A1"),
        ("[Battle]\nmine", "the sheet Battle:"),
    ],
)
def test_what_is_in_the_way_is_named_and_nothing_is_written(tmp_path, own, message):
    path = write(tmp_path / "war.xlsx", ALLIES.sheets(sheets=own))
    old, done = path.read_bytes(), ask("upgrade", path)
    assert message in " ".join(done.stderr.split())
    assert (done.returncode, path.read_bytes(), (tmp_path / "backups").exists()) == (2, old, False)


def test_a_file_that_cannot_be_patched_is_refused():
    parts = members(workbook_bytes(ALLIES.sheets()))
    links = "xl/_rels/workbook.xml.rels"
    usual, strict = b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml"
    parts[links] = parts[links].replace(usual, strict)
    with pytest.raises(WarchestError, match=r"cannot edit war.xlsx. Save it as an ordinary \.xlsx"):
        upgraded(zipped(parts.items()))


def test_orders_that_only_format_2_would_read_stop_it():
    world = World(ALLIES.game, ALLIES.setup.replace("Russia", "News"))
    sheets = world.sheets("ok | News | 1 | buy | Infantry | 1 | Moscow")
    sheets["News (2)"] = sheets.pop("News")
    with pytest.raises(WarchestError, match=r"would hide an error, so fix it first. News \(2\)!B1"):
        upgraded(workbook_bytes(sheets))


def test_a_nation_with_a_new_name_and_no_sheet_does_not_take_ours():
    sheets = ALLIES.sheets()
    sheets["Nations"] += [["Position", "Axis", 5], ["Battles", "Axis", 5]]
    verdict = Workbook.of(upgraded(workbook_bytes(sheets))).verdict
    assert list(verdict.nation_sheets) == ["Russia", "Position (2)", "Battles (2)"]


@pytest.mark.parametrize("nation", ["Position", "Battles", "News"])
def test_the_sheet_of_a_nation_with_a_new_name_is_renamed(nation):
    world = World(ALLIES.game, ALLIES.setup.replace("Russia", nation))
    sheets = world.sheets(f"ok | {nation} | 1 | buy | Infantry | 2 | Moscow")
    data = upgraded(workbook_bytes(sheets | {"Sums": [[f"={nation}!D2"]]}))
    verdict = Workbook.of(data).verdict
    assert verdict.nation_sheets == {f"{nation} (2)": nation}
    assert verdict.value(nation, 1, "Credits spent") == 6
    assert rows(data, "Sums") == [[f"='{nation} (2)'!D2"]]


def test_the_old_handout_of_a_renamed_sheet_is_accepted(tmp_path):
    desk = Desk.of(tmp_path, World(ALLIES.game, ALLIES.setup.replace("Russia", "Battles")).sheets())
    desk.submit("Battles", "1 | buy | Infantry | 2 | Moscow")
    assert (ask("upgrade", desk.master).returncode, desk.accept().returncode) == (0, 0)
    assert desk.figure("Battles", 1, "Credits spent") == 6


def test_a_carrier_that_an_mpc_could_build_gets_its_no():
    data = upgraded(workbook_bytes(STEEL.sheets()))
    header, *prices = rows(data, "Prices")
    assert [row[header.index("IC only")] for row in prices] == ["no", None, None]


def test_a_faulty_price_is_fixed_first_since_its_blank_cannot_be_judged():
    sheets = STEEL.sheets()
    sheets["Prices"][1][2] = "nine"
    with pytest.raises(WarchestError, match="Fix Prices!C2 first"):
        upgraded(workbook_bytes(sheets))


def test_a_merged_cell_is_not_written_in():
    book = opened(workbook_bytes(STEEL.sheets()))
    book["Prices"]["F1"] = "IC only"
    book["Prices"].merge_cells("F2:F3")
    with pytest.raises(WarchestError, match="Prices!F2 must become no, and is merged"):
        upgraded(saved(book))


STRICT = "Strict port control"


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        ({}, [["no", None], ["yes", 4]]),
        ({None: "no"}, [["no", None]]),
        ({None: None}, [["no", None]]),
        ({None: "yes"}, [["yes", None]]),
        ({2: "yes"}, [["yes", 2], ["no", None]]),
    ],
)
def test_a_stricter_ruling_starts_on_the_next_turn_unless_the_group_has_set_it(given, wanted):
    data = upgraded(workbook_bytes(NAVAL.sheets(turn=3, settings={STRICT: given})))
    assert [row[1:3] for row in rows(data, "Game") if row[0] == STRICT] == wanted


def test_a_stricter_ruling_keeps_the_past_and_this_turn_and_applies_to_a_plan():
    orders = "\n".join(f"any | England | {turn} | buy | Refit | | Old" for turn in (2, 3, 4))
    data = workbook_bytes(NAVAL.sheets(orders, "any | 1 | capture | Austria | | | Malta", turn=3))
    old, new = (Workbook.of(each).verdict for each in (data, upgraded(data)))
    assert [old.value("England", turn, "RP spent") for turn in (2, 3, 4)] == [1, 1, 1]
    assert [new.value("England", turn, "RP spent") for turn in (2, 3, 4)] == [1, 1, 0]


@pytest.mark.parametrize("settings", [{}, {STRICT: "no"}, {STRICT: "yes"}, {STRICT: {3: "yes"}}])
def test_a_handout_sent_before_a_stricter_ruling_is_still_accepted(tmp_path, settings):
    desk = Desk.of(tmp_path, NAVAL.sheets(settings=settings))
    desk.hand_out("--nation", "England")
    sent = desk.submit("England", "1 | buy | Refit | 1 | Old")
    is_named = any(STRICT in row for row in rows(sent.read_bytes(), "Game"))
    assert is_named == (settings not in ({}, {STRICT: "no"}))
    assert ask("upgrade", desk.master).returncode == 0
    assert desk.codes() == {}


def test_a_position_of_format_1_compares_equal_to_its_upgrade():
    data = workbook_bytes(NAVAL.sheets())
    old, new = Workbook.of(data).verdict, Workbook.of(upgraded(data)).verdict
    as_upgraded, as_it_is, beside = (
        sorted(row.key for rows in position.tables.values() for row in rows)
        for position in (
            Position.known_to("England", new, new.log.setup),
            Position.known_to("England", old, old.log.setup),
            position_beside(new, "England", old, old.log.setup),
        )
    )
    assert beside == as_upgraded != as_it_is


def test_a_released_handout_has_the_stamp_that_its_master_still_gives():
    master, handout = (
        Workbook.of(released("tgd-naval", "plain", kind).read_bytes()).verdict
        for kind in ("master", "handout")
    )
    now = Position.known_to("England", master, snapshot(master.game, master.log, 2))
    assert now.stamp == handout.labels["Handout"].text


def test_an_upgraded_handout_still_counts_as_unedited(tmp_path):
    desk = Desk.of(tmp_path, STEEL.sheets(settings={"Campaign": "Pacific"}))
    sent = desk.submit("Japan", "1 | buy | Cruiser | 1 | Yellow Sea")
    for path in (desk.master, sent):
        assert ask("upgrade", path).returncode == 0
    assert desk.codes() == {}
    change(desk.master, "Prices", "Cruiser", "PU", 11)
    assert desk.codes() == {"Japan.xlsx": ["handout-outdated"]}
    assert warchest.check(sent).figure("Japan", 1, "PU spent") == 10


def test_an_excel_table_takes_in_a_new_last_column_so_that_a_sort_keeps_its_rows_whole():
    book = opened(workbook_bytes(ALLIES.sheets()))
    book["Prices"].add_table(Table(displayName="Costs", ref="A1:C2"))
    data = upgraded(saved(book))
    table, header = opened(data)["Prices"].tables["Costs"], rows(data, "Prices")[0]
    assert "Fights" in header
    assert (table.column_names, table.ref) == (header, f"A1:{chr(64 + len(header))}2")


def test_a_live_table_of_the_users_own_making_sees_its_new_column():
    own = {"Mine": [['=WC_TABLE("Events",Events!A1:H99)']]}
    with pytest.raises(WarchestError, match="live formulas would not see House rules"):
        upgraded(workbook_bytes(STEEL.sheets() | own))
    data = upgraded(workbook_bytes(STEEL.sheets(sheets="[House rules]\nRule", format=2) | own))
    assert rows(data, "Mine") == [['=WC_TABLE("Events",Events!A1:I99)']]
    assert rows(data, "Events")[0][7:] == ["Announce", "During"]


@pytest.mark.parametrize("is_master_upgraded", [True, False])
def test_a_written_out_blank_is_no_edit_but_a_changed_one_is(tmp_path, is_master_upgraded):
    desk = Desk.of(tmp_path, STEEL.sheets())
    sent = desk.submit("Japan", "1 | buy | Escort carrier | 1 | Yellow Sea")
    assert ask("upgrade", desk.master if is_master_upgraded else sent).returncode == 0
    of_format_1 = [] if is_master_upgraded else ["carrier-from-mpc"]
    assert desk.codes().get("Japan.xlsx", []) == of_format_1
    change(sent, "Prices", "Escort carrier", "IC only", "yes")
    assert desk.codes() == {"Japan.xlsx": [*of_format_1, "setup-edited"]}
