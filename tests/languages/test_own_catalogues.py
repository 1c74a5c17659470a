"""A book's own `.po` file, as people save it and get it wrong."""

import json

import pytest

from donimoes_docs import build_book, check_book
from donimoes_docs.languages.phrasebook import Phrasebook
from donimoes_docs.messages import Message, plural, worded
from donimoes_docs.publish.building import export_book

NEXT = 'msgid "Next"\nmsgstr "Próximo"\n'
NOTE = 'msgid "Note {number}"\nmsgstr '
MOVES = 'msgid "Checked: {count:,} move"\nmsgid_plural "Checked: {count:,} moves"\n'
POLISH = "nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;"
PROBLEM = "\n\n```domino\n1|2\n\n  3|4\n```\n\n"


def header(line):
    return f'msgid ""\nmsgstr ""\n"{line}\\n"\n\n'


def forms(*texts):
    return MOVES + "".join(f'msgstr[{n}] "{text}"\n' for n, text in enumerate(texts))


def moves(count):
    return plural("Checked: {count:,} move", "Checked: {count:,} moves", count)


@pytest.fixture
def book(write, tmp_path):
    def book(catalogue=None, language="pt", text="# A"):
        write("book/book.toml", f'title = "A"\nlanguage = "{language}"')
        write("book/index.md", text)
        if catalogue is not None:
            write(f"book/_locale/{language}.po", catalogue)
        return tmp_path / "book"

    return book


def said(folder, *messages):
    report = check_book(folder)
    assert not report.diagnostics
    return [worded(each, report.book.language.translations()) for each in messages]


@pytest.mark.parametrize(
    "saved",
    [
        NEXT,
        NEXT.strip(),
        NEXT.encode("utf-8-sig"),
        NEXT.replace("\n", "\r\n").encode("utf-16"),
        NEXT.replace("\n", "\r"),
        NEXT.replace("ó", "o\u0301"),
        (header("Content-Type: text/plain; charset=macintosh") + NEXT).encode("mac-roman"),
        header("Content-Type: text/plain; charset=ISO-8859-2") + NEXT,
        header("Content-Type: text/plain; charset=CHARSET") + NEXT,
        "#, fuzzy\n" + header("Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;") + NEXT,
        '  msgid\t"Next"  \nmsgstr ""\n\n  "Pró"\n"ximo" # why\n',
        '#, fuzzy\n#~ msgid "Old"\n#~ msgstr "Velho"\n' + NEXT + NEXT,
        NEXT + '#, python-brace-format, fuzzy\nmsgid "Previous"\nmsgstr "{draft"',
        NEXT + 'msgid "Previous"\nmsgstr ""\n' + forms("", ""),
        NEXT.replace("ó", r"\303\263"),
        NEXT.replace("ó", r"\xc3\xB3"),
        header("Content-Type: text/plain; charset=ISO-8859-2") + NEXT.replace("ó", r"\363"),
        'msgid\n"Next"\nmsgstr\n  "Pró" "ximo"',
        'msgid"Next"\n# why\nmsgstr"Próximo"',
        '#, fuzzy\n#~| msgid "Older"\n#~ msgid "Old"\n#~ msgstr "Velho"\n\n' + NEXT,
        header("PO-Revision-Date: last week") + NEXT,
    ],
)
def test_a_catalogue_is_read_however_it_was_saved(book, saved):
    assert said(book(saved), Message("Next"), Message("Previous")) == ["Próximo", "Previous"]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('msgid "Next"\nmsgstr "Pró', 2, "two straight double quotes"),
        ('msgid "Next"\nmsgstr “Próximo”', 2, "two straight double quotes"),
        ('msgid "Next"\nmsgstr "a "b" c"', 2, "two straight double quotes"),
        ('msgid "Next"\nmsgstr "a\\q"', 2, "`\\q` means nothing"),
        ('msgid "Next"\nmsgtsr "a"', 2, "misformatted keyword"),
        ('msgid "Next"\nPróximo', 2, "cannot read `Próximo`"),
        ('msgid "Next"\nmsgstr "\\303"', 2, "not a character in utf-8"),
        ('msgstr "b"\n' + NEXT, 1, "has no `msgid`"),
        ('msgid "Next"\n' + NEXT, 1, "missing msgstr"),
        (NEXT + 'msgid "Previous"', 3, "missing msgstr"),
        (NEXT + 'msgstr "b"', 3, "has no `msgid`"),
        (NEXT + NEXT.replace("ó", "o"), 3, "another translation above"),
        (NOTE + '"Nota"', 2, "lacks `{number}`"),
        (NOTE + '"Nota {número}"', 2, "no placeholder `{número}`"),
        (NOTE + '"Nota {number"', 2, "no partner"),
        (NOTE + '"{number} {}"', 2, "no placeholder `{}`"),
        (NOTE + '"{number.real}"', 2, "no placeholder"),
        (NOTE + '"{number[0]}"', 2, "no placeholder"),
        (NOTE + '"{number!r}"', 2, "no placeholder"),
        (NOTE + '"{number:>999999999}"', 2, "no placeholder"),
        (NOTE + '"{number:{number}}"', 2, "no placeholder"),
        (NOTE + '"{number}{number}{number}"', 2, "used 3 times"),
        (NOTE + f'"{"a" * 1001}"', 2, "the limit is 1,000"),
        (forms("um", "muitos"), 4, "lacks `{count}`"),
        (forms("um", ""), 4, "this form is empty"),
        (forms("um"), 1, "has 1 form, and `nplurals` is 2"),
        (MOVES + 'msgstr[1] "a"', 3, "expected `msgstr[0]`"),
        (header("Plural-Forms: n != 1"), 3, "must give `nplurals`"),
        (header("Plural-Forms: nplurals=99; plural=n;"), 3, "from 1 to 6"),
        (header("Plural-Forms: nplurals=2; plural=n;"), 3, "no form for 2"),
        (header("Plural-Forms: nplurals=2; plural=1/n;"), 3, "by zero"),
        (header("Plural-Forms: nplurals=2; plural=exit();"), 3, "invalid token"),
        (header(f"Plural-Forms: nplurals=2; plural={'(' * 400}n{')' * 400};"), 3, "too complex"),
    ],
)
def test_a_fault_has_its_file_line_and_cause(book, text, line, cause):
    (fault,) = check_book(book(text)).diagnostics
    assert (fault.code, fault.span.line) == ("bad-translation", line)
    assert fault.span.file.endswith("pt.po")
    assert cause in fault.message


