"""run.py, which sets up the environment for the README's commands."""

import runpy
import site
import sys

import pytest

from kit import ROOT


@pytest.mark.parametrize("packages", ["Lib/site-packages", "lib/python3.11/site-packages"])
def test_python_finds_a_checkout_with_a_non_latin_name_in_any_code_page(
    tmp_path, monkeypatch, packages
):
    checkout = tmp_path / "José 東京"
    sources, folder = [checkout / "addin", checkout / "rules"], checkout / ".venv" / packages
    for path in (*sources, folder):
        path.mkdir(parents=True)
    listing = folder / "_editable_impl_warchest.pth"
    listing.write_text("\n".join(map(str, sources)), encoding="utf-8")
    runpy.run_path(str(ROOT / "run.py"))["make_paths_relative"](checkout / ".venv")
    assert listing.read_bytes().isascii()
    monkeypatch.setattr(sys, "path", [*sys.path])
    site.addsitedir(str(folder))
    assert sys.path[-2:] == list(map(str, sources))


def test_lint_without_node_says_what_it_skipped(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert runpy.run_path(str(ROOT / "run.py"))["lint_scripts"]() == 0
    assert "Skipped tsc and eslint" in capsys.readouterr().err
