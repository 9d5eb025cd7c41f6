"""The news in a handout: what a nation may learn of the turn that has just ended.

It is made of public happenings and events, the nation's own, and the column Announce. It never
reads a Note, nor another nation's order, except for a gift to this one. With fog of war, it
tells only of what the nation can see now.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from warchest.referee import house_rule_news
from warchest.referee.announcements import announcements
from warchest.referee.knowledge import may_know
from warchest.referee.typed_rows import TypedRow, order_rows
from warchest.sheets.annotate import turn_order
from warchest.sheets.check import Verdict
from warchest.sheets.model.record_cells import Record
from warchest_rules.collect import grouped
from warchest_rules.engine.fog import view_of
from warchest_rules.engine.replay import replay
from warchest_rules.model.columns import Origin
from warchest_rules.model.findings import Finding, Level
from warchest_rules.model.happenings import Deed, Happening
from warchest_rules.model.records import Adjust, CampaignLog, Event, JoinSide, Out
from warchest_rules.model.views import View
from warchest_rules.text.wording import listed

# The warnings that tell what became of an order. The others are advice, which is stale by now.
_OUTCOMES = ("promise-not-kept", "purchase-forfeit")


def news(master: Verdict, known: CampaignLog, nation: str) -> list[Record]:
    """Return the sentences for a nation, each under its heading. `known` is its current turn."""
    ended, label = master.log.turn - 1, master.game.calendar.label
    sections = {f"Turn {master.turn_label} so far": list(_this_turn(master, known, nation))}
    sections["House rules"] = list(house_rule_news.changes(master))
    if ended < master.log.first_turn:
        sections["The last turn"] = ["No turn has been played yet."]
    else:
        view = view_of(master.game, master.log, nation)
        happenings = _seen_by(nation, master.results.happenings, ended)
        seen = [visible for each in happenings if (visible := view.happening(each))]
        recorded = (event for event in master.log.events if event.turn == ended)
        events = [shown for event in recorded if (shown := view.entry(event))]
        told = {
            "from the referee": [a.text for a in announcements(master) if a.turn == ended],
            "your orders": [
                *_own_orders(master, nation, view, ended),
                *_refunds_and_forfeits(seen),
                *_adjustments(master, events, nation),
                *house_rule_news.payments(master, nation, ended),
            ],
            "sides": list(_sides(events)),
            "captures": list(_captures(seen)),
            **_sentences(seen),
            "battles and losses": list(_battles(seen)),
            "arrivals": list(_arrivals(seen)),
            "other events": list(_other_events(events, nation)),
        }
        found = {f"Turn {label(ended)}: {title}": texts for title, texts in told.items() if texts}
        sections |= found or {f"Turn {label(ended)}": ["There is nothing to report."]}
    return [{"Heading": title, "Text": text} for title, texts in sections.items() for text in texts]


def _this_turn(master: Verdict, known: CampaignLog, nation: str) -> Iterator[str]:
    """Yield the nation's place in the order of play, and what those before it have done."""
    if not master.game.plays_in_order:
        return
    yield turn_order.place_in_order(master, nation)
    public = {e.origin for e in known.events if e.secret_of is None and e.turn == known.turn}
    yield from (each.text for each in announcements(master) if each.origin in public)
    if public:
        happened = replay(master.game, known).happenings
        seen = [each for each in happened if each.turn == known.turn and not each.is_secret]
        yield from (*_captures(seen), *_battles(seen))


def _seen_by(nation: str, happenings: Iterable[Happening], turn: int) -> list[Happening]:
    return [h for h in happenings if h.turn == turn and (h.nation == nation or not h.is_secret)]


def _own_orders(master: Verdict, nation: str, view: View, turn: int) -> Iterator[str]:
    """Yield what became of the nation's orders, if not what it asked for, and what it was given."""
    rows: dict[Origin | None, TypedRow] = {
        r.origin: r for r in order_rows(master, nation) if r.turn == turn
    }
    for finding in master.results.findings:
        if (row := rows.get(finding.origin)) and (outcome := _outcome(finding)):
            words = (row.cells.get(header) for header in ("Order", "Qty", "Item", "Where"))
            yield f'"{" ".join(str(word) for word in words if word is not None)}": {outcome}'
    gifts = (o for o in master.log.orders if o.turn == turn and o.origin in master.results.gifts)
    given: Counter[tuple[str, str, bool]] = Counter()
    for gift in (gift for gift in gifts if gift.addressee == nation and gift.nation != nation):
        place = master.results.gifts[gift.origin]
        place = place and (view.place(place) or "a place")
        what = place or getattr(gift, "resource", None) or master.game.resources[0]
        given[gift.nation, what, bool(place)] += getattr(gift, "qty", 1)
    for (giver, what, is_place), qty in given.items():
        how = "gave" if is_place or what in master.game.resources else "lent"
        yield f"{giver} {how} you {what if is_place else f'{qty} {what}'}."


