// The SIMD layer on AVX2. one_lane.h documents the members.
#pragma once

#include <immintrin.h>

#include "core/base.h"

namespace brwhash::BRWHASH_ISA {

struct Avx2 {
  static constexpr unsigned kLanes = 4;

  typedef u64 Wide __attribute__((vector_size(32)));
  using Narrow = Wide;

  static BRWHASH_INLINE Wide splat(u64 value) { return Wide{value, value, value, value}; }

  // Lanes hold blocks 0, 2, 1, 3: that order needs no shuffle across the register's halves.
  template <unsigned kOffset>
  static BRWHASH_INLINE Wide gather(const u8* blocks) {
    static_assert(kOffset <= 8);
    return Wide(_mm256_blend_epi32(load<__m256i>(blocks + kOffset),
                                   load<__m256i>(blocks + 24 + kOffset), 0xcc));
  }

  static BRWHASH_INLINE u64 lane(Wide x, unsigned block) { return x[block % 2 * 2 + block / 2]; }

  static BRWHASH_INLINE Wide opaque(Wide x) { return x; }

  static BRWHASH_INLINE Narrow narrow(Wide x) { return x; }

  static BRWHASH_INLINE Wide multiply(Narrow a, Narrow b) {
    return Wide(_mm256_mul_epu32(__m256i(a), __m256i(b)));
  }
};

}  // namespace brwhash::BRWHASH_ISA
