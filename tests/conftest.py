import gc
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from donimoes_docs.cli import donimoes as command_line
from donimoes_docs.publish.resources import templates_folder

# A slow machine must fail no test.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# On GitHub, the faults of the tests' books would fill the job's own summary.
os.environ.pop("GITHUB_STEP_SUMMARY", None)
# As the command line does.
gc.set_threshold(200_000)


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="module", autouse=True)
def set_aside_what_lasts():
    """Each search starts by collecting garbage, and need not look through what other tests keep."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def stand_in_for_a_missing_runtime(tmp_path_factory):
    """Without Pyodide each build would gain a note. Only a browser can tell this from it."""
    with pytest.MonkeyPatch.context() as patch:
        if not any(templates_folder().glob("runtime/pyodide-*")):
            folder = tmp_path_factory.mktemp("install")
            (folder / "runtime").mkdir()
            for name in (
                "pyodide-1.js",
                "codemirror-1.js",
                "LICENSE-Pyodide.txt",
                "LICENSE-CodeMirror.txt",
            ):
                (folder / "runtime" / name).touch()
            patch.setattr("donimoes_docs.publish.site.runtime.templates_folder", lambda: folder)
        yield


@pytest.fixture(scope="session")
def corpus():
    """The folder of Don Kirkby's two books, which are not part of this project."""
    folder = os.environ.get("DONIMOES_CORPUS")
    if not folder:
        pytest.skip("DONIMOES_CORPUS does not name the folder of the two real books")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def labels(corpus):
    """Read verdicts that an independent, model-written checker gave. They are not published."""

    def read(name):
        if not (corpus / name).is_file():
            pytest.skip(f"this needs {name}, which is not published")
        return json.loads((corpus / name).read_bytes())

    return read


@pytest.fixture(scope="session")
def corpus_starts(corpus):
    """Where each of the real books' problems starts, by its puzzle and its name."""
    from donimoes_docs import check_book

    reports = map(check_book, [corpus / "new_rules.md", corpus / "rules.md"])
    return {(v.problem.puzzle, v.problem.name): v.start for r in reports for v in r.verdicts}


@pytest.fixture
def donimoes():
    """Run the command in this process. A traceback fails the test."""

    def run(*arguments, input=None):
        words = [str(argument) for argument in arguments]
        return CliRunner().invoke(command_line, words, input=input, catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def program():
    """Run another program for its output. Without it a test is skipped, except in CI."""

    def run(name, *arguments):
        if not (path := shutil.which(name)):
            (pytest.fail if os.environ.get("DONIMOES_CI") else pytest.skip)(f"this needs `{name}`")
        return subprocess.run([path, *map(str, arguments)], capture_output=True, check=False).stdout

    return run


@pytest.fixture
def write(tmp_path):
    """Write a file under the test's own folder, and return its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
    if path is None:
        refuse = pytest.fail if os.environ.get("DONIMOES_CI") else pytest.skip
        refuse("the browser tests need `chromium` on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)  # the usual five seconds are too few for a busy machine
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def visit(browser):
    """Open an address. A console error, a failed request or an outside one fails the test."""
    yield from _visits(browser)


@pytest.fixture(scope="module")
def long_visit(browser):
    """The same, for a page that a module's tests share."""
    yield from _visits(browser)


def _visits(browser):
    contexts, complaints = [], []

    def visit(address, *, tolerant=False, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()

        def guard(route):
            if route.request.url.startswith(("http://127.0.0.1:", "file:", "blob:")):
                return route.continue_()
            if not tolerant:
                complaints.append(f"outside request: {route.request.url}")
            return route.abort()

        page.route("**/*", guard)
        page.on("pageerror", lambda error: complaints.append(str(error)))
        if not tolerant:
            page.on("console", lambda m: m.type == "error" and complaints.append(m.text))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert complaints == []
