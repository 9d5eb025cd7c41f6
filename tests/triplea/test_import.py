"""Each test changes the small map in isles.xml, and says what should come of it."""

from unittest.mock import Mock

import pytest

import warchest
from kit import ask, opened
from triplea.isles import (
    DOCTYPE,
    ISLES,
    TEXT,
    Made,
    attach,
    codes,
    command,
    into,
    place,
    rule,
    sell,
    setting,
    unit,
)
from warchest.errors import WarchestError
from warchest.files.workbook import Workbook
from warchest.template.workbook import new_workbook, unchecked_workbook
from warchest_rules.games.concurrent_aa import capacity, purchase


def test_the_whole_position_is_carried_over():
    made = Made(ISLES)
    assert made.losses == ""
    cells = {sheet: [list(row.values()) for row in rows] for sheet, rows in made.tables.items()}
    assert cells == {
        "Game": [["First turn", 1], ["Turn", 1], ["Campaign", "TripleA: The Isles"]],
        "Nations": [["Reds", 12, "North"], ["Blues", 4, "South"]],
        "Map": [
            ["Keep", "land", 6, "Reds", "Sound; Vale"],
            ["Vale", "land", 2, "Reds", "Keep; Moor"],
            ["Moor", "land", 1, "Vale"],
            ["Île", "land", 4, "Blues", "Sound"],
            ["Sound", "sea", "Keep; Île"],
        ],
        "Prices": [
            ["infantry", "infantry", 3, 1, 2, "yes"],
            ["tank", "land", 5, 2, 3, "yes"],
            ["scout", "air", 9, 4, "yes", "yes"],
            ["ferry", "sea", 7, 2, 5, 3, "yes"],
            ["works", "complex", 15],
        ],
        "Facilities": [["Keep", "IC"]],
        "Forces": [
            ["Reds", "Keep", "infantry", 3],
            ["Reds", "Sound", "ferry", 1],
            ["Blues", "Île", "tank", 1],
        ],
    }


def test_it_can_be_played():
    report = Made(ISLES).play(
        ("buy", "infantry", 4, "Keep"),
        ("move", "infantry", 1, "Vale", "Keep"),
        ("load", "infantry", 2, "Sound", "Keep"),
        ("unload", "infantry", 2, "Île"),
    )
    assert codes(report) == []
    assert [report.figure("Reds", 1, f"Credits {name}") for name in ("income", "left")] == [8, 0]


@pytest.mark.parametrize(
    ("name", "options", "is_live"),
    [("a.xlsx", [], False), ("a.xlsx", ["--live"], True), ("a.xlsm", [], True)],
)
def test_the_command_makes_a_legal_workbook_and_lists_the_losses(
    changed, tmp_path, name, options, is_live
):
    xml, out = changed(place(2, "tank", "Moor")), tmp_path / name
    told = command(xml, out, *options).stdout
    assert "Not carried over\n  Units with no owner: 2 tank in Moor\n" in told
    assert "counts half toward a cap: infantry\n" in told
    assert warchest.check(out).status == "legal"
    book = opened(data := out.read_bytes())
    assert ("Live" in book.sheetnames) == is_live
    assert "example" not in str([list(book[sheet].values) for sheet in ("Map", "Prices", "Forces")])
    with pytest.raises(WarchestError, match="already exists"):
        command(ISLES, out)
    assert out.read_bytes() == data


NESTED = [
    ('<element name="Moor"/>', '<element name="$More$"/>'),
    ("<variableList>", '<variableList><variable name="More"><element name="Moor"/></variable>'),
]


