import yaml


def test_a_new_book_passes_a_strict_check_and_builds(donimoes, tmp_path):
    book = tmp_path / "a new bóok"
    assert donimoes("new", book).exit_code == 0
    checked = donimoes("check", book, "--strict")
    assert (checked.exit_code, "1 verified" in checked.output) == (0, True)
    for _ in "first", "with its own output inside it":
        assert donimoes("build", book, "-o", book / "site", "--strict").exit_code == 0
    assert (book / "site/my-domino-book.pdf").is_file()


def test_the_workflows_commands_run(donimoes, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    donimoes("new", ".")
    workflow = yaml.safe_load((tmp_path / ".github/workflows/book.yml").read_bytes())
    steps = workflow["jobs"]["check"]["steps"]
    commands = [s["run"].split()[1:] for s in steps if s.get("run", "").startswith("donimoes ")]
    assert [donimoes(*command).exit_code for command in commands] == [0, 0]
    assert (tmp_path / steps[-1]["with"]["path"] / "index.html").is_file()

    chapter = tmp_path / "puzzle.md"
    chapter.write_bytes(chapter.read_bytes().replace(b"02D", b"02U"))
    assert donimoes(*commands[0]).output.startswith("::error file=puzzle.md,line=")


def test_nothing_is_written_over_an_authors_file(donimoes, write):
    mine = write("book/puzzle.md", "Mine.")
    result = donimoes("new", mine.parent)
    assert (result.exit_code, "is there already" in result.output) == (1, True)
    assert list(mine.parent.iterdir()) == [mine]
    assert mine.read_text() == "Mine."
