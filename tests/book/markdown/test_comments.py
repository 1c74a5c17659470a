"""Comments and hidden elements are dropped whole, and one that is not closed is an error."""

import pytest

from donimoes_docs.book.nodes import Text, every
from tests.book.samples import checked, codes, statuses

PROBLEM = "## Problem 1 {puzzle=unmatched}\n<A>\n```solution\n12L\n```\n"


def words(report):
    return " ".join(each.text for each in every(Text, report.book.chapters[0].blocks)).split()


@pytest.mark.parametrize(
    "text",
    [
        "a <!-- secret\n\nsecret --> b",
        "a\nb <!-- secret\n\n# secret\n\n- secret\n-->",
        f"a <!--\n\n{PROBLEM}\n--> b",
        "a <!-- secret\n\n```\n--> b <!-- secret\n\nsecret -->",
        "- a <!-- secret\n\nsecret -->\n- b",
        "> a <!-- secret\n>\n> secret --> b",
        "<!-- secret\n\n--> *a* <!-- secret\n\n--> b",
        "<div>a <!-- secret\n\nsecret --> b</div>",
        "a %% secret\n\nsecret %%\nb",
        "a\n\n%%\nsecret\n\nsecret\n%%\n\nb",
        "a\n\n<div hidden>\n\nsecret\n\n![secret](none.png)\n\n</div>\n\nb",
        f'a\n\n<section class="x" HIDDEN="">\n\n{PROBLEM}</section>b',
        '<p>a</p><p style="display: none">secret<p>b',
        "a <span hidden>secret <span>secret</span> secret</span> b",
        'a <img hidden src="none.png"> <div hidden>secret</div> b',
        "<table><tr><td>a<td>b<tr hidden><td>secret</table>",
    ],
)
def test_what_is_hidden_is_dropped(tmp_path, text):
    report = checked(tmp_path, f"# T\n\n{text}\n")
    assert (words(report), codes(report), statuses(report)) == (["a", "b"], "", "")


@pytest.mark.parametrize(
    "text",
    [
        f"<!-- to do\n\n{PROBLEM}\n<!-- done -->",
        f"Text <!-- to do\n\n{PROBLEM}\nText <!-- done -->",
        f"%% to do\n\n{PROBLEM}\n%% done %%",
        f"%% to do\n\n{PROBLEM}\n%%\ndone\n%%",
        f"%% to do\n\n{PROBLEM}\n%%\ndone%%",
        "Text <!-- to do",
        "## Title <!-- to\n\ndo -->",
        "> Text <!-- to\n\ndo -->",
        "<div hidden>\n\nsecret",
        "Text <span hidden>secret\n\nsecret</span>",
    ],
)
def test_one_that_is_not_closed_is_reported_where_it_starts(tmp_path, text):
    report = checked(tmp_path, f"# T\n\n{text}\n")
    assert [each.span.line for each in report.faults if each.code == "unclosed-block"] == [3]


def test_a_mark_in_code_starts_no_comment(tmp_path):
    report = checked(tmp_path, "# T\n\n`<!--` a \\<!-- `%%`\n\n```text\n<!--\n```\n\nb -->")
    assert (words(report), codes(report)) == (["a", "<!--", "b", "-->"], "")