@pytest.mark.parametrize(
    ("changes", "encoding"),
    [
        ([("ttach", "ttatch"), ("UnitAttatchment", "UnitAttachment")], "utf-8"),
        ([("<game>", '<game xmlns="urn:example">')], "utf-8"),
        ([('"movement"', '"Movement"'), ('"true"', '"TRUE"'), ("unitType=", "unittype=")], "utf-8"),
        ([("PUs", "IPCs")], "utf-8"),
        ([("PUs", "Gold")], "utf-8"),
        ([("isFactory", "canProduceUnits")], "utf-8"),
        ([(' javaClass="UnitAttachment"', "")], "utf-8"),
        (NESTED, "utf-8"),
        ([("game.dtd", "isles.dtd")], "utf-8-sig"),
        ([("UTF-8", "UTF-16")], "utf-16"),
        ([("UTF-8", "ISO-8859-1")], "latin-1"),
        ([("UTF-8", "GB18030")], "gb18030"),
        ([("UTF-8", "UTF-32")], "utf-32"),
        ([], "utf-16"),
        ([("Vale", "V&#97;le"), into("map", "<!-- &c; --><![CDATA[&c;]]>")], "utf-8"),
        ([(DOCTYPE, '<!DOCTYPE game [<!ATTLIST territory water CDATA "true">]>')], "utf-8"),
    ],
)
def test_other_ways_to_write_the_same_game(changed, changes, encoding):
    assert Made(changed(*changes, encoding=encoding)).tables == Made(ISLES).tables


def test_a_second_attachment_replaces_the_first_whole(changed):
    made = Made(changed(attach("Vale", "Territory", capital="Reds")))
    assert made.map["Vale"]["Value"] == 0
    assert "a later one replaces: Vale" in made.losses


def test_foreach_goes_through_every_pair(changed):
    made = Made(changed(("$Farms$:$Yields$", "$Farms$^$Yields$")))
    assert [made.map[name]["Value"] for name in ("Vale", "Moor")] == [1, 1]


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ({"movement": 1, "artillerySupportable": "true"}, "infantry"),
        ({"movement": 1, "isMarine": 1}, "infantry"),
        ({"movement": 2, "artillerySupportable": "true"}, "land"),
        ({"movement": 1, "isInfantry": "true", "isAAforCombatOnly": "true"}, "land"),
        ({"isAA": "true"}, "land"),
        ({"isConstruction": "true"}, "land"),
        ({"isConstruction": "true", "canProduceUnits": "true"}, "complex"),
        ({"movement": 1, "canProduceUnits": "true"}, "land"),
        ({"isSea": "true", "isFactory": "true"}, "sea"),
        ({"isSea": "false", "isFactory": "false"}, "land"),
    ],
)
def test_kinds(changed, options, kind):
    assert Made(changed(*unit("thing", **options))).prices["thing"]["Kind"] == kind


@pytest.mark.parametrize(
    ("option", "fights"), [("isAA", "no"), ("isInfrastructure", "no"), ("isAAforCombatOnly", "yes")]
)
def test_a_unit_that_is_captured_does_not_fight(changed, option, fights):
    assert Made(changed(*unit("thing", **{option: "true"}))).prices["thing"]["Fights"] == fights


def test_a_unit_without_a_price_can_move_but_is_not_free_and_one_without_a_size_stays_ashore(
    changed,
):
    made = Made(changed(*unit("gun", movement=1), place(2, "gun", "Keep", 'owner="Reds"')))
    assert "nobody can buy at the start: gun" in made.losses
    assert codes(made.play(("move", "gun", 1, "Vale", "Keep"))) == []
    assert codes(made.play(("buy", "gun", 1, "Keep"))) == ["not-available-yet"]
    assert codes(made.play(("load", "gun", 1, "Sound", "Keep"))) == ["transports-overloaded"]


def test_a_units_name_gives_it_no_cargo_room(changed):
    made = Made(changed(*unit("transport", isSea="true"), *unit("fighter", isAir="true")))
    assert (made.prices["transport"]["Hold"], made.prices["fighter"]["Carrier plane"]) == (0, "no")


