"""A handout of a game's example campaign, for a visitor who has no file yet."""

from warchest.files.input_file import InputFile
from warchest.files.workbook import Workbook
from warchest.sheets.model.headers import NOTE
from warchest.sheets.model.record_cells import Record
from warchest.template import contents
from warchest.template.workbook import unchecked_workbook
from warchest.usecases.drafting import Draft, Drafting
from warchest.usecases.handing_out import hand_out
from warchest_rules.engine.game import Game

_LEGAL_ORDERS = 3


def example_handout(game: Game) -> InputFile:
    """Return the first nation's handout, with a few legal orders and one that is misspelt."""
    example = contents.example(game)
    nation, submission = next(iter(contents.submissions(game).items()))
    master = InputFile.of("master.xlsx", unchecked_workbook(example))
    handouts = hand_out(master, nation=nation)
    drafting = Drafting(Workbook.of(next(handouts.files)))
    table = drafting.workbook.verdict.order_tables[nation]

    def draft(orders: list[Record]) -> Draft:
        texts = ({h: str(v) for h, v in (o | {"Turn": handouts.turn}).items()} for o in orders)
        return {table.grid.name: dict(enumerate(texts, table.first_free_row))}

    sent = submission.tables[nation][len(example.tables.get(nation, ())) :]
    orders: list[Record] = []
    for order in sorted(sent, key=lambda order: order.get("Order") != "buy"):
        bare = {header: value for header, value in order.items() if header != NOTE}
        has_room = len(orders) < _LEGAL_ORDERS
        if has_room and not drafting.drafted(draft([*orders, bare])).verdict.errors:
            orders.append(bare)
    item = str(orders[0]["Item"])
    misspelt: Record = {**orders[0], "Item": item[0] + item[2] + item[1] + item[3:], "Qty": 1}
    return InputFile.of(handouts.names[0], drafting.saved(draft([*orders, misspelt]))[0])
