// A cone of linear rules, and how a row's own plane cuts it in two.
//
// A cone is kept as its corners (extreme rays), each with the facets that it lies on and the exact
// sign of every open row there. A row is open while it is positive at one corner and negative at
// another. However many rows share a plane or a line, they are only zeros at some corners.
#pragma once
#include <stdexcept>

#include "buffers.h"
#include "rays.h"

typedef uint64_t Bits64;

// The rows that a cone's bit sets stand for, in blocks of 64.
struct RowList {
  int words;
  std::vector<int32_t> rows;
  std::vector<double> blocks;  // (words, rank, 64)

  void fill(const Points& points) {
    words = (rows.size() + 63) / 64;
    double* to = at_least(blocks, size_t(words) * points.rank * 64);
    for (size_t i = 0; i < rows.size(); i++)
      for (int j = 0; j < points.rank; j++)
        to[(i / 64 * points.rank + j) * 64 + i % 64] =
            points.directions[size_t(rows[i]) * points.rank + j];
  }
};

struct Corner {
  Bits64 facets;
  const Bits64* signs[2];  // the rows that are positive there, and those that are negative
};

struct Cone {
  const RowList* list;
  std::vector<Corner> corners;
  std::vector<Bits64> open;
  int open_count, wrong;  // `wrong` is the weight of the rows that are negative all over it
};

// A facet is a row's plane, and the side of it (+1 or -1) that the cone is on.
struct Facet {
  int32_t row, side;
};

// What a cut leaves: the corners on its positive side, on its negative side and on the cut itself.
struct Cut {
  int facet, row;
  bool touches;  // whether an old corner is on it
  std::vector<Corner> corners[3];
  std::vector<Bits64> signs;
  Cone halves[2];  // without their corners, until `enter`
};

struct TooManyFacets : std::overflow_error {
  TooManyFacets() : std::overflow_error("a cone has more than 64 facets") {}
};

class Cutter {
 public:
  explicit Cutter(const Points& points) : points_(points), exact_(points) {}

  Facet facets[64];  // of the cone in hand

  int64_t take_steps() {
    const int64_t steps = steps_ + exact_.steps;
    steps_ = exact_.steps = 0;
    return steps;
  }

  // The signs of the rows `asked` on the ray of `basis` that has `inner` strictly on its side.
  // `ray` is its rounding, or null if that cannot tell. They are added to the two bit sets.
  template <int Bits>
  ALWAYS_INLINE void add_signs(const RowList& list, const Basis& basis, const Ray* ray, Facet inner,
                               const Bits64* asked, Bits64* positive, Bits64* negative) {
    const bool turned = ray && margin(*ray, inner.row) * inner.side < 0;
    int turn = 0;
    for (int word = 0; word < list.words; word++) {
      Bits64 unsure = asked[word];
      if (unsure && ray) {
        const double* block = &list.blocks[size_t(word) * points_.rank * 64];
        const auto sure = sure_signs<Bits>(block, points_.rank, *ray, points_.doubt);
        positive[word] |= sure[turned] & unsure, negative[word] |= sure[!turned] & unsure;
        unsure &= ~(sure[0] | sure[1]);
      }
      for (; unsure; unsure &= unsure - 1) {
        if (!turn) exact_.set(basis), turn = exact_.sign(inner.row) * inner.side;
        const int sign = turn * exact_.sign(list.rows[64 * word + __builtin_ctzll(unsure)]);
        if (sign) (sign > 0 ? positive : negative)[word] |= unsure & -unsure;
      }
    }
  }

  bool orients(const Ray& ray, Facet inner) const {
    return __builtin_fabs(margin(ray, inner.row)) > points_.doubt;
  }

  // Close the rows of `open` that have one sign at all these corners.
  ALWAYS_INLINE void settle(const std::vector<Corner>& some, const std::vector<Corner>& more,
                            const Cone& whole, Cone& part) const {
    const RowList& list = *(part.list = whole.list);
    part.open.resize(list.words);
    part.open_count = 0, part.wrong = whole.wrong;
    for (int word = 0; word < list.words; word++) {
      Bits64 positive = 0, negative = 0;
      for (const auto* corners : {&some, &more})
        for (const Corner& corner : *corners)
          positive |= corner.signs[0][word], negative |= corner.signs[1][word];
      part.open[word] = whole.open[word] & positive & negative;
      part.open_count += __builtin_popcountll(part.open[word]);
      for (Bits64 lost = whole.open[word] & ~positive; lost; lost &= lost - 1)
        part.wrong += points_.weights[list.rows[64 * word + __builtin_ctzll(lost)]];
    }
  }