def test_the_price_is_the_one_that_most_players_pay(changed):
    made = Made(
        changed(
            into("playerList", '<player name="Greens"/>'),
            rule("cheap", {"PUs": 2}, {"infantry": 1}),
            ('player="Reds" frontier="production"', 'player="Reds" frontier="own"'),
            into(
                "production",
                '<productionFrontier name="own"><frontierRules name="cheap"/></productionFrontier>',
                '<playerProduction player="Greens" frontier="production"/>',
            ),
        )
    )
    assert made.prices["infantry"]["Credits"] == 3
    assert "infantry is 3 here, but 2 for Reds" in made.losses
    assert "tank is not for Reds" in made.losses


@pytest.mark.parametrize(
    ("costs", "results", "credits", "told"),
    [
        ({"PUs": 5}, {"gun": 2}, 3, "gun is 3 here, but 5 PUs a lot of 2 for Reds and Blues"),
        ({"PUs": 4, "Oil": 1}, {"gun": 1}, 4, "gun is 4 here, but 4 PUs + 1 Oil for"),
        ({"Oil": 1}, {"gun": 1}, None, "one kind of unit for PUs: buyGun"),
        ({"PUs": 9}, {"gun": 1, "tank": 1}, None, "one kind of unit for PUs: buyGun"),
        ({"PUs": 9}, {"Oil": 1}, None, "one kind of unit for PUs: buyGun"),
        ({"PUs": -1}, {"gun": 1}, None, "one kind of unit for PUs: buyGun"),
    ],
)
def test_rules_that_are_no_plain_price(changed, costs, results, credits, told):
    made = Made(changed(*unit("gun"), rule("buyGun", costs, results), sell("buyGun")))
    row = made.prices["gun"]
    assert (None if "From turn" in row else row["Credits"]) == credits
    assert told in made.losses


@pytest.mark.parametrize(("value", "is_for_sale"), [("true", True), ("false", False)])
def test_artillery_is_sold_if_the_games_property_says_so(changed, value, is_for_sale):
    offer = rule("buyArtillery", {"PUs": 4}, {"artillery": 1})
    path = changed(*unit("artillery"), offer, setting("Use Destroyers and Artillery", value))
    row = Made(path).prices["artillery"]
    assert (row["Credits"], "From turn" not in row) == (4, is_for_sale)


def test_income_follows_the_multiplier_and_the_first_turn_the_offset(changed):
    offset = into("game", '<gamePlay><offset round="3"/></gamePlay>')
    contents = Made(changed(setting("Multiply PUs", 3), offset)).contents
    report = Workbook.of(unchecked_workbook(contents)).verdict.report("")
    assert report.figure("Reds", 4, "Credits income") == 24


