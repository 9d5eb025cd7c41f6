"""Taking the submissions out of zip archives, for a host that has no folders."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import count
from typing import NamedTuple
from zipfile import ZipInfo

from warchest.files.input_file import InputFile, suffix_of
from warchest.files.read import delimited, ods, xlsx
from warchest.files.read.archive import Archive
from warchest.files.read.limits import too_big, unreadable
from warchest.files.read.reader import SPREADSHEETS
from warchest.sheets.model.limits import MOST_BYTES, MOST_NATIONS, UnreadableError

_MOST_MEMBERS = 5 * MOST_NATIONS
_NOT_SENT = ("__macosx", "thumbs.db", "desktop.ini")
_DAMAGED = "The archive is damaged or incomplete. Ask for another copy."


class Unpacked(NamedTuple):
    """The files to read, no two with the same path, and the paths of the others."""

    files: list[InputFile]
    unread: list[str]


def unpacked(files: Iterable[InputFile]) -> Unpacked:
    """Replace each .zip with its workbooks and CSV files. A bad one becomes an unreadable file."""
    found, unread = list[InputFile](), list[str]()
    for file in files:
        if file.suffix.lower() != ".zip":
            found.append(file)
            continue
        try:
            inside = _inside(file)
        except UnreadableError as error:
            inside = Unpacked([replace(file, read=partial(_refuse, error))], [])
        found += inside.files
        unread += inside.unread
    distinct: dict[str, InputFile] = {}
    for file in found:
        paths = (file.path if n == 1 else f"{file.path} ({n})" for n in count(1))
        path = next(path for path in paths if path not in distinct)
        distinct[path] = replace(file, path=path)
    return Unpacked(list(distinct.values()), unread)


def _inside(file: InputFile) -> Unpacked:
    archive = _opened(file.read())
    if xlsx.ROOT_LINKS in archive or ods.CONTENT in archive:  # It is a workbook itself.
        return Unpacked([file], [])
    files, unread = [], []
    for _, member in sorted(archive.members.items()):
        parts = member.filename.replace("\\", "/").split("/")
        is_hidden = any(p.lower() in _NOT_SENT or p.startswith(("~$", "._")) for p in parts)
        if is_hidden or not parts[-1] or parts[-1].startswith("."):
            continue
        path = "/".join([file.path, *parts])
        if suffix_of(parts[-1]).lower() in (*SPREADSHEETS, *delimited.SUFFIXES):
            files.append(InputFile(path, parts[-1], partial(_read, archive, member)))
        else:
            unread.append(path)
    if not files:
        raise unreadable("This archive has no workbook in it. Ask for an .xlsx.")
    if len(files) + len(unread) > _MOST_MEMBERS:
        raise unreadable(
            f"This archive has more than {_MOST_MEMBERS} files. Unpack it, and add only the "
            "players' files."
        )
    return Unpacked(files, unread)


def _opened(data: bytes) -> Archive:
    if len(data) > MOST_BYTES:
        raise too_big("on disk", MOST_BYTES)
    try:
        return Archive(data)
    except UnreadableError:
        raise
    except Exception as error:  # A damaged file can make the zip reader raise anything.
        raise unreadable(
            "This archive cannot be unpacked here. Unpack it yourself, or ask for another copy."
        ) from error


def _read(archive: Archive, member: ZipInfo) -> bytes:
    if member.file_size > MOST_BYTES:
        raise too_big("on disk", MOST_BYTES)
    try:
        return archive.read(member)
    except Exception as error:
        raise unreadable(_DAMAGED) from error


def _refuse(error: UnreadableError) -> bytes:
    raise error
