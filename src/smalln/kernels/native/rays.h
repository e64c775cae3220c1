// The ray of rules on which rank - 1 rows have margin zero, and the signs of other rows there.
//
// A margin is a determinant. Floating point gives its sign if it is beyond the rounding error, and
// integers as wide as Hadamard's bound do so otherwise.
#pragma once
#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "simd.h"

constexpr int MOST_RANK = 7;
typedef std::array<int32_t, MOST_RANK> Basis;  // rank - 1 rows
typedef std::array<double, MOST_RANK> Ray;

struct Points {
  const double* directions;  // (rows, rank), of 1-norm 1
  const uint64_t* limbs;     // (rows, rank, width): the sizes of the exact entries, low limb first
  const int8_t* signs;       // (rows, rank): the signs of those entries
  const int32_t* weights;
  int rows, rank, width;
  double doubt;  // bounds the error of a determinant of directions
};

// Laplace's expansion, a ray in each lane. minors[S] is that of the first rows on the columns S.
template <int Bits, int Rank>
ALWAYS_INLINE void rays_of_rank(const double* directions, const Basis* bases, int count,
                                Ray* rays) {
  typedef typename Lanes<double, Bits>::type V;
  constexpr int lanes = Lanes<double, Bits>::count, all = (1 << Rank) - 1;
  for (int start = 0; start < count; start += lanes) {
    alignas(64) double entries[Rank - 1][Rank][lanes], result[Rank][lanes];
    for (int lane = 0; lane < lanes; lane++)
      for (int i = 0; i < Rank - 1; i++) {
        const double* row = directions + size_t(bases[std::min(start + lane, count - 1)][i]) * Rank;
        for (int j = 0; j < Rank; j++) entries[i][j][lane] = row[j];
      }
    V minors[all];
    minors[0] = V{} + 1;
#pragma GCC unroll 128
    for (int set = 1; set < all; set++) {
      V sum = {};
#pragma GCC unroll 8
      for (int j = 0; j < Rank; j++)
        if (set >> j & 1) {
          const V term = *(V*)entries[__builtin_popcount(set) - 1][j] * minors[set ^ 1 << j];
          const int before = __builtin_popcount(set & ((1 << j) - 1));
          sum = before == 0 ? term : before % 2 ? sum - term : sum + term;
        }
      minors[set] = sum;
    }
#pragma GCC unroll 8
    for (int j = 0; j < Rank; j++) *(V*)result[j] = (j % 2 ? -1.0 : 1.0) * minors[all ^ 1 << j];
    for (int lane = 0; lane < std::min(lanes, count - start); lane++)
      for (int j = 0; j < Rank; j++) rays[start + lane][j] = result[j][lane];
  }
}

template <int Bits>
ALWAYS_INLINE void rounded_rays_at(const Points* points, const Basis* bases, int count, Ray* rays) {
  switch (points->rank) {
    case 3: return rays_of_rank<Bits, 3>(points->directions, bases, count, rays);
    case 4: return rays_of_rank<Bits, 4>(points->directions, bases, count, rays);
    case 5: return rays_of_rank<Bits, 5>(points->directions, bases, count, rays);
    case 6: return rays_of_rank<Bits, 6>(points->directions, bases, count, rays);
    default: return rays_of_rank<Bits, 7>(points->directions, bases, count, rays);
  }
}
DISPATCH(rounded_rays)

// Which of 64 rows, given as (rank, 64), surely have a positive margin, and which a negative one.
template <int Bits>
ALWAYS_INLINE std::array<uint64_t, 2> sure_signs(const double* block, int rank, const Ray& ray,
                                                 double doubt) {
  typedef typename Lanes<double, Bits>::type V;
  typedef typename Lanes<uint64_t, Bits>::type Words;
  constexpr int lanes = Lanes<double, Bits>::count;
  static constexpr uint64_t kBits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
  Words positive = {}, negative = {}, bit = *(const Words*)kBits;
  for (int start = 0; start < 64; start += 8 * lanes) {
    V margins[8] = {};
    for (int j = 0; j < rank; j++)
#pragma GCC unroll 8
      for (int k = 0; k < 8; k++) margins[k] += ray[j] * ((const V*)(block + 64 * j + start))[k];
#pragma GCC unroll 8
    for (int k = 0; k < 8; k++, bit <<= lanes) {
      positive = margins[k] > doubt ? positive | bit : positive;
      negative = margins[k] < -doubt ? negative | bit : negative;
    }
  }
  std::array<uint64_t, 2> signs = {};
  for (int lane = 0; lane < lanes; lane++) signs[0] |= positive[lane], signs[1] |= negative[lane];
  return signs;
}

// The same expansion in two's complement, which is exact as long as the last result fits.
class ExactRay {
 public:
  explicit ExactRay(const Points& points)
      : points_(points), minors_(size_t(points.width) << points.rank) {}

  void set(const Basis& basis) {
    minors_[0] = 1;
    for (int set = 1; set < (1 << points_.rank) - 1; set++)
      expand(set, basis[__builtin_popcount(set) - 1]);
  }

  int sign(int row) {
    const uint64_t* margin = expand((1 << points_.rank) - 1, row);
    if (margin[points_.width - 1] >> 63) return -1;
    return std::any_of(margin, margin + points_.width, [](uint64_t limb) { return limb != 0; });
  }

  int64_t steps = 0;

 private:
  const uint64_t* expand(int set, int row) {
    const int width = points_.width;
    uint64_t* sum = &minors_[size_t(set) * width];
    std::fill(sum, sum + width, 0);
    for (int rest = set, sign = 1; rest; rest &= rest - 1, sign = -sign) {
      const int j = __builtin_ctz(rest);
      const size_t entry = size_t(row) * points_.rank + j;
      const uint64_t* minor = &minors_[size_t(set ^ 1 << j) * width];
      const uint64_t* limbs = points_.limbs + entry * width;
      // Adding to the complement subtracts.
      const uint64_t flip = sign * points_.signs[entry] < 0 ? ~uint64_t(0) : 0;
      for (int low = 0; low < width; low++) {
        if (!limbs[low]) continue;
        unsigned __int128 carry = 0;
        for (int k = low; k < width; k++, carry >>= 64) {
          carry += (unsigned __int128)limbs[low] * minor[k - low] + (sum[k] ^ flip);
          sum[k] = uint64_t(carry) ^ flip;
        }
        steps += width;
      }
      steps += 2 + width / 2;
    }
    return sum;
  }

  const Points points_;
  std::vector<uint64_t> minors_;
};
