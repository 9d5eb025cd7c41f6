"""Working out how many units each factory makes on a turn, by the map's own rules."""

from collections.abc import Mapping

from warchest.sheets.model.record_cells import Record
from warchest.triplea.attachments import TERRITORY, UNIT, Options
from warchest.triplea.losses import COLUMNS, shortened
from warchest.triplea.source import Source
from warchest.triplea.units import CAP, COMPLEX

_NO_LIMIT = 999
# TripleA reads unitProduction only with this property. The second is its older name.
_UNIT_DAMAGE = (
    "Damage From Bombing Done To Units Instead Of Territories",
    "SBR Affects Unit Production",
)


def fill_in(
    source: Source,
    facilities: list[Record],
    units: Mapping[str, Record],
    places: Mapping[str, Record],
) -> None:
    """Fill in Capacity on Facilities and Prices. `units` and `places` are by the file's names."""
    own_caps = _own_caps(source, units)
    complexes = {unit: own_caps.get(unit) for unit, row in units.items() if row["Kind"] == COMPLEX}
    for unit, cap in complexes.items():
        if cap is not None:
            units[unit]["Capacity"] = cap
    land = {place: row for place, row in places.items() if row["Type"] == "land"}
    land_caps = _land_caps(source)
    standing: dict[str, list[int]] = {}
    for node in source.root.all("initialize/unitInitialize/unitPlacement"):
        unit, place = node["unitType"], node["territory"]
        if unit in complexes and place in land and node.integer("quantity") > 0:
            standing.setdefault(place, []).append(own_caps.get(unit, land_caps[place]))
    rows = {row["Territory"]: row for row in facilities}
    for place, caps in standing.items():
        row, options = rows[source.places[place]], source.attachments.of(TERRITORY).get(place)
        if options and options.is_true("originalFactory"):
            row |= {"Capacity": _NO_LIMIT, "Note": "An original factory: TripleA sets no limit."}
            cause = "Limits of original factories once captured (then clear Capacity)"
            source.losses.add_major(cause, source.places[place])
        elif max(caps) != land[place]["Value"] or own_caps:
            row["Capacity"] = max(caps)  # Of several factories, only the largest works.
    if any(cap is None and "From turn" not in units[unit] for unit, cap in complexes.items()):
        differing = (
            f"{row['Territory']} ({land_caps[place]})"
            for place, row in land.items()
            if place not in standing and row["Value"] not in (0, land_caps[place])
        )
        source.losses.add_major("Caps of new factories, which follow Value here", *differing)


def doubts(source: Source, units: Mapping[str, Record]) -> list[str]:
    """Return a line on the factories whose own cap is carried over, although TripleA ignores it."""
    if not (caps := _own_caps(source, units)) or source.is_on(*_UNIT_DAMAGE):
        return []
    cause = f"{CAP} counts here, but TripleA ignores it with this map's bombing rules"
    return [shortened(cause, [source.units[unit] for unit in caps], 2 * COLUMNS)]


def _own_caps(source: Source, units: Mapping[str, Record]) -> dict[str, int]:
    """Return the cap of each complex that has one of its own, whatever its territory."""
    attached = source.attachments.of(UNIT)
    complexes = (unit for unit, row in units.items() if row["Kind"] == COMPLEX)
    caps = {unit: attached[unit].integer(CAP) for unit in complexes if unit in attached}
    return {unit: cap for unit, cap in caps.items() if cap is not None and cap >= 0}


def _land_caps(source: Source) -> dict[str, int]:
    """Return each territory's cap for a factory with none of its own. It is never multiplied."""
    if source.is_on(*_UNIT_DAMAGE):
        names, least = ("production", "unitProduction"), 0
    else:
        names, least = ("production", "productionOnly"), 0 if source.is_on("WW2V2", "WW2V3") else 1
    attached = source.attachments.of(TERRITORY)
    return {
        place: max(attached.get(place, Options()).integer(*names) or 0, least)
        for place in source.places
    }
