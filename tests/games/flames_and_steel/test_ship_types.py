"""Which ships are transports and which need an IC, in both formats and across an upgrade."""

import pytest

from games.flames_and_steel.world import WORLD, play, with_ships
from kit import ask, opened, workbook_bytes
from referee.desk import Desk
from warchest.files.input_file import InputFile
from warchest.files.workbook import Workbook
from warchest.usecases.upgrading import upgrade

ESCORT = "Escort carrier | sea | 9 | | {} | | 1"
ODD_NAMES = with_ships(ESCORT.format(""), "Troop transport | sea | 4")


def blockade(ship, mark, **changes):
    """The ship lies in the Baltic, and Germany launches one in the North Sea before Britain."""
    doubt = "ok" if mark == "ok" else "warn:sea-may-be-hostile"
    play(
        f"""
        {mark}  | Germany | 1 | buy | Destroyer | 1 | Baltic
        ok      | Germany | 1 | buy | {ship}    | 1 | North Sea
        {doubt} | Britain | 1 | buy | Destroyer | 1 | North Sea
        """,
        f"ok | 1 | ships | Britain | {ship} | 1 | Baltic",
        **changes,
    )


@pytest.mark.parametrize(
    ("ship", "cell", "mark"),
    [
        ("Troop transport", "", "ok"),
        ("TRANSPORTS (fast)", "", "ok"),
        ("Attack-transport", "", "ok"),
        ("Transporter", "", "hostile-sea"),
        ("Freighter", "", "hostile-sea"),
        ("Freighter", "yes", "ok"),
        ("Armed transport", "no", "hostile-sea"),
    ],
)
def test_the_column_or_else_the_name_says_what_is_a_transport(ship, cell, mark):
    prices = with_ships(f"{ship} | sea | 4 | | | | | | {cell}", more="Transport")
    blockade(ship, mark, sheets=prices, format=2)


@pytest.mark.parametrize(("format", "mark"), [(1, "hostile-sea"), (2, "ok")])
def test_only_format_2_finds_the_word_in_a_longer_name(format, mark):
    blockade("Troop transport", mark, sheets=ODD_NAMES, format=format)


@pytest.mark.parametrize(("format", "mark"), [(1, "ok"), (2, "hostile-sea")])
def test_only_format_2_reads_the_column(format, mark):
    prices = with_ships(more="Transport").replace("| 5", "| 5 | | | | | | no")
    notes = ["Prices!I1 note:needs-upgrade"] if format == 1 else []
    blockade("Transport", mark, sheets=prices, format=format, elsewhere=notes)


def test_a_transport_without_a_price_still_blocks_nothing():
    play(
        "ok | Germany | 1 | buy | Destroyer | 1 | Baltic",
        "ok | 1 | ships | Britain | Transport | 1 | Baltic",
        sheets=with_ships().replace("Transport", "Cruiser"),
        format=2,
    )


def test_a_ship_is_what_the_row_of_that_turn_says():
    play(
        """
        ok          | Germany | 1 | buy | Destroyer | 1 | Baltic
        hostile-sea | Germany | 2 | buy | Destroyer | 1 | Baltic
        """,
        """
        ok | 1 | ships | Britain | Transport | 1 | Baltic
        ok | 2 | ships | Britain | Transport | 1 | Baltic
        """,
        sheets=with_ships("Transport | sea | 5 | | | | | | no | 2", more="Transport | From turn"),
        turn=2,
        format=2,
    )


def test_a_no_that_a_new_price_drops_and_a_transport_on_land_get_a_warning():
    prices = with_ships(
        "Mail transport | sea  | 4 | | no | | 1 | | no",
        "Mail transport | sea  | 5 | |    | | 1 | |    | 3",
        "Tug            | sea  | 4 | | no | |   | | no",
        "Tug            | sea  | 5 | |    | |   | |    | 3",
        "Truck          | land | 2 | |    | |   | | yes",
        more="Transport | From turn",
    )
    dropped = [f"Prices!{cell} warn:left-out-of-new-price" for cell in ("E13", "I13")]
    play(sheets=prices, format=2, elsewhere=[*dropped, "Prices!I16 warn:ignored-cell"])


