"""Reading TripleA's conditions, as far as an `income` rule can say them: places and turns."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from warchest.sheets.model.limits import MOST_TURNS
from warchest.triplea import board
from warchest.triplea.attachments import RULES, TERRITORY, TRIGGER, Named, Option, Options
from warchest.triplea.capitals import original_owners
from warchest.triplea.markup import boolean, key
from warchest.triplea.politics import players_with_allies
from warchest.triplea.source import Source

_DIRECT, _ALLIED = "directOwnershipTerritories", "alliedOwnershipTerritories"
_ROUNDS = ("rounds", "turns")
_NESTED = ("conditions", "trigger")
_UNDERSTOOD = (
    *(_DIRECT, _ALLIED, *_ROUNDS, *_NESTED),
    *("conditionType", "players", "switch", "gameProperty", "objectiveValue", "uses"),
    *("resource", "resourceCount", "notification"),
)
# What an option that no rule can say is about, by a part of its name.
_SUBJECTS = {
    "presence": "units in a place",
    "exclusion": "units in a place",
    "atwar": "war or peace",
    "relationship": "war or peace",
    "invert": "a condition that must fail",
    "techs": "technology",
    "when": "paid at another moment",
}
_RANGE = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}|\+))?")
_DEEPEST = 50


class InexactError(Exception):
    """No `income` rule says a condition exactly. The text says what it depends on."""


@dataclass(frozen=True)
class Terms:
    """When a player is paid: on these turns, if it holds all of `places`."""

    turns: frozenset[int]
    places: tuple[str, ...] = ()
    each: tuple[str, ...] = ()
    """If there are any, it is paid once for each of these that it holds too."""


class Conditions:
    """A game's conditions and objectives, and what triggers may change about them."""

    def __init__(self, source: Source) -> None:
        self.turns = range(source.first_turn, source.first_turn + MOST_TURNS)
        self._source = source
        self._by_name = {each.name: each for each in reversed(source.attachments.named(RULES))}
        self._seas = board.sea_zones(source)
        self._with_allies = players_with_allies(source)
        self._known: dict[tuple[str, str], Terms] = {}
        self._changed = set()
        for trigger in source.attachments.named(TRIGGER) if source.is_on("Use Triggers") else ():
            self._changed |= {*trigger.options.parts("playerAttachmentName", "activateTrigger")}
            self._changed |= {*trigger.options.parts("territoryProperty")} & {*board.ORIGINAL_OWNER}

    def terms(self, condition: Named, payee: str, depth: int = 0) -> Terms:
        """Return when a condition holds for the player who is paid, or raise InexactError."""
        options = condition.options
        if condition.name in self._changed:
            raise InexactError("changed by a trigger")
        for name in options.other_names(*_UNDERSTOOD):
            raise InexactError(next((s for p, s in _SUBJECTS.items() if p in key(name)), name))
        parts = [self._held(condition, payee, name) for name in (_DIRECT, _ALLIED)]
        if any(part.each for part in parts) and options.all(_DIRECT) and options.all(_ALLIED):
            raise InexactError("two lists of places")
        parts += self._nested(options, payee, depth)
        return Terms(
            self._turns(options).intersection(*(part.turns for part in parts)),
            tuple(dict.fromkeys(place for part in parts for place in part.places)),
            tuple(place for part in parts for place in part.each),
        )

    def _nested(self, options: Options, payee: str, depth: int) -> list[Terms]:
        """Return the terms of the conditions that a condition names. All must be needed."""
        names, kind = options.parts(*_NESTED), options.text("conditionType").upper() or "AND"
        if names and kind not in ("AND", str(len(names))) and (kind, len(names)) != ("OR", 1):
            raise InexactError("some of several conditions")
        for name in names:
            if name not in self._by_name or depth > _DEEPEST:
                raise InexactError("a condition that the file does not define")
            if (name, payee) not in self._known:
                terms = self.terms(self._by_name[name], payee, depth + 1)
                if terms.each:
                    raise InexactError("some of several places")
                self._known[name, payee] = terms
        return [self._known[name, payee] for name in names]

    def _turns(self, options: Options) -> frozenset[int]:
        """Return the turns that a condition's rounds, switch and property allow."""
        switches = [boolean(o.value, o.name, o.place) for o in options.all("switch")[-1:]]
        switches += [self._source.is_on(o.value) for o in options.all("gameProperty")[-1:]]
        if not all(switches):
            return frozenset()
        if not (rounds := options.text(*_ROUNDS)):
            return frozenset(self.turns)
        turns: set[int] = set()
        for part in rounds.split(":"):
            if not (found := _RANGE.fullmatch(part.strip())):
                raise InexactError("rounds that cannot be read")
            last = self.turns[-1] if found[2] == "+" else int(found[2] or found[1])
            turns.update(turn for turn in self.turns if int(found[1]) <= turn <= last)
        return frozenset(turns)

    def _held(self, condition: Named, payee: str, name: str) -> Terms:
        """Return the places of an ownership option, if the payee itself must hold them."""
        always = Terms(frozenset(self.turns))
        if not (given := condition.options.all(name)):
            return always
        if set(condition.options.parts("players") or [condition.target]) != {payee}:
            raise InexactError("other players' land")
        if name == _ALLIED and payee in self._with_allies:
            raise InexactError("allies' land")
        count, places = self._count_and_places(given[-1], payee)
        if self._seas.intersection(places):
            raise InexactError("sea zones")
        if not places or not all(place in self._source.places for place in places):
            raise InexactError("places that it does not name")
        if count == "each":
            return replace(always, each=places)
        needed = max(int(count), 1) if count else len(places)
        if needed < len(places):
            raise InexactError(f"{needed} of {len(places)} places")
        return replace(always, places=places) if needed == len(places) else Terms(frozenset())

    def _count_and_places(self, option: Option, player: str) -> tuple[str, tuple[str, ...]]:
        """Split a list of places from the count before it: a number, `each` or nothing."""
        names = option.value.split(":")
        count = names.pop(0) if len(names) > 1 and re.fullmatch("each|[0-9]{1,9}", names[0]) else ""
        is_original = names in (["original"], ["originalNoWater"])
        places = self._original(player, names[0] != "original") if is_original else names
        return count, tuple(dict.fromkeys(places))

    def _original(self, player: str, only_open_land: bool) -> Iterable[str]:
        """Return the places that a player originally owns."""
        if self._changed.intersection(board.ORIGINAL_OWNER):
            raise InexactError("changed by a trigger")
        own = [place for place, owner in original_owners(self._source).items() if owner == player]
        if not only_open_land:
            return own
        rules = (each for each in self._source.attachments.named(RULES) if each.target == player)
        if any(each.options.all("movementRestrictionTerritories") for each in rules):
            raise InexactError("limits on movement")
        attached = self._source.attachments.of(TERRITORY)
        land = (place for place in own if place not in self._seas)
        return [p for p in land if not attached.get(p, Options()).is_true(*board.IMPASSABLE)]
