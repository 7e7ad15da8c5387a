"""Make report.png again, from the model-written speeches in examples/debate.

python docs/images/screenshot.py   (needs playwright and pillow, and chromium on the PATH)
"""

import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

HERE = Path(__file__).parent.resolve()
SPEECHES = HERE.parents[1] / "examples" / "debate"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder, "report.html")
        command = ["report", str(SPEECHES / "for"), str(SPEECHES / "against"), "-o", str(report)]
        subprocess.run([sys.executable, "-m", "nonliteral", *command], check=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 740})
        page.goto(report.as_uri())
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(HERE / "report.png", optimize=True)


if __name__ == "__main__":
    main()
