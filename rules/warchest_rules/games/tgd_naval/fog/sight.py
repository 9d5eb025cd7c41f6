"""What a nation can see on one turn."""

from dataclasses import dataclass

from warchest_rules.model.columns import Immutable


@dataclass(frozen=True)
class Sight(Immutable):
    """What a nation can see. With only `ports` given, it is what the public can."""

    ports: frozenset[str]
    """The ports that it knows of."""
    nation: str | None = None
    friends: frozenset[str] = frozenset()
    """The nation and its allies."""
    balances: frozenset[str] = frozenset()
    """The nations whose balances and convoys it sees."""
    watched: frozenset[str] = frozenset()
    """The ports in which it sees an enemy's ships."""
    of_side: frozenset[str] = frozenset()
    """The ports that its side controls."""

    def sees_ship(self, owner: str, port: str | None) -> bool:
        return owner in self.friends or port in self.watched

    def sees_bases(self, port: str | None) -> bool:
        """Return True if it sees a port's bases, and all the aircraft that take room in them."""
        return port in self.watched or port in self.of_side
