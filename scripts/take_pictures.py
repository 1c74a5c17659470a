"""Retake docs/pictures from the product's own output: `python scripts/take_pictures.py [NAME...]`.

It needs the `dev` extra, and `chromium` and poppler's `pdftoppm` and `pdftotext` on the path.
"""

import os
import re
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment, FileSystemLoader
from PIL import Image
from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
RULES, PICTURES = ROOT / "rules", ROOT / "docs" / "pictures"
FRAMES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
# The site asks for these fonts where a reader has them.
FONTS = "".join(
    f'@font-face {{ font-family: "{family}"; {form};'
    f' src: url("{(ROOT / "templates" / "fonts" / file).as_uri()}") }}'
    for family, form, file in (
        ("Source Sans 3", "font-weight: 400", "SourceSans3-Regular.otf"),
        ("Source Sans 3", "font-weight: 600", "SourceSans3-Semibold.otf"),
        ("Source Sans 3", "font-weight: 700", "SourceSans3-Bold.otf"),
        ("Source Serif 4", "font-weight: 400", "SourceSerif4-Regular.otf"),
        ("Source Serif 4", "font-style: italic", "SourceSerif4-It.otf"),
        ("Source Code Pro", "font-weight: 400", "SourceCodePro-Regular.otf"),
        ("Source Code Pro", "font-weight: 700", "SourceCodePro-Bold.otf"),
    )
)


def run(*words: object, status: int = 0) -> str:
    done = subprocess.run(list(map(str, words)), capture_output=True, encoding="utf-8", check=False)
    if done.returncode != status:
        sys.exit(done.stdout + done.stderr)
    return done.stdout


def donimoes(*words: object, status: int = 0) -> str:
    return run(sys.executable, "-m", "donimoes_docs", *words, status=status)


def sample_in(page: Path) -> str:
    return re.findall(r"(?s)````markdown\n(.*?)````", page.read_text("utf-8"))[0]


def visit(browser: Browser, file: str, width: int, height: int, *, dark: bool = False) -> Page:
    page = browser.new_page(
        viewport={"width": width, "height": height},
        device_scale_factor=2,
        color_scheme="dark" if dark else "light",
        reduced_motion="reduce",
    )
    page.set_default_timeout(40_000)
    page.goto(Path(file).resolve().as_uri())
    page.add_style_tag(content=FONTS)
    return page


def framed(browser: Browser, name: str, **parts: object) -> Locator:
    html = FRAMES.get_template("pictures.html").render(name=name, **parts)
    Path("frame.html").write_text(html, "utf-8")
    return visit(browser, "frame.html", 900, 900).locator("body")


def mistake(browser: Browser) -> Locator:
    source = sample_in(ROOT / "README.md")
    Path("tidy.md").write_text(source, "utf-8")
    said = donimoes("check", "tidy.md", status=1)
    donimoes("build", "tidy.md", "-o", "tidy", "--no-pdf", "--keep-going", status=1)
    page = visit(browser, "tidy/index.html", 400, 560)
    page.get_by_role("button", name="Hints").click()
    page.get_by_role("button", name="Next move").click()
    stage, says = (page.locator(f".player-{part}").bounding_box() for part in ("stage", "says"))
    page.screenshot(
        path="step.png", clip=stage | {"height": says["y"] + says["height"] - stage["y"]}
    )
    line = int(said.split(":")[1])
    return framed(browser, "mistake", source=source.splitlines(), line=line, said=said.splitlines())


class Phone:
    """A problem of our rulebook, open for play."""

    def __init__(self, browser: Browser, puzzle: str, number: int, *, dark: bool = False) -> None:
        self.page = visit(browser, f"play/{puzzle}.html", 360, 620, dark=dark)
        self.page.locator(f"[data-problem][data-title$='problem {number}']").click()
        for state in "attached", "hidden":
            self.page.locator("dialog progress").wait_for(state=state)

    def enter(self, *moves: str) -> None:
        for move in moves:
            self.page.get_by_role("textbox", name="Move").fill(move)
            self.page.keyboard.press("Enter")
            self.settle()

    def press(self, *buttons: str) -> None:
        for name in buttons:
            self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()
            self.settle()

    def settle(self) -> None:
        self.page.locator(".player-stage:not([aria-busy=true])").wait_for()

    def shoot(self, file: str) -> None:
        self.page.evaluate("document.activeElement.blur()")
        self.page.mouse.move(0, 0)
        self.page.screenshot(path=file)
        self.page.close()


def play(browser: Browser) -> Locator:
    donimoes("build", RULES, "-o", "play", "--no-pdf")
    phone = Phone(browser, "drivers", 2)
    phone.enter("3U", "3R", "3U", "2dL", "1D")
    phone.shoot("phone-1.png")
    phone = Phone(browser, "regions", 3)
    phone.press(*["Hint", "Do it"] * 8)
    phone.shoot("phone-2.png")
    phone = Phone(browser, "dominosa", 3, dark=True)
    phone.press(*["Hint", "Do it"] * 6, "Hint")
    phone.shoot("phone-3.png")
    return framed(browser, "play")


def site(browser: Browser) -> Locator:
    donimoes("build", RULES, "-o", "site", "--no-pdf")
    page = visit(browser, "site/index.html", 1280, 620)
    page.locator("main .contents").first.evaluate("cards => cards.scrollIntoView()")
    page.wait_for_load_state("networkidle")
    page.screenshot(path="window.png")
    return framed(browser, "site")


def book(browser: Browser) -> Locator:
    flags = "--printer", "kdp", "--paper", "7x10in", "--ink", "colour"
    donimoes("print", RULES, "-o", "print", *flags)
    pages = run("pdftotext", "print/interior.pdf", "-").split("\f")
    wanted = {
        "left": r"(?s)\nUnmatched Donimoes\n.*Setting up",
        "right": r"(?s)Regions.*Problem 3\n",
    }
    for name, pattern in wanted.items():
        n = next(n for n, text in enumerate(pages, 1) if re.search(pattern, text))
        run("pdftoppm", "-png", "-singlefile", "-f", n, "print/interior.pdf", name)
    run("pdftoppm", "-png", "-singlefile", "print/cover.pdf", "cover")
    return framed(browser, "book")


def markup(browser: Browser) -> Locator:
    Path("block.md").write_text(sample_in(ROOT / "docs" / "markup.md"), "utf-8")
    donimoes("build", "block.md", "-o", "block", "--no-pdf")
    page = visit(browser, "block/index.html", 640, 900)
    page.add_style_tag(content="main { padding: 1.5rem }")
    return page.locator("main")


def studio(browser: Browser) -> Locator:
    donimoes("studio", "-o", "studio")
    page = visit(browser, "studio/index.html", 1180, 820)
    page.set_default_timeout(120_000)
    page.get_by_role("textbox", name="Source").press("Control+a")
    page.keyboard.insert_text(sample_in(ROOT / "README.md").replace("## ", "# "))
    page.get_by_role("button", name="Change to 20R").wait_for()
    page.locator(".cm-line", has_text="3|4").click()
    page.locator("#board svg").first.wait_for()
    page.frames[1].add_style_tag(content=FONTS)
    page.wait_for_timeout(2000)
    return page.locator("body")


def main() -> None:
    takers = {take.__name__: take for take in (site, studio, mistake, play, book, markup)}
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.chdir(folder)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in sys.argv[1:] or takers:
            picture = Image.open(BytesIO(takers[name](browser).screenshot())).convert("RGB")
            palette = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3)
            palette.save(PICTURES / f"{name}.png", optimize=True)
        os.chdir(ROOT)


if __name__ == "__main__":
    main()