REDS, BLUES = 'owner="Reds"', 'owner="Blues"'
LOSSES = {
    "can be entered here: Moor": [attach("Moor", "Territory", isImpassible="true")],
    "sea zones: Sound (Blues, 2)": [
        attach("Sound", "Territory", production=2),
        into("ownerInitialize", '<territoryOwner territory="Sound" owner="Blues"/>'),
    ],
    "open to all here: The Cut": [attach("Sound", "Canal", canalName="The Cut")],
    "differ from income: Keep (9)": [attach("Keep", "Territory", production=6, unitProduction=9)],
    "which are 0 here: Moor (-1)": [attach("Moor", "Territory", production=-1)],
    "Options of territories: capital": [attach("Vale", "Territory", capital="Reds")],
    "Options of units: attack": [attach("tank", "Unit", attack=3)],
    "not ships: scout": [attach("scout", "Unit", transportCapacity=2)],
    "units that move: ferry": [attach("ferry", "Unit", isSea="true", canProduceUnits="true")],
    "Value is the cap: works (3)": [attach("works", "Unit", isFactory="true", canProduceXUnits=3)],
    "cannot move here: mill (1)": unit("mill", isFactory="true", movement=1),
    "carry a unit: forge (transportCost)": unit("forge", isFactory="true", transportCost=5),
    "carry a unit: boat (carrierCost)": unit("boat", isSea="true", carrierCost=2),
    "not ships: depot": unit("depot", isFactory="true", transportCapacity=4),
    "differ from income: Moor (0)": [attach("Moor", "Territory", productionOnly=2)],
    "takes some here: tank": [attach("tank", "Unit", transportCost=0)],
    "each takes 2 here": unit("jet", isAir="true", carrierCost=3),
    "that pay: rules": [attach("Reds", "Rules", objectiveValue=5)],
    "Second alliances: Reds in North": [
        into("playerList", '<alliance player="Reds" alliance="South"/>')
    ],
    "became Credits: Oil": [into("resourceList", '<resource name="Oil"/>')],
    "Second factories: Keep": [place(1, "works", "Keep", REDS)],
    "with their territory here: Blues in Vale": [place(1, "works", "Vale", BLUES)],
    "worthless-site: the factory in Rock": [
        into("map", '<territory name="Rock"/>'),
        place(1, "works", "Rock"),
    ],
    "the factory in Sound": [place(1, "works", "Sound")],
    "wrong-element: 1 tank of Blues in Sound": [place(1, "tank", "Sound", BLUES)],
    "wrong-element: 1 ferry of Reds in Vale": [place(1, "ferry", "Vale", REDS)],
    "Damage: ferry in Sound": [place(1, "ferry", "Sound", f'{REDS} hitsTaken="1"')],
    "-1 tank in Vale": [place(-1, "tank", "Vale", REDS)],
    "to be placed: 2 tank of Reds": [
        into("unitInitialize", '<heldUnits unitType="tank" player="Reds" quantity="2"/>')
    ],
    'not define: "Atlantis"': [into("map", '<connection t1="Keep" t2="Atlantis"/>')],
    'not define: "Greens"': [place(1, "tank", "Vale", 'owner="Greens"')],
    "Second definitions of: Vale": [into("map", '<territory name="Vale"/>')],
    "Bids: Reds 6": [setting("Reds bid", 6)],
}


@pytest.mark.parametrize("told", LOSSES)
def test_what_is_not_carried_over_is_listed(changed, told):
    assert told in Made(changed(*LOSSES[told])).losses


def test_all_of_those_at_once_leave_a_legal_workbook_with_the_same_forces(changed):
    made = Made(changed(*(change for changes in LOSSES.values() for change in changes)))
    assert codes(made.play()) == []
    assert [(row["Where"], row["Item"], row["Qty"]) for row in made.tables["Forces"]] == [
        ("Keep", "infantry", 3),
        ("Sound", "ferry", 2),
        ("Île", "tank", 1),
    ]


def test_a_factory_whose_cap_is_the_territorys_value_loses_nothing(changed):
    factory = '<option name="isFactory" value="true"/>'
    usual = '<option name="canProduceXUnits" value="-1"/><option name="movement" value="0"/>'
    assert Made(changed((factory, factory + usual))).losses == ""


def many_units(count, **options):
    """That many more types of unit, each for sale."""
    return [
        change
        for n in range(count)
        for change in (
            *unit(f"type {n}", **options),
            rule(f"buy{n}", {"PUs": 4}, {f"type {n}": 1}),
            sell(f"buy{n}"),
        )
    ]


