"""Every file of format 1 upgrades whole: the same verdict, the same cells, and valid for Excel."""

from collections import Counter

import pytest

from files.released import FOLDER, released
from files.test_moving import furnished, with_new_c
from files.test_upgrade import ALLIES, upgraded
from kit import members, opened, saved, workbook_bytes
from validation.sdk import needs_sdk
from validation.test_every_kind import assert_no_new_error
from warchest.files.workbook import Workbook
from warchest.sheets.model.headers import NOTE

FROZEN = sorted(FOLDER.rglob("*.xls[xm]"))


def typed(verdict):
    """How often each sheet has each value in its input and Note columns."""
    return Counter(
        (name, row, header, table.get(row, header))
        for name, table in verdict.book.tables.items()
        for row in table.body
        for header in (*table.inputs, NOTE)
        if table.get(row, header) is not None
    )


def assert_upgrades_whole(data, suffix=".xlsx"):
    new = upgraded(data, f"war{suffix}")
    before, after = Workbook.of(data).verdict, Workbook.of(new).verdict
    assert (before.game.format, after.game.format) == (1, 2)
    assert after.report("") == before.report("")
    changed = [(sheet, value) for sheet, _, _, value in typed(before) - typed(after)]
    stamp = before.labels.get("Handout")  # In format 2 it counts the new settings too.
    assert changed in ([("Game", 1)], [("Game", 1), ("Game", stamp and stamp.text)])
    old_parts, new_parts = members(data), members(new)
    assert old_parts.keys() - new_parts.keys() <= {"xl/calcChain.xml"}
    assert old_parts.get("xl/vbaProject.bin") == new_parts.get("xl/vbaProject.bin")
    assert upgraded(new) is None
    assert_no_new_error(data, new, suffix)


@needs_sdk
@pytest.mark.parametrize("path", FROZEN, ids=lambda path: path.relative_to(FOLDER).as_posix())
def test_a_frozen_file(path):
    assert_upgrades_whole(path.read_bytes(), path.suffix)


@needs_sdk
@pytest.mark.parametrize("form", ["plain", "live"])
def test_a_master_that_openpyxl_saved(form):
    assert_upgrades_whole(saved(opened(released("concurrent-aa", form, "master").read_bytes())))


@needs_sdk
def test_a_hand_made_workbook():
    assert_upgrades_whole(workbook_bytes(ALLIES.sheets()))


@needs_sdk
def test_a_column_inserted_among_tables_charts_and_comments():
    assert_no_new_error(data := furnished(), with_new_c(data))
