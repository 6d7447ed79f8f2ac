// The AVX-512 layer with the 52-bit multiplier.
#pragma once

#include "lib/simd/avx512.h"

namespace brwhash::BRWHASH_ISA {

// Each multiplies the low 52 bits of a and b, and adds the low or the high 52 bits of the product.
struct Ifma : Avx512 {
  static BRWHASH_INLINE Wide add_low_product(Wide sum, Wide a, Wide b) {
    return Wide(_mm512_madd52lo_epu64(__m512i(sum), __m512i(a), __m512i(b)));
  }

  static BRWHASH_INLINE Wide add_high_product(Wide sum, Wide a, Wide b) {
    return Wide(_mm512_madd52hi_epu64(__m512i(sum), __m512i(a), __m512i(b)));
  }
};

}  // namespace brwhash::BRWHASH_ISA
