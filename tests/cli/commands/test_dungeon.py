import re
from xml.etree import ElementTree

import pytest


def test_prints_the_layout_and_a_key(donimoes):
    result = donimoes("dungeon", "--tiles", "42 46 15")
    assert result.exit_code == 0
    assert result.stdout.startswith("Tiles: 24 46 15\nGroups: 2\nOrphans: 15\n")
    assert "\n1|5   2|4 4|6\n" in result.stdout
    assert "\n 5  4  .  1  2  2  3\n" in result.stdout
    kinds = re.findall(r"^ \d\. .+ \((\w+)\)$", result.stdout, re.MULTILINE)
    assert kinds == ["corridor", "martial", "arcane", "religious", "water"]


def test_smoosh(donimoes):
    assert "\n1|5 2|4 4|6\n" in donimoes("dungeon", "--tiles", "42 46 15", "--smoosh").stdout


def test_a_fresh_dungeon_can_be_had_again_by_its_seed_or_its_tiles(donimoes, monkeypatch):
    monkeypatch.setattr("random.randrange", lambda _: 271_828)
    first = donimoes("dungeon").stdout
    seed, tiles = re.match(r"Seed: (\d+)\nTiles: (.+)", first).groups()
    assert len(tiles.split()) == 12
    assert donimoes("dungeon", "--seed", seed).stdout == first
    assert f"Seed: {seed}\n" + donimoes("dungeon", "--tiles", tiles).stdout == first


@pytest.mark.parametrize("count", [1, 28])
def test_count(donimoes, count):
    tiles = donimoes("dungeon", "--seed", 0, "--count", count).stdout.split("\n")[1]
    assert len(set(tiles.split()[1:])) == count


def test_writes_the_same_svg_each_time(donimoes, tmp_path):
    one, other = tmp_path / "one.svg", tmp_path / "maps" / "other.SVG"
    for path in one, other:
        assert donimoes("dungeon", "--seed", 5, "-o", path).exit_code == 0
    assert one.read_bytes() == other.read_bytes()
    assert ElementTree.parse(one).findtext("{*}title").startswith("A dungeon map of 11 rooms")


def test_writes_a_png(donimoes, tmp_path):
    assert donimoes("dungeon", "--tiles", "12", "-o", tmp_path / "map.png").exit_code == 0
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


def test_a_map_that_cannot_be_written_is_an_error(donimoes, write):
    result = donimoes("dungeon", "--tiles", "12", "-o", write("file", "") / "map.svg")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "error" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--count", 0], "--count"),
        (["--count", 29], "--count"),
        (["--seed", 10**9], "--seed"),
        (["--tiles", ""], "from 1 to 28 tiles"),
        (["--tiles", "12 21"], "used twice"),
        (["--tiles", "17"], "double-6"),
        (["--tiles", "12", "--count", 1], "takes no --seed or --count"),
        (["-o", "map.gif"], ".svg or .png"),
    ],
)
def test_wrong_usage(donimoes, arguments, words):
    result = donimoes("dungeon", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
