"""Write the report without the data sets that failed: rescue.py SNAKEFILE NAME... < CONFIG

It is a run of its own, so Snakemake records it as such, and a later run replaces its report.
"""

import os
import subprocess
import sys
import tempfile

snakefile, *failed = sys.argv[1:]
with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
    file.write(sys.stdin.read())
    file.flush()
    command = [sys.executable, "-m", "snakemake", "reports/index.html", "--snakefile", snakefile]
    command += ["--configfile", file.name, "--cores", "1", "--nolock", "--no-hooks"]
    command += ["--profile", "none", "--quiet", "all"]
    status = subprocess.call(command, env=os.environ | {"SMALLN_FAILED": " ".join(failed)})
print(f"Failed, with the cause above: data set {', '.join(failed)}.", file=sys.stderr)
if status == 0:
    print("reports/index.html holds everything else.", file=sys.stderr)
