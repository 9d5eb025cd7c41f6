"""The dashboard's line on the house rules. It stands below the status, so any sheet has room."""

from collections.abc import Iterable

from warchest.sheets.annotate.dashboard_layout import FIGURES
from warchest.sheets.check import Verdict
from warchest.sheets.model.headers import HOUSE_RULES_SHEET
from warchest_rules.model.house_rules import PaymentRule
from warchest_rules.text.wording import joined

LABEL = HOUSE_RULES_SHEET


def text(verdict: Verdict, nation: str, resources: Iterable[str]) -> str:
    """Return the figures of these resources, the turn's payments, and the room under the limits."""
    now, parts = verdict.log.turn, []
    for resource in resources:
        figures = (f"{verdict.value(nation, now, f'{resource} {h}')} {h.lower()}" for h in FIGURES)
        parts.append(f"{resource}: {', '.join(figures)}")
    payments = [e for e in verdict.results.effects if e.turn == now and e.other]
    paid = {(e.rule, e.nation): -e.amount for e in payments}
    for _, _, resource, rule, amount, other in (e for e in payments if e.nation == nation):
        if isinstance(rule, PaymentRule) and nation == rule.payee:
            trust = ", on trust" if nation == verdict.log.viewer else ""
            if other and other not in verdict.results.unknown and paid[rule, other] < amount:
                trust += f", though it seems to have only {paid[rule, other]}"
            parts.append(f"{amount} {resource} from {other}{trust}")
        else:
            parts.append(f"{-amount} {resource} paid to {other}")
    limits = verdict.results.dashboards.get((nation, LABEL))
    return joined([*parts, *filter(None, [limits])], "")
