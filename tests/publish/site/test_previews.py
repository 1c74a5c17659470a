"""What the site says of a chapter elsewhere: on cards, and in the index of its search."""

import json
import re

import pytest
from PIL import Image

from donimoes_docs import build_book
from tests.publish.site.test_pages import Page

GRID = "## Problem {}\n\n```domino\n0 0|1\n\n0 1 1\n```\n\n"
PRINTED = (
    f"# Grids {{puzzle=dominosa}}\n\n{GRID.format(1)}"
    "## Solutions\n\n### Solution 1\n\nStart from the corner.\n\n"
    "```domino\n0 0|1\n-\n0 1|1\n```\n"
)
MOVES = (
    "# Steps {puzzle=unmatched}\n\n"
    "```domino {#rule}\n1|2 3|4 5|6\n\n1|1 2|2 3|3\n\n4|4 5|5 6|6\n```\n\n"
    "## Problem 1\n\n```domino\n2|0\n\n  1 3|4\n  -\n  6\n```\n\n"
    "Solution: 20R, 20R, 16U\n"
)


@pytest.fixture(scope="module")
def site(make_sample, tmp_path_factory):
    book = make_sample(tmp_path_factory.mktemp("previews") / "book")
    chapters = {
        "book.toml": 'site_url = "https://example.org/my-book"\nsubtitle = "For <all>"\n',
        "printed.md": PRINTED,
        "steps.md": MOVES,
        "photo.md": "# Snap {players=2-3}\n\n![Our table](photo.png)\n",
    }
    for name, text in chapters.items():
        (book / name).write_text(text, encoding="utf-8")
    report = build_book(book, book.parent / "site", pdf=False)
    assert report.written, report.diagnostics
    return book.parent / "site"


def cards(site):
    html = (site / "index.html").read_text("utf-8").partition('class="contents"')[2]
    found = re.findall(
        r'<li(?: data-players="(.*?)")?>\s*(?:<img src="(.*?)".*?)?<a.*?>(.*?)<', html, re.S
    )
    return {title: (players, picture) for players, picture, title in found}


def test_a_card_shares_a_file_with_its_chapter_and_shows_no_answer(site):
    found = cards(site)
    problem, answer = (src for src in Page(site / "printed.html").values("src") if ".svg" in src)
    assert found["Grids"] == ("1", problem) != ("1", answer)
    assert (site / problem).is_file()
    assert found["Snap"] == ("2 3", "files/photo.jpg")
    assert found["Solutions"] == found["Ходы"] == ("", "")


def test_a_card_passes_over_a_numbered_figure(site):
    figure, problem = (src for src in Page(site / "steps.html").values("src") if ".svg" in src)
    assert cards(site)["Steps"][1] == problem != figure


def test_the_player_has_a_dark_colour_for_whatever_it_draws(site):
    frames = json.loads(next(site.glob("moves/[0-9]*.js")).read_text().partition("(")[2][:-2])
    player = json.loads((site / "moves/player.js").read_text().partition("(")[2][:-2])
    painted = set(re.findall(r'(?:fill|stroke)="#\w+"', "".join(frames["looks"])))
    assert len(painted) > 2
    assert all(f".player.dark [{each}]" in player for each in painted)


def test_a_shared_link_has_a_card_with_a_picture(site):
    pictures = set()
    for name, title in ("index", "Table Talk"), ("slide", "Sliders"), ("цель", "Ходы"):
        tags = (values for _, values in Page(site / f"{name}.html").tags)
        card = {each["property"]: each["content"] for each in tags if "property" in each}
        assert (card["og:title"], card["og:description"]) == (title, "For <all>")
        assert re.fullmatch(
            r"https://example.org/my-book/previews/[%\w]+\.png", card["og:image"], re.A
        )
        with Image.open(site / f"previews/{name}.png") as png:
            assert png.size == (int(card["og:image:width"]), int(card["og:image:height"]))
            assert png.convert("L").getextrema()[0] < 80
            pictures.add(png.tobytes())
    assert len(pictures) > 1


def test_a_site_with_no_address_has_no_cards_to_share(sample):
    build_book(sample, sample / "site", pdf=False)
    assert Page(sample / "site/index.html").values("property") == []
    assert not (sample / "site/previews").exists()


def test_the_index_has_examples_and_no_solution_wherever_it_is_printed(site):
    script = (site / "search.js").read_text("utf-8")
    text = " ".join(row[3] for row in json.loads(script[script.index("(") + 1 : -2]))
    assert "25R" in text
    assert "20R" in Page(site / "steps.html").text
    assert "20R" not in text
    assert "corner" not in text
