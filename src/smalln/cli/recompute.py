"""Running an archive's config again, in a folder of its own."""

import hashlib
import json
import subprocess
import sys
import tempfile
import zlib
from contextlib import chdir, nullcontext
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

import yaml

from smalln.experiments.trusted import untrusted
from smalln.migrations import present_path
from smalln.pipeline.comparison import Comparison
from smalln.pipeline.config import Config, checked, completed
from smalln.pipeline.files import check_format
from smalln.pipeline.fingerprint import checksum_of
from smalln.pipeline.home import HOME, check_platform
from smalln.pipeline.layout import CHECKSUMS, PROVENANCE
from smalln.pipeline.provenance import package_versions
from smalln.pipeline.results import Results
from smalln.pipeline.user_files import input_files, with_files
from smalln.tables.table import listed

_CONFIG = "archived-config.yaml"
_SHOWN = 3
_KINDS = {"datasets": "Data set", "experiments": "Experiment"}
_ABSENT = "no file has its name and checksum. Give the folder that holds it with --data."

Skipped = dict[tuple[str, str], str]  # why, by an entry's kind and name


class _Asked(NamedTuple):
    """The options of `smalln verify`."""

    cores: str
    data: Path
    tolerance: float
    run_code: bool


def verified(archive: Path, work: Path | None, **options: Any) -> bool:
    if work and work.exists() and any(work.iterdir()) and not (work / _CONFIG).exists():
        raise ValueError(f"--work needs an empty folder, or one that it used before; not {work}.")
    try:
        with (
            ZipFile(archive) as stored,
            nullcontext(work) if work else tempfile.TemporaryDirectory() as folder,
        ):
            return _verified(stored, Path(folder).absolute(), _Asked(**options))
    except (BadZipFile, zlib.error, json.JSONDecodeError, KeyError) as error:
        raise ValueError(f"{archive} is damaged, or is no archive: {error!r}.") from None


def _verified(stored: ZipFile, folder: Path, asked: _Asked) -> bool:
    check_platform()
    if PROVENANCE not in stored.namelist():
        raise ValueError(f"{stored.filename} has no {PROVENANCE}, so smalln did not make it.")
    record = json.loads(stored.read(PROVENANCE))
    ours = package_versions()
    check_format(record["format"], str(stored.filename))
    for name, version in ours.items():
        theirs = record["packages"].get(name, version)
        if theirs != version:
            print(f"The archive was made with {name} {theirs}; this is {version}.")
    found = Comparison(asked.tolerance, strict=record["packages"]["smalln"] == ours["smalln"])

    folder.mkdir(parents=True, exist_ok=True)
    (folder / _CONFIG).touch()
    config, skipped = _restored(checked(completed(record["config"])), record, stored, asked, folder)
    (folder / _CONFIG).write_text(yaml.safe_dump(config, sort_keys=False), encoding="utf-8")
    with chdir(folder):
        packed = Results(config).packed
    members = {present_path(name): name for name in stored.namelist()}
    names = [name for name in packed if _is_compared(name, found.strict)]
    if not found.strict:  # a later version may make more files
        names = sorted({*names} & {*members})
    print(f"Computing {len(names)} files again, at {config['precision']} precision.", flush=True)
    _snakemake(folder, asked.cores, names)

    unused = tuple(
        f"{top}/{kind}/{name}/" for kind, name in skipped for top in ("results", "reports/figures")
    )
    held = {n for n in members if _is_compared(n, found.strict) and not n.startswith(unused)}
    for name in sorted({*names, *held}):
        if name not in held:
            found.differs(name, " is not in the archive")
        elif name not in names or not (folder / name).exists():
            found.differs(name, " could not be computed")
        else:
            with stored.open(members[name]) as old, (folder / name).open("rb") as new:
                found.add(name, old, new)
    if found.strict:
        _check_the_rest(stored, packed, found)
    _tell(found, skipped, record)
    return not (found.differences or skipped)


def _is_compared(name: str, strict: bool) -> bool:
    """Another version may draw its figures from other columns."""
    folders = ("results/", "reports/figures/") if strict else "results/"
    return name.startswith(folders) and name.endswith((".csv", ".json"))


