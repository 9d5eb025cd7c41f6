"""Opening, viewing and saving through the page's host."""

from functools import cache
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest

import depth
from warchest.files.input_file import InputFile
from warchest.files.workbook import Workbook
from warchest.template import contents
from warchest.usecases import creating, refereeing
from warchest.usecases.typed_cells import text_of
from warchest.web.api import calls
from web.api_kit import (
    GAMES,
    File,
    RefusalError,
    adding,
    call,
    changed,
    example,
    master_of,
    opened,
    row_with,
    rows_of,
    saved,
)

STEEL, AXIS = "flames-and-steel", "concurrent-aa"
INFANTRY = {"Turn": "1", "Order": "buy", "Item": "Infantry", "Qty": "2", "Where": "Berlin"}


@cache
def verdict_of(file):
    return Workbook.of(file.data).verdict


def save_as_viewed(draft, sheet):
    """Save a draft, and return the file once a check of it agrees with what the page showed."""
    view = call("view", draft=draft, sheet=sheet)
    file = saved(draft)
    verdict = verdict_of(file)
    table = verdict.book.tables[sheet]
    for row in view["table"]["rows"]:
        assert row["flag"] == (table.get(row["row"], "Check") or "")
        assert row["cost"] == text_of(table.get(row["row"], "Cost"))
    report = verdict.report(file.name, with_figures=False)
    errors = [f.sheet for f in report.findings if f.severity == "error"]
    assert len(errors) == sum(each["errors"] for each in view["sheets"])
    assert all(errors.count(each["name"]) == each["errors"] for each in view["sheets"])
    return file


def cells_of(file, sheet, row):
    table = verdict_of(file).book.tables[sheet]
    return {header: table.get(row, header) for header in table.columns}


@pytest.mark.parametrize("game", GAMES if depth.is_full else [STEEL])
def test_a_player_fixes_the_example_and_the_referee_accepts_it(game):
    answer = call("open", file=example(game, "player")["file"])
    view, nation = answer["view"], answer["view"]["player"]
    assert (view["role"], view["table"]["sheet"], answer["remarks"]) == ("player", nation, [])
    assert answer["news"]
    assert all(n["heading"].startswith("Turn ") and n["texts"] for n in answer["news"])
    first, *others, wrong = view["table"]["rows"]
    assert "error" not in [row["state"] for row in (first, *others)]
    assert (wrong["state"], wrong["faulty"], wrong["when"]) == ("error", ["Item"], "now")
    assert f"see row {wrong['row']}." in view["dashboard"]["status"]

    draft = {nation: {wrong["row"]: dict.fromkeys(wrong["cells"], "")}}
    assert call("view", draft=draft, sheet=None)["dashboard"]["state"] != "error"
    file = save_as_viewed(draft, nation)
    left = cells_of(file, nation, wrong["row"])
    assert (left["Check"], left["Cost"], left["Checked as"]) == (None, None, None)
    master = InputFile.of(*master_of(game, contents.example))
    assert refereeing.accept(master, [InputFile.of(*file)]).reports[0].status == "legal"


@pytest.mark.parametrize("game", GAMES)
def test_every_sheet_has_a_view_and_choices(game):
    for sheet in opened(master_of(game, contents.example))["sheets"]:
        table = call("view", draft={}, sheet=sheet["name"])["table"]
        choices = call("choices", draft={}, sheet=sheet["name"])
        headers = {column["header"] for column in table["columns"]}
        assert (table["sheet"], table["isEditable"]) == (sheet["name"], True)
        assert all(verb["columns"].keys() <= headers for verb in choices["verbs"].values())
        if choices["verbColumn"]:
            assert {row["verb"] for row in table["rows"]} - {None} <= choices["verbs"].keys()
        if table["newRow"]:
            assert choices["columns"]["Turn"]["names"][0] == table["newRow"]["Turn"]


