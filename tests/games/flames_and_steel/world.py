"""A small map. Germany starts with an income of 30 PU, 6 MP and 1 EU."""

from kit import World

WORLD = World(
    "flames-and-steel",
    """
    [Nations]
    Nation  | Side   | PU  | MP | EU
    Germany | Axis   | 500 | 50 | 50
    Britain | Allies | 500 | 50 | 50
    Japan   | Axis   | 500 | 50 | 50

    [Map]
    Territory | Owner   | Original owner | PU | MP | Seas                | Region
    Ruhr      | Germany |                | 10 | 3  | North Sea           | Europe
    Hamburg   | Germany |                | 4  | 1  | North Sea; Baltic   | Europe
    Danzig    | Germany |                | 3  | 0  | Baltic              | Europe
    Austria   | Germany |                | 3  | 2  |                     | Europe
    Alps      | Germany |                | 1  | 0  |                     | Europe
    Libya     | Germany |                | 1  | 0  |                     | Africa
    Norway    | Germany | Britain        | 6  | 2  | Atlantic            | Europe
    Holland   | Britain |                | 3  | 1  |                     | Europe
    England   | Britain |                | 8  | 2  | North Sea; Atlantic | British Isles
    Honshu    | Japan   |                | 8  | 3  | Pacific; Baltic     | Japan
    Sweden    |         |                | 4  | 1  | Baltic              | Europe

    [Facilities]
    Territory | Facility | Level
    Ruhr      | IC       | 2
    Hamburg   | MPC      | 2
    Danzig    | MPC      | 2
    Holland   | MPC      | 1
    Holland   | Rail     | 1
    England   | IC       | 1
    Honshu    | IC       | 0

    [Prices]
    Item             | Kind       | PU | MP | IC only | Carrier plane | Deck | Requires
    Infantry         | infantry   | 1  | 1
    Blockhouse       | blockhouse | 2
    Medium tank      | land       | 4  | 1
    Battle tank      | land       | 6  |    |         |               |      | Battle tanks 1
    Fighter          | air        | 8  |    |         | yes
    Strategic bomber | air        | 12 |    | yes
    Transport        | sea        | 5
    Destroyer        | sea        | 6
    Carrier          | sea        | 14 |    | yes     |               | 2
    Battleship       | sea        | 18 |    | yes

    [Techs]
    Tech         | Level | EU | Nation  | Unit        | PU | MP | Converts from | Conversion PU
    Fighters     | 1     | 2  |         | Fighter     | 7
    Fighters     | 2     | 3  |         | Fighter     | 9
    Battle tanks | 1     | 3
    Battle tanks | 2     | 4  |         | Battle tank |    |    | Medium tank   | 2
    Rockets      |       | 5  | Germany

    [Research]
    Nation  | Tech         | Has | Up to
    Germany | Battle tanks | 1   | 2
    Britain | Battle tanks | 0   | 1
    Japan   | Battle tanks | 0   | 0
    """,
)
play = WORLD.play
DEARER_FOR_ALL = [f"Nations!A{row} note:infantry-dearer" for row in (2, 3, 4)]


def with_ships(*rows, more=""):
    """Return Prices with more rows: Item | Kind | PU | MP | IC only | | Deck | | and `more`."""
    prices = WORLD.setup[WORLD.setup.index("[Prices]") : WORLD.setup.index("[Techs]")].strip()
    return "\n".join([prices.replace("Requires", f"Requires | {more}".rstrip("| ")), *rows])
