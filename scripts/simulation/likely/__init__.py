"""Orders and events that need to fit the position, and so would seldom be legal by chance.

Each game has a module with `orders`, `events` and `SECRET_EVENTS`. Those are the verbs that its
page calls secret. A waiver and an adjusted balance are secrets in every game. A game with
fog of war also has `hidden_from`.
"""

from importlib import import_module
from types import ModuleType

from warchest_rules.engine.game import Game


def of(game: Game) -> ModuleType:
    return import_module(f"{__name__}.{game.id.replace('-', '_')}")
