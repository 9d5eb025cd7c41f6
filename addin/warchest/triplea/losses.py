"""The list of what an import leaves out, whole or cut to a screenful."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import accumulate, chain, repeat

COLUMNS = 96
ROWS = 20
_ROWS_OF_FIRST_LINE = 5


@dataclass
class Losses:
    """What an import could not carry over, grouped by cause."""

    by_cause: dict[str, dict[str, None]] = field(default_factory=dict)
    _ranks: dict[str, int] = field(default_factory=dict)

    def add(self, cause: str, *things: str) -> None:
        if things:
            self.by_cause.setdefault(cause, {}).update(dict.fromkeys(things))

    def add_major(self, cause: str, *things: str) -> None:
        """Add a cause that changes what a nation earns or may buy. Those are listed first."""
        self.add(cause, *things)
        self._ranks[cause] = -1

    def add_minor(self, cause: str, *things: str) -> None:
        """Add a cause that seldom matters to a workbook. Those are listed last."""
        self.add(cause, *things)
        self._ranks[cause] = 1

    def lines(self) -> list[str]:
        """Return a line for each cause, with all of its cases."""
        return [f"{cause}: {'; '.join(things)}" for cause, things in self._in_order()]

    def screenful(self, rows: int = ROWS) -> list[str]:
        """Return a line for each cause. The longest lines are shortened until all fit.

        With too many causes, the last line names those that have no line.
        """
        causes = self._in_order()
        for each in range(rows, 0, -1):
            heights = chain([max(each, _ROWS_OF_FIRST_LINE)], repeat(each))
            lines = [shortened(*cause, next(heights) * COLUMNS) for cause in causes]
            if rows_taken(lines) <= rows:
                return lines
        kept = sum(end <= rows - 2 for end in accumulate(rows_taken([line]) for line in lines))
        others = [cause.partition(",")[0] for cause, _ in causes[kept:]]
        return [*lines[:kept], shortened("Also", others, 2 * COLUMNS)]

    def _in_order(self) -> list[tuple[str, dict[str, None]]]:
        return sorted(self.by_cause.items(), key=lambda item: self._ranks.get(item[0], 0))


def rows_taken(lines: Iterable[str]) -> int:
    """Return how many rows of a screen these lines fill."""
    return sum(-(-len(line) // COLUMNS) for line in lines)


def shortened(cause: str, things: Collection[str], width: int) -> str:
    """Return a line that names as many things as fit, at least one, and counts the others."""
    if len(line := f"{cause}: {'; '.join(things)}") <= width:
        return line
    room = width - len(f"{cause}: ; and {len(things)} more")
    ends = accumulate(len(thing) + 2 for thing in things)
    named = list(things)[: max(1, sum(end <= room + 2 for end in ends))]
    text, longest = "; ".join(named), max(room, COLUMNS // 2)
    text = text if len(text) <= longest else f"{text[: longest - 3]}..."
    rest = len(things) - len(named)
    return f"{cause}: {text}" + (f"; and {rest} more" if rest else "")
