// Logistic regression by Newton's method, on one small sample after another. Each vector lane holds
// another row.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "simd.h"

struct LogisticSamples {
  const float* X;         // (count, width, rows); the first column holds ones
  const double* y;        // (count, rows)
  const double* weights;  // (rows)
  const double* start;    // (width)
  int64_t count, width, rows;
  bool ridge;
  double* terms;    // (count, width)
  uint8_t* moving;  // (count); whether the steps ran out first
};

constexpr int NEWTON_STEPS = 25;
constexpr double LONGEST_STEP = 3;
constexpr double SETTLED = 1e-3;  // it leaves an error of about its square
constexpr double LEAST_CURVATURE = 1e-10;
constexpr double LEAST_PENALTY = 1e-3, MOST_PENALTY = 1e6;
constexpr int TILE = 3;  // of the curvature matrix, to stay in registers

template <int Bits>
struct NewtonFit {
  typedef typename Lanes<double, Bits>::type V;
  typedef typename Lanes<int64_t, Bits>::type Whole;
  static constexpr int lanes = Bits / 64;
  const LogisticSamples& given;
  const int64_t width, blocks;
  std::vector<double> memory, matrix, slopes, unit;
  V *X, *weighted, *y, *weights, *misses;

  explicit NewtonFit(const LogisticSamples& samples)
      : given(samples), width(samples.width), blocks((samples.rows + lanes - 1) / lanes),
        memory(((2 * width + 3) * blocks + 1) * lanes), matrix(width * width), slopes(width),
        unit(width) {
    X = (V*)((uintptr_t(memory.data()) + Bits / 8 - 1) / (Bits / 8) * (Bits / 8));
    weighted = X + width * blocks;
    y = weighted + width * blocks;
    weights = y + blocks;
    misses = weights + blocks;
    std::copy_n(given.weights, given.rows, (double*)weights);  // the spare lanes keep no weight
  }

  ALWAYS_INLINE void load(int64_t sample) {
    const int64_t rows = given.rows;
    for (int64_t j = 0; j < width; j++) {
      const float* column = given.X + (sample * width + j) * rows;
      double* own = (double*)(X + j * blocks);
      for (int64_t i = 0; i < rows; i++) own[i] = column[i];
    }
    std::copy_n(given.y + sample * rows, rows, (double*)y);
  }

  // Log odds become risks. The exponential is a power of two, times a Taylor series for the rest.
  static ALWAYS_INLINE void to_risks(V& odds) {
    const V most = V{} + 700, rounder = V{} + 0x1.8p52;
    const V x = odds > most ? -most : odds < -most ? most : -odds;
    const V shifted = x * 1.4426950408889634 + rounder;
    const V rest = x - (shifted - rounder) * 0.6931471805599453;
    V series = V{} + 1;
    for (int k = 11; k >= 1; k--) series = 1 + series * rest * (1.0 / k);
    odds = 1 / (1 + (V)((Whole)series + ((Whole)shifted << 52)));
  }

  static ALWAYS_INLINE double total(const V& parts) {
    double sum = 0;
    for (int lane = 0; lane < lanes; lane++) sum += parts[lane];
    return sum;
  }

  // The log likelihood's slopes, and the lower triangle of its curvature.
  ALWAYS_INLINE void derive(const double* terms) {
    for (int64_t b = 0; b < blocks; b++) {
      V risks = {};
      for (int64_t j = 0; j < width; j++) risks += terms[j] * X[j * blocks + b];
      to_risks(risks);
      misses[b] = weights[b] * (y[b] - risks);
      weighted[b] = weights[b] * risks * (1 - risks);
    }
    for (int64_t j = 0; j < width; j++) {
      V sum = {};
      for (int64_t b = 0; b < blocks; b++) {
        sum += misses[b] * X[j * blocks + b];
        weighted[j * blocks + b] = weighted[b] * X[j * blocks + b];
      }
      slopes[j] = total(sum);
    }
    for (int64_t top = 0; top < width; top += TILE)
      for (int64_t left = 0; left <= top; left += TILE) add_tile(top, left);
  }

