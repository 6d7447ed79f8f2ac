// The carry-less layers on PCLMULQDQ and VPCLMULQDQ. See lib/simd/carryless.h.
#pragma once

#include <immintrin.h>

#include "lib/simd/carryless/digit_products.h"
#include "lib/simd/carryless/one_word.h"
#include "lib/tuning.h"

namespace brwhash::BRWHASH_ISA {

struct Xmm : OneWord {
  static BRWHASH_INLINE Word lows(Word a, Word b) {
    return Word(_mm_unpacklo_epi64(__m128i(a), __m128i(b)));
  }
  static BRWHASH_INLINE Word highs(Word a, Word b) {
    return Word(_mm_unpackhi_epi64(__m128i(a), __m128i(b)));
  }
  static BRWHASH_INLINE Word straddle(Word a, Word b) {
    return Word(_mm_alignr_epi8(__m128i(b), __m128i(a), 8));
  }

  template <int kSelector>
  static BRWHASH_INLINE Word clmul(Word a, Word b) {
    return Word(_mm_clmulepi64_si128(__m128i(a), __m128i(b), kSelector));
  }
};

#if defined(BRWHASH_VPCLMUL)
struct Ymm {
  static constexpr unsigned kLanes = 2;
  typedef u64 Word __attribute__((vector_size(32)));

  static BRWHASH_INLINE Word splat(const u8* from) {
    return Word(_mm256_broadcastsi128_si256(load<__m128i>(from)));
  }

  static BRWHASH_INLINE Word gather(const u8* from, size_t step) {
    return Word(_mm256_set_m128i(load<__m128i>(from + step), load<__m128i>(from)));
  }

  static BRWHASH_INLINE void scatter(u8* to, size_t step, Word x) {
    store(to, _mm256_castsi256_si128(__m256i(x)));
    store(to + step, _mm256_extracti128_si256(__m256i(x), 1));
  }

  static BRWHASH_INLINE Word lows(Word a, Word b) {
    return Word(_mm256_unpacklo_epi64(__m256i(a), __m256i(b)));
  }
  static BRWHASH_INLINE Word highs(Word a, Word b) {
    return Word(_mm256_unpackhi_epi64(__m256i(a), __m256i(b)));
  }
  static BRWHASH_INLINE Word straddle(Word a, Word b) {
    return Word(_mm256_alignr_epi8(__m256i(b), __m256i(a), 8));
  }

  template <int kSelector>
  static BRWHASH_INLINE Word clmul(Word a, Word b) {
    return Word(_mm256_clmulepi64_epi128(__m256i(a), __m256i(b), kSelector));
  }
};
#endif

template <class Register>
struct Pclmul : Register {
  using Word = typename Register::Word;
  static constexpr bool kEmulated = false;
  static constexpr bool kReducesByProducts = BRWHASH_REDUCE_BY_PRODUCTS;

  // With Karatsuba multiplication, `cross` is the product of the digits' sums.
  using Product = DigitProducts<Word>;

  static BRWHASH_INLINE Product multiply(Word a, Word b) {
    if constexpr (BRWHASH_KARATSUBA) {
      const Word sums = Register::lows(a, b) ^ Register::highs(a, b);
      return {digits<0, 0>(a, b), digits<0, 1>(sums, sums), digits<1, 1>(a, b)};
    } else {
      return {digits<0, 0>(a, b), digits<0, 1>(a, b) ^ digits<1, 0>(a, b), digits<1, 1>(a, b)};
    }
  }

  static BRWHASH_INLINE Word middle(const Product& x) {
    return BRWHASH_KARATSUBA ? x.cross ^ x.low ^ x.high : x.cross;
  }

  // Digit i of a times digit j of b. The empty asm statement keeps the multiplications in source
  // order. A compiler would otherwise move each next to the one that depends on it.
  template <int i, int j>
  static BRWHASH_INLINE Word digits(Word a, Word b) {
    Word product = Register::template clmul<i | j << 4>(a, b);
    __asm__ volatile("" : "+x"(product));
    return product;
  }
};

}  // namespace brwhash::BRWHASH_ISA
