"""The usual adjectives and short forms of nations and places."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from warchest_rules.collect import grouped
from warchest_rules.text.names import OtherForms, fold, plain, words_of


class Country(NamedTuple):
    """The names and adjectives by which players may call one country."""

    names: list[str]
    adjectives: list[str]

    @property
    def forms(self) -> list[str]:
        return [*self.names, *self.adjectives]


_COUNTRIES = [
    Country(names.split(", "), adjectives.split(", "))
    for names, adjectives in {
        "United Kingdom, UK, Britain, Great Britain, GB, England, British Empire, Commonwealth, "
        "British Commonwealth, CW": "British, English, Brit",
        "United States, United States of America, US, USA, America": "American",
        "Soviet Union, USSR, SU, Russia, Soviet Russia, Russian Empire": "Soviet, Russian",
        "Austria, Austria-Hungary, Austro-Hungary, Austro-Hungarian Empire, AH": (
            "Austrian, Austro-Hungarian"
        ),
        "Turkey, Türkiye, Ottoman Empire": "Turkish, Turk, Ottoman",
        "Germany, German Empire, GER": "German",
        "France, FRA": "French",
        "Italy, ITA": "Italian",
        "Japan, Japanese Empire, JPN": "Japanese",
        "China": "Chinese",
        "Greece": "Greek",
        "Spain": "Spanish",
        "Australia": "Australian",
        "Bulgaria": "Bulgarian",
        "Canada": "Canadian",
        "Netherlands, Holland": "Dutch",
        "New Zealand, NZ": "New Zealander",
        "Poland": "Polish",
        "Romania, Rumania": "Romanian, Rumanian",
        "Serbia": "Serbian, Serb",
    }.items()
]
_COUNTRY_CALLED = {plain(form): country for country in _COUNTRIES for form in country.forms}
# On a map these are only a part of the country, or more than it, unless a nation has that name.
_NOT_THE_COUNTRY = {"england", "russia", "austria", "america", "americas"}

_SEAS = "baltic|caribbean|caspian"
_SHORT_WORDS = [
    (re.compile(rf"\b(?:{long})\b"), short)
    for long, short in {
        "united states of america|united states|usa|u s a|u s": "us",
        "united kingdom|u k": "uk",
        "sea zone|seazone": "sz",
        "mediterranean": "med",
        "(?<=med) sea|(?:(?<=atlantic)|(?<=pacific)) ocean": "",
        "northern|n(?= )": "north",
        "southern|s(?= )": "south",
        "eastern|e(?= )": "east",
        "western|w(?= )": "west",
    }.items()
]


def other_names(nations: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield each nation with each of its forms.

    A form of France is given to Vichy France too, if both play, so that it is never guessed.
    """
    for nation in nations:
        yield nation, nation
        if country := _COUNTRY_CALLED.get(plain(nation)):
            rivals = (n for n in nations if n == nation or country in _mentioned(n))
            yield from ((rival, form) for rival in rivals for form in country.forms)


@lru_cache(maxsize=256)
def _mentioned(name: str) -> tuple[Country, ...]:
    """Return the countries that have one of their forms among a name's words."""
    words = words_of(name).split()
    phrases = (" ".join(words[at : at + n]) for at in range(len(words)) for n in (1, 2))
    return tuple(filter(None, (_COUNTRY_CALLED.get(plain(phrase)) for phrase in phrases)))


NATIONS = OtherForms(other_names)


def places(nations: Iterable[str]) -> OtherForms:
    """Return the other forms of a map's places, in a game between these nations."""
    return OtherForms(partial(_place_names, _NOT_THE_COUNTRY - set(map(fold, nations))), _place_key)


def _place_names(parts: Collection[str], names: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield each place with each of its forms. Baltic is not guessed beside Baltic States."""
    by_first_word = grouped(names, lambda name: words_of(name).partition(" ")[0])
    for name in names:
        yield name, name
        country = None if fold(name) in parts else _COUNTRY_CALLED.get(plain(name))
        forms = country.forms if country else []
        if match := re.fullmatch(rf"({_SEAS})(?: sea)?", words_of(name)):
            forms += [match[1], f"{match[1]} sea"]
        if match := re.fullmatch(r"(.+) islands?", words_of(name)):
            forms += [match[1]]
        for form in forms:
            rivals = (n for n in by_first_word.get(words_of(form), ()) if not n.startswith(name))
            yield from ((meant, form) for meant in (name, *rivals))


def _place_key(text: str) -> str:
    words = words_of(text)
    for long, short in _SHORT_WORDS:
        words = long.sub(short, words)
    return plain(words)
