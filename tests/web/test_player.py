"""A player's whole job in the page, from opening a handout to a file that the referee accepts."""

import json
import re

import pytest
from playwright.sync_api import expect

from kit import opened, run
from web.grid_kit import (
    GATE,
    campaign,
    checked,
    expect_cursor,
    fits_across,
    keys,
    shown,
    spare_row,
    write,
)
from web.page_kit import button, cell, dialog, downloaded, open_file, press

pytestmark = pytest.mark.outside_program

# The nation, what it buys and where, the resource, and the price in the game's price list.
PURCHASES = {
    "concurrent-aa": ("Russia", "Armor", "Russia", "Credits", 5),
    "flames-and-steel": ("Germany", "Artillery", "Berlin", "PU", 3),
    "tgd-naval": ("England", "Add light capacity", "Alexandria", "RP", 1),
    "world-in-flames": ("Germany", "Armor", "", "BP", 6),
}


def balance(page, name):
    return page.get_by_title(f"Explain {name}", exact=True)


def orders_in(path, nation, *headers):
    """Return the text under these headers in each of a nation's orders, as openpyxl reads it."""
    rows = list(opened(path.read_bytes(), data_only=True)[nation].values)
    top = next(index for index, row in enumerate(rows) if {"Order", "Item"} <= set(row))
    columns, order = [rows[top].index(header) for header in headers], rows[top].index("Order")
    filled = [row for row in rows[top + 1 :] if row[order]]
    return ["|".join("" if row[c] is None else str(row[c]) for c in columns) for row in filled]


def accept(master, submission):
    done = run("accept", master, submission)
    assert done.returncode == 0, done.stdout + done.stderr


def figure(path, nation, name):
    (file,) = json.loads(run("check", path, "--format", "json").stdout)["files"]
    assert file["status"] == "legal"
    wanted = (nation, file["turn"], name)
    return next(
        f["value"] for f in file["figures"] if (f["nation"], f["turn"], f["name"]) == wanted
    )


@pytest.mark.parametrize("game", PURCHASES)
def test_a_player_gives_orders_that_the_referee_accepts(open_page, tmp_path, game):
    nation, item, where, resource, price = PURCHASES[game]
    master, handout = campaign(tmp_path, game, nation)
    page = open_page(before=GATE)
    open_file(page, handout)
    for name in ("News", "Balances", "Room and limits", "Orders"):
        expect(page.get_by_role("region", name=name)).to_be_in_viewport(ratio=1)
    left = int(balance(page, f"{resource} left").inner_text())
    row = spare_row(page)

    # A misspelt name is flagged on its cell, and its rule can be read.
    press(page, "Add order")
    keys(page, f"buy\t{item}x\t2\t{where}\n")
    expect(cell(page, row, "Check")).to_contain_text(f"Did you mean {item}?")
    expect(cell(page, row, "Item")).to_have_attribute("aria-invalid", "true")
    press(cell(page, row, "Check"), "[unknown-name]")
    expect(dialog(page, "unknown-name")).to_contain_text("Example:")
    keys(page, "{Escape}")

    # The right name is picked from the list, and the cost and the balance can be explained.
    cell(page, row, "Item").click()
    press(page, "Show the choices")
    page.get_by_role("option", name=item, exact=True).click()
    expect(cell(page, row, "Cost")).to_have_text(re.compile(rf"{2 * price}( {resource})?$"))
    expect(balance(page, f"{resource} left")).to_have_text(str(left - 2 * price))
    cell(page, row, "Cost").get_by_role("button").click()
    expect(dialog(page, f"Cost of row {row}")).to_contain_text(item)
    keys(page, "{Escape}")
    expect_cursor(page, row, "Cost")
    balance(page, f"{resource} left").click()
    expect(dialog(page, f"{resource} left")).to_contain_text(str(left - 2 * price))
    keys(page, "{Escape}")
    press(page, "All figures")
    page.get_by_role("searchbox").fill(f"{resource} left")
    figures = dialog(page, "All figures").get_by_role("row")
    expect(figures.nth(1).get_by_role("cell").nth(2)).to_have_text(str(left - 2 * price))
    press(dialog(page, "All figures"), "Close")

    # With one bought, the list says how many more fit. That many are legal, and no more.
    cell(page, row, "Qty").click()
    keys(page, "1\n")
    press(page, "What can I buy?")
    shop = dialog(page, "What can I buy?")
    shop.get_by_role("button", name=re.compile(rf"^{item} .*\b{price} {resource}$")).click()
    if where:
        shop.get_by_label("Choices for Where").select_option(where)
    answer = shop.locator(".shop-answer")
    expect(answer).to_contain_text(re.compile(r"You can buy \d+ more"))
    more = int(re.search(r"\d+", answer.inner_text())[0])
    shop.get_by_label("Qty", exact=True).fill(str(more))
    page.evaluate("hold()")
    press(shop, "Add to orders")
    expect(shop).not_to_contain_text(re.compile(rf"You can buy|\d {resource}"))
    page.evaluate("release()")
    expect(answer).to_contain_text("You can buy no more.")
    press(shop, "Close")
    checked(page)
    status = page.locator(".nation-status")
    expect(status).not_to_contain_text("✗")
    cell(page, row, "Qty").click()
    keys(page, "2\n")
    expect(status).to_contain_text("not legal")

    # The first row is deleted, and a note is still being typed when Save is pressed.
    cell(page, row, "Item").click()
    press(page, "Delete row")
    cell(page, row + 1, "Note").click()
    keys(page, "From the page")
    (tmp_path / "inbox").mkdir()
    submission = write(tmp_path / "inbox", downloaded(page, "Save"))

    headers = ("Order", "Item", "Qty", "Where", "Note")
    order = f"buy|{item}|{more}|{where}|From the page"
    assert shown(page, *headers)[-1] == order
    assert orders_in(submission, nation, *headers, "Cost", "Check") == shown(
        page, *headers, "Cost", "Check"
    )
    expect(balance(page, f"{resource} left")).to_have_text(str(left - more * price))
    accept(master, submission)
    assert order in orders_in(master, nation, *headers)
    assert figure(submission, nation, f"{resource} left") == left - more * price


