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
    for turn, own, resource, rule, amount, other in verdict.results.effects:
        if (turn, own) == (now, nation) and isinstance(rule, PaymentRule):
            how = f"from {other}" if nation == rule.payee else f"paid to {other}"
            trust = ", on trust" if rule.payee == nation == verdict.log.viewer else ""
            parts.append(f"{abs(amount)} {resource} {how}{trust}")
    limits = verdict.results.dashboards.get((nation, LABEL))
    return joined([*parts, *filter(None, [limits])], "")
