// Vector code is chosen at run time, so that one build runs on any processor.
#pragma once
#include <cstdint>
#include <cstdlib>

#if defined(__x86_64__) && defined(__GNUC__)
#define SMALLN_X86 1
#include <immintrin.h>
#define TARGET_512 __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,fma,popcnt")))
#define TARGET_256 __attribute__((target("avx2,fma,popcnt")))
#else
#define TARGET_512
#define TARGET_256
#endif
#define ALWAYS_INLINE inline __attribute__((always_inline))

// The widest vectors to use, in bits. SMALLN_VECTOR_BITS caps it, for testing the narrower code.
inline int vector_bits() {
  static const int bits = [] {
    int widest = 128;
#ifdef SMALLN_X86
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) widest = 256;
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
      widest = 512;
    if (!__builtin_cpu_supports("bmi2")) widest = 128;
#endif
    const char* cap = std::getenv("SMALLN_VECTOR_BITS");
    return cap && std::atoi(cap) < widest ? std::atoi(cap) : widest;
  }();
  return bits;
}

// A vector of T that may sit at any address.
template <typename T, int Bits>
struct Lanes {
  typedef T type __attribute__((vector_size(Bits / 8), aligned(1), may_alias));
  static constexpr int count = Bits / 8 / sizeof(T);
};

// The bits of `word` that `mask` chooses, moved together.
template <int Bits>
ALWAYS_INLINE uint64_t chosen_bits(uint64_t word, uint64_t mask) {
  uint64_t bits = 0;
#ifdef SMALLN_X86
  if (Bits >= 256) {
    asm("pext %2, %1, %0" : "=r"(bits) : "r"(word), "r"(mask));
    return bits;
  }
#endif
  for (int place = 0; mask; mask &= mask - 1, place++)
    bits |= uint64_t((word & mask & -mask) != 0) << place;
  return bits;
}

// Define name(args...), which calls name##_at<Bits>(args...) compiled for the widest vectors.
#define DISPATCH(name)                                                                    \
  template <typename... A> TARGET_512 auto name##_512(A... a) { return name##_at<512>(a...); } \
  template <typename... A> TARGET_256 auto name##_256(A... a) { return name##_at<256>(a...); } \
  template <typename... A> auto name(A... a) {                                            \
    if (vector_bits() >= 512) return name##_512(a...);                                    \
    if (vector_bits() >= 256) return name##_256(a...);                                    \
    return name##_at<128>(a...);                                                          \
  }
