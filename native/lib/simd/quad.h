// Quad: four 64-bit lanes, whatever the width of the registers. It is used by the hashes that are
// defined on such lanes. The other layers beside this file are used by the fields.
//
//   a + b, a ^ b, a & b       lane by lane
//   quad(a, b, c, d)          lanes 0 to 3
//   load_quad, store_quad     32 bytes at any alignment
//   lane<i>(x)
//   rotate<n>(x)              each lane left by n bits, 0 < n < 64
//   rotate_halves(x, n)       each 32-bit half of each lane left by n bits, 0 < n < 32
//   low_by_high(a, b)         the low half of a's lane times the high half of b's
//   zip(x)                    each pair of lanes rebuilt from its bytes in the order BRWHASH_ZIP
//   swap_pairs(x)             lanes 2, 3, 0, 1
//   settled(x)                x, with the additions in it kept apart from those that follow
//
// kQuadIsVector is false where the lanes are plain integers.
#pragma once

#include "lib/base.h"

#define BRWHASH_ZIP 3, 12, 2, 5, 14, 1, 15, 0, 11, 4, 10, 13, 9, 6, 8, 7

// The bytes of a pair of lanes after rotate<16>.
#define BRWHASH_ROTATE_16 6, 7, 0, 1, 2, 3, 4, 5, 14, 15, 8, 9, 10, 11, 12, 13

namespace brwhash::BRWHASH_ISA {

template <unsigned kBits>
BRWHASH_INLINE u64 rotate(u64 x) {
#if defined(__BMI2__) && defined(__x86_64__)
  // The compiler would choose rorx, which makes SipHash take 10% more time on Zen 3.
  __asm__("rolq %1, %0" : "+r"(x) : "J"(kBits) : "cc");
  return x;
#else
  return x << kBits | x >> (64 - kBits);
#endif
}

}  // namespace brwhash::BRWHASH_ISA

#if defined(BRWHASH_AVX2)
#include "lib/simd/quad/avx2.h"
#else
#include "lib/simd/quad/two_pairs.h"
#endif
