"""What is in an e-book, and what writing one may replace."""

import shutil
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from donimoes_docs.publish.pictures.png import svg_to_png

TILE = "```domino\n1|2\n```\n"


def words(element):
    return " ".join("".join(element.itertext()).split())


@pytest.fixture(scope="module")
def epub(made, make_sample, tmp_path_factory):
    return made(make_sample(tmp_path_factory.mktemp("source") / "my bóok"))


@pytest.fixture
def small(write, tmp_path):
    """A book with a cover of its own, which is quick to make."""
    data = BytesIO()
    Image.new("RGB", (50, 80), "teal").save(data, "JPEG")
    write("book/front.jpg", data.getvalue())

    def small(text, settings=""):
        write("book/book.toml", f'cover = "front.jpg"\n{settings}')
        write("book/index.md", f"# Bones\n\n{text}")
        return tmp_path / "book"

    return small


def test_it_has_a_cover_with_no_page_and_opens_with_a_title_and_the_contents(epub):
    assert epub.spine[:3] == ["title.xhtml", "contents.xhtml", "chapter-1.xhtml"]
    cover = Image.open(BytesIO(epub.files["cover.png"]))
    assert cover.size == (1600, 2560)
    assert len(cover.getcolors(1 << 16)) > 10
    listed = [words(link) for link in epub.find("contents.xhtml", "nav")[0].findall(".//{*}a")]
    assert {"Table Talk", "Sliders", "Ходы", "Цель", "Solutions"} <= set(listed)


def test_the_books_own_cover_is_kept_as_it_is(made, small):
    book = small("Text.")
    assert made(book).files["cover.jpeg"] == (book / "front.jpg").read_bytes()


def test_a_title_that_the_cover_cannot_hold_is_an_error(run, write, tmp_path):
    write("book/book.toml", f'title = "{"Bones " * 900}"')
    write("book/index.md", "Text.")
    result = run(tmp_path / "book", "-o", tmp_path / "book.epub")
    assert (result.exit_code, "too long for the cover" in result.output) == (1, True)


def test_each_problem_and_its_solution_link_to_each_other(epub):
    links = [(name, a) for name, a in epub.everywhere("a") if words(a) == "Solution"]
    assert len(links) == 2
    for name, link in links:
        page, solution = epub.follow(name, link)
        after = epub.find(page, "*")
        after = after[[each.get("id") for each in after].index(solution.get("id")) :]
        back = next(each for each in after if each.get("href"))
        home, problem = epub.follow(page, back)
        assert (home, words(problem)) == (name, "Problem 1")


def test_nothing_folds_away_or_needs_a_script(epub):
    assert [tag for tag in ("details", "button", "script") if epub.everywhere(tag)] == []


def test_a_footnote_can_pop_up(epub):
    kind = "{http://www.idpf.org/2007/ops}type"
    [(name, mention)] = [(n, a) for n, a in epub.everywhere("a") if a.get(kind) == "noteref"]
    _, note = epub.follow(name, mention)
    assert (note.get(kind), words(note)) == ("footnote", "1. Short, to be quick.")


def test_every_picture_is_described_and_the_package_says_so(epub):
    images = [image for _, image in epub.everywhere("img")]
    assert len(images) > 5
    assert all(image.get("alt") and image.get("src") in epub.files for image in images)
    assert "textual" in epub.stated("schema:accessModeSufficient")
    assert "alternativeText" in epub.stated("schema:accessibilityFeature")
    assert epub.stated("schema:accessibilityHazard") == ["none"]


def test_an_image_with_no_alt_text_withdraws_that_claim(made, small):
    epub = made(small("![](front.jpg)"))
    assert "textual" not in epub.stated("schema:accessModeSufficient")
    assert "alternativeText" not in epub.stated("schema:accessibilityFeature")


@pytest.mark.parametrize("style", ["classic", "joyful", "delicious"])
def test_a_diagram_brings_its_own_ground_and_ignores_dark_mode(made, small, style):
    files = made(small(f"[6|2]\n\n{TILE}"), "--style", style, "--images", "svg").files
    assert [name for name, data in files.items() if b"prefers-color-scheme" in data] == []
    start, rest = files["diagrams/chapter-1-1.svg"].decode().split("</title>")
    on_black = svg_to_png(f'{start}</title><rect width="100%" height="100%"/>{rest}')
    assert Image.open(BytesIO(on_black)).getpixel((2, 2)) == (255, 255, 255, 255)


