"""House rules through handouts, submissions, the news, Position, reports and `upgrade`."""

import pytest

import warchest
from drop_downs import frozen, lists
from house_rules.worlds import OIL, STEEL, played, sheets_of
from kit import ask, flagged, members, opened, workbook_bytes
from referee.desk import Desk, change, type_rows
from warchest import udfs
from warchest.files.workbook import Workbook
from warchest.referee import house_rule_news
from warchest.template import contents
from warchest.template.workbook import new_workbook
from warchest_rules.catalog import games

RULES = """
    price       | Germany | Fighter     | -1 |     |       |   |   | | Me 109
    total limit |         | Medium tank | 5
    resource    |         | Oil
    income      |         |             | 9  | Oil
    payment     | Britain |             | 30 |     | Japan |   |   | | Burma Road
    transfers   | Germany |             |    | Oil |       | 2
    limit       | Germany | Battle tank | 0
    income      | Japan   |             | 4  | EU  |       |   | 1
"""
PLAYED = """
    any | Germany | 1 | buy | Medium tank | 2 | Ruhr
    any | Britain | 1 | buy | Medium tank | 0 | England
"""


def sheets(orders=PLAYED, events=""):
    return sheets_of(STEEL, RULES, orders, events, sheets=OIL, turn=2)


@pytest.fixture(scope="module")
def handed_out(tmp_path_factory):
    desk = Desk.of(tmp_path_factory.mktemp("house"), sheets())
    desk.hand_out()
    return desk


@pytest.fixture
def desk(handed_out, tmp_path):
    desk = Desk.of(tmp_path, sheets())
    desk.out = handed_out.out
    return desk


def texts(data, sheet):
    rows = opened(data, read_only=True, data_only=True)[sheet].values
    return [cell for row in rows for cell in row if isinstance(cell, str)]


def offered(data, key):
    columns = zip(*opened(data, read_only=True)["Drop-downs"].values, strict=False)
    return next([name for name in column[3:] if name] for column in columns if column[1] == key)


def test_a_handout_has_every_rule_with_its_note_and_its_own_total(desk):
    germany, japan = ((desk.out / f"{n}.xlsx").read_bytes() for n in ("Germany", "Japan"))
    assert {"Me 109", "Burma Road", "Germany: 2"} <= set(texts(germany, "House rules"))
    assert sum(text.startswith("✓ OK: ") for text in texts(germany, "House rules")) == 8
    assert not any(
        b"Germany: 2" in part or b"2 by Germany" in part for part in members(japan).values()
    )
    report = warchest.check(desk.out / "Germany.xlsx")
    assert report.figure("Germany", 2, "total limit free", "Medium tank") == 3
    assert report.figure("Germany", 2, "Oil available") == 5 - 4 + 9
    assert {"Oil", "Oil left"} <= set(texts(germany, "Germany"))
    assert offered(germany, "buy:Item") == ["Medium tank", "Fighter"]
    assert offered(japan, "buy:Item") == ["Medium tank", "Battle tank", "Fighter"]
    assert "price:Nation" not in texts(germany, "Drop-downs")


def test_a_handout_depends_on_no_other_nations_total_or_secret_funds(desk, tmp_path):
    secret = "any | 2 | adjust | Britain | PU | -470"
    unplaced = f"{PLAYED}\nany | Germany | 2 | buy | Medium tank | 3 | Ruhr"
    other = Desk.of(tmp_path / "other", sheets(unplaced, secret))
    other.hand_out("--nation", "Japan")
    assert members(other.out / "Japan.xlsx") == members(desk.out / "Japan.xlsx")
    # Britain has 500 - 30 + 11 + 2 + 1 of income, less 470.
    paid = other.figure("Japan", 2, "PU available") - desk.figure("Japan", 2, "PU available") + 30
    assert paid == desk.figure("Britain", 2, "PU available") + 30 - 470 < 30
    report = warchest.check(other.out / "Japan.xlsx")
    assert [f.code for f in report.findings if f.sheet == "House rules"] == ["payment-on-trust"]
    assert report.figure("Japan", 2, "PU available") == desk.figure("Japan", 2, "PU available")


