"""A player's questions: what there is to buy, how many more fit, and why."""

from warchest.errors import WarchestError
from warchest.sheets.check import Verdict
from warchest.sheets.model.grid import Value, plain_number
from warchest.sheets.planning import questions
from warchest.usecases import for_sale as selling
from warchest.usecases.drafting import Draft
from warchest.web.api.session import Json, Session
from warchest.web.api.wording import for_page
from warchest_rules.catalog import SHARED_PACKAGES, games, rules_in
from warchest_rules.text.wording import quoted


def for_sale(session: Session, draft: Draft, nation: str) -> list[Json]:
    return [
        {"item": item, "kind": kind, "price": price, "working": working}
        | {"places": places, "needsWhere": needs_where}
        for item, kind, price, working, places, needs_where in selling.for_sale(
            *_asked(session, draft, nation)
        )
    ]


def how_many(session: Session, draft: Draft, nation: str, item: str, where: str) -> Json:
    cells: dict[str, Value] = {"Item": item, "Where": where}
    typed = {header: text for header, text in cells.items() if str(text).strip()}
    number, limit = questions.how_many_more(*_asked(session, draft, nation), typed)
    return {"number": number, "why": limit}


def why(session: Session, draft: Draft, nation: str, what: str, where: str) -> list[str]:
    verdict, nation = _asked(session, draft, nation)
    if not what.strip():
        return questions.explain_turn(verdict, nation, verdict.log.turn)
    return [questions.explain(verdict, nation, what.strip(), verdict.log.turn, where or None)]


def figures(session: Session, draft: Draft, nation: str) -> Json:
    verdict, nation = _asked(session, draft, nation)
    own = (f for same in verdict.figures(nation, verdict.log.turn).values() for f in same)
    is_in_fog = nation in verdict.results.in_fog | verdict.results.unknown
    return {
        "title": f"{nation}'s figures on turn {verdict.turn_label}",
        "about": "The fog of war hides some." if is_in_fog else "They count the orders so far.",
        "headers": ["Figure", "Where", "Value", "Working"],
        "rows": [[f.name, f.where or "", str(plain_number(f.value)), f.working] for f in own],
    }


def explain(session: Session, code: str) -> list[str]:
    """Return the rule behind a finding. The open game comes first, since loading all is slow."""
    own = [session.opened.drafting.workbook.verdict.game.package] if session.opened else []
    common = [*SHARED_PACKAGES, "warchest.sheets.parse", "warchest.sheets", "warchest.referee"]

    def explained(packages: list[str]) -> list[str] | None:
        rules = (rule for name in packages for rule in rules_in(name) if rule.code == code)
        texts = ([f"{r.level.value} {r.why}", f"Example: {r.example}"] for r in rules)
        return next(texts, None)

    found = explained([*own, *common, "warchest.files"])
    if found := found or explained([game.package for game in games().values()]):
        return list(map(for_page, found))
    raise WarchestError(f"There is no finding called {quoted(code)}.")


def _asked(session: Session, draft: Draft, nation: str) -> tuple[Verdict, str]:
    """Return the verdict, if an answer can rest on it, and the nation's proper name."""
    verdict = session.verdict(draft)
    questions.refuse_if_setup_errors(verdict)
    return verdict, questions.nation_called(verdict, nation)
