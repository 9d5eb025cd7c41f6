"""Writing workbooks without ever losing what somebody typed."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from itertools import count
from pathlib import Path
from uuid import uuid4
from zipfile import BadZipFile, ZipFile, is_zipfile

from warchest.errors import WarchestError

KEPT_FOLDER, BACKUPS_FOLDER = "earlier", "backups"


def refuse_existing(path: Path) -> None:
    """Raise if anything stands where a new file is to go."""
    if os.path.lexists(path):
        raise WarchestError(f"{path} already exists. Choose another name, or move that file away.")


def save_new(path: Path, data: bytes) -> None:
    """Write a file that must not exist yet."""
    refuse_existing(path)
    with _drafted(path, data):
        pass


def save_replaceable(path: Path, data: bytes) -> Path | None:
    """Write a workbook or a web page that the next run may write again.

    If the file there has been saved by anyone else since, it is moved aside, and its new path is
    returned.
    """
    with _drafted(path, _stamped(data)):
        return _set_aside(path) if path.is_file() and not _is_untouched(path) else None


def save_over(path: Path, data: bytes, last_check: Callable[[], None]) -> None:
    """Replace a file, unless `last_check` raises. The new one has the old one's permissions."""
    with _drafted(path, data) as draft:
        with suppress(OSError):  # Some file systems have no permissions.
            shutil.copymode(path, draft)
        last_check()


@contextmanager
def _drafted(path: Path, data: bytes) -> Iterator[Path]:
    """Write the data to a draft, and yield its path. Only then does it replace the file."""
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
        draft.replace(path)
    except OSError as error:
        reason = str(error.strerror)
        if isinstance(error, FileExistsError | NotADirectoryError):
            reason = "a file stands where its folder should be"
        elif isinstance(error, PermissionError):
            reason += ". If it is open somewhere, close it"
        raise WarchestError(f"{path} cannot be written: {reason}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _set_aside(path: Path) -> Path:
    """Move a file into the folder of kept files, under a free name, and return its new path."""
    folder = path.parent / KEPT_FOLDER
    folder.mkdir(exist_ok=True)
    names = (folder / f"{path.stem} ({number}){path.suffix}" for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def _stamp(archive: ZipFile) -> bytes:
    contents = [(member.filename, member.CRC, member.file_size) for member in archive.infolist()]
    return f"Warchest {hashlib.sha256(repr(contents).encode()).hexdigest()[:16]}".encode()


def _page_stamp(page: bytes) -> bytes:
    return f"<!-- Warchest {hashlib.sha256(page).hexdigest()[:16]} -->\n".encode()


def _stamped(data: bytes) -> bytes:
    """Return the workbook or page with a digest of its contents, as a comment."""
    buffer = BytesIO(data)
    if not is_zipfile(buffer):
        return data + _page_stamp(data)
    with ZipFile(buffer, "a") as archive:
        archive.comment = _stamp(archive)
    return buffer.getvalue()


def _is_untouched(path: Path) -> bool:
    """Return True if the file still matches the digest that `_stamped` gave it."""
    try:
        with ZipFile(path) as archive:
            return archive.comment == _stamp(archive)
    except (BadZipFile, ValueError, NotImplementedError):
        data, length = path.read_bytes().replace(b"\r\n", b"\n"), len(_page_stamp(b""))
        return data[-length:] == _page_stamp(data[:-length])