def test_pictures_are_png(made, small):
    files = made(small(f"[6|2]\n\n{TILE}")).files
    pictures = [data for name, data in files.items() if name.startswith(("diagrams/", "tiles/"))]
    assert [Image.open(BytesIO(each)).format for each in pictures] == ["PNG", "PNG"]


def test_a_png_has_twice_the_pixels_that_it_is_shown_with(made, small):
    text = TILE + "\n\n" + TILE.replace("domino", "domino scale=2")
    files = made(small(text), "--images", "png").files
    widths = [Image.open(BytesIO(files[f"diagrams/chapter-1-{n}.png"])).width for n in (1, 2)]
    assert widths == [227, 453]


def test_an_authors_svg_becomes_a_png_of_the_same_size_on_the_page(made, small, write):
    start = '<?xml version="1.0" encoding="iso-8859-1"?><svg xmlns="http://www.w3.org/2000/svg"'
    body = '<rect width="80" height="80" fill="red"/><text x="90" y="50" font-size="40">É</text>'
    write("book/mat.svg", f'{start} width="160" height="80">{body}</svg>'.encode("latin-1"))
    epub = made(small("![A mat](mat.svg)"))
    [image] = epub.find("chapter-1.xhtml", "img")
    drawn = Image.open(BytesIO(epub.files[image.get("src")]))
    assert (drawn.format, drawn.size, image.get("style")) == ("PNG", (1600, 800), "width: 160px")
    assert drawn.getpixel((9, 9)) == (255, 0, 0, 255)
    assert drawn.crop((810, 0, 1600, 800)).getbbox()


def test_what_a_png_loses_of_an_svg_is_reported(run, small, write, tmp_path):
    label = "<foreignObject>Dealer</foreignObject>"
    write(
        "book/mat.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 1">{label}</svg>'
    )
    output = run(small("![A mat](mat.svg)"), "-o", tmp_path / "book.epub").output
    assert "index.md:3:1: warning[unprintable-image]" in output
    assert "the e-book leaves out" in output


@pytest.mark.parametrize(
    ("mode", "kind", "becomes"), [("RGB", "WEBP", "PNG"), ("CMYK", "JPEG", "JPEG")]
)
def test_an_image_that_kindle_lacks_is_converted(made, small, write, mode, kind, becomes):
    Image.new("RGB", (9, 9), "red").convert(mode).save(data := BytesIO(), kind)
    write(f"book/mat.{kind}", data.getvalue())
    epub = made(small(f"![A mat](mat.{kind})"))
    [image] = epub.find("chapter-1.xhtml", "img")
    found = Image.open(BytesIO(epub.files[image.get("src")]))
    assert (found.format, found.mode) == (becomes, "RGB")
    assert found.getpixel((4, 4)) == pytest.approx((255, 0, 0), abs=3)


@pytest.mark.parametrize("text", ["Text.", "Text.\n\n## Contents\n\n## More\n\nText."])
def test_a_landmark_leads_to_the_contents(made, small, text):
    epub, kind = made(small(text)), "{http://www.idpf.org/2007/ops}type"
    [link] = [each for each in epub.find("contents.xhtml", "a") if each.get(kind) == "toc"]
    page, place = epub.follow("contents.xhtml", link)
    assert (page in epub.spine, words(place).split()[0]) == (True, "Contents")


def test_the_font_and_line_height_of_the_text_are_the_readers(epub):
    rules = [
        line for line in epub.files["book.css"].decode().splitlines() if line[:2] in ("bo", "p ")
    ]
    assert len(rules) == 2
    assert [each for each in rules if "font" in each or "line-height" in each] == []


def test_volumes_have_their_own_identifiers_and_a_revision_keeps_its_own(made, small):
    def identifier(text, settings):
        return made(small(text, settings)).find("package.opf", "identifier")[0].text

    first = identifier("Spring.", 'subtitle = "Volume 1"')
    assert identifier("Mended.", 'subtitle = "Volume 1"\ndate = 2027-03-25') == first
    assert identifier("Spring.", 'subtitle = "Volume 2"') != first


@pytest.mark.parametrize(
    ("settings", "seconds", "modified"),
    [
        ("", "", "2000-01-01T00:00:00Z"),
        ("", "1800000000", "2027-01-15T08:00:00Z"),
        ("date = 2027-03-25", "1800000000", "2027-03-25T00:00:00Z"),
        ('date = "2027-03-25"', "", "2027-03-25T00:00:00Z"),
        ("date = 2027-03-25T12:30:00+02:00", "", "2027-03-25T10:30:00Z"),
    ],
)
def test_the_date_is_the_books_or_the_builds(made, small, monkeypatch, settings, seconds, modified):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", seconds)
    assert made(small("Text.", settings)).stated("dcterms:modified") == [modified]


