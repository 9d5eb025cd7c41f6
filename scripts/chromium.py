"""Starting the system's Chromium under Playwright, for the tests and the benchmark."""

import shutil

from playwright.sync_api import Browser, Playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def find_chromium() -> str | None:
    """Return the path of Chromium, if it is on PATH."""
    return next(filter(None, map(shutil.which, _NAMES)), None)


def launch(playwright: Playwright) -> Browser:
    """Start a headless Chromium that makes no requests of its own."""
    return playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
