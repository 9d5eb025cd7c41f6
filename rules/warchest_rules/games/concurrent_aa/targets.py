"""Reading a victory setting, such as `Allies 2; Axis 2`, as people type it."""

import re
import unicodedata
from collections.abc import Iterator

from warchest_rules.text.names import Names, fold

_NOBODY = ("no", "none", "off", "-")
_LONGEST = 2000
# A minus that touches the number, and not the name, is the number's sign.
_NAME_FIRST = re.compile(r"(.*?[^-+ :=(\d.]|.*?\d(?=[ :=(]))\.?(?:-| - | ?[:=(] ?| ?)(\d{1,9})\)?")
_NUMBER_FIRST = re.compile(r"(\d{1,9}) (?:for )?(\D.*)")
_AFTER_A_NUMBER = re.compile(r"(?<=[\d)])(?: and | ?[&/|] ?|\.? (?=[^\W\d]))", re.IGNORECASE)

Target = tuple[str, int]
"""A side as it was typed, and the number that it needs."""


def read(text: str, sides: Names) -> list[Target] | None:
    """Return the sides that a setting names, with their numbers, or None if it cannot be read."""
    if fold(text) in _NOBODY:
        return []
    text = re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text))
    parts = filter(None, (part.strip(" .") for part in re.split("[;,]", text)))
    found = [each for part in parts for each in _of(part, sides)] if len(text) < _LONGEST else []
    targets = [target for target in found if target]
    return targets if found and targets == found else None


def _of(part: str, sides: Names) -> Iterator[Target | None]:
    """Yield the targets between two semicolons: usually one, but `Allies 2 Axis 2` has two."""
    whole = _target(part)
    several = [_target(piece) for piece in _AFTER_A_NUMBER.split(part)]
    is_one = (whole and sides.find(whole[0])) or not all(several)
    yield from [whole] if is_one else several


def _target(text: str) -> Target | None:
    if found := _NAME_FIRST.fullmatch(text):
        return found[1], int(found[2])
    if found := _NUMBER_FIRST.fullmatch(text):
        return found[2], int(found[1])
    return None
