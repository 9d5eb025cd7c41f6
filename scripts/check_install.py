"""Install Warchest away from the checkout, from a wheel and from a git URL, and run its demo.

From the wheel it also builds the web page, which must be the same as the checkout's. That needs
Node.js. The git URL gives the last commit, so commit first.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent


def main(folder: Path) -> None:
    venv.create(folder / "env", with_pip=True)
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")

    def run(program: str, *arguments: str | Path) -> None:
        command = [programs / program, *arguments]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(f"{done.stdout}{done.stderr}{command} failed.")

    run("pip", "wheel", "--no-deps", "--wheel-dir", "wheel", ROOT)
    sources = {"wheel": str(*(folder / "wheel").glob("*.whl")), "git": f"git+{ROOT.as_uri()}"}
    for name, source in sources.items():
        run("pip", "install", "--no-compile", source)
        run("warchest", "demo", f"demo-{name}")
        if name == "wheel":
            run("warchest", "build", "web", "wheel.html")
        run("pip", "uninstall", "--yes", "warchest")
        copies = list(folder.glob(f"demo-{name}/*/flagged/*.xlsx"))
        if not copies:
            sys.exit(f"Installed from {name}, the demo left no flagged copies.")
        print(f"Installed from {name}, the demo left {len(copies)} flagged copies.")

    run("pip", "install", "--no-compile", "--editable", ROOT)
    run("warchest", "build", "web", "checkout.html")
    page = (folder / "wheel.html").read_bytes()
    if page != (folder / "checkout.html").read_bytes():
        sys.exit("The wheel builds another web page than the checkout, so their files differ.")
    print(f"The wheel and the checkout build the same web page, of {len(page) / 1e6:.1f} MB.")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
