"""Running Node.js and npm."""

import shutil
import subprocess
from pathlib import Path

from warchest.errors import WarchestError

_MOST_LINES = 12


def run(program: str, *arguments: str, folder: Path, failure: str) -> None:
    """Run `node` or `npm` in a folder. If it fails, raise `failure` and the end of its output."""
    # On Windows this finds npm.cmd, which subprocess alone would not.
    if (path := shutil.which(program)) is None:
        raise WarchestError(
            f"Building the web page needs Node.js 18 or later with npm, and {program} was not "
            "found. Install Node.js from nodejs.org (on Debian or Ubuntu: apt install nodejs npm), "
            "open a new terminal, and run this command again."
        )
    command = [str(Path(path).absolute()), *arguments]
    try:
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        raise WarchestError(f"{path} cannot be run: {error.strerror}.") from error
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines()[-_MOST_LINES:]
        said = [f"  {line[:200]}" for line in lines]
        raise WarchestError("\n".join([f"{failure} {program} said:", *said]))
