"""A small map. Russia's income is 14, Germany's 15 and Britain's 8. Prices has no cargo columns."""

from kit import World
from warchest.sheets.parse.text_rows import parse_sheets

WORLD = World(
    "concurrent-aa",
    """
    [Nations]
    Nation  | Side   | Credits
    Russia  | Allies | 200
    Germany | Axis   | 200
    Britain | Allies | 200

    [Map]
    Territory | Type | Owner   | Value | Neighbours
    Moscow    | land | Russia  | 8     | Karelia; Caucasus; Tundra
    Karelia   | land | Russia  | 3     | Poland; Norway; Baltic
    Caucasus  | land | Russia  | 3     | Black Sea
    Tundra    | land | Russia  | 0
    Poland    | land | Germany | 3     | Berlin; Baltic
    Berlin    | land | Germany | 10    | Baltic
    Norway    | land | Germany | 2     | Baltic; North Sea
    England   | land | Britain | 8     | North Sea; Atlantic
    Iceland   | land |         | 1     | Atlantic; Arctic
    Baltic    | sea  |         |       | North Sea
    North Sea | sea  |         |       | Atlantic
    Atlantic  | sea  |         |       | Arctic
    Arctic    | sea
    Black Sea | sea

    [Facilities]
    Territory | Facility
    Moscow    | IC
    Karelia   | IC
    Berlin    | IC
    Poland    | IC
    England   | IC

    [Prices]
    Item      | Kind     | Credits | Move
    Infantry  | infantry | 2       | 1
    Armor     | land     | 5       | 2
    Fighter   | air      | 12      | 4
    Bomber    | air      | 15      | 6
    Transport | sea      | 8       | 2
    Submarine | sea      | 8       | 2
    Carrier   | sea      | 18      | 2
    Complex   | complex  | 15

    [Forces]
    Nation  | Where     | Item      | Qty
    Germany | Berlin    | Infantry  | 6
    Germany | Berlin    | Armor     | 3
    Germany | Berlin    | Fighter   | 3
    Germany | Berlin    | Bomber    | 1
    Germany | Norway    | Infantry  | 2
    Germany | Baltic    | Transport | 2
    Germany | Baltic    | Submarine | 1
    Germany | Baltic    | Carrier   | 1
    Russia  | Karelia   | Infantry  | 2
    Britain | North Sea | Transport | 2
    Britain | North Sea | Infantry  | 3
    Britain | North Sea | Carrier   | 1
    Britain | North Sea | Fighter   | 2
    """,
)
play = WORLD.play

CAPITALS = """
    [Nations]
    Nation  | Side   | Credits | Capital
    Russia  | Allies | 200     | Moscow
    Germany | Axis   | 200     | Berlin
    Britain | Allies | 200     | England
"""


def with_column(sheet, header, setup=WORLD.setup, **cells):
    """One sheet of the setup as text, with a further column. `cells` are by each row's name."""
    top, *rows = parse_sheets(setup)[sheet]
    padded = ([*row, *[None] * (len(top) - len(row)), cells.get(row[0])] for row in rows)
    lines = (" | ".join("" if c is None else str(c) for c in r) for r in [[*top, header], *padded])
    return "\n".join([f"\n[{sheet}]", *lines, ""])


def units(played, nation, place, turn=1):
    """A nation's units in one place at the end of a turn, by type."""
    return {
        figure.name.removesuffix(" units"): figure.value
        for figure in played.report.figures
        if (figure.nation, figure.turn, figure.where) == (nation, turn, place)
        and figure.name.endswith(" units")
    }
