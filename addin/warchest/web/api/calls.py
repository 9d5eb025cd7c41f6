"""Passing each of the page's calls to the function that answers it."""

import json
import re
from collections.abc import Callable
from importlib import import_module

from warchest.errors import WarchestError
from warchest.files.input_file import InputFile
from warchest.web.api.session import Json, Session
from warchest.web.api.wording import for_page

# A module is imported at its first call, so that a player never waits for the referee's code.
_MODULES = {
    "starting": ("about", "create", "example", "importMap"),
    "opening": ("open", "save"),
    "views": ("view",),
    "choices": ("choices",),
    "questions": ("forSale", "howMany", "why", "figures", "explain"),
    "master": ("standing", "position", "handouts", "report"),
    "inbox": ("checkInbox", "flaggedCopy", "accept"),
    "steps": ("battles", "advance", "upgrade"),
}
_session = Session()


def answer(
    name: str, arguments: str, files: list[bytes], progress: Callable[[str, float | None], None]
) -> tuple[str, list[bytes]]:
    """Return a call's result or refusal as JSON, with the files that it points to. Never raises.

    In the JSON, a file is its name and its index in the list: `{"name": ..., "file": 0}`.
    """
    made: list[bytes] = []

    def decoded(fields: Json) -> Json | InputFile:
        is_file = fields.keys() == {"name", "file"} and isinstance(fields["file"], int)
        return InputFile.of(fields["name"], files[fields["file"]]) if is_file else fields

    def encoded(file: InputFile) -> Json:
        made.append(file.read())
        return {"name": file.name, "file": len(made) - 1}

    try:
        given = json.loads(arguments, object_hook=decoded)
        if "draft" in given:
            sheets = given["draft"].items()
            given["draft"] = {s: {int(n): cells for n, cells in rows.items()} for s, rows in sheets}
        _session.progress = progress
        result = _function(name)(_session, **{_snake_case(k): v for k, v in given.items()})
        return json.dumps({"result": result}, default=encoded), made
    except WarchestError as error:
        refusal = for_page(str(error))
    except Exception as error:  # The page must go on working, with the user's draft.
        refusal = f"Warchest itself failed ({error!r}). Please report this, with the file."
    return json.dumps({"refusal": refusal}), []


def _function(call: str) -> Callable[..., object]:
    (module,) = (module for module, calls in _MODULES.items() if call in calls)
    function: Callable[..., object] = getattr(
        import_module(f"warchest.web.api.{module}"), _snake_case(call)
    )
    return function


def _snake_case(name: str) -> str:
    return re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name)
