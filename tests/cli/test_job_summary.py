import pytest
from markdown_it import MarkdownIt

from donimoes_docs.cli import job_summary

LINKS = "# Links\n\n" + "".join(f"[a](gone{n}.md)\n\n" for n in range(25))


@pytest.fixture
def summary(donimoes, write, monkeypatch):
    def run(text, output_format="github"):
        file = write("summary.txt", "Earlier.\n")
        monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(file))
        donimoes("check", write("book.md", text), "--format", output_format)
        return file.read_text("utf-8")

    return run


def test_every_fault_is_added_by_the_github_format_alone(summary):
    text = summary(LINKS)
    assert (text.startswith("Earlier.\n"), text.count("warning[dead-link]")) == (True, 25)
    assert summary(LINKS, "text") == "Earlier.\n"


def test_an_authors_text_stays_text(summary):
    text = summary("[a](%3C/pre%3E%0A%0A%23%20%3Cb%3E*x*.md)\n\n```domino\n</pre>\n```")
    tokens = MarkdownIt().parse(text.removeprefix("Earlier."))
    assert [token.type for token in tokens] == ["html_block"]
    assert (text.count("<"), "&lt;/pre&gt;" in text) == (2, True)


def test_a_list_too_long_for_github_says_how_many_are_left(summary, monkeypatch):
    monkeypatch.setattr(job_summary, "_MOST_BYTES", 1000)
    text = summary(LINKS)
    assert f"no room for {25 - text.count('[dead-link]')} more" in text


def test_a_summary_that_cannot_be_written_fails_no_book(donimoes, write, monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path))
    result = donimoes("check", write("book.md", LINKS), "--format", "github")
    assert (result.exit_code, "cannot write the job's summary" in result.stderr) == (0, True)
