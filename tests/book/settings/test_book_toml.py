import pytest

from donimoes_docs import check_book

SETTINGS = """\
 title = "Jeu~:~«~deux~»" # why
chapters = [ "a.md" , 'b.md' ,
  ]
numerals = true # why
[ print ]
margins = { top = "1in" }
font_size = 9
"""


@pytest.fixture
def checked(write):
    def checked(text, name="book.toml"):
        write("a.md", "# A")
        write("b.md", "# B")
        return check_book(write(name, text).parent)

    return checked


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", " \u00a0\u00a0"])
def test_odd_spaces_make_no_difference_and_stay_between_words(checked, space):
    clean = checked(SETTINGS.replace("~", "\u00a0"))
    odd = checked(SETTINGS.replace("\n", " \n").replace(" ", space).replace("~", "\u00a0"))
    assert (odd.diagnostics, odd.book.settings) == ((), clean.book.settings)
    assert odd.book.settings.title == "Jeu\u00a0:\u00a0«\u00a0deux\u00a0»"


@pytest.mark.parametrize("name", ["Book.toml", "BOOK.TOML", "Book.Toml"])
def test_its_name_may_be_in_any_letter_case(checked, name):
    assert checked('title = "Mine"', name).book.settings.title == "Mine"


@pytest.mark.parametrize("part", [".a", ' . "a\\""', ".'a'"])
def test_a_key_past_the_limit_is_refused(checked, part):
    assert [each.code for each in checked(f"a{part * 20_000} = 1").diagnostics] == ["too-deep"]


def test_many_sentences_are_no_deep_key(checked):
    assert checked(f'[print]\nblurb = "{"Play on. " * 99}"').diagnostics == ()


@pytest.mark.parametrize(
    ("text", "name", "line", "hint"),
    [
        (
            "[print]\nfont_size = 9\n\n[print] # more\nbleed = true",
            "[print]",
            4,
            "move the settings",
        ),
        ('title = "A"\ntitle = "B"', "title", 2, "keep one"),
        ('chapters = ["a.md"]\nchapters = [\n  "b.md",\n]\n', "chapters", 2, "keep one"),
    ],
)
def test_a_repeat_is_named(checked, text, name, line, hint):
    (fault,) = checked(text).diagnostics
    assert (fault.message, fault.span.line) == (f"`{name}` is given twice", line)
    assert fault.hints[0].startswith(hint)
