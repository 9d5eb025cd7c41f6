"""The calculators of Flames and Steel and of Concurrent_AA."""

from fractions import Fraction

from warchest.sheets.live.functions import calculator, read
from warchest.sheets.model.grid import plain_number
from warchest.sheets.parse.cells import known
from warchest_rules.games.flames_and_steel import numbers as steel
from warchest_rules.model.columns import Number, Text, TurnName, Whole
from warchest_rules.text.names import Names
from warchest_rules.text.synonyms import TERMS

_UNITS_EACH: dict[str, int | Fraction] = {
    "IC": steel.UNITS_PER_IC,
    "MPC": steel.UNITS_PER_MPC_LEVEL,
    "infantry": steel.INFANTRY_PER_MP,
    "blockhouse": steel.BLOCKHOUSES_PER_TERRITORY,
    "complex": 1,
}


@calculator(
    "Flames and Steel: the MP cost of one infantry on a turn.",
    base_mp="Its MP cost on turn 1.",
    turn="The turn number.",
)
def wc_infantry_mp(base_mp: object, turn: object) -> int | float:
    base = read(base_mp, "base_mp", Number())
    return plain_number(base * steel.infantry_multiplier(read(turn, "turn", TurnName())))


@calculator(
    "How many units can be placed in a turn.",
    kind="Flames and Steel: IC, MPC, infantry or blockhouse. Concurrent_AA: complex.",
    size="How many ICs, the MPC's level, the MP yield, how many territories, or a complex's "
    "Capacity (if it has none, its territory's value). There, infantry count half, and aircraft "
    "and ships not at all, unless your settings differ.",
)
def wc_capacity(kind: object, size: object) -> int | float:
    names = Names(_UNITS_EACH, TERMS)
    names.add("IC", "industrial city")
    names.add("complex", "industrial complex")
    each = _UNITS_EACH[known(names, read(kind, "kind", Text()), "choice")]
    return plain_number(each * read(size, "size", Whole(), 0))
