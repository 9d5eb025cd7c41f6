"""The formula rows and the running texts of one nation's block.

They read the nation's sheet by position below its header, so that no row that is inserted, deleted
or sorted there can break them. All are in Excel 2010, LibreOffice and Google Sheets.
"""

from collections.abc import Iterator, Mapping

from warchest.sheets.estimates.block import (
    NOW,
    PAST,
    PLAN,
    UNKNOWN,
    Column,
    EstimateBlock,
    Summary,
)
from warchest.sheets.estimates.doubts import is_in_doubt, letters_of
from warchest.sheets.estimates.price_lookup import EARLIER, SEPARATORS, as_key_formula, tag
from warchest.sheets.estimates.subtotals import Subtotals
from warchest.sheets.model.formula_text import first_of, in_quotes
from warchest.sheets.model.grid import Cell, address, letters, plain_number
from warchest_rules.collect import grouped
from warchest_rules.model.offers import Pool
from warchest_rules.model.records import MOST_QTY

NOT_RECOGNISED = "? Not recognised, or not allowed there"
MAY_HAVE_CHANGED = "? Another order may change this price"

# Formula rows differ only in three numbers: their own row, the row above, and the position of
# their order below the header. These stand in for them. No sheet's name holds such characters.
_ROW, _ROW_ABOVE, _POSITION = "\0row\0", "\0above\0", "\0position\0"
# Names and lists of places may be of any length, but formulas and their results may not.
_ROOM_KEPT = 2000
_ROOM_SPARE = 50  # For the pools that show only when they are used.
_TAG_COMPARED = 250


def row_formulas(block: EstimateBlock, subtotals: Subtotals) -> dict[Cell, str]:
    """Return all of a block's formulas except its summary."""
    top, first_position = block.top, block.rows.start - block.table.header_row + 1
    # An empty Turn continues the row above. Above the first formula row are only past turns.
    turn_above = in_quotes(PAST) if first_position > 2 else UNKNOWN
    cells: dict[Cell, str] = {(top, Column.TURN): turn_above, (top, Column.TEXTS): '""'}
    texts = enumerate(_running_texts(block, subtotals), top + 1)
    cells |= {(row, Column.TEXTS): text for row, text in texts}
    for column, pattern in _formula_row(block).items():
        for n in range(len(block.rows)):
            formula = pattern.replace(_ROW, str(top + n + 1)).replace(_ROW_ABOVE, str(top + n))
            cells[top + n + 1, column] = formula.replace(_POSITION, str(first_position + n))
    return cells


