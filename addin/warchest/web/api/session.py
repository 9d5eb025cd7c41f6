"""What the page's host keeps between calls: the open workbook, and whose it is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from warchest.errors import WarchestError
from warchest.files.input_file import InputFile
from warchest.sheets.check import Verdict
from warchest.sheets.parse.settings import PLAYER
from warchest.usecases.drafting import Draft, Drafted, Drafting

Json = dict[str, Any]
"""One of the objects of `api.d.ts`. An `InputFile` in it stands for a `FileData`."""


@dataclass(frozen=True)
class OpenFile:
    """The file that was last opened. Its role is as it was then, whatever a draft says."""

    name: str
    drafting: Drafting

    @property
    def is_players(self) -> bool:
        return self.drafting.workbook.verdict.is_players_file

    @property
    def player(self) -> str | None:
        """Whose file it is. A handout that has lost its setting Player has one nation's sheet."""
        verdict = self.drafting.workbook.verdict
        if PLAYER in verdict.labels:
            return verdict.labels[PLAYER].text
        return next(iter(verdict.nation_sheets.values()), None) if self.is_players else None

    def may_edit(self, name: str) -> bool:
        sheet = self.drafting.sheets.get(name)
        return not self.is_players or bool(sheet and sheet.nation and sheet.nation == self.player)

    def drafted(self, draft: Draft) -> Drafted:
        for name in draft:
            if not self.may_edit(name):
                raise WarchestError(f"Only the referee changes {name}. Type on your own sheet.")
        return self.drafting.drafted(draft)

    def with_draft(self, draft: Draft) -> InputFile:
        """Return the file as `save` gives it or, if the draft changes nothing, as it was opened."""
        is_changed = self.drafted(draft).typed
        data = self.drafting.saved(draft)[0] if is_changed else self.drafting.workbook.package.data
        return InputFile.of(self.name, data)


class Session:
    """The open file, and how the present call reports its progress."""

    def __init__(self) -> None:
        self.opened: OpenFile | None = None
        self.progress: Callable[[str, float | None], None] = lambda text, done: None

    @property
    def file(self) -> OpenFile:
        if self.opened is None:
            raise WarchestError("No workbook is open. Open one first.")
        return self.opened

    @property
    def master(self) -> OpenFile:
        if self.file.is_players:
            raise WarchestError(
                f"{self.file.name} is a player's file, and only the referee does this, in the "
                "master. In a master, the setting Player on Game stays empty."
            )
        return self.file

    def verdict(self, draft: Draft) -> Verdict:
        return self.file.drafted(draft).verdict
