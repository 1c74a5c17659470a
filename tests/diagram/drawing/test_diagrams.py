"""These look at the pixels, as a reader would."""

import io
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from donimoes_docs import parse_diagram
from donimoes_docs.book.reading import read_book
from donimoes_docs.diagram.drawing.canvas import Canvas
from donimoes_docs.diagram.drawing.diagrams import diagram_picture
from donimoes_docs.diagram.drawing.picture import STYLES
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.publish.pictures.png import svg_to_png
from donimoes_docs.publish.pictures.svg import render_svg
from donimoes_docs.tiles import full_set

SVG = "{http://www.w3.org/2000/svg}"
EVERYTHING = (
    "K>b ?|? #|#\n\n0S1 w|T 6*E\n---\nK6b5w3\npips:T12E18\ndice:(0,0)4\n"
    "arrows:(0,0)R2U1\nshow:peak,paths\n===\n1\n-\n2"
)


def grey(diagram, style="classic"):
    """At 100 pixels to a cell, without the margin."""
    png = svg_to_png(render_svg(diagram, style=style, scale=100 / 48))
    image = Image.open(io.BytesIO(png)).convert("L")
    return image.crop((6, 6, image.width - 6, image.height - 6))


def tile(first, second):
    return Diagram.of_table({(0, 0): first, (1, 0): second}, [((0, 0), (1, 0))])


def difference(one, other):
    """Where two pictures differ enough to see in greyscale."""
    return ImageChops.difference(one, other).point(lambda level: 255 * (level > 70))


def blobs(mask):
    count = 0
    while (index := mask.tobytes().find(255)) >= 0:
        ImageDraw.floodfill(mask, (index % mask.width, index // mask.width), 0)
        count += 1
    return count


@pytest.mark.parametrize("style", STYLES)
def test_pips_can_be_counted_in_greyscale(style):
    blank = grey(tile(0, 0), style)
    counts = [blobs(difference(grey(tile(n, 0), style), blank)) for n in range(13)]
    assert counts == list(range(13))


@pytest.mark.parametrize("style", STYLES)
def test_numerals_differ_in_greyscale(style):
    pictures = [grey(tile(n, 0), style) for n in (0, *range(13, 19), "?")]
    for one, other in combinations(pictures, 2):
        assert difference(one, other).histogram()[255] > 40


@pytest.mark.parametrize("style", STYLES)
def test_every_tile_to_double_eighteen_has_its_own_picture(style):
    pictures = {diagram_picture(tile(*each), alt="-").svg(style) for each in full_set(18)}
    assert len(pictures) == 190


def test_the_styles_differ_in_greyscale():
    for one, other in combinations([grey("5|3", style) for style in STYLES], 2):
        assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 20


def test_pips_turn_with_the_tile():
    turned = grey("6|3").transpose(Image.Transpose.ROTATE_270)
    assert difference(turned, grey("6\n-\n3")).getbbox() is None
    assert grey("6|3").getpixel((50, 27)) < 60 < grey("6|3").getpixel((27, 50))


def test_each_joint_looks_different():
    pictures = [grey(f"0{joint}0") for joint in "|><^v+*S "]
    for one, other in combinations(pictures, 2):
        assert difference(one, other).histogram()[255] > 30


def test_a_blank_unjoined_cell_shows():
    assert grey("0").getextrema()[0] < 215


def test_a_solid_shape_has_no_seams():
    assert grey("#|#\n- -\n#|#").crop((20, 20, 180, 180)).getextrema()[1] < 90
    assert grey("# #").getpixel((100, 50)) == 255


@pytest.mark.parametrize("number", [6, 9, 12, 18])
def test_no_pip_sticks_out_from_under_a_marker(number):
    changed = difference(grey(f"K|0\n---\nK{number}"), grey("K|0\n---\nK0"))
    left, top, right, bottom = changed.getbbox()
    assert 30 <= left < right <= 70
    assert 50 <= top < bottom <= 86


@pytest.mark.parametrize("extra", ["pips:K0\ndice:(0,0)5,(1,0)5,(2,0)5", "K5", "pips:K18"])
def test_an_arrow_hides_no_face_letter_or_numeral(extra):
    board = f"K K K\n---\n{extra}"
    changed = difference(grey(board), grey(f"{board}\narrows:(0,0)R2"))
    assert changed.getbbox() is not None
    for x in 50, 150, 250:
        assert changed.crop((x - 28, 22, x + 28, 78)).getbbox() is None


def test_a_picture_grows_to_hold_a_square_at_fault():
    picture = diagram_picture(parse_diagram("1|2"), highlight=[(-1, 0)])
    assert picture.width == pytest.approx(3.12)


@pytest.mark.parametrize("style", STYLES)
def test_the_svg_is_only_paths_and_so_needs_no_font(style):
    root = ElementTree.fromstring(render_svg(EVERYTHING, style=style))
    assert {element.tag for element in root} == {f"{SVG}title", f"{SVG}path"}
    assert root.get("role") == "img"


def test_alt_text_stays_text():
    alt = '</title><script>a & "b"</script> fill="#abc" ]]>'
    svg = diagram_picture(parse_diagram("1|2"), alt=alt + "\0\ud800").svg(follow_dark_mode=True)
    title = ElementTree.fromstring(svg.encode()).find(f"{SVG}title")
    assert (title.text, len(title)) == (alt + "\ufffd\ufffd", 0)


def test_a_notebook_shows_the_picture():
    assert parse_diagram("1|2")._repr_svg_() == render_svg("1|2")


@pytest.mark.parametrize("scale", [0, -1, 101, float("nan")])
def test_a_senseless_scale_is_refused(scale):
    with pytest.raises(ValueError, match="scale"):
        render_svg("1|2", scale=scale)


def test_an_unknown_style_names_the_nearest():
    with pytest.raises(ValueError, match="did you mean `joyful`"):
        render_svg("1|2", style="joyfull")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "count"), [("rules.md", 201), ("new_rules.md", 27)])
def test_the_real_books_print_back_and_draw_compactly(corpus, name, count):
    diagrams = [block.diagram for block in read_book(corpus / name).diagrams]
    assert len(diagrams) == count
    assert all(parse_diagram(str(diagram)) == diagram for diagram in diagrams)
    assert sum(len(render_svg(diagram)) for diagram in diagrams) < 3500 * count


def test_a_fault_on_regions_shows_the_names_that_its_words_use(monkeypatch):
    diagram, drawn = parse_diagram("A A\n---\nregions:A3"), []
    monkeypatch.setattr(Canvas, "pieces", lambda _, pieces, *at: drawn.extend(pieces))
    for highlight, names in ((), set()), ([(0, 0)], {"r1", "c1", "c2", "A"}):
        diagram_picture(diagram, highlight=highlight).svg()
        assert {p.look.label for p in drawn if p.look.kind in ("coordinate", "letter")} == names
