import pytest

from donimoes_docs import check_book

FIELDS = "puzzle", "name", "line", "status", "moves", "failed_step"


@pytest.mark.slow
@pytest.mark.parametrize(("name", "diagrams"), [("rules.md", 201), ("new_rules.md", 27)])
def test_the_real_books_get_their_known_verdicts(corpus, labels, name, diagrams):
    known = labels("verdicts.json")[name]
    report = check_book(corpus / name)
    found = report.as_dict()
    assert [[each[f] for f in FIELDS] for each in found["problems"]] == [
        [each[f] for f in FIELDS] for each in known
    ]
    assert (found["diagrams"], report.ok) == (diagrams, False)
    # There is one diagnostic for each problem that is not verified, and no other.
    assert len(report.diagnostics) == sum(each["status"] != "verified" for each in known)
