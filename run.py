"""Run Warchest from a checkout, setting up `.venv` on the first use.

python run.py demo     any warchest command
python run.py test     the tests; with --all, more cases, and those that drive other programs
python run.py lint     ruff, mypy and import-linter; with Node.js, tsc and eslint too
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
# Reordering would leave the files with few and slow tests to the end, on one core.
IN_PARALLEL = ["-n", "auto", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder"]
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
NPM_OPTIONS = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]


def install(extras: str) -> None:
    """Install the checkout, unless that was done for this folder and these set-up files."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "run.py"))
    wanted = hashlib.sha256(os.fsencode(ROOT) + recipe).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}.txt"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv. This happens once, and needs the internet.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    # Not `pip -V`: on Windows that fails to print a folder's name that is outside the code page.
    trial = [str(PYTHON), "-c", "import pip"]
    try:
        if not PYTHON.exists() or subprocess.run(trial, capture_output=True).returncode:
            venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot make .venv ({error}). On Debian or Ubuntu, install python3-venv.")
    if subprocess.call([*pip, "install", "-q", "-e", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The set-up failed. Check your connection, and run the command again.")
    make_paths_relative(ENVIRONMENT)
    stamp.write_text(wanted)


def make_paths_relative(environment: Path) -> None:
    """Take a folder name like José out of the .pth file with which Python finds the checkout.

    It is written in UTF-8. Python 3.11 reads it in Windows's code page, and fails.
    """
    for pattern in ("Lib/site-packages/*warchest.pth", "lib/*/site-packages/*warchest.pth"):
        for file in environment.glob(pattern):
            if not (text := file.read_text(encoding="utf-8")).isascii():
                paths = (os.path.relpath(line, file.parent) for line in text.splitlines())
                file.write_text("\n".join(paths), encoding="utf-8")


def lint_scripts() -> int:
    """Check the web page's JavaScript with the tools of package.json, and return the exit code."""
    npm = shutil.which("npm")
    if not npm or not shutil.which("node"):
        print("Skipped tsc and eslint, which need Node.js and npm.", file=sys.stderr)
        return 0
    wanted, stamp = (ROOT / "package.json").read_bytes(), ROOT / "node_modules" / "installed.txt"
    if not stamp.exists() or stamp.read_bytes() != wanted:
        print("Setting up node_modules. This needs the internet.", file=sys.stderr)
        if subprocess.call([npm, "install", *NPM_OPTIONS], cwd=ROOT):
            sys.exit("The set-up failed. Check your connection, and run the command again.")
        stamp.write_bytes(wanted)
    return subprocess.call([npm, "run", "lint"], cwd=ROOT)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Warchest needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("[test]")
        # pytest's workers are sent this folder's name in UTF-8, which Windows does not expect.
        os.environ.setdefault("PYTHONIOENCODING", "utf-8")
        return subprocess.call([PYTHON, "-m", "pytest", *IN_PARALLEL, *arguments[1:]], cwd=ROOT)
    if arguments[:1] == ["lint"]:
        install("[lint]")
        codes = [subprocess.call([PROGRAMS / tool, *rest], cwd=ROOT) for tool, *rest in LINTERS]
        return max(*codes, lint_scripts())
    install("")
    return subprocess.call([PYTHON, "-m", "warchest", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
