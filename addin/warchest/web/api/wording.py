"""Rewording Warchest's sentences for the page, which has buttons in place of commands."""

import re

from warchest.sheets.parse.cells import COMPLETED
from warchest_rules.text.wording import listed

_WORD = r'(?:"[^"]*"|[^\s"]+)'  # One argument, as `referee.next_step.command` spells it.
_BUTTONS = {
    "accept": "Accept",
    "battles": "List battles",
    "advance": "End turn",
    "upgrade": "Upgrade",
}
_COMMAND = (
    rf"warchest (?P<name>handout|accept) {_WORD} (?:out|inbox)(?: --nation (?P<nation>{_WORD}))?"
    rf"|warchest (?P<bare>battles|advance|upgrade)(?: on it| (?!or ){_WORD})?"
)
_PHRASES = {
    ", or press Battles": "",
    "warchest battles, or the Battles button, lists": "The button List battles lists",
    ", or the Battles button,": "",
    "The Lock button, or warchest lock, adds this row.": "The referee's Accept adds this row.",
    "put what comes back in inbox, and": "drop what comes back on this page, and",
    "type the Survivors on Battles, save, and": "type the Survivors on Battles, and",
    "--force ends it anyway.": "To force it, press End turn anyway.",
    " Empty the inbox.": "",
    f"{COMPLETED} ": "",
    "so accept would refuse": "so Accept would refuse",
    "`warchest new` makes one.": "To make one, start a new campaign.",
    "`warchest check` lists them.": "The master's sheets show them.",
    "which `warchest check` shows": "which the sheets show",
    "warchest report has them all": "the report has them all",
    "import it with --own-rules": "import it again, and tick Use the map's own rules",
    "check it with --against MASTER": "the referee opens the master, and adds it as a submission",
    "With --against, it": "As a submission, it",
}
_CELLS = re.compile(r"(?<=: see )[A-Z]{1,3}\d+(?:(?:, | and )[A-Z]{1,3}\d+)*")


def for_page(text: str) -> str:
    """Return a text that names the page's buttons wherever it named a command."""
    for phrase in _PHRASES:
        if phrase in text:
            text = text.replace(phrase, _PHRASES[phrase])
    if "warchest " not in text:
        return text
    return re.sub(rf"(?P<run>[Rr]un )?(?:{_COMMAND})", _button, text)


def _button(command: re.Match[str]) -> str:
    nation = (command["nation"] or "...").strip('"')
    if command["name"] == "handout":
        words = "download the handouts" if nation == "..." else f"download the handout for {nation}"
    else:
        words = ("press " if command["run"] else "") + _BUTTONS[command["name"] or command["bare"]]
    full_stop = "." if command.end() == len(command.string) else ""
    return (words[0].upper() if command["run"] == "Run " else words[0]) + words[1:] + full_stop


def summary_for_page(text: str) -> str:
    """Reword a status or a next step. It names rows, since the page shows no column letters."""
    text = _CELLS.sub(_rows, for_page(text))
    return re.sub(r"(?<=\S)![A-Z]{1,3}(\d+)\b", r" row \1", text)


def _rows(cells: re.Match[str]) -> str:
    rows = list(dict.fromkeys(re.findall(r"\d+", cells[0])))
    has_more = cells.string.startswith((" and ", ", "), cells.end())
    return f"{'rows' if rows[1:] else 'row'} {', '.join(rows) if has_more else listed(rows)}"
