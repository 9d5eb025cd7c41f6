"""What the build keeps in the user's cache folder, so that the next one is quick and offline."""

import hashlib
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from warchest.errors import WarchestError


def folder() -> Path:
    """Return Warchest's cache folder. It can be deleted at any time."""
    if chosen := os.environ.get("XDG_CACHE_HOME"):
        return Path(chosen, "warchest")
    usual = {"win32": "AppData/Local", "darwin": "Library/Caches"}.get(sys.platform, ".cache")
    return Path.home() / usual / "warchest"


def key(*parts: bytes) -> str:
    """Return the name under which to keep what is made from exactly these parts."""
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def load(name: str) -> bytes | None:
    """Return what was stored under a name, or None if it is missing or damaged."""
    with suppress(OSError):
        digest, _, data = (folder() / name).read_bytes().partition(b"\n")
        if digest == key(data).encode():
            return data
    return None


def store(name: str, data: bytes) -> None:
    """Keep data under a name. Several builds may run at the same time."""
    try:
        folder().mkdir(parents=True, exist_ok=True)
        draft = folder() / f"{uuid4().hex}.part"
        draft.write_bytes(key(data).encode() + b"\n" + data)
        draft.replace(folder() / name)
    except OSError as error:
        raise WarchestError(
            f"The cache folder {folder()} cannot be written: {error.strerror}. "
            "Set the environment variable XDG_CACHE_HOME to another folder."
        ) from error


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    """Return what is stored under a name, making it first if need be."""
    if (data := load(name)) is None:
        store(name, data := make())
    return data
