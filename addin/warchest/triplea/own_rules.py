"""Carrying over a map's own rules, as settings, columns and house rules."""

from collections.abc import Mapping

from warchest.sheets.model import headers
from warchest.sheets.model.limits import MOST_HOUSE_RULES
from warchest.sheets.model.record_cells import Record
from warchest.triplea import capacities, capitals, objectives, price_rules, resources
from warchest.triplea.attachments import PLAYER, RULES, TRIGGER, UNIT
from warchest.triplea.markup import key
from warchest.triplea.prices import Price
from warchest.triplea.source import Source
from warchest.triplea.units import CAP, COMPLEX, FACTORY
from warchest_rules.collect import grouped
from warchest_rules.text.wording import counted

# In TripleA, every new unit counts as one toward its factory's cap.
_SETTINGS = {
    "Infantry counts half": "no",
    "Aircraft count toward the cap": "yes",
    "Ships count toward the cap": "yes",
}
_BUILDING_OPTIONS = {"maxBuiltPerPlayer", *FACTORY, CAP}
_DESTROYED = ("destroyedWhenCapturedBy", "destroyedWhenCapturedFrom")
_DESTROYING_ON = "Units Can Be Destroyed Instead Of Captured"
_PLACEMENT = "Limits on where a unit is placed"
# The options of units that change a purchase or an income, and that no house rule can say.
_LOST_OPTIONS = {
    _PLACEMENT: (
        *("unitPlacementRestrictions", "unitPlacementOnlyAllowedIn", "placementLimit"),
        "canOnlyBePlacedInTerritoryValuedAtX",
    ),
    "Limits on how many a player has": ("maxBuiltPerPlayer",),
    "Units that are made from others": ("consumesUnits",),
    "Units that yield or use resources, or make units": (
        *("createsResourcesList", "createsUnitsList", "fuelCost", "fuelFlatCost"),
    ),
    "Units that cut an enemy's income": ("blockade",),
}


def carry_over(
    source: Source, tables: dict[str, list[Record]], priced: Mapping[str, Price]
) -> None:
    """Add the map's own rules to the rows of a workbook, and note those that have no place."""
    nations = dict(zip(source.players, tables[headers.NATIONS_SHEET], strict=True))
    places = dict(zip(source.places, tables["Map"], strict=True))
    units = dict(zip(source.units, tables["Prices"], strict=True))
    tables[headers.GAME_SHEET] += ({"Setting": s, "Value": v} for s, v in _SETTINGS.items())
    rules = _house_rules(source, priced, units)
    declared = resources.declare(source, list(nations.values()), [*units.values(), *rules])
    tables[headers.HOUSE_RULES_SHEET] = declared + rules
    capacities.fill_in(source, tables["Facilities"], units, places)
    capitals.fill_in(source, nations, places)
    _note_special_factories(source, units)
    _note_lost_rules_of_players(source)
    _note_lost_triggers(source)
    _note_lost_rules_of_units(source, units)


def _house_rules(
    source: Source, priced: Mapping[str, Price], units: Mapping[str, Record]
) -> list[Record]:
    """Return the rules on prices and income. A part that has no room is left out whole."""
    rows: list[Record] = []
    paying = list(objectives.rules(source))  # Those that are left out head the list of losses.
    parts = {
        "each nation's prices and bans": price_rules.rules(source, priced, units),
        "objectives": paying,
        **{f"{name} from territories": own for name, own in resources.yields(source).items()},
    }
    for name, part in parts.items():
        if len(source.resources) + len(rows) + len(part) <= MOST_HOUSE_RULES:
            rows += part
        else:
            cause = f"Rules past the {MOST_HOUSE_RULES:,} rows of House rules"
            source.losses.add_major(cause, f"{name} ({len(part):,} rows)")
    return rows


def _note_lost_rules_of_players(source: Source) -> None:
    losses, named = source.losses, source.attachments.named
    if (earners := source.players_with_step("EndTurnDelegate")) is not None:
        idle = (name for player, name in source.players.items() if player not in earners)
        losses.add_major("Players with no income in TripleA, who have it here", *idle)
    for each in named(RULES):
        if key(each.name) == "rulesattachment":
            anywhere = "placementAnyTerritory"
            if each.options.is_true(anywhere):
                losses.add_major("Players who need no factory, but do here", each.target)
            others = each.options.other_names(anywhere)
            losses.add_minor("Options of players", *(f"{name} of {each.target}" for name in others))
    for each in named(PLAYER):
        others = each.options.other_names(capitals.NEEDED)
        losses.add_minor("Options of players", *(f"{name} of {each.target}" for name in others))
    for each in named("tech"):
        known = (option.name for option in each.options.given if option.value.lower() == "true")
        losses.add("Technology at the start", *(f"{name} of {each.target}" for name in known))


def _note_lost_triggers(source: Source) -> None:
    losses = source.losses
    for each in source.attachments.named(TRIGGER) if source.is_on("Use Triggers") else ():
        if each.options.all("frontier", "productionRule"):
            losses.add_major("Triggers that change the price list of", each.target)
        if each.options.all("placement", "purchase"):
            losses.add_major("Triggers that give units to", each.target)
        if {"production", "resources", "capital"} & {*each.options.parts("territoryProperty")}:
            places = each.options.parts("territories")
            losses.add_major("Triggers that change the income or capital of", *places)
        if _BUILDING_OPTIONS & {*each.options.parts("unitProperty")}:
            units = each.options.parts("unitType")
            losses.add_major("Triggers that change the build limit or output of", *units)


def _note_lost_rules_of_units(source: Source, units: Mapping[str, Record]) -> None:
    complexes = {unit for unit, row in units.items() if row["Kind"] == COMPLEX}
    for unit, options in source.attachments.of(UNIT).items():
        if unit not in units:
            continue
        name, is_complex = source.units[unit], unit in complexes
        # Each requiresUnits is enough by itself. One for each complex is Warchest's own rule.
        needs = {option.value for option in options.all("requiresUnits")}
        if needs and (is_complex or needs != complexes):
            source.losses.add_major(_PLACEMENT, name)
        if is_complex and options.all("whenCapturedChangesInto"):
            source.losses.add_major("Factories that change when captured", name)
        if is_complex and options.all(*_DESTROYED) and source.is_on(_DESTROYING_ON):
            source.losses.add_major("Factories that can be destroyed when captured", name)
        if not is_complex and options.is_true("isConstruction"):
            source.losses.add_major("Constructions, which need a factory's room here", name)
        for cause, names in _LOST_OPTIONS.items():
            if any(option.value.strip() not in ("", "0", "-1") for option in options.all(*names)):
                source.losses.add_major(cause, name)


def _note_special_factories(source: Source, units: Mapping[str, Record]) -> None:
    """List the factories on the board that some unit cannot use, as a tank cannot a barracks."""
    attached = source.attachments.of(UNIT)
    needs = [
        {*options.parts("requiresUnits")}
        for unit, options in attached.items()
        if unit in units and units[unit].get("Move") and options.all("requiresUnits")
    ]
    placements = source.root.all("initialize/unitInitialize/unitPlacement")
    for unit, nodes in grouped(placements, lambda node: node["unitType"]).items():
        if unit in units and units[unit]["Kind"] == COMPLEX and any(unit not in n for n in needs):
            places = counted(len({node["territory"] for node in nodes}), "place")
            cause = "Factories that make only some units, and any here"
            source.losses.add_major(cause, f"{source.units[unit]} in {places}")
