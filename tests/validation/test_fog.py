"""The files of a campaign with fog of war are valid for Excel."""

from games.tgd_naval.foggy import Handout, file_of, master, spies
from validation.sdk import needs_sdk
from validation.test_every_kind import assert_sound
from warchest.template.workbook import unchecked_workbook
from warchest.usecases import reporting


@needs_sdk
def test_a_handout_and_the_public_report():
    sheets = master(held=spies("Pola"), turn=2)
    assert_sound(Handout(sheets, draw=unchecked_workbook).data)
    assert_sound(reporting.report(file_of(sheets), "report.xlsx", public=True).data)
