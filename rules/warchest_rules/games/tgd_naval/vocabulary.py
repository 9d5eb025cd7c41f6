"""The names of purchases, holdings and ship types, with the rulebook's other wordings of them."""

import re
from collections.abc import Iterator
from itertools import product

from warchest_rules.model.records import HOLDING, Nation, Setup
from warchest_rules.text.countries import other_names
from warchest_rules.text.names import Names, OtherForms, plain, words_of

from . import assets, numbers, tables
from .entries import AIRCRAFT_NAMES
from .intelligence_targets import Offices
from .purchases import LISTS, PURCHASES

_NUMBER = re.compile(r"\(?(\d+) ?[.)]")
_NEEDLESS = re.compile(r"^(?:add|build|buy|create)\b|\b(?:an?|the|new|and)\b")

_HOLDING_OF = {name: p.gives.name for name, p in PURCHASES.items() if p.gives and not p.uses}
_ALSO_CALLED = {
    "Construction": ("One turn construction on a building ship", "Construction on a building ship"),
    "Take out of mothballs": ("Ship out of mothballs",),
    "Fire control": ("Fire control to a ship's battery",),
    "Elevate guns": ("Elevate guns on a pre-dreadnought or armored cruiser",),
    "Deactivate ship": ("Deactivate",),
    "Repair areas 2-4": ("Repair area 2", "Repair area 3", "Repair area 4"),
    "Repair hull": ("Repair area 5", "Repair area 6"),
    "Add light capacity": ("Light ship capacity", "Additional light ship capacity"),
    "Convert capacity": ("Convert light ship capacity to capital ship capacity",),
    "Submarine minelaying": ("Minelaying capability to submarine",),
    "Cruiser minelaying": (
        "Minelaying capability to light cruiser",
        "Minelaying capability to scout cruiser",
    ),
    "Amphibious division": (
        "Amphibious assault division",
        "Infantry to amphibious assault division",
    ),
    "Naval codes": ("Changed naval codes", "Improved naval codes"),
}
# The rulebook's remarks in brackets. Any other may change the meaning, as in Repair hull (area 1).
_BRACKETS = {
    "Take out of mothballs": "ships may be put into mothballs, gaining the player 1 crew, "
    "at no charge",
    "Fire control": "all guns of one size",
    "Deactivate ship": "gain one crew and dismount guns for shore defense",
    "Repair primary guns": "area 1",
    "Repair hull": "areas 5, 6",
    "Coastal guns": "random types depending on what is found in storage",
    "Offensive minefield": "requires minelaying mission to place",
    "Submarine base": "capacity 3",
    "Seaplane base": "capacity 3",
    "Land aircraft base": "capacity 3",
    "Mine warfare ship": "light ship, may either lay mines or mine sweep each turn",
    "Torpedo boat flotilla": "counts as light ship for basing",
    "Sub chaser flotilla": "counts as light ship for basing",
    "Naval crew": "also at no cost convert 5 crew to one infantry division",
    "Spy ring": "enemy port, front, straits, or admiralty, war department or government",
    "Counter-intelligence": "friendly port, front, straits, admiralty, war department or "
    "government",
    "Direction finding team": "choose location",
    "Radio counter-measures": "jamming, silence, faked transmissions",
    "Sabotage team": "enemy port, front, straits, or admiralty or government",
    "Industry": "costs six, gain additional RP each turn starting next turn",
    "Naval academy": "costs five, gain one crew each turn",
    "Minor port": "costs five, starts with 1 light ship capacity",
    "Convoy to Russia": "wartime only, if it gets through Russian gains 5 infantry divisions",
    "Convoy to Turkey": "wartime only, if it gets through Turkey gains 2 infantry divisions",
}


def fixed_names(setup: Setup) -> dict[str, Names]:
    return {
        tables.PURCHASE: purchase_names(),
        HOLDING: _holdings(),
        tables.AIRCRAFT: Names(AIRCRAFT_NAMES),
        tables.SHIP_TYPE: ship_types(),
        tables.OFFICE: Offices(nation.name for nation in setup.rows(Nation)).names,
    }


def ship_types() -> Names:
    names = Names()
    for code, meaning in numbers.SHIP_TYPES.items():
        names.add(code, *_spellings(meaning), meaning.replace("armored", "armoured"))
    return names


def purchase_names() -> Names:
    names = Names((), _PURCHASE_FORMS)
    for purchase in PURCHASES.values():
        names.add(purchase.name, *_spellings(purchase.name, purchase.wording))
    return names


def _holdings() -> Names:
    states = (*assets.SHIP_STATES, assets.TURNS_LEFT, assets.WAR)
    names = Names([*assets.ASSETS, *assets.VESSELS, *states], _HOLDING_FORMS)
    names.add(assets.INFANTRY.name, "Infantry")
    for asset in assets.ASSETS.values():
        names.add(asset.name, *_spellings(asset.name, asset.figure))
    for purchase, holding in _HOLDING_OF.items():
        names.add(holding, *_spellings(purchase, PURCHASES[purchase].wording))
    return names


def _spellings(*names: str) -> list[str]:
    """Return the names with and without their punctuation."""
    return [*names, *(name.replace("-", " ").replace(",", "") for name in names)]


def _purchase_forms(_: object) -> Iterator[tuple[str, str]]:
    """Yield each purchase with each of its wordings, with and without its number and bracket."""
    for number, purchase in (each for purchases in LISTS for each in enumerate(purchases, 1)):
        names = [purchase.name, purchase.wording, *_ALSO_CALLED.get(purchase.name, ())]
        if purchase.recipient:
            for _, form in other_names([purchase.recipient]):
                names += [f"Convoy to {form}", f"{form} convoy"]
        bracket = _BRACKETS.get(purchase.name, "")
        for words in product(("", f"{number}."), names, {"", bracket, bracket.partition(", ")[0]}):
            yield purchase.name, " ".join(words)


def _holding_forms(names: object) -> Iterator[tuple[str, str]]:
    return ((_HOLDING_OF[p], form) for p, form in _purchase_forms(names) if p in _HOLDING_OF)


def _key(text: str) -> str:
    """Return the key of a wording. `4.` and `4)` are list numbers, but `4` may be a quantity."""
    match = _NUMBER.match(text := text.strip())
    number, rest = (f"#{match[1]}", text[match.end() :]) if match else ("", text)
    return number + plain(_NEEDLESS.sub("", words_of(rest)))


_PURCHASE_FORMS = OtherForms(_purchase_forms, _key)
_HOLDING_FORMS = OtherForms(_holding_forms, _key)
