// The accurate inner loops of the distance tables.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "screen.h"

// out[i] = |query - row places[i]|^2, or of row i if there are no places. Taking differences first
// loses nothing to an offset.
template <int Bits>
ALWAYS_INLINE void exact_distances_at(const double* query, const double* rows, int64_t features,
                                      const int64_t* places, int64_t count, double* out) {
  typedef typename Lanes<double, std::min(Bits, 256)>::type V;
  constexpr int lanes = sizeof(V) / sizeof(double);
  const int64_t whole = features - features % lanes;
  for (int64_t i = 0; i < count; i++) {
    const double* row = rows + (places ? places[i] : i) * features;
    V sums = {};
    double sum = 0;
    for (int64_t j = 0; j < whole; j += lanes) {
      const V step = *(const V*)(row + j) - *(const V*)(query + j);
      sums += step * step;
    }
    for (int j = 0; j < lanes - 1; j++)
      if (whole + j < features)
        sum += (row[whole + j] - query[whole + j]) * (row[whole + j] - query[whole + j]);
    for (int lane = 0; lane < lanes; lane++) sum += sums[lane];
    out[i] = sum;
  }
}
DISPATCH(exact_distances)

// Copy `values` to `sorted`, in order. For a few, counting the smaller ones beats branching.
template <int Bits>
ALWAYS_INLINE void sort_into_at(const double* values, int64_t count, double* sorted) {
  typedef typename Lanes<double, Bits>::type V;
  typedef typename Lanes<int64_t, Bits>::type Whole;
  constexpr int lanes = Lanes<double, Bits>::count, few = 128, wide = 2;
  if (count > few) return std::sort(sorted, std::copy(values, values + count, sorted));
  double padded[few + wide * lanes];
  int64_t smaller[few + wide * lanes];
  std::fill_n(std::copy(values, values + count, padded), wide * lanes, 0.0);
  for (int i = 0; i < count; i += wide * lanes) {
    Whole counts[wide] = {};
    for (int j = 0; j < count; j++)
      for (int b = 0; b < wide; b++) counts[b] -= padded[j] < *(const V*)(padded + i + b * lanes);
    for (int b = 0; b < wide; b++) *(Whole*)(smaller + i + b * lanes) = counts[b];
  }
  // Equal values land on one place, and leave gaps after it.
  std::fill_n(sorted, count, 0.0);
  for (int i = 0; i < count; i++) sorted[smaller[i]] = padded[i];
  for (int i = 1; i < count; i++) sorted[i] = std::max(sorted[i], sorted[i - 1]);
}
DISPATCH(sort_into)

// The sum of 2^-min(rate * (value - least), CUT) over a multiple of PANEL values. Its relative
// error, beyond what the cut adds, is below 2e-5 in floats and 1e-11 in doubles.
constexpr int DOUBLE_CUT = 900;

template <int Bits, typename T>
ALWAYS_INLINE double kernel_sum_at(const T* values, int64_t count, T least, T rate) {
  constexpr bool single = sizeof(T) == 4;
  typedef typename Lanes<T, Bits>::type V;
  typedef typename Lanes<std::conditional_t<single, uint32_t, uint64_t>, Bits>::type Bitwise;
  constexpr int lanes = Lanes<T, Bits>::count, digits = single ? 23 : 52, degree = single ? 5 : 9;
  constexpr T shift = T(3) * (uint64_t(1) << (digits - 1));  // adding it rounds to an integer
  const V cut = V{} + (T(single ? FLOAT_CUT : DOUBLE_CUT) + 0 * least);  // as in crude_sum
  T taylor[degree + 1] = {1};
  for (int k = 1; k <= degree; k++) taylor[k] = taylor[k - 1] * T(-M_LN2 / k);
  double total = 0;
  for (int64_t start = 0; start < count; start += 64 * lanes) {  // short runs keep floats accurate
    V sum = {};
    for (int64_t i = start; i < std::min(count, start + 64 * lanes); i += lanes) {
      V t = (*(const V*)(values + i) - least) * rate;
      t = t < cut ? t : cut;
      const V whole = t + shift, part = t - (whole - shift);
      V power = V{} + taylor[degree];
#pragma GCC unroll 9
      for (int k = degree - 1; k >= 0; k--) power = power * part + taylor[k];
      sum += (V)((Bitwise)power - ((Bitwise)whole << digits));
    }
    for (int lane = 0; lane < lanes; lane++) total += sum[lane];
  }
  return total;
}
DISPATCH(kernel_sum)
