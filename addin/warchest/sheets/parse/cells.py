"""Reading one cell as the kind of value that its column holds."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from warchest.errors import WarchestError
from warchest.sheets.model.grid import DateValue, ErrorValue, Uncalculated, Value
from warchest_rules.model.calendar import Calendar
from warchest_rules.model.columns import (
    UNKNOWN,
    Counts,
    Declares,
    Kind,
    Number,
    OneOf,
    Ref,
    Series,
    Several,
    Steps,
    Text,
    TurnName,
    Whole,
    YesNo,
)
from warchest_rules.model.findings import UNKNOWN_NAME, Level, Rule
from warchest_rules.text.names import Names, fold
from warchest_rules.text.synonyms import TERMS
from warchest_rules.text.wording import listed, quoted

BAD_VALUE = Rule(
    "bad-value",
    Level.FAULT,
    "{header} must be {expected}, not {typed}.",
    why="Warchest does not guess. A Qty is a whole number up to 1,000,000, and only an adjust "
    "event may have a negative one. Text such as 1,000 means different numbers in different "
    "countries, so write 1000.",
    example="An order buys 1.5 tanks.",
)
ERROR_VALUE = Rule(
    "error-value",
    Level.FAULT,
    "{header} shows the spreadsheet error {text}. Fix the formula, or type the value.",
    why="An error in an input cell is never read as an empty cell.",
    example="Qty is a formula that refers to a deleted cell.",
)
UNCALCULATED_FORMULA = Rule(
    "uncalculated-formula",
    Level.FAULT,
    "{header} is a formula whose result is not stored in the file. Open the workbook in a "
    "spreadsheet program and save it, or type the value.",
    why="Warchest reads the results that a spreadsheet program stored; it calculates no formula.",
    example="A script wrote =2+1 into Qty, and the file has not been opened since.",
)
DEPENDS_ON_BAD_ROW = Rule(
    "depends-on-bad-row",
    Level.FAULT,
    "This row cannot be checked, because the row for {name} on {sheet} has an error. "
    "Fix that one first.",
    why="A faulty setup row is left out, so nothing that relies on it can be judged.",
    example="Fighter's price is not a number, and an order buys a Fighter.",
)

_DECIMAL = re.compile(r"[+-]?(?:[0-9]{1,15}(?:[.,][0-9]{0,6})?|[.,][0-9]{1,6})")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_PLAIN_DIGITS = {0xFF10 + digit: ord(str(digit)) for digit in range(10)} | str.maketrans(
    "\u2212\u2013\uff0d\uff0b\uff0e", "---+."
)
_UNSEEN = " \u00ad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"
_SPACED_THOUSANDS = re.compile(r"[+-]?[0-9]{1,3}(?: [0-9]{3})+")
_COUNT = re.compile(r"(?:(.{1,200}?) ?[ :=] ?)?([0-9]{1,9})")
_YES = frozenset({"yes", "y", "true", "x", "1", "✓", "✔", "☑", "✅"})
_NO = frozenset({"no", "n", "false", "0", "-", "☐"})
# Errors in any language: #REF!, #¿NOMBRE?, #N/A, Err:502, and the ### of a narrow column.
_ERROR = re.compile(
    r"#[¡¿]?[^\W\d][\w/. ]{1,20}[!?]|#[^\W\d]/[^\W\d]|#{3,}"
    r"|(?:Err\w{0,3}|Fehler|Fout|Fel|Błąd|Chyba|Ошибка) ?: ?[57]\d\d"
    r"|#(?:NV|YOK|HIÁNYZIK|NENÍ_K_DISPOZICI|GETTING_DATA|FMT)"
)
_ROUNDING_NOISE = 1e-9
COMPLETED = "The spreadsheet may have completed your typing (press Delete before Tab to undo it)."


class CellError(Exception):
    """A cell cannot be read. It carries the rule to report, and the values for its message."""

    def __init__(self, rule: Rule, **values: object) -> None:
        self.rule, self.values = rule, values

    def message(self, header: str) -> str:
        """Return the message, in which the cell is called `header`."""
        return self.rule.on_file(header=header, **self.values).message


def as_text(value: Value) -> str:
    """Return a value as a person would read it out."""
    if isinstance(value, str):
        return " ".join(value.split()).strip(_UNSEEN)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return str(value) if isinstance(value, int) else f"{value:.15g}"
    if isinstance(value, DateValue):
        return str(value.day or "a time of day")
    return value.text if isinstance(value, ErrorValue) else "a formula"


def as_error(value: Value) -> ErrorValue | None:
    """Return the spreadsheet error that a value is, even as text: a CSV file has it so."""
    if isinstance(value, str) and ("#" in value or ":" in value):
        return ErrorValue(text) if _ERROR.fullmatch(text := as_text(value)) else None
    return value if isinstance(value, ErrorValue) else None


def is_blank(value: Value | None) -> bool:
    return value is None or (isinstance(value, str) and not value[:1].isalnum() and not fold(value))


def split_names(value: Value) -> list[str]:
    """Return the names in a cell that holds several."""
    text = value if isinstance(value, str) else as_text(value)
    return [as_text(part) for part in re.split(r"[;,\n]", text) if not is_blank(part)]


@dataclass
class Vocabularies:
    """The names that a workbook knows, by what they are names of."""

    homes: dict[str, str] = field(default_factory=dict)
    """The sheet on which a vocabulary's names are given."""
    faulty: set[tuple[str, str]] = field(default_factory=set)
    """Vocabulary and name, for names whose only rows were left out."""
    _merged: dict[tuple[str, ...], Names] = field(default_factory=dict)
    _names: dict[str, Names] = field(default_factory=dict)
    _resolved: dict[tuple[str, tuple[str, ...]], str] = field(default_factory=dict)

    def learn(self, vocabularies: Mapping[str, Names], home: str | None = None) -> None:
        """Add names to vocabularies. `home` is the sheet that gives them."""
        for vocabulary, names in vocabularies.items():
            self._names.setdefault(vocabulary, Names()).update(names)
            if home:
                self.homes.setdefault(vocabulary, home)
        self._merged.clear()
        self._resolved.clear()

    def names(self, *vocabularies: str) -> Names:
        """Return the names of these vocabularies together."""
        if vocabularies not in self._merged:
            self._merged[vocabularies] = Names()
            for vocabulary in vocabularies:
                self._merged[vocabularies].update(self._names.get(vocabulary, Names()))
        return self._merged[vocabularies]

    def resolve(self, typed: str, vocabularies: tuple[str, ...]) -> str:
        """Return the proper spelling of a name, or raise `CellError`."""
        if name := self._resolved.get((typed, vocabularies)):
            return name
        names = self.names(*vocabularies)
        home = self.homes.get(vocabularies[0])
        name = names.find(typed)
        if name is None or (names.is_other_form(typed) and self._is_on(home, typed)):
            otherwise = f"See the {home} sheet." if home else ""
            raise _unknown(names, typed, listed(vocabularies, "or"), otherwise)
        for vocabulary in vocabularies:
            if (vocabulary, name) in self.faulty:
                raise CellError(DEPENDS_ON_BAD_ROW, name=name, sheet=self.homes[vocabulary])
        self._resolved[typed, vocabularies] = name
        return name

    def _is_on(self, sheet: str | None, typed: str) -> bool:
        """Return True if a sheet gives this very name. A sea is never a form of a territory."""
        return any(self.names(v).exactly(typed) for v, home in self.homes.items() if home == sheet)

    def meanings(self, typed: str) -> set[str]:
        """Return the names that `typed` can mean, in any vocabulary."""
        return {name for names in self._names.values() if (name := names.find(typed))}