def test_a_file_past_the_limit_or_not_text_is_refused(book):
    assert [d.code for d in check_book(book("#" * 2_000_001)).diagnostics] == ["too-large"]
    compiled = b"\xde\x12\x04\x95\0\0\0\0" * 9
    assert [d.code for d in check_book(book(compiled)).diagnostics] == ["bad-encoding"]


def test_plurals_follow_the_header_and_survive_as_plain_data(book):
    text = header(f"Plural-Forms: {POLISH}") + forms("ruch", "{count} ruchy", "{count:,} ruchów")
    text += 'msgctxt "between thousands"\nmsgid ","\nmsgstr " "'
    folder, counts = book(text, "pl"), [*map(moves, [1, 22, 12, 5000])]
    assert said(folder, *counts) == ["ruch", "22 ruchy", "12 ruchów", "5 000 ruchów"]
    data = json.dumps(check_book(folder).book.language.translations().catalogues)
    assert worded(moves(22), Phrasebook(json.loads(data))) == "22 ruchy"


def test_a_form_that_no_whole_number_takes_may_be_empty(book):
    rule = POLISH.replace("nplurals=3", "nplurals=4").replace(": 2;", ": n%1==0 ? 2 : 3;")
    text = header(f"Plural-Forms: {rule}") + forms("ruch", "{count} ruchy", "{count} ruchów", "")
    assert said(book(text, "pl"), *map(moves, [1, 3, 5])) == ["ruch", "3 ruchy", "5 ruchów"]


