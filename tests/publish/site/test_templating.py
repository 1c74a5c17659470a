from gettext import NullTranslations

import pytest
from jinja2 import FileSystemLoader

from donimoes_docs.publish.edition.words import Words
from donimoes_docs.publish.site import templating


@pytest.fixture
def render(tmp_path, write, monkeypatch):
    write("cache/.keep", "")
    monkeypatch.setattr(templating, "cache_from_source", lambda _: tmp_path / "cache/module.pyc")
    monkeypatch.setattr(templating, "templates_folder", lambda: tmp_path / "ours")
    monkeypatch.setattr("sys.dont_write_bytecode", False)

    def render(folder, text):
        env = templating.environment(Words(NullTranslations()))
        env.loader = FileSystemLoader(write(f"{folder}/a.html", text).parent)
        return env.get_template("a.html").render(word="<")

    return render


def test_a_compiled_template_is_never_stale_or_damaged(render, tmp_path):
    assert [render("ours", "{{ word }}") for _ in range(2)] == ["&lt;", "&lt;"]
    assert render("ours", "{{ word }}!") == "&lt;!"
    (kept,) = tmp_path.glob("cache/*.cache")
    kept.write_bytes(kept.read_bytes()[:30])
    assert render("ours", "{{ word }}!") == "&lt;!"


def test_an_authors_template_is_not_kept(render, tmp_path):
    assert render("theirs", "{{ word }}") == "&lt;"
    assert not list(tmp_path.glob("cache/*.cache"))
