"""What format 2 adds is the user's own in format 1, and never overlooked in format 2."""

import pytest

from games.world_in_flames.world import WORLD
from kit import Played

RULES = "[House rules]\nRule | Nation | Item | Qty\n"


def with_column(sheets, sheet, header, value):
    top, *rows = sheets[sheet]
    sheets[sheet] = [
        [*top, header],
        *([*row, *[None] * (len(top) - len(row)), value] for row in rows),
    ]
    return sheets


@pytest.mark.parametrize(
    ("format", "value", "found"),
    [
        (1, 3, ["Prices!F1 note:needs-upgrade"]),
        (1, None, ["Prices!F1 note:needs-upgrade"]),
        (2, 3, [f"Prices!F{row} warn:two-cycles-for-no-ship" for row in (2, 3, 4, 5)]),
        (2, None, []),
    ],
)
def test_a_column_that_format_2_keeps(format, value, found):
    sheets = with_column(WORLD.sheets(format=format), "Prices", "second bp", value)
    assert Played(sheets).findings == found


@pytest.mark.parametrize(
    ("format", "rows", "found"),
    [
        (1, "limit | France | Armor | 1", ["House rules!A1 note:needs-upgrade"]),
        (2, "limit | France | Armour cars | 1", ["House rules!C2 unknown-name"]),
        (2, "", []),
    ],
)
def test_house_rules_are_read_only_in_format_2(format, rows, found):
    assert Played(WORLD.sheets(sheets=RULES + rows, format=format)).findings == found


@pytest.mark.parametrize(("format", "found"), [(1, ["Events!I1 note:needs-upgrade"]), (2, [])])
def test_announce_is_read_only_in_format_2(format, found):
    sheets = WORLD.sheets(events="ok | SO39 | bonus | China | | 0.25", format=format)
    assert Played(with_column(sheets, "Events", "Announce", "Aid arrives")).findings == found


def test_a_later_format_is_refused():
    assert Played(WORLD.sheets(format=3)).findings == ["Game!B3 newer-format"]
