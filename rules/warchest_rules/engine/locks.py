"""Locks: a fingerprint of a turn's orders, so that a later edit shows."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from warchest_rules.model.columns import columns_of
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import Counted, Lock, Order
from warchest_rules.text.names import fold
from warchest_rules.text.wording import quoted

LOCK_BROKEN = Rule(
    "lock-broken",
    Level.BREACH,
    "This turn's orders are not the ones that were locked as {typed}. "
    "Undo the edit, or clear this row to unlock the turn.",
    why="A lock row holds a fingerprint of the nation's orders for that turn. Notes, the "
    "sequence of the rows and splitting a row do not change it; any other edit does.",
    example="A Qty is changed from 3 to 4 after locking.",
)
LOCK_EMPTY = Rule(
    "lock-empty",
    Level.WARNING,
    "This row has no fingerprint, so it locks nothing. To lock the orders as they are, "
    "type {fingerprint} in Item.",
    why="Without a fingerprint, an edit to the turn's orders cannot be noticed.",
    example="A player picks lock from the drop-down and leaves Item empty.",
)
LOCK_REOPENED = Rule(
    "lock-reopened",
    Level.NOTE,
    "This turn is locked, except that {rows} may get another place or a lower Qty, or be dropped.",
    why="When a later event makes an accepted order illegal, the lock in the next handout lets "
    "the player correct it. The other orders stay locked, and nothing more can be bought.",
    example="Infantry is bought in Ukraine, and Germany then captures Ukraine.",
)

_EXCEPT = " except "
_EXCEPTION = re.compile(r"(.+)\(([0-9]{1,15})\)\s*")


def fingerprint(nation: str, turn: int, orders: Sequence[Order], resources: Sequence[str]) -> str:
    """Return the digest of a turn's orders. Its recipe is part of the workbook format.

    `resources` are the game's. Naming the first in a transfer is no edit, since a blank means it.
    """
    totals: Counter[str] = Counter()
    for order in (order for order in orders if not order.open_after_lock):
        cells = {
            column.header: fold(">".join(value) if isinstance(value, tuple) else str(value))
            for name, column in columns_of(type(order)).items()
            if name not in ("qty", "resource") and (value := getattr(order, name)) is not None
        }
        if (resource := getattr(order, "resource", None)) and resource not in resources[:1]:
            cells["Item"] = fold(resource)
        key = ";".join([order.verb, *(f"{header}={cells[header]}" for header in sorted(cells))])
        totals[key] += _qty(order)
    content = json.dumps([fold(nation), turn, sorted((+totals).items())])
    digits = hashlib.sha256(content.encode()).hexdigest().upper()
    return f"L-{digits[:4]}-{digits[4:8]}-{digits[8:12]}"


def reopened(
    lock: Lock, orders: Sequence[Order], illegal: Iterable[Order], resources: Sequence[str]
) -> Lock:
    """Return a lock on `orders` that lets the illegal ones be moved, cut or dropped.

    Its text reads `L-1234-5678-9ABC except buy Infantry (3)`.
    """
    kinds = {fold(kind): kind for kind in map(_kind, illegal) if kind != Lock.verb}
    totals = _totals(orders)
    rest = [order for order in orders if fold(_kind(order)) not in kinds]
    text = fingerprint(lock.nation, lock.turn, rest, resources)
    exceptions = "; ".join(f"{kind} ({totals[key]})" for key, kind in kinds.items())
    return replace(lock, fingerprint=f"{text}{_EXCEPT}{exceptions}" if kinds else text)


def lets_change(lock: Lock, order: Order) -> bool:
    """Return True if the order is of a kind that the lock lists as an exception."""
    return fold(_kind(order)) in _parts(lock)[1]


def holds(lock: Lock, orders: Sequence[Order], resources: Sequence[str]) -> bool:
    """Return True if the orders are the ones that were locked, apart from the exceptions."""
    digest, most = _parts(lock)
    totals = _totals(order for order in orders if most and not order.open_after_lock)
    rest = [order for order in orders if not most or fold(_kind(order)) not in most]
    fits = fold(digest) == fold(fingerprint(lock.nation, lock.turn, rest, resources))
    return fits and all(totals[kind] <= most[kind] for kind in most)


def check_locks(orders: Sequence[Order], resources: Sequence[str]) -> Iterator[Finding]:
    """Compare one nation's orders for one turn with its lock rows."""
    for lock in (order for order in orders if isinstance(order, Lock)):
        if lock.fingerprint is None:
            now = fingerprint(lock.nation, lock.turn, orders, resources)
            yield LOCK_EMPTY.on(lock, "Item", fingerprint=now)
        elif not holds(lock, orders, resources):
            yield LOCK_BROKEN.on(lock, "Item", typed=quoted(lock.fingerprint))
        elif exceptions := lock.fingerprint.partition(_EXCEPT)[2]:
            yield LOCK_REOPENED.on(lock, "Item", rows=exceptions)


def _parts(lock: Lock) -> tuple[str, dict[str, int]]:
    """Return a lock's digest, and the highest total Qty of each kind of order that may change."""
    digest, _, exceptions = (lock.fingerprint or "").partition(_EXCEPT)
    found = filter(None, map(_EXCEPTION.fullmatch, exceptions.split(";")))
    return digest, {fold(match[1]): int(match[2]) for match in found}


def _kind(order: Order) -> str:
    """Return an order's verb and item, such as `buy Infantry`."""
    names = (name for name, column in columns_of(type(order)).items() if column.header == "Item")
    items = [getattr(order, name) for name in names if name not in ("resource", "fingerprint")]
    return " ".join([order.verb, *filter(None, items)]).replace(";", " ")


def _totals(orders: Iterable[Order]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for order in orders:
        totals[fold(_kind(order))] += _qty(order)
    return totals


def _qty(order: Order) -> int:
    return order.qty if isinstance(order, Counted) else 1
