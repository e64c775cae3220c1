"""Exact linear algebra on doubles, which are integers times a power of two.

An exact rule is a vector of Python integers w; it scores the lifted row z = (1, x) as z.w.
"""

from collections.abc import Iterator
from math import gcd
from operator import mul

import numpy as np
from numpy.typing import NDArray

from smalln.arrays import Floats
from smalln.kernels.budget import Budget
from smalln.kernels.linear import _modular

Integers = NDArray[np.object_]
Vector = tuple[int, ...]


def lift(X: Floats) -> Floats:
    return np.concatenate([np.ones((len(X), 1)), X], axis=1)


def _odd_parts(values: Floats) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Write each value as odd * 2^exponent; zero gets an exponent above every other."""
    fraction, exponent = np.frexp(values)
    digits = np.ldexp(fraction, 53).astype(np.int64)
    zeros = np.bitwise_count((digits & -digits) - 1).astype(np.int64)
    return digits >> zeros, np.where(digits == 0, 1100, exponent - 53 + zeros)


def integers(values: Floats) -> Integers:
    """`values` times the least power of two that makes them all integers."""
    odd, exponent = _odd_parts(values)
    return np.asarray(odd.astype(object) << (exponent - exponent.min()).astype(object))


def rounded(vectors: Integers) -> Floats:
    """Each vector along the last axis as doubles, scaled by a power of two to below 1."""
    flat = vectors.reshape(-1, vectors.shape[-1]).tolist()
    scales = (1 << max(map(abs, vector)).bit_length() for vector in flat)
    result = [[v / scale for v in vector] for vector, scale in zip(flat, scales, strict=True)]
    return np.array(result).reshape(vectors.shape)


def sure_signs(Z: Floats, rules: Integers) -> NDArray[np.int8]:
    """The signs of Z @ rules.T where floating point can tell them, and 0 elsewhere."""
    weights, sizes = rounded(rules).T, np.abs(Z)
    with np.errstate(over="ignore", invalid="ignore", under="ignore"):
        scores = Z @ weights
        # Rounding of the weights and of the sum, then underflow of a weight and of a product.
        bound = sizes @ ((Z.shape[1] + 2) * 2.0**-52 * np.abs(weights) + 2.0**-1020) + 2.0**-1000
        sure = np.isfinite(scores) & (np.abs(scores) > bound)
    return np.asarray(np.where(sure, np.sign(scores), 0).astype(np.int8))


def signs(Z: Floats, rule: Integers) -> NDArray[np.int8]:
    """The exact signs of Z @ rule."""
    result = sure_signs(Z, rule)
    doubtful = np.flatnonzero(result == 0)
    if doubtful.size:
        result[doubtful] = np.sign(integers(Z[doubtful]) @ rule)
    return result


def _minor_bits(Z: Floats) -> float:
    """Hadamard's bound on the bits of any minor, once each column is scaled to integers."""
    bits = np.frexp(np.abs(Z).max(axis=0))[1] - _odd_parts(Z)[1].min(axis=0)
    size = min(Z.shape)
    return float(np.sort(np.maximum(bits, 0))[-size:].sum() + size * np.log2(size) / 2)


def primes_needed(Z: Floats) -> int:
    """How many primes it takes for their product to exceed every minor."""
    return int(_minor_bits(Z) // _modular.PRIME_BITS) + 1


def limbs(Z: Floats) -> NDArray[np.uint64]:
    """|Z| with each column scaled to integers, in as many 64-bit words as a signed minor takes."""
    odd, exponent = _odd_parts(np.abs(Z))
    words = np.arange(int((_minor_bits(Z) + 1) // 64) + 1)
    shifts = (exponent - exponent.min(axis=0))[..., None] - 64 * words
    digits, by = odd.astype(np.uint64)[..., None], np.minimum(np.abs(shifts), 63).astype(np.uint64)
    return np.asarray(np.where(shifts < 0, digits >> by, (digits << by) * (shifts < 64)))


def independent_columns(Z: Floats, budget: Budget, primes: int | None = None) -> list[int]:
    """Columns that span all the others. A column of ones in front is always among them."""
    Z = np.ascontiguousarray(Z)
    columns = _modular.pivot_columns(Z, 0, budget)
    if len(columns) < min(Z.shape):
        for prime in range(1, primes or primes_needed(Z)):
            columns = max(columns, _modular.pivot_columns(Z, prime, budget), key=len)
    return columns


def _primitive(vector: list[int]) -> Vector:
    """The shortest integer multiple whose first nonzero entry is positive; () for zero."""
    divisor = gcd(*vector)
    if divisor == 0:
        return ()
    if next(filter(None, vector)) < 0:
        divisor = -divisor
    return tuple([v // divisor for v in vector])


def _orthogonal_part(basis: list[Vector], products: Vector) -> list[Vector]:
    """A basis of what is orthogonal to a row, given the row's products with `basis`."""
    lead = next(j for j, product in enumerate(products) if product)
    scale, pivot = products[lead], basis[lead]
    return [
        _primitive([scale * v - product * p for v, p in zip(vector, pivot, strict=True)])
        for j, (vector, product) in enumerate(zip(basis, products, strict=True))
        if j != lead
    ]


def _identity(size: int) -> list[Vector]:
    return [tuple(int(i == j) for j in range(size)) for i in range(size)]


def null_space(rows: list[list[int]], most_rank: int | None = None) -> list[Vector]:
    """A basis of the vectors orthogonal to every row. Knowing the rank saves work."""
    size = len(rows[0])
    basis = _identity(size)
    for row in rows:
        if size - len(basis) == most_rank:
            break
        if products := _primitive([sum(map(mul, row, vector, strict=True)) for vector in basis]):
            basis = _orthogonal_part(basis, products)
    return basis


def spanned_planes(
    rows: list[list[int]], budget: Budget, basis: list[Vector] | None = None
) -> Iterator[Vector]:
    """The normal of every hyperplane that some of the rows span; some come more than once."""
    basis = basis or _identity(len(rows[0]))
    if len(basis) == 1:
        yield basis[0]
        return
    budget.spend(400 * len(rows) * len(basis) * len(basis[0]))
    directions = {
        _primitive([sum(map(mul, row, v, strict=True)) for v in basis]): row for row in rows
    }
    directions.pop((), None)
    kept = list(directions.values())
    for place, products in enumerate(directions):
        if place >= len(basis) - 2:
            yield from spanned_planes(kept[:place], budget, _orthogonal_part(basis, products))
