"""Build the package as it is released, install it far from the checkout, and use it."""

import os
import subprocess
import sys
import tarfile
from email import message_from_bytes
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

import pytest
import yaml
from PIL import Image
from pypdf import PdfReader

ROOT = Path(__file__).parents[1]
# What cairocffi meets on a machine that lacks the library.
NO_CAIRO = """\
import cffi
def refuse(self, name, flags=0):
    raise OSError(f"cannot load library {name}")
cffi.FFI.dlopen = refuse
"""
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

released = pytest.mark.skipif(
    not os.environ.get("DONIMOES_CI"),
    reason="DONIMOES_CI is not set, and building the package needs a package index",
)


def run(*command, cwd, env=None, status=0):
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = subprocess.run(
        command, cwd=cwd, env=inherited | (env or {}), capture_output=True, timeout=600
    )
    output = (result.stdout + result.stderr).decode(errors="replace")
    assert result.returncode == status, output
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


@pytest.mark.slow
@released
def test_the_wheel_holds_the_package_and_its_templates_and_no_more(wheel):
    with ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    templates = {f"donimoes_docs/{name}" for name in files_in("templates")}
    assert names == files_in("donimoes_docs") | templates
    assert {"donimoes_docs/py.typed", "donimoes_docs/templates/fonts/DejaVuSans.ttf"} <= names
    assert len([name for name in names if "/templates/runtime/pyodide-" in name]) == 8


@pytest.mark.slow
@released
def test_each_font_has_its_licence_in_the_metadata(wheel):
    with ZipFile(wheel) as archive:
        paths = [PurePosixPath(name) for name in archive.namelist()]
        (found,) = (path for path in paths if path.name == "METADATA")
        metadata = message_from_bytes(archive.read(str(found)))
    families = {path.stem.partition("-")[0] for path in paths if path.suffix in (".otf", ".ttf")}
    licences = {"LICENSE", *(f"templates/fonts/LICENSE-{family}.txt" for family in families)}
    licences.add("templates/runtime/LICENSE-Pyodide.txt")
    assert set(metadata.get_all("License-File")) == licences
    assert {found.parent / "licenses" / name for name in licences} <= set(paths)
    assert "OFL-1.1" in metadata["License-Expression"]


@pytest.mark.slow
@released
def test_the_sdist_holds_no_junk(dist):
    (path,) = dist.glob("*.tar.gz")
    with tarfile.open(path) as archive:
        paths = [PurePosixPath(name).parts[1:] for name in archive.getnames()]
    assert {parts[0] for parts in paths} == {
        "benchmarks", "docs", "donimoes_docs", "rules", "scripts", "templates", "tests",
        ".gitignore", "LICENSE", "Makefile", "PKG-INFO", "README.md", "pyproject.toml",
    }  # fmt: skip
    assert [parts for parts in paths if any(p.startswith((".", "__pyc")) for p in parts[1:])] == []


@pytest.mark.slow
@released
def test_an_installed_copy_works_with_no_cairo_and_no_utf8_locale(wheel, tmp_path, write):
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    scripts = tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    install = sys.executable, "-m", "pip", "--python", tmp_path / "venv", "install", "--no-compile"
    machine = write("machine/sitecustomize.py", NO_CAIRO + STRICT_ENCODINGS).parent
    env = PLAIN_LOCALE | {"PYTHONPATH": str(machine)}

    def use(name):
        folder = write(f"{name}/tile.txt", "6|2").parent
        for command in (
            ["new", "my bóok"],
            ["build", "my bóok", "--strict"],
            ["export", "my bóok", "-o", "plain"],
            ["render", "tile.txt", "-o", "tile.png"],
        ):
            run(scripts / "donimoes", *command, cwd=folder, env=env)
        assert "Tidy the Table" in (folder / "site/puzzle.html").read_text("utf-8")
        pages = PdfReader(folder / "site/my-domino-book.pdf").pages
        assert any("Tidy the Table" in page.extract_text() for page in pages)
        with Image.open(folder / "tile.png") as picture:
            darkest, lightest = picture.convert("L").getextrema()
        assert (darkest < 64, lightest) == (True, 255)

    run(*install, wheel, cwd=tmp_path)
    failure = run(scripts / "python", "-c", "import cairosvg", cwd=tmp_path, env=env, status=1)
    assert "cannot load library" in failure
    use("from the wheel")
    if (ROOT / ".git").exists():
        run(*install, "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}", cwd=tmp_path)
        use("from git")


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
