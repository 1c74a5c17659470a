import pytest

from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.export.front_matter import front_matter
from tests.book.samples import checked


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("# secret\ntitle: Zoë # secret\nlayout: page", "title: Zoë\nlayout: page"),
        ("title: 'No #1'\n# Secret\n\ntags: [a, b] # secret", "title: 'No #1'\ntags: [a, b]"),
        ("description: | # secret\n  # kept\ntitle: No", "description: |\n  # kept\ntitle: No"),
    ],
)
def test_comments_are_dropped_and_values_are_kept(tmp_path, typed, kept):
    edition = Edition(checked(tmp_path, f"---\n{typed}\n---\n# T\n"))
    assert list(front_matter(edition, edition.pages[0])) == [f"---\n{kept}\n---"]
