"""The licences of everything in the page."""

import json
import re
from importlib.metadata import distribution

from warchest.web.build.npm import LICENCE_TEXTS, PYODIDE, TABULATOR
from warchest.web.build.python_files import LIBRARIES

_PYODIDE = (
    "Pyodide is included unchanged, except that its Python files are compiled. Its source code is "
    "at github.com/pyodide/pyodide, under the tag of this version."
)
_PYTHON = (
    "Copyright (c) 2001 Python Software Foundation; All Rights Reserved. This is Pyodide's build "
    "of Python, without some modules of the standard library. The notices of the software that "
    "Python incorporates are at docs.python.org/3/license.html."
)


def licences() -> list[dict[str, str]]:
    """Return the name, version and licence text of each part."""
    python = json.loads(PYODIDE.read("pyodide-lock.json"))["info"]["python"]
    parts = [
        _installed("warchest"),
        ("Pyodide", PYODIDE.version, f"{_PYODIDE}\n\n{_standard_text('MPL-2.0')}"),
        ("Python", python, f"{_PYTHON}\n\n{_standard_text('Python-2.0')}"),
        ("Tabulator", TABULATOR.version, TABULATOR.read("LICENSE").decode()),
        *map(_installed, LIBRARIES),
    ]
    return [{"name": name, "version": version, "text": text} for name, version, text in parts]


def _standard_text(licence: str) -> str:
    return str(json.loads(LICENCE_TEXTS.read(f"licenses/{licence}.json"))["licenseText"])


def _installed(name: str) -> tuple[str, str, str]:
    found = distribution(name)
    files = (file for file in found.files or [] if re.match("LICEN[CS]E|AUTHORS", file.name))
    text = "\n\n".join(file.read_text(encoding="utf-8") for file in files)
    # A system's package manager may keep the licence files elsewhere.
    return found.name, found.version, text or found.metadata["License"] or "See its own package."
