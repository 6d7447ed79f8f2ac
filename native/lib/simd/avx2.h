// The SIMD layer on AVX2. one_lane.h documents the members.
#pragma once

#include <immintrin.h>

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

struct Avx2 {
  static constexpr unsigned kLanes = 4;

  typedef u64 Wide __attribute__((vector_size(32)));
  using Narrow = Wide;

  static BRWHASH_INLINE Wide splat(u64 value) { return Wide{value, value, value, value}; }

  // Lanes hold blocks 0, 2, 1, 3: that order needs no shuffle across the register's halves.
  template <size_t kStride, size_t kOffset>
  static BRWHASH_INLINE Wide gather(const u8* blocks) {
    static_assert(kOffset + 8 <= kStride);
    const auto halves = [](const u8* at) __attribute__((always_inline)) {
      if constexpr (kStride == 16)
        return load<__m256i>(at);
      else
        return _mm256_set_m128i(load<__m128i>(at + kStride), load<__m128i>(at));
    };
    return Wide(_mm256_blend_epi32(halves(blocks + kOffset),
                                   halves(blocks + 2 * kStride + kOffset - 8), 0xcc));
  }

  static BRWHASH_INLINE u64 lane(Wide x, unsigned block) { return x[block % 2 * 2 + block / 2]; }

  static BRWHASH_INLINE Wide block_numbers() { return Wide{0, 2, 1, 3}; }

  static BRWHASH_INLINE u64 total(Wide x) {
    const __m128i halves =
        _mm_add_epi64(_mm256_castsi256_si128(__m256i(x)), _mm256_extracti128_si256(__m256i(x), 1));
    return u64(_mm_cvtsi128_si64(_mm_add_epi64(halves, _mm_unpackhi_epi64(halves, halves))));
  }

  static BRWHASH_INLINE Wide opaque(Wide x) {
    __asm__("" : "+x"(x));
    return x;
  }

  static BRWHASH_INLINE Narrow narrow(Wide x) { return x; }

  static BRWHASH_INLINE Wide multiply(Narrow a, Narrow b) {
    return Wide(_mm256_mul_epu32(__m256i(a), __m256i(b)));
  }

  static BRWHASH_INLINE Wide multiply_signed(Narrow a, const i32& b) {
    return Wide(_mm256_mul_epi32(__m256i(a), _mm256_set1_epi32(b)));
  }
};

}  // namespace brwhash::BRWHASH_ISA
