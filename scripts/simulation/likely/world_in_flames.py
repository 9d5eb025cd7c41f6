"""Likely orders and events in World in Flames."""

from collections.abc import Iterator
from random import Random
from typing import Any

from simulation.likely.picking import Groups
from warchest_rules.model.records import CampaignLog, Event, Setup

SECRET_EVENTS = ()


def orders(setup: Setup, random: Random, own: dict[str, Any]) -> Groups:
    yield from ()


def events(turn: CampaignLog, random: Random) -> Iterator[Event]:
    yield from ()