def test_the_news_tells_of_payments_and_of_rules_that_start_and_end(desk):
    news = "\n".join(texts((desk.out / "Japan.xlsx").read_bytes(), "News"))
    assert 'Britain paid you 30 PU, by House rules row 6 ("Burma Road").' in news
    assert "New: From turn 2, Germany may transfer Oil to its allies." in news
    assert "Ended: Up to and including turn 1, Japan earns 4 EU more a turn." in news
    assert "paid" not in "\n".join(texts((desk.out / "Germany.xlsx").read_bytes(), "News"))


def test_a_turn_is_checked_flagged_and_accepted_under_the_rules(desk):
    path = desk.submit("Germany", "2 | buy | Medium tank | 4 | Ruhr")
    assert desk.codes("--annotate", desk.flagged) == {"Germany.xlsx": ["over-total-limit"]}
    # The master has the rule in row 3, and the handout in row 7.
    assert "House rules row 3" in desk.check()["Germany.xlsx"]["findings"][0]["message"]
    copy = (desk.flagged / path.name).read_bytes()
    assert any("By House rules row 7," in text for text in texts(copy, "Germany"))

    desk.submit("Germany", "2 | buy | Medium tank | 3 | Ruhr\n2 | transfer | Oil | 4 | Japan")
    assert desk.accept().returncode == 0
    assert [desk.figure(n, 2, "Oil left") for n in ("Germany", "Japan")] == [0, 1 + 9 + 4]
    position = list(opened(desk.master.read_bytes())["Position"].values)
    assert ("Germany", "Total limit", "Medium tank", 0) in [row[:4] for row in position]
    assert ("Japan", "Balance", "Oil", 23) in [row[:4] for row in position]


@pytest.mark.parametrize(
    ("rule", "header", "value"),
    [
        ("price", "Qty", -2),
        ("total limit", "Used", None),
        ("limit", "Until turn", 1),
        ("payment", "Where", "Germany"),
        ("resource", "Item", "Gold"),
        ("limit", "Rule", "total limit"),
    ],
)
def test_a_players_edit_of_a_rule_is_refused(desk, rule, header, value):
    change(
        desk.submit("Germany", "2 | buy | Fighter | 1 | Ruhr"), "House rules", rule, header, value
    )
    assert "setup-edited" in desk.codes("--annotate", desk.flagged)["Germany.xlsx"]
    assert (desk.exit_code, (desk.flagged / "Germany.xlsx").exists()) == (1, True)


def test_so_is_a_rule_that_a_player_adds_and_a_sheet_that_is_deleted(desk):
    type_rows(desk.submit("Germany"), "House rules", [{"Rule": "resource", "Item": "Gold"}])
    book = opened((path := desk.submit("Japan")).read_bytes())
    del book["House rules"]
    book.save(path)
    codes = desk.codes("--annotate", desk.flagged)
    assert ["setup-edited" in codes[f"{n}.xlsx"] for n in ("Germany", "Japan")] == [True, True]


def test_reports_list_the_rules_and_only_the_full_one_the_payments_and_totals(desk):
    for name, options in (("full.html", []), ("public.html", ["--public"])):
        assert ask("report", desk.master, desk.folder / name, *options).returncode == 0
    full, public = (
        (desk.folder / n).read_text(encoding="utf-8") for n in ("full.html", "public.html")
    )
    for page in (full, public):
        assert "Germany pays 1 PU less for each Fighter" in page
        assert "Oil income" in page
    for secret in ("To Japan, by House rules row 6", "Left of 5, with 2 bought"):
        assert (secret in full, secret in public) == (True, False)


def test_a_sheet_without_a_check_column_gets_one():
    assert "Check" in texts(flagged(workbook_bytes(sheets())), "House rules")


