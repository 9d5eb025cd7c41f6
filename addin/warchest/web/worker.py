"""What `page/worker.js` runs in Pyodide: it hands each call to the API."""

import gc
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Protocol


class ByteArray(Protocol):
    """JavaScript's Uint8Array."""

    def to_bytes(self) -> bytes: ...


def answer(
    name: str,
    arguments: str,
    files: Iterable[ByteArray],
    progress: Callable[[str, float | None], None],
) -> tuple[str, list[bytes]]:
    """Return the API's answer to one call."""
    text, made = _calls.answer(name, arguments, [file.to_bytes() for file in files], progress)
    return text, made


# As in the command line: importing, and reading workbooks, make many objects and few cycles.
gc.set_threshold(100_000)
_calls = import_module("warchest.web.api.calls")