@dataclass(frozen=True)
class CellReader:
    """Reads cells with one game's calendar and one workbook's names."""

    calendar: Calendar
    vocabularies: Vocabularies

    def read(self, value: Value, kind: Kind) -> Any:
        """Return a value that is not blank as one of this kind, or raise `CellError`."""
        if isinstance(value, Uncalculated):
            raise CellError(UNCALCULATED_FORMULA)
        if error := as_error(value):
            raise CellError(ERROR_VALUE, text=error.text)
        match kind:  # The commonest kinds come first.
            case Ref() | Text() | OneOf() | Declares():
                return self._name(as_text(value), kind)
            case Whole():
                return _whole(value, kind)
            case TurnName():
                return self._turn(value)
            case Number():
                return _number(value, kind)
            case Steps():
                return self._path(as_text(value), kind.each)
            case YesNo():
                return _yes_or_no(value)
            case Series():
                return self.read(value, kind.each)
        return self._list(value if isinstance(value, str) else as_text(value), kind)

    def _list(self, text: str, kind: Several | Counts) -> tuple[object, ...]:
        """Return what a cell lists. A comma separates names, unless it is part of a known one."""
        if isinstance(kind, Counts):
            return tuple(self._count(part, kind.each) for part in split_names(text))
        each, names = kind.each, list[str]()
        known = self.vocabularies.names(*each.vocabularies) if isinstance(each, Ref) else Names()
        for part in re.split(r"[;\n]", text):
            names += [part] if "," in part and known.exactly(part) else split_names(part)
        return tuple(dict.fromkeys(self._name(as_text(name), each) for name in names))

    def _count(self, text: str, kind: Ref) -> tuple[str | None, int]:
        if (found := _COUNT.fullmatch(text)) is None:
            raise _bad(text, "a name and a number, such as Italy: 2")
        return self._name(found[1], kind) if found[1] else None, int(found[2])

    def _path(self, text: str, kind: Ref) -> tuple[str, ...]:
        """Return a path's steps. A last `>` is refused, since Calc may have added it."""
        steps = [step.strip() for step in re.split("-?>|→", text)]
        if len(steps) > 1 and not steps[-1]:
            path = " > ".join(self._name(step, kind) for step in steps[:-1])
            hint = f"{COMPLETED} Did you mean {path}?"
            raise CellError(UNKNOWN_NAME, what="path", typed=quoted(text), hint=hint)
        return tuple(self._name(step, kind) for step in steps)

    def _name(self, text: str, kind: Text | OneOf | Declares | Ref) -> str:
        if as_error(text):  # It may be one of several in its cell.
            raise CellError(ERROR_VALUE, text=text)
        match kind:
            case Ref():
                return self.vocabularies.resolve(text, kind.vocabularies)
            case OneOf():
                names = Names(kind.words, TERMS)
                if (word := names.find(text)) is None:
                    raise _unknown(names, text, "choice", f"Choose {listed(names, 'or')}.")
                return word
            case Declares(vocabulary=vocabulary) | Text(spelt_as=str(vocabulary)):
                return self.vocabularies.names(vocabulary).find(text) or text
        return text

    def _turn(self, value: Value) -> int:
        text = as_text(value).translate(_PLAIN_DIGITS)
        typed = value.day if isinstance(value, DateValue) else text
        if typed is None or (turn := self.calendar.parse(typed)) is None:
            raise _bad(value, self.calendar.expected)
        return turn


