"""Matching names the way people type them."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from difflib import SequenceMatcher, get_close_matches
from itertools import accumulate
from typing import NamedTuple, TypeVar

from warchest_rules.text.wording import listed

_IGNORED = re.compile(r"[\s_\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]")
_LOOKALIKES = str.maketrans("\u2018\u2019\u2010\u2011\u2013\u2014\u2212", "''-----")
_PLURAL = re.compile(r"(?:(?<=ch)|(?<=sh)|(?<=ss)|(?<=[xo]))es$|(?<=\w[^s])s$")
_NEAR_MISS = 0.75
_WORTH_SUGGESTING = 0.65
_FEW = 10
# Letters whose accent Unicode does not set apart, and ligatures.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})
_AMERICAN = {"armour": "armor", "centre": "center", "defence": "defense"}
_LONGEST_NAME = 100
_MOST_REMEMBERED = 16_384
_MOST_COMPARISONS = 50_000


T = TypeVar("T")


class Memo(dict[str, T]):
    """A function's results by argument. It keeps no long text, and never grows past a limit."""

    def __init__(self, work: Callable[[str], T]) -> None:
        self._work = work

    def __missing__(self, text: str) -> T:
        result = self._work(text)
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        if len(text) <= _LONGEST_NAME:
            self[text] = result
        return result


def _remembered(work: Callable[[str], str]) -> Callable[[str], str]:
    return Memo(work).__getitem__


@_remembered
def fold(text: str) -> str:
    """Return a name without letter case, spacing and accents. Lock fingerprints depend on this."""
    return _IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold().translate(_LOOKALIKES))


@_remembered
def _singular(text: str) -> str:
    """Return a folded name with each of its words in the singular."""
    words = (fold(word).translate(_PLAIN_LETTERS) for word in text.rstrip(". ").split())
    return "".join(w[:-3] + "y" if w.endswith("ies") else _PLURAL.sub("", w) for w in words)


@_remembered
def words_of(text: str) -> str:
    """Return a name's folded words, in American spelling, without punctuation or a first `the`."""
    text = re.sub(r"'s\b|\.(?!\d)", "", " ".join(map(fold, text.replace("_", " ").split())))
    text = re.sub("|".join(_AMERICAN), lambda match: _AMERICAN[match[0]], text)
    return " ".join(re.sub(r"[-/,()'&]", " ", text).split()).removeprefix("the ")


@_remembered
def plain(text: str) -> str:
    """Return a key that ignores punctuation and plurals. Numbers stay apart: `1-2` is not `12`."""
    return _singular(re.sub(r"(?<=\d) (?=\d)", ",", words_of(text)))


class OtherForms(NamedTuple):
    """Other ways to write names of one kind. They count only where no name itself fits."""

    of: Callable[[Collection[str]], Iterable[tuple[str, str]]]
    """Given all the names, yield pairs of a name and one of its forms."""
    key: Callable[[str], str] = plain
    """What is typed matches a form that has the same key."""


def one_typo_apart(first: str, second: str) -> bool:
    """Return True if two names differ by one letter added, dropped, changed or swapped."""
    a, b = fold(first), fold(second)
    at = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), None)
    if at is None:
        return abs(len(a) - len(b)) == 1
    a, b = a[at:], b[at:]
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def near_miss(typed: str, name: str) -> bool:
    """Return True if `typed` looks like a misspelling of `name`."""
    if one_typo_apart(typed, name):
        return True
    a, b = fold(typed), fold(name)
    # Only shared letters can match, and counting those is far quicker than matching them.
    if 2 * min(sum(letter in b for letter in a), len(b)) < _NEAR_MISS * (len(a) + len(b)):
        return False
    return SequenceMatcher(None, a, b).ratio() >= _NEAR_MISS


