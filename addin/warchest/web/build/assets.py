"""The packed files that `page/worker.js` starts Python from."""

import gzip
import json
import struct

from warchest.files.read.archive import zipped
from warchest.web.build import cache, python_files
from warchest.web.build.bytecode import compiled
from warchest.web.build.npm import PYODIDE
from warchest.web.build.python_files import Files


def assets() -> Files:
    """Return each asset by its name. All but the libraries are packed with gzip."""
    standard, own = python_files.standard_library(), python_files.own()
    libraries = python_files.libraries()
    lock = json.loads(PYODIDE.read("pyodide-lock.json")) | {"packages": {}}
    return {
        "wasm": _packed(PYODIDE.read("pyodide.asm.wasm")),
        "runtime": _packed(PYODIDE.read("pyodide.asm.mjs")),
        "loader": _packed(PYODIDE.read("pyodide.mjs")),
        "lock": _packed(json.dumps(lock).encode()),
        "standard": _packed(_bundle(compiled(standard))),
        "warchest": gzip.compress(_bundle(compiled(own)), 6, mtime=0),
        "libraries": _zip(compiled(libraries)),
    }


def _bundle(files: Files) -> bytes:
    """Return the length of an index, that index of names and sizes as JSON, and the contents."""
    index = json.dumps([[name, len(data)] for name, data in files.items()]).encode()
    return b"".join([struct.pack("<I", len(index)), index, *files.values()])


def _packed(data: bytes) -> bytes:
    return cache.cached(cache.key(b"gzip", data), lambda: gzip.compress(data, mtime=0))


def _zip(files: Files) -> bytes:
    """Return a zip to put on `sys.path`, so that a module is unpacked only when it is imported."""
    return cache.cached(cache.key(b"zip", _bundle(files)), lambda: zipped(files.items(), level=9))
