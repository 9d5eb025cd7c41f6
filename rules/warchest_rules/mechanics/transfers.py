"""Transfers, which are in `engine.transfers`."""

from warchest_rules.engine.transfers import *  # noqa: F403
from warchest_rules.model.transfers import *  # noqa: F403
