// Distances and kernel sums in single precision, which settle all but the close calls.
#pragma once
#include <algorithm>
#include <cstdint>

#include "simd.h"

// Training rows are stored in panels, each (1 + features, PANEL) with the squared lengths first.
// Queries are taken in groups, so that a panel is used many times while it is in the cache.
constexpr int PANEL = 32;
constexpr int QUERIES = 24;

// out[q * stride + i] = |query q|^2 + |row i|^2 - 2 query q . row i. `queries` is
// (1 + features, QUERIES): the squared lengths, then the coordinates times -2.
template <int Bits>
ALWAYS_INLINE void rough_distances_at(const float* queries, const float* panels, int64_t features,
                                      int64_t slots, int64_t stride, float* out) {
  typedef typename Lanes<float, Bits>::type V;
  constexpr int lanes = Lanes<float, Bits>::count, tall = Bits == 512 ? 12 : 6;
  for (int64_t start = 0; start < slots; start += PANEL, panels += (1 + features) * PANEL)
    for (int q = 0; q < QUERIES; q += tall)
      for (int i = 0; i < PANEL; i += 2 * lanes) {
        const float *rows = panels + i, *asked = queries + q;
        V low[tall], high[tall];
#pragma GCC unroll 12
        for (int a = 0; a < tall; a++) {
          low[a] = *(const V*)rows + asked[a];
          high[a] = *(const V*)(rows + lanes) + asked[a];
        }
        for (int64_t j = 0; j < features; j++) {
          rows += PANEL, asked += QUERIES;
          const V first = *(const V*)rows, second = *(const V*)(rows + lanes);
#pragma GCC unroll 12
          for (int a = 0; a < tall; a++) {
            low[a] += first * asked[a];
            high[a] += second * asked[a];
          }
        }
#pragma GCC unroll 12
        for (int a = 0; a < tall; a++) {
          *(V*)(out + (q + a) * stride + start + i) = low[a];
          *(V*)(out + (q + a) * stride + start + i + lanes) = high[a];
        }
      }
}
DISPATCH(rough_distances)

// least[g] = the least of values[g], values[g + groups], ...; both counts are multiples of PANEL.
template <int Bits>
ALWAYS_INLINE void group_minima_at(const float* values, int64_t count, int64_t groups,
                                   float* least) {
  typedef typename Lanes<float, Bits>::type V;
  constexpr int lanes = Lanes<float, Bits>::count, wide = PANEL / lanes;
  for (int64_t g = 0; g < groups; g += PANEL) {
    V low[wide];
    for (int b = 0; b < wide; b++) low[b] = V{} + __builtin_inff();
    for (int64_t i = g; i < count; i += groups)
#pragma GCC unroll 8
      for (int b = 0; b < wide; b++) {
        const V value = *(const V*)(values + i + b * lanes);
        low[b] = value < low[b] ? value : low[b];
      }
    for (int b = 0; b < wide; b++) *(V*)(least + g + b * lanes) = low[b];
  }
}
DISPATCH(group_minima)

// A number, not negative, that k of the values do not exceed, and seldom many more. It bisects the
// bit patterns, whose order is that of the numbers.
template <int Bits>
ALWAYS_INLINE float reach_of_at(const float* values, int64_t count, int64_t k) {
  union {
    int32_t bits;
    float number;
  } middle, high = {0x7F800000};
  for (int32_t low = -1; high.bits - low > 1;) {
    middle.bits = low + (high.bits - low) / 2;
    int32_t within = 0;
    for (int64_t i = 0; i < count; i++) within += values[i] <= middle.number;
    (within >= k ? high.bits : low) = middle.bits;
    if (k <= within && within <= k + 2) break;
  }
  return high.number;
}
DISPATCH(reach_of)

#ifdef SMALLN_X86
TARGET_256 static int64_t places_within_256(const float* values, int64_t count, float reach,
                                            int64_t* places) {
  int64_t found = 0;
  for (int64_t start = 0; start < count; start += PANEL) {
    uint32_t mask = 0;
    for (int i = 0; i < PANEL; i += 8)
      mask |= uint32_t(_mm256_movemask_ps((__m256)(_mm256_loadu_ps(values + start + i) <= reach)))
              << i;
    for (; mask; mask &= mask - 1) places[found++] = start + __builtin_ctz(mask);
  }
  return found;
}
#endif

// List the places of the values up to `reach`, and return their number.
static inline int64_t places_within(const float* values, int64_t count, float reach,
                                    int64_t* places) {
#ifdef SMALLN_X86
  if (vector_bits() >= 256) return places_within_256(values, count, reach, places);
#endif
  int64_t found = 0;
  for (int64_t i = 0; i < count; i++)
    if (values[i] <= reach) places[found++] = i;
  return found;
}

// The sum of 2^-min(rate * (value - least), FLOAT_CUT) over a multiple of PANEL values, to within a
// factor from 0.9999 to 1.0616. A float's bits, read as an integer, are nearly its logarithm.
constexpr int FLOAT_CUT = 60;

template <int Bits>
ALWAYS_INLINE double crude_sum_at(const float* values, int64_t count, float least, float rate) {
  typedef typename Lanes<float, Bits>::type V;
  typedef typename Lanes<int32_t, Bits>::type Whole;
  constexpr int lanes = Lanes<float, Bits>::count, wide = PANEL / lanes, run = 256 * PANEL;
  constexpr float unit = 1 << 23;
  const float slope = -rate * unit, top = 127.0 * unit - double(slope) * least;
  V floor = V{} + (127 - FLOAT_CUT) * unit;
  floor += 0 * least;  // GCC uses the maximum instruction only if it cannot see a constant
  double total = 0;
  for (int64_t start = 0; start < count; start += run) {  // short runs keep floats accurate
    V sums[wide] = {};
    for (int64_t i = start, end = std::min(count, start + run); i < end; i += PANEL)
#pragma GCC unroll 8
      for (int b = 0; b < wide; b++) {
        const V bits = *(const V*)(values + i + b * lanes) * slope + top;
        sums[b] += (V)__builtin_convertvector(bits > floor ? bits : floor, Whole);
      }
    for (int b = 1; b < wide; b++) sums[0] += sums[b];
    float sum = 0;
    for (int lane = 0; lane < lanes; lane++) sum += sums[0][lane];
    total += sum;
  }
  return total;
}
DISPATCH(crude_sum)
