"""The end of the turn: placing what was bought, and collecting income for the next turn."""

from collections import Counter
from collections.abc import Mapping, Sequence

from warchest_rules.engine.treasury import Income
from warchest_rules.mechanics.price_list import in_words
from warchest_rules.model.findings import Level, Rule
from warchest_rules.model.happenings import Deed
from warchest_rules.text.wording import listed, summed

from .entries import Buy
from .purchase import Purchase
from .room import Lot, Room, lots
from .tables import CREDITS
from .turn import NationTurn

PURCHASE_FORFEIT = Rule(
    "purchase-forfeit",
    Level.WARNING,
    "{row.nation} lost {fallen} on this turn, so {outcome} are not refunded.",
    why="What was bought for a territory is lost if the territory falls on that turn, even if it "
    "is retaken, and so is every purchase if an enemy captures the capital. Ships are lost if "
    "every one of the nation's complexes beside their sea zone falls or, where they count toward "
    "the cap, if the others lack room. If the referee waives this, the purchase is placed.",
    example="Russia buys four infantry for Karelia, and Germany captures Karelia.",
)


def place(turn: NationTurn, purchases: Sequence[Purchase], room: Room) -> None:
    """Put the new units and complexes on the board, unless they are forfeit."""
    forfeited, is_waived = {}, turn.results.is_waived(turn.nation, PURCHASE_FORFEIT)
    homeless = _ships_without_room(turn, room)
    to_lose, bought = homeless.copy(), lots(room.ships)
    for order, sources, cost in purchases:
        lot, lost = (order.where, order.unit), 0
        if fallen := _fallen(turn, sources):
            lost = order.qty
            outcome = f"this purchase is forfeit: no {order.unit} is placed, and its "
            outcome += in_words(cost)
        elif homeless[lot]:
            lost, fallen = min(order.qty, to_lose[lot]), listed(sorted(turn.lost & {*room.caps}))
            to_lose[lot] -= lost
            outcome = (
                f"its other complexes lack room for {homeless[lot]} of the {bought[lot]} "
                f"{order.unit} bought for {order.where}: those are forfeit, and their "
                f"{in_words(_part(cost, homeless[lot], order))}"
            )
        if fallen:
            turn.report([PURCHASE_FORFEIT.on(order, "Where", fallen=fallen, outcome=outcome)])
        if lost and not is_waived:
            row, paid = order.origin and order.origin.row, _part(cost, lost, order)
            forfeited[f"for {lost} {order.unit} in {order.where} (row {row})"] = paid[CREDITS]
            for resource, amount in paid.items():
                turn.results.happened(
                    Deed.FORFEITED, turn.nation, resource, amount, order.where, is_secret=True
                )
        _put(turn, order, order.qty if is_waived else order.qty - lost)
    working = summed(forfeited) if forfeited else "no purchase was lost with its territory"
    turn.figure(f"{CREDITS} forfeited", sum(forfeited.values()), None, working)


def _fallen(turn: NationTurn, sources: Sequence[str]) -> str:
    """Return the land whose fall forfeits the whole of a purchase, or nothing if there is none."""
    if turn.capital_captors:
        return f"its capital, {turn.board.capitals[turn.nation].name},"
    return listed(sources) if turn.lost.issuperset(sources) else ""


def _ships_without_room(turn: NationTurn, room: Room) -> Counter[Lot]:
    """Return the ships that count toward the cap, and that needed a complex which has fallen."""
    if not (room.ships and turn.lost):
        return Counter()
    built = room.fitting(lots(room.ships))
    return built - room.fitting(built, without=turn.lost)


def _part(cost: Mapping[str, int], qty: int, order: Buy) -> dict[str, int]:
    """Return the cost of `qty` units, given that of a whole order."""
    return {resource: amount // order.qty * qty for resource, amount in cost.items()}


def _put(turn: NationTurn, order: Buy, qty: int) -> None:
    if not qty:
        return
    turn.results.happened(Deed.RECEIVED, turn.nation, order.unit, qty, order.where)
    if (unit := turn.units[order.unit]).kind == "complex":
        turn.board.territories[order.where].build(unit.capacity)
    else:
        turn.add(order.where, order.unit, qty, "bought")


def collect_income(turn: NationTurn) -> None:
    """Count the values of the nation's land, if that includes its capital."""
    if turn.board.holds_capital(turn.nation):
        sources = {f"from {land.name}": land.value for land in turn.board.held_by(turn.nation)}
        turn.collect_income(turn.nation, Income(CREDITS, sources))
    else:
        capital = turn.board.capitals[turn.nation].name
        turn.collect_no_income(turn.nation, f"{turn.nation} does not hold its capital, {capital}")
