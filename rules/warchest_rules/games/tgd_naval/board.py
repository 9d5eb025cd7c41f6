"""The position: the nations, ports and ships, with what each holds."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

from warchest_rules.engine.results import Results
from warchest_rules.engine.tally import Tallies
from warchest_rules.mechanics.ownership import Place
from warchest_rules.model.columns import Row
from warchest_rules.model.findings import UNKNOWN_NAME, missing
from warchest_rules.model.records import Entry, Event, Order
from warchest_rules.text.names import Names, fold
from warchest_rules.text.wording import quoted

from . import assets, numbers
from .assets import Asset, Holdings, Vessel
from .fleet import Fleet, Ship
from .fog.known_names import KnownNames
from .fog.namesakes import Namesake, Tags, check_shared, free_name, free_ship_name, meant_by
from .intelligence_targets import Offices


@dataclass(eq=False)
class Country:
    """A nation, with its income before industries and what it holds."""

    name: str
    income: int
    in_rulebook: str | None
    """The rulebook's name for it. None for a nation of the group's own."""
    holdings: Holdings = field(default_factory=Tallies)


@dataclass(eq=False)
class Port(Place):
    """A port, with its capacity and its works."""

    owner: str
    founder: str
    """Whose it is by right."""
    is_new: bool = False
    """Whether it was built in play, so that fog of war hides it."""
    holdings: Holdings = field(default_factory=Tallies)

    def places_in(self, base: Asset) -> int:
        return self.holdings[base, None] * numbers.BASE_CAPACITY


Named = TypeVar("Named", Port, Ship)


@dataclass(frozen=True)
class Stock:
    """The count of one asset that a nation, a port or a ship holds at one place or battery."""

    holder: Country | Port | Ship
    asset: Asset
    detail: str | None = None

    @property
    def count(self) -> int:
        return self.holder.holdings[self.asset, self.detail]

    def add(self, change: int, cause: str) -> None:
        self.holder.holdings.add((self.asset, self.detail), change, cause)


class Board:
    """Everything that one turn leaves to the next, and the look-ups of names in it."""

    def __init__(self, countries: Iterable[Country], results: Results) -> None:
        self.results = results
        self.countries = {country.name: country for country in countries}
        self.playing = {c.in_rulebook: c.name for c in self.countries.values() if c.in_rulebook}
        """The workbook's name for each of the rulebook's nations that plays."""
        self.offices = Offices(self.countries)
        self.ports: dict[str, Port] = {}
        self.fleet = Fleet()
        self.at_war, self.cause_of_war = False, ""
        self.tags, self.is_handout = Tags(self.countries), False
        """`is_handout` says that the names are one nation's own, as they are in the fog."""
        self.fog_has_lifted = False
        self.known: dict[str | None, KnownNames] = {}
        """With fog of war: what each nation of a master knows of, and under None the public."""
        self.named: dict[Entry, dict[str, Port | Ship]] = {}
        """What the cells of each event and gift have named, by header."""
        self.concerned: dict[Entry, set[str]] = {}
        """Whose convoys or ship an event has taken away."""
        self._port_names = Names()
        self._spellings: dict[tuple[str, str], str] = {}
        self._public = {"port": Names(), "ship": Names()}
        self._published: Counter[str] = Counter()

    def set_war(self, at_war: bool, cause: str) -> None:
        if at_war != self.at_war:
            self.at_war, self.cause_of_war = at_war, cause

    def add_port(self, port: Port, capacities: Iterable[tuple[int, str]]) -> None:
        """Add a port, with each capacity and its cause. Holdings at that place take its name."""
        given = port.name
        if self.known:
            port.name = free_name(given, port.founder, self._port_names.find)
        self._port_names.add(name := port.name)
        self.ports[name] = port
        for asset, (places, cause) in zip(assets.CAPACITIES, capacities, strict=True):
            Stock(port, asset).add(places, cause)
        for nation, country in self.countries.items():
            if known := self.known.get(nation):
                if port.founder not in known.sight.friends:
                    continue
                known.ports.add(name, given)
            if (old := self._spellings.get((nation, fold(given)), name)) != name:
                for asset, _ in [key for key in country.holdings if key[1] == old]:
                    for cause, change in country.holdings.remove((asset, old)).causes.items():
                        country.holdings.add((asset, name), change, cause)

    def add_ship(self, ship: Ship) -> None:
        """Add a new ship or run. If it has a hidden namesake, its name gets a tag."""
        given = ship.name
        if self.known:
            ship.name = free_ship_name(ship, given, self.fleet)
            ship.tag = ship.name.removesuffix(given)
        self.fleet.add(ship)
        for known in self.known.values():
            if ship.owner in known.sight.friends:
                known.ships.add(ship, given)

    def add_run(self, vessel: Vessel, owner: str, port: str, count: int, turn: int | None) -> Ship:
        """Add ships that are named for their nation and type, with the next numbers it sees."""
        stem, known = f"{owner} {vessel.type}", self.known.get(owner)
        first = (known.ships.seen if known else self.fleet).next_number(stem)
        run = Ship.new(vessel, f"{stem} {first}", owner, port, turn)
        run.count = count
        self.add_ship(run)
        return run

    def open_turn(self) -> None:
        """Make the names of ports and ships public, so that hints may suggest them.

        Also forget the spellings of places where nothing is held, as an opening position would.
        """
        self._spellings = {
            (nation, fold(place)): place
            for nation, country in self.countries.items()
            for (_, place), count in country.holdings.items()
            if place and count
        }
        for what, names in (("port", self.ports), ("ship", self.fleet.names())):
            for name in islice(names, self._published[what], None):
                self._public[what].add(name)
            self._published[what] = len(names)

    def stock(self, nation: str, asset: Asset, where: str | None = None) -> Stock:
        return Stock(self.countries[nation], asset, where)

    def spelling(self, nation: str, typed: str) -> str:
        """Return a nation's first spelling of a name that no sheet lists, such as a front's."""
        known = self.known.get(nation)
        port = (known.ports if known else self._port_names).exactly(typed)
        return port or self._spellings.setdefault((nation, fold(typed)), typed)

    def find_port(self, row: Row, typed: str) -> Port | None:
        """Return the port that a row means. An order can mean only one that its nation knows of."""
        if known := self._known_to(row):
            return self.ports.get(known.ports.find(typed) or "")
        meant = meant_by(row, typed, self._ports_called(row, typed), self.tags)
        return self.ports.get(self._port_names.find(meant) or "")

    def find_ship(self, row: Row, typed: str) -> Ship | None:
        """Return the ship that a row means. An order can mean only one that its nation knows of."""
        if known := self._known_to(row):
            return known.ships.find(typed, self.fleet)
        return self.fleet.find(meant_by(row, typed, self._ships_called(row, typed), self.tags))

    def is_known(self, nation: str, ship: Ship) -> bool:
        return nation not in self.known or bool(self.known[nation].ships.called(ship.name))

    def port(self, row: Row, column: str, typed: str | None) -> Port | None:
        """Return the port that a cell names. If there is none, report that."""
        if typed and (port := self.find_port(row, typed)):
            return self.note_named(row, column, typed, port)
        self.report_unknown(row, column, typed, "port")
        return None

    def ship(self, row: Row, column: str, typed: str | None) -> Ship | None:
        """Return the ship that a cell names. If there is none, report that."""
        if typed and (ship := self.find_ship(row, typed)):
            return self.note_named(row, column, typed, ship)
        self.report_unknown(row, column, typed, "ship")
        return None

    def note_named(self, row: Row, column: str, typed: str, thing: Named) -> Named:
        """Note what an event or a gift names, and warn if a row could mean a namesake."""
        if isinstance(row, Event) or (isinstance(row, Order) and row.addressee):
            self.named.setdefault(row, {})[column] = thing
        is_port = isinstance(thing, Port)
        alike = self._ports_called(row, typed) if is_port else self._ships_called(row, typed)
        self.results.report(check_shared(row, column, typed, alike, is_port, self.tags))
        return thing

    def hint(self, row: Row, typed: str, what: str, otherwise: str) -> str:
        """Return a suggestion among the names of ports, or of ships, that a row may know."""
        names = self._public[what]
        if known := self._known_to(row):
            names = known.ports.hints if what == "port" else known.ships.hints
        return names.hint(typed, otherwise)

    def report_unknown(self, row: Row, column: str, typed: str | None, what: str) -> None:
        if typed is None:
            finding = missing(row, column, f"Name the {what}.")
        else:
            hint = self.hint(row, typed, what, f"See the {what.capitalize()}s sheet.")
            finding = UNKNOWN_NAME.on(row, column, what=what, typed=quoted(typed), hint=hint)
        self.results.report([finding])

    def _known_to(self, row: Row) -> KnownNames | None:
        return self.known.get(row.nation) if isinstance(row, Order) else None

    def _ports_called(self, row: Row, typed: str) -> list[Namesake]:
        found = map(self._port_names.find, self._forms(row, typed, self._port_names.find))
        ports = (self.ports[name] for name in found if name)
        return [Namesake(port.name, port.founder, port.owner) for port in ports]

    def _ships_called(self, row: Row, typed: str) -> list[Namesake]:
        """An order must mean the same in a handout, which knows a first owner only from a tag."""
        found = filter(None, map(self.fleet.locate, self._forms(row, typed, self.fleet.locate)))
        return [
            Namesake(
                run.sister(steps),
                run.founder if run.tag or isinstance(row, Event) else run.owner,
                run.owner,
            )
            for run, steps in found
        ]

    def _forms(self, row: Row, typed: str, exists: Callable[[str], object]) -> Iterable[str]:
        """Return the names that the referee's event may mean, or an order once the fog has lifted.

        Any other row means what it says.
        """
        is_open = (
            not self.is_handout
            if isinstance(row, Event)
            else isinstance(row, Order) and self.fog_has_lifted
        )
        return self.tags.forms(typed, exists) if is_open else ()
