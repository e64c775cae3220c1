"""The files that a command writes, and the checks that keep it from replacing a user's work."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

lazy from platformdirs import user_state_path

from smalln.digests import DigestStore
from smalln.errors import OptionError
from smalln.files import encode_content, write_whole
lazy from smalln.display.table_files import writer_for
lazy from smalln.display.tables import Tabulation


class OutputFiles:
    """The outputs of one command. They are checked at once, and again before each is written.

    Parameters
    ----------
    paths
        Each output's path, by its option.
    inputs
        The paths of the command's inputs. No output may be one, even with `force`.
    force
        Whether to replace a file that smalln did not write, or that has changed since.
    source
        A digest that identifies the inputs.
    defaults
        The options whose path is a default name. Such a file is replaced only for the same
        `source`.
    """

    def __init__(
        self,
        paths: Mapping[str, Path],
        inputs: Iterable[str],
        force: bool,
        source: str = "",
        defaults: Iterable[str] = (),
    ) -> None:
        self.paths = dict(paths)
        self._force = force
        self._source = source
        self._defaults = set(defaults)
        self._store = DigestStore(user_state_path("smalln", appauthor=False) / "digests")
        if "tables" in paths:
            writer_for(paths["tables"])
        used_paths = [Path(path).resolve() for path in inputs]
        for option, path in paths.items():
            _check_writable(option, path, used_paths)
            self._check_replaceable(option)
            used_paths.append(path.resolve())

    def write(self, option: str, content: str | bytes) -> None:
        """Write `content` to the path of `option`, and record its digest."""
        self._check_replaceable(option)  # the file may have been edited during the analysis
        data = encode_content(content)
        self._store.record(self.paths[option], data, self._source)
        write_whole(self.paths[option], data)

    def write_tables(self, tables: Iterable[Tabulation]) -> None:
        """Write `tables` in the format that the path of the option `tables` has."""
        self.write("tables", writer_for(self.paths["tables"])(tables))

    def _check_replaceable(self, option: str) -> None:
        path = self.paths[option]
        if self._force or not path.exists() or not path.stat().st_size:
            return
        source = self._store.get_source(path)
        if source is None and self._store.is_modified(path):
            cause = "which has changed since smalln wrote it"
        elif source is None:
            cause = "which smalln has no record of writing"
        elif option in self._defaults and source != self._source:
            cause = "which was made from another input"
        else:
            return
        raise OptionError(
            f"The {option} would replace {str(path)!r}, {cause}. Name another file with "
            f"`{option}`, or give `force`."
        )


def hash_source(*parts: object) -> str:
    """Return a digest of the `parts`, for the `source` of `OutputFiles`."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _check_writable(option: str, given_path: Path, used_paths: list[Path]) -> None:
    path = given_path.resolve()
    name = repr(str(given_path))
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise OptionError(f"`{option}` needs a file in a folder that exists, got {name}.")
    if any(_is_same_file(path, other) for other in used_paths):
        raise OptionError(
            f"`{option}` names {name}, which is in use as an input or another output, and would be "
            "overwritten."
        )
    if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise OptionError(f"`{option}` names {name}, which you may not write.")


def _is_same_file(path: Path, other: Path) -> bool:
    return path == other or (path.exists() and other.exists() and path.samefile(other))
