"""Masters that differ only in what the fog hides give a nation the same files, byte for byte."""

from dataclasses import replace

import pytest

from depth import some
from games.tgd_naval.foggy import Handout, file_of, master, parts, spies
from simulation.files import as_csv, edited, plain_sheets
from warchest.files.input_file import InputFile
from warchest.referee import flagged_copies
from warchest.template.workbook import unchecked_workbook
from warchest.usecases import refereeing, reporting
from warchest_rules.games.tgd_naval.fog import known_names
from warchest_rules.games.tgd_naval.fog.sight import Sight
from warchest_rules.games.tgd_naval.fog.view import FogView

# England has a spy ring in Pola. On turn 3 it is handed out, and tries out its guesses.
ORDERS = """
    England | 2 | buy     | Minor port             | 1 | Mudros
    England | 2 | buy     | Coastal submarine      | 1 | Mudros | | Hawk
    England | 2 | buy     | Torpedo boat flotilla  | 3 | Malta
    England | 2 | buy     | Direction finding team | 1 | VALONA
    England | 2 | operate | Adler
    England | 2 | rebase  | Hawk                   |   | Mudros
    Russia  | 2 | buy     | Minor port             | 1 | Batum
    Russia  | 3 | cede    | Batum                  |   | England
    Austria | 2 | buy     | Torpedo boat flotilla  | 2 | Pola
"""
EVENTS = """
    2 | damage  |         | England: Hawk | 3
    3 | capture | Turkey  |               |   | England: Mudros
    3 | adjust  | England | Coastal submarine | 1 | Malta
"""
HIDDEN_ORDERS = """
    Austria | 1 | buy     | Minor port            | 1 | Mudros
    Austria | 1 | buy     | Minor port            | 1 | Valona
    Turkey  | 1 | buy     | Minor port            | 1 | Batum
    Austria | 1 | buy     | Coastal submarine     | 1 | Valona  | | Hawk
    Austria | 1 | buy     | Coastal submarine     | 1 | Cattaro | | Adler
    Austria | 1 | buy     | Coastal submarine     | 1 | Cattaro | | England TB 2
    Austria | 1 | buy     | Coastal submarine     | 1 | Cattaro | | England CS 1
    Austria | 1 | buy     | Torpedo boat flotilla | 4 | Cattaro
    Austria | 2 | buy     | Torpedo boat flotilla | 1 | Cattaro
    Austria | 2 | buy     | Construction          | 1 | Istvan
    Austria | 2 | buy     | Land aircraft base    | 1 | Cattaro
    Austria | 2 | buy     | Bomber                | 2 | Cattaro
    Austria | 2 | buy     | Convoy to Turkey      | 3
    Austria | 2 | buy     | Industry
    Austria | 2 | operate | Austria TB 7
    Austria | 2 | cede    | Valona                |   | Turkey
    Turkey  | 3 | buy     | Coastal submarine     | 1 | Smyrna  | | Falcon
    Turkey  | 3 | buy     | Minor port            | 1 | Imbros
"""
HIDDEN_EVENTS = """
    2 | sunk           |         | Zrinyi
    2 | convoy arrives | Turkey  |                  | 2
    2 | seize          | Turkey  | Adler
    2 | relocate       |         | Istvan           |   | Smyrna
    2 | capture        | Austria |                  |   | Valona
    3 | capture        | Turkey  |                  |   | Valona
    3 | adjust         | Austria | Submarine base   | 1 | Cattaro
    3 | adjust         | Austria | Convoy to Turkey | 1
    3 | adjust         | Austria | RP               | 9
"""
GUESSES = [
    ("operate", "Adler"),
    ("operate", "Adlr"),
    ("operate", "Austria: Hawk"),
    ("operate", "England: Hawk"),
    ("operate", "Austria TB 2"),
    ("operate", "Sighted Austria TB 2"),
    ("operate", None, "Mudros"),
    ("mothball", "England TB 2"),
    ("rebase", "Warrior", "Valona"),
    ("rebase", "Hawk", "Mudros"),
    ("buy", "Spy ring", "Valona"),
    ("buy", "Searchlights", "Batum"),
    ("buy", "Fire control", "Zrinyi", "6in"),
    ("buy", "Minor port", "Imbros"),
    ("buy", "Coastal submarine", "Malta", "Falcon"),
    ("buy", "Coastal submarine", "Malta", "Istvan"),
    ("buy", "Coastal submarine", "Mudros"),
]
SECRETS = ("Zrinyi", "Istvan", "Valona", "Falcon", "Imbros", "9.4in", ">700", "England: ")