def test_a_player_gives_orders_on_a_phone(phone, tmp_path):
    master, handout = campaign(tmp_path, "flames-and-steel", "Germany")
    open_file(phone, handout)
    expect(button(phone, "Add order")).to_be_in_viewport()
    left = int(balance(phone, "PU left").inner_text())
    cards = phone.get_by_role("list", name="Germany").get_by_role("listitem")

    button(phone, "Add order").tap()
    form = dialog(phone, "New order")
    expect(form.get_by_label("Turn", exact=True)).to_have_value("7")
    form.get_by_label("Choices for Order").select_option("buy")
    form.get_by_label("Choices for Item").select_option("Artillery")
    form.get_by_label("Qty", exact=True).tap()
    keys(phone, "12")
    form.get_by_label("Choices for Where").select_option("Berlin")
    keys(phone, "\n")
    expect(form.get_by_role("status")).to_contain_text("[factory-full]")
    expect(form).to_contain_text(f"Left: {left - 36} PU")
    assert fits_across(phone)
    button(form, "Done").tap()

    # Text that is still being typed is kept when the form closes.
    cards.get_by_role("button", name="buy Artillery").tap()
    form = dialog(phone, "Row")
    form.get_by_label("Qty", exact=True).tap()
    keys(phone, "{Control+a}2")
    button(form, "Done").tap()
    expect(cards).to_contain_text([re.compile("Qty 2.*✓ OK.*6 PU")])

    button(phone, "Paste rows").tap()
    phone.get_by_role("textbox").fill("buy\tMedium tank\t1\tRuhr\nbuy\t<b>Zeppelin</b>\t1\tRuhr\n")
    keys(phone, "{Escape}")  # The box keeps its text.
    button(phone, "Paste rows").tap()
    button(phone, "Add these rows").tap()
    expect(cards).to_contain_text(["6 PU", "4 PU", 'no unit called "<b>Zeppelin</b>"'])
    assert fits_across(phone)
    cards.get_by_role("button", name="Zeppelin").tap()
    button(phone, "Delete order").tap()
    expect(cards).to_have_count(2)
    button(phone, "Undo").tap()
    expect(cards).to_have_count(3)
    button(phone, "Redo").tap()

    button(phone, "What can I buy?").tap()
    shop = dialog(phone, "What can I buy?")
    shop.get_by_role("button", name="Artillery").tap()
    shop.get_by_label("Choices for Where").select_option("Berlin")
    expect(shop).to_contain_text("You can buy 8 more.")  # Berlin's factory places 10.
    button(shop, "Add to orders").tap()
    expect(shop).to_contain_text("You can buy 7 more.")
    assert fits_across(phone)
    button(shop, "Close").tap()
    expect(balance(phone, "PU left")).to_have_text(str(left - 13))

    (tmp_path / "inbox").mkdir()
    submission = write(tmp_path / "inbox", downloaded(phone, "Save"))
    assert orders_in(submission, "Germany", "Turn", "Item", "Qty", "Where", "Cost", "Check") == [
        "7|Artillery|2|Berlin|6 PU|✓ OK",
        "7|Medium tank|1|Ruhr|4 PU|✓ OK",
        "7|Artillery|1|Berlin|3 PU|✓ OK",
    ]
    accept(master, submission)