def _formula_row(block: EstimateBlock) -> dict[int, str]:
    """Return the pattern of a formula row, by column."""
    columns = block.columns
    turn, key, price_row, place_row, qty = (
        letters(column) + _ROW for column in range(Column.TURN, Column.TOTALS)
    )

    def typed(header: str) -> str:
        is_there = header in block.table.inputs
        return f"INDEX({block.typed_range(header)},{_POSITION})" if is_there else '""'

    def find(wanted: str, otherwise: str) -> str:
        return f"IFERROR(MATCH({wanted},{block.price_range(columns.key)},0),{otherwise})"

    def end(header: str) -> str:
        """Return where a cell ends in the key. The separator there is 3 characters long."""
        return f'FIND("{SEPARATORS[header]}",{key})'

    def listed(column: int) -> str:
        return f"INDEX({block.price_range(column)},{price_row})"

    joined = "&".join(f'{typed(header)}&"{separator}"' for header, separator in SEPARATORS.items())
    by_shorter_key = UNKNOWN
    for header in ("Order", "Item", "From"):
        by_shorter_key = find(f"LEFT({key},{end(header)}+2)", by_shorter_key)
    past_turn = as_key_formula(f'{typed("Turn")}&"{EARLIER}"')
    past_key = f"{past_turn}&{key}&{as_key_formula(typed('Qty'))}"
    places = listed(columns.places)
    place = f"MID({key},{end('Item')}+3,{end('From')}-{end('Item')})"
    most = f"IF({listed(columns.is_single)}=1,1,{MOST_QTY})"
    number = f"TRIM({typed('Qty')})"
    does_nothing = f'OR(TRIM({typed("Order")}&{typed("Item")})="",{number}="0")'
    formulas: dict[int, str] = {
        Column.TURN: f'IFERROR(IF(TRIM({typed("Turn")})="",{letters(Column.TURN)}{_ROW_ABOVE},'
        f'VLOOKUP({as_key_formula(typed("Turn"))}&"|",{block.turns},2,0)),{UNKNOWN})',
        Column.KEY: f'IFERROR(IF({does_nothing},"",{as_key_formula(joined)}),"|")',
        Column.PRICE_ROW: first_of(
            [
                (f'OR({key}="",{turn}="{PLAN}")', '""'),
                (f'{turn}="{PAST}"', find(past_key, f'"{PAST}"')),
                (f'{turn}="{NOW}"', find(key, by_shorter_key)),
            ],
            UNKNOWN,
        ),
        Column.PLACE_ROW: f'IF(ISNUMBER({price_row}),IF({places}="",{price_row},'
        f'{find(f"{places}&{place}", UNKNOWN)}),"")',
        Column.QTY: f'IF(ISNUMBER({place_row}),IFERROR(IF(OR({turn}="{PAST}",{number}=""),1,'
        f'IF({number}=MIN(ABS(INT({number})),{most})&"",{number}+0,{UNKNOWN})),{UNKNOWN}),"")',
    }
    costs, totals = {}, {}
    for column, (resource, price) in enumerate(columns.costs.items(), Column.TOTALS):
        costs[resource], totals[resource] = f"{qty}*{listed(price)}", letters(column) + _ROW
        before = f"N({letters(column)}{_ROW_ABOVE})"
        formulas[column] = f"{before}+IF(ISNUMBER({qty}),{costs[resource]},0)"

    # An order's own tags are left out: it does not change its own price.
    tags = f'SUBSTITUTE({block.affected_tags},{listed(columns.affects)}&"","",1)'
    item_or_where_is_tagged = (
        f'ISNUMBER(FIND("["&MID({key},{end(a)}+3,{end(b)}-{end(a)}-3)&"]",{tags}))'
        for a, b in (("Order", "Item"), ("Item", "Where"))
    )
    shown_above = f"{block.cell(0, Column.SHOWN)}:{letters(Column.SHOWN)}{_ROW_ABOVE}"
    so_far = f'IF(COUNTIF({shown_above},"~?*"),{UNKNOWN},{_amounts(totals)})'
    if columns.has_several:
        doubts, every = letters(columns.doubts) + _ROW_ABOVE, columns.resources
        formulas[columns.doubts] = (
            f'{doubts}&IF(LEFT({letters(Column.SHOWN)}{_ROW},1)="?",'
            f'IFERROR({listed(columns.concerns)},"{letters_of(every, every)}"),"")'
        )
        so_far = _amounts(totals, doubts)
    formulas[Column.SHOWN] = first_of(
        [
            (f'OR({price_row}="",{turn}="{PAST}")', '""'),
            (f'{block.cell(Summary.WHY_NO_ESTIMATE)}<>""', UNKNOWN),
            (f"NOT(ISNUMBER({qty}))", in_quotes(NOT_RECOGNISED)),
            (f"OR({','.join(item_or_where_is_tagged)})", in_quotes(MAY_HAVE_CHANGED)),
        ],
        f'{_amounts(costs)}&" → "&{so_far}',
    )
    return formulas


def _amounts(values: Mapping[str, str], doubts: str = "") -> str:
    """Return a formula for a text such as `3 PU + 6 MP`, as in the Cost column.

    A resource that is in the running text of the cell `doubts` shows as `? PU`.
    """
    if len(values) == 1:
        return next(iter(values.values()))
    parts = []
    for resource, value in values.items():
        part = f'IF({value}=0,"",{in_quotes(" + ")}&{value}&{in_quotes(f" {resource}")})'
        is_unknown, unknown = is_in_doubt(resource, [*values], doubts), f" + ? {resource}"
        parts.append(f"IF({is_unknown},{in_quotes(unknown)},{part})" if doubts else part)
    is_nothing = [f"{value}=0" for value in values.values()] + [f'{doubts}=""'] * bool(doubts)
    return f"IF(AND({','.join(is_nothing)}),0,MID({'&'.join(parts)},4,99))"


