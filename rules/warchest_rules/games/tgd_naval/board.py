"""The position: the nations, ports and ships, with what each holds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from warchest_rules.engine.results import Results
from warchest_rules.engine.tally import Tallies
from warchest_rules.mechanics.ownership import Place
from warchest_rules.model.columns import Row
from warchest_rules.model.findings import UNKNOWN_NAME, missing
from warchest_rules.text.names import Names, fold
from warchest_rules.text.wording import quoted

from . import assets, numbers
from .assets import Asset, Holdings
from .fleet import Fleet, Ship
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
    holdings: Holdings = field(default_factory=Tallies)

    def places_in(self, base: Asset) -> int:
        return self.holdings[base, None] * numbers.BASE_CAPACITY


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
        self._port_names = Names()
        self._spellings: dict[tuple[str, str], str] = {}
        self._public = {"port": Names(), "ship": Names()}
        self._published: Counter[str] = Counter()

    def set_war(self, at_war: bool, cause: str) -> None:
        if at_war != self.at_war:
            self.at_war, self.cause_of_war = at_war, cause

    def add_port(self, name: str, controller: str, capacities: Iterable[tuple[int, str]]) -> None:
        """Add a port, with each capacity and its cause. Holdings at that place take its name."""
        self._port_names.add(name)
        self.ports[name] = port = Port(name, controller)
        for asset, (places, cause) in zip(assets.CAPACITIES, capacities, strict=True):
            Stock(port, asset).add(places, cause)
        for nation, country in self.countries.items():
            if (old := self._spellings.get((nation, fold(name)), name)) != name:
                for asset, _ in [key for key in country.holdings if key[1] == old]:
                    for cause, change in country.holdings.remove((asset, old)).causes.items():
                        country.holdings.add((asset, name), change, cause)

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
        port = self._port_names.exactly(typed)
        return port or self._spellings.setdefault((nation, fold(typed)), typed)

    def find_port(self, typed: str) -> Port | None:
        return self.ports.get(self._port_names.find(typed) or "")

    def port(self, row: Row, column: str, typed: str | None) -> Port | None:
        """Return the port that a cell names. If there is none, report that."""
        if (port := self.find_port(typed) if typed else None) is None:
            self.report_unknown(row, column, typed, "port")
        return port

    def ship(self, row: Row, column: str, typed: str | None) -> Ship | None:
        """Return the ship that a cell names. If there is none, report that."""
        if (ship := self.fleet.find(typed) if typed else None) is None:
            self.report_unknown(row, column, typed, "ship")
        return ship

    def hint(self, typed: str, what: str, otherwise: str) -> str:
        """Return a suggestion among the public names of the ports, or of the ships."""
        return self._public[what].hint(typed, otherwise)

    def report_unknown(self, row: Row, column: str, typed: str | None, what: str) -> None:
        if typed is None:
            finding = missing(row, column, f"Name the {what}.")
        else:
            hint = self.hint(typed, what, f"See the {what.capitalize()}s sheet.")
            finding = UNKNOWN_NAME.on(row, column, what=what, typed=quoted(typed), hint=hint)
        self.results.report([finding])
