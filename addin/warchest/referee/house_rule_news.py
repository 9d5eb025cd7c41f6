"""What the news says of the house rules."""

from collections.abc import Iterator

from warchest.sheets.check import Verdict


def changes(master: Verdict) -> Iterator[str]:
    """Yield the rules that start on the current turn, and those that ended with the last."""
    yield from ()


def payments(master: Verdict, nation: str, turn: int) -> Iterator[str]:
    """Yield what a nation paid and was paid on a turn."""
    yield from ()