  ALWAYS_INLINE void add_tile(int64_t top, int64_t left) {
    const V *down[TILE], *across[TILE];
    for (int k = 0; k < TILE; k++) {
      down[k] = weighted + std::min(top + k, width - 1) * blocks;
      across[k] = X + std::min(left + k, width - 1) * blocks;
    }
    V sums[TILE][TILE] = {};
    for (int64_t b = 0; b < blocks; b++)
      for (int r = 0; r < TILE; r++)
        for (int c = 0; c < TILE; c++) sums[r][c] += down[r][b] * across[c][b];
    for (int r = 0; r < TILE; r++)
      for (int c = 0; c < TILE; c++)
        if (top + r < width && left + c < width)
          matrix[(top + r) * width + left + c] = total(sums[r][c]);
  }

  // The matrix becomes its Cholesky factor.
  ALWAYS_INLINE void factorise(double penalty) {
    for (int64_t i = 0; i < width; i++) {
      double* const row = &matrix[i * width];
      row[i] += LEAST_CURVATURE + (i ? penalty : 0);
      for (int64_t j = 0; j <= i; j++) {
        const double* const above = &matrix[j * width];
        double rest = row[j];
        for (int64_t k = 0; k < j; k++) rest -= row[k] * above[k];
        row[j] = j < i ? rest / above[j] : std::sqrt(std::max(rest, LEAST_CURVATURE));
      }
    }
  }

  // Solve with the factor, for a side that is zero before `first`. Returns the squared length.
  ALWAYS_INLINE double forwards(double* side, int64_t first) const {
    double square = 0;
    for (int64_t i = first; i < width; i++) {
      double rest = side[i];
      for (int64_t k = first; k < i; k++) rest -= matrix[i * width + k] * side[k];
      side[i] = rest / matrix[i * width + i];
      square += side[i] * side[i];
    }
    return square;
  }

  // Solve with its transpose. Returns the squared length.
  ALWAYS_INLINE double backwards(double* side) const {
    double square = 0;
    for (int64_t i = width - 1; i >= 0; i--) {
      side[i] /= matrix[i * width + i];
      for (int64_t k = 0; k < i; k++) side[k] -= matrix[i * width + k] * side[i];
      square += side[i] * side[i];
    }
    return square;
  }

  // The degrees of freedom that the penalised terms keep.
  ALWAYS_INLINE double degrees(double penalty) {
    double kept = width - 1;
    for (int64_t j = 1; j < width; j++) {
      std::fill(unit.begin(), unit.end(), 0.0);
      unit[j] = 1;
      kept -= penalty * forwards(unit.data(), j);
    }
    return kept;
  }

  ALWAYS_INLINE double penalised_square(const double* terms) const {
    double square = 0;
    for (int64_t j = 1; j < width; j++) square += terms[j] * terms[j];
    return square;
  }

  // Returns whether it was still moving at the last step.
  ALWAYS_INLINE bool fit(double* terms) {
    std::copy_n(given.start, width, terms);
    double penalty = given.ridge ? (width - 1) / std::max(penalised_square(terms), 1e-6) : 0;
    for (int step = 0; step < NEWTON_STEPS; step++) {
      derive(terms);
      for (int64_t j = 1; j < width; j++) slopes[j] -= penalty * terms[j];
      factorise(penalty);
      forwards(slopes.data(), 0);
      const double length = std::sqrt(backwards(slopes.data()));
      const double share = 1 / std::max(length / LONGEST_STEP, 1.0);
      for (int64_t j = 0; j < width; j++) terms[j] += share * slopes[j];
      bool moving = length > SETTLED;
      if (given.ridge) {  // Schall's (1991) iteration
        const double ratio = degrees(penalty) / std::max(penalised_square(terms), 1e-300);
        const double better = std::clamp(ratio, LEAST_PENALTY, MOST_PENALTY);
        moving |= std::fabs(std::log(better / penalty)) > 0.01;
        penalty = better;
      }
      if (!moving) return false;
    }
    return true;
  }
};

template <int Bits>
ALWAYS_INLINE void fit_samples_at(const LogisticSamples* given) {
  NewtonFit<Bits> newton(*given);
  for (int64_t sample = 0; sample < given->count; sample++) {
    newton.load(sample);
    given->moving[sample] = newton.fit(given->terms + sample * given->width);
  }
}
DISPATCH(fit_samples)
