"""Sea zones: hostile warships that block new ships, and carriers that have room for planes."""

from collections import Counter
from collections.abc import Iterator

from warchest_rules.collect import grouped
from warchest_rules.engine.turn import Turn
from warchest_rules.mechanics.price_list import PriceList
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import total
from warchest_rules.text.names import Names
from warchest_rules.text.wording import counted, listed, summed

from .entries import Deck, FreeDeck, Ships, UnitOrder
from .tables import PriceRow, Rulings, is_called_transport

HOSTILE_SEA = Rule(
    "hostile-sea",
    Level.BREACH,
    "{row.where} holds hostile warships ({ships}). {fix}",
    why="New ships cannot be placed among the warships of another side. Transports do not "
    "count: see the column Transport on Prices. The referee records warships with ships events, "
    "turn by turn.",
    example="Germany places a destroyer in the North Sea, where Britain has one.",
)
SEA_MAY_BE_HOSTILE = Rule(
    "sea-may-be-hostile",
    Level.WARNING,
    "{enemy} placed warships in {row.where} earlier this round, so this is legal only if they "
    "were sunk. Record how many are left in a ships event (Qty 0 if none).",
    why="Warchest does not see naval combat, so only a ships event blocks a sea zone.",
    example="Germany and then Britain both place destroyers in the North Sea.",
)
DECK_ON_TRUST = Rule(
    "deck-on-trust",
    Level.NOTE,
    "Counted on trust: {row.nation} has {places} in {row.where}.",
    why="Warchest does not see the ships on the board, so it takes the player's word for a deck "
    "order. To overrule it, the referee records a free deck event, with Qty 0 if there is no room.",
    example="Japan has a carrier with one empty place, and places a new fighter on it.",
)
DECK_REPLACED = Rule(
    "deck-replaced",
    Level.NOTE,
    "The referee has recorded {places} for {row.nation} in {row.where}, which replaces the "
    "{ordered} in its deck orders.",
    why="A nation's free deck event replaces its deck orders for that sea zone and turn.",
    example="Japan's deck order says 2, and the referee's free deck event says 1.",
)


class Seas:
    """The warships and carriers of all nations during one turn."""

    def __init__(self, turn: Turn[Rulings], prices: PriceList[PriceRow]) -> None:
        self._turn = turn
        self._ships = [event for event in turn.events(Ships) if _is_warship(event, prices)]
        self._launched: dict[str, dict[str, None]] = {}
        self._decks: Counter[tuple[str, str, str | None]] = Counter()
        """Empty places by sea zone, owner, and the only turn in which they count (if any)."""
        for event in turn.events(FreeDeck):
            self._decks[event.where, event.nation, event.during] += event.places

    def reported_decks(self, nation: str, sea: str) -> list[FreeDeck]:
        """Return the free deck events for a nation's own carriers that apply in its turn."""
        own = (e for e in self._turn.events(FreeDeck) if (e.nation, e.where) == (nation, sea))
        return [event for event in own if event.during in (None, nation)]

    def count_deck_orders(self, nation: str) -> list[Finding]:
        """Count a nation's deck orders where no event replaces them, and return their notes.

        The places count only in the nation's own turn, so no ally's verdict shows the secret order.
        """
        notes: list[Finding] = []
        for sea, orders in grouped(self._turn.orders_of(nation, Deck), lambda o: o.where).items():
            if not (events := self.reported_decks(nation, sea)):
                self._decks[sea, nation, nation] = total(orders)
                notes += (DECK_ON_TRUST.on(o, "Qty", places=_places(o.qty)) for o in orders)
            elif (recorded := sum(event.places for event in events)) != total(orders):
                values = {"places": _places(recorded), "ordered": total(orders)}
                notes += (DECK_REPLACED.on(order, "Qty", **values) for order in orders)
        return notes

    def blockers(self, nation: str, sea: str) -> list[Ships]:
        """Return the ships events that close a sea zone to a nation's new ships."""
        return [event for event in self._hostile_reports(nation, sea) if event.qty]

    def check_open(self, order: UnitOrder, sea: str, fix: str) -> Iterator[Finding]:
        if blockers := self.blockers(order.nation, sea):
            ships = listed(f"{event.nation}: {event.qty} {event.unit}" for event in blockers)
            yield HOSTILE_SEA.on(order, "Where", ships=ships, fix=fix)
            return
        reported = {event.nation for event in self._hostile_reports(order.nation, sea)}
        for other in self._launched.get(sea, ()):
            if other not in reported and not self._turn.sides.allied(order.nation, other):
                yield SEA_MAY_BE_HOSTILE.on(order, "Where", enemy=other)

    def launch(self, nation: str, sea: str, ship: PriceRow, qty: int) -> None:
        """Note new ships, which may carry planes and may block the nations that play later."""
        self._decks[sea, nation, None] += (ship.deck or 0) * qty
        if not ship.is_transport:
            self._launched.setdefault(sea, {})[nation] = None

    def deck_space(self, nation: str) -> dict[str, int]:
        """Return the empty carrier places that a nation may use, in each sea zone that has any."""
        seas = dict.fromkeys(sea for sea, _, _ in self._decks)
        space = {s: sum(self._decks[key] for key in self._open_decks(nation, s)) for s in seas}
        return {sea: places for sea, places in space.items() if places}

    def deck_working(self, nation: str, sea: str, new: int) -> str:
        """Return the working of the empty places. `new` of them are on new carriers."""
        own = "from free deck events" if self.reported_decks(nation, sea) else "on trust"
        parts = Counter({"on new carriers": new, own: -new})
        for key in self._open_decks(nation, sea):
            source = own if key[1] == nation else f"on {key[1]}'s carriers"
            parts[source] += self._decks[key]
        return summed(parts)

    def land_planes(self, nation: str, sea: str, planes: int) -> None:
        for key in self._open_decks(nation, sea):
            taken = min(planes, self._decks[key])
            self._decks[key] -= taken
            planes -= taken

    def _open_decks(self, nation: str, sea: str) -> list[tuple[str, str, str | None]]:
        """Return the keys of the decks that a nation may use: its own first, then its allies'."""
        turn, owners = self._turn, [nation]
        if turn.rulings.allied_carriers:
            others = (other for other in turn.treasury.nations if other != nation)
            owners += [other for other in others if turn.sides.allied(nation, other)]
        return [(sea, owner, during) for owner in owners for during in (nation, None)]

    def _hostile_reports(self, nation: str, sea: str) -> list[Ships]:
        there = (e for e in self._ships if e.where == sea and e.during in (None, nation))
        return [event for event in there if not self._turn.sides.allied(nation, event.nation)]


def _is_warship(event: Ships, prices: PriceList[PriceRow]) -> bool:
    """Return True unless the ships are transports. An event may name Transport without a price."""
    rows = (prices.nearest(name, event.turn) for name in prices)
    ships = {row.name: row for row in rows if row.kind == "sea"}
    if name := Names(ships).find(event.unit):
        return not ships[name].is_transport
    return not is_called_transport(event.unit)


def _places(number: int) -> str:
    return counted(number, "empty carrier place")
