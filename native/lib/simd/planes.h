// Bit-slicing. A plane holds the same bit of kPlaneLanes values, one value per bit of the plane, so
// that one AND or XOR works on them all.
#pragma once

#include "lib/base.h"

#if defined(__wasm_simd128__) || defined(__SSE2__) || defined(__ARM_NEON)
#if __has_builtin(__builtin_shufflevector)
#define BRWHASH_VECTOR_PLANES
#endif
#endif

namespace brwhash::BRWHASH_ISA {

#if defined(BRWHASH_VECTOR_PLANES)
typedef u64 Plane __attribute__((vector_size(16)));
#else
using Plane = u64;
#endif

constexpr unsigned kPlaneLanes = 8 * sizeof(Plane);

// One round of a transposition, for two rows that are kApart rows apart.
template <unsigned kApart>
BRWHASH_INLINE void exchange(Plane& x, Plane& y) {
#if defined(BRWHASH_VECTOR_PLANES)
  // Interleaving bytes four times, from the farthest rows to the nearest, transposes 16 × 16 bytes.
  if constexpr (kApart >= 8) {
    typedef u8 Bytes __attribute__((vector_size(16)));
    const Bytes a = Bytes(x), b = Bytes(y);
    x = Plane(
        __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
    y = Plane(__builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30,
                                      15, 31));
  } else
#endif
  {
    constexpr u64 kLowHalves = ~u64{0} / ((u64{1} << kApart) + 1);
    const Plane difference = (x >> kApart ^ y) & kLowHalves;
    x ^= difference << kApart;
    y ^= difference;
  }
}

// Transposes the square of bits whose row i + j is row(i, j), which may read `out`. j is a
// constant. Each pass keeps as many rows in registers as two or three rounds need.
template <unsigned kApart = kPlaneLanes / 2, class Row>
BRWHASH_INLINE void transpose(Plane* out, Row row) {
  constexpr unsigned kRows = kApart == 4 ? 8 : 4, kNearest = 2 * kApart / kRows;
  for (unsigned start = 0; start < kPlaneLanes; start += 2 * kApart) {
    for (unsigned first = start; first < start + kNearest; first++) {
      Plane x[kRows];
      BRWHASH_UNROLL
      for (unsigned i = 0; i < kRows; i++) x[i] = row(first, i * kNearest);
      BRWHASH_UNROLL
      for (unsigned i = 0; i < kRows / 2; i++) exchange<kApart>(x[i], x[i + kRows / 2]);
      BRWHASH_UNROLL
      for (unsigned i = 0; i < kRows; i++) {
        if ((i & kRows / 4) == 0) exchange<kApart / 2>(x[i], x[i + kRows / 4]);
      }
      if constexpr (kRows == 8) {
        BRWHASH_UNROLL
        for (unsigned i = 0; i < kRows; i += 2) exchange<1>(x[i], x[i + 1]);
      }
      BRWHASH_UNROLL
      for (unsigned i = 0; i < kRows; i++) (out + first)[i * kNearest] = x[i];
    }
  }
  if constexpr (kNearest > 1) {
    transpose<kNearest / 2>(out, [out](unsigned first, unsigned i) { return (out + first)[i]; });
  }
}

}  // namespace brwhash::BRWHASH_ISA
