"""Build the package as it is released, install it far from the checkout, and use it."""

import os
import re
import subprocess
import sys
import tarfile
from email import message_from_bytes
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

import pytest
import yaml
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

ROOT = Path(__file__).parents[1]
# No UTF-8 by default, and an error where our code opens text without naming an encoding.
PLAIN_LOCALE = {
    "LC_ALL": "C",
    "PYTHONCOERCECLOCALE": "0",
    "PYTHONUTF8": "0",
    "PYTHONWARNDEFAULTENCODING": "1",
}
STRICT_ENCODINGS = """\
import warnings
warnings.filterwarnings("ignore", category=EncodingWarning)
warnings.filterwarnings("error", category=EncodingWarning, module="donimoes_docs")
"""


def released(test):
    reason = "DONIMOES_CI is not set, and building the package needs a package index"
    skipped = pytest.mark.skipif(not os.environ.get("DONIMOES_CI"), reason=reason)
    return pytest.mark.slow(skipped(test))


def run(*command, cwd, env=None):
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = subprocess.run(
        command, cwd=cwd, env=inherited | (env or {}), capture_output=True, timeout=600
    )
    output = (result.stdout + result.stderr).decode(errors="replace")
    assert result.returncode == 0, output
    return output


def files_in(folder):
    paths = (path for path in (ROOT / folder).rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(ROOT).as_posix() for path in paths if path.is_file()}


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """`build` makes the wheel from the sdist, so a good wheel proves both."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, cwd=folder)
    return folder


@pytest.fixture
def wheel(dist):
    (path,) = dist.glob("*.whl")
    return path


@pytest.fixture
def sdist(dist):
    (path,) = dist.glob("*.tar.gz")
    return path


@released
def test_the_wheel_holds_the_package_and_its_templates_and_no_more(wheel):
    with ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    templates = {f"donimoes_docs/{name}" for name in files_in("templates")}
    assert names == files_in("donimoes_docs") | templates
    assert {"donimoes_docs/py.typed", "donimoes_docs/templates/fonts/DejaVuSans.ttf"} <= names
    assert len([name for name in names if "/templates/runtime/pyodide-" in name]) == 8


@released
def test_each_font_has_its_licence_in_the_metadata(wheel):
    with ZipFile(wheel) as archive:
        paths = [PurePosixPath(name) for name in archive.namelist()]
        (found,) = (path for path in paths if path.name == "METADATA")
        metadata = message_from_bytes(archive.read(str(found)))
    families = {path.stem.partition("-")[0] for path in paths if path.suffix in (".otf", ".ttf")}
    licences = {"LICENSE", *(f"templates/fonts/LICENSE-{family}.txt" for family in families)}
    licences |= {f"templates/runtime/LICENSE-{name}.txt" for name in ("Pyodide", "CodeMirror")}
    assert set(metadata.get_all("License-File")) == licences
    assert {found.parent / "licenses" / name for name in licences} <= set(paths)
    assert "OFL-1.1" in metadata["License-Expression"]


@released
def test_the_sdist_holds_what_the_tests_and_the_linters_need_and_no_junk(sdist):
    with tarfile.open(sdist) as archive:
        paths = [PurePosixPath(name).parts[1:] for name in archive.getnames()]
    assert {parts[0] for parts in paths} == {
        "benchmarks", "docs", "donimoes_docs", "rules", "scripts", "templates", "tests",
        ".gitignore", "LICENSE", "Makefile", "PKG-INFO", "README.md", "pyproject.toml",
        ".pre-commit-hooks.yaml", "eslint.config.js", "package.json", "package-lock.json",
        "tsconfig.json", "CHANGELOG.md",
    }  # fmt: skip
    # A stored output folder has the hidden files that a release wrote there.
    ours = [parts for parts in paths if not parts[-1].startswith(".donimoes-")]
    assert [parts for parts in ours if any(p.startswith((".", "__pyc")) for p in parts[1:])] == []
    if (ROOT / ".git").exists():
        tracked = set(run("git", "ls-files", "-z", cwd=ROOT).split("\0")[:-1])
        left_out = tracked - {"/".join(parts) for parts in paths}
        assert left_out == {".ci/run", ".gitattributes", "site/.gitignore"}


class Machine:
    """A virtual environment on a machine with no UTF-8 locale."""

    def __init__(self, folder):
        self.folder = folder
        self.scripts = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
        self.env = PLAIN_LOCALE | {"PYTHONPATH": str(folder / "machine")}
        run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)
        (folder / "machine").mkdir()
        (folder / "machine/sitecustomize.py").write_text(STRICT_ENCODINGS, "utf-8")

    def install(self, *arguments, env=None):
        pip = sys.executable, "-m", "pip", "--python", self.folder / "venv"
        run(*pip, "install", "--no-compile", *arguments, cwd=self.folder, env=env)

    def reinstall(self, source, env=None):
        """The cache might hold a wheel that was built from the same source."""
        self.install("--force-reinstall", "--no-deps", "--no-cache-dir", source, env=env)

    def donimoes(self, *arguments, cwd):
        return run(self.scripts / "donimoes", *arguments, cwd=cwd, env=self.env)

    def carried(self, pattern):
        (package,) = self.folder.glob("venv/[Ll]ib/**/site-packages/donimoes_docs")
        return {path.relative_to(package).as_posix() for path in package.glob(pattern)}


def use(machine, folder, visit):
    """As a designer does on the first evening."""
    folder.mkdir()
    (folder / "tile.txt").write_bytes(b"6|2")
    for command in (
        ["new", "my bóok"],
        ["new", "mein Buch", "--language", "de"],
        ["build", "my bóok", "--strict"],
        ["export", "mein Buch", "-o", "plain"],
        ["print", "my bóok", "--strict"],
        ["ebook", "mein Buch", "-o", "book.epub", "--strict"],
        ["studio", "mein Buch", "-o", "studio"],
        ["render", "tile.txt", "-o", "tile.png"],
    ):
        machine.donimoes(*command, cwd=folder)
    assert len(machine.carried("templates/runtime/pyodide-*.js")) == 8
    assert len(machine.carried("templates/runtime/bytecode-*.zip")) == 1
    assert b"Quelltext" in (folder / "studio/index.html").read_bytes()
    for pattern, base in (
        ("languages/*.po", ROOT / "donimoes_docs"),
        ("templates/starter*/*", ROOT),
    ):
        ours = {path.relative_to(base).as_posix() for path in base.glob(pattern)}
        assert machine.carried(pattern) == ours != set()

    assert "Tidy the Table" in (folder / "site/puzzle.html").read_text("utf-8")
    for pdf in folder / "site/my-domino-book.pdf", folder / "print/handout.pdf":
        assert any("Tidy the Table" in page.extract_text() for page in PdfReader(pdf).pages)
    # A printer binds no fewer than 24 pages.
    (folder / "mein Buch/notes.md").write_bytes(b"# Notes\n" + b"\nA page.\n\n\\newpage\n" * 24)
    machine.donimoes(
        "print", "mein Buch", "-o", "kdp", "--printer=kdp", "--paper=6x9in", cwd=folder
    )
    assert PdfReader(folder / "kdp/cover.pdf").pages[0].mediabox.width > 2 * 6 * 72
    with ZipFile(folder / "book.epub") as ebook:
        assert any("Lösungen".encode() in ebook.read(name) for name in ebook.namelist())
    with Image.open(folder / "tile.png") as picture:
        darkest, lightest = picture.convert("L").getextrema()
    assert (darkest < 64, lightest) == (True, 255)

    chapter = (folder / "my bóok/puzzle.md").read_text("utf-8")
    page = visit((folder / "site/puzzle.html").as_uri())
    page.locator("[data-problem]").click()
    dialog = page.get_by_role("dialog")
    dialog.locator("progress").wait_for(state="attached")
    dialog.locator("progress").wait_for(state="hidden", timeout=120_000)
    for move in re.search("```solution\n(.*)", chapter)[1].split(", "):
        expect(dialog.get_by_role("status")).not_to_contain_text("Solved")
        dialog.get_by_role("textbox", name="Move").fill(move)
        page.keyboard.press("Enter")
        dialog.locator(".player-stage:not([aria-busy=true])").wait_for()
    expect(dialog.get_by_role("status")).to_contain_text("Solved")
    page.close()


@released
def test_each_kind_of_install_works_far_from_the_checkout(wheel, sdist, tmp_path, write, visit):
    """One test, since the dependencies are slow to install and each worker would do so again."""
    machine = Machine(tmp_path)
    machine.install(wheel)
    use(machine, tmp_path / "from the wheel", visit)

    if (ROOT / ".git").exists():
        machine.reinstall(f"git+{ROOT.as_uri()}")
        use(machine, tmp_path / "from git", visit)

    write("offline/npm.cmd", "@exit /b 1\r\n")
    npm = write("offline/npm", "#!/bin/sh\nexit 1\n")
    npm.chmod(0o755)
    machine.reinstall(sdist, env={"PATH": f"{npm.parent}{os.pathsep}{os.environ['PATH']}"})
    assert not machine.carried("templates/runtime/pyodide-*")
    said = machine.donimoes("build", "from the wheel/my bóok", "--strict", "--no-pdf", cwd=tmp_path)
    assert "no-play" in said
    page = (tmp_path / "site/puzzle.html").read_text("utf-8")
    assert ("Tidy the Table" in page, "data-problem" in page) == (True, False)


def test_the_pre_commit_hook_checks_a_whole_book(donimoes, tmp_path, monkeypatch):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_bytes())
    program, *arguments = hook["entry"].split() + hook.get("args", [])
    assert (program, hook["pass_filenames"]) == ("donimoes", False)
    monkeypatch.chdir(tmp_path)
    donimoes("new", ".")
    assert donimoes(*arguments).exit_code == 0
    chapter = tmp_path / "puzzle.md"
    chapter.write_bytes(chapter.read_bytes().replace(b"02D", b"02U"))
    assert donimoes(*arguments).exit_code == 1
