import pytest

from donimoes_docs.book.nodes import (
    Anchor,
    Asset,
    Code,
    Footnote,
    Image,
    Link,
    Paragraph,
    Styled,
    Text,
    every,
    plain_text,
)
from tests.book.samples import checked, codes, picture, write_book

SVG = '<svg xmlns="http://www.w3.org/2000/svg">{}</svg>'


def blocks(report):
    return [block for chapter in report.book.chapters for block in chapter.blocks]


def places(report):
    return [(each.code, each.span.line, each.span.column) for each in report.diagnostics]


@pytest.mark.parametrize(
    ("text", "kinds", "faults"),
    [
        ("```domino\n1|2\n```", "DiagramBlock", ""),
        ("~~~ {.Domino}\n1|2\n~~~", "DiagramBlock", ""),
        ("    1|2", "DiagramBlock", ""),
        ("```\n1 2\n\n3 4\n```", "DiagramBlock", ""),
        ("    42", "CodeBlock", ""),
        ("    ls | sort\n    make test", "CodeBlock", ""),
        ("```text\n1|2\n```", "CodeBlock", ""),
        ("```python\nx = 1|2\n```", "CodeBlock", ""),
        ("````markdown\n```solution\n12R\n```\n````", "CodeBlock", ""),
        ("    1|O", "BrokenDiagram", "undeclared-letter"),
        ("```\n1|2 3|\n```", "BrokenDiagram", "dangling-joint"),
        ("```domino\n```", "BrokenDiagram", "empty-diagram"),
        ("```dominoes\n1|2\n```", "CodeBlock", "unknown-block"),
        ("```domino\n1|2", "DiagramBlock", "unclosed-block"),
        ("The board:\n    1|2 3|4", "Paragraph", "diagram-in-text"),
        ("- The board:\n\n    1|2 3|4", "ItemList", "diagram-in-text"),
        ("1 2\n- -\n3 4", "Paragraph ItemList Paragraph", "diagram-in-text"),
        ("The tile 1|2 is low.\n\n7\n\n8", "Paragraph Paragraph Paragraph", ""),
        ("a | b\n--|--\n1 | 2", "Table", ""),
        ("a | b\n--|--\n1|2 | 3", "Table", "bad-table"),
        ("<!-- page break -->\n\n\\newpage\n\n<!-- to do -->", "PageBreak PageBreak", ""),
        ("```odds\nevent: double\n```", "ExampleBlock", ""),
        ("```move\nplay: 12R\n\n1|2\n```", "ExampleBlock", "bad-example"),
        ("```domino captoin=x\n1|2\n```", "DiagramBlock", "bad-option"),
        ("```domino caption\n1|2\n```", "DiagramBlock", "bad-option"),
        ('```domino caption="No end\n1|2\n```', "DiagramBlock", "bad-option"),
        ("```domino scale=9\n1|2\n```", "DiagramBlock", "bad-option"),
        ("```domino peak\n1|2\n```", "DiagramBlock", "bad-option"),
        ("a[^x]", "Paragraph", "bad-footnote"),
        ("[^x]: Unused.", "", "bad-footnote"),
        ("a[^x]\n\n[^x]: One.\n\n[^x]: Two.", "Paragraph", "bad-footnote"),
        ("a[^x]\n\n[^x]: Round[^x] and round.", "Paragraph", "bad-footnote"),
    ],
)
def test_what_each_block_is_read_as(tmp_path, text, kinds, faults):
    report = checked(tmp_path, f"# Title\n\n{text}\n")
    assert (" ".join(type(b).__name__ for b in blocks(report)), codes(report)) == (kinds, faults)


def test_a_fence_takes_options(tmp_path):
    words = 'source, Caption = “A tile” alt="Say \\"one\\"" scale=80% paths'
    (block,) = checked(tmp_path, f"```domino {words}\n1|2\n```").book.diagrams
    assert (plain_text(block.caption), block.alt, block.scale) == ("A tile", 'Say "one"', 0.8)
    assert (block.shows_source, block.diagram.options) == (True, {"paths"})


