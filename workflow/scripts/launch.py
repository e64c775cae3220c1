"""Run a script of this folder: launch.py SCRIPT ARGUMENT...

If Snakemake has started a process with the libraries imported, the script runs in a fork of that.
"""

import json
import os
import socket
import sys
from pathlib import Path

arguments = [str(Path(__file__).with_name(sys.argv[1])), *sys.argv[2:]]
with socket.socket(socket.AF_UNIX) as warm:
    try:
        warm.connect(os.environ["SMALLN_SOCKET"])
        ready = warm.recv(1)
    except KeyError, OSError:
        ready = b""
    if ready:
        socket.send_fds(warm, [b"\n"], [0, 1, 2])
        warm.sendall(json.dumps([arguments, str(Path.cwd()), dict(os.environ)]).encode() + b"\n")
        sys.exit(int(warm.makefile().readline() or 1))
os.execv(sys.executable, [sys.executable, "-P", *arguments])
