// The carry-less layer on Arm's PMULL. See lib/simd/carryless.h.
#pragma once

#include <arm_neon.h>

#include "lib/simd/carryless/digit_products.h"
#include "lib/simd/carryless/one_word.h"

namespace brwhash::BRWHASH_ISA {

struct Pmull : OneWord {
  static constexpr bool kEmulated = false;
  static constexpr bool kReducesByProducts = true;

  using Product = DigitProducts<Word>;

  static BRWHASH_INLINE Word straddle(Word a, Word b) {
    return Word(vextq_u64(uint64x2_t(a), uint64x2_t(b), 1));
  }

  // Schoolbook multiplication takes six instructions. Karatsuba takes seven, plus two in `middle`.
  static BRWHASH_INLINE Product multiply(Word a, Word b) {
    return {digits<0, 0>(a, b), digits<0, 1>(a, b) ^ digits<1, 0>(a, b), digits<1, 1>(a, b)};
  }

  static BRWHASH_INLINE Word middle(const Product& x) { return x.cross; }

  // An instruction takes both low digits or both high ones. The intrinsics take a low digit as an
  // integer, which compilers may fetch through a general register.
  template <int i, int j>
  static BRWHASH_INLINE Word digits(Word a, Word b) {
    if constexpr (i != j) b = straddle(b, b);
    Word product;
    if constexpr (i == 0)
      __asm__ volatile("pmull %0.1q, %1.1d, %2.1d" : "=w"(product) : "w"(a), "w"(b));
    else
      __asm__ volatile("pmull2 %0.1q, %1.2d, %2.2d" : "=w"(product) : "w"(a), "w"(b));
    return product;
  }
};

}  // namespace brwhash::BRWHASH_ISA
