// Arithmetic modulo 2^130 − 5 in limbs of 52, 52 and 26 bits, for a scalar multiplier of
// 64 × 64 → 128 bits. It has the same members as Radix26.
#pragma once

#include "core/field/pieces.h"

namespace brwhash::BRWHASH_ISA {

struct Radix52 {
  using Simd = OneLane;
  __extension__ typedef unsigned __int128 u128;

  // A factor: low < 2^55, middle < 2^53, top < 2^27. At most one factor has low ≥ 2^53.
  struct Operand {
    u64 low, middle, top;
  };

  // A sum of products, not reduced: limbs < 2^116. A product's limbs are below 2^110, and at
  // most 47 are added.
  struct __attribute__((packed, aligned(8))) Sum {
    u128 low, middle, top;
  };

  static BRWHASH_INLINE Operand operand(const Residue& x) { return {x.low, x.middle, x.top}; }

  static BRWHASH_INLINE void add(Sum& sum, const Residue& x) {
    add(sum, Sum{x.low, x.middle, x.top});
  }

  static BRWHASH_INLINE void add(Sum& sum, const Sum& x) {
    sum = {sum.low + x.low, sum.middle + x.middle, sum.top + x.top};
  }

  // Every limb product of weight 2^156 ≡ 5·2^26 or above has a top limb, which has room for
  // that factor.
  static BRWHASH_INLINE Sum multiply(const Operand& a, const Operand& b) {
    const u64 a_folded = a.top * (5 << 26), b_folded = b.top * (5 << 26);
    return {u128(a.low) * b.low + u128(a.middle) * b_folded + u128(a_folded) * b.middle,
            u128(a.low) * b.middle + u128(a.middle) * b.low + u128(a.top) * b_folded,
            u128(a.low) * b.top + u128(a.middle) * b.middle + u128(a.top) * b.low};
  }

  // low < 6·2^52, middle < 2^52 + 2^42, top < 2^26.
  static BRWHASH_INLINE Operand reduce(const Sum& sum) {
    const u128 middle = sum.middle + u64(sum.low >> 52);
    const u128 top = sum.top + u64(middle >> 52);
    return {(u64(sum.low) & kMask) + 5 * (u64(top >> 26) & kMask),
            (u64(middle) & kMask) + 5 * u64(top >> 78), u64(top) & low_bits(26)};
  }

  static BRWHASH_INLINE Residue residues(const Sum& sum) {
    const Operand x = reduce(sum);
    const u64 middle = x.middle + (x.low >> 52);
    return {x.low & kMask, middle & kMask, x.top + (middle >> 52)};
  }

 private:
  static constexpr u64 kMask = low_bits(52);
};

}  // namespace brwhash::BRWHASH_ISA
