"""What test_python.py adds to its page, and runs in Pyodide."""

import dis
import json
import pkgutil
from importlib import import_module
from importlib.util import find_spec, resolve_name


def with_probe(answer):
    """Return `answer` with the call "probe", which runs code and returns its `result`."""

    def probed(name, arguments, files, progress):
        if name != "probe":
            return answer(name, arguments, files, progress)
        names = globals() | {"files": files, "progress": progress, "result": None, "made": []}
        exec(json.loads(arguments)["code"], names)
        return json.dumps({"result": names["result"]}), names["made"]

    return probed


def tour(workbooks, csv_files, master, game_map):
    """Use each library and each kind of data file. Return what came out, and the files made."""
    from importlib.metadata import version

    from warchest.files.input_file import InputFile
    from warchest.files.read.delimited import read_csv
    from warchest.files.read.reader import read_package
    from warchest.files.workbook import Workbook
    from warchest.template.contents import template
    from warchest.usecases.importing import import_triplea
    from warchest.usecases.reporting import report
    from warchest_rules.catalog import games

    facts = {
        "version": version("warchest"),
        "templates": {name: list(template(game).tables) for name, game in games().items()},
        "cells": [str(read_package(data).grids[0].get(1, 1)) for data in workbooks],
        "places": [read_csv(data, "Germany").get(2, 5) for data in csv_files],
        "report": report(InputFile.of("master.xlsm", master), "report.html").data.decode(),
    }
    imported = import_triplea(InputFile.of("map.xml", game_map), "master.xlsx")
    return facts, [Workbook.of(master).flagged()[0], imported.data]


def modules_under(package):
    found = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    return [package, *(module.name for module in found)]


def missing_imports(roots):
    """Follow every import statement, in functions too. Return the importers of what is missing."""
    waiting, seen, missing = list(roots), set(roots), {}
    while waiting:
        spec = spec_of(waiting.pop())
        code = spec.loader and hasattr(spec.loader, "get_code") and spec.loader.get_code(spec.name)
        for name, level, members in imports_in(code) if code else ():
            module = resolve_name("." * level + name, spec.parent)
            if not spec_of(module):
                missing.setdefault(module, set()).add(spec.name)
                continue
            parts = [module, module.rpartition(".")[0], *(f"{module}.{m}" for m in members or ())]
            new = {part for part in parts if part and part not in seen and spec_of(part)}
            seen |= new
            waiting += new
    return {module: sorted(importers) for module, importers in missing.items()}


def imports_in(code):
    if dis.opmap["IMPORT_NAME"] in code.co_code[::2]:
        yield from dis._find_imports(code)
    for inner in code.co_consts:
        if hasattr(inner, "co_code"):
            yield from imports_in(inner)


def spec_of(module):
    try:
        return find_spec(module)
    except (ImportError, ValueError):
        return None
