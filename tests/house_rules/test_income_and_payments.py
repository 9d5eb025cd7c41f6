"""The rules `income`, `payment` and `transfers`."""

import pytest

from house_rules.worlds import AA, NAVAL, OIL, STEEL, WIF, play, played
from warchest.sheets.planning.questions import explain

SHORT, NO_RULE = "House rules!D2 note:payment-short", "no-transfers-rule"


@pytest.mark.parametrize(
    ("world", "nation", "resource", "second", "income", "available"),
    [
        (STEEL, "Germany", "PU", 2, 35, [500, 535]),
        (AA, "Russia", "Credits", 2, 19, [200, 219]),
        (WIF, "France", "BP", "ND39", 15, [15, 30]),
    ],
)
def test_income_can_be_spent_when_the_games_can(world, nation, resource, second, income, available):
    result = play(world, f"income | {nation} | | 5", turn=second)
    assert result.series(nation, f"{resource} income") == [income, income]
    assert result.series(nation, f"{resource} available") == available


def test_every_place_must_be_held_by_the_nation_itself_when_income_is_counted():
    rule = "income | | | 5 | | Moscow; Poland | | | | Buffer"
    events = "ok | 2 | capture | Russia | | | Poland\nok | 3 | capture | Germany | | | Moscow"
    result = play(AA, rule, events=events, turn=3)
    assert result.series("Russia", "Credits income") == [14, 14 + 3 + 5, 14 + 3 - 8]
    assert result.series("Britain", "Credits income") == [8, 8, 8]
    assert explain(result.verdict, "Russia", "Credits income", 2, None).endswith(
        ' + 5 for holding Moscow and Poland, by House rules row 2 ("Buffer").'
    )


def test_where_nations_play_in_turn_a_later_capture_comes_too_late():
    events = "ok | 1 | capture | Germany | | | Holland\nok | 1 | capture | Britain | | | Holland"
    result = played(STEEL, "income | | | 100 | EU | Holland", events=events)
    assert [result.figure(n, 1, "EU income") for n in ("Germany", "Britain", "Japan")] == [
        101,
        101,
        1,
    ]


def test_a_port_counts_for_its_controller_from_the_next_income():
    plain, bonus = (
        play(NAVAL, rule, events="ok | 1 | capture | Austria | | | Malta", turn=2)
        for rule in ("", "income | | | 4 | | Malta")
    )

    def gain(nation):
        pairs = zip(*(each.series(nation, "RP income") for each in (plain, bonus)), strict=True)
        return [with_bonus - without for without, with_bonus in pairs]

    assert (gain("England"), gain("Austria")) == ([4, 0], [0, 4])


def test_rows_add_up_and_income_does_not_go_below_0():
    result = play(AA, "income | | | -20\nincome | Russia | | 10", turn=2)
    assert [result.figure(n, 1, "Credits income") for n in ("Russia", "Germany")] == [4, 0]
    assert result.figure("Germany", 2, "Credits available") == 200


def test_a_nation_that_is_out_neither_earns_nor_pays_nor_is_paid():
    rules = "income | | | 5\npayment | Russia | | 1 | | Germany\npayment | Britain | | 2 | | Russia"
    result = play(AA, rules, events="ok | 1 | out | Russia", turn=2)
    assert result.series("Russia", "Credits income") == [19, 0]
    assert result.series("Russia", "Credits available") == [201, 220]
    assert result.series("Britain", "Credits available") == [198, 211]


@pytest.mark.parametrize(
    ("world", "payer", "payee", "resource", "available"),
    [
        (STEEL, "Japan", "Britain", "PU", [497, 503]),
        (AA, "Russia", "Germany", "Credits", [197, 203]),
        (WIF, "France", "Germany", "BP", [7, 103]),
    ],
)
def test_a_payment_shows_in_both_available_figures(world, payer, payee, resource, available):
    result = play(world, f"payment | {payer} | | 3 | | {payee}")
    figures = [result.figure(n, world.first, f"{resource} available") for n in (payer, payee)]
    assert figures == available
    assert result.figure(payer, world.first, f"{resource} spent") == 0


@pytest.mark.parametrize(
    ("change", "left", "received"), [(-198, 0, 2), (-200, 0, 0), (-204, -4, 0)]
)
def test_after_adjust_a_payer_pays_what_it_has_and_in_debt_nothing(change, left, received):
    event = f"ok | 1 | adjust | Russia | Credits | {change}"
    result = play(AA, "payment | Russia | | 3 | | Germany", events=event, elsewhere=[SHORT])
    figures = [result.figure(n, 1, "Credits available") for n in ("Russia", "Germany")]
    assert figures == [left, 200 + received]


