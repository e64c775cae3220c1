"""Writing a file whole or not at all."""

import glob
import os
import secrets
import shutil
from pathlib import Path


def encode_content(content: str | bytes) -> bytes:
    """Return the bytes that `write_whole` writes for `content`."""
    return content.encode(errors="replace") if isinstance(content, str) else content


def write_whole(path: str | Path, content: str | bytes) -> None:
    """A link keeps pointing to its file, and a file that is replaced keeps its permissions."""
    data = encode_content(content)
    target = Path(path).resolve()
    partial = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")  # for this writer
    try:
        with partial.open("xb") as file:
            if target.exists():
                shutil.copymode(target, partial)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise OSError(f"{path} could not be written: {error.strerror}.") from None
    finally:
        if partial.exists():
            partial.unlink()


def remove_partial_files(path: Path) -> None:
    """Delete the temporary files that killed writers of `path` left. No writer may be running."""
    target = path.resolve()
    for partial in target.parent.glob(f".{glob.escape(target.name)}.*partial"):
        partial.unlink(missing_ok=True)
