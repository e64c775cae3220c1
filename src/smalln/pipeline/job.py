"""A rule's script gets `--name PATH ...` for its files, and its settings on standard input."""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from smalln.digests import DigestStore
from smalln.errors import InputError
from smalln.files import remove_partial_files
from smalln.kernels.budget import BudgetExceededError
from smalln.pipeline.files import load, save
from smalln.pipeline.layout import DIGESTS
from smalln.remarks import in_private_only


class Job:
    def __init__(self, arguments: list[str], settings: dict[str, Any]) -> None:
        self.settings = settings
        self.paths = defaultdict[str, list[str]](list)
        name = ""
        for word in filter(None, arguments):
            if word.startswith("--"):
                name = word[2:]
            else:
                self.paths[name].append(word)
        self.threads = int(self.paths.pop("threads")[0])

    def read(self, name: str) -> Any:
        """None for an input that this job does not have."""
        return load(self.paths[name]) if self.paths[name] else None

    def read_each(self, *names: str, folders: int = 0) -> dict[str, Any]:
        """By the files' names, with so many `folders` before them. Blocks are joined."""
        found = defaultdict[str, list[str]](list)
        for path in (path for name in names for path in self.paths[name]):
            *above, file = Path(path).parts
            found["/".join([*above[len(above) - folders :], file.partition(".")[0]])].append(path)
        return {key: load(paths) for key, paths in found.items()}

    def write(self, **results: Any) -> None:
        for name, result in results.items():
            remove_partial_files(Path(self.paths[name][0]))  # Snakemake's lock keeps out others
            save(result, self.paths[name][0], DigestStore(Path(DIGESTS)))

    def log(self, remarks: Iterable[str]) -> None:
        for remark in in_private_only(remarks):
            print(remark)

    def located(self, path: str) -> str:
        """Where a file that the config names is for this job: perhaps a copy from storage."""
        given = [each for paths in self.paths.values() for each in paths]
        ending = "/" + Path(path).as_posix().lstrip("/")
        return path if path in given else next((p for p in given if p.endswith(ending)), path)

    def with_files(self, settings: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
        """Those of the `keys` that are text name files."""
        own = {key: settings[key] for key in keys if isinstance(settings.get(key), str)}
        return {**settings, **{key: self.located(path) for key, path in own.items()}}


@contextmanager
def this_job() -> Iterator[Job]:
    """If the job's input or the disk is at fault, it exits with no traceback."""
    told = json.load(sys.stdin)
    try:
        with threadpool_limits(1):  # the last bits of BLAS results change with its threads
            yield Job(sys.argv[1:], told["settings"])
    except (InputError, OSError) as error:
        raise SystemExit(f"Error in {told['about']}: {error}") from None
    except MemoryError:
        raise SystemExit(f"Error in {told['about']}: There is not enough memory.") from None
    except BudgetExceededError as error:
        raise SystemExit(f"Error in {told['about']}: {error.diagnosis}") from None


def named(function: str) -> Any:
    """The function "module:name"."""
    module, _, name = function.partition(":")
    return getattr(__import__(module, fromlist=[name]), name)