def _outcome(finding: Finding) -> str:
    """Return what a finding says became of an order, without its advice."""
    fact = finding.message.partition(". ")[0].rstrip(".")
    if finding.severity == "error":
        return f"This was illegal. {fact}."
    if finding.severity == "note":  # The referee has waived it, or it is only advice.
        return "" if finding.rule.level is Level.NOTE else f"{fact}."
    return f"{fact}." if finding.rule.code in _OUTCOMES else ""


def _refunds_and_forfeits(seen: list[Happening]) -> Iterator[str]:
    for each in _of(Deed.REFUNDED, seen):
        yield f"You gave {each.qty} {each.item} no place, so you got {each.other} back."
    lost: Counter[str | None] = Counter()
    for each in _of(Deed.FORFEITED, seen):
        lost[each.item] += each.qty
    yield from (f"You forfeited {qty} {resource} in all." for resource, qty in lost.items())


def _adjustments(master: Verdict, events: Iterable[Event], nation: str) -> Iterator[str]:
    for event in (e for e in events if isinstance(e, Adjust) and e.nation == nation):
        if event.change and event.item in master.game.resources:
            how = "gave you" if event.change > 0 else "took away"
            yield f"The referee {how} {abs(event.change)} {event.item}."


def _sides(events: Iterable[Event]) -> Iterator[str]:
    for event in events:
        if isinstance(event, JoinSide):
            yield f"{event.nation} changed sides, to {event.side}."
        elif isinstance(event, Out):
            yield f"{event.nation} has left the game."


def _captures(seen: Iterable[Happening]) -> Iterator[str]:
    for each in _of(Deed.CAPTURED, seen):
        yield f"{each.nation} captured {each.where}{f' from {each.other}' if each.other else ''}."


def _sentences(seen: Iterable[Happening]) -> dict[str, list[str]]:
    """Return the game's own sentences, by heading."""
    by_heading = grouped(_of(Deed.TOLD, seen), lambda each: str(each.item))
    return {heading: [str(each.other) for each in told] for heading, told in by_heading.items()}


def _battles(seen: list[Happening]) -> Iterator[str]:
    involved = [each for each in seen if each.deed in (Deed.FOUGHT, Deed.LOST)]
    for where, there in grouped(involved, lambda each: each.where).items():
        fought = grouped(_of(Deed.FOUGHT, there), lambda each: each.nation)
        lost = grouped(_of(Deed.LOST, there), lambda each: each.nation)
        sides = "; ".join(f"{nation} had {_things(some)}" for nation, some in fought.items())
        losses = " ".join(f"{nation} lost {_things(some)}." for nation, some in lost.items())
        if fought:
            yield f"Battle in {where}: {sides}. {losses or 'Nothing was lost.'}"
        else:
            yield f"In {where}, {losses}" if where else losses
    for nation, damage in grouped(_of(Deed.DAMAGED, seen), lambda each: each.nation).items():
        yield f"{nation} took damage to {_things(damage)}."


def _arrivals(seen: list[Happening]) -> Iterator[str]:
    for nation, own in grouped(_of(Deed.RECEIVED, seen), lambda each: each.nation).items():
        by_place = grouped(own, lambda each: each.where).items()
        parts = (f"{_things(some)}{f' in {where}' if where else ''}" for where, some in by_place)
        yield f"{nation} received {'; '.join(parts)}."
    for nation, own in grouped(_of(Deed.LAUNCHED, seen), lambda each: each.nation).items():
        yield f"{nation} completed the first cycle of {_things(own)}."


def _other_events(events: Iterable[Event], nation: str) -> Iterator[str]:
    """Yield the sentences of the events that have a `news`, and that the nation may know."""
    for event in events:
        may_be_told = may_know(nation, event) or getattr(event, "news_is_public", False)
        if may_be_told and (sentence := getattr(event, "news", None)):
            yield sentence


def _of(deed: Deed, happenings: Iterable[Happening]) -> list[Happening]:
    return [each for each in happenings if each.deed is deed]


def _things(happenings: Iterable[Happening]) -> str:
    """Return the items with their numbers. Something with a name of its own has no number."""
    counts: Counter[tuple[str | None, bool]] = Counter()
    for each in happenings:
        counts[each.item, each.is_named] += each.qty
    return listed(item if is_named else f"{qty} {item}" for (item, is_named), qty in counts.items())
