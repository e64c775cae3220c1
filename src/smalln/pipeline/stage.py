"""What a rule's script is told, and the stamp that makes Snakemake see when that changes."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from smalln.pipeline.fingerprint import fingerprint


@dataclass(frozen=True)
class Call:
    """One job's settings, and all else that its results depend on beside its inputs.

    Attributes
    ----------
    about : It opens an error message.
    modules : Those of smalln that the script imports only as it runs.
    files, versions : The user's files that it reads, and the packages that their code uses.
    """

    about: str
    settings: dict[str, Any] = field(default_factory=dict)
    modules: Sequence[str] = ()
    files: Sequence[str] = ()
    versions: dict[str, str] = field(default_factory=dict)


class Stage:
    """A script, with the `call` for each job's wildcards.

    A job's stamp is a small input file that holds a digest of its settings, code and data. It is
    written while Snakemake plans, and only if it differs, so a change is seen even under
    `--rerun-triggers mtime`. The script gets its settings by `params`, which no other run changes.
    """

    def __init__(
        self,
        script: Path,
        call: Callable[[Any], Call],
        stamps: Path,
        checksum: Callable[[str], str],
        writes: bool,
    ) -> None:
        self._script = script
        self._call = call
        self._stamps = stamps / script.stem
        self._checksum = checksum
        self._writes = writes
        self._texts = dict[str, str]()

    def settings(self, wildcards: Any) -> str:
        name = _name(wildcards)
        if name not in self._texts:
            call = self._call(wildcards)
            sources = [
                fingerprint(self._script, *call.modules),
                call.versions,
                *map(self._checksum, call.files),
            ]
            told = {"about": call.about, "settings": call.settings, "sources": _digest(sources)}
            self._texts[name] = json.dumps(told)
        return self._texts[name]

    def stamp_path(self, wildcards: Any) -> str:
        """In a folder of its own, since Snakemake lists each folder only once."""
        path = self._stamps / _name(wildcards) / "stamp"
        digest = _digest(self.settings(wildcards))
        if not path.exists() or (self._writes and path.read_text() != digest):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(digest)
        return str(path)

    def command(self, *arguments: str) -> str:
        """For `shell:`. A `script:` would rerun whenever its file is touched or installed again."""
        start = f'"$SMALLN_PYTHON" -S "$SMALLN_SCRIPTS"/launch.py {self._script.name}'
        end = "--threads {threads} <<< {params.settings:q} 2>&1 | tee {log:q}"
        return " ".join([start, *arguments, end])


def _name(wildcards: Any) -> str:
    return "+".join(wildcards)


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
