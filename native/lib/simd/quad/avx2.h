// A Quad in one AVX2 register. See lib/simd/quad.h.
#pragma once

#include <immintrin.h>

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

constexpr bool kQuadIsVector = true;

typedef u64 Quad __attribute__((vector_size(32)));

BRWHASH_INLINE Quad quad(u64 a, u64 b, u64 c, u64 d) { return Quad{a, b, c, d}; }
BRWHASH_INLINE Quad load_quad(const void* from) { return load<Quad>(from); }
BRWHASH_INLINE void store_quad(void* to, Quad x) { store(to, x); }

template <unsigned kLane>
BRWHASH_INLINE u64 lane(Quad x) {
  return x[kLane];
}

template <unsigned kBits>
BRWHASH_INLINE Quad rotate(Quad x) {
  if constexpr (kBits == 32) return Quad(_mm256_shuffle_epi32(__m256i(x), 0xb1));
  if constexpr (kBits == 16) {
    return Quad(
        _mm256_shuffle_epi8(__m256i(x), _mm256_setr_epi8(BRWHASH_ROTATE_16, BRWHASH_ROTATE_16)));
  }
  return x << kBits | x >> (64 - kBits);
}

BRWHASH_INLINE Quad rotate_halves(Quad x, unsigned bits) {
  typedef u32 Halves __attribute__((vector_size(32)));
  return Quad(Halves(x) << bits | Halves(x) >> (32 - bits));
}

BRWHASH_INLINE Quad low_by_high(Quad a, Quad b) {
  return Quad(_mm256_mul_epu32(__m256i(a), __m256i(b >> 32)));
}

BRWHASH_INLINE Quad zip(Quad x) {
  return Quad(_mm256_shuffle_epi8(__m256i(x), _mm256_setr_epi8(BRWHASH_ZIP, BRWHASH_ZIP)));
}

BRWHASH_INLINE Quad swap_pairs(Quad x) { return Quad(_mm256_permute4x64_epi64(__m256i(x), 0x4e)); }

BRWHASH_INLINE Quad settled(Quad x) {
  __asm__("" : "+x"(x));
  return x;
}

}  // namespace brwhash::BRWHASH_ISA
