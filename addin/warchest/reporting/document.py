"""The contents of a report, which `page` and `workbook` then draw."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from warchest.reporting.ledgers import Ledger, PlainLedgers, plain_ledgers, turns_shown
from warchest.sheets.annotate.position_sheet import as_of
from warchest.sheets.check import Verdict
from warchest.sheets.parse.cells import as_text
from warchest_rules.collect import grouped
from warchest_rules.engine.house.in_force import HouseRules
from warchest_rules.engine.house.wording import in_words
from warchest_rules.model.columns import UNKNOWN
from warchest_rules.model.house_rules import SHEET, HouseRule
from warchest_rules.text.names import Names
from warchest_rules.text.wording import counted, printable

_SECRET = "Not for posting: this report holds every nation's orders, plans and notes."
_MOST_SETUP_ERRORS = 5

Values = dict[str, list[float | None]]
"""Each nation's value on each turn. None leaves a gap in the chart."""


class Chart(NamedTuple):
    """One figure of every nation, turn by turn."""

    title: str
    values: Values


class Topic(NamedTuple):
    """Charts that share a scale: a resource's income and spending, or one of `Game.multiples`."""

    title: str
    charts: list[Chart]


class Table(NamedTuple):
    """A ledger as a report shows it."""

    title: str
    headers: list[str]
    rows: list[list[Any]]
    about: str = ""
    """What the rows show, and as of when."""


@dataclass(frozen=True)
class Document:
    """All that a report says, whatever its format."""

    title: str
    scope: str
    secrecy_notice: str | None
    warnings: list[str]
    turns: list[str]
    """The labels of the charts' turns."""
    played: int
    """How many of those turns are over."""
    topics: list[Topic]
    tables: list[Table]


def document_of(verdict: Verdict, public: bool) -> Document:
    ledgers = plain_ledgers(verdict, public)
    turns = turns_shown(verdict, public)
    labels = [str(verdict.game.calendar.label(turn)) for turn in turns]
    played = verdict.log.turn - verdict.log.first_turn
    tables = {"Balances": _spelt_out(ledgers.balances)}
    if verdict.game.multiples:
        tables["Multiples"] = ledgers.multiples
    if not public:
        tables |= {"Orders": ledgers.orders, "Findings": ledgers.findings}
    return Document(
        title=printable(_title(verdict)),
        scope=_scope(labels, played),
        secrecy_notice=None if public else _SECRET,
        warnings=list(_warnings(ledgers)),
        turns=labels,
        played=played,
        topics=list(_topics(verdict, ledgers, turns)) if turns else [],
        tables=[
            _turns(ledgers.happenings, public),
            _position(verdict, ledgers.position, public),
            *_house_rules(verdict),
            *(_table(title, ledger, ledger.columns) for title, ledger in tables.items()),
        ],
    )


def _spelt_out(balances: Ledger) -> Ledger:
    """Return the balances with a word for each figure that the fog of war hides."""
    rows = [{k: str(UNKNOWN) if v is None else v for k, v in row.items()} for row in balances.rows]
    return balances._replace(rows=rows)


def _title(verdict: Verdict) -> str:
    setting = Names(["Campaign"])
    for cells in (line.cells for line in verdict.settings.others):
        if "Value" in cells and setting.find(as_text(cells.get("Setting", ""))):
            return f"{as_text(cells['Value'])}: {verdict.game.title}"
    return verdict.game.title


def _scope(labels: list[str], played: int) -> str:
    """Return the sentences that say which turns are played, being ordered and planned."""

    def span(some: list[str]) -> str:
        return f"turn {some[0]}" if len(some) == 1 else f"turns {some[0]} to {some[-1]}"

    parts = {
        "Played": labels[:played],
        "Being ordered": labels[played : played + 1],
        "Planned": labels[played + 1 :],
    }
    sentences = [f"{what}: {span(some)}." for what, some in parts.items() if some]
    return " ".join(sentences) or "No turn has been played yet."


def _warnings(ledgers: PlainLedgers) -> Iterator[str]:
    for error in ledgers.setup_errors[:_MOST_SETUP_ERRORS]:
        yield f"These figures may be wrong. {error}"
    if more := len(ledgers.setup_errors[_MOST_SETUP_ERRORS:]):
        yield f"Findings lists {counted(more, 'more such error')}."
    if errors := sum(row["verdict"] == "error" for row in ledgers.orders.rows):
        yield (
            f"There are errors on {counted(errors, 'order')}. Such an order may not be counted as "
            "spending: its cost shows whether it is."
        )


def _topics(verdict: Verdict, ledgers: PlainLedgers, turns: range) -> Iterator[Topic]:
    known = [{printable(n) for n in verdict.log.orders_known(turn)} for turn in turns]
    for resource, rows in grouped(ledgers.balances.rows, lambda row: row["resource"]).items():
        if all(row["income"] is None for row in rows):
            continue
        # Orders that are not in yet are a gap, not a spending of 0.
        spent = {
            nation: [value if nation in known[at] else None for at, value in enumerate(values)]
            for nation, values in _values(rows, "spent").items()
        }
        charts = [
            Chart(f"{resource} income", _values(rows, "income")),
            Chart(f"{resource} spent", spent),
        ]
        yield Topic(f"{resource} income and spending", charts)
    for name, source in verdict.game.multiples.items():
        values = _values([row for row in ledgers.multiples.rows if row["name"] == name], "value")
        shown = {"Every nation": next(iter(values.values()))} if callable(source) else values
        yield Topic(name, [Chart(name, shown)])


def _values(rows: list[dict[str, Any]], column: str) -> Values:
    by_nation = grouped(rows, lambda row: row["nation"])
    return {nation: [row[column] for row in own] for nation, own in by_nation.items()}


def _turns(ledger: Ledger, public: bool) -> Table:
    """Return the table of each turn, with the latest turn first."""
    rank = {label: number for number, label in enumerate(ledger.turns)}
    rows = [
        row | {"turn": f"{row['turn']} (so far)"} if row["stage"] == "current" else row
        for row in sorted(ledger.rows, key=lambda row: -rank[row["turn"]])
    ]
    about = "Who bought, received, captured and lost what."
    if public:
        about = "Who received, captured and lost what, as far as every nation may know."
    columns = ["turn", "nation", *ledger.columns[3:]]
    return _table("Turns", ledger._replace(rows=rows), columns, about)


def _position(verdict: Verdict, ledger: Ledger, public: bool) -> Table:
    about = f"Who holds what, {as_of(verdict)}. The orders and events so far count, but no plans."
    if public:
        start = f"at the start of turn {verdict.turn_label}"
        about = f"Who holds what {start}, as far as every nation may know."
    return _table("Position", ledger, ["nation", *ledger.columns[3:]], about)


def _house_rules(verdict: Verdict) -> Iterator[Table]:
    """Yield the table of the house rules, if there are any. They are public."""
    rules, rows = HouseRules(verdict.log.setup.rows(HouseRule), verdict.game.resources), []
    for rule in rules.rows:
        sentence = printable(in_words(rules, rule, verdict.game.calendar))
        rows.append([rule.verb, rule.origin and rule.origin.row, sentence, rule.note or None])
    if rows:
        yield Table(SHEET, ["Rule", "Row", "Means", "Note"], rows, "The group's own rules.")


def _table(title: str, ledger: Ledger, columns: list[str], about: str = "") -> Table:
    headers = [name[0].upper() + name[1:] for name in columns]
    return Table(title, headers, [[row[name] for name in columns] for row in ledger.rows], about)
