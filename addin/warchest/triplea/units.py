"""Making the rows of the sheets Prices, Facilities and Forces."""

from collections import Counter
from collections.abc import Iterable, Mapping

from warchest.sheets.model.record_cells import Record
from warchest.triplea.attachments import UNIT, Options
from warchest.triplea.board import owners
from warchest.triplea.prices import Price
from warchest.triplea.source import CREDITS, Source

COMPLEX = "complex"
CAP = "canProduceXUnits"
FACTORY = ("isFactory", "canProduceUnits")

# An empty Credits cell would make a unit free, and an empty Size would let it aboard.
_FAR_FUTURE_TURN, _TOO_BIG = 9999, 999
_INFANTRY_MARKS = ("isInfantry", "isLandTransportable", "isMarine", "artillerySupportable")
_GUNS = (
    "artillery",
    "isAA",
    "isAAforCombatOnly",
    "isAAforBombingThisUnitOnly",
    "isAAforFlyOverOnly",
)
# TripleA gives these to the captor. The older isAA includes isInfrastructure.
_NOT_FIGHTING = ("isInfrastructure", "isAA")
_CARGO = ("transportCost", "transportCapacity", "carrierCost", "carrierCapacity")


def price_list(source: Source, priced: Mapping[str, Price]) -> dict[str, Record]:
    """Return each unit's row of Prices, by its name in the file."""
    attached = source.attachments.of(UNIT)
    source.note_undefined(name for name in attached if name not in source.units)
    room = _room_for_a_plane(source, attached.values())
    rows = {}
    for unit, name in source.units.items():
        options, price = (
            attached.get(unit, Options()),
            priced.get(unit, Price({CREDITS: 0}, False, {})),
        )
        kind = _kind(name, options)
        row: Record = {"Item": name, "Kind": kind, **price.usual}
        if kind != COMPLEX:
            row["Move"] = _amount(options, "movement")
            row |= _cargo(source, name, kind, options, room)
            row["Fights"] = "no" if options.is_true(*_NOT_FIGHTING) else "yes"
        _note_lost_production(source, name, kind, options)
        _note_lost_cargo(source, name, kind, options)
        notes = ["Too big for any transport."] if row.get("Size") == _TOO_BIG else []
        if not price.is_for_sale:
            row["From turn"] = _FAR_FUTURE_TURN
            notes.append("Not for sale: to sell it, set Credits and clear From turn.")
            source.losses.add("Prices of units that nobody can buy at the start", name)
        rows[unit] = row | ({"Note": " ".join(notes)} if notes else {})
        others = options.other_names("movement", "isAir", "isSea", CAP, *FACTORY, *_CARGO)
        source.losses.add_minor("Options of units", *others)
    return rows


def _note_lost_production(source: Source, name: str, kind: str, options: Options) -> None:
    """Note lost options of factories. Here none moves."""
    if kind != COMPLEX and options.is_true(*FACTORY):
        source.losses.add("Production by units that move", name)
    if kind == COMPLEX and (movement := _amount(options, "movement")):
        source.losses.add("Movement of factories, which cannot move here", f"{name} ({movement})")
    if (cap := _as_written(options, CAP)) and not source.own_rules:
        source.losses.add(f"Factories' own caps ({CAP}); here Value is the cap", f"{name} ({cap})")


def _note_lost_cargo(source: Source, name: str, kind: str, options: Options) -> None:
    """Note lost cargo options. Here only ships carry: land units in holds, aircraft on decks."""
    rooms = {_as_written(options, "transportCapacity"), _as_written(options, "carrierCapacity")}
    if kind != "sea" and rooms - {"", "0"}:
        source.losses.add("Cargo room of units that are not ships", name)
    carried = {"transportCost": kind in ("infantry", "land"), "carrierCost": kind == "air"}
    for option, is_carried in carried.items():
        if not is_carried and _as_written(options, option):
            source.losses.add("Ways to carry a unit", f"{name} ({option})")


