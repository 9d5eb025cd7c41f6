"""Compiling Python for the page. Bytecode differs between versions, so Pyodide itself does it."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from warchest.files.read.archive import zipped
from warchest.web.build import cache, node
from warchest.web.build.npm import PYODIDE

_COMPILER = Path(__file__).with_name("compile.mjs")
_RUNTIME = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


def compiled(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return these files with a .pyc in place of each .py. Only what is new is compiled."""
    compiler = PYODIDE.sha512.encode() + _COMPILER.read_bytes()
    sources = (name for name in files if name.endswith(".py"))
    keys = {name: cache.key(compiler, name.encode(), files[name]) for name in sources}
    code = {name: data for name, key in keys.items() if (data := cache.load(key))}
    if new := {name: files[name] for name in keys if name not in code}:
        code |= _compile(new)
        for name in new:
            cache.store(keys[name], code[name])
    return dict((f"{n}c", code[n]) if n in code else (n, data) for n, data in files.items())


def _compile(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    files = {name: PYODIDE.read(name) for name in _RUNTIME} | {
        _COMPILER.name: _COMPILER.read_bytes(),
        "sources.zip": zipped(sources.items(), level=1),
        # Under Node, Pyodide imports this library for sockets, which compiling never opens.
        "node_modules/ws/index.js": b"",
    }
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        failure = "The page's Python could not be compiled. That needs Node.js 18 or later."
        node.run("node", _COMPILER.name, folder=folder, failure=failure)
        with ZipFile(folder / "bytecode.zip") as archive:
            return {name: archive.read(name) for name in sources}