def test_payments_apply_top_to_bottom_and_before_transfers():
    rows = ["payment | China | | 5 | | USSR", "payment | France | | 3 | | China"]
    gift = "any | Commonwealth | SO39 | transfer | | 9 | China"
    in_turn, reverse = (played(WIF, "\n".join(rules), gift) for rules in (rows, rows[::-1]))
    # China makes 2 BP, and the USSR 5.
    assert [in_turn.figure(n, "SO39", "BP available") for n in ("China", "USSR")] == [12, 7]
    assert [reverse.figure(n, "SO39", "BP available") for n in ("China", "USSR")] == [9, 10]


def test_with_no_nation_every_other_one_pays():
    result = play(AA, "payment | | | 3 | | Germany")
    assert [result.figure(n, 1, "Credits available") for n in result.verdict.nations] == [
        197,
        206,
        197,
    ]


def test_a_distant_plan_sees_the_payer_run_short_and_the_rules_end():
    rules = "payment | Britain | | 12 | | Germany | | 150\nincome | Britain | | 1 | | | 160 | 169"
    result = played(AA, rules, "any | Britain | 200 | buy | Armor | 1 | England")
    # It earns 8 and pays 12, so it has nothing after paying on turn 150. Then it saves.
    assert result.figure("Britain", 200, "Credits available") == 50 * 8 + 10
    assert result.figure("Germany", 200, "Credits available") == 200 + 199 * 15 + 200 + 149 * 8


def test_a_game_without_transfers_gets_them_for_one_resource_and_to_allies():
    result = play(
        STEEL,
        "transfers | Germany | | | EU",
        f"""
        ok        | Germany | 1 | transfer | EU | 5 | Japan
        {NO_RULE} | Germany | 1 | transfer | PU | 5 | Japan
        {NO_RULE} | Germany | 1 | transfer |    | 5 | Japan
        {NO_RULE} | Germany | 1 | transfer | EU | 1 | Britain
        {NO_RULE} | Japan   | 1 | transfer | EU | 1 | Germany
        """,
    )
    assert [result.figure("Japan", 1, f"{r} available") for r in ("EU", "PU")] == [55, 500]
    assert "5 from Germany, as House rules row 2 allows" in explain(
        result.verdict, "Japan", "EU available", 1, None
    )


def test_named_receivers_may_be_enemies_and_what_is_received_can_be_spent_at_once():
    play(
        AA,
        "transfers | Britain | | | | Germany",
        f"""
        ok        | Britain | 1 | transfer |         | 16 | Germany
        {NO_RULE} | Britain | 1 | transfer |         | 1  | Russia
        ok        | Germany | 1 | buy      | Carrier | 12 | Baltic
        """,
    )


def test_expect_counts_on_trust_along_the_same_routes_and_turns():
    rule = "transfers | Britain | | | | | | 1"
    result = play(AA, rule, "note:counted-on-trust | Russia | 1 | expect | Credits | 4 | | Britain")
    assert result.figure("Russia", 1, "Credits available") == 204
    play(AA, rule, f"{NO_RULE} | Britain | 1 | expect | | 4 | | Russia")
    play(AA, rule, f"{NO_RULE} | Russia | 2 | expect | | 4 | | Britain", turn=2)


def test_the_games_own_routes_stay_beside_the_rules():
    play(
        NAVAL,
        "transfers | England | | | | Russia; Germany",
        """
        ok                | England | 1 | transfer | | 1 | Russia
        ok                | England | 1 | transfer | | 1 | Germany
        ok                | England | 1 | transfer | | 1 | France
        no-transfer-route | England | 1 | transfer | | 1 | Italy
        no-transfer-route | France  | 1 | transfer | | 1 | Russia
        """,
    )


def test_a_new_resource_needs_a_rule_even_in_a_game_with_routes():
    rules, order = (
        "resource | | Oil\nincome | | | 3 | Oil\n",
        "| France | SO39 | transfer | Oil | 2 | China",
    )
    play(WIF, rules, f"{NO_RULE} {order}")
    result = play(WIF, rules + "transfers | | | | Oil", f"ok {order}")
    assert [result.figure("China", "SO39", f"{r} available") for r in ("Oil", "BP")] == [5, 2]


def test_a_transfer_must_be_covered_and_a_missing_rule_can_be_waived():
    order = "transfer-not-covered | Germany | 1 | transfer | Oil | 6 | Japan"
    play(STEEL, "resource | | Oil\ntransfers | | | | Oil", order, sheets=OIL)
    order, waiver = (
        f"note:{NO_RULE} | Russia | 1 | transfer | | 6 | Germany",
        f"ok | 1 | waive | Russia | {NO_RULE}",
    )
    assert play(AA, "", order, waiver).figure("Germany", 1, "Credits available") == 206