def test_choices_follow_the_verb_and_the_draft():
    opened(master_of(STEEL))
    draft = adding("House rules", {"Rule": "limit", "Item": "Fighter", "Qty": "0"})

    def offered(sheet, verb, header):
        return call("choices", draft=draft, sheet=sheet)["verbs"][verb]["columns"][header]

    assert "Infantry" in offered("Germany", "buy", "Item")["names"]
    assert "Fighter" not in offered("Germany", "buy", "Item")["names"]
    assert "Fighters 2" in offered("Germany", "research", "Item")["names"]
    assert "overspent" in offered("Events", "waive", "Item")["names"]
    assert "Japan" in offered("House rules", "payment", "Where")["names"]
    assert offered("House rules", "payment", "Where")["separator"] == "; "
    assert "Japan" in offered("Game", "Player", "Value")["names"]


def test_an_edit_makes_a_new_grid_of_its_sheet_only():
    opened(master_of(STEEL))
    drafting, events = calls._session.file.drafting, adding("Events", {"Note": "a"})
    one, two = (drafting.drafted(events | {"Germany": {30: {"Qty": n}}}).verdict for n in "12")
    pairs = zip(one.book.grids, two.book.grids, strict=True)
    assert [old.name for old, new in pairs if old is not new] == ["Germany"]
    assert one.log.setup is two.log.setup


def test_texts_stay_texts_and_numbers_go_only_where_numbers_belong():
    opened(master_of(STEEL))
    odd = " <b>_x0041_\x01\r\n😀 "
    draft = adding(
        "Germany",
        INFANTRY | {"Name": "007", "Note": "=1+1"},
        INFANTRY | {"Qty": "1.5", "Note": odd},
    )
    draft["Game"] = {row_with("Game", "Campaign"): {"Value": "007"}}
    file = save_as_viewed(draft, "Germany")
    first, second = (cells_of(file, "Germany", row) for row in draft["Germany"])
    assert [first[h] for h in ("Turn", "Qty", "Name", "Note")] == [1, 2, "007", "=1+1"]
    assert (second["Qty"], second["Note"]) == (1.5, odd)
    assert first["Cost"] == "2 PU + 2 MP"
    assert opened(file)["campaign"] == "007"


def test_the_users_own_things_are_kept_and_never_typed_over():
    opened(master_of(STEEL))
    (row,) = adding("Germany", {})["Germany"]

    def edit(book):
        book.create_sheet("Mine")["A1"] = "=Germany!D40*2"
        sheet = book["Germany"]
        sheet.cell(row - 1, 40, "My column")
        sheet.cell(row, 40, "mine")
        sheet.cell(row, 8, "=1+1")
        sheet.merge_cells(start_row=row, end_row=row, start_column=6, end_column=7)
        sheet.cell(row, 4).number_format = "yyyy-mm-dd"

    opened(changed(master_of(STEEL), edit))
    assert rows_of("Germany")[0]["fixed"] == ["From", "Name", "Note"]
    for header, cause in (("Note", "holds a formula"), ("Name", "is merged"), ("Cost", "fills in")):
        with pytest.raises(RefusalError, match=cause):
            saved({"Germany": {row: {header: "x"}}})
    file = save_as_viewed({"Germany": {row: INFANTRY}}, "Germany")
    assert cells_of(file, "Germany", row)["Check"].startswith("✓")  # Qty has not become a date.
    book = openpyxl.load_workbook(BytesIO(file.data))
    assert book["Mine"]["A1"].value == "=Germany!D40*2"
    assert [book["Germany"].cell(row, column).value for column in (8, 40)] == ["=1+1", "mine"]


def test_a_flag_does_not_replace_what_the_user_typed_under_check():
    opened(master_of(STEEL))
    draft = adding("Germany", INFANTRY)
    (row,) = draft["Germany"]
    opened(changed(master_of(STEEL), lambda book: book["Germany"].cell(row, 10, "ask Bob")))
    answer = call("save", draft=draft)
    assert "without flags" in answer["remarks"][0]
    cells = cells_of(answer["file"], "Germany", row)
    assert (cells["Item"], cells["Check"]) == ("Infantry", "ask Bob")


