"""The built page, and Chromium to open it in."""

import os
import shutil

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from chromium import find_chromium, launch
from warchest.web.build.page import build

PATIENCE = 120_000  # Milliseconds. Python starts slowly on a busy machine.
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def require(is_there, name):
    if not is_there:
        stop = pytest.fail if os.environ.get("WARCHEST_NEEDS_BROWSER") else pytest.skip
        stop(f"{name} is not installed")


@pytest.fixture(scope="session")
def npm():
    require(shutil.which("npm") and shutil.which("node"), "Node.js with npm")


@pytest.fixture(scope="session")
def built_page(npm, tmp_path_factory):
    """The path of the page, which is built once for all of xdist's workers."""
    folder = tmp_path_factory.getbasetemp()
    path = (folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / "warchest.html"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            path.write_bytes(build())
    return path


# Playwright keeps an event loop running, which must not outlast these tests.
@pytest.fixture(scope="module")
def browser():
    require(find_chromium(), "Chromium")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright, launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def problems():
    """The console errors, uncaught exceptions and network requests so far. Any fails the test."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def open_page(browser, built_page, problems):
    """A function that opens the page from file://, with empty storage.

    `before` is a script to run first. Other options are those of Playwright's `new_context`.
    """
    contexts = []

    def open_page(path=built_page, *, phone=False, before=None, **options):
        def note_request(request):
            if not request.url.startswith(("data:", "blob:", path.as_uri())):
                problems.append(f"A request for {request.url}")

        def note_message(message):
            if message.type == "error":
                problems.append(message.text[:2000])

        context = browser.new_context(**(PHONE if phone else DESKTOP) | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("request", note_request)
        context.on("console", note_message)
        context.on("weberror", lambda event: problems.append(str(event.error.stack)[:2000]))
        if before:
            context.add_init_script(before)
        page = context.new_page()
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(open_page):
    """The page at 1366 x 768."""
    return open_page()


@pytest.fixture
def phone(open_page):
    """The page at 390 x 844, with touch."""
    return open_page(phone=True)
