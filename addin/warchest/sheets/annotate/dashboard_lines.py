"""Fitting a game's own lines into a dashboard, which is frozen and must leave room for orders."""

from collections.abc import Mapping

from warchest.sheets.annotate.text_fit import TextBox
from warchest.sheets.check import Verdict
from warchest_rules.text.wording import joined

WIDTH = 83
"""Of a plain dashboard's lines, in characters. A released workbook's hold as much text."""
BOX = TextBox(WIDTH, font_size=10)
_MOST_LINES = 13
_SEPARATOR, _OVER = " · ", " OVER by "
_MOST_PARTS = 400  # More than could ever fit.


def fitted(verdict: Verdict, nation: str) -> dict[str, str]:
    """Return the texts by label. If they are too long together, the longest lists are shortened."""
    texts = {label: verdict.results.dashboards[nation, label] for label in verdict.game.dashboard}
    lines = {label: min(BOX.lines(text), _MOST_LINES) for label, text in texts.items()}
    while sum(lines.values()) > max(_MOST_LINES, len(lines)):
        lines[max(lines, key=lines.__getitem__)] -= 1
    return {label: shortened(text, lines[label]) for label, text in texts.items()}


def shortened(text: str, lines: int) -> str:
    """Return as many parts of a list as fit, and count the rest. Broken limits come first."""
    if BOX.lines(text) <= lines:
        return text
    parts = sorted(text.split(_SEPARATOR), key=lambda part: _OVER not in part)
    shown = parts[0]
    for count in range(1, min(len(parts), _MOST_PARTS)):
        longer = joined([*parts[:count], f"and {len(parts) - count} more"])
        if count > 1 and BOX.lines(longer) > lines:
            break
        shown = longer
    return shown


def lines_needed(texts: Mapping[str, str], is_live: bool) -> dict[str, int]:
    """Return how many lines each text's row must hold.

    A live row keeps its height while its text grows, so the longer ones get a line to spare.
    """
    lines = {label: BOX.lines(text) for label, text in texts.items()}
    longest = sorted(texts, key=lambda label: -len(texts[label])) if is_live else []
    for label in longest[: max(_MOST_LINES - sum(lines.values()), 0)]:
        lines[label] += len(texts[label]) > WIDTH // 2
    return lines
