"""What a user does in the page's frame and on the referee's screen."""

import base64
from pathlib import Path

from playwright.sync_api import expect

from web.api_kit import File

_DRAGGED = """files => {
    const dragged = new DataTransfer();
    for (const [name, text] of files)
        dragged.items.add(new File([Uint8Array.from(atob(text), c => c.charCodeAt(0))], name));
    return dragged;
}"""
_DROP = """(element, dataTransfer) => ["dragover", "drop"].map(kind => element.dispatchEvent(
    new DragEvent(kind, {dataTransfer, bubbles: true, cancelable: true})))"""


def button(place, label):
    return place.get_by_role("button", name=label, exact=True)


def press(place, label):
    button(place, label).click()


def dialog(page, title):
    return page.get_by_role("dialog", name=title)


def choose(page, label, *paths):
    """Press a button, and pick files in the browser's picker."""
    with page.expect_file_chooser() as picker:
        press(page, label)
    picker.value.set_files(paths)


def open_file(page, path):
    choose(page, "Choose a file", path)
    expect(page.get_by_role("heading", level=1)).to_have_text(path.name)


def drop(page, *files):
    """Drop files on the footer. The page must stop the browser from showing them itself."""
    texts = [[file.name, base64.b64encode(file.data).decode()] for file in files]
    dragged = page.evaluate_handle(_DRAGGED, texts)
    assert page.locator("body > footer").evaluate(_DROP, dragged) == [False, False]


def downloaded(page, label, place=None):
    with page.expect_download() as download:
        press(place or page, label)
    return File(download.value.suggested_filename, Path(download.value.path()).read_bytes())


def show(page, name):
    """Go to a page or a sheet of the referee's menu."""
    menu = page.get_by_role("navigation")
    menu.get_by_role("button").filter(has=page.get_by_text(name, exact=True)).or_(
        button(menu, name)
    ).click()


def cell(page, row, header):
    return page.locator(f'[data-row="{row}"] [data-header="{header}"]')


def type_cells(page, row, **cells):
    for header, text in cells.items():
        cell(page, row, header.replace("_", " ")).click()
        page.keyboard.type(str(text))
        page.keyboard.press("Tab")


def add_row(page, **cells):
    """Type into the open table's empty row, and return its number once it has a verdict."""
    row = int(page.locator('[data-spare="true"]').get_attribute("data-row"))
    type_cells(page, row, **cells)
    expect(page.locator(".editor")).to_have_attribute("aria-busy", "false")
    return row


def inbox(page):
    return page.get_by_role("list", name="Inbox").locator("> li")


def outcome(page):
    return page.locator("#outcome")


def expect_unsaved(page, is_unsaved=True):
    text = "● Unsaved changes" if is_unsaved else "No unsaved changes"
    expect(page.locator("#saved")).to_have_text(text)


def expect_stored(page):
    expect(page.get_by_text("A copy is kept in this browser.")).to_be_visible()
