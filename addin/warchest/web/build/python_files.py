"""Which Python files go into the page, each by its path under a folder of `sys.path`."""

from collections.abc import Iterable
from importlib.metadata import version
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from warchest.web.build.npm import PYODIDE

Files = dict[str, bytes]

LIBRARIES = ("chardet", "et_xmlfile", "jinja2", "markupsafe", "openpyxl", "xlrd", "xlsxwriter")

# Without `excel/`, the page draws no new .xlsm. It opens and saves one like any workbook.
_OTHER_HOSTS = (
    *("__main__.py", "calc/", "cli/", "disk/", "excel/", "reporting/frames.py"),
    *("web/build/", "web/page/"),
)
# These libraries fall back on their Python where a compiled part is missing.
_NOT_FOR_PYODIDE = (".c", ".dll", ".pxd", ".pyc", ".pyd", ".pyi", ".so", ".typed", ".yaml")
_UNUSED_STANDARD = (
    *("_pyrepl/", "concurrent/interpreters/", "ctypes/", "multiprocessing/", "site-packages/"),
    *("sqlite3/", "tomllib/", "unittest/", "wsgiref/", "xmlrpc/"),
    *("bdb.", "configparser.", "doctest.", "ftplib.", "imaplib.", "mailbox.", "optparse."),
    *("pdb.", "pickletools.", "plistlib.", "poplib.", "pydoc.", "smtplib.", "tarfile."),
)


def own() -> Files:
    """Return Warchest without its other hosts, and what `importlib.metadata` reads of it."""
    files = _without(_installed("warchest"), (f"warchest/{name}" for name in _OTHER_HOSTS))
    about = f"Metadata-Version: 2.1\nName: warchest\nVersion: {version('warchest')}\n"
    return files | _installed("warchest_rules") | {"warchest.dist-info/METADATA": about.encode()}


def libraries() -> Files:
    """Return the libraries that the use cases import, as they are installed here."""
    return {path: data for name in LIBRARIES for path, data in _installed(name).items()}


def standard_library() -> Files:
    """Return Pyodide's standard library, without its largest unused parts."""
    with ZipFile(BytesIO(PYODIDE.read("python_stdlib.zip"))) as archive:
        files = {each.filename: archive.read(each) for each in archive.infolist()}
    return _without({n: data for n, data in files.items() if n[-1] != "/"}, _UNUSED_STANDARD)


def _without(files: Files, prefixes: Iterable[str]) -> Files:
    unwanted = tuple(prefixes)
    return {name: data for name, data in files.items() if not name.startswith(unwanted)}


def _installed(package: str) -> Files:
    spec = find_spec(package)
    assert spec, package
    folder = Path(str(spec.origin)).parent
    paths = {path.relative_to(folder.parent).as_posix(): path for path in folder.rglob("*")}
    return {
        name: path.read_bytes()
        for name, path in sorted(paths.items())
        if path.is_file() and path.suffix not in _NOT_FOR_PYODIDE
        if "/." not in name and "/__pycache__/" not in name
    }
