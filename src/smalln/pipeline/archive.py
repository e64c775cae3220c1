"""One file for a journal or a data repository: the report, its results and its provenance."""

import hashlib
import io
import json
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from smalln.pipeline.layout import CHECKSUMS, PROVENANCE, REPORT

_README = f"""\
Open {REPORT} in a browser.

results/ holds its numbers, and {PROVENANCE} what they were made from.

To compute them again and compare, install smalln and the versions in requirements.txt, and run:

    smalln verify THIS.zip

If the archive lacks a table that was used, add --data FOLDER, with a folder that holds it.
Experiments that need the author's own code are skipped, unless you add --run-code.
"""


def packed(files: Mapping[str, str]) -> bytes:
    """`files` gives the path of each member. Members have no date and no owner."""
    members = {name: Path(path).read_bytes() for name, path in files.items()}
    record = json.loads(members[PROVENANCE])
    pins = [f"{name}=={pin}" for name, pin in record["packages"].items() if name != "smalln"]
    source = f"smalln {record['packages']['smalln']}, commit {record['commit'] or 'not known'}"
    members["requirements.txt"] = "\n".join(
        [f"# Python {record['python']}; {source}", *pins, ""]
    ).encode()
    members["README.txt"] = _README.encode()
    sums = (f"{hashlib.sha256(members[name]).hexdigest()}  {name}\n" for name in sorted(members))
    members[CHECKSUMS] = "".join(sums).encode()
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(members):
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, members[name], ZIP_DEFLATED)
    return buffer.getvalue()