def test_absent_sheets_and_columns_are_added():
    def edit(book):
        for name in ("Japan", "Battles", "House rules"):
            del book[name]
        header = next(cell for cell in book["Events"][3] if cell.value == "Announce")
        header.value = "Mine"

    opened(changed(master_of(AXIS), edit))
    buy = {"Turn": "1", "Order": "buy", "Item": "Infantry", "Where": "Japan"}
    draft = adding("Japan", buy) | adding("Events", {"Turn": "1", "Announce": "Hello"})
    draft |= adding("Battles", {"Note": "later"})
    draft |= adding("House rules", {"Rule": "resource", "Item": "Oil"})
    price = {"Rule": "price", "Item": "Infantry", "Qty": "1", "Resource": "Oil"}
    draft = adding("House rules", price, draft=draft)
    for sheet, name, amount in (("Nations", "Japan", "5"), ("Prices", "Infantry", "2")):
        columns = call("view", draft=draft, sheet=sheet)["table"]["columns"]
        assert "Oil" in [column["header"] for column in columns]
        draft[sheet] = {row_with(sheet, name): {"Oil": amount}}
    balances = call("view", draft=draft, sheet="Japan")["dashboard"]["balances"]
    assert [balances[-1][key] for key in ("resource", "available", "left")] == ["Oil", "5", "2"]
    file = save_as_viewed(draft, "Japan")
    assert cells_of(file, "Nations", *draft["Nations"])["Oil"] == 5
    assert cells_of(file, "Events", *draft["Events"])["Announce"] == "Hello"
    assert cells_of(file, "Battles", *draft["Battles"])["Note"] == "later"


def test_an_empty_sheet_gets_its_headers():
    def edit(book):
        del book["Germany"]
        book.create_sheet("Germany")

    opened(changed(master_of(STEEL), edit))
    file = save_as_viewed(adding("Germany", INFANTRY), "Germany")
    assert cells_of(file, "Germany", 2)["Cost"] == "2 PU + 2 MP"


def test_a_nation_can_be_added_and_removed():
    opened(master_of("world-in-flames"))
    draft = adding("Nations", {"Nation": "Spain"})
    draft = adding("Spain", {"Note": "new"}, draft=draft)
    opened(save_as_viewed(draft, "Spain"))
    row = row_with("Nations", "Spain")
    renamed = {"Nations": {row: {"Nation": "Portugal"}}}
    assert "stray-orders" in str(call("view", draft=renamed, sheet=None)["elsewhere"])
    renamed["Spain"] = {number: {"Note": ""} for number in draft["Spain"]}
    view = opened(save_as_viewed(renamed, "Nations"))
    assert {"Portugal"} == {"Spain", "Portugal"} & {sheet["name"] for sheet in view["sheets"]}
    assert view["elsewhere"] == []


def test_macros_stay_and_rows_past_the_live_formulas_are_refused():
    master = File("master.xlsm", creating.new(STEEL, "master.xlsm"))
    opened(master)
    draft = adding("Germany", INFANTRY)
    file = save_as_viewed(draft, "Germany")
    before, after = (ZipFile(BytesIO(f.data)).read("xl/vbaProject.bin") for f in (master, file))
    assert (file.name, after) == ("master.xlsm", before)
    last = min(draft["Germany"]) + 499  # The formulas cover 500 empty rows.
    assert rows_of("Germany", {"Germany": {last: INFANTRY}})[0]["state"] == "ok"
    with pytest.raises(RefusalError, match=f"below row {last}"):
        saved({"Germany": {last + 1: INFANTRY}})


