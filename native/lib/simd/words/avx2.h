// Words in an AVX2 register. See lib/simd/words.h.
#pragma once

#include <immintrin.h>

#include "lib/base.h"

#define BRWHASH_WORDS

namespace brwhash::BRWHASH_ISA {

constexpr size_t kWordsSize = 32;

typedef u64 Bytes __attribute__((vector_size(kWordsSize)));

BRWHASH_INLINE Bytes strips_of(u64 low, u64 high) { return Bytes{low, high, low, high}; }

template <class From>
BRWHASH_INLINE Bytes load_strips(From from) {
  const __m256i low = _mm256_castsi128_si256(load<__m128i>(from(0)));
  return Bytes(_mm256_inserti128_si256(low, load<__m128i>(from(1)), 1));
}

BRWHASH_INLINE Bytes reorder_bytes(Bytes x, Bytes pattern) {
  return Bytes(_mm256_shuffle_epi8(__m256i(x), __m256i(pattern)));
}

template <class T>
BRWHASH_INLINE Bytes zip_low(Bytes x, Bytes y) {
  return Bytes(sizeof(T) == 4 ? _mm256_unpacklo_epi32(__m256i(x), __m256i(y))
                              : _mm256_unpacklo_epi64(__m256i(x), __m256i(y)));
}

template <class T>
BRWHASH_INLINE Bytes zip_high(Bytes x, Bytes y) {
  return Bytes(sizeof(T) == 4 ? _mm256_unpackhi_epi32(__m256i(x), __m256i(y))
                              : _mm256_unpackhi_epi64(__m256i(x), __m256i(y)));
}

}  // namespace brwhash::BRWHASH_ISA
