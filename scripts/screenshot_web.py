"""Make the manual's pictures of the web page, in Chromium at 1366 x 768."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from chromium import launch
from warchest.web.build.page import build

DOCS = Path(__file__).resolve().parent.parent / "docs"
_PATIENCE = 120_000
_PICTURES = {
    "web-page.png": ("a player", "Did you mean"),
    "web-referee.png": ("the referee", "Wrong"),
}

if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as driver, launch(driver) as browser:
        (path := Path(folder) / "warchest.html").write_bytes(build())
        for name, (role, last_shown) in _PICTURES.items():
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.set_default_timeout(_PATIENCE)
            page.goto(path.as_uri())
            page.get_by_label("Example's game").select_option("flames-and-steel")
            page.get_by_role("button", name=f"Try as {role}").click()
            page.get_by_text("A copy is kept in this browser.").wait_for()
            page.get_by_text(last_shown).first.wait_for()
            page.screenshot(path=DOCS / name)
