"""Build the manual with Zensical. The files at the top are pages too."""

import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "build" / "manual_source"
SITE = ROOT / "build" / "manual"
TOP_FILES = {"README.md": "index.md", "CHANGELOG.md": "changelog.md", "LICENSE": "licence.txt"}


def gather_pages() -> None:
    shutil.rmtree(SOURCE, ignore_errors=True)
    shutil.copytree(ROOT / "docs", SOURCE, ignore=shutil.ignore_patterns("*.py", "*.sh"))
    for name, page in TOP_FILES.items():
        text = re.sub(r'(\]\(|src=")docs/', r"\1", (ROOT / name).read_text("utf-8"))
        (SOURCE / page).write_text(text, "utf-8")
    for path in SOURCE.glob("*.md"):
        text = path.read_text("utf-8")
        for name, page in TOP_FILES.items():
            text = re.sub(rf"\]\((\.\./)?{name}\)", f"]({page})", text)
        path.write_text(text, "utf-8")


def link_docstrings() -> None:
    """A docstring's "docs/NAME.md" becomes a link."""

    def link(found: re.Match[str]) -> str:
        if not (SITE / f"{found[1]}.html").exists():
            raise SystemExit(f"A docstring names {found[0]}, which does not exist.")
        return f'<a href="../{found[1]}.html">{found[0]}</a>'

    for path in (SITE / "reference").glob("*.html"):
        path.write_text(re.sub(r"docs/([\w-]+)\.md", link, path.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    gather_pages()
    subprocess.run(["zensical", "build", "--clean", "--strict"], cwd=ROOT, check=True)
    link_docstrings()
