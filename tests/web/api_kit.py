"""Calling the page's host as the worker does, without a browser."""

import json
from functools import cache
from io import BytesIO
from typing import NamedTuple

import openpyxl

from warchest.template import contents
from warchest.template.workbook import unchecked_workbook
from warchest.web.api.calls import answer
from warchest_rules.catalog import games

GAMES = list(games())


class File(NamedTuple):
    name: str
    data: bytes


class RefusalError(Exception):
    pass


def call(name, /, progress=lambda text, done: None, **arguments):
    sent = []

    def encoded(value):
        if isinstance(value, File):
            sent.append(value.data)
            return {"name": value.name, "file": len(sent) - 1}
        return list(map(encoded, value)) if isinstance(value, list) else value

    text = json.dumps({key: encoded(value) for key, value in arguments.items()})
    text, files = answer(name, text, sent, progress)

    def decoded(fields):
        is_file = fields.keys() == {"name", "file"}
        return File(fields["name"], files[fields["file"]]) if is_file else fields

    reply = json.loads(text, object_hook=decoded)
    if "refusal" in reply:
        assert "itself failed" not in reply["refusal"], reply["refusal"]
        raise RefusalError(reply["refusal"])
    return reply["result"]


@cache
def example(game, role):
    return call("example", game=game, role=role)


def opened(file):
    """Open a file, and return its first view."""
    return call("open", file=file)["view"]


def adding(sheet, *rows, draft=None):
    """Return a draft with these rows typed below a table of the open file."""
    draft = draft or {}
    first = call("view", draft=draft, sheet=sheet)["table"]["firstFreeRow"]
    return draft | {sheet: draft.get(sheet, {}) | dict(enumerate(rows, first))}


def rows_of(sheet, draft=None):
    table = call("view", draft=draft or {}, sheet=sheet)["table"]
    assert table["sheet"] == sheet
    return table["rows"]


def saved(draft):
    return call("save", draft=draft)["file"]


@cache
def master_of(game, of=contents.template):
    """Return a game's template or example, without flags, which take long to write."""
    return File("master.xlsx", unchecked_workbook(of(games()[game])))


def row_with(sheet, text):
    """Return the number of the first row of the open file that has a cell with this text."""
    return next(row["row"] for row in rows_of(sheet) if text in row["cells"].values())


def changed(file, edit):
    """Return a file as another program saves it after an edit."""
    book = openpyxl.load_workbook(BytesIO(file.data))
    edit(book)
    book.save(data := BytesIO())
    return File(file.name, data.getvalue())
