"""What `income` rules add to a nation's income."""

from typing import TYPE_CHECKING, Any

from warchest_rules.collect import grouped
from warchest_rules.engine.results import Effect
from warchest_rules.engine.treasury import Income
from warchest_rules.model.house_rules import IncomeRule
from warchest_rules.text.wording import listed

if TYPE_CHECKING:
    from warchest_rules.engine.turn import Turn


def collect(turn: "Turn[Any]", nation: str) -> None:
    """Add the rules' income to the game's, which has been counted. The sum is never below 0."""
    rules, treasury = turn.house_rules, turn.treasury
    due = rules.in_force(IncomeRule, nation, turn.number)
    owners = turn.campaign.owners() if any(rule.places for rule in due) else {}
    earned = (rule for rule in due if all(owners[place] == nation for place in rule.places))
    usable = turn.number + (not treasury.spends_income_at_once)
    for resource, alike in grouped(earned, rules.resource_of).items():
        sources = {_cause(rule): rule.qty for rule in alike}
        total = treasury.account(nation, resource).income + sum(sources.values())
        sources["since no income is below 0"] = max(-total, 0)
        treasury.earn(nation, Income(resource, sources))
        turn.results.effects += (Effect(usable, nation, resource, r, r.qty) for r in alike)


def _cause(rule: IncomeRule) -> str:
    held = f"for holding {listed(rule.places)}, " if rule.places else ""
    return f"{held}by {rule.cited}"
