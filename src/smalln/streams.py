"""Random streams named by what they are for."""

import hashlib
import json

import numpy as np


def stream(seed: int, *name: str | int) -> np.random.Generator:
    """The stream for a root seed and a name such as (study, the cell's parameters, block).

    Nothing else goes into it, so a number stays the same when cells or cores are added.
    """
    digest = hashlib.sha256(json.dumps([seed, *name]).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest, "little"))
