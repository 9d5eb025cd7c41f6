"""Doing what a finding's message proposes, and seeing the finding go.

A cure is a function of a `Faulty` workbook. It yields one edited workbook for each alternative.
"""

import re
from dataclasses import dataclass, replace
from random import Random

import pytest

from kit import Played
from warchest_rules.catalog import SHARED_PACKAGES, rules_in
from warchest_rules.engine.locks import LOCK_BROKEN
from warchest_rules.model.findings import Finding

_HOUSE = "warchest_rules.engine.house"
_PROPOSAL = re.compile(
    r"\{(cure|fix|elsewhere|hint)\}|\{reason\}$|\. (?!It has|At 1 PU|Later|Only|Unless)|"
    r"(^|[;,] |\bor )(add|buy|change|check|choose|clear|correct|count|cut|fill|finish|free|give|"
    r"have|keep|leave|move|name|order|put|remove|spell|type|undo|use)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Faulty:
    """A workbook, at the cell of a finding. An edit gives a copy, whose rows keep their numbers."""

    sheets: dict
    finding: Finding
    sheet: str
    row: int
    column: int
    flagged: list
    """The rows of this sheet that the same fault is flagged on."""

    def says(self, pattern):
        match = re.search(pattern, self.finding.message)
        assert match, self.finding.message
        found = [int(text) if text and text.isdigit() else text for text in match.groups()]
        return found[0] if len(found) == 1 else found

    def offers(self, pattern):
        """The alternatives in `a, b or c`."""
        return re.split(", | or ", self.says(pattern))

    def at(self, row, sheet=None):
        return replace(self, sheet=sheet or self.sheet, row=row)

    def cells(self):
        header, values = self.sheets[self.sheet][0], self.sheets[self.sheet][self.row - 1]
        return dict.fromkeys(header) | dict(zip(header, values, strict=False))

    def put(self, header, value):
        return self._write(self.sheet, self.row, self.cells() | {header: value})

    def edit(self, **cells):
        return self._write(self.sheet, self.row, self.cells() | cells)

    def fill(self, value):
        """Type in the flagged cell."""
        return self.put(self.sheets[self.sheet][0][self.column - 1], value)

    def remove(self):
        return self._write(self.sheet, self.row, {})

    def add(self, sheet=None, /, **cells):
        sheet = sheet or self.sheet
        return self._write(sheet, len(self.sheets[sheet]) + 1, cells)

    def cut(self, amount, each=lambda cells: 1):
        """Lower the flagged rows' Qty, here and there, until at least `amount` is saved."""
        fixed, random = self, Random(amount + self.row)
        while amount > 0:
            rows = [fixed.at(row) for row in self.flagged]
            fixed = random.choice([row for row in rows if row.cells()["Qty"] != 0])
            fixed = fixed.edit(Qty=(fixed.cells()["Qty"] or 1) - 1)
            amount -= each(fixed.cells())
        return fixed

    def fewer(self, qty, to=None, **alike):
        """Take units off this row, then off those that are `alike`, and maybe order them anew."""
        fixed, rows = self, range(2, len(self.sheets[self.sheet]) + 1)
        for number in sorted(rows, key=lambda number: number != self.row):
            cells = self.at(number).cells()
            if cells["Qty"] and qty and all(cells[name] == alike[name] for name in alike):
                taken = min(qty, cells["Qty"])
                fixed, qty = fixed.at(number).edit(Qty=cells["Qty"] - taken), qty - taken
                fixed = fixed.add(**cells | {"Qty": taken} | to) if to else fixed
        assert qty == 0, self.finding.message
        return fixed.at(self.row)

    def _write(self, sheet, number, cells):
        header, *rows = self.sheets[sheet]
        header = [*header, *(name for name in cells if name not in header)]
        rows[number - 2 : number - 1] = [[cells.get(name) for name in header]]
        return replace(self, sheets=self.sheets | {sheet: [header, *rows]})


def assert_cured(sheets, cures, apart=False, brings=None, tries=None):
    """Try the cure for its code, or for `any`, on each finding or the first few. Returns those.

    Each alternative must end every finding of that code, and bring no new error or warning.
    If the rows are at fault `apart`, it need end only those of its own row, or of its full place.
    `brings` is the code of a finding that the cure is known to lead to.
    """
    verdict = Played(sheets).verdict
    before = {(f.origin, f.rule.code) for f in verdict.findings}
    tried = [f for f in verdict.findings if f.rule.code in cures or "any" in cures]
    for finding in tried[:tries]:
        code, (sheet, number) = finding.rule.code, finding.origin
        same = [f for f in tried if f.rule is finding.rule and (not apart or _is_one(finding, f))]
        flagged = [f.origin.row for f in same if f.origin.sheet == sheet]
        allowed = before - {(f.origin, code) for f in same}
        faulty = Faulty(sheets, finding, sheet, number, verdict.column(finding), flagged)
        alternatives = list((cures.get(code) or cures["any"])(faulty))
        assert alternatives
        for fixed in alternatives:
            left = [
                f.message
                for f in Played(fixed.sheets).verdict.findings
                if (f.rule is finding.rule or f.severity != "note")
                and f.rule.code != brings
                and (f.origin, f.rule.code) not in allowed
            ]
            assert left == [], (left, finding.message, fixed.sheets[fixed.sheet])
    return tried


def _is_one(finding, other):
    limit = re.match(r".* these rows .*?\. Remove", finding.message)
    return other.origin == finding.origin or (limit and other.message.startswith(limit[0]))


class Cures:
    """One package's cases, each gathered by decorating its cure."""

    def __init__(self, world):
        self._world = world
        self._cases = []

    def __call__(self, code, orders="", events="", *, apart=False, brings=None, **changes):
        """Rows are parted by `; `."""
        lines = (text and "any | " + text.replace("; ", "\nany | ") for text in (orders, events))
        return self.of(code, [self._world.sheets(*lines, **changes)], apart=apart, brings=brings)

    def of(self, code, workbooks, **how):
        def gather(cure):
            self._cases += [pytest.param(s, {code: cure}, how, id=code) for s in workbooks]
            return cure

        return gather

    def each_case(self, test):
        return pytest.mark.parametrize(("sheets", "cures", "how"), self._cases)(test)

    def assert_they_cover(self, package, without_a_proposal):
        """A rule without a case must be named as one that proposes nothing, and read like one."""
        tried = {case.id for case in self._cases}
        shared = rules_in(*SHARED_PACKAGES)
        of_house = rules_in(_HOUSE) - {LOCK_BROKEN}
        own = rules_in(package) - shared if package else shared - of_house
        own = of_house if package == _HOUSE else own
        untried = [rule for rule in own if rule.code not in tried]
        assert {rule.code for rule in untried} == without_a_proposal
        assert [rule.code for rule in untried if _PROPOSAL.search(rule.message)] == []


def typing(pattern, *values):
    """The cure of typing in the flagged cell what the pattern's group offers, or these values."""

    def cure(faulty):
        match = re.search(pattern, faulty.finding.message)
        assert match, faulty.finding.message
        offered = re.split(", | or ", match[1]) if match.groups() else []
        return map(faulty.fill, [*offered, *values])

    return cure


def naming(pattern, value):
    """The cure of typing a value under the header that the pattern's group names."""
    return lambda faulty: [faulty.put(faulty.says(pattern), value)]


def removing(pattern):
    def cure(faulty):
        faulty.says(pattern)
        yield faulty.remove()

    return cure


def cutting(pattern, each=lambda cells: 1):
    return lambda faulty: [faulty.cut(faulty.says(pattern), each)]


def clear_or_move(faulty):
    header, typed, other = faulty.says(
        r'does not use (.+), so "(.*)" has no effect. Clear it, or move it to (.+)\.'
    )
    yield faulty.put(header, None)
    yield faulty.put(header, None).put(other, typed)


def place_it(faulty):
    """`Place it in A or B`, and what is said in its stead."""
    message = faulty.finding.message
    if "so remove this row" in message:
        yield faulty.remove()
    elif "Leave From empty." in message:
        yield faulty.edit(From=None)
    else:
        cells = {"From": None} if "with From empty" in message else {}
        cells |= {"Qty": faulty.says(r"Cut Qty to (\d+)")} if "Cut Qty" in message else {}
        for place in faulty.offers(r"[Pp]lace it in (.+?)(?: with From empty)?\."):
            yield faulty.edit(Where=place, **cells)


def remove_or_move(faulty, cuts):
    """`Remove ..., or move them to A or B`. Each cut is a number, and the cells of its rows."""
    message = faulty.finding.message

    def fix(movable=0, to=None):
        fixed = faulty
        for qty, alike in cuts:
            moved = min(qty, movable)
            fixed = fixed.fewer(moved, to, **alike).fewer(qty - moved, **alike)
            movable -= moved
        return fixed

    yield fix()
    if ", or move" in message:
        movable = faulty.says(r"or move (?:(\d+) of )?") or sum(qty for qty, _ in cuts)
        cells = {"From": None} if "with From empty" in message else {}
        for place in faulty.offers(r"or move .*?to (.+?)(?: with From empty| and remove|\.)"):
            yield fix(movable, {"Where": place.split(" (")[0], **cells})