  // One step of the double description method: a new corner on every edge that the plane crosses.
  template <int Bits>
  ALWAYS_INLINE void cut(const Cone& cone, Cut& cut) {
    const int place = telling_row<Bits>(cone), words = cone.list->words, at = place / 64;
    const Bits64 own = Bits64(1) << place % 64;
    Bits64 used = 0;
    for (auto& corners : cut.corners) corners.clear();
    for (const Corner& corner : cone.corners) {
      used |= corner.facets;
      const int side = corner.signs[0][at] & own ? 0 : corner.signs[1][at] & own ? 1 : 2;
      cut.corners[side].push_back(corner);
    }
    if (!~used) throw TooManyFacets();
    cut.facet = __builtin_ctzll(~used), cut.row = cone.list->rows[place];
    cut.touches = !cut.corners[2].empty();

    list_edges(cone, cut);
    const size_t count = edges_.size();
    rounded_rays(&points_, (const Basis*)bases_.data(), int(count), at_least(rays_, count));
    Bits64 *signs = at_least(cut.signs, 2 * count * words), *asked = at_least(asked_, words);
    for (size_t e = 0; e < count; e++, signs += 2 * words) {
      const Corner &from = *edges_[e].first, &to = *edges_[e].second;
      // Along an edge, only a row with opposite signs at its ends needs arithmetic.
      for (int word = 0; word < words; word++) {
        const Bits64 positive = from.signs[0][word] | to.signs[0][word];
        const Bits64 negative = from.signs[1][word] | to.signs[1][word];
        asked[word] = positive & negative & cone.open[word];
        signs[word] = positive & ~negative, signs[words + word] = negative & ~positive;
      }
      asked[at] &= ~own;
      const Facet inner = facets[__builtin_ctzll(from.facets & ~to.facets)];
      const Bits64 shared = from.facets & to.facets;
      const bool rounded =
          orients(rays_[e], inner) || other_basis(shared, inner, bases_[e], rays_[e]);
      add_signs<Bits>(*cone.list, bases_[e], rounded ? &rays_[e] : nullptr, inner, asked, signs,
                      signs + words);
      cut.corners[2].push_back({shared, {signs, signs + words}});
    }
    for (Corner& corner : cut.corners[2]) corner.facets |= Bits64(1) << cut.facet;
    for (int half = 0; half < 2; half++)
      settle(cut.corners[half], cut.corners[2], cone, cut.halves[half]);
    steps_ += 100 + cut.corners[0].size() * cut.corners[1].size() / 2 +
              cone.corners.size() * (8 + words) + count * ((1 << points_.rank) / 3 + 16 * words);
  }

  // Give a half its corners. The caller puts back facets[cut.facet] afterwards.
  Cone& enter(Cut& cut, int half) {
    Cone& cone = cut.halves[half];
    cone.corners = cut.corners[half];
    cone.corners.insert(cone.corners.end(), cut.corners[2].begin(), cut.corners[2].end());
    facets[cut.facet] = {cut.row, half ? -1 : 1};
    if (cut.touches) drop_idle_facets(cone);
    return cone;
  }

  // Move the open rows to `list`, and the corners' signs to `signs`, so that fewer words hold them.
  template <int Bits>
  ALWAYS_INLINE void pack(Cone& cone, RowList& list, std::vector<Bits64>& signs) {
    const RowList& old = *cone.list;
    list.rows.clear();
    for (int word = 0; word < old.words; word++)
      for (Bits64 rest = cone.open[word]; rest; rest &= rest - 1)
        list.rows.push_back(old.rows[64 * word + __builtin_ctzll(rest)]);
    list.fill(points_);
    signs.assign(2 * cone.corners.size() * list.words + 1, 0);
    Bits64* to = signs.data();
    for (Corner& corner : cone.corners)
      for (const Bits64*& from : corner.signs) {
        for (int word = 0, filled = 0; word < old.words; word++) {
          const Bits64 bits = chosen_bits<Bits>(from[word], cone.open[word]);
          if (!cone.open[word]) continue;
          to[filled / 64] |= bits << filled % 64;
          to[filled / 64 + 1] |= bits >> 1 >> (63 - filled % 64);
          filled += __builtin_popcountll(cone.open[word]);
        }
        from = to, to += list.words;
      }
    steps_ += list.rows.size() * points_.rank + 4 * cone.corners.size() * old.words;
    cone.list = &list;
    cone.open.assign(list.words, ~Bits64(0));
    cone.open.back() >>= 64 * list.words - cone.open_count;
  }

 private:
  static constexpr int kCandidates = 16, kSampleWords = 2;

  double margin(const Ray& ray, int row) const {
    double sum = 0;
    for (int j = 0; j < points_.rank; j++)
      sum += ray[j] * points_.directions[size_t(row) * points_.rank + j];
    return sum;
  }

