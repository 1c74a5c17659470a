"""What an author types is what the PDF says."""

import json
import random

import pytest

from donimoes_docs.publish.pdf.typst_code import Code, call, literal

MARKUP = 'Score 5 // or 10 for #1 @home, $2 a~b, 3--4 /* wow "so" it\'s ... -3 = + ) } ]'


def escaped(text):
    return "".join(
        f"\\{each}" if each.isascii() and not each.isalnum() and each != " " else each
        for each in text
    )


def straightened(text):
    return text.translate(str.maketrans("“”″‘’′", "\"\"\"'''"))


def test_a_string_cannot_leave_its_quotes():
    assert literal('a"\\\n') == '"a\\u{22}\\u{5c}\\u{a}"'
    assert call("f", [1], Code("x"), is_on=True, by={}).code == "f((1,),x,is-on:true,by:(:))"


def test_markup_reads_back_as_typed(printed):
    book = {"book.toml": "[print]\ncurly_quotes = false", "a.md": f"# Rules\n\n{MARKUP}\n"}
    assert MARKUP in printed(book).text


@pytest.mark.parametrize(
    "form",
    [
        "## {}",
        "- {}",
        "> {}",
        "**{}**",
        "[{}](https://example.org)",
        "Note[^n]\n\n[^n]: {}",
        "| a |\n|-|\n| {} |",
    ],
)
def test_markup_stays_text_in_every_block(printed, form):
    words = '#panic("x") // $a$ \\u{41} <l0> */ --'
    assert words in straightened(printed("# Rules\n\n" + form.format(escaped(words))).text)


def test_markup_stays_text_in_code_captions_and_alt_text(printed):
    words = "#panic() // $a$ -- <l0>"
    pdf = printed(
        f'# Rules\n\n`{words}`\n\n```typ\n{words}\n```\n\n```domino caption="{words}" '
        f'alt="{words}"\n1|2\n```\n'
    )
    assert pdf.text.count(words) == 3
    assert [tag["/Alt"] for tag in pdf.tags("Figure")] == [words]


def test_markup_stays_text_in_the_settings(printed):
    keys = "title", "subtitle", "author", "licence", "isbn"
    markup = '. #x // $ "'
    toml = "".join(f"{key} = {json.dumps(f'My {key}' + markup)}\n" for key in keys)
    pdf = printed({"book.toml": toml, "a.md": "# One\n\nText."})
    for key in keys:
        assert f"My {key}{markup}" in straightened(pdf.pages[2])
    assert pdf.reader.metadata.title == f"My title{markup}"


def test_random_punctuation_reads_back(printed):
    chance = random.Random(1)
    letters = "ab1 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
    lines = ["x" + "".join(chance.choices(letters, k=30)) + "x" for _ in range(60)]
    text = printed("# Rules\n\n" + "\n\n".join(map(escaped, lines))).text.replace(" ", "")
    assert [line for line in lines if line.replace(" ", "") not in straightened(text)] == []


def test_a_soft_hyphen_does_not_spoil_real_ones(printed):
    text = printed("# Rules\n\n" + "double\xadsided " * 40 + "6-6\n", "pocket").text
    assert "6-6" in text
    assert "\xad" not in text


@pytest.mark.parametrize("form", ["{}", "*{}*", "**{}**", "`{}`", "## {}"])
def test_other_alphabets_and_symbols_print(printed, form):
    words = "Łódź Việt Ελληνικά Ходы → ♠ ⚀ ✓ ½ × ≤"
    assert words in printed("# Rules\n\n" + form.format(words)).text


def test_a_note_on_a_heading_is_printed_once_and_is_in_no_list(printed):
    pdf = printed(
        {
            "a.md": "# Scoring[^s]\n\n## Ties[^t]\n\nAgain.[^s]\n\n[^s]: Pips only.\n[^t]: Rare.",
            "b.md": "# Other\n\nText.",
        }
    )
    marks = {title: page for _, title, page in pdf.bookmarks()}
    assert list(marks) == ["Contents", "Scoring", "Ties", "Other"]
    assert (pdf.text.count("Pips only."), pdf.text.count("Rare.")) == (1, 1)
    assert pdf.pages_with("Pips only.") == [marks["Scoring"]]


