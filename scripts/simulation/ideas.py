"""Random orders and events. Most are drawn from the columns that each game declares."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any, TypeVar

from simulation import likely
from warchest.sheets.check import Verdict
from warchest.sheets.model.record_cells import Record, cells_of
from warchest_rules.engine.replay import replay, resume
from warchest_rules.engine.snapshot import current_turn
from warchest_rules.mechanics.menus import menus
from warchest_rules.model.columns import (
    Column,
    Number,
    OneOf,
    Origin,
    Ref,
    Steps,
    Text,
    Whole,
    columns_of,
)
from warchest_rules.model.records import CampaignLog, Counted, Entry, Event, Lock, Order

E = TypeVar("E", bound=Entry)
_NEW_NAMES = ("Krupp", "Mudros", "Otranto", "E 11", "Neutrals")
_NOTES = ("=1+1", "see §4", "a, b; c", '"quoted"', "007")


class Ideas:
    """Invents rows that might be typed into one workbook on its current turn."""

    def __init__(self, verdict: Verdict, random: Random) -> None:
        self._verdict, self._random = verdict, random
        self._turn = current_turn(verdict.game, verdict.log)

    def orders(self, nation: str, most: int, legal: bool) -> list[Order]:
        """Return up to `most` random orders. If `legal`, none of them has an error."""
        random, game = self._random, self._verdict.game
        menu = menus(resume(game, self._turn), self._turn.setup)[nation]
        by_verb: dict[str, list[Order]] = {}
        for offer in menu.offers:
            by_verb.setdefault(offer.order.verb, []).append(offer.order)
        # A nation that has lost its capital is offered no purchase.
        verbs = (verb for verb in ("buy", "buy", *by_verb) if verb in by_verb)
        offered = [random.choice(by_verb[verb]) for verb in verbs]
        kinds = [kind for kind in game.orders.values() if kind is not Lock]
        groups: list[Sequence[Order]] = [
            *([self._with_qty(order)] for order in offered),
            *([self._any(kind, nation=nation)] for kind in kinds * 2),
            *likely.of(game).orders(
                self._turn.setup, random, {"nation": nation, "turn": self._turn.turn}
            ),
        ]
        random.shuffle(groups)
        orders = [order for group in groups for order in group]
        return self._legal(orders, most) if legal else orders[:most]

    def events(self, verbs: Sequence[str], most: int, **fixed: Any) -> list[Event]:
        """Return events of these kinds that have no error of their own."""
        game = self._verdict.game
        events = [self._any(game.events[verb], **fixed) for verb in (*verbs, *verbs)]
        if not fixed:
            suggested = likely.of(game).events(self._turn, self._random)
            events += [event for event in suggested if event.verb in verbs]
        self._random.shuffle(events)
        return self._legal(events, most)

    def typed(self, entry: Entry) -> Record:
        """Return an entry's row, now and then with a note."""
        calendar = self._verdict.game.calendar
        noun = "Order" if isinstance(entry, Order) else "Event"
        row: Record = {"Turn": calendar.label(entry.turn), noun: entry.verb}
        note: Record = {"Note": self._random.choice(_NOTES)} if self._random.random() < 0.2 else {}
        return row | cells_of(entry, calendar) | note

    def _legal(self, entries: Sequence[E], most: int) -> list[E]:
        """Drop entries until none has an error. Of those that break a limit together, one goes."""
        kept = [replace(entry, origin=Origin("", row)) for row, entry in enumerate(entries)]
        while True:
            errors = self._errors(kept)
            shared = [entry for entry in kept if errors.get(entry.origin) == {"overspent"}]
            bad = [e for e in kept if e.origin in errors and e not in shared] or shared[-1:]
            if not bad and len(kept) <= most:
                return kept
            kept = [entry for entry in kept if entry not in bad] if bad else kept[:most]

    def _errors(self, entries: Sequence[Entry]) -> dict[Origin | None, set[str]]:
        turn = self._turn
        trial: CampaignLog = replace(
            turn,
            orders=[*turn.orders, *(entry for entry in entries if isinstance(entry, Order))],
            events=[*turn.events, *(entry for entry in entries if isinstance(entry, Event))],
        )
        errors: dict[Origin | None, set[str]] = {}
        for finding in replay(self._verdict.game, trial).findings:
            is_about_a_row = finding.rule.code != "starvation-unchosen"
            if finding.severity == "error" and is_about_a_row:
                errors.setdefault(finding.origin, set()).add(finding.rule.code)
        return errors

    def _with_qty(self, order: Order) -> Order:
        qty = self._random.choice([1, 1, 1, 2, 3])
        return replace(order, qty=qty) if isinstance(order, Counted) else order

    def _any(self, kind: type[E], **fixed: Any) -> E:
        """Return an entry with random values, except for those that are `fixed`."""
        values = {name: self._value(column) for name, column in columns_of(kind).items()}
        given = {k: v for k, v in fixed.items() if k in values or issubclass(kind, Order)}
        return kind(turn=self._turn.turn, **values | given)

    def _value(self, column: Column) -> Any:
        random, kind = self._random, column.kind
        if isinstance(kind, Whole):
            return random.choice([n for n in (1, 1, 1, 1, 2, 5, -1) if n >= kind.least])
        if isinstance(kind, Number):
            return Fraction(random.choice([1, 1, -1]), 4)
        if column.optional and random.random() < 0.6:
            return column.blank
        if isinstance(kind, Steps):
            return tuple(random.sample(list(self._names(kind.each)), random.randint(1, 2)))
        assert isinstance(kind, OneOf | Ref | Text)
        return random.choice(list(self._names(kind)))

    def _names(self, kind: OneOf | Ref | Text) -> Iterator[str]:
        if isinstance(kind, OneOf):
            yield from kind.words
        elif isinstance(kind, Ref):
            known = self._verdict.vocabularies.names
            yield from known(self._random.choice([v for v in kind.vocabularies if list(known(v))]))
        else:
            yield from self._verdict.vocabularies.names(*kind.offers)
            yield self._random.choice(_NEW_NAMES)
