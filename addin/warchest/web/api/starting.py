"""The calls that need no open file: the games, a new campaign, an example and a TripleA map."""

from importlib.metadata import version

from warchest.files.input_file import InputFile
from warchest.sheets.parse.cells import known
from warchest.sheets.parse.settings import game_names
from warchest.web.api.session import Json, Session
from warchest.web.api.wording import for_page
from warchest_rules.catalog import game_with_id, games

_MASTER = "master.xlsx"


def about(session: Session) -> Json:
    titles = [{"id": game.id, "title": game.title} for game in games().values()]
    return {"version": version("warchest"), "games": titles}


def create(session: Session, game: str) -> InputFile:
    from warchest.usecases.creating import new

    session.progress("Making the master", None)
    return InputFile.of(_MASTER, new(game, _MASTER))


def example(session: Session, game: str, role: str) -> Json:
    from warchest.template.demo import demo_files
    from warchest.usecases.examples import example_handout

    session.progress("Making the example", None)
    chosen = game_with_id(game) or games()[known(game_names(), game, "game")]
    if role == "player":
        return {"file": example_handout(chosen), "inbox": []}
    master, *inbox = (InputFile.of(path.name, data) for path, data in demo_files(chosen).items())
    return {"file": master, "inbox": inbox}


def import_map(session: Session, file: InputFile, own_rules: bool) -> Json:
    from warchest.usecases.importing import NOT_CARRIED_OVER, import_triplea

    session.progress(f"Importing {file.name}", None)
    made = import_triplea(file, _MASTER, own_rules=own_rules)
    remarks = made.remarks | ({NOT_CARRIED_OVER: made.all_losses} if made.all_losses else {})
    return {
        "file": InputFile.of(_MASTER, made.data),
        "remarks": [{"heading": h, "texts": list(map(for_page, t))} for h, t in remarks.items()],
    }
