"""What a report was made from. It holds no date, folder, host or user, so a rerun repeats it."""

import platform
import subprocess
from collections.abc import Collection
from importlib.metadata import version
from typing import Any

from smalln.pipeline.home import HOME, IS_CHECKOUT
from smalln.pipeline.layout import FORMAT
from smalln.pipeline.user_files import with_files

_PACKAGES = (
    "beautifulsoup4 jinja2 latex2mathml matplotlib numpy pandas pyarrow pyreadstat python-calamine "
    "scikit-learn scipy smalln snakemake"
)


def gathered(config: dict[str, Any], failed: Collection[str]) -> dict[str, Any]:
    """All but the checksums of the `inputs`, since a rule may yet have to make those."""
    return {
        "format": FORMAT,
        "seed": config["seed"],
        **_origin(),
        "python": platform.python_version(),
        "machine": f"{platform.system()} {platform.machine()}",
        "packages": package_versions(),
        "failed": sorted(failed),
        "config": with_files(config, lambda name, _: name),
    }


def package_versions() -> dict[str, str]:
    return {name: version(name) for name in _PACKAGES.split()}


def _origin() -> dict[str, Any]:
    """smalln's own commit, and whether its tree was clean; None for what is not known."""
    if not IS_CHECKOUT:
        stamp = HOME / "origin.txt"  # from the build
        words = stamp.read_text().split() if stamp.exists() else []
        return {
            "commit": words[0] if words else None,
            "clean": words[1] == "clean" if words else None,
        }
    try:
        commit, changes = (
            subprocess.check_output(
                ["git", "--no-optional-locks", "--git-dir=.git", *words],
                cwd=HOME,
                stderr=subprocess.DEVNULL,
                text=True,
            ).strip()
            for words in (["rev-parse", "HEAD"], ["status", "--porcelain"])
        )
    except OSError, subprocess.CalledProcessError:
        return {"commit": None, "clean": None}
    return {"commit": commit, "clean": not changes}
