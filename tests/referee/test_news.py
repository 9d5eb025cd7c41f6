"""The sheet News in a handout, and what the commands say of the turn."""

import pytest

from games.concurrent_aa.world import WORLD as CLASSIC
from games.flames_and_steel.world import WORLD as STEEL
from games.tgd_naval.world import WORLD as NAVAL
from games.world_in_flames.world import WORLD as FLAMES
from kit import Played, ask, opened
from referee.desk import Desk, send, table
from warchest.referee.knowledge import known_to
from warchest.referee.news import news
from warchest_rules.engine.snapshot import current_turn


def told(sheets, nation):
    master = Played(sheets).verdict
    assert master.setup_errors == []
    known = known_to(nation, master.game, current_turn(master.game, master.log))
    return [record["Text"] for record in news(master, known, nation)]


def with_remarks(sheets, *remarks):
    """Give the events an Announce and a Note each. Further pairs are rows of their own."""
    top, *rows = sheets["Events"]
    padded = ([*row, *[None] * (len(top) - len(row))] for row in [*rows, *[[]] * len(remarks)])
    sheets["Events"] = [[*top, "Announce", "Note"], *map(lambda r, m: [*r, *m], padded, remarks)]
    return sheets


def test_a_forfeit_is_told_to_its_nation_alone_and_the_capture_to_all():
    sheets = CLASSIC.sheets(
        "ok | Russia | 1 | buy | Infantry | 2 | Karelia",
        "ok | 1 | capture | Germany | | | Karelia",
        turn=2,
    )
    russia, britain = told(sheets, "Russia"), told(sheets, "Britain")
    assert russia[0].startswith('"buy 2 Infantry Karelia": Russia lost Karelia')
    assert "its 4 Credits are not refunded" in russia[0]
    assert britain == ["Germany captured Karelia from Russia."]
    assert britain[0] in russia


def test_announce_is_told_once_the_turn_is_over_and_a_note_never():
    events = """
        ok | SO39 | adjust | France | BP | 0
        ok | ND39 | attack | France
    """
    remarks = [("Paris is calm", "a bribe"), ("Paris burns", "private"), ("=1+1", None)]
    sheets = FLAMES.sheets(events=events, turn="ND39", format=2)
    assert told(with_remarks(sheets, *remarks), "Germany")[0] == "Paris is calm"
    later = told(
        with_remarks(FLAMES.sheets(events=events, turn="JF40", format=2), *remarks), "Germany"
    )
    assert later[:2] == ["Paris burns", "=1+1"]
    assert "France was attacked by land." in later
    assert not any(word in str(later) for word in ("calm", "bribe", "private"))


def test_in_format_1_a_column_announce_is_the_referees_own():
    sheets = with_remarks(NAVAL.sheets(events="ok | 1 | war", turn=2), ("mine", None))
    assert told(sheets, "France") == ["War has broken out."]


def test_arrivals_and_lost_points_are_told_only_to_their_nation():
    sheets = FLAMES.sheets("ok | France | SO39 | buy | Militia | 3", turn="JF40")
    assert told(sheets, "France") == ["You forfeited 10 BP in all.", "France received 3 Militia."]
    assert "France" not in str(told(sheets, "China"))


def test_ships_gifts_and_sides_at_sea():
    sheets = NAVAL.sheets(
        """
        ok | England | 1 | buy      | Finish fleet submarine | 1 | Hull
        ok | England | 1 | buy      | Searchlights | 1 | Malta
        ok | England | 1 | transfer | RP | 3 | France
        ok | England | 1 | cede     | Alexandria | | France
        """,
        """
        ok | 1 | damage | | Dread 1 | 3
        ok | 1 | sunk   | | Scout
        ok | 1 | side   | Italy | Entente
        ok | 1 | out    | Spain
        """,
        turn=2,
    )
    public = [
        "Italy changed sides, to Entente.",
        "Spain has left the game.",
        "England lost Scout.",
        "England received Hull in Malta.",
    ]
    assert told(sheets, "Germany") == public
    assert told(sheets, "France") == [
        "England gave you 3 RP.",
        "England gave you Alexandria.",
        *public,
    ]
    assert set(told(sheets, "England")) - {*public} == {"England took damage to area 3 of Dread 1."}


