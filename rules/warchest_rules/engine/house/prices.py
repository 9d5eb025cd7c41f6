"""What `price` and `resource` rules do to a price."""

from warchest_rules.engine.house.in_force import HouseRules
from warchest_rules.engine.treasury import Price
from warchest_rules.model.house_rules import HouseRule, PriceRule
from warchest_rules.text.wording import amounts


def changed(rules: HouseRules, price: Price, nation: str, turn: int) -> Price:
    """Return the game's price with the house rules. They add up, and then no part is below 0."""
    if not rules.rows:
        return price
    cost, steps = dict(price.cost), []
    shares: list[tuple[HouseRule, str, int]] = []
    for resource in (r for r, amount in price.cost.items() if amount and r in rules.added):
        if adding := rules.adding(nation, resource, turn):
            shares.append((adding, resource, cost[resource]))
            steps.append(f"{resource} counts by {adding.cited}")
        else:
            cost[resource] = 0
            steps.append(f"no house rule makes {resource} count for {nation} on this turn")
    for rule in rules.in_force(PriceRule, nation, turn):
        if rule.qty and rule.covers(price.item, price.kind):
            resource = rules.resource_of(rule)
            cost[resource] = cost.get(resource, 0) + rule.qty
            shares.append((rule, resource, rule.qty))
            more = "more" if rule.qty > 0 else "less"
            steps.append(f"{abs(rule.qty)} {resource} {more} by {rule.cited}")
    if not steps:
        return price
    if min(cost.values()) < 0:
        cost = {resource: max(amount, 0) for resource, amount in cost.items()}
        steps.append("no price is below 0")
    working = f"({amounts(cost)}): {'; '.join([price.working, *steps])}"
    return price._replace(cost=cost, working=working, by_house_rules=tuple(shares))