def test_a_backslash_in_a_caption_escapes_only_punctuation(tmp_path):
    (block,) = checked(
        tmp_path, '```domino caption="C:\\new 6\\6 \\\\ \\*"\n1|2\n```'
    ).book.diagrams
    assert plain_text(block.caption) == r"C:\new 6\6 \ *"


@pytest.mark.parametrize(("word", "options"), [("", {"peak"}), ("plain", set())])
def test_a_heading_implies_an_option(tmp_path, word, options):
    (block,) = checked(tmp_path, f"## Fujisan\n```domino {word}\n1|2\n\n3|4\n```").book.diagrams
    assert block.diagram.options == options


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("```domino\n1|2\n\n3|@\n```", ("unknown-character", 4, 3)),
        ("\t1|2 3|@", ("unknown-character", 1, 8)),
        ("> - ```domino\n>   1|@\n>   ```", ("unknown-character", 2, 7)),
        ("---\ntitle: T\n---\n\n    1|@", ("unknown-character", 5, 7)),
        ("One\n\ttwo\tü [a](#b)", ("dead-link", 2, 8)),
        ("a | b\n--|--\nc | [a](#b)", ("dead-link", 3, 5)),
        ("## Goal {colour=red}", ("bad-attribute", 1, 10)),
        ("```domino scale=0\n1|2\n```", ("bad-option", 1, 11)),
        (
            "## Problem 1 {puzzle=unmatched}<A>## Solutions\n1. 34L,\n   **34R**, 12U",
            ("illegal-move", 9, 13),
        ),
    ],
)
def test_a_fault_is_at_its_line_and_column(tmp_path, text, place):
    assert places(checked(tmp_path, text)) == [place]


@pytest.mark.parametrize(
    ("text", "inlines", "faults"),
    [
        ("a <!-- b -->&lt;`<c>`", [Text("a <"), Code("<c>")], ""),
        ("~~a~~", [Styled("s", (Text("a"),))], ""),
        ('<kbd onclick="x()">a</kbd>', [Styled("kbd", (Text("a"),))], ""),
        ("<b>a", [Styled("strong", (Text("a"),))], ""),
        ("<script>a</script>", [Text("<script>a</script>")], "unsafe-html unsafe-html"),
        ("[a](javascript:x())", [Text("a")], "unsafe-link"),
        ('<a href="JaVa&#x53;cript:x()">a</a>', [Text("a")], "unsafe-link"),
        ("[a](data:text/html,b)", [Text("a")], "unsafe-link"),
        ("[a](https://example.com/é)", [Link("https://example.com/%C3%A9", (Text("a"),))], ""),
        (
            "![a](https://example.com/a.png)",
            [Link("https://example.com/a.png", (Text("a"),))],
            "remote-image",
        ),
    ],
)
def test_only_harmless_markup_is_kept(tmp_path, text, inlines, faults):
    report = checked(tmp_path, text)
    assert (list(blocks(report)[0].children), codes(report)) == (inlines, faults)


def test_a_note_is_one_object_and_no_part_of_its_heading(tmp_path):
    text = "# T\n## Scoring[^s]\nAgain[^S].\n\n[^s]: Pips only."
    heading, paragraph = blocks(checked(tmp_path, text))
    assert (heading.text, heading.anchor.id) == ("Scoring", "scoring")
    assert isinstance(heading.children[1], Footnote)
    assert heading.children[1] is paragraph.children[1]


@pytest.fixture
def follow(tmp_path):
    def follow(markdown, **more):
        files = {
            "book/index.md": f"# Home\n\n{markdown}\n\n## Цель\n",
            "book/my games/index.md": "# Games\n## Goal\n## Goal\n## Set-up {#start}\n",
            "book/_draft.md": "",
            "book/page.html": "",
            "book/sheet.pdf": "",
        }
        write_book(tmp_path, files | {f"book/{name}.png": data for name, data in more.items()})
        report = checked(tmp_path / "book", {})
        return blocks(report)[0].children[0], report

    return follow


