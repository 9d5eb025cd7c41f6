"""Income, new crews from academies, and the routes along which RP may be transferred."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from warchest_rules.engine.transfers import settle_transfers
from warchest_rules.engine.treasury import Income
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.transfers import Expect, Transfer
from warchest_rules.text.wording import amounts, listed

from . import assets, numbers
from .board import Board
from .entries import Buy
from .turn import NavalTurn

NO_TRANSFER_ROUTE = Rule(
    "no-transfer-route",
    Level.BREACH,
    "{row.giver} may transfer RP to {receivers}, and not to {row.receiver}. {cure}",
    why="England gives to France, Greece and Spain, and France to Greece. Germany gives to "
    "Austria, Italy and Turkey, and Austria and Italy to Turkey. No route runs backward.",
    example="France transfers 1 RP to Spain.",
)
ROUTE_CROSSES_SIDES = Rule(
    "route-crosses-sides",
    Level.WARNING,
    "{row.giver} and {row.receiver} are not on the same side. The transfer is still allowed, "
    "so remove this row if it is a mistake.",
    why="The rulebook's routes name nations, so they stay open after a change of sides.",
    example="Italy has joined the Entente, and Germany still transfers to it.",
)
INDUSTRY_PAYS_BACK = Rule(
    "industry-pays-back",
    Level.NOTE,
    "An industry costs {price} and adds {gain} RP a turn from turn {first}{payback}.",
    why="An industry is worth its price only if the campaign lasts beyond that turn. The note "
    "is shown on the current turn, and on plans.",
    example="England buys an Industry for 6 RP on turn 1, and has earned them back on turn 7.",
)


def collect(turn: NavalTurn) -> None:
    """Pay the income and train crews. This turn's new industries and academies add nothing yet."""
    board = turn.board
    for nation, country in board.countries.items():
        extra = board.stock(nation, assets.INDUSTRY).count * numbers.RP_PER_INDUSTRY
        sources = {f"for {nation}": country.income, "from industries": extra}
        turn.collect_income(nation, Income(numbers.RP, sources))
    train_crews(board, 1)


def train_crews(board: Board, turns: int) -> None:
    for nation in board.countries:
        graduates = board.stock(nation, assets.ACADEMY).count * numbers.CREW_PER_ACADEMY
        board.stock(nation, assets.CREW).add(graduates * turns, "from academies")


def payback_note(turn: NavalTurn, order: Buy) -> Finding:
    """Return the note that says when a new industry will have paid for itself."""
    cost = {name: n for name, n in turn.price(order.nation, order.item).cost.items() if n}
    gain, payback = numbers.RP_PER_INDUSTRY, ""
    if points := cost.get(numbers.RP):
        what = "paid for itself" if len(cost) == 1 else f"repaid the {numbers.RP}"
        payback = f", so it has {what} on turn {order.turn + math.ceil(Fraction(points, gain))}"
    values = {"price": amounts(cost) if cost else "nothing", "gain": gain, "payback": payback}
    return INDUSTRY_PAYS_BACK.on(order, "Item", first=order.turn + 1, **values)


def transfer(turn: NavalTurn) -> None:
    settle_transfers(turn, numbers.RP, partial(_check_route, turn))


def _check_route(turn: NavalTurn, row: Transfer | Expect, header: str) -> Iterator[Finding]:
    giver, receiver = (turn.board.countries[n].in_rulebook for n in (row.giver, row.receiver))
    receivers = numbers.ROUTES.get(giver or "", ())
    if receiver not in receivers:
        givers = [n for n, to in numbers.ROUTES.items() if receiver in to]
        others = receivers if isinstance(row, Transfer) else givers
        choices = listed(filter(None, map(turn.board.playing.get, others)), "or")
        cure = f"Put {choices} in {header}, or remove this row." if choices else "Remove this row."
        allowed = listed(receivers, "or") or "nobody"
        yield NO_TRANSFER_ROUTE.on(row, header, receivers=allowed, cure=cure)
    elif not turn.sides.allied(row.giver, row.receiver):
        yield ROUTE_CROSSES_SIDES.on(row, header)
