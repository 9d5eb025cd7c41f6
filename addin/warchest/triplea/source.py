"""What every part of the import needs to know about a game file."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import count

from warchest.sheets.model.limits import MOST_NATIONS
from warchest.sheets.parse.cells import CellError, CellReader, Vocabularies, as_text, is_blank
from warchest.sheets.parse.skipped_rows import is_total
from warchest.sheets.parse.tables import Line
from warchest.triplea.attachments import Attachments
from warchest.triplea.losses import Losses
from warchest.triplea.markup import GameFileError, Node, integer, key
from warchest_rules.model.calendar import NUMBERED
from warchest_rules.model.columns import Origin, Text
from warchest_rules.text.names import Names
from warchest_rules.text.wording import quoted

CREDITS = "Credits"
RENAMED = "Names that a workbook would misread"

_USUAL_MONEY = ("pus", "ipcs")
# These separate a territory's neighbours, and the steps of a move.
_SEPARATORS = re.compile(r"[;,→]|-?>")
# House rules reads a cell with only this as empty.
_NO_NAME = re.compile(r"\s*([-\u2013\u2014]+|n/a)\s*", re.IGNORECASE)


class Source:
    """A game file that is being imported, and what has been lost so far.

    `places`, `units` and `players` give the workbook's name for each name in the file.
    So does `resources`, for those besides the money. It is empty without `own_rules`.
    """

    def __init__(self, root: Node, own_rules: bool = False) -> None:
        self.root = root
        self.own_rules = own_rules
        self.losses = Losses()
        self.attachments = Attachments(root)
        self.places = self.workbook_names(self._declared("map/territory"), "Territory")
        self.units = self.workbook_names(self._declared("unitList/unit"), "Item")
        self.players = self.workbook_names(self._players(), "Nation")
        self.money = self._money()
        self.resources: dict[str, str] = {}
        offsets = root.all("gamePlay/offset")
        self.first_turn = 1 + sum(max(node.integer("round"), 0) for node in offsets)

    def workbook_names(self, originals: Iterable[str], header: str) -> dict[str, str]:
        """Return the workbook's name for each original, and note those that had to change."""
        originals = list(originals)
        dashes = [name for name in originals if self.own_rules and _NO_NAME.fullmatch(name)]
        names = _usable_names(originals, [header, *dashes])
        changes = (f"{quoted(old)} is {quoted(new)}" for old, new in names.items() if old != new)
        self.losses.add(RENAMED, *changes)
        return names

    def defines(self, node: Node, **attributes: Mapping[str, object]) -> bool:
        """Return True if each attribute names something known. Note any other as a loss."""
        unknown = [node[name] for name, known in attributes.items() if node[name] not in known]
        self.note_undefined(unknown)
        return not unknown

    def note_undefined(self, names: Iterable[str]) -> None:
        self.losses.add("Lines that name something the file does not define", *map(quoted, names))

    def setting(self, name: str) -> str:
        """Return one of the game's properties in lower case, or an empty text."""
        value = ""
        for node in self.root.all("propertyList/property"):
            if node.get("name").lower() == name.lower():
                inner = [child.text for child in node.all("value")]
                value = "".join(inner) or node.get("value")
        return value.strip().lower()

    def is_on(self, *names: str) -> bool:
        """Return True if any of these properties is true. As in TripleA, a missing one is false."""
        return any(self.setting(name) == "true" for name in names)

    def players_with_step(self, *delegates: str) -> set[str] | None:
        """Return the players who have a step of these classes, or None if the file has no steps."""
        steps = self.root.all("gamePlay/sequence/step")
        steps += self.root.all("gamePlay/sequence/forEach/step")
        names = {
            node.get("name")
            for node in self.root.all("gamePlay/delegate")
            if key(node.get("javaClass").rpartition(".")[2]) in map(key, delegates)
        }
        players = (step.get("player") for step in steps if step.get("delegate") in names)
        return {p for text in players for p in self.attachments.values(text)} if steps else None

    def integer_setting(self, name: str, default: int) -> int:
        return integer(self.setting(name) or str(default), name, "In the propertyList")

    def _declared(self, path: str) -> list[str]:
        """Return the names that the elements at a path define, each once."""
        names = Counter(node["name"] for node in self.root.all(path))
        self.losses.add("Second definitions of", *(name for name, n in names.items() if n > 1))
        return list(names)

    def _players(self) -> list[str]:
        if not 0 < len(names := self._declared("playerList/player")) <= MOST_NATIONS:
            raise GameFileError(f"A game needs 1 to {MOST_NATIONS} players, not {len(names)}.")
        return names

    def _money(self) -> str:
        """Return the resource that becomes Credits: PUs or IPCs, or else what most rules cost."""
        uses = Counter(n["resource"] for n in self.root.all("production/productionRule/cost"))
        given = self.root.all("initialize/resourceInitialize/resourceGiven")
        uses.update(dict.fromkeys((node["resource"] for node in given), 0))
        names = [name for name, _ in uses.most_common()] or ["PUs"]
        return next((name for name in names if name.lower() in _USUAL_MONEY), names[0])

    def other_resources(self) -> list[str]:
        """Return the file's names of the resources besides the money."""
        declared = dict.fromkeys(node["name"] for node in self.root.all("resourceList/resource"))
        return [name for name in declared if name != self.money]


def _usable_names(names: Iterable[str], reserved: list[str]) -> dict[str, str]:
    """Return the workbook's name for each name. `reserved` are a header and the like.

    A name changes only if a cell's reader would split it, skip it or confuse it with another.
    """
    cleaned = {name: as_text(_SEPARATORS.sub(" ", name)) for name in names}
    taken, fit = Names(reserved), {}
    for name in sorted(cleaned, key=lambda name: cleaned[name] != name):
        options = (cleaned[name] if n == 1 else f"{cleaned[name]} ({n})".strip() for n in count(1))
        fit[name] = next(text for text in options if _reads_as_name(text) and not taken.find(text))
        taken.add(fit[name])
    return {name: fit[name] for name in cleaned}


def _reads_as_name(text: str) -> bool:
    """Return False if a text would be read as an error, an empty cell or a row of totals."""
    try:
        CellReader(NUMBERED, Vocabularies()).read(text, Text())
    except CellError:
        return False
    return not is_blank(text) and not is_total(Line(Origin("", 1), {"": text}), "")
