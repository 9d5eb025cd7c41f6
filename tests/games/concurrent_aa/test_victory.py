"""Victory. The Allies have an income of 22 and the Axis of 15."""

import pytest

from games.concurrent_aa.world import CAPITALS, WORLD
from kit import Played, ask, write
from warchest_rules.games.concurrent_aa import targets
from warchest_rules.text.names import Names

MOSCOW, ENGLAND = (f"any | 1 | capture | Germany | | | {at}\n" for at in ("Moscow", "England"))


def played(settings, events="", orders="", turn=2, sheets="", **changes):
    changes |= {"sheets": CAPITALS + sheets, "settings": settings, "turn": turn, "format": 2}
    return Played(WORLD.sheets(orders, events, **changes))


def wins(*arguments, **changes):
    """The turn and the text of each note."""
    found = played(*arguments, **changes).report.findings
    assert {f.severity for f in found} <= {"note"}
    return [(f.turn, f.message) for f in found if f.code == "victory"]


@pytest.mark.parametrize(
    "events", [MOSCOW, MOSCOW + ENGLAND + "any | 1 | capture | Russia | | | Moscow"]
)
def test_one_capital_at_the_end_of_the_turn_is_not_two(events):
    assert wins({"Capitals to win": "Allies 1; Axis 2"}, events) == []


def test_a_victory_is_noted_once_on_its_setting():
    game = played({"Capitals to win": "Allies 1; Axis 2"}, MOSCOW + ENGLAND, turn=4)
    (note,) = (f for f in game.report.findings if f.code == "victory")
    assert (note.sheet, note.cell, note.turn, note.severity) == ("Game", "B6", 1, "note")
    assert note.message == (
        "Victory: Axis wins at the end of turn 1. It holds 2 enemy capitals (Moscow and England), "
        "and needs 2."
    )


def test_allies_count_their_capitals_together_and_not_each_others():
    events = "any | 1 | capture | Britain | | | Moscow\n"
    assert wins({"Capitals to win": "Allies 1"}, events) == []
    ((turn, text),) = wins({"Capitals to win": "Allies 1"}, events.replace("Moscow", "Berlin"))
    assert (turn, "Allies wins" in text) == (1, True)


def test_a_side_that_is_not_named_does_not_win():
    assert wins({"Capitals to win": "Allies 1"}, MOSCOW + ENGLAND) == wins({}, MOSCOW) == []


@pytest.mark.parametrize(("needed", "turns"), [(22, [1]), (23, [])])
def test_incomes_add_up(needed, turns):
    assert [turn for turn, _ in wins({"Income to win": f"Allies {needed}"})] == turns


@pytest.mark.parametrize(("setting", "turns"), [("Axis 23", [1]), ("Axis 24; Allies 9", [])])
def test_neither_captured_credits_nor_the_land_of_a_nation_without_its_capital_count(
    setting, turns
):
    assert [turn for turn, _ in wins({"Income to win": setting}, MOSCOW)] == turns


def test_income_from_a_house_rule_counts():
    rule = "[House rules]\nRule | Nation | Qty\nincome | Germany | 5"
    assert len(wins({"Income to win": "Axis 20"}, sheets=rule)) == 1


def test_both_sides_may_win_at_once():
    found = wins(
        {"Capitals to win": "Allies 1; Axis 1"}, MOSCOW + "any | 1 | capture | Russia | | | Berlin"
    )
    assert [text.split()[1] for _, text in found] == ["Allies", "Axis"]


def test_the_current_turn_is_judged_as_it_stands_and_a_plan_not_at_all():
    plan, setting = "any | Russia | 9 | buy | Armor | 1 | Moscow", "Allies 22"
    ((turn, text),) = wins({"Income to win": {6: setting}}, "", plan, first=5, turn=6)
    assert (turn, "as things stand" in text) == (6, True)
    assert wins({"Income to win": {7: setting}}, "", plan, first=5, turn=6) == []


def test_a_nation_without_a_side_goes_by_its_name_and_a_side_event_counts():
    alone = CAPITALS.replace("Axis", "")
    assert len(wins({"Income to win": "germany 15"}, sheets=alone)) == 1
    assert [
        t for t, _ in wins({"Income to win": "Axis 23"}, "any | 2 | side | Britain | Axis")
    ] == [2]


def test_the_settings_work_in_format_1_which_has_no_capitals():
    settings = {"Income to win": "Axis 15", "Capitals to win": "Axis 1"}
    WORLD.play(
        settings=settings, elsewhere=["Game!B6 note:victory", "Game!B7 warn:capitals-not-named"]
    )


@pytest.mark.parametrize(
    "typed",
    [
        "Allies 2; Axis 84",
        "Allies: 2, Axis: 84.",
        "Allies=2;Axis = 84;",
        "Allies 2 Axis 84",
        "Allies 2 and Axis 84",
        "Allies 2. Axis 84",
        "Allies2 / Axis84",
        "Allies (2) Axis (84)",
        "Allies - 2, Axis\u201384",
        "2 Allies, 84 for Axis",
        "Allies \uff12\uff1bAxis 84",
    ],
)
def test_the_ways_to_type_it(typed):
    assert targets.read(typed, Names(["Allies", "Axis"])) == [("Allies", 2), ("Axis", 84)]


@pytest.mark.parametrize("side", ["Team 1", "Team 1 North", "1st Army", "Anglo-French", "U.S"])
def test_a_side_may_have_numbers_and_signs_in_its_name(side):
    assert targets.read(f"{side} 12; {side}: 3", Names([side])) == [(side, 12), (side, 3)]


@pytest.mark.parametrize(
    "typed",
    [
        84,
        "Axis",
        "Axis 0",
        "Axis -5",
        "Axis 8.5",
        "Axis 1,000",
        "Axis 20; axis 30",
        "Allies, Axis 30",
        ";x",
    ],
)
@pytest.mark.parametrize("start", [None, 9])
def test_what_cannot_be_read_is_an_error_even_before_its_turn(typed, start):
    assert played({"Income to win": {start: typed}}).findings == ["Game!B6 bad-victory-setting"]


@pytest.mark.parametrize("typed", [None, "none", "No", "the axis 99"])
def test_a_later_row_replaces_the_setting(typed):
    assert wins({"Income to win": {None: "Axis 15", 1: typed}}) == []


def test_a_misspelt_side_is_flagged_once_and_the_other_still_counts():
    game = played({"Income to win": "Alies 1; Axis 15"}, turn=3)
    assert sorted(game.findings) == ["Game!B6 note:victory", "Game!B6 warn:no-such-side"]
    assert (
        '"Alies", so nobody wins by that part of Income to win. Did you mean Allies?'
        in game.messages
    )


def test_ending_the_turn_tells_the_referee_of_it(tmp_path):
    changes = {"sheets": CAPITALS, "settings": {"Capitals to win": "Axis 1"}, "format": 2}
    master = write(tmp_path / "master.xlsx", WORLD.sheets(events=MOSCOW, **changes))
    said = " ".join(ask("advance", master, "--force").stdout.split())
    assert "Axis wins at the end of turn 1" in said
    assert "Axis wins" not in ask("advance", master, "--force").stdout