  // Of some open rows, the one whose cut promises to make most rows wrong on both sides. The rows
  // are in random order, so a few words are a fair sample.
  template <int Bits>
  ALWAYS_INLINE int telling_row(const Cone& cone) {
    typedef typename Lanes<uint64_t, Bits>::type Words;
    constexpr int lanes = Lanes<uint64_t, Bits>::count;
    int words[kSampleWords] = {}, sampled = 0;
    Bits64 open[kSampleWords] = {};
    for (int word = 0; word < cone.list->words && sampled < kSampleWords; word++)
      if (cone.open[word]) open[sampled] = cone.open[word], words[sampled++] = word;
    int best = -1, place = 0, tried = 0;
    for (int from = 0; from < sampled; from++)
      for (Bits64 rest = open[from]; rest && tried < kCandidates;) {
        alignas(64) Bits64 own[8] = {}, positive[2][kSampleWords][8];
        int count = 0;
        for (; count < 8 && rest; rest &= rest - 1) own[count++] = rest & -rest;
        for (int start = 0; start < count; start += lanes) {
          Words any[2][kSampleWords] = {};
          for (const Corner& corner : cone.corners)
#pragma GCC unroll 2
            for (int half = 0; half < 2; half++) {
              const auto in_half = (*(Words*)(own + start) & corner.signs[!half][words[from]]) == 0;
#pragma GCC unroll 4
              for (int i = 0; i < kSampleWords; i++)
                any[half][i] = in_half ? any[half][i] | corner.signs[0][words[i]] : any[half][i];
            }
          for (int half = 0; half < 2; half++)
            for (int i = 0; i < kSampleWords; i++)
              *(Words*)(positive[half][i] + start) = any[half][i];
        }
        for (int c = 0; c < count; c++) {
          int lost[2] = {};
          for (int half = 0; half < 2; half++)
            for (int i = 0; i < kSampleWords; i++)
              lost[half] += __builtin_popcountll(open[i] & ~positive[half][i][c]);
          const int score = lost[0] * lost[1];
          if (score > best) best = score, place = 64 * words[from] + __builtin_ctzll(own[c]);
        }
        tried += count;
        steps_ += 20 + 2 * cone.corners.size();
      }
    return place;
  }

  // Two corners span an edge if they share rank - 2 facets, and no third corner is on all of those.
  ALWAYS_INLINE void list_edges(const Cone& cone, const Cut& cut) {
    const int needed = points_.rank - 2;
    edges_.clear(), bases_.clear();
    for (const Corner& from : cut.corners[0])
      for (const Corner& to : cut.corners[1]) {
        Bits64 shared = from.facets & to.facets;
        if (__builtin_popcountll(shared) < needed) continue;
        if (std::min(__builtin_popcountll(from.facets), __builtin_popcountll(to.facets)) >
            needed + 1) {
          int holders = 0;
          for (const Corner& corner : cone.corners) holders += (corner.facets & shared) == shared;
          steps_ += cone.corners.size() / 2;
          if (holders > 2) continue;
        }
        edges_.emplace_back(&from, &to);
        Basis& basis = bases_.emplace_back();
        basis[needed] = cut.row;
        for (int i = 0; i < needed; i++, shared &= shared - 1)
          basis[i] = facets[__builtin_ctzll(shared)].row;
      }
  }

  // The first facets of an edge may be dependent. Find some that are not, and say whether floating
  // point was enough to tell.
  bool other_basis(Bits64 shared, Facet inner, Basis& basis, Ray& ray) {
    for (const bool exactly : {false, true})
      for (Bits64 some = shared; some; some = (some - 1) & shared) {
        steps_ += 2;
        if (__builtin_popcountll(some) != points_.rank - 2) continue;
        int i = 0;
        for (Bits64 rest = some; rest; rest &= rest - 1)
          basis[i++] = facets[__builtin_ctzll(rest)].row;
        if (exactly) {
          exact_.set(basis);
          if (exact_.sign(inner.row)) return false;
        } else {
          rounded_rays(&points_, (const Basis*)&basis, 1, &ray);
          steps_ += 2 << points_.rank;
          if (orients(ray, inner)) return true;
        }
      }
    throw std::logic_error("the facets of an edge do not span it");
  }

  // A plane whose corners all lie on another plane only touches the cone.
  void drop_idle_facets(Cone& cone) {
    Bits64 with[64], idle = 0, used = 0;
    std::fill(with, with + 64, ~Bits64(0));
    for (const Corner& corner : cone.corners) {
      used |= corner.facets;
      for (Bits64 rest = corner.facets; rest; rest &= rest - 1)
        with[__builtin_ctzll(rest)] &= corner.facets;
    }
    for (; used; used &= used - 1)
      if (with[__builtin_ctzll(used)] != (used & -used)) idle |= used & -used;
    for (Corner& corner : cone.corners) corner.facets &= ~idle;
    steps_ += 20 + cone.corners.size() * points_.rank;
  }

  const Points points_;
  ExactRay exact_;
  int64_t steps_ = 0;
  std::vector<std::pair<const Corner*, const Corner*>> edges_;
  std::vector<Basis> bases_;
  std::vector<Ray> rays_;
  std::vector<Bits64> asked_;
};

// Cut `cone`, after packing it if that saves a third of its words.
template <int Bits>
ALWAYS_INLINE void cut_cone_at(Cutter* cutter, Cone* cone, RowList* list,
                               std::vector<Bits64>* signs, Cut* cut) {
  if (3 * ((cone->open_count + 63) / 64) <= 2 * cone->list->words)
    cutter->pack<Bits>(*cone, *list, *signs);
  cutter->cut<Bits>(*cone, *cut);
}
DISPATCH(cut_cone)
