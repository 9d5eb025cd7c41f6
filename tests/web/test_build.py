"""`warchest build web`: its refusals, its cache, and the page that it writes."""

import hashlib
import io
import json
import os
import re
import socket
import tarfile
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from kit import ask
from warchest.errors import WarchestError
from warchest.web.build import bytecode, cache, node, python_files
from warchest.web.build.npm import Package

outside_program = pytest.mark.outside_program


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def no_programs(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))


def test_without_npm_it_says_what_to_install(tmp_path, empty_cache, no_programs):
    done = ask("build", "web", tmp_path / "page.html")
    assert done.returncode == 2
    assert "npm was not found. Install Node.js" in " ".join(done.stderr.split())
    assert not (tmp_path / "page.html").exists()


@pytest.mark.parametrize(
    ("name", "message"), [("mine.html", "already exists"), ("page.oxt", "must end in .html")]
)
def test_a_wrong_name_is_refused_before_any_work(tmp_path, empty_cache, no_programs, name, message):
    (tmp_path / "mine.html").write_text("mine")
    done = ask("build", "web", tmp_path / name)
    assert (done.returncode, message in " ".join(done.stderr.split())) == (2, True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"mine.html": "mine"}


def test_only_an_add_in_can_be_installed():
    assert ask("install", "web").returncode == 2


def test_a_failing_npm_is_quoted(tmp_path, empty_cache, no_programs):
    (npm := tmp_path / ("npm.cmd" if os.name == "nt" else "npm")).write_text(
        ("" if os.name == "nt" else "#!/bin/sh\n") + "echo no route>&2\nexit 1\n"
    )
    npm.chmod(0o755)
    with pytest.raises(WarchestError, match=r"(?s)grid@1\.0 could not be downloaded.*no route"):
        Package("grid", "1.0", "").read("grid.js")


@pytest.fixture
def registry(monkeypatch, empty_cache):
    """Stands in for `npm pack`. Gives its one package, and a list of the downloads."""
    with tarfile.open(fileobj=(tarball := io.BytesIO()), mode="w:gz") as archive:
        for name in ("a.js", "b.js"):
            (member := tarfile.TarInfo(f"package/{name}")).size = len(name)
            archive.addfile(member, io.BytesIO(name.encode()))
    downloads = []

    def pack(*command, folder, failure):
        downloads.append(" ".join(command))
        (folder / "grid-1.0.tgz").write_bytes(tarball.getvalue())

    monkeypatch.setattr(node, "run", pack)
    sha512 = b64encode(hashlib.sha512(tarball.getvalue()).digest()).decode()
    return Package("grid", "1.0", sha512), downloads


def test_a_package_is_downloaded_once_and_again_if_the_cache_is_damaged(registry):
    package, downloads = registry
    assert [package.read(name) for name in ("a.js", "b.js", "a.js")] == [b"a.js", b"b.js", b"a.js"]
    assert downloads == ["npm pack grid@1.0"]
    for path in cache.folder().iterdir():
        path.write_bytes(path.read_bytes()[:-1])
    assert (package.read("a.js"), len(downloads)) == (b"a.js", 2)


def test_a_package_with_another_hash_is_neither_used_nor_kept(registry):
    with pytest.raises(WarchestError, match="does not have the expected hash"):
        Package("grid", "1.0", b64encode(bytes(64)).decode()).read("a.js")
    assert not cache.folder().exists()


def test_a_cache_that_cannot_be_written_is_refused_with_the_cure(registry, tmp_path):
    (tmp_path / "cache").write_text("a file")
    with pytest.raises(WarchestError, match="XDG_CACHE_HOME"):
        registry[0].read("a.js")


