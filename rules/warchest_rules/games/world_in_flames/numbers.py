"""The numbers and names of World in Flames. Multiples and prices come from the workbook."""

from fractions import Fraction

BP = "BP"
FACTORIES = "Factories"
RESOURCES = "Resources"

# From the house rule for production multiples.
MARKER_BONUS = Fraction(1, 4)
MOST_MARKERS = 3
MOST_MARKERS_IN_SIBERIA = 1
CHINA = "China"
CHINA_STARTS_ON = "SO39"
CHINA_STARTS_WITH = {"red": 1, "yellow": 1}
COMMONWEALTH_NAMES = ("Commonwealth", "CW")
COMMONWEALTH_HOME = "United Kingdom"
SOVIET_NAMES = ("USSR", "Soviet Union", "Russia")
SIBERIA = "Siberia"

# From the published rules: how many more of a class may be built than on the turn before.
GEARING_STEP = 1
# How many turns after its repair is paid for a ship arrives.
REPAIR_TURNS = 2
