"""Working real LibreOffice Calc, for the tests, the benchmark and the screenshot.

Each run has a profile of its own and talks through a pipe. LibreOffice installs no extension for
root, so root's programs run as `nobody`, on a copy of Warchest that this user can read.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

import libreoffice
import warchest
import warchest_rules
from warchest.calc import office
from warchest.calc.extension import OLDEST

_REMOTE = Path(__file__).with_name("calc_remote.py")
PATIENCE = 90
_NOBODY = 65534
_SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc">
<prop oor:name="ShowTipOfTheDay"><value>false</value></prop>
<prop oor:name="FirstRun"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Office.Common/Save/Document">
<prop oor:name="WarnAlienFormat"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Setup/Product">
<prop oor:name="ooSetupLastVersion"><value>999.0</value></prop></item>
</oor:items>"""


@cache
def _python() -> Path | None:
    """One that can import UNO: LibreOffice's own, or else the system's."""
    programs = Path(libreoffice.PROGRAM or "").resolve().parent
    for python in (programs / "python", Path("/usr/bin/python3")):
        trial = [str(python), "-c", "import uno"]
        if python.is_file() and not subprocess.run(trial, capture_output=True).returncode:
            return python
    return None


def lack(*tools: str) -> str | None:
    """Why Calc cannot be driven on this machine, with these other programs."""
    if sys.platform != "linux":
        return "The driver for LibreOffice Calc is written for Linux"
    if libreoffice.PROGRAM is None or (found := office.find()) is None:
        return "LibreOffice is not installed (`soffice` is not on the PATH)"
    if found.version < OLDEST:
        return f"{found} is too old for the extension"
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        return f"Not installed: {', '.join(missing)}"
    return None if _python() else "LibreOffice lacks Python support (python3-uno)"


@dataclass(frozen=True)
class User:
    """Somebody with a home folder, a LibreOffice profile and Warchest."""

    home: Path

    @property
    def packages(self) -> Path:
        return self.home / "packages"

    def start(
        self, *command: object, display: str = "", look: str = "", **options: Any
    ) -> "subprocess.Popen[str]":
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.home),
            "TMPDIR": str(self.home),
            "LANG": "C.UTF-8",
            "NO_AT_BRIDGE": "1",
        }
        environment |= {"DISPLAY": display, "SAL_USE_VCLPLUGIN": look} if display else {}
        if os.geteuid() == 0:
            options |= {"user": _NOBODY, "group": _NOBODY, "extra_groups": []}
        return subprocess.Popen(
            list(map(str, command)),
            cwd=self.packages,
            env=environment,
            text=True,
            start_new_session=True,
            **options,
        )

    def addin(self, call: str) -> str:
        """What a call such as `install()` on `warchest.calc.addin` says, or its error."""
        program = (
            "from warchest.calc import addin\n"
            f"try: print(*addin.{call}, sep='\\n')\n"
            "except addin.WarchestError as error: print('Refused:', error)"
        )
        with self.start(_python(), "-B", "-c", program, stdout=subprocess.PIPE) as process:
            return process.communicate(timeout=PATIENCE)[0]

    def give(self, path: Path) -> None:
        if os.geteuid() == 0:
            for owned in (path, *path.rglob("*")):
                os.chown(owned, _NOBODY, _NOBODY)


@contextmanager
def new_user(with_extension: bool = True) -> Iterator[User]:
    with TemporaryDirectory(prefix="warchest-") as name:
        user = User(Path(name))
        for package in (warchest, warchest_rules):
            shutil.copytree(package.__path__[0], user.packages / package.__name__)
        shutil.copy(_REMOTE, user.packages)
        files = {
            user.packages / "warchest.dist-info/METADATA": (
                f"Name: warchest\nVersion: {metadata.version('warchest')}\n"
            ),
            user.home / ".config/libreoffice/4/user/registrymodifications.xcu": _SETTINGS,
        }
        for path, text in files.items():
            path.parent.mkdir(parents=True)
            path.write_text(text, encoding="utf-8")
        user.give(user.home)
        if with_extension and not (said := user.addin("install()")).startswith("Installed"):
            raise RuntimeError(said)
        yield user


class Calc:
    """Has the methods of `calc_remote.Calc`, and these."""

    def __init__(self, user: User, remote: "subprocess.Popen[str]") -> None:
        self._user, self._remote = user, remote

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self._call, method)

    def open(self, workbook: bytes, name: str = "campaign.xlsx", **options: object) -> Path:
        path = self._new_path(name)
        path.write_bytes(workbook)
        self._user.give(path)
        self.load(str(path), options)
        return path

    def saved(self, suffix: str = ".xlsx") -> bytes:
        path = self._new_path(f"saved{suffix}")
        self.store(str(path))
        return path.read_bytes()

    def press(self, label: str, sheet: str) -> str:
        """Choose from the Warchest menu, and give the message."""
        self.select(sheet, "A1")
        return str(self.command(self.menu("Warchest")[label]))

    def _new_path(self, name: str) -> Path:
        folder = self._user.home / uuid4().hex
        folder.mkdir()
        self._user.give(folder)
        return folder / name

    def _call(self, method: str, *arguments: object) -> Any:
        assert self._remote.stdin
        assert self._remote.stdout
        print(json.dumps([method, *arguments]), file=self._remote.stdin, flush=True)
        watchdog = threading.Timer(PATIENCE, self._remote.kill)
        watchdog.start()
        try:
            line = self._remote.stdout.readline()
        finally:
            watchdog.cancel()
        answer = json.loads(line) if line else {"error": f"{method}: Calc did not answer."}
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer["result"]


@contextmanager
def running(user: User, display: str = "", look: str = "gtk3") -> Iterator[Calc]:
    """Without a display, Calc runs headless. Every install has the look `gen`."""
    pipe = f"warchest-{uuid4().hex}"
    options = ["--norestore", "--nologo", "--nodefault", *([] if display else ["--headless"])]
    accept = f"--accept=pipe,name={pipe};urp;"
    with (
        _ended(
            user.start(libreoffice.PROGRAM, accept, *options, display=display, look=look)
        ) as soffice,
        _ended(
            user.start(_python(), _REMOTE.name, pipe, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        ) as remote,
    ):
        calc = Calc(user, remote)
        yield calc
        calc.quit()
        soffice.wait(PATIENCE)


@contextmanager
def screen(width: int, height: int) -> Iterator[str]:
    """A virtual screen of its own. Gives its DISPLAY."""
    # A server that resets when its last client leaves can refuse Calc, which connects twice.
    options = ["-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    command = ["Xvfb", *options, "-screen", "0", f"{width}x{height}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def _ended(process: "subprocess.Popen[str]") -> Iterator["subprocess.Popen[str]"]:
    """Leave nothing of a process and its children behind."""
    with process:
        try:
            yield process
        finally:
            if process.poll() is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