class Names:
    """A set of names, each found by any of its spellings."""

    def __init__(self, names: Iterable[str] = (), *forms: OtherForms) -> None:
        self._forms = dict.fromkeys(forms)
        self._by_form: dict[OtherForms, dict[str, list[str]]] = {}
        self._exact: dict[str, str] = {}
        self._loose: dict[str, set[str]] = {}
        self._close: dict[tuple[str, int], list[str]] = {}
        for name in names:
            self.add(name)

    def add(self, name: str, *aliases: str) -> None:
        """Add a name. Its first spelling stays the proper one."""
        self._by_form.clear()
        proper = self._exact.setdefault(fold(name), name)
        for spelling in (name, *aliases):
            self._loose.setdefault(_singular(spelling), set()).add(proper)

    def update(self, other: "Names") -> None:
        self._by_form.clear()
        self._forms |= other._forms
        for key, name in other._exact.items():
            self._exact.setdefault(key, name)
        for key, names in other._loose.items():
            self._loose.setdefault(key, set()).update(self._exact[fold(name)] for name in names)

    def __iter__(self) -> Iterator[str]:
        return iter(self._exact.values())

    def exactly(self, typed: str) -> str | None:
        """Return the name that differs from `typed` only in case, spacing and accents."""
        return self._exact.get(fold(typed))

    def find(self, typed: str) -> str | None:
        """Return the name meant, allowing for aliases, plurals and other forms if only one fits."""
        if (name := self.exactly(typed)) is not None:
            return name
        fitting = self._loose.get(_singular(typed)) or self._in_other_form(typed)
        return next(iter(fitting)) if len(fitting) == 1 else None

    def is_other_form(self, typed: str) -> bool:
        """Return True if only the `OtherForms` can tell which name is meant."""
        return self.exactly(typed) is None and _singular(typed) not in self._loose

    def _in_other_form(self, typed: str) -> list[str]:
        """Return the names that `typed` is another form of. The index is built on first use."""
        fitting: list[str] = []
        for forms in self._forms:
            if forms not in self._by_form:
                index = self._by_form[forms] = {}
                for name, form in forms.of(list(self)):
                    index.setdefault(forms.key(form), []).append(name)
            fitting += self._by_form[forms].get(forms.key(typed), ())
        return list(dict.fromkeys(filter(None, map(self.exactly, fitting))))

    def starting(self, typed: str) -> list[str]:
        """Return the names that a spreadsheet may have completed to `typed`, longest first."""
        text = typed[:_LONGEST_NAME]
        starts = list(accumulate(map(fold, text)))  # Folding each start would fill the memo.
        found = (
            self._exact.get(starts[end - 1]) if text[end].isalnum() else self.find(text[:end])
            for end in range(len(text) - 1, 1, -1)
        )
        return list(dict.fromkeys(filter(None, found)))

    def hint(self, typed: str, otherwise: str = "") -> str:
        """Return a sentence that suggests names, for someone who typed one that is not here."""
        close = [self._exact[known] for known in self._close_to(fold(typed)[:_LONGEST_NAME])]
        if starting := self.starting(typed):
            close = [*(name for name in close if near_miss(typed, name)), *starting]
        if meant := self._in_other_form(typed) or close:
            return f"Did you mean {listed(dict.fromkeys(meant), 'or')}?"
        if 0 < len(self._exact) <= _FEW:
            return f"Choose {listed(self, 'or')}."
        return otherwise

    def _close_to(self, key: str) -> list[str]:
        """Return the keys that are most like `key`, or none after very many such searches."""
        size = len(self._exact)
        if (key, size) not in self._close and len(self._close) * size < _MOST_COMPARISONS:
            close = [known for known in self._exact if len(key) > 2 and key in known][:4]
            close = close or get_close_matches(key, self._exact, n=1, cutoff=_WORTH_SUGGESTING)
            close = close or [known for known in self._exact if one_typo_apart(key, known)][:1]
            self._close[key, size] = close
        return self._close.get((key, size), [])
