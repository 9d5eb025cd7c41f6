"""What players are told of capitals and victory, and when."""

import pytest

import warchest
from games.concurrent_aa.test_capitals import FALL, FORFEIT, HOUSE
from games.concurrent_aa.test_liberation import attack
from games.concurrent_aa.world import CAPITALS, WORLD
from kit import Played, ask, members
from referee.desk import Desk, change
from referee.test_news import told
from warchest.reporting.happenings import happened

TO_WIN = {"Capitals to win": "Axis 1"}
TAKEN = "On turn 1, Germany captured the capital of Russia, and took its 190 Credits."
WON = "Victory: Axis wins at the end of turn 1. It holds 1 enemy capital (Moscow), and needs 1."


def campaign(events=FALL, sheets=CAPITALS, turn=2):
    return WORLD.sheets(FORFEIT, events, sheets=sheets, settings=TO_WIN, turn=turn, format=2)


def test_all_are_told_of_a_fallen_capital_and_of_victory_and_only_its_nation_of_the_forfeit():
    sheets = campaign(sheets=HOUSE)
    public = [text for text in told(sheets, "Britain") if "Germany" in text or "Axis" in text]
    assert public == ["Germany captured Moscow from Russia.", TAKEN, WON]
    assert "forfeit" not in str(told(sheets, "Britain"))
    own = told(sheets, "Russia")
    assert {"You forfeited 10 Credits in all.", "You forfeited 6 Oil in all."} <= set(own)
    assert "and its 10 Credits + 6 Oil are not refunded." in str(own)


def test_later_news_recalls_a_victory():
    (text,) = told(campaign(turn=3), "Russia")
    assert text.startswith(
        "Victory: Axis has won, and still meets the condition at the end of turn 2"
    )


def test_a_liberation_is_in_the_news():
    assert "Britain liberated Poland, which went back to Russia." in told(
        attack("Poland"), "Germany"
    )


@pytest.mark.parametrize(("turn", "texts"), [(1, set()), (2, {TAKEN, WON})])
def test_the_public_report_tells_of_them_once_the_turn_is_over(turn, texts):
    rows = happened(Played(campaign(turn=turn)).verdict, public=True)
    assert {row.details for row in rows if row.what == "note"} == texts


def test_the_next_handout_has_the_note_and_refuses_a_purchase(tmp_path):
    desk = Desk.of(tmp_path, campaign())
    desk.hand_out("--nation", "Russia")
    sent = desk.submit("Russia", "2 | buy | Infantry | 1 | Karelia")
    assert sorted(f.code for f in warchest.check(sent).findings) == ["no-capital", "victory"]
    assert desk.codes() == {"Russia.xlsx": ["no-capital"]}


def test_the_fall_of_a_capital_on_this_turn_changes_no_handout_and_no_flagged_copy(tmp_path):
    battle = "[Battles]\nTurn|Where|Nation|Item|Qty|Survivors\n"
    won = "1 | Karelia | Germany | Infantry | 2 | 1\n1 | Karelia | Russia | Infantry | 2 | 0"
    orders = "any | Germany | 1 | move | Infantry | 2 | Karelia | Norway"
    setup, files = CAPITALS.replace("Moscow", "Karelia") + battle, []
    for rows, events in ("", ""), (won, FALL.replace("Moscow", "England")):
        sheets = WORLD.sheets(orders, events, sheets=setup + rows, settings=TO_WIN, format=2)
        assert ("Victory" in Played(sheets).messages) == bool(rows)
        desk = Desk.of(tmp_path / str(len(files)), sheets)
        desk.hand_out("--nation", "Russia")
        desk.submit("Russia", "1 | buy | Armor | 1 | Moscow\n2 | buy | Armor | 1 | Moscow")
        assert bool(desk.codes("--annotate", desk.flagged)) == bool(rows)  # The referee sees it.
        files.append([members(at / "Russia.xlsx") for at in (desk.out, desk.flagged)])
    for before, after in zip(*files, strict=True):
        assert [
            name for name in after if after[name] != before[name] and "docProps" not in name
        ] == []


def test_a_handout_from_before_the_upgrade_is_accepted_although_land_had_changed_hands(tmp_path):
    desk = Desk.of(tmp_path, WORLD.sheets(events=FALL, turn=2))
    figures = warchest.check(desk.master).figures
    desk.hand_out("--nation", "Russia")
    sent = desk.submit("Russia", "2 | buy | Infantry | 1 | Karelia")
    for path in (desk.master, sent):
        assert ask("upgrade", path).returncode == 0
        assert desk.codes() == {}
    assert warchest.check(desk.master).figures == figures
    change(sent, "Map", "Moscow", "Original owner", "Britain")
    assert desk.codes() == {"Russia.xlsx": ["setup-edited"]}