@pytest.mark.parametrize(
    ("address", "target"),
    [
        ("#цель", ("index", "цель")),
        ("#Цель", ("index", "цель")),
        ("my%20games/index.md#goal-1", ("my-games", "goal-1")),
        ("<./my games/>", ("my-games", "games")),
        ("/my%20games/index.html#start", ("my-games", "start")),
    ],
)
def test_a_link_reaches_its_heading(follow, address, target):
    link, report = follow(f"[a]({address})")
    assert (link.target, codes(report)) == (Anchor(*target), "")


def test_a_link_publishes_a_file(follow):
    target = follow("[a](sheet.pdf)")[0].target
    assert (type(target), target.name) == (Asset, "sheet.pdf")


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("#цел", "did you mean `#цель`?"),
        ("#goal", "link to `my games/index.md#goal`"),
        ("indx.md", "did you mean `index.md`?"),
        ("_draft.md", "is not a chapter"),
        ("page.html", "web page"),
        ("a%00b", "does not exist"),
        pytest.param("a" * 300, "does not exist", id="long name"),
        pytest.param("a" * 8001, "limit of 8,000 characters", id="long address"),
    ],
)
def test_a_dead_link_is_plain_text(follow, address, said):
    text, report = follow(f"[a]({address})")
    (fault,) = report.diagnostics
    assert (text, fault.code) == (Text("a"), "dead-link")
    assert said in " ".join([fault.message, *fault.hints])


@pytest.mark.parametrize("kind", ["png", "jpeg", "gif", "webp", "svg"])
def test_an_image_is_known_by_its_bytes(follow, kind):
    image, report = follow("![*A* b](a.png)", a=SVG.format("") if kind == "svg" else picture(kind))
    assert (type(image), image.alt, image.asset.kind, codes(report)) == (Image, "A b", kind, "")


@pytest.mark.parametrize(
    ("address", "data", "code"),
    [
        ("b.png", b"", "missing-image"),
        ("C:/a.png", picture(), "bad-image"),
        ("file:a.png", picture(), "bad-image"),
        ("my%20games", b"", "bad-image"),
        ("a.png", b"words", "bad-image"),
        ("a.png", picture()[:45], "bad-image"),
        ("a.png", picture("BMP"), "bad-image"),
        ("a.png", "<html/>", "bad-image"),
        ("a.png", SVG.format("<script/>"), "bad-image"),
        ("a.png", SVG.format('<g onload="x()"/>'), "bad-image"),
        ("a.png", SVG.format('<image href="b.png"/>'), "bad-image"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_anything_else_is_no_image(follow, address, data, code):
    text, report = follow(f"![a]({address})", a=data)
    assert (text, places(report)) == (Text("a"), [(code, 3, 1)])


@pytest.mark.parametrize(
    ("below", "kinds"),
    [
        ("more words", "Paragraph"),
        ("24R, 24L", "Paragraph"),
        ("1. an item", "Paragraph ItemList"),
        ("1) an item", "Paragraph ItemList"),
        ("Tile | Score\n--- | ---", "Paragraph Table"),
        ("6|2\n-|-", "Paragraph Table"),
        ("6 | 2\n--- | ---", "Paragraph Table"),
    ],
)
def test_a_line_that_starts_with_a_word_may_still_end_a_paragraph(tmp_path, below, kinds):
    report = checked(tmp_path, f"Some words\n{below}\n")
    assert " ".join(type(block).__name__ for block in blocks(report)) == kinds


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("牌を一枚\n場に出す", "牌を一枚場に出す"),
        ("牌を**一枚**\n[場](#t)に出す", "牌を一枚場に出す"),
        ("> 每人拿\n> 7张牌。\n> Go", "每人拿7张牌。Go"),
        ("出す\n[6|2]\nです", "出す6-2です"),
        ("타일을\n놓는다", "타일을 놓는다"),
        ("The word 牌\nmeans a tile", "The word 牌 means a tile"),
        ("一枚  \n場", "一枚 場"),
    ],
)
def test_a_wrapped_line_of_chinese_or_japanese_gains_no_space(tmp_path, typed, read):
    (paragraph,) = every(Paragraph, blocks(checked(tmp_path, f"# T\n\n{typed}")))
    assert plain_text(paragraph.children) == read
