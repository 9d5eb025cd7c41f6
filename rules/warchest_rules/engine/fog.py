"""Asking a game what a nation can see, while its fog of war is on."""

from dataclasses import replace

from warchest_rules.engine.game import Game
from warchest_rules.engine.replay import resume
from warchest_rules.model.records import CampaignLog, started
from warchest_rules.model.views import CLEAR, View


def is_foggy(game: Game, log: CampaignLog) -> bool:
    """Return True if the game's fog of war is on during the log's current turn."""
    rulings = {ruling.field_name: ruling.value for ruling in started(log.rulings, log.turn)}
    return bool(rulings.get(game.fog or ""))


def view_of(game: Game, log: CampaignLog, nation: str | None) -> View:
    """Return what a nation can see on the log's current turn. With None: what the public can."""
    if not is_foggy(game, log):
        return CLEAR
    return resume(game, replace(log, last_turn=log.turn)).campaign.view(nation)
