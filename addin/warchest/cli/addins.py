"""The commands that build the add-ins and the web page, and install and examine the add-ins."""

import locale
import platform
import sys
import sysconfig
from collections.abc import Iterable
from enum import Enum
from importlib import import_module
from importlib.metadata import distributions, version
from pathlib import Path
from typing import Annotated, Protocol, cast

import typer

from warchest.cli.terminal import say
from warchest.diagnosis import Diagnosis
from warchest.disk.saving import refuse_existing, save_new
from warchest.errors import WarchestError

_LIBRARIES = ("xlwings", "pywin32", "appscript", "pyopenvba", "openpyxl", "xlsxwriter", "typer")
_MOST_LOG_LINES = 20


class Program(str, Enum):
    """The spreadsheet programs that have an add-in."""

    excel = "excel"
    calc = "calc"


class Product(str, Enum):
    """What can be built."""

    excel = "excel"
    calc = "calc"
    web = "web"


class AddIn(Protocol):
    """What the `addin` module of each host package offers. Each raises `WarchestError`."""

    SUFFIX: str

    def build(self) -> bytes: ...

    def install(self) -> Iterable[str]:
        """Install the add-in, and return lines that say what was done, and what to do next."""

    def uninstall(self) -> Iterable[str]: ...

    def diagnose(self, workbooks: list[Path]) -> Iterable[Diagnosis]: ...


Which = Annotated[Program, typer.Argument(help="Excel, or LibreOffice Calc.")]


def _addin(program: Program) -> AddIn:
    return cast(AddIn, import_module(f"warchest.{program.value}.addin"))


def build(
    program: Annotated[
        Product, typer.Argument(help="The add-in for Excel or LibreOffice Calc, or the web page.")
    ],
    out: Annotated[
        Path, typer.Argument(help="The .xlam, .oxt or .html file. It must not exist yet.")
    ],
) -> None:
    """Make an add-in's file or the web page, on any platform."""
    if program is Product.web:
        _build_page(out)
    else:
        addin = _addin(Program(program.value))
        _require_suffix(out, addin.SUFFIX, "This add-in")
        save_new(out, addin.build())
    say(f"Made {out}.", aside=True)


def _build_page(out: Path) -> None:
    from warchest.web.build import page

    _require_suffix(out, page.SUFFIX, "The web page")
    refuse_existing(out)
    say("Building the page. The first build takes a minute, and needs the internet.", aside=True)
    save_new(out, page.build())


def _require_suffix(out: Path, suffix: str, what: str) -> None:
    if out.suffix.lower() != suffix:
        raise WarchestError(f"{what}'s name must end in {suffix}, and {out} does not.")


def install(program: Which) -> None:
    """Set up an add-in for the current user."""
    for line in _addin(program).install():
        say(line)


def uninstall(program: Which) -> None:
    """Undo what install did."""
    for line in _addin(program).uninstall():
        say(line)


def doctor(
    program: Annotated[Program | None, typer.Argument(help="Leave it out for both.")] = None,
    workbook: Annotated[
        list[Path] | None, typer.Option(help="Also examine this workbook's file.")
    ] = None,
    self_test: Annotated[
        bool, typer.Option("--self-test", help="Try the add-in out in real Excel.")
    ] = False,
) -> None:
    """Find out why an add-in does not work, and how to cure it. Exits 1 on a fault."""
    if self_test:
        from warchest.excel.self_test import run

        examinations = {"excel": run()}
    else:
        programs = [program] if program else list(Program)
        examinations = {p.value: _addin(p).diagnose(workbook or []) for p in programs}
    is_healthy = True
    for name, diagnoses in examinations.items():
        say((name.capitalize(), "bold"))
        for diagnosis in diagnoses:
            _show(diagnosis)
            is_healthy &= not diagnosis.cure
    say(("This computer", "bold"))
    for fact in _facts():
        say(f"  {fact}")
    say("For a bug report, copy all of these lines. They name your folders, but hold no orders.")
    raise typer.Exit(0 if is_healthy else 1)


def _show(diagnosis: Diagnosis) -> None:
    mark = ("  - ", "") if diagnosis.is_remark else ("  ✓ ", "green")
    say(("  ✗ ", "red") if diagnosis.cure else mark, diagnosis.text)
    if diagnosis.cure:
        say(f"    {diagnosis.cure}")
    for line in diagnosis.details.splitlines()[-_MOST_LOG_LINES:]:
        say((f"    | {line}", "dim"))


def _facts() -> list[str]:
    """Return what a bug report needs to say about this installation."""
    found = (package for name in _LIBRARIES for package in distributions(name=name))
    return [
        f"Warchest {version('warchest')}, in {Path(__file__).parents[1]}",
        f"Python {platform.python_version()} for {sysconfig.get_platform()}: {sys.executable}",
        f"{platform.platform()}, with the encoding {locale.getencoding()}",
        ", ".join(f"{package.name} {package.version}" for package in found),
    ]
