import pytest

from donimoes_docs import check_book
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import IndexList


@pytest.mark.parametrize(
    ("language", "terms", "letters"),
    [
        ("sv", "Anka Zon Åker Ände Öga", "A Z Å Ä Ö"),
        ("de-AT", "Ände Anka Öga Opa Zon", "A A O O Z"),
        ("es", "Ábaco nube ñandú oca", "A N Ñ O"),
        ("pl", "lis łąka mata zero żeton", "L Ł M Z Ż"),
        ("cs", "cena hra chyba", "C H CH"),
        ("tr", "ızgara iki", "I İ"),
        ("qaa", "Ände Anka Zon", "A A Z"),
        ("en", "5s “Boneyard” Éclair end Ωμέγα", "5 B E E Ω"),
    ],
)
def test_the_index_follows_the_alphabet_of_the_books_language(write, language, terms, letters):
    glossary = "".join(f"{term}\n: A word.\n\n" for term in reversed(terms.split()))
    text = f"---\nlang: {language}\n---\n# A\n\n## Glossary\n\n{glossary}## Index\n"
    pages = Edition(check_book(write("a.md", text))).pages
    (index,) = [piece for page in pages for piece in page.pieces if isinstance(piece, IndexList)]
    filed = [(line.letter, line.text) for line in index.lines]
    assert filed == [*zip(letters.split(), terms.split(), strict=True)]
