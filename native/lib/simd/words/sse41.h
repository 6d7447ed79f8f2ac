// Words in an SSE register. See lib/simd/words.h.
#pragma once

#include <smmintrin.h>

#include "lib/base.h"

#define BRWHASH_WORDS

namespace brwhash::BRWHASH_ISA {

constexpr size_t kWordsSize = 16;

typedef u64 Bytes __attribute__((vector_size(kWordsSize)));

BRWHASH_INLINE Bytes strips_of(u64 low, u64 high) { return Bytes{low, high}; }

template <class From>
BRWHASH_INLINE Bytes load_strips(From from) {
  return load<Bytes>(from(0));
}

BRWHASH_INLINE Bytes reorder_bytes(Bytes x, Bytes pattern) {
  return Bytes(_mm_shuffle_epi8(__m128i(x), __m128i(pattern)));
}

template <class T>
BRWHASH_INLINE Bytes zip_low(Bytes x, Bytes y) {
  return Bytes(sizeof(T) == 4 ? _mm_unpacklo_epi32(__m128i(x), __m128i(y))
                              : _mm_unpacklo_epi64(__m128i(x), __m128i(y)));
}

template <class T>
BRWHASH_INLINE Bytes zip_high(Bytes x, Bytes y) {
  return Bytes(sizeof(T) == 4 ? _mm_unpackhi_epi32(__m128i(x), __m128i(y))
                              : _mm_unpackhi_epi64(__m128i(x), __m128i(y)));
}

}  // namespace brwhash::BRWHASH_ISA