def test_an_empty_form_for_millions_takes_the_last_one(book):
    rule = "nplurals=3; plural=n==1 ? 0 : n!=0 && n%1000000==0 ? 1 : 2;"
    text = header(f"Plural-Forms: {rule}") + forms("um", "", "{count} lances")
    assert said(book(text), moves(10**6)) == ["1000000 lances"]


def test_a_rule_that_fails_only_on_a_big_count_takes_the_last_form(book):
    text = header("Plural-Forms: nplurals=2; plural=1/(n-500)>5;") + forms("{count} a", "{count} b")
    assert said(book(text), moves(500)) == ["500 b"]


def test_each_message_falls_back_to_the_language_then_ours_then_english(book, write):
    write("book/_locale/de.po", NEXT + 'msgid "Previous"\nmsgstr "Davor"')
    write("book/_locale/de_at.PO", 'msgid "Next"\nmsgstr "Gemma"')
    messages = map(Message, ["Next", "Previous", "Chapters", "Not ours"])
    assert said(book(language="de-AT"), *messages) == ["Gemma", "Davor", "Kapitel", "Not ours"]


def test_a_language_that_we_lack_gets_a_note_where_it_is_named(book, write):
    report = check_book(book(language="pt-BR"), strict=True)
    assert report.ok
    assert [(d.code, d.span.line) for d in report.diagnostics] == [("unknown-language", 2)]
    (note,) = check_book(write("one.md", "---\ntitle: A\nlang: it\n---")).diagnostics
    assert (note.code, note.span.line) == ("unknown-language", 3)
    assert not check_book(book(language="en-GB")).diagnostics


def test_a_catalogue_adds_heading_words_to_its_own_book_alone(book):
    text = f"# A {{puzzle=unmatched}}\n\n## Desafio Ponte{PROBLEM}"
    words = 'msgctxt "heading words"\nmsgid "problem"\nmsgstr "(a+)+$ | Desafio|"'
    assert [each.name for each in check_book(book(words, text=text)).book.problems] == ["Ponte"]
    assert not check_book(book(language="en", text=text)).book.problems


def test_a_translation_is_text_in_the_site_and_the_export(book, tmp_path):
    catalogue = 'msgid "Solutions"\nmsgstr "<b>*x*</b>\\n# y"\nmsgid "Chapters"\nmsgstr "\\"><i>"'
    folder = book(catalogue, text=f"# A {{puzzle=unmatched}}\n\n## Problem 1{PROBLEM}")
    with (folder / "index.md").open("a") as file:
        file.write("```solution\n12R\n```")
    assert build_book(folder, tmp_path / "site", pdf=False).written
    html = "".join(each.read_text("utf-8") for each in (tmp_path / "site").glob("*.html"))
    assert "&lt;b&gt;*x*&lt;/b&gt; # y" in html
    assert "&#34;&gt;&lt;i&gt;" in html
    assert "<b>*x" not in html
    assert '"><i>' not in html
    assert export_book(folder, tmp_path / "out", "svg", False).written
    markdown = "".join(each.read_text("utf-8") for each in (tmp_path / "out").glob("*.md"))
    assert "\\*x\\*" in markdown
    assert "<b>*" not in markdown


def test_letters_that_no_font_has_get_one_warning(book, tmp_path):
    folder = book('# 注\nmsgid "Next"\nmsgstr "次"\nmsgid "Contents"\nmsgstr "目次"', "ja")
    (warning,) = build_book(folder, tmp_path / "site", strict=True).diagnostics
    assert (warning.code, warning.span.line) == ("missing-glyph", 3)
    assert "`次` (U+6B21) or `目`" in warning.message
    assert not build_book(folder, tmp_path / "site", pdf=False).diagnostics


def test_without_a_pdf_only_letters_in_pictures_need_a_font(book, tmp_path):
    catalogue = 'msgid "Next"\nmsgstr "次"\nmsgid "Hits"\nmsgstr "当"'
    folder = book(catalogue, "ja", "# A\n\n```odds\nevent: total 6\n```")
    (warning,) = build_book(folder, tmp_path / "site", pdf=False).diagnostics
    assert (warning.code, warning.span.line) == ("missing-glyph", 4)
    assert "次" not in warning.message
