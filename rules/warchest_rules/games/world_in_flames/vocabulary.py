"""The names of powers, places, classes and markers that rows may use."""

from collections.abc import Iterator

from warchest_rules.model.records import HOLDING, NATION, Nation, Setup
from warchest_rules.text.countries import other_names
from warchest_rules.text.names import Names, OtherForms, fold
from warchest_rules.text.synonyms import TERMS

from . import numbers
from .markers import COLOURS
from .pools import pool_items
from .short_names import SHORT_NAMES, short_names
from .tables import LOAN, PLACE, UNIT, NationRow, PriceRow

HOME = "home"
ELSEWHERE = "elsewhere"
_PLACES = (HOME, numbers.SIBERIA, ELSEWHERE)
_HOME_COUNTRY = OtherForms(lambda _: [(HOME, "home country"), (HOME, "homeland")])
NO_CLASS = "none"
PRODUCTION_POINTS = "production points"
FACTORIES = "factories"
INDUSTRY = (FACTORIES, "resources")
"""Their names as holdings and as figures."""
MARKERS = {f"{colour} markers": colour for colour in COLOURS}
"""The colours, by their names as holdings and as figures."""


def _is_one_of(nation: str, names: tuple[str, ...]) -> bool:
    return fold(nation) in map(fold, names)


def is_soviet(nation: str) -> bool:
    return _is_one_of(nation, numbers.SOVIET_NAMES)


def _other_names(nation: str) -> tuple[str, ...]:
    known = (numbers.COMMONWEALTH_NAMES, numbers.SOVIET_NAMES)
    return next((names for names in known if _is_one_of(nation, names)), ())


def home_country(nation: str) -> str:
    return numbers.COMMONWEALTH_HOME if _is_one_of(nation, numbers.COMMONWEALTH_NAMES) else nation


def places_for(nation: str) -> Names:
    """Return where a power can be attacked. Every name of its home country finds `HOME`."""
    own_name = OtherForms(lambda _: ((HOME, form) for _, form in other_names([nation])))
    places = Names(_PLACES, own_name, _HOME_COUNTRY)
    places.add(HOME, nation, home_country(nation), *_other_names(nation))
    return places


def powers(setup: Setup) -> dict[str, Names]:
    """Return the names of the powers, with those such as CW and Russia, and of the places."""
    nations = Names()
    for nation in setup.rows(Nation):
        nations.add(nation.name, *_other_names(nation.name))
    return {NATION: nations, PLACE: Names(_PLACES), LOAN: Names([numbers.RESOURCES])}


def geared_class(price: PriceRow) -> str | None:
    """Return a unit's class, or None if gearing does not limit it."""
    return None if fold(price.kind or NO_CLASS) == NO_CLASS else price.kind


def holdings(setup: Setup) -> dict[str, Names]:
    """Return the names for Holdings and adjust. A unit hides a class of the same name.

    Where no power has Factories, that word still finds a unit called Factory.
    """
    prices = setup.rows(PriceRow)
    classes = filter(None, map(geared_class, prices))
    units, in_pools = list(dict.fromkeys(price.name for price in prices)), pool_items(prices)

    def short_forms(_: object) -> Iterator[tuple[str, str]]:
        for unit, short in short_names(units):
            yield unit, short
            yield from (
                (item, w.pool.item(short)) for w, item in in_pools.items() if w.unit == unit
            )

    names = Names([*units, *classes, PRODUCTION_POINTS], TERMS, OtherForms(short_forms))
    has_industry = any(row.factories is not None for row in setup.rows(NationRow))
    for name in INDUSTRY:
        if has_industry or not names.find(name):
            names.add(name)
    for name, colour in MARKERS.items():
        names.add(name, colour)
    names.update(Names(in_pools.values()))
    return {HOLDING: names, UNIT: Names((), TERMS, SHORT_NAMES)}
