"""Calling the page's host as the worker does, without a browser."""

import json
from functools import cache
from typing import NamedTuple

from warchest.web.api.calls import answer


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
        assert "itself failed" not in reply["refusal"]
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