def test_nation_by_nation_the_news_has_this_turns_combat_but_not_who_has_sent_orders():
    events = """
        ok | 1 | capture | Germany | | | Holland
        ok | 1 | damage  | Germany | IC | 1 | England
    """
    expected = [
        "Britain goes after Germany, and Japan is next.",
        "Germany captured Holland from Britain.",
        "In England, Britain lost 1 level of its IC.",
        "No turn has been played yet.",
    ]
    for orders in ("", "ok | Germany | 1 | buy | Fighter | 1 | Ruhr"):
        assert told(STEEL.sheets(orders, events), "Britain") == expected


def test_an_order_that_was_forced_through_or_never_placed_is_told_without_advice():
    sheets = STEEL.sheets(
        """
        any | Germany | 1 | buy | Fighter | 2
        any | Germany | 1 | buy | Fighter | 1 | England
        """,
        turn=2,
    )
    assert told(sheets, "Germany")[1:] == [
        '"buy 1 Fighter England": This was illegal. '
        "England is held by Britain at this point of the turn.",
        "You gave 2 Fighter no place, so you got 16 PU back.",
    ]


@pytest.mark.parametrize("format", [1, 2])
def test_a_nation_leaves_in_the_middle_of_a_campaign(tmp_path, format):
    orders = """
        ok | Britain | 1 | buy | Infantry | 1 | England
        ok | Britain | 2 | buy | Infantry | 2 | England
    """
    desk = Desk.of(tmp_path, STEEL.sheets(orders, "ok | 1 | out | Britain", format=format))
    desk.hand_out("--nation", "Britain")
    said = desk.advance("--force").stdout.splitlines()[-1]
    assert "Britain has left the game. Its plans now have a Qty of 0: row 3" in said
    assert "It is Germany's go, and Japan is next." in said
    assert said.endswith("out --nation Germany")
    assert table(desk.master, "Britain", "Turn", "Qty") == [(1, 1), (2, 0)]

    assert "Britain.xlsx is from an earlier turn" in ask("handout", desk.master, desk.out).stderr
    (desk.out / "Britain.xlsx").unlink()
    assert sorted(path.stem for path in desk.out.iterdir()) == ["Germany", "Japan"]
    sheet = opened((desk.out / "Japan.xlsx").read_bytes())["News"]
    assert "Britain has left the game." in [cell.value for cell in sheet["A"]]
    desk.submit("Germany", "2 | buy | Infantry | 1 | Ruhr")
    desk.submit("Japan", "2 | buy | Infantry | 1 | Honshu")
    assert desk.codes() == {}
    assert "Turn 2 is all in. Next: record" in desk.accept().stdout
    assert desk.advance().returncode == 0
    refused = ask("handout", desk.master, desk.out, "--nation", "britain")
    assert (refused.returncode, "has left the game" in refused.stderr) == (2, True)


def test_each_command_ends_with_the_next_step_of_a_game_played_in_order(tmp_path):
    desk = Desk.of(tmp_path / "my war", STEEL.sheets())
    master = f'"{desk.master}"'
    assert (
        ask("check", desk.master).stderr.strip().endswith(f"handout {master} out --nation Germany")
    )
    done = ask("handout", desk.master, desk.out, "--nation", "german")
    assert [path.name for path in desk.out.iterdir()] == ["Germany.xlsx"]
    assert done.stderr.strip().endswith(f"run warchest accept {master} inbox")
    assert "send the file to the referee" in ask("check", desk.out / "Germany.xlsx").stderr
    send(desk, "Germany", "1|buy|Infantry|1|Ruhr")
    checked = ask("check", desk.inbox, "--against", desk.master).stderr.splitlines()[-1]
    assert "would still await Britain and Japan. Next: run warchest accept" in checked
    last = desk.accept().stdout.splitlines()[-1]
    assert "It is Britain's go, and Japan is next. Next: record the combat" in last
    assert last.endswith("--nation Britain")
    assert desk.advance().stdout.splitlines()[-1].endswith("--nation Britain")
    unknown = ask("handout", desk.master, desk.out, "--nation", "Britian")
    assert (unknown.returncode, "Did you mean Britain?" in unknown.stderr) == (2, True)