def _kind(name: str, options: Options) -> str:
    """Return a unit's Kind. Infantry is a guess, since TripleA has no mark for it."""
    movement = _amount(options, "movement")
    if options.is_true("isSea"):
        return "sea"
    if options.is_true("isAir"):
        return "air"
    if options.is_true("isFactory") or (options.is_true("canProduceUnits") and not movement):
        return COMPLEX
    # isMarine is true or false in old maps, and a bonus in new ones.
    marks = [option.value.lower() not in ("false", "0") for option in options.all(*_INFANTRY_MARKS)]
    is_foot = any(marks) or "infantry" in name.lower()
    is_slow = movement <= 1 or name.lower() == "infantry"
    return "infantry" if is_foot and is_slow and not options.is_true(*_GUNS) else "land"


def _amount(options: Options, name: str) -> int:
    """Return an option's number, or 0 if it is missing or is TripleA's -1 for none."""
    return max(options.integer(name) or 0, 0)


def _as_written(options: Options, name: str) -> str:
    """Return an option's text for the list of losses. TripleA's -1 for none is empty."""
    values = [option.value.strip() for option in options.all(name)]
    return values[-1] if values and values[-1] != "-1" else ""


def _room_for_a_plane(source: Source, units: Iterable[Options]) -> int:
    """Return the commonest size of carrier planes. Decks here count planes, not sizes."""
    sizes = Counter(size for options in units if (size := _amount(options, "carrierCost")))
    room = max(sizes, key=sizes.__getitem__, default=1)
    if len(sizes) > 1:
        source.losses.add("Sizes of carrier planes", f"each takes {room} here")
    return room


def _cargo(source: Source, name: str, kind: str, options: Options, room: int) -> Record:
    """Return a unit's cargo cells. An empty one would mean what is usual for the unit's name."""
    if kind == "sea":
        hold, deck = _amount(options, "transportCapacity"), _amount(options, "carrierCapacity")
        return {"Hold": hold, "Deck": deck // room}
    size = options.integer("carrierCost" if kind == "air" else "transportCost")
    is_cargo = size is not None and size >= 0
    if size == 0:
        source.losses.add("Cargo that takes no room, which takes some here", name)
    if kind == "air":
        return {"Carrier plane": "yes" if is_cargo else "no"}
    return {"Size": (size or 1) if is_cargo else _TOO_BIG}


def placements(source: Source, units: Mapping[str, Record]) -> tuple[list[Record], list[Record]]:
    """Return the rows of Facilities and of Forces."""
    held, losses = owners(source), source.losses
    complexes: Counter[str] = Counter()
    forces: dict[str, Counter[tuple[str, str]]] = {player: Counter() for player in source.players}
    for node in source.root.all("initialize/unitInitialize/unitPlacement"):
        owner, qty = node.get("owner").strip() and node["owner"], node.integer("quantity")
        known = {"owner": source.players} if owner else {}
        if not source.defines(node, unitType=units, territory=source.places, **known) or not qty:
            continue
        place, unit = source.places[node["territory"]], source.units[node["unitType"]]
        if {node.get("hitsTaken"), node.get("unitDamage")} - {"", "0"}:
            losses.add("Damage", f"{unit} in {place}")
        if qty < 0:
            losses.add("Negative numbers of units", f"{qty} {unit} in {place}")
        elif units[node["unitType"]]["Kind"] == COMPLEX:
            complexes[place] += qty
            if owner != held.get(node["territory"], ""):
                cause = "Owners of factories, which go with their territory here"
                losses.add(cause, f"{owner or 'nobody'} in {place}")
        elif owner:
            forces[owner][place, unit] += qty
        else:
            losses.add("Units with no owner", f"{qty} {unit} in {place}")
    losses.add("Second factories", *(place for place, qty in complexes.items() if qty > 1))
    return [{"Territory": place, "Facility": "IC"} for place in complexes], [
        {"Nation": source.players[player], "Where": place, "Item": unit, "Qty": qty}
        for player, own in forces.items()
        for (place, unit), qty in sorted(own.items())
    ]
