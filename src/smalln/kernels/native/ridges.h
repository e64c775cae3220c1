// Solve (S + lambda I) w = b for many lambdas. S is reduced once to a tridiagonal matrix, by
// Householder's reflections. Each vector lane holds another system.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "simd.h"

// S = R'R, where R is the upper triangle of a root, with its columns times `scales`.
struct RidgeSystems {
  const double* roots;   // (count, rank, dim)
  const double* scales;  // (dim)
  const double* sides;   // (count, dim)
  const double* ridges;
  int64_t count, rank, dim, ridge_count;
  double* solutions;  // (count, ridge_count, dim)
  double* traces;     // (count)
};

// Rows of a root, and lambdas, are taken this many at a time, to stay in registers.
constexpr int BUNCH = 4;

// One system in each lane, and the room to solve them.
template <int Bits>
struct Reduction {
  typedef typename Lanes<double, Bits>::type V;
  static constexpr int lanes = Bits / 64;
  const RidgeSystems& given;
  const int64_t n;
  std::vector<double> memory;
  V *lower, *b, *betas, *beside, *w, *ratios;
  int64_t system[lanes];

  explicit Reduction(const RidgeSystems& systems) : given(systems), n(systems.dim) {
    memory.resize((n * (n + 1) / 2 + (3 + 2 * BUNCH) * n + 1) * lanes);
    lower = (V*)((uintptr_t(memory.data()) + sizeof(V) - 1) / sizeof(V) * sizeof(V));
    b = row(n), betas = b + n, beside = betas + n, w = beside + n, ratios = w + BUNCH * n;
  }
  ALWAYS_INLINE V* row(int64_t i) const { return lower + i * (i + 1) / 2; }

  // Fill S and b with the systems from `first` on.
  ALWAYS_INLINE void load(int64_t first) {
    V* const part = w;
    for (int lane = 0; lane < lanes; lane++) system[lane] = std::min(first + lane, given.count - 1);
    std::fill((double*)lower, (double*)b, 0.0);
    for (int64_t top = 0; top < given.rank; top += BUNCH) {
      std::fill((double*)part, (double*)(part + BUNCH * n), 0.0);
      for (int64_t r = top; r < std::min(top + BUNCH, given.rank); r++)
        for (int lane = 0; lane < lanes; lane++) {
          const double *root = given.roots + (system[lane] * given.rank + r) * n,
                       *scales = given.scales;
          for (int64_t i = r, end = n; i < end; i++)
            ((double*)part)[(i * BUNCH + r - top) * lanes + lane] = root[i] * scales[i];
        }
      for (int64_t i = top; i < n; i++) {
        V *const sums = row(i), own[BUNCH];
        for (int c = 0; c < BUNCH; c++) own[c] = part[i * BUNCH + c];
        for (int64_t j = top; j <= i; j++) {
          V sum = sums[j];
          for (int c = 0; c < BUNCH; c++) sum += own[c] * part[j * BUNCH + c];
          sums[j] = sum;
        }
      }
    }
    for (int lane = 0; lane < lanes; lane++) {
      double trace = 0;
      for (int64_t i = 0; i < n; i++) {
        trace += row(i)[i][lane];
        b[i][lane] = given.sides[system[lane] * n + i];
      }
      given.traces[system[lane]] = trace;
    }
  }

  // Apply reflection m to `block`, which is (n, Width).
  template <int Width>
  ALWAYS_INLINE void reflect(int64_t m, V* block) const {
    const V* const v = row(m);
    V sums[Width] = {};
    for (int64_t i = 0; i < m; i++)
      for (int c = 0; c < Width; c++) sums[c] += v[i] * block[i * Width + c];
    for (int c = 0; c < Width; c++) sums[c] *= betas[m];
    for (int64_t i = 0; i < m; i++) {
      const V factor = v[i];
      for (int c = 0; c < Width; c++) block[i * Width + c] -= factor * sums[c];
    }
  }

  // Row m, left of the diagonal, becomes the vector of the reflection that clears it.
  ALWAYS_INLINE void clear(int64_t m) {
    V *const v = row(m), *const p = w, square = {}, product = {};
    for (int64_t i = 0; i < m; i++) square += v[i] * v[i];
    for (int lane = 0; lane < lanes; lane++)
      beside[m][lane] = -std::copysign(std::sqrt(square[lane]), v[m - 1][lane]);
    const V half = square - beside[m] * v[m - 1];
    const V beta = betas[m] = half > 1e-280 ? 1 / half : V{};
    v[m - 1] -= beside[m];
    if (m % 2) p[0] = lower[0] * v[0];
    for (int64_t i = m % 2; i < m; i += 2) {  // p = S v, from two rows at a time
      const V *const upper = row(i), *const under = row(i + 1), first = v[i], second = v[i + 1];
      V sum = upper[i] * first + under[i] * second, next = under[i] * first + under[i + 1] * second;
      for (int64_t j = 0; j < i; j++) {
        sum += upper[j] * v[j];
        next += under[j] * v[j];
        p[j] = p[j] + upper[j] * first + under[j] * second;
      }
      p[i] = sum, p[i + 1] = next;
    }
    for (int64_t i = 0; i < m; i++) product += p[i] * v[i];
    for (int64_t i = 0; i < m; i++) p[i] = beta * (p[i] - 0.5 * beta * product * v[i]);
    for (int64_t i = 0; i < m; i++) {
      V *const values = row(i), of_p = v[i], of_v = p[i];
      for (int64_t j = 0; j <= i; j++) values[j] = values[j] - of_p * p[j] - of_v * v[j];
    }
    reflect<1>(m, b);
  }

  // Solve for the lambdas from `first` on.
  ALWAYS_INLINE void solve(int64_t first) {
    const int64_t count = std::min<int64_t>(BUNCH, given.ridge_count - first);
    for (int64_t i = 0, at = 0; i < n; i++)
      for (int64_t c = 0; c < BUNCH; c++, at++) {
        V pivot = row(i)[i] + given.ridges[first + std::min(c, count - 1)], side = b[i];
        if (i) pivot -= beside[i] * ratios[at - BUNCH], side -= beside[i] * w[at - BUNCH];
        const V inverse = 1 / pivot;
        w[at] = side * inverse;
        if (i + 1 < n) ratios[at] = beside[i + 1] * inverse;
      }
    for (int64_t at = (n - 1) * BUNCH - 1; at >= 0; at--) w[at] -= ratios[at] * w[at + BUNCH];
    for (int64_t m = 1; m < n; m++) reflect<BUNCH>(m, w);
    for (int lane = 0; lane < lanes; lane++) {
      double* out = given.solutions + (system[lane] * given.ridge_count + first) * n;
      for (int64_t c = 0; c < count; c++)
        for (int64_t i = 0; i < n; i++) *out++ = w[i * BUNCH + c][lane];
    }
  }
};

template <int Bits>
ALWAYS_INLINE void solve_ridges_at(const RidgeSystems* given) {
  Reduction<Bits> systems(*given);
  for (int64_t first = 0; first < given->count; first += systems.lanes) {
    systems.load(first);
    for (int64_t m = given->dim - 1; m >= 1; m--) systems.clear(m);
    for (int64_t ridge = 0; ridge < given->ridge_count; ridge += BUNCH) systems.solve(ridge);
  }
}
DISPATCH(solve_ridges)
