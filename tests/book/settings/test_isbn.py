import pytest

from donimoes_docs.book.settings.isbn import isbn_digits, without_label


@pytest.mark.parametrize(
    "typed",
    [
        "0-306-40615-2",
        "ISBN-13: 978 0 306 40615 7",
        "isbn 978–0306406157",
        "978\u00a00\u2011306\u00ad406157",
        "９７８０３０６４０６１５７",
    ],
)
def test_an_isbn_is_read_as_people_type_it(typed):
    assert isbn_digits(typed) == "9780306406157"


@pytest.mark.parametrize("typed", ["", "306-40615-2", "9780306406158", "9770306406158", "soon"])
def test_a_slip_gives_no_digits(typed):
    assert isbn_digits(typed) is None


@pytest.mark.parametrize("label", ["", "ISBN ", "isbn: ", "ISBN-10: ", "ISBN\u00a0: "])
def test_a_label_is_not_printed_twice(label):
    assert without_label(f"{label}1-85798-218-5") == "1-85798-218-5"
