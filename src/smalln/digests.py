"""Digests of written outputs, by which an unchanged output is told from one that a user edited."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

_RETENTION_SECONDS = 3600  # of a superseded digest, whose writer may still be running


def compute_file_digest(path: Path) -> str:
    """Return the SHA-256 of the file at `path`."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class DigestStore:
    """A `directory` with one small file for each output's path and content. It holds only hashes.

    Each content has its own file, so concurrent writers of one output need no lock.
    """

    def __init__(self, directory: Path) -> None:
        self._directory = directory

    def record(self, path: Path, content: bytes, source: str = "") -> None:
        """Record that `content`, made from the inputs with digest `source`, is written to `path`.

        A failure is ignored, since it only makes the output count as not written by smalln.
        """
        entries = self._get_entry_directory(path)
        with suppress(OSError):
            entries.mkdir(parents=True, exist_ok=True, mode=0o700)
            current = compute_file_digest(path) if path.is_file() else None
            for entry in entries.iterdir():
                is_expired = time.time() - entry.stat().st_mtime > _RETENTION_SECONDS
                if is_expired and entry.name != current:
                    entry.unlink(missing_ok=True)
            (entries / hashlib.sha256(content).hexdigest()).write_text(source)

    def get_source(self, path: Path) -> str | None:
        """Return the `source` of the file at `path`, or None if its content is not recorded."""
        try:
            return (self._get_entry_directory(path) / compute_file_digest(path)).read_text()
        except OSError:
            return None

    def is_modified(self, path: Path) -> bool:
        """Return whether `path` was recorded, and now holds a content that was not."""
        is_recorded = path.is_file() and self._get_entry_directory(path).is_dir()
        return is_recorded and self.get_source(path) is None

    def _get_entry_directory(self, path: Path) -> Path:
        return self._directory / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()
