"""What a table's cells offer: the workbook's own drop-down lists, and the turns."""

from warchest.errors import WarchestError
from warchest.sheets.annotate import dropdowns
from warchest.sheets.check import Verdict
from warchest.sheets.model.grid import Grid
from warchest.usecases.drafting import Draft
from warchest.web.api.session import Json, Session
from warchest.web.api.views import sheets_shown
from warchest.web.api.wording import for_page
from warchest_rules.collect import grouped
from warchest_rules.model.columns import (
    Column,
    Counts,
    Declares,
    Kind,
    Ref,
    Several,
    Steps,
    Text,
    TurnName,
)
from warchest_rules.text.wording import quoted

_TURNS_AHEAD = 5
_SEPARATORS: dict[type, str] = {Several: "; ", Counts: "; ", Steps: " > "}


def choices(session: Session, draft: Draft, sheet: str) -> Json:
    drafted = session.file.drafted(draft)
    if (found := sheets_shown(session.file, drafted).get(sheet)) is None:
        raise WarchestError(f"There is no sheet called {quoted(sheet)}.")
    verdict, lists = drafted.latest, _drop_down_lists(drafted.latest)

    def offered(owner: str, header: str, column: Column) -> Json:
        names = lists.get(f"{owner}:{header}")
        return {
            "help": for_page(column.help),
            "names": _names(verdict, column.kind) if names is None else names,
            "separator": _SEPARATORS.get(type(column.kind)),
        }

    columns = {header: offered("", header, column) for header, column in found.columns.items()}
    if found.verb_column:
        verbs = {"help": "Pick this first.", "names": list(found.verbs), "separator": None}
        columns[found.verb_column] = verbs
    return {
        "verbColumn": found.verb_column,
        "verbs": {
            name: {
                "about": for_page(verb.about),
                "columns": {h: offered(name, h, column) for h, column in verb.columns.items()},
            }
            for name, verb in found.verbs.items()
        },
        "columns": columns,
    }


def _drop_down_lists(verdict: Verdict) -> dict[str, list[str]]:
    """Return the lists that a check writes for the drop-downs, by keys such as `buy:Item`."""
    cells = dropdowns.refresh(verdict, Grid("")).cells
    columns = grouped(sorted(cells), lambda cell: cell[1]).values()
    return {str(cells[key]): [str(cells[c]) for c in names] for key, _, *names in columns}


def _names(verdict: Verdict, kind: Kind) -> list[str]:
    """Return the choices of a column that has no such list."""
    match kind:
        case TurnName():
            turns = range(verdict.log.turn, verdict.log.turn + _TURNS_AHEAD + 1)
            return [str(verdict.game.calendar.label(turn)) for turn in turns]
        case Several(each) | Steps(each) | Counts(each):
            return _names(verdict, each)
        case Ref(vocabularies=vocabularies) | Text(offers=vocabularies):
            return list(verdict.vocabularies.names(*vocabularies))
        case Declares(vocabulary, repeated=True):
            return list(verdict.vocabularies.names(vocabulary))
    return dropdowns.words(kind)
