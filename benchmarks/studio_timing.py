"""Print two times for the static studio in a folder: until it is ready, and from a key to its page.

Both are in seconds by the clock, in Chromium. The second is the middle of nine keys.
"""

import shutil
import sys
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

CHAPTER = Path(__file__).parents[1] / "rules/puzzles/drivers.md"
SETTLED = ".sheet[aria-busy=false]"
# The page notes the times itself, so that none of Playwright's own is counted.
WATCH = """
addEventListener("keydown", () => (window.began = performance.now()), true);
new MutationObserver(() => {
  if (document.querySelector(".sheet")?.ariaBusy === "false")
    window.took = (performance.now() - (window.began ?? 0)) / 1000;
}).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
"""


def main(folder: Path) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(120_000)
        page.add_init_script(WATCH)

        def seconds() -> float:
            page.wait_for_selector(SETTLED)
            return page.evaluate("took")

        page.goto((folder / "index.html").as_uri())
        ready = seconds()
        page.get_by_role("textbox", name="Source").press("Control+a")
        page.keyboard.insert_text(CHAPTER.read_text("utf-8") + "\n")
        seconds()
        keys = []
        for key in "abcdefghi":
            page.keyboard.press(key)
            keys.append(seconds())
        if "abcdefghi" not in page.frames[1].inner_text("main"):
            sys.exit("Nothing was written to the page.")
        print(ready, median(keys))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
