"""Capitals: what a nation cannot do without its own, and what the captor of one takes."""

from collections.abc import Iterator

from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.happenings import Deed

from .entries import Buy
from .tables import CREDITS
from .turn import Nations, NationTurn

NO_CAPITAL = Rule(
    "no-capital",
    Level.BREACH,
    "{row.nation} cannot buy, since its capital, {capital}, is {held} at the start of this turn. "
    "Remove this row.",
    why="A nation buys only if it holds its own capital at the start of the turn. It is not enough "
    "that an ally holds it, or that it is retaken on this turn. Its units can still move.",
    example="Germany captures Russia on turn 4, and Russia buys infantry on turn 5.",
)
CAPITAL_CAPTURED = Rule(
    "capital-captured",
    Level.NOTE,
    "{news}",
    why="When an enemy captures a capital, the Credits that its nation has left go to the captor, "
    "who can spend them on the next turn. They are not income. The note is on Nations.",
    example="Russia has 24 Credits, spends 20, and loses its capital: Germany gets 4.",
)


def check_may_buy(turn: NationTurn, order: Buy) -> Iterator[Finding]:
    """Yield an error if the nation does not hold its capital. Call it before the combat."""
    if not turn.board.holds_capital(turn.nation):
        capital = turn.board.capitals[turn.nation]
        held = f"held by {capital.owner}" if capital.owner else "neutral"
        yield NO_CAPITAL.on(order, "Order", capital=capital.name, held=held)


def may_buy(turn: NationTurn) -> bool:
    """Return True if the nation holds its capital, or the referee lets it buy without."""
    return turn.board.holds_capital(turn.nation) or turn.results.is_waived(turn.nation, NO_CAPITAL)


def plunder(nations: Nations) -> None:
    """Give what each nation has left to the first enemy that captured its capital on this turn.

    The Credits arrive on the next turn, so no captor loses them again with its own capital.
    """
    for nation, turn in nations.items():
        if not turn.capital_captors:
            continue
        captor, capital = turn.capital_captors[0], turn.board.capitals[nation].name
        own, theirs = (turn.treasury.account(name, CREDITS) for name in (nation, captor))
        left = max(own.left, 0)
        own.next_turn[f"lost with its capital, {capital}"] = -left
        fell = f"On turn {turn.number}, {captor} captured the capital of {nation}"
        if captor in turn.out:
            # The amount shows in no balance, and would tell what the nation has ordered.
            news = f"{fell}. {nation}'s {CREDITS} are lost, since {captor} has left the game."
        else:
            theirs.next_turn[f"captured from {nation}"] = left
            taken = f"and took its {left} {CREDITS}" if left else f"which had no {CREDITS} left"
            news = f"{fell}, {taken}."
        turn.results.happened(Deed.TOLD, nation, "capitals", where=capital, other=news)
        if nation not in turn.orders_known and left:
            news += f" That is before {nation}'s orders, which are not known here."
        turn.note(CAPITAL_CAPTURED.on(turn.treasury.nations[nation], "Capital", news=news))
