"""Draws the web app's PNG icons from static/icon.svg. Needs the dev dependencies and Chromium."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

STATIC = Path(__file__).resolve().parent.parent / "static"


def main() -> None:
    icon = (STATIC / "icon.svg").read_text()
    # Filled to the edges, with the design inside the circle that every mask leaves.
    maskable = icon.replace('viewBox="0 0 32 32"', 'viewBox="-3 -3 38 38" style="background: #a3261c"')
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, size, svg in (("192", 192, icon), ("512", 512, icon), ("maskable", 512, maskable)):
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(f'<body style="margin: 0">{svg}')
            page.screenshot(path=STATIC / f"icon-{name}.png", omit_background=True)


if __name__ == "__main__":
    main()
