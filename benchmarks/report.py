"""Times writing the report of the last build, and opening it in Chromium."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path, started = Path(folder, "report.html"), time.perf_counter()
        command = [Path(sys.executable).with_name("mmarp"), "report", "--output", path]
        subprocess.run(command, check=True, capture_output=True)
        print(
            f"written in {time.perf_counter() - started:.1f} s, {path.stat().st_size / 1e6:.1f} MB"
        )
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        started = time.perf_counter()
        page.goto(path.as_uri())
        page.wait_for_selector("#facts dt")
        print(f"opened in {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main()
