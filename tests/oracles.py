"""Slow, obvious answers that share no code and no method with the kernels."""

from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np


def _dependency(vectors):
    """The coefficients of the only linear dependency among the vectors, or None."""
    rows, pivots = [list(row) for row in zip(*vectors, strict=True)], []
    for column in range(len(vectors)):
        top = len(pivots)
        found = next((i for i in range(top, len(rows)) if rows[i][column]), None)
        if found is None:
            continue
        rows[top], rows[found] = rows[found], rows[top]
        rows[top] = [value / rows[top][column] for value in rows[top]]
        for i, row in enumerate(rows):
            if i != top and row[column]:
                rows[i] = [a - row[column] * b for a, b in zip(row, rows[top], strict=True)]
        pivots.append(column)
    if pivots != list(range(len(vectors) - 1)):
        return None
    return [-rows[i][-1] for i in pivots] + [1]


def linear_labelings(X):
    """Every labeling that an affine rule realises, as bit masks.

    By Gordan's theorem these are the labelings that match the signs of no minimal dependency.
    """
    lifted = [[Fraction(1), *map(Fraction, row)] for row in np.asarray(X, dtype=float).tolist()]
    masks, circuits = np.arange(2 ** len(lifted)), []
    for size in range(2, len(lifted[0]) + 2):
        for rows in combinations(range(len(lifted)), size):
            support = sum(1 << i for i in rows)
            if any(circuit & support == circuit for circuit in circuits):
                continue
            if shares := _dependency([lifted[i] for i in rows]):
                circuits.append(support)
                plus = sum(1 << i for i, share in zip(rows, shares, strict=True) if share > 0)
                masks = masks[(masks & support != plus) & (masks & support != support ^ plus)]
    return masks


def tree_labelings(X, leaves, depth=99):
    """Every labeling that a tree realises, as bit masks, by trying every cut at every node."""
    X = np.asarray(X, dtype=float)

    @cache
    def grow(rows, leaves, depth):
        found = {0, sum(1 << i for i in rows)}
        for column in X.T if depth else []:
            for value in sorted({column[i] for i in rows})[1:]:
                left = tuple(i for i in rows if column[i] < value)
                right = tuple(i for i in rows if column[i] >= value)
                for share in range(1, leaves):
                    sides = grow(left, share, depth - 1), grow(right, leaves - share, depth - 1)
                    found |= {a | b for a in sides[0] for b in sides[1]}
        return found

    return np.array(sorted(grow(tuple(range(len(X))), leaves, min(depth, leaves - 1))))


def fewest_errors(labelings, y):
    mask = sum(1 << i for i, label in enumerate(y) if label)
    return int(np.bitwise_count(labelings ^ mask).min())


def tree_errors(X, y, leaves, depth=99):
    """The best tree's errors by plain recursion, for more rows than labelings can be listed for."""

    def as_set(flags):
        return sum(1 << int(row) for row in np.flatnonzero(flags))

    classes = [as_set(y == label) for label in np.unique(y)]
    cuts = [as_set(column < value) for column in X.T for value in np.unique(column)[1:]]

    @cache
    def fewest(rows, leaves, depth):
        best = rows.bit_count() - max((rows & members).bit_count() for members in classes)
        most = 2 ** (depth - 1)
        for left in {rows & cut for cut in cuts} - {0, rows} if depth and best else []:
            for share in range(max(1, leaves - most), min(leaves - 1, most) + 1):
                errors = fewest(left, share, depth - 1)
                best = min(best, errors + fewest(rows ^ left, leaves - share, depth - 1))
        return best

    return fewest(2 ** len(y) - 1, leaves, depth)


def plane_errors(X, y):
    """The best affine rule's errors for points in general position: try every spanned plane."""
    rows, dim = X.shape
    lifted = np.column_stack([np.ones(rows), X])
    subsets = np.array(list(combinations(range(rows), dim)))
    normals = np.linalg.svd(lifted[subsets])[2][:, -1]
    wrong = (normals @ lifted.T > 0) != y
    np.put_along_axis(wrong, subsets, False, axis=1)
    errors = wrong.sum(axis=1)
    return int(np.minimum(errors, rows - dim - errors).min())


def _neighbourhoods(X, y, X_test, y_test):
    """For each query: its class, and the voters' exact squared distances and classes."""
    train = [list(map(Fraction, row)) for row in X.tolist()]
    asked = train if X_test is None else [list(map(Fraction, row)) for row in X_test.tolist()]
    for i, (query, truth) in enumerate(zip(asked, y if X_test is None else y_test, strict=True)):
        yield (
            truth,
            [
                (sum((a - b) ** 2 for a, b in zip(query, row, strict=True)), y[j])
                for j, row in enumerate(train)
                if X_test is not None or j != i
            ],
        )


def _loss(lead, truth):
    return 0.5 if lead == 0 else float((lead > 0) != truth)


def knn_error(X, y, k, X_test=None, y_test=None):
    losses = []
    for truth, voters in _neighbourhoods(X, y, X_test, y_test):
        kth = sorted(distance for distance, _ in voters)[k - 1]
        nearer = [2 * int(label) - 1 for distance, label in voters if distance < kth]
        tied = [2 * int(label) - 1 for distance, label in voters if distance == kth]
        losses.append(_loss(sum(nearer) + Fraction(k - len(nearer), len(tied)) * sum(tied), truth))
    return np.mean(losses)


def parzen_error(X, y, smoothing, X_test=None, y_test=None, priors=None):
    """In 40-digit decimals, whose exponents do not underflow."""
    priors = priors or [Decimal(int((y == c).sum())) / len(y) for c in (0, 1)]
    losses = []
    with localcontext(prec=40, Emin=-(10**17), Emax=10**17):
        for truth, voters in _neighbourhoods(X, y, X_test, y_test):
            scores = []
            for c in (0, 1):
                powers = [-d / (2 * Fraction(smoothing)) for d, label in voters if label == c]
                kernels = [(Decimal(p.numerator) / p.denominator).exp() for p in powers]
                scores.append(Decimal(priors[c]) * sum(kernels) / max(len(kernels), 1))
            level = abs(scores[1] - scores[0]) <= sum(scores) * Decimal("1e-20")
            losses.append(_loss(0 if level else scores[1] - scores[0], truth))
    return np.mean(losses)