def masters():
    """The second has more ships, ports and convoys, and other opening balances."""
    first = master(ORDERS, EVENTS, spies("Pola"), turn=3)
    first["Nations"][3][2:] = [50]
    first["Ships"] = [row for row in first["Ships"] if "Cattaro" not in row]
    return first, master(HIDDEN_ORDERS + ORDERS, HIDDEN_EVENTS + EVENTS, spies("Pola"), turn=3)


def files(sheets, draw):
    """England's handout, its flagged copies, and what `check --against` and `accept` say."""
    handout = Handout(sheets, draw=draw)
    cells = (zip(("Order", "Item", "Where", "Name"), row, strict=False) for row in GUESSES)
    rows = [{"Turn": 3} | {header: cell for header, cell in row if cell} for row in cells]
    rows += [row | {"Turn": 4} for row in rows]
    what_if = {"Turn": 3, "Event": "capture", "Nation": "Turkey", "Where": "Valona"}
    guessed = handout.workbook.of(edited(handout.workbook, "England", rows))
    guessed = guessed.of(edited(guessed, "Events", [what_if]))
    ship = {"Ship": "Adler", "Nation": "Turkey", "Type": "CS", "Port": "Cattaro"}
    made = {"handout": parts(handout.data)}
    for file in (
        InputFile.of("England.xlsx", edited(guessed, "Ships", [ship])),
        InputFile.of("England.csv", as_csv(rows, ",")),
    ):
        (checked,) = refereeing.check_against(file_of(sheets), [file], with_copies=True).files
        made[f"flagged {file.name}"] = parts(checked.copy)
        made[f"said of {file.name}"] = checked.report.findings
    made["refused"] = refereeing.accept(file_of(sheets), [file]).reports[0].findings
    return made


def leaks(draw=plain_sheets):
    first, second = (files(sheets, draw) for sheets in masters())
    return {name for name in first if first[name] != second[name]}


def live_workbook(contents):
    return unchecked_workbook(contents, is_live=True)


@pytest.mark.parametrize("draw", some([live_workbook, unchecked_workbook]))
def test_hidden_things_change_nothing_that_a_player_gets(draw):
    assert leaks(draw) == set()


def test_no_part_of_a_handout_names_a_hidden_thing():
    text = Handout(masters()[1], draw=unchecked_workbook).text
    assert [secret for secret in SECRETS if secret in text] == []
    assert "Radetzky" in text


@pytest.mark.parametrize("name", ["report.html", "report.xlsx"])
def test_hidden_things_change_nothing_in_the_public_report(name):
    first, second = (reporting.report(file_of(s), name, public=True).data for s in masters())
    assert first == second if name.endswith("html") else parts(first) == parts(second)


def with_every_port(self, sight, founders, tags, known=known_names.KnownPorts.__init__):
    known(self, replace(sight, ports=frozenset(founders)), founders, tags)


PLANTED = {
    "ships": (Sight, "sees_ship", lambda self, owner, port: True),
    "bases": (Sight, "sees_bases", lambda self, port: True),
    "ports": (known_names.KnownPorts, "__init__", with_every_port),
    "numbers": (known_names, "_series", lambda ship, nations: None),
    "balances": (FogView, "shows_balances", lambda self, nation: True),
    "news": (FogView, "happening", lambda self, happening: happening),
}


@pytest.mark.parametrize("what", some(PLANTED))
def test_a_leak_planted_in_the_handout_is_found(what, monkeypatch):
    monkeypatch.setattr(*PLANTED[what])
    first, second = (parts(Handout(sheets).data) for sheets in masters())
    assert first != second


def test_a_leak_planted_in_a_flagged_copys_drop_downs_is_found(monkeypatch):
    monkeypatch.setattr(flagged_copies, "is_foggy", lambda game, log: False)
    sheets = masters()[1]
    file = InputFile.of("England.xlsx", Handout(sheets, draw=unchecked_workbook).data)
    (checked,) = refereeing.check_against(file_of(sheets), [file], with_copies=True).files
    assert b"Zrinyi" in b"".join(parts(checked.copy).values())
