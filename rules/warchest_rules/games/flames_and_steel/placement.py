"""Placing new units: where each kind may go. How many fit there is in `capacity`."""

from collections.abc import Container, Iterator, Sequence

from warchest_rules.mechanics.placement_hints import most_room_first, suggest_places, would_go_ahead
from warchest_rules.model.findings import Finding, Level, Rule

from .capacity import Room, is_on_carrier
from .factories import Batch, Factories, with_from_empty
from .turn import NationTurn

WRONG_TERRAIN = Rule(
    "wrong-terrain",
    Level.FAULT,
    "{row.unit} cannot be placed in {row.where}, which is {terrain}. {fix}",
    why="Ships are placed in sea zones, and everything else in territories. The exception is a "
    "carrier plane (a fighter, dive bomber or torpedo bomber), which may go onto a carrier.",
    example="A destroyer has Hamburg in Where, not the Baltic.",
)
WRONG_BUILDER = Rule(
    "wrong-builder",
    Level.FAULT,
    "{row.builder} cannot build units for {row.where}. {fix}",
    why="From names the territory that must build the units. For a sea zone it has to touch that "
    "zone. On land, units are placed where they are built.",
    example="A destroyer for the Baltic has a landlocked territory in From.",
)
NO_MANPOWER = Rule(
    "no-manpower",
    Level.BREACH,
    "{row.nation} collects no MP from {row.where}{reason}. {fix}",
    why="Infantry is raised where the nation collects MP: in territories that were its own at the "
    "start of the war and that it holds now. An IC or MPC makes no difference.",
    example="Germany places infantry in conquered Norway.",
)
NEWLY_TAKEN = Rule(
    "newly-taken",
    Level.BREACH,
    "{row.nation} took {row.where} only this turn. Place blockhouses there from the next.",
    why="Blockhouses need a territory held since the start of the nation's turn.",
    example="Germany captures Holland and places a blockhouse there.",
)
NO_CARRIER = Rule(
    "no-carrier",
    Level.BREACH,
    "{row.nation} has no empty carrier place in {row.where}. {fix} Or {carrier}{existing}.",
    why="A plane placed at sea needs a place on a new carrier, or on an existing one. The ruling "
    "`Allied carriers` says whether an ally's carrier counts.",
    example="A fighter is placed in an empty sea zone.",
)


def place(turn: NationTurn, batches: Sequence[Batch]) -> Room:
    """Place the batches whose place is legal, even if it gets too full, and return the room."""
    factories, results = Factories(turn), turn.results
    # A fix names a place with room, so nothing is reported until the legal rows are in.
    found = [(batch, list(_check(turn, factories, batch))) for batch in batches]
    sited = [batch for batch, its in found if not its or would_go_ahead(results, its)]
    for order, unit, where in sited:
        if unit.kind == "sea":
            turn.seas.launch(turn.nation, where, unit, order.qty)
    decks = turn.seas.deck_space(turn.nation)
    is_waived = results.is_waived(turn.nation, NO_CARRIER)
    room = Room(turn, factories, [b for b in sited if is_waived or not _lacks_deck(turn, b, decks)])

    for batch in (batch for batch, its in found if its):
        turn.report(_check(turn, factories, batch, _fix(turn, room, batch)))
    turn.report(_no_carrier(turn, room, b) for b in sited if _lacks_deck(turn, b, decks))
    turn.report(room.check())
    for order, _, where in room.planes:
        turn.seas.land_planes(turn.nation, where, order.qty)
    return room


def _check(
    turn: NationTurn, factories: Factories, batch: Batch, fix: str = ""
) -> Iterator[Finding]:
    (order, unit, where), land = batch, turn.board.territories
    territory = land.get(where)
    if territory and unit.kind == "sea":
        yield WRONG_TERRAIN.on(order, "Where", terrain="land", fix=fix)
    elif not territory and unit.kind != "sea" and not unit.lands_on_carrier:
        yield WRONG_TERRAIN.on(order, "Where", terrain="a sea zone", fix=fix)
    elif order.builder and where not in (order.builder, *land[order.builder].seas):
        yield WRONG_BUILDER.on(order, "From", fix=fix)
    elif territory and territory.owner != order.nation:
        yield from territory.check_held(order)
    elif territory and unit.kind == "infantry":
        if not territory.mp_for(order.nation):
            reason = "" if territory.original_owner == order.nation else ", which it conquered"
            yield NO_MANPOWER.on(order, "Where", reason=reason, fix=fix)
    elif unit.kind == "blockhouse":
        if territory not in turn.start.territories:
            yield NEWLY_TAKEN.on(order, "Where")
    else:
        yield from factories.check(batch, fix)
        if unit.kind == "sea":
            yield from turn.seas.check_open(order, where, fix)


def _lacks_deck(turn: NationTurn, batch: Batch, decks: Container[str]) -> bool:
    return is_on_carrier(turn, batch) and batch.where not in decks


def _no_carrier(turn: NationTurn, room: Room, batch: Batch) -> Finding:
    has_ic = batch.where in room.factories.places(ic_only=True)
    is_open = has_ic and not turn.seas.blockers(turn.nation, batch.where)
    carrier = "place a carrier there, or " if is_open else ""
    existing = "give an existing carrier's empty places in a deck order"
    if turn.seas.reported_decks(turn.nation, batch.where):
        existing = "ask the referee to correct the free deck event"
    fix = _fix(turn, room, batch)
    return NO_CARRIER.on(batch.order, "Where", fix=fix, carrier=carrier, existing=existing)


def _fix(turn: NationTurn, room: Room, batch: Batch) -> str:
    """Return where a refused batch could go. The seas off the coast that it names come first."""
    order, unit, where = batch
    free = room.allocation.room_for([unit]) if unit.needs_factory else room.free(unit.kind)
    deck = room.pools["deck"].get(where) if is_on_carrier(turn, batch) else None
    if deck and unit.lands_on_carrier:
        plants = room.factories.places(unit.needs_ic).get(where, frozenset())
        free[where] = min(deck.free, room.allocation.free(plants))
    if order.builder and free.get(where, 0) >= order.qty:
        return "Leave From empty."
    coast = () if turn.board.is_sea(where) else turn.board.territories[where].seas
    nearest = {sea: free[sea] for sea in coast if sea in free}
    return suggest_places(nearest | most_room_first(free), order.qty, with_from_empty(order))