@pytest.mark.parametrize("is_live", [False, True], ids=["plain", "live"])
def test_a_resource_added_to_a_drawn_master_reaches_its_dashboards_and_columns(is_live, tmp_path):
    path = tmp_path / "master.xlsx"
    path.write_bytes(new_workbook(contents.template(games()["world-in-flames"]), is_live))
    rules = [{"Rule": "resource", "Item": "Coal"}, {"Rule": "income", "Qty": 3, "Resource": "Coal"}]
    type_rows(path, "House rules", rules)
    assert ask("upgrade", path).stdout.count("Added the column Coal") == 2
    change(path, "Nations", "Germany", "Coal", 4)
    data = flagged(path.read_bytes())
    line = "House rules: Coal: 7 available, 0 spent, 7 left, 3 income"
    assert any(text.endswith(f"\n{line}") for text in texts(data, "Germany"))
    assert offered(data, "price:Resource") == ["BP", "Coal"]
    if is_live:
        campaign = list(opened(data, data_only=True)["Live"].values)[1:]
        assert udfs.wc_figure(campaign, "Germany", "Coal left") == 7
        assert udfs.wc_ahead(campaign, "Germany", "BP spent")[0][0] == 0
        assert udfs.wc_check(campaign, "House rules")[1][0].startswith("✓ OK: From the start")
        book = opened(data)
        book["Prices"]["Z5"] = "Steel"
        book["House rules"]["C6"] = "Coal; Steel"
        book.save(path)
        assert "Z5" in [
            f.cell for f in warchest.check(path).findings if f.code == "column-not-live"
        ]


def test_upgrade_adds_the_sheet_with_the_lists_that_the_workbook_can_feed(tmp_path):
    for name, data, count in (
        ("drawn.xlsx", frozen("concurrent-aa/plain/master.xlsx"), 5),
        ("bare.xlsx", workbook_bytes(STEEL.sheets()), 1),
    ):
        (path := tmp_path / name).write_bytes(data)
        assert "Added the sheet House rules." in ask("upgrade", path).stdout
        assert sum(sheet == "House rules" for sheet, _ in lists(path.read_bytes())) == count
        type_rows(path, "House rules", [{"Rule": "limit", "Item": "Fighter", "Qty": 9}])
        assert list(Workbook.of(path.read_bytes()).verdict.book.said_back.values()) == [
            "From the start, every nation may buy at most 9 Fighter a turn."
        ]


def test_a_payee_is_told_if_the_payer_plainly_has_too_little(tmp_path):
    desk = Desk.of(tmp_path, sheets_of(STEEL, "payment | Britain | | 600 | | Japan"))
    desk.hand_out("--nation", "Japan")
    shown = texts((desk.out / "Japan.xlsx").read_bytes(), "Japan")
    assert any(
        "600 PU from Britain, on trust, though it seems to have only 500" in t for t in shown
    )
    codes = [finding.code for finding in warchest.check(desk.out / "Japan.xlsx").findings]
    assert codes == ["payment-on-trust", "payment-short"]

    desk.submit("Japan", "1 | buy | Fighter | 130 | Honshu")
    waiver = {"Turn": 1, "Event": "waive", "Nation": "Japan", "Item": "factory-full"}
    type_rows(desk.master, "Events", [waiver])
    assert desk.codes("--annotate", desk.flagged)["Japan.xlsx"] == ["overspent"]
    flags = texts((desk.flagged / "Japan.xlsx").read_bytes(), "Japan")
    assert any("payment of House rules row 6 may have come short." in text for text in flags)


def test_no_part_of_a_handout_depends_on_what_another_nation_has_used(tmp_path):
    rules = "total limit | | Fighter | 9 | | | 2 | | {0}\ntotal limit | | air | 9 | | | | 1 | {0}"
    handouts = []
    for used in ("Britain: 2; Japan: 1", "Germany: 7; Japan: 1"):
        desk = Desk.of(tmp_path / used[0], sheets_of(STEEL, rules.format(used), turn=2))
        desk.hand_out("--nation", "Japan")
        handouts.append(members(desk.out / "Japan.xlsx"))
    assert handouts[0] == handouts[1]


def test_the_news_has_the_rules_that_start_with_their_resource():
    verdict = played(STEEL, "resource | | Oil | | | | 2\nincome | | | 2 | Oil", turn=2).verdict
    assert ["earns 2 Oil" in line for line in house_rule_news.changes(verdict)] == [False, True]
