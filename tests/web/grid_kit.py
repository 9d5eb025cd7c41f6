"""Typing into the page's grid, and reading it."""

import re

from playwright.sync_api import expect

from web.api_kit import call, example

_KEYS = {"\t": "Tab", "\n": "Enter"}

# Lets a test hold back the page's calls to Python, to look at it while a verdict is awaited.
GATE = """{
    const post = Worker.prototype.postMessage;
    let held = null;
    Worker.prototype.postMessage = function (...message) {
        if (held) held.push(() => post.apply(this, message));
        else post.apply(this, message);
    };
    window.hold = () => { held = []; };
    window.release = () => { const calls = held; held = null; calls.forEach((send) => send()); };
}"""


def write(folder, file):
    path = folder / file.name
    path.write_bytes(file.data)
    return path


def campaign(folder, game, nation):
    """Write a game's example master and a nation's handout of it, and return their paths."""
    master = example(game, "referee")["file"]
    call("open", file=master)
    handout = call("handouts", draft={}, nation=nation, live=False)
    return write(folder, master), write(folder, handout)


def keys(page, text):
    """Type text as fast as keys can come. `\\t` is Tab, `\\n` is Enter, and `{F2}` a named key."""
    for part in re.split(r"([\t\n]|\{[\w+]+\})", text):
        if part in _KEYS or part.startswith("{"):
            page.keyboard.press(_KEYS.get(part) or part[1:-1])
        else:
            page.keyboard.type(part)


def copy(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)


def copied(page):
    return page.evaluate("navigator.clipboard.readText()")


def spare_row(page):
    return int(page.locator('[data-spare="true"]').get_attribute("data-row"))


def typing_box(page):
    return page.locator(".entry textarea")


def expect_cursor(page, row, header):
    expect(page.get_by_role("textbox", name=f"{header}, row {row}", exact=True)).to_be_focused()


def checked(page):
    expect(page.locator(".editor")).to_have_attribute("aria-busy", "false")


def shown(page, *headers):
    """Return the text under these headers in each row but the empty one, once it is checked."""
    checked(page)
    script = """(rows, headers) => rows.map(row => headers.map(
        header => row.querySelector(`[data-header="${header}"]`).textContent).join("|"))"""
    return page.locator('[data-spare="false"]').evaluate_all(script, headers)


def fits_across(page):
    """Return whether the page and its dialogs can be read without scrolling sideways."""
    parts = page.locator("html, dialog[open], dialog[open] .popup-body")
    return parts.evaluate_all("parts => parts.every(it => it.scrollWidth <= it.clientWidth)")