@pytest.mark.parametrize(
    "nest",
    [
        "".join("  " * n + f"- level{n}.\n" for n in range(50)),
        "".join("   " * n + f"1. level{n}.\n" for n in range(50)),
        "".join(">" * (n + 1) + f" level{n}.\n" for n in range(50)),
        "".join(f"<u><em>level{n}. "[3 * (n % 2) :] for n in range(25)) + "level49.",
    ],
    ids=["bullets", "numbers", "quotes", "styles"],
)
def test_fifty_levels_of_nesting_print(printed, nest):
    pdf = printed(f"# Rules\n\n{nest}", "pocket")
    assert "level20." in pdf.text
    assert "level49." in pdf.text
    assert pdf.spills() == []


def test_everything_can_be_at_the_deepest_level(printed, picture):
    inner = "| a |\n|-|\n| **[*`abcdefghijklmnop` ![i](i.png)*](#rules)**[^n] |\n\n"
    inner += "```domino source\n1|2\n```\n\n## Inner\n\n![i](i.png)"
    nest = "- " * 50 + inner.replace("\n", "\n" + "  " * 50)
    note = "[^n]: - - - - - - **abcdefghijklmnop**"
    pdf = printed({"a.md": f"# Rules\n\n{nest}\n\n{note}", "i.png": picture("PNG")})
    assert pdf.text.count("abcdefghijklmnop") == 2
    assert len(pdf.tags("Figure")) == 3


def test_an_ordered_list_keeps_its_first_number(printed):
    assert "7. seven 8. eight" in printed("# Rules\n\n7. seven\n7. eight\n").text


@pytest.mark.slow
@pytest.mark.parametrize("form", ["{} ", "{0} *{0}* ", "{}\\\n"])
def test_a_paragraph_of_very_many_long_words_prints(printed, form):
    typed = form.format("dominotheoretical") * 600
    pdf = printed(f"# Rules\n\n{typed}")
    assert pdf.text.count("dominotheoretical") == typed.count("dominotheoretical")


def test_no_line_ends_inside_an_option(printed):
    lines = printed("# R\n\n" + "".join(f"{'i' * n} `--paper` " for n in range(1, 11)) * 9).lines(2)
    assert sum(line.count("--paper") for line in lines) == 90


def test_a_space_after_a_line_break_does_not_indent(printed):
    assert printed("# R\n\nOne <br> two").data == printed("# R\n\nOne <br>two").data


def test_no_line_of_chinese_starts_with_a_stop(printed, font):
    text = "# R\n\n" + "".join("骨牌" * n + "。" for n in (1, 2, 3)) * 40
    toml = 'language = "zh"\nfonts = ["f.ttf"]'
    lines = printed({"book.toml": toml, "f.ttf": font("骨牌。"), "a.md": text}, "pocket").lines(2)
    assert "".join(lines).count("。") == 120
    assert not any(line.startswith("。") for line in lines)


@pytest.mark.parametrize("language", ["he", "ku-Arab"])
def test_a_right_to_left_book_is_mirrored_but_its_code_is_not(printed, board, language):
    problems = "".join(f"## Problem {n}\n\n{board(2, 1)}" for n in (1, 2))
    text = f"# R\n\n```text\n1|2 3|4\n```\n\n{problems}"
    pdf = printed({"book.toml": f'language = "{language}"', "a.md": text})
    assert "1|2 3|4" in pdf.pages[2]
    first, second = pdf.figures
    assert first[1] > second[1]
    page = pdf.inks[1]
    assert page.crop((0, page.height - 50, page.width, page.height)).getbbox()[0] > page.width / 2


def test_a_right_to_left_booklet_opens_from_the_right(printed):
    pdf = printed({"book.toml": 'language = "ar"', "a.md": "# R\n\nText."}, "a5", booklet=True)
    assert pdf.inks[0].getbbox()[2] < 420
