"""The short names that players use for units, such as INF and CV."""

from collections.abc import Collection, Iterator

from warchest_rules.text.names import Names, OtherForms, plain, words_of

_FULL_NAMES = {
    "INF": ("infantry",),
    "MIL": ("militia",),
    "GARR": ("garrison",),
    "GAR": ("garrison",),
    "MOT": ("motorized", "motorised", "motorized infantry", "motorised infantry"),
    "MTN": ("mountain", "mountain infantry"),
    "MAR": ("marine",),
    "PARA": ("paratroop", "paratrooper", "parachute"),
    "TERR": ("territorial",),
    "ENG": ("engineer",),
    "CAV": ("cavalry",),
    "ARM": ("armor", "armored"),
    "MECH": ("mechanized", "mechanised", "mechanized infantry", "mechanised infantry"),
    "ART": ("artillery",),
    "HQ": ("headquarters",),
    "FTR": ("fighter",),
    "LND": ("bomber", "land bomber"),
    "NAV": ("naval air", "naval bomber"),
    "ATR": ("air transport",),
    "CVP": ("carrier plane",),
    "CV": ("carrier", "aircraft carrier", "fleet carrier"),
    "CVL": ("light carrier",),
    "BB": ("battleship",),
    "CA": ("cruiser", "heavy cruiser"),
    "CL": ("light cruiser",),
    "SUB": ("submarine",),
    "TRS": ("transport", "naval transport"),
    "AMPH": ("amphibious", "amphibious transport"),
    "CONV": ("convoy", "convoy point"),
    "CP": ("convoy", "convoy point"),
    "O-chit": ("offensive chit",),
}
_KNOWN = {plain(name) for names in _FULL_NAMES.values() for name in names}


def short_names(units: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield each unit with its short names. One that fits several units is yielded for each.

    Units such as Light fighter and Heavy fighter both get FTR, so that a message can name them.
    A lone one does not, since that would be a guess.
    """
    others = {u: set(map(plain, words_of(u).split())) for u in units if plain(u) not in _KNOWN}
    for short, names in _FULL_NAMES.items():
        keys = set(map(plain, names))
        meant = [unit for unit in units if plain(unit) in keys]
        alike = [unit for unit, words in others.items() if words & keys]
        yield from ((unit, short) for unit in meant or (alike if len(alike) > 1 else ()))


def short_names_except(taken: Names) -> OtherForms:
    """Return the short names, without those that mean something else, such as a class."""
    return OtherForms(
        lambda units: (pair for pair in short_names(units) if not taken.find(pair[1]))
    )


SHORT_NAMES = OtherForms(short_names)
