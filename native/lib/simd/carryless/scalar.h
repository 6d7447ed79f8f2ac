// The carry-less layer on plain integers. See lib/simd/carryless.h.
#pragma once

#include "lib/simd/carryless/one_word.h"
#include "lib/simd/carryless/spaced.h"

namespace brwhash::BRWHASH_ISA {

struct DigitProduct {
  u64 low, high;
};

// Karatsuba multiplication with three 32-bit products, in which a column has at most 8 terms.
struct HalfDigits {
  static BRWHASH_INLINE u64 keep(u64 x, u64 mask) { return x & mask; }
  static BRWHASH_INLINE u64 times(u64 a, u64 b) { return a * b; }

  static BRWHASH_INLINE DigitProduct multiply(u64 a, u64 b) {
    const u64 low = half(a, b), high = half(a >> 32, b >> 32);
    const u64 middle = half(a ^ a >> 32, b ^ b >> 32) ^ low ^ high;
    return {low ^ middle << 32, high ^ middle >> 32};
  }

 private:
  static BRWHASH_INLINE u64 half(u64 a, u64 b) { return spaced_product<HalfDigits, 4, 32>(a, b); }
};

#if defined(BRWHASH_WIDE_MULTIPLIER)
// One product of 64 bits. A column could reach 16 terms, so a's top four bits are multiplied
// separately. In their product with any one class of b they fall in different columns, and so cause
// no carry.
struct WholeDigits {
  using Wide = unsigned __int128;
  // 64 is a multiple of the gap.
  static BRWHASH_INLINE Wide keep(Wide x, u64 mask) { return x & (Wide{mask} << 64 | mask); }
  static BRWHASH_INLINE Wide times(u64 a, u64 b) { return Wide{a} * b; }

  static BRWHASH_INLINE DigitProduct multiply(u64 a, u64 b) {
    Wide product = spaced_product<WholeDigits, 4, 64>(a & low_bits(60), b);
    BRWHASH_UNROLL
    for (unsigned i = 0; i < 4; i++) product ^= times(a & ~low_bits(60), b & spaced_bits(4, i, 64));
    return {u64(product), u64(product >> 64)};
  }
};
#endif

template <class Digits>
struct ScalarCarryless : Emulated {
  static BRWHASH_NOINLINE Product multiply(Word a, Word b) {
    const DigitProduct low = Digits::multiply(a[0], b[0]), high = Digits::multiply(a[1], b[1]);
    const DigitProduct cross = Digits::multiply(a[0] ^ a[1], b[0] ^ b[1]);
    const u64 shared = low.high ^ high.low;
    return {Word{low.low, shared ^ low.low ^ cross.low},
            Word{shared ^ high.high ^ cross.high, high.high}};
  }
};

}  // namespace brwhash::BRWHASH_ISA
