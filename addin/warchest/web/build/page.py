"""Putting the page together: its markup, styles, scripts and assets, and its security policy."""

import hashlib
import json
from base64 import b64encode
from importlib.metadata import version
from pathlib import Path
from string import Template
from urllib.parse import quote

from warchest.web.build.assets import assets
from warchest.web.build.licences import licences
from warchest.web.build.npm import TABULATOR
from warchest_rules.catalog import games

SUFFIX = ".html"
SOURCES = Path(__file__).parents[1] / "page"

_FRAME = Path(__file__).with_name("frame.html")
_BOOT = "boot.js"
_POLICY = (
    "default-src 'none'; script-src {hashes} 'wasm-unsafe-eval' data:; worker-src data:; "
    "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
)


def build() -> bytes:
    """Return the page. The same installation of Warchest always gives the same bytes."""
    scripts = {"import_map": _import_map(), "boot": _text(SOURCES / _BOOT)}
    titles = [{"id": game.id, "title": game.title} for game in games().values()]
    about = {"version": version("warchest"), "games": titles, "licences": licences()}
    page = Template(_text(_FRAME)).substitute(
        scripts,
        policy=_POLICY.format(hashes=" ".join(map(_hash_source, scripts.values()))),
        styles=_styles(),
        body=_text(SOURCES / "index.html"),
        about=json.dumps(about).replace("<", "\\u003c"),
        assets="\n".join(_asset_element(name, data) for name, data in assets().items()),
    )
    return page.encode()


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _sources(suffix: str) -> dict[str, str]:
    """Return the text of each of the page's files of one kind, by its path from that folder."""
    paths = {path.relative_to(SOURCES).as_posix(): path for path in SOURCES.rglob(f"[!.]*{suffix}")}
    return {name: _text(paths[name]) for name in sorted(paths)}


def _styles() -> str:
    own = _sources(".css")
    first = [TABULATOR.read("dist/css/tabulator.min.css").decode(), own.pop("base.css", "")]
    return "\n".join([*first, *own.values()]).replace("sourceMappingURL=", "")


def _import_map() -> str:
    """Return the import map, which holds each module as a data: URL under `#` and its path."""
    modules = {name: text for name, text in _sources(".js").items() if name != _BOOT}
    modules["tabulator"] = TABULATOR.read("dist/js/tabulator_esm.min.js").decode()
    return json.dumps({"imports": {f"#{n}": _data_url(n, text) for n, text in modules.items()}})


def _data_url(name: str, script: str) -> str:
    named = f"{script.replace('sourceMappingURL=', '')}\n//# sourceURL={name}"
    return "data:text/javascript;charset=utf-8," + quote(named, safe=" !$&'()*+,/:;=@[]{|}")


def _hash_source(script: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def _asset_element(name: str, data: bytes) -> str:
    opening = f'<script type="application/octet-stream" data-asset="{name}">'
    return f"{opening}{b64encode(data).decode()}</script>"
