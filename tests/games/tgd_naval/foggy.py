"""A small campaign with Fog of war, and the files that its players get."""

from kit import Played, World, members, workbook_bytes
from simulation.files import plain_sheets
from warchest.files.input_file import InputFile
from warchest.files.workbook import Workbook
from warchest.referee.handouts import handouts
from warchest.sheets.model.headers import NEWS_SHEET
from warchest_rules.games.tgd_naval.tables import HoldingRow, NationRow, PortRow, ShipRow

FOGGY = World(
    "tgd-naval",
    """
    [Nations]
    Nation  | Side           | RP   | Crew | Infantry | Industries | Academies
    England | Entente        | 100  | 4    | 1
    Russia  | Entente        | 100
    Austria | Central Powers | 7001 | 7002 | 7003     | 7004       | 7005
    Turkey  | Central Powers | 100

    [Ports]
    Port    | Nation  | Size
    Malta   | England | major
    Odessa  | Russia  | minor
    Pola    | Austria | major
    Cattaro | Austria | minor
    Smyrna  | Turkey  | minor

    [Ships]
    Ship     | Nation  | Type | Port    | Status   | Turns left | Batteries
    Warrior  | England | AC   | Malta
    Kagul    | Russia  | CL   | Odessa
    Radetzky | Austria | BB   | Pola
    Zrinyi   | Austria | BB   | Cattaro |          |            | 9.4in
    Istvan   | Austria | DN   | Cattaro | building | 1
    Hamidiye | Turkey  | CL   | Pola
    """,
)
BASES = """
    Austria | Seaplane base    | 1 | Pola
    Austria | Seaplane         | 2 | Pola
    Austria | Submarine base   | 1 | Cattaro
    Austria | Convoy to Turkey | 1
    England | War              | 1
"""


def spies(*targets):
    return "".join(f"England | Spy ring | 1 | {target}\n" for target in targets)


def changes(held="", fog="yes", settings=None, **more):
    """The arguments of `World.play` for a campaign with fog, and these further holdings."""
    holdings = f"[Holdings]\nNation | Item | Qty | Where\n{BASES}{held}\n"
    return {
        "format": 2,
        **more,
        "sheets": holdings + more.get("sheets", ""),
        "settings": {"Fog of war": fog} | (settings or {}),
    }


def play(orders="", events="", held="", **more):
    return FOGGY.play(orders, events, **changes(held, **more))


def master(orders="", events="", held="", **more):
    """The master's sheets. Rows have no first cell with what is expected of them."""
    rows = (
        "\n".join(f"ok | {r}" for r in text.splitlines() if r.strip()) for text in (orders, events)
    )
    return FOGGY.sheets(*rows, **changes(held, **more))


def file_of(sheets, name="master.xlsx"):
    return InputFile.of(name, workbook_bytes(sheets))


def parts(data):
    """All of a file, apart from the time at which it was made."""
    return {name: part for name, part in members(data).items() if name != "docProps/core.xml"}


class Handout:
    """A nation's handout, as it reads back."""

    def __init__(self, sheets, nation="England", draw=plain_sheets):
        (self.data,) = handouts(Played(sheets).verdict, draw, [nation])
        self.workbook = Workbook.of(self.data)
        self.verdict = self.workbook.verdict
        setup = self.verdict.log.setup
        self.nations = {row.name: row for row in setup.rows(NationRow)}
        self.ports = [row.name for row in setup.rows(PortRow)]
        self.ships = {row.name: row for row in setup.rows(ShipRow)}
        self.holdings = {(r.nation, r.item, r.where) for r in setup.rows(HoldingRow)}
        self.unknown = {name for name, row in self.nations.items() if row.is_unknown}
        (grid,) = (grid for grid in self.verdict.book.grids if grid.name == NEWS_SHEET)
        self.news = "\n".join(str(cell) for row in grid.rows.values() for cell in row.values())
        self.events = self.verdict.log.events
        self.text = b"".join(parts(self.data).values()).decode()
