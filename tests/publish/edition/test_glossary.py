from donimoes_docs.publish.edition.glossary import Glossary, terms_in
from tests.book.samples import checked


def test_part_of_a_word_with_a_hyphen_is_no_use_of_a_term(tmp_path):
    book = checked(tmp_path, "# T\n\n## Glossary\n\nDouble\n: Two alike.").book
    text = "A double-nine set has non-doubles, and ten doubles - all different."
    glossary = Glossary(terms_in(book.blocks, tuple), is_indexed=False)
    [(start, end, _)] = glossary.first_uses(text, set())
    assert (start, end) == (text.index("doubles -"), text.index(" - "))
