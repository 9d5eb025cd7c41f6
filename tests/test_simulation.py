"""A few simulated campaigns. `scripts/simulate.py` plays hundreds."""

from dataclasses import replace

import pytest

from depth import examples, some
from simulation import openings
from simulation.campaign import Campaign
from warchest.referee import accepting, flagged_copies, handouts, knowledge, news
from warchest_rules.catalog import games
from warchest_rules.games.tgd_naval.fog.sight import Sight


@pytest.mark.parametrize(
    ("game", "seed", "turns", "drawn"),
    [
        *(pytest.param(g, 0, max(examples(4), 2), 0, id=f"{g.id}-long") for g in games().values()),
        *(pytest.param(g, 1, 1, 1, id=f"{g.id}-drawn") for g in some(games().values())),
    ],
)
def test_a_campaign_keeps_every_promise(game, seed, turns, drawn, tmp_path):
    campaign = Campaign(game, seed, tmp_path, drawn, nations=3)
    campaign.play(turns)
    assert (campaign.counts["turns"], campaign.counts["files accepted"] >= turns) == (turns, True)


@pytest.fixture
def in_fog(monkeypatch, tmp_path):
    rulings = [{"Setting": "Fog of war", "Value": "yes"}]
    monkeypatch.setattr(openings, "_rulings", lambda game, random: rulings)
    return Campaign(games()["tgd-naval"], 2, tmp_path, drawn=0, nations=3)


def test_a_campaign_keeps_what_the_fog_hides(in_fog):
    in_fog.play(examples(4))
    assert in_fog.counts["files unchanged by what the fog hides"]


def test_a_leak_planted_in_the_fog_is_found(in_fog, monkeypatch):
    monkeypatch.setattr(Sight, "sees_ship", lambda self, owner, port: True)
    monkeypatch.setattr("warchest_rules.games.tgd_naval.fog.start._old_ports", every_port)
    with pytest.raises(AssertionError, match="shows what is in the fog"):
        in_fog.play(2)


def every_port(turn):
    return turn.board.ports


def told_every_event(nation, game, turn):
    return replace(knowledge.known_to(nation, game, turn), events=turn.events)


def told_no_event(nation, game, turn):
    return knowledge.known_to(nation, game, replace(turn, events=[]))


def told_everything(nation, happenings, turn):
    return [each for each in happenings if each.turn == turn]


def without_the_first_row(sheet, master, locked=accepting._locked):
    return locked(sheet, master)[1:]


@pytest.mark.parametrize(
    ("game", "module", "name", "fault", "complaint"),
    [
        ("world-in-flames", handouts, "known_to", told_every_event, r"^\w+\.xlsx leaks"),
        (
            "concurrent-aa",
            flagged_copies,
            "known_to",
            told_every_event,
            "The flagged copy .* leaks",
        ),
        ("world-in-flames", handouts, "known_to", told_no_event, "alone"),
        ("world-in-flames", accepting, "_locked", without_the_first_row, "lost"),
        ("flames-and-steel", news, "_seen_by", told_everything, "The news in .* leaks"),
    ],
    ids=[
        "leaking handout",
        "leaking flagged copy",
        "other verdict alone",
        "lost order",
        "leaking news",
    ],
)
def test_a_planted_fault_is_found(game, module, name, fault, complaint, monkeypatch, tmp_path):
    monkeypatch.setattr(module, name, fault)
    with pytest.raises(AssertionError, match=complaint):
        Campaign(games()[game], 0, tmp_path, drawn=0, nations=3).play(6)