@pytest.mark.parametrize(
    ("settings", "seconds", "place"),
    [
        ('date = "03/04/2027"', "", "book.toml:2:1"),
        ("date = 2027", "", "book.toml:2:1"),
        ("", "soon", "SOURCE_DATE_EPOCH"),
    ],
)
def test_what_is_no_date_is_refused(run, small, monkeypatch, tmp_path, settings, seconds, place):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", seconds)
    result = run(small("Text.", settings), "-o", tmp_path / "book.epub")
    assert f"{place}: error[bad-setting]" in result.output
    assert not (tmp_path / "book.epub").exists()


def test_the_description_is_the_blurb_without_its_marks(made, small):
    epub = made(small("Text.", '[print]\nblurb = "**Forty** <b> puzzles.\\n\\n- One"'))
    assert epub.find("package.opf", "description")[0].text == "Forty <b> puzzles.\n\n• One"


@pytest.mark.parametrize(
    ("typed", "linked"),
    [
        ("https://example.org/notes#part#two", ["https://example.org/notes#part%23two"]),
        ("https://example.org:8080/a?b=c&d", ["https://example.org:8080/a?b=c&d"]),
        ("https://example.org:PORT/", []),
    ],
)
def test_an_address_is_made_strict_or_left_as_words(made, small, typed, linked):
    links = made(small(f"Read [this]({typed}).")).find("chapter-1.xhtml", "a")
    assert [link.get("href") for link in links] == linked


def test_the_settings_are_its_metadata_and_stay_text(made, small):
    settings = 'author = "A <b> & Co"\nlanguage = "ar_EG"\nisbn = "ISBN-13: 978-0-306-40615-7"'
    epub = made(small("Text.", settings))
    found = [epub.find("package.opf", tag)[0].text for tag in ("creator", "language", "source")]
    assert found == ["A <b> & Co", "ar-EG", "urn:isbn:9780306406157"]
    assert epub.find("package.opf", "spine")[0].get("page-progression-direction") == "rtl"


@pytest.mark.parametrize(
    ("settings", "found"),
    [("", []), ('site_url = "https://example.org/b/"', ["https://example.org/b/files/sheet.txt"])],
)
def test_a_file_to_download_is_linked_only_on_the_site(made, small, write, settings, found):
    write("book/sheet.txt", "Scores")
    epub = made(small("Get [the sheet](sheet.txt).", settings))
    assert [link.get("href") for link in epub.find("chapter-1.xhtml", "a")] == found
    assert words(epub.find("chapter-1.xhtml", "p")[0]) == "Get the sheet."


def test_the_same_source_gives_the_same_bytes_and_replaces_its_own(run, sample, tmp_path):
    out = tmp_path / "out" / "book.epub"
    assert run(sample, "-o", out).exit_code == 0
    first = out.read_bytes()
    assert first[30:58] == b"mimetypeapplication/epub+zip"
    assert run(shutil.copytree(sample, tmp_path / "copy" / sample.name), "-o", out).exit_code == 0
    assert out.read_bytes() == first


def test_a_fault_leaves_the_last_file_as_it_was(run, small, tmp_path):
    out = tmp_path / "book.epub"
    run(small(TILE), "-o", out)
    first = out.read_bytes()
    result = run(small(TILE.replace("1|2", "1|")), "-o", out)
    assert (result.exit_code, out.read_bytes()) == (1, first)
    assert "index.md:4" in result.output
    assert sorted(path.name for path in tmp_path.iterdir()) == ["book", "book.epub"]


@pytest.mark.parametrize("is_zip", [False, True])
def test_somebody_elses_file_is_not_replaced(run, small, tmp_path, is_zip):
    out = tmp_path / "novel.epub"
    out.write_text("My only copy")
    if is_zip:
        with ZipFile(out, "w") as archive:
            archive.writestr("mimetype", "application/epub+zip")
    before = out.read_bytes()
    result = run(small("Text."), "-o", out)
    assert (result.exit_code, out.read_bytes()) == (1, before)
    assert "did not write it" in result.output


def test_the_name_must_be_an_epubs(run, small):
    book = small("Text.")
    result = run(book, "-o", book / "index.md")
    assert (result.exit_code, "must end in .epub" in result.output) == (2, True)