@pytest.mark.parametrize("format", [1, 2])
def test_the_commands_lead_a_referee_through_a_battle(tmp_path, format):
    forces = """
        [Forces]
        Nation  | Where   | Item     | Qty
        Germany | Poland  | Infantry | 3
        Russia  | Karelia | Infantry | 1
        Russia  | Moscow  | Infantry | 1
    """
    desk = Desk.of(tmp_path, CLASSIC.sheets(sheets=forces, format=format))
    for nation, order in {
        "Germany": "1|move|Infantry|3|Karelia|Poland",
        "Russia": "",
        "Britain": "",
    }.items():
        send(desk, nation, order)
    said = desk.accept().stdout.splitlines()[-1]
    assert "Position" in opened(desk.master.read_bytes()).sheetnames
    if format == 1:
        assert "record what happened on Events (warchest upgrade" in said
        ended = desk.advance()
        assert (ended.returncode, "warning[battles-not-recorded]" in ended.stdout) == (0, True)
        return
    assert said.replace('"', "").endswith(f"Next: run warchest battles {desk.master}")
    assert "Next: type the Survivors" in ask("battles", desk.master).stdout
    refused = desk.advance()
    assert (refused.returncode, refused.stdout.count("battle-not-fought")) == (1, 1)
    book = opened(desk.master.read_bytes())
    rows = list(book["Battles"].iter_rows())
    column = next(c.column for row in rows for c in row if c.value == "Survivors")
    for row in rows:
        if survivors := {"Germany": [2], "Russia": [0]}.get(row[2].value):
            row[column - 1].value = survivors[0]
    book.save(desk.master)
    assert desk.advance().returncode == 0
    desk.hand_out("--nation", "Britain")
    texts = [cell.value for cell in opened((desk.out / "Britain.xlsx").read_bytes())["News"]["A"]]
    assert "Germany captured Karelia from Russia." in texts
    (battle,) = (text for text in texts if text.startswith("Battle in Karelia"))
    facts = ("Germany had 3 Infantry", "Germany lost 1 Infantry.", "Russia lost 1 Infantry.")
    assert [fact for fact in facts if fact not in battle] == []


def test_an_adjusted_balance_is_told_to_its_nation_alone():
    sheets = NAVAL.sheets(events="ok | 1 | adjust | France | RP | -2", turn=2)
    assert told(sheets, "France") == ["The referee took away 2 RP."]
    assert told(sheets, "England") == ["There is nothing to report."]


def test_the_referee_is_reminded_of_the_events_that_come_before_the_orders(tmp_path):
    desk = Desk.of(tmp_path, FLAMES.sheets())
    assert "Next: record any attack, production, bonus, bombing" in desk.advance("--force").stdout


def test_the_referee_is_told_who_still_has_units_to_place(tmp_path):
    desk = Desk.of(tmp_path, STEEL.sheets())
    send(desk, "Germany", "1|buy|Fighter|2")
    assert "Germany has units to place" in desk.accept().stdout.splitlines()[-1]
    send(desk, "Germany", "1|buy|Fighter|2\n1|place|Fighter|2|Ruhr")
    assert "units to place" not in desk.accept().stdout.splitlines()[-1]


@pytest.mark.parametrize("retreats", [True, False])
def test_advance_warns_if_events_leave_enemies_in_one_territory(tmp_path, retreats):
    forces = """
        [Forces]
        Nation  | Where   | Item     | Qty
        Germany | Poland  | Infantry | 3
        Russia  | Karelia | Infantry | 1
    """
    events = "ok | 1 | capture | Germany | | | Karelia\n"
    events += "ok | 1 | relocate | Russia | Infantry | 1 | Moscow | Karelia" * retreats
    move = "ok | Germany | 1 | move | Infantry | 3 | Karelia | Poland"
    desk = Desk.of(tmp_path, CLASSIC.sheets(move, events, sheets=forces, format=2))
    assert ("battle-half-recorded" in desk.advance("--force").stdout) != retreats
    retreat = "Russia's 1 Infantry went from Karelia to Moscow after the combat."
    later = CLASSIC.sheets(move, events, sheets=forces, turn=2)
    assert (retreat in told(later, "Britain")) == retreats
