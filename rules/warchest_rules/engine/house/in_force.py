"""Which house rules hold for a nation on a turn."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from warchest_rules.model.columns import Immutable
from warchest_rules.model.house_rules import HouseRule, InResource, ResourceRule

H = TypeVar("H", bound=HouseRule)


class HouseRules(Immutable):
    """A campaign's house rules, top to bottom."""

    def __init__(self, rows: Iterable[HouseRule], resources: Sequence[str]) -> None:
        self.rows, self._first_resource = tuple(rows), resources[0]
        self._found: dict[tuple[type, str | None], list[Any]] = {}
        self.added = {name for rule in self.every(ResourceRule) for name in rule.names}
        """The resources that are not the game's own."""

    def every(self, kind: type[H], nation: str | None = None) -> list[H]:
        """Return the rules of one kind, whatever their turns. With `nation`, those for it."""
        if (kind, nation) not in self._found:
            alike = (rule for rule in self.rows if isinstance(rule, kind))
            self._found[kind, nation] = [r for r in alike if nation is None or r.is_for(nation)]
        return self._found[kind, nation]

    def in_force(self, kind: type[H], nation: str, turn: int) -> list[H]:
        """Return a nation's rules of one kind on a turn. One in a resource that it lacks is not."""
        return [rule for rule in self.every(kind, nation) if self.binds(rule, nation, turn)]

    def binds(self, rule: HouseRule, nation: str, turn: int) -> bool:
        if not (rule.is_for(nation) and rule.holds_on(turn)):
            return False
        return not isinstance(rule, InResource) or self.uses(nation, self.resource_of(rule), turn)

    def resource_of(self, rule: InResource) -> str:
        return rule.resource or self._first_resource

    def uses(self, nation: str, resource: str, turn: int) -> bool:
        """Return False for an added resource that is not for this nation, or not for this turn."""
        return resource not in self.added or self.adding(nation, resource, turn) is not None

    def adding(self, nation: str, resource: str, turn: int) -> ResourceRule | None:
        """Return the rule by which a nation has an added resource on a turn."""
        rules = self.every(ResourceRule, nation)
        return next((r for r in rules if resource in r.names and r.holds_on(turn)), None)
