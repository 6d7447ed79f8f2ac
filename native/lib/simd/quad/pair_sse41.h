// Half a Quad in an SSE4.1 register. See lib/simd/quad.h.
#pragma once

#include <smmintrin.h>

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

constexpr bool kQuadIsVector = true;

typedef u64 Pair __attribute__((vector_size(16)));

BRWHASH_INLINE Pair load_pair(const u8* from) { return load<Pair>(from); }

template <unsigned kBits>
BRWHASH_INLINE Pair rotate(Pair x) {
  if constexpr (kBits == 32) return Pair(_mm_shuffle_epi32(__m128i(x), 0xb1));
  if constexpr (kBits == 16) {
    return Pair(_mm_shuffle_epi8(__m128i(x), _mm_setr_epi8(BRWHASH_ROTATE_16)));
  }
  return x << kBits | x >> (64 - kBits);
}

BRWHASH_INLINE Pair rotate_halves(Pair x, unsigned bits) {
  typedef u32 Halves __attribute__((vector_size(16)));
  return Pair(Halves(x) << bits | Halves(x) >> (32 - bits));
}

// A shuffle, unlike a shift, needs no copy of its operand.
BRWHASH_INLINE Pair low_by_high(Pair a, Pair b) {
  return Pair(_mm_mul_epu32(__m128i(a), __m128i(rotate<32>(b))));
}

BRWHASH_INLINE Pair zip(Pair x) {
  return Pair(_mm_shuffle_epi8(__m128i(x), _mm_setr_epi8(BRWHASH_ZIP)));
}

BRWHASH_INLINE Pair settled(Pair x) {
  __asm__("" : "+x"(x));
  return x;
}

}  // namespace brwhash::BRWHASH_ISA