@pytest.mark.parametrize(
    ("format", "row", "mark", "spent"),
    [
        (2, ESCORT.format(""), "needs-ic", 0),
        (2, ESCORT.format("no"), "ok", 9),
        (2, "Escort carrier | sea | 9 | | | | 0", "ok", 9),
        (1, ESCORT.format(""), "warn:carrier-from-mpc", 9),
        (1, ESCORT.format("no"), "ok", 9),
        (1, ESCORT.format("yes"), "needs-ic", 0),
    ],
)
def test_a_ship_with_a_deck_needs_an_ic_from_format_2_on(format, row, mark, spent):
    order = f"{mark} | Germany | 1 | buy | Escort carrier | 1 | Baltic"
    played = play(order, sheets=with_ships(row), format=format)
    assert played.figure("Germany", 1, "PU spent") == spent


def test_a_deck_on_anything_but_a_ship_needs_no_ic():
    prices = with_ships("Airship | air | 9 | | | | 1")
    play("ok | Germany | 1 | buy | Airship | 1 | Danzig", sheets=prices, format=2)


@pytest.mark.parametrize(
    ("format", "tanks", "on_tanks", "on_carrier"),
    [
        (1, 9, "ok", "ok"),
        (1, 10, "ok", "warn:carrier-from-mpc"),
        (2, 9, "ok", "ok"),
        (2, 10, "factory-full", "factory-full"),
    ],
)
def test_format_1_warns_only_where_the_ic_has_no_room(format, tanks, on_tanks, on_carrier):
    play(
        f"""
        {on_tanks}   | Germany | 1 | buy | Medium tank    | {tanks} | Ruhr
        {on_carrier} | Germany | 1 | buy | Escort carrier | 1       | North Sea
        """,
        sheets=ODD_NAMES,
        format=format,
    )


def test_an_upgrade_writes_both_blanks_out_and_keeps_the_past():
    sheets = WORLD.sheets(
        """
        any | Germany | 1 | buy | Escort carrier | 1 | Baltic
        any | Germany | 1 | buy | Destroyer      | 1 | North Sea
        """,
        "any | 1 | ships | Britain | Troop transport | 1 | North Sea",
        sheets=ODD_NAMES,
        turn=2,
    )
    done = upgrade(InputFile.of("war.xlsx", workbook_bytes(sheets)))
    header, *rows = opened(done.workbook)["Prices"].values
    cells = {row[0]: (row[header.index("IC only")], row[header.index("Transport")]) for row in rows}
    assert cells["Escort carrier"] == ("no", None)
    assert cells["Troop transport"] == (None, "no")
    assert cells["Transport"] == (None, None)
    assert "Wrote no under Transport in row 13 of Prices, as its blank meant." in done.changes
    verdict = Workbook.of(done.workbook).verdict
    assert verdict.value("Germany", 1, "PU spent") == 9
    assert [finding.rule.code for finding in verdict.findings] == ["hostile-sea"]


@pytest.mark.parametrize(
    ("format", "upgraded", "codes"),
    [
        (1, None, ["carrier-from-mpc", "hostile-sea"]),
        (1, "master", ["hostile-sea"]),
        (1, "handout", ["carrier-from-mpc", "hostile-sea"]),
        (2, None, ["needs-ic"]),
    ],
)
def test_a_handout_means_what_its_master_does(tmp_path, format, upgraded, codes):
    ships = "any | 1 | ships | Britain | Troop transport | 1 | North Sea"
    desk = Desk.of(tmp_path, WORLD.sheets("", ships, sheets=ODD_NAMES, format=format))
    desk.hand_out("--nation", "Germany")
    orders = "1 | buy | Escort carrier | 1 | Baltic\n1 | buy | Destroyer | 1 | North Sea"
    sent = desk.submit("Germany", orders)
    if upgraded:
        assert ask("upgrade", desk.master if upgraded == "master" else sent).returncode == 0
    assert desk.codes() == {"Germany.xlsx": codes}
    alone = Workbook.of(sent.read_bytes()).verdict
    assert [error.rule.code for error in alone.errors] == codes[-1:]