def _running_texts(block: EstimateBlock, subtotals: Subtotals) -> Iterator[str]:
    """Yield the cells of two texts: the affected tags, and then the room that is left.

    Each cell adds one part to the cell above, since a single formula would be too long for Excel.
    """
    tags = [
        f'IF({block.qty_ordered(key)}={block.prices.rows[key].checked_qty},"",'
        f"{block.cell(block.price_numbers[key], block.columns.affects)})"
        for key in block.affecting_keys
    ]
    for row, part in enumerate(tags, block.top):
        yield f"{address(row, Column.TEXTS)}&{part}"
    first, *others = list(_room_parts(block, subtotals)) or ['""']
    yield first.replace(_ROW_ABOVE, str(block.top + len(tags)))
    for row, part in enumerate(others, block.top + len(tags) + 1):
        above = address(row, Column.TEXTS)
        yield f"LEFT({above},{_ROOM_KEPT})&{part.replace(_ROW_ABOVE, str(row))}"


def _room_parts(block: EstimateBlock, subtotals: Subtotals) -> Iterator[str]:
    """Yield each pool's part of a text such as `│ Factories: Ruhr 10 · Berlin ≤10`.

    If the cell could not hold them all, only the pools that orders use are listed.
    """
    pools, rows = block.prices.pools, block.prices.rows
    keys_by_pool = grouped(rows, lambda key: rows[key].pool)
    limited = [key for key in rows if rows[key].limits]

    def used(pool: Pool) -> str:
        by_place = (
            block.qty_ordered(key, by=Column.PLACE_ROW)
            + ("" if rows[key].share == 1 else f"*{plain_number(rows[key].share)}")
            for key in keys_by_pool.get(pool, ())
        )
        by_item = (block.qty_ordered(key) for key in limited if pool in rows[key].limits)
        return subtotals.sum_of([*by_place, *by_item])

    def is_always_listed(pool: Pool) -> bool:
        return pool.always_shown and pool.capacity is not None

    listed = [pool for pool in pools if is_always_listed(pool)]
    length = sum(len(f" · {pool.place} {pool.capacity}") for pool in listed)
    length += sum(len(f"{kind}: ") for kind in {pool.kind for pool in listed})
    is_crowded = length + _ROOM_SPARE > block.room_shown
    kinds = set()
    for pool in sorted(pools, key=is_always_listed, reverse=True):
        lead = f" │ {pool.kind}: " if is_always_listed(pool) and pool.kind not in kinds else " · "
        kinds.add(pool.kind)
        if pool.capacity is None:
            yield f'IF({used(pool)}>0,{in_quotes(lead + pool.kind)},"")'
            continue
        left = f"({pool.capacity}-({used(pool)}))"
        if sharing := [p for p in pools if p.kind == pool.kind and p.place in pool.shared_with]:
            left = f'IF({subtotals.sum_of(map(used, sharing))}>0,"≤","")&{left}'
        name = pool.place if pool.always_shown else f"{pool.place} {pool.kind.lower()}"
        label, sought = f"{lead}{name} "[:_ROOM_KEPT], tag(pool)[:_TAG_COMPARED]
        is_affected = f"ISNUMBER(FIND({in_quotes(sought)},{block.affected_tags}))"
        start = in_quotes(label)
        if is_crowded and pool.always_shown:
            heading, above = in_quotes(f" │ {pool.kind}: "), letters(Column.TEXTS) + _ROW_ABOVE
            start = f'IF(ISNUMBER(FIND({heading},{above}))," · ",{heading})'
            start += f"&{in_quotes(f'{name} '[:_ROOM_KEPT])}"
        shown = f"{start}&IF({is_affected},{UNKNOWN},{left})"
        yield shown if pool.always_shown and not is_crowded else f'IF({used(pool)}>0,{shown},"")'