def known(names: Names, typed: str, what: str) -> str:
    """Return the name meant by an argument, or raise an error that suggests one."""
    if (name := names.find(typed)) is None:
        unknown = UNKNOWN_NAME.on_file(what=what, typed=quoted(typed), hint=names.hint(typed))
        raise WarchestError(unknown.message)
    return name


def _unknown(names: Names, typed: str, what: str, otherwise: str) -> CellError:
    """Return the error for an unknown name. It says how to undo a spreadsheet's completion."""
    hint = names.hint(typed, otherwise)
    hint = f"{COMPLETED} {hint}" if names.starting(typed) else hint
    return CellError(UNKNOWN_NAME, what=what, typed=quoted(typed), hint=hint)


def _whole(value: Value, kind: Whole) -> int:
    whole = int(value) if type(value) is float and value.is_integer() else value
    if type(whole) is int and kind.least <= whole <= kind.most:
        return whole
    if kind.may_be_hidden and isinstance(value, str) and fold(value) == str(UNKNOWN):
        return UNKNOWN
    number = _exact(value)
    if number is None or number.denominator != 1:
        raise _bad(value, "a whole number")
    return int(_number(value, kind))


def _number(value: Value, kind: Whole | Number) -> Fraction:
    if (number := _exact(value)) is None:
        raise _bad(value, "a number with at most six decimals")
    if number < kind.least:
        raise _bad(value, f"{kind.least} or more")
    if number > kind.most:
        raise _bad(value, f"{kind.most} or less")
    return number


def _exact(value: Value) -> Fraction | None:
    """Return the number that was typed, without floating-point noise, or None if it is none."""
    if isinstance(value, str):
        text = as_text(value).translate(_PLAIN_DIGITS)
        text = text.replace(" ", "") if _SPACED_THOUSANDS.fullmatch(text) else text
        if not _DECIMAL.fullmatch(text) or _THOUSANDS_OR_DECIMALS.fullmatch(text):
            return None
        return Fraction(text.replace(",", "."))
    if isinstance(value, float) and math.isfinite(value):
        rounded = round(Fraction(value), 6)
        return rounded if abs(value - rounded) < _ROUNDING_NOISE else None
    return Fraction(value) if isinstance(value, int) and not isinstance(value, bool) else None


def _yes_or_no(value: Value) -> bool:
    word = fold(as_text(value)).rstrip(".\ufe0f")
    if word not in _YES | _NO:
        raise _bad(value, "yes or no")
    return word in _YES


def _bad(value: Value, expected: str) -> CellError:
    typed = quoted(as_text(value))
    if isinstance(value, DateValue):
        typed += " (the spreadsheet has made this cell a date or a time)"
    return CellError(BAD_VALUE, expected=expected, typed=typed)
