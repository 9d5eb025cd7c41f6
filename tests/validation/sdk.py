"""Microsoft's Open XML SDK, which checks a file against the standard. `.ci/run` installs it."""

import json
import os
import shutil
import subprocess
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from kit import ROOT

PROGRAM = shutil.which("ooxml-validator", path=ROOT / "node_modules" / ".bin")
_SKIP_WITHOUT_IT = pytest.mark.skipif(
    PROGRAM is None and not os.environ.get("WARCHEST_NEEDS_VALIDATOR"),
    reason="The Open XML SDK is not installed (npm install brings it)",
)


def needs_sdk(test):
    return pytest.mark.outside_program(_SKIP_WITHOUT_IT(test))


def errors(data, suffix=".xlsx"):
    """How often the SDK reports each error in each part. Raises if it cannot open the file."""
    assert PROGRAM, "The Open XML SDK is not installed."
    with TemporaryDirectory() as folder:
        path = Path(folder, f"book{suffix}")
        path.write_bytes(data)
        done = subprocess.run([PROGRAM, path], capture_output=True, encoding="utf-8", check=False)
    assert done.stdout, done.stderr
    found = json.loads(done.stdout)["errors"]
    assert [error for error in found if error["errorType"] == "Exception"] == []
    return Counter((error["path"], error["description"]) for error in found)