def test_only_a_changed_module_is_compiled_again(empty_cache, monkeypatch):
    asked = []

    def compile_loudly(sources):
        asked.append(list(sources))
        return {name: source.upper() for name, source in sources.items()}

    monkeypatch.setattr(bytecode, "_compile", compile_loudly)
    files = {"a.py": b"one", "b.py": b"two", "c.txt": b"data"}
    assert bytecode.compiled(files) == {"a.pyc": b"ONE", "b.pyc": b"TWO", "c.txt": b"data"}
    assert bytecode.compiled(files | {"b.py": b"new"})["b.pyc"] == b"NEW"
    assert bytecode.compiled(files)["b.pyc"] == b"TWO"
    assert asked == [["a.py", "b.py"], ["b.py"]]


@outside_program
def test_a_module_that_does_not_compile_is_named(npm):
    with pytest.raises(WarchestError, match=r"broken\.py, line 2"):
        bytecode.compiled({"broken.py": b"\ndef"})


@outside_program
def test_the_page_fits_a_mail_and_builds_again_without_npm(built_page, tmp_path, no_programs):
    assert built_page.stat().st_size <= 14_000_000
    assert ask("build", "web", tmp_path / "again.html").returncode == 0
    is_same = (tmp_path / "again.html").read_bytes() == built_page.read_bytes()
    assert is_same


@outside_program
def test_the_page_carries_the_licence_of_each_part(built_page):
    about = re.search(rb'id="about-the-page">([^<]*)', built_page.read_bytes())[1]
    texts = {part["name"].lower(): part["text"] for part in json.loads(about)["licences"]}
    assert set(texts) == {"warchest", "pyodide", "python", "tabulator", *python_files.LIBRARIES}
    assert "Mozilla Public License Version 2.0" in texts["pyodide"]
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in texts["python"]
    assert [name for name, text in texts.items() if "warrant" not in text.lower()] == []


@outside_program
def test_the_policy_stops_every_request_and_injected_script(browser, built_page):
    script = """(url) => new Promise((resolve) => {
      const stopped = new Set();
      addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
        if (stopped.add(effectiveDirective).size === 7) resolve([...stopped].sort());
      });
      setTimeout(() => resolve([...stopped]), 60_000);
      document.body.insertAdjacentHTML("beforeend", `<img src="${url}" onerror="ran = true">
        <link rel="stylesheet" href="${url}"><iframe src="${url}"></iframe>
        <form id="posted" action="${url}"></form>`);
      fetch(url).catch(() => {});
      import(url).catch(() => {});
      document.getElementById("posted").submit();
    })"""
    with socket.create_server(("127.0.0.1", 0)) as own, browser.new_page() as tab:
        tab.goto(built_page.as_uri())
        stopped = tab.evaluate(script, f"http://127.0.0.1:{own.getsockname()[1]}/")
    kinds = "connect-src form-action frame-src img-src script-src-attr script-src-elem"
    assert stopped == [*kinds.split(), "style-src-elem"]


@outside_program
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"java_script_enabled": False}, "needs JavaScript"),
        ({"before": "delete HTMLScriptElement.supports"}, "too old"),
        ({"before": "delete window.DecompressionStream"}, "too old"),
        ({"before": "delete window.WebAssembly"}, "WebAssembly turned off"),
    ],
)
def test_a_browser_that_cannot_run_the_page_is_told_only_that(open_page, options, message):
    page = open_page(**options)
    expect(page.get_by_role("alert")).to_contain_text(message)
    expect(page.get_by_role("button")).to_have_count(0)


@outside_program
def test_a_browser_that_cannot_parse_the_script_is_told_that_it_is_too_old(
    browser, built_page, tmp_path
):
    start = b'"#main.js": "data:text/javascript;charset=utf-8,'
    (path := tmp_path / "newer.html").write_bytes(
        built_page.read_bytes().replace(start, start + b"@")
    )
    with browser.new_page(bypass_csp=True) as tab:  # The import map's hash has changed.
        tab.goto(path.as_uri())
        expect(tab.get_by_role("alert")).to_contain_text("too old")
