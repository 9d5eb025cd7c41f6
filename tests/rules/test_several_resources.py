"""Transfers in a game with more than one resource."""

import hashlib
from dataclasses import replace

import pytest

from games.flames_and_steel.world import WORLD
from warchest.sheets import actions
from warchest_rules.engine.transfers import settle_transfers
from warchest_rules.games.flames_and_steel import GAME
from warchest_rules.games.flames_and_steel.campaign import Campaign
from warchest_rules.model.transfers import Expect, Transfer


class Trading(Campaign):
    def play(self, turn):
        settle_transfers(turn, "PU")
        super().play(turn)


@pytest.fixture(autouse=True)
def _with_transfers(monkeypatch):
    trading = replace(GAME, own_orders=(*GAME.own_orders, Transfer, Expect), start=Trading)
    monkeypatch.setattr(f"{GAME.package}.GAME", trading)


def digest(key):
    """By the recipe in the manual."""
    digits = hashlib.sha256(f'["germany", 1, [["{key}", 3]]]'.encode()).hexdigest().upper()
    return f"L-{digits[:4]}-{digits[4:8]}-{digits[8:12]}"


def test_each_row_moves_the_resource_that_it_names():
    played = WORLD.play("""
        ok                    | Germany | 1 | transfer | MP | 3  | Japan
        ok                    | Germany | 1 | transfer |    | 5  | Japan
        transfer-not-covered  | Germany | 1 | transfer | EU | 51 | Japan
        ok                    | Japan   | 1 | expect   | PU | 5  |  | Germany
        warn:promise-not-kept | Japan   | 1 | expect   | MP | 4  |  | Germany
    """)
    balances = [
        [played.figure(nation, 1, f"{resource} available") for resource in ("PU", "MP", "EU")]
        for nation in ("Germany", "Japan")
    ]
    assert balances == [[495, 47, -1], [505, 53, 101]]


def test_a_promise_is_trusted_in_its_own_resource():
    played = WORLD.play("note:counted-on-trust | Japan | 1 | expect | EU | 2 | | Germany")
    assert [played.figure("Japan", 1, f"{r} available") for r in ("PU", "EU")] == [500, 52]


@pytest.mark.parametrize(("locked", "edited"), [("MP", "PU"), ("PU", "MP"), ("", "MP")])
def test_a_lock_notices_a_change_of_resource(locked, edited):
    row = "ok | Germany | 1 | transfer | {} | 3 | Japan"
    lock = digest("transfer;Item=mp;Where=japan" if locked == "MP" else "transfer;Where=japan")
    (edits,) = actions.lock(WORLD.play(row.format(locked)).verdict, "Germany")
    assert lock in edits.cells.values()
    WORLD.play(f"{row.format(locked)}\nok | Germany | 1 | lock | {lock}")
    WORLD.play(f"{row.format(edited)}\nlock-broken | Germany | 1 | lock | {lock}")


def test_naming_the_first_resource_is_no_edit():
    WORLD.play(f"""
        ok | Germany | 1 | transfer | PU | 3 | Japan
        ok | Germany | 1 | lock     | {digest("transfer;Where=japan")}
    """)