def _check_the_rest(stored: ZipFile, packed: list[str], found: Comparison) -> None:
    """Pages and pictures differ between machines, so they are held to the archive's checksums."""
    members = {name for name in stored.namelist() if not name.endswith("/")}
    if CHECKSUMS not in members:
        found.differs(CHECKSUMS, " is not in the archive")
        return
    lines = stored.read(CHECKSUMS).decode(errors="replace").splitlines()
    sums = {name: checksum for checksum, _, name in (line.partition("  ") for line in lines)}
    for name in sorted({*sums, *packed, *members} - {CHECKSUMS}):
        if _is_compared(name, strict=True):
            continue
        if name not in members:
            found.differs(name, " is not in the archive")
        elif hashlib.sha256(stored.read(name)).hexdigest() != sums.get(name):
            found.differs(name, " has changed since it was packed")


def _restored(
    config: Config, record: dict[str, Any], stored: ZipFile, asked: _Asked, folder: Path
) -> tuple[Config, Skipped]:
    """Copies the files to the folder. An entry that lacks one, or needs code, is left out."""

    def restore(name: str, path: str) -> bool:
        checksum = record["inputs"].get(name)
        content = None
        if name in stored.namelist():
            content = stored.read(name)
        else:
            alike = (each for each in asked.data.rglob("*") if each.name == Path(name).name)
            content = next((p.read_bytes() for p in alike if checksum_of(str(p)) == checksum), None)
        inside = not PurePosixPath(path).is_absolute() and ".." not in PurePosixPath(path).parts
        if content is None or hashlib.sha256(content).hexdigest() != checksum or not inside:
            return False
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
        return True

    for name in (name for name in record["inputs"] if name.startswith("code/")):
        if asked.run_code and restore(name, name.removeprefix("code/")):
            print(f"The archive's own {name} will be run.")
    skipped = {} if asked.run_code else _needing_code(config)
    for kind in _KINDS:
        for entry in config[kind]:
            if not all(restore(name, name) for name in input_files({kind: [entry]})):
                skipped[kind, entry["name"]] = _ABSENT
    kept = {kind: [e for e in config[kind] if (kind, e["name"]) not in skipped] for kind in _KINDS}
    return with_files(config | kept, lambda name, _: name), skipped


def _needing_code(config: Config) -> Skipped:
    needs = {each["name"]: dict.fromkeys(untrusted(each)) for each in config["experiments"]}
    return {
        ("experiments", name): f"it needs {listed(own)}. If you trust its author, give --run-code."
        for name, own in needs.items()
        if own
    }


def _snakemake(folder: Path, cores: str, targets: list[str]) -> None:
    command = [sys.executable, "-P", "-m", "snakemake", *targets]
    command += ["--snakefile", str(HOME / "Snakefile")]
    command += ["--configfile", _CONFIG, "--cores", cores, "--quiet", "rules", "host", "reason"]
    command += ["--keep-going", "--rerun-incomplete", "--nolock"]
    subprocess.run(command, cwd=folder, stdout=sys.stderr.fileno(), check=False)


def _tell(found: Comparison, skipped: Skipped, record: dict[str, Any]) -> None:
    print(
        f"Compared {found.numbers:,} numbers; {found.identical:,} are identical. The largest "
        f"relative difference is {found.largest:.2g}, and the tolerance {found.tolerance:g}."
    )
    for name, own in found.differences.items():
        print(*(f"  {difference}" for difference in own[:_SHOWN]), sep="\n")
        if len(own) > _SHOWN:
            print(f"  {name}: and {len(own) - _SHOWN:,} more")
    for (kind, name), why in skipped.items():
        print(f"{_KINDS[kind]} {name} was not checked: {why}")
    if not found.strict:
        version = record["packages"]["smalln"]
        commit = record["commit"]
        print(
            f"Only results/ was compared, because the method has changed since smalln {version}, "
            "so that a difference need not be a fault of the archive. For an exact check, install "
            f"smalln {version}{f' (commit {commit})' if commit else ''} and its requirements.txt."
        )
    count = sum(map(len, found.differences.values()))
    if count:
        files = len(found.differences)
        print(f"NOT THE SAME: {count:,} differ, in {files:,} file{'s' if files > 1 else ''}.")
    elif skipped:
        print(f"NOT ALL CHECKED: {len(skipped):,} skipped. The others came out the same.")
    else:
        print("Every number came out the same.")
