import pytest

from donimoes_docs.book.reading import read_book
from donimoes_docs.publish.print.cover_design import cover_design

KDP = "--printer", "kdp", "--paper", "6x9in"


def book(toml, **files):
    return {"a.md": "# Bones\n\nText.", "book.toml": toml} | files


@pytest.mark.slow
@pytest.mark.parametrize("isbn", ["978-0-306-40615-7", "9791234567896"])
def test_the_barcode_scans(run, program, tmp_path, isbn):
    run(book(f'isbn = "{isbn}"'), *KDP, pages=24).cover.pixels(1, 200).save(tmp_path / "c.png")
    assert program("zbarimg", "-q", "--raw", "--nodbus", tmp_path / "c.png").split() == [
        isbn.replace("-", "").encode()
    ]


@pytest.mark.parametrize("typed", ["0-306-40615-X", "9780306406158", "9770306406158", "soon"])
def test_a_wrong_isbn_is_refused_at_its_line(run, typed):
    made = run(book(f'title = "B"\nisbn = "{typed}"'), *KDP)
    assert "book.toml:2:1: error[unfit-for-printer]" in made.output


@pytest.mark.slow
def test_with_no_isbn_the_space_is_clear_and_the_accent_bleeds(run):
    toml = '[print]\naccent = "#063"\nblurb = """One #box.\n\nTwo."""'
    cover = run(book(toml), *KDP, pages=24).cover
    image = cover.pixels(1, 80)
    assert image.crop((311, 615, 469, 709)).getcolors() == [(158 * 94, (255, 255, 255))]
    assert image.getpixel((1, 1)) == image.getpixel((image.width - 3, 1)) == (0, 102, 51)
    assert "One #box. Two." in cover.text


@pytest.mark.slow
@pytest.mark.parametrize(("language", "front"), [("en", -3), ("he", 2)])
def test_pictures_fill_the_front_and_stand_on_the_back(run, png, language, front):
    toml = f'language = "{language}"\ncover = "f.png"\n[print]\nback = "b.png"\naccent = "#063"'
    files = {"f.png": png("red", size=(613, 925)), "b.png": png("#0000", "blue")}
    made = run(book(toml, **files), *KDP, pages=24)
    image = made.cover.pixels(1)
    assert image.getpixel((front, 2)) == image.getpixel((front, -3)) == (255, 0, 0)
    assert "book.toml:2:1: warning[coarse-image]: `f.png` prints at 100 ppi" in made.output
    [back] = (each for each in made.cover.images if each.width == 1500)
    assert (back.getpixel((0, 0)), back.getpixel((1499, 0))) == ((0, 102, 51), (0, 0, 255))
    assert made.interior.images == []


def test_a_blurb_that_cannot_fit_is_an_error(run):
    made = run(book(f'[print]\nblurb = "{"Many words. " * 900}"'), *KDP, pages=24)
    assert "book.toml:2:1: error[unfit-for-printer]: the `blurb` is too long" in made.output


def test_a_theme_can_design_the_front(run):
    theme = {"_theme/book.typ": "#let front-cover(book) = [All about #book.title]"}
    assert "All about Bones" in run(book("", **theme), *KDP, pages=24).cover.text


def test_the_blurb_is_markdown(run):
    blurb = "**Forty** *new* puzzles, 2 * 3.\n\n- One\n- [Two](https://example.org)\n\n3. #box"
    cover = run(book(f'[print]\nblurb = """{blurb}"""'), *KDP, pages=24).cover
    assert "Forty new puzzles, 2 * 3. • One • Two (https://example.org) 3. #box" in cover.text
    fonts = " ".join(f["/BaseFont"] for f in cover.reader.pages[0]["/Resources"]["/Font"].values())
    assert ("SourceSerif4-Bold" in fonts, "SourceSerif4-It" in fonts) == (True, True)


def test_the_pattern_is_one_of_the_books_own_problems(write):
    def design(board):
        text = f"# Unmatched Donimoes\n\n## Problem 1\n\n```domino\n{board}\n```\n"
        return cover_design(read_book(write("a.md", text)))

    found = design("1|2 5\n    -\n3|4 6")
    assert sorted(
        (each["x"], each["y"], each["is_upright"], each["faces"]) for each in found["board"]
    ) == [
        (0, 0, False, [1, 2]),
        (0, 1, False, [3, 4]),
        (2, 0, True, [5, 6]),
    ]
    assert sorted(found["faces"]) == [1, 2, 3, 4, 5, 6]
