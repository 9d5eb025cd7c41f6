"""The numbers of Concurrent_AA. Prices, moves and the map come from the workbook."""

from fractions import Fraction

# From the rules for the Orders phase: what a new infantry counts toward the cap.
INFANTRY_SHARE = Fraction(1, 2)
LEAST_VALUE_FOR_A_COMPLEX = 1

# What empty cargo cells on Prices mean. The deck is the game's own; the rest is the classic game's.
SIZE_BY_KIND = {"infantry": 1, "land": 2}
HOLD = 2
DECK = 2
TRANSPORTS = ("Transport",)
CARRIERS = ("Carrier", "Aircraft carrier")
CARRIER_PLANES = ("Fighter",)

# An empty Fights cell is yes, except for the units with these names.
AA_GUNS = ("AA gun", "Anti-aircraft gun", "AA")
