// Run by Node beside Pyodide's files: compiles the modules in sources.zip into bytecode.zip.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

// Without the columns that tracebacks underline, bytecode is a fifth smaller.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.writeFile("sources.zip", readFileSync("sources.zip"));
const failure = pyodide.runPython(`
import marshal
import sys
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile

def level(name):
    """Leave out the docstrings and assertions of the standard library, but not Pyodide's."""
    return 2 if name.partition("/")[0].removesuffix(".py") in sys.stdlib_module_names else 0

def compile_all():
    with ZipFile("sources.zip") as sources, ZipFile("bytecode.zip", "w") as bytecode:
        for name in sources.namelist():
            try:
                code = compile(sources.read(name), name, "exec", optimize=level(name))
            except SyntaxError as error:
                return str(error)
            bytecode.writestr(name, MAGIC_NUMBER + bytes(12) + marshal.dumps(code))

compile_all()
`);
if (failure) {
  console.error(failure);
  process.exit(1);
}
writeFileSync("bytecode.zip", pyodide.FS.readFile("bytecode.zip"));
