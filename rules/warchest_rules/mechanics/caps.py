"""Limits, which are in `engine.caps`."""

from warchest_rules.engine.caps import *  # noqa: F403
