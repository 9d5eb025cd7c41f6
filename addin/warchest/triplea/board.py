"""Making the rows of the sheets Nations and Map."""

from warchest.sheets.model.record_cells import Record
from warchest.triplea.attachments import CANAL, TERRITORY, Options
from warchest.triplea.markup import integer
from warchest.triplea.sides import sides
from warchest.triplea.source import CREDITS, Source

_PRODUCTION = ("production", "productionOnly")
IMPASSABLE = ("isImpassable", "isImpassible")
ORIGINAL_OWNER = ("originalOwner", "occupiedTerrOf")
_OWN_RULES = ("capital", "originalFactory", "resources", *ORIGINAL_OWNER)


def nations(source: Source) -> list[Record]:
    columns = {source.money: CREDITS, **source.resources}
    cash = {player: dict.fromkeys(columns.values(), 0) for player in source.players}
    for given in source.root.all("initialize/resourceInitialize/resourceGiven"):
        if source.defines(given, player=source.players) and given["resource"] in columns:
            cash[given["player"]][columns[given["resource"]]] += given.integer("quantity")
    side_cells = {player: {"Side": side} for player, side in sides(source).items()}
    return [
        {"Nation": name, **cash[player], **side_cells.get(player, {})}
        for player, name in source.players.items()
    ]


def owners(source: Source) -> dict[str, str]:
    """Return the player who owns each territory, both by their names in the file."""
    nodes = source.root.all("initialize/ownerInitialize/territoryOwner")
    defined = (n for n in nodes if source.defines(n, territory=source.places, owner=source.players))
    return {node["territory"]: node["owner"] for node in defined}


def sea_zones(source: Source) -> set[str]:
    return {node["name"] for node in source.root.all("map/territory") if node.is_true("water")}


def territories(source: Source) -> list[Record]:
    attached, held, borders = source.attachments.of(TERRITORY), owners(source), _borders(source)
    source.note_undefined(name for name in attached if name not in source.places)
    seas, multiplier = sea_zones(source), source.integer_setting("Multiply PUs", 1)
    carried = _OWN_RULES if source.own_rules else ()
    if multiplier != 1 and not source.own_rules:
        cause = "Production caps, which follow Value and so are multiplied like income"
        source.losses.add(cause, f"by {multiplier}")
    rows = []
    for place, name in source.places.items():
        options = attached.get(place, Options())
        value = _value(source, name, options, multiplier)
        row: Record = {"Territory": name, "Type": "sea" if place in seas else "land"}
        if place not in seas:
            row["Value"] = value
            row |= {"Owner": source.players[held[place]]} if place in held else {}
        elif place in held or value:
            cause = "Owners and income of sea zones"
            source.losses.add(cause, f"{name} ({held.get(place, 'nobody')}, {value})")
        if borders[place]:
            row["Neighbours"] = "; ".join(sorted(borders[place]))
        if options.is_true(*IMPASSABLE):
            row["Note"] = "Impassable in TripleA"
            source.losses.add("Impassable territories, which can be entered here", name)
        others = options.other_names(*_PRODUCTION, *IMPASSABLE, "unitProduction", *carried)
        source.losses.add_minor("Options of territories", *others)
        rows.append(row)
    for place, canal in source.attachments.of(CANAL).items():
        names = [option.value for option in canal.all("canalName")] or [f"one at {place}"]
        source.losses.add("Canals, which are open to all here", *names)
    return rows


def _value(source: Source, name: str, options: Options, multiplier: int) -> int:
    """Return a territory's Value: its income in Credits, and at least 0."""
    production = options.integer(*_PRODUCTION) or 0
    # In TripleA, `production` sets the cap too, and `productionOnly` leaves it at 0.
    cap = options.integer("unitProduction", "production") or 0
    if cap != production and not source.own_rules:
        source.losses.add("Production caps that differ from income", f"{name} ({cap})")
    value = production * multiplier
    for option in options.all("resources"):
        amount, _, resource = option.value.partition(":")
        if resource == source.money:
            value += integer(amount, option.name, option.place)
    if value < 0:
        source.losses.add("Negative values, which are 0 here", f"{name} ({value})")
    return max(value, 0)


def _borders(source: Source) -> dict[str, set[str]]:
    """Return the workbook's names of each territory's neighbours."""
    borders: dict[str, set[str]] = {place: set() for place in source.places}
    for node in source.root.all("map/connection"):
        if source.defines(node, t1=borders, t2=borders) and node["t1"] != node["t2"]:
            borders[node["t1"]].add(source.places[node["t2"]])
            borders[node["t2"]].add(source.places[node["t1"]])
    return borders