@pytest.mark.parametrize(("sheet", "text"), [("Game", ""), ("Germany", "2026")])
def test_a_draft_that_makes_the_workbook_unreadable_can_still_be_seen(sheet, text):
    opened(master_of(STEEL))
    row, header = (row_with("Game", "Turn"), "Value") if sheet == "Game" else (40, "Turn")
    draft = adding("Germany", INFANTRY)
    draft[sheet] = {row: {header: text} | ({} if sheet == "Game" else {"Order": "lock"})}
    wrong = next(each for each in rows_of(sheet, draft) if each["row"] == row)
    assert (wrong["state"], wrong["faulty"]) == ("error", [header])
    view = call("view", draft=draft, sheet="Japan")
    assert (view["dashboard"]["state"], view["dashboard"]["balances"]) == ("unsure", [])
    assert [(f["sheet"], f["row"]) for f in view["elsewhere"]] == [(sheet, row)]
    assert call("choices", draft=draft, sheet=sheet)["verbs"]
    assert call("standing", draft=draft)["errors"]
    with pytest.raises(RefusalError, match=f"Fix this first. {sheet}!"):
        saved(draft)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ({1: {"Item": "x"}}, "outside the table"),
        ({2**21: {"Item": "x"}}, "outside the table"),
        ({40: {"Note": "x" * 32_768}}, "32,767 characters"),
        ({row: {} for row in range(40, 100_041)}, "the limit is 100,000"),
    ],
)
def test_a_draft_past_the_limits_is_refused(rows, cause):
    opened(master_of(STEEL))
    with pytest.raises(RefusalError, match=cause):
        rows_of("Germany", {"Germany": rows})


@pytest.mark.parametrize(
    ("file", "advice"),
    [
        (File("a.xlsx", b""), "^a.xlsx: The file is empty. Ask for another copy.$"),
        (File("a.xlsx", b"PK\3\4"), "^a.xlsx: The file is damaged"),
        (File("a.pdf", b"%PDF"), "adds it as a submission. If not, save it as .xlsx"),
        (File("a.CSV", b"Turn,Order"), "pastes the rows"),
        (File("a.xml", b"<game/>"), "TripleA map, import it"),
    ],
)
def test_an_unreadable_file_leaves_the_open_one_open(file, advice):
    opened(master_of(STEEL))
    with pytest.raises(RefusalError, match=advice):
        opened(file)
    assert call("view", draft={}, sheet=None)["game"]["id"] == STEEL


def test_a_player_sees_the_other_sheets_but_edits_only_their_own():
    view = opened(example(STEEL, "player")["file"])
    assert [sheet["name"] for sheet in view["sheets"] if sheet["nation"]] == ["Germany"]
    assert not call("view", draft={}, sheet="Prices")["table"]["isEditable"]
    for sheet in ("Prices", "Japan"):
        with pytest.raises(RefusalError, match=f"Only the referee changes {sheet}"):
            saved({sheet: {40: {"Note": "x"}}})
    with pytest.raises(RefusalError, match="a player's file"):
        call("position", draft={})


def test_a_gift_that_only_the_master_shows_is_mentioned():
    turn = opened(master_of("tgd-naval"))["turn"]
    gift = {"Turn": turn, "Order": "transfer", "Item": "RP", "Qty": "2", "Where": "Greece"}
    orders = File("France.csv", "\n".join(map(",".join, (gift, gift.values()))).encode())
    opened(call("accept", draft={}, files=[orders])["file"])
    answer = call("open", file=call("handouts", draft={}, nation="Greece", live=False))
    own = int(answer["view"]["dashboard"]["balances"][0]["available"])
    assert f"came with {own + 2} RP available, and this check finds {own}." in answer["remarks"][0]


def test_an_error_that_only_the_master_shows_is_quoted():
    opened(master_of(STEEL, contents.example))
    ban = {"Rule": "limit", "Item": "Battle tank", "Qty": "0", "From turn": "7"}
    draft = adding("House rules", ban)
    sent = example(STEEL, "player")["file"]
    answer = call("open", file=call("flaggedCopy", draft=draft, files=[sent], name=sent.name))
    tanks = next(r for r in answer["view"]["table"]["rows"] if r["cells"]["Item"] == "Battle tank")
    assert tanks["state"] == "ok"
    (remark,) = (r for r in answer["remarks"] if r.startswith(f"Row {tanks['row']} of Germany"))
    assert "House rules row" in remark
    assert "unknown-name" not in str(answer["remarks"])
