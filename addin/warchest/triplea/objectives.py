"""Writing national objectives, and the triggers that pay like them, as `income` rules."""

from collections.abc import Iterator

from warchest.sheets.model.record_cells import Record
from warchest.triplea.attachments import RULES, TRIGGER, Named
from warchest.triplea.conditions import Conditions, InexactError, Terms
from warchest.triplea.markup import key
from warchest.triplea.source import Source
from warchest_rules.collect import runs

_OBJECTIVE = "objectiveattachment"
_OBJECTIVES_ON, _TRIGGERS_ON = "National Objectives", "Use Triggers"


def rules(source: Source) -> Iterator[Record]:
    """Yield the `income` rows of each objective that they say exactly, and note the others."""
    conditions = Conditions(source)
    earners = source.players_with_step("EndTurnDelegate", "NoPUEndTurnDelegate")
    for objective, resource, qty, needs in _payments(source):
        if off := [name for name in needs if not source.is_on(name)]:
            source.losses.add(f"Objectives that are off, as {off[0]} is", _title(objective))
            continue
        try:
            if earners is not None and objective.target not in earners:
                raise InexactError("its player has no turn")
            terms = _terms(source, conditions, objective, resource)
        except InexactError as reason:
            case = f"{_title(objective)} ({qty} {resource}: {reason})"
            source.losses.add_major("Objectives, to pay by adjust events", case)
            continue
        if not terms.turns:
            source.losses.add("Objectives that never pay", _title(objective))
        row: Record = {"Rule": "income", "Nation": source.players[objective.target], "Qty": qty}
        row |= {"Resource": source.resources[resource]} if resource in source.resources else {}
        for cells in _places_and_turns(source, terms, conditions.turns):
            yield row | cells | {"Note": f"Objective: {_title(objective).replace('_', ' ')}"}


def _payments(source: Source) -> Iterator[tuple[Named, str, int, list[str]]]:
    """Yield each objective and trigger that pays: its resource, amount and needed properties."""
    multiplier = source.integer_setting("Multiply PUs", 1)
    for kind in (RULES, TRIGGER):
        for each in source.attachments.named(kind):
            if kind == TRIGGER:
                resource, qty = each.options.text("resource"), each.options.integer("resourceCount")
                # Without `when`, TripleA pays a trigger together with the objectives.
                needs = [_TRIGGERS_ON] + ([] if each.options.all("when") else [_OBJECTIVES_ON])
            elif key(each.name).startswith(_OBJECTIVE):
                resource, qty = source.money, each.options.integer("objectiveValue")
                needs = [_OBJECTIVES_ON]
            else:
                continue
            if each.target not in source.players:
                source.note_undefined([each.target])
            elif resource and qty:
                yield each, resource, qty * (multiplier if resource == source.money else 1), needs


def _terms(source: Source, conditions: Conditions, objective: Named, resource: str) -> Terms:
    """Return when an objective or a trigger pays its player, or raise InexactError."""
    options, player = objective.options, objective.target
    if resource != source.money and resource not in source.resources:
        raise InexactError("a resource that is left out")
    if options.all("resource") and set(options.parts("players")) - {player}:
        raise InexactError("paid to other players")
    terms = conditions.terms(objective, player)
    if (uses := options.integer("uses")) == 0:
        return Terms(frozenset())
    if uses is not None and 0 < uses < len(terms.turns):
        if terms.places or terms.each:
            raise InexactError("paid only once" if uses == 1 else f"paid only {uses} times")
        return Terms(frozenset(sorted(terms.turns)[:uses]))
    return terms


def _places_and_turns(source: Source, terms: Terms, campaign: range) -> Iterator[Record]:
    """Yield the cells of a row for each run of turns, and for each place that pays by itself."""
    for run in runs(sorted(terms.turns)):
        for places in [(*terms.places, place) for place in terms.each] or [terms.places]:
            where = "; ".join(source.places[place] for place in dict.fromkeys(places))
            cells: Record = {"Where": where} if where else {}
            cells |= {"From turn": run[0]} if run[0] != campaign[0] else {}
            yield cells | ({"Until turn": run[-1]} if run[-1] != campaign[-1] else {})


def _title(objective: Named) -> str:
    """Return a short name that has the player in it: `Germans 1` for `objectiveAttachment1`."""
    name = objective.name.replace("ttatch", "ttach").partition("ttachment")[2].strip("_ ")
    name = name or objective.name
    return name if objective.target in name else f"{objective.target} {name}"