def test_a_long_list_is_cut_to_a_screenful_that_names_every_cause(changed, tmp_path):
    strays = [place(1, f"type {n}", "Moor") for n in range(300)]
    xml = changed(*many_units(300, movement=1, isInfantry="true", canProduceXUnits=2), *strays)
    (mine := tmp_path / "war-left-out.txt").write_text("mine")
    short = command(xml, tmp_path / "war.xlsx").stdout
    whole = (tmp_path / "war-left-out-2.txt").read_text(encoding="utf-8")
    assert mine.read_text() == "mine"
    assert sum(-(-len(line) // 100) for line in short.splitlines()) <= 25
    assert all(line.partition(":")[0] in short for line in whole.splitlines())
    (ownerless,) = (line for line in short.splitlines() if "no owner: 1 type 0 in Moor;" in line)
    assert ownerless.endswith(f"; and {300 - ownerless.count(' in Moor')} more")
    assert whole.count(" in Moor") == 300


@pytest.mark.parametrize("options", [{"movement": 1}, {"isFactory": "true"}], ids=str)
def test_the_cures_that_are_worded_do_not_grow_with_the_types_of_unit(
    changed, monkeypatch, options
):
    monkeypatch.setattr(capacity, "suggest_moving", moving := Mock(wraps=capacity.suggest_moving))
    monkeypatch.setattr(purchase, "suggest_places", places := Mock(wraps=purchase.suggest_places))
    calls = []
    for count in (30, 90):
        new_workbook(Made(changed(*many_units(count, **options))).contents)
        calls.append(moving.call_count + places.call_count - sum(calls))
    assert calls[0] == calls[1]


def test_a_cure_that_would_name_over_ten_types_gives_their_count_instead(changed):
    made = Made(changed(*many_units(17, movement=2), ('quantity="12"', 'quantity="99"')))
    orders = [("buy", f"type {n}", 1, "Keep") for n in range(17)]
    assert "Remove units that count 11 in all." in made.play(*orders).findings[0].message
    assert "1 type 8 and 1 type 9." in made.play(*orders[:16]).findings[0].message


def test_a_unit_that_is_not_for_sale_is_not_offered_for_a_far_turn(changed):
    report = Made(changed(*unit("giant", movement=1))).play(("buy", "giant", 1, "Keep"))
    assert "To allow it, add an earlier row to Prices." in report.findings[0].message


def test_names_that_a_workbook_would_misread_are_changed_and_no_territory_is_lost(changed):
    names = {
        "Bath, Avon": "Bath Avon (2)",
        "Bath Avon": "Bath Avon",
        "A;B->C": "A B C",
        "Vales": "Vales (2)",
        "KEEP": "KEEP (2)",
        "Ile": "Ile (2)",
        "Total": "Total (2)",
        "#N/A": "#N/A (2)",
        ";": "(2)",
        "=1+1": "=1+1",
        "12": "12",
    }
    changes = [
        change
        for name in names
        for change in (
            into("map", f'<territory name="{name}"/><connection t1="Keep" t2="{name}"/>'),
            into("ownerInitialize", f'<territoryOwner territory="{name}" owner="Blues"/>'),
            attach(name, "Territory", production=1),
        )
    ]
    made = Made(changed(*changes))
    assert list(made.map)[5:] == list(names.values())
    assert '"Total" is "Total (2)"' in made.losses
    report = made.play(("move", "infantry", 1, "A B C", "Keep"))
    assert (codes(report), report.figure("Blues", 1, "Credits income")) == ([], 4 + len(names))


def test_any_player_keeps_its_land_and_gives_orders_on_a_sheet_of_its_own(changed, tmp_path):
    sheets = {"Map": "Map (2)", "A/B": "A_B", "B" * 40: "B" * 31, "Neutral": "Neutral"}
    changes = [into("playerList", '<player name="Red"/>')]
    for number, player in enumerate(sheets):
        changes += [
            into("playerList", f'<player name="{player}"/>'),
            into("map", f'<territory name="T{number}"/><connection t1="Keep" t2="T{number}"/>'),
            into("ownerInitialize", f'<territoryOwner territory="T{number}" owner="{player}"/>'),
            attach(f"T{number}", "Territory", production=4),
            place(1, "tank", f"T{number}", f'owner="{player}"'),
        ]
    made = Made(xml := changed(*changes))
    assert made.losses.count('" is "') == made.losses.count('"Red" is "Red (2)"') == 1
    move = {"Turn": 1, "Order": "move", "Item": "tank", "Where": "Keep"}
    orders = {sheet: [move | {"From": f"T{n}"}] for n, sheet in enumerate(sheets.values())}
    report = Workbook.of(unchecked_workbook(made.contents.plus(orders))).verdict.report("")
    assert codes(report) == []
    for player in sheets:
        assert report.figure(player, 1, "Credits income") == 4
        assert report.figure(player, 1, "units", "Keep") == 1

    command(xml, out := tmp_path / "live.xlsx", "--live")
    live = Workbook.of(out.read_bytes()).verdict
    assert live.findings == []
    assert [live.nation_sheets[sheet] for sheet in sheets.values()] == list(sheets)


def more_players(count):
    return into("playerList", *(f'<player name="P{number}"/>' for number in range(count)))


def test_as_many_players_as_a_workbook_takes_are_imported(changed):
    assert len(Made(changed(more_players(98))).tables["Nations"]) == 100


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
DOUBLINGS = "".join(
    f'<variable name="v{n + 1}"><element name="$v{n}$"/><element name="$v{n}$"/></variable>'
    for n in range(60)
)


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ([(DOCTYPE, '<!DOCTYPE game [<!ENTITY e "Dale">]>'), ("Vale", "&e;")], "XML entities"),
        (
            [(DOCTYPE, '<!DOCTYPE game [<!ENTITY e SYSTEM "x.txt">]>'), into("map", "&e;")],
            "XML entities",
        ),
        (
            [(DOCTYPE, f'<!DOCTYPE game [<!ENTITY e0 "ha">{LAUGHS}]>'), ("Vale", "&e9;")],
            "(?i)entit",
        ),
        ([("Vale", "Vale&nbsp;")], "XML entities"),
        ([("The Isles", "North > South&nbsp;")], "XML entities"),
        ([into("map", "&nbsp;")], "XML entities"),
        ([(DOCTYPE, '<!DOCTYPE game SYSTEM "game.dtd" [%more;]>')], "XML entities"),
        ([into("map", "<a>" * 300, "</a>" * 300)], "nested over 256 deep"),
        ([("</map>", "</mop>")], "<map> of line 10 is not closed, line 20"),
        ([("UTF-8", "Klingon")], "Unsupported encoding: Klingon. Save it as UTF-8"),
        ([into("variableList", DOUBLINGS)], "expand to more"),
        ([("$Farms$:", "$Barns$:")], "Line 74: foreach"),
        ([("</game>", "")], "cannot be read as XML"),
        ([(TEXT, "")], "cannot be read as XML"),
        ([(TEXT, "<html><map/></html>")], "not a TripleA game"),
        ([(TEXT, "PK\x03\x04")], "unpack it"),
        ([("</game>", "</game>" + " " * 20_000_000)], "limit is 20 MB"),
        ([("<player ", "<person ")], "1 to 100 players, not 0"),
        ([more_players(99)], "1 to 100 players, not 101"),
        ([('quantity="12"', 'quantity="1,200"')], 'quantity must be a whole number, not "1,200"'),
        ([('water="true"', 'water="wet"')], "Line 15: water must be true or false"),
        ([('t1="Moor" ', "")], "Line 17: <connection> has no t1"),
        (
            [attach("Keep", "Territory", production=10**8), setting("Multiply PUs", 99)],
            "not be legal",
        ),
    ],
)
def test_a_bad_file_is_refused_in_one_line(changed, tmp_path, changes, problem):
    with pytest.raises(WarchestError, match=problem) as refusal:
        command(changed(*changes), tmp_path / "out.xlsx")
    assert "\n" not in str(refusal.value)
    assert not (tmp_path / "out.xlsx").exists()


def test_a_file_that_is_not_in_its_declared_encoding_is_refused_with_the_cure(changed):
    with pytest.raises(WarchestError, match=r"line 14.*Save it as UTF-8"):
        Made(changed(encoding="cp1252"))


def test_the_dtd_is_never_read(changed, tmp_path):
    (dtd := tmp_path / "game.dtd").write_text("<!BROKEN")
    assert Made(changed(("game.dtd", dtd.as_uri()))).tables == Made(ISLES).tables


def test_a_missing_file_exits_2(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = ask("import-triplea", "gone.xml", "out.xlsx")
    assert done.returncode == 2
    assert done.stderr.startswith("warchest: gone.xml: There is no such file.")
