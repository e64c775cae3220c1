"""`smalln init`."""

import shlex
from pathlib import Path
from typing import Any

from smalln.files import write_whole
from smalln.pipeline.home import HOME
from smalln.pipeline.own_files import check_study_folder

SNAKEFILE = """\
# Runs the workflow of the installed smalln, with the config.yaml beside this file.
from smalln.pipeline.home import HOME


include: HOME / "Snakefile"


rule study:
    default_target: True
    input:
        rules.all.input,
"""
_PROFILE = "workflow/profiles/slurm/config.yaml"


def declare(commands: Any) -> None:
    text = "start a folder in which to run the pipeline"
    parser = commands.add_parser("init", help=text, description=text.capitalize() + ".")
    parser.add_argument("folder", type=Path, help="it is made if need be; no file is replaced")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--texts", action="store_true", help="with all the studies of the two texts")
    examples = sorted(path.stem for path in (HOME / "examples").glob("*.yaml"))
    start.add_argument("--example", choices=examples, default="start", help="with this design")


def run(options: dict[str, Any]) -> int:
    folder: Path = options["folder"]
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file, not a folder.")
    config = "config.yaml" if options["texts"] else f"examples/{options['example']}.yaml"
    files = {"config.yaml": (HOME / config).read_bytes(), _PROFILE: (HOME / _PROFILE).read_bytes()}
    files["Snakefile"] = SNAKEFILE.encode()
    taken = [name for name in files if (folder / name).exists()]
    if taken:
        raise ValueError(f"{folder} already has {' and '.join(taken)}. Nothing was changed.")
    check_study_folder(folder)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, content)
    print(f"Add your tables to {folder / 'config.yaml'}, if you have any. Then run:\n")
    print(f"    cd {shlex.quote(str(folder))} && smalln run")
    return 0
