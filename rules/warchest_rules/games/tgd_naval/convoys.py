"""Convoys to Russia and Turkey: who may buy them, and their arrival or loss."""

from collections.abc import Iterator

from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.text.wording import counted, listed

from . import assets, numbers
from .board import Stock
from .entries import Buy, ConvoyArrives, ConvoyEvent
from .turn import NavalTurn

CONVOY_IN_PEACETIME = Rule(
    "convoy-in-peacetime",
    Level.BREACH,
    "There is no war on turn {row.turn}, so no convoy sails. Buy it on the turn of a war row "
    "on Events, or later.",
    why="Convoys are bought in wartime only: from the turn of the war event on.",
    example="England buys a convoy to Russia on turn 1, and war comes on turn 2.",
)
CONVOY_FOR_OTHER_SIDE = Rule(
    "convoy-for-other-side",
    Level.BREACH,
    "{recipient} is not on {row.nation}'s side in this campaign. Remove this row.",
    why="Only the recipient and its allies buy a convoy.",
    example="Germany buys a convoy to Russia.",
)
NO_CONVOY_AT_SEA = Rule(
    "no-convoy-at-sea",
    Level.FAULT,
    "This row is for {convoys} to {row.nation}{buyer}, and there are {at_sea} at sea. {cure}",
    why="A convoy arrives or is lost once, on the turn it is bought or later.",
    example="One convoy to Russia is bought, and two arrive.",
)


def check_purchase(turn: NavalTurn, order: Buy, recipient: str) -> Iterator[Finding]:
    if not turn.board.at_war:
        yield CONVOY_IN_PEACETIME.on(order, "Item")
    nation = turn.board.playing.get(recipient)
    if nation is None or not turn.sides.allied(order.nation, nation):
        yield CONVOY_FOR_OTHER_SIDE.on(order, "Item", recipient=recipient)


def settle(turn: NavalTurn, event: ConvoyEvent) -> None:
    """Let convoys arrive or be lost. Without a From, the buyers go in the sequence of Nations."""
    board, recipient = turn.board, turn.board.countries[event.nation].in_rulebook or ""
    convoy = assets.CONVOYS.get(recipient)
    buyers = [event.buyer] if event.buyer else list(board.countries)
    at_sea = [board.stock(buyer, convoy) for buyer in buyers] if convoy else []
    if not turn.report(_check_at_sea(event, at_sea)) or not at_sea:
        return
    left = event.convoys
    for stock in at_sea:
        settled = min(left, stock.count)
        stock.add(-settled, "arrived" if isinstance(event, ConvoyArrives) else "lost")
        left -= settled
        if settled:
            board.concerned.setdefault(event, set()).add(stock.holder.name)
    if isinstance(event, ConvoyArrives):
        divisions = event.convoys * numbers.DIVISIONS_PER_CONVOY[recipient]
        board.stock(event.nation, assets.INFANTRY).add(divisions, "from convoys")


def _check_at_sea(event: ConvoyEvent, at_sea: list[Stock]) -> Iterator[Finding]:
    count = sum(stock.count for stock in at_sea)
    if event.convoys > count:
        cure = f"Nation is the recipient: {listed(assets.CONVOYS, 'or')}."
        yield NO_CONVOY_AT_SEA.on(
            event,
            "Qty" if count else "Nation",
            convoys=counted(event.convoys, "convoy"),
            buyer=f" from {event.buyer}" if event.buyer else "",
            at_sea=count,
            cure="Check the turn, and that it was bought." if at_sea else cure,
        )
