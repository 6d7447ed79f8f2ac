// Arithmetic modulo 2^130 − 5 in five 26-bit limbs, for any multiplier of 32 × 32 → 64 bits.
#pragma once

#include "core/field/pieces.h"

namespace brwhash::BRWHASH_ISA {

template <class Layer>
struct Radix26 {
  using Simd = Layer;
  using Wide = typename Simd::Wide;
  using Narrow = typename Simd::Narrow;

  // A factor: limbs < 2^27.
  struct Operand {
    Narrow limb[5];
  };

  // A sum of products, not reduced: limbs < 2^63. A product's limb is at most 1 + 4·5 = 21 limb
  // products, so below 2^58.4, or 2^57.4 if one factor came from `reduce`. The deepest stack
  // holds 46 of the second kind, and one of the first joins them.
  struct __attribute__((packed, aligned(8))) Sum {
    Wide limb[5];
  };

  // x is a Residue, a block, or one of each added.
  static BRWHASH_INLINE Operand operand(const Pieces<Simd>& x) {
    return {{Simd::narrow(x.low & kMask), Simd::narrow(x.low >> 26), Simd::narrow(x.middle & kMask),
             Simd::narrow(x.middle >> 26), Simd::narrow(x.top)}};
  }

  static BRWHASH_INLINE void add(Sum& sum, const Pieces<Simd>& x) {
    sum.limb[0] = sum.limb[0] + x.low;
    sum.limb[2] = sum.limb[2] + x.middle;
    sum.limb[4] = sum.limb[4] + x.top;
  }

  static BRWHASH_INLINE void add(Sum& sum, const Sum& x) {
    BRWHASH_UNROLL
    for (int i = 0; i < 5; i++) sum.limb[i] = sum.limb[i] + x.limb[i];
  }

  // Limb products of weight 2^130 and above come back to the bottom times 5.
  static BRWHASH_INLINE Sum multiply(const Operand& a, const Operand& b) {
    Sum sum{};
    BRWHASH_UNROLL
    for (int i = 0; i < 5; i++) {
      const Narrow folded = a.limb[i] + (a.limb[i] << 2);
      BRWHASH_UNROLL
      for (int j = 0; j < 5; j++) {
        const int k = (i + j) % 5;
        sum.limb[k] = sum.limb[k] + Simd::multiply(i + j < 5 ? a.limb[i] : folded, b.limb[j]);
      }
    }
    return sum;
  }

  // Limbs < 2^26, but the last < 2^26 + 2^13.
  static BRWHASH_INLINE Operand reduce(const Sum& sum) {
    const Sum x = carried(sum);
    return {{Simd::narrow(x.limb[0]), Simd::narrow(x.limb[1]), Simd::narrow(x.limb[2]),
             Simd::narrow(x.limb[3]), Simd::narrow(x.limb[4])}};
  }

  // A Residue in each lane.
  static BRWHASH_INLINE Pieces<Simd> residues(const Sum& sum) {
    const Sum x = carried(sum);
    return {x.limb[0] + (x.limb[1] << 26), x.limb[2] + (x.limb[3] << 26), x.limb[4]};
  }

 private:
  static constexpr u64 kMask = low_bits(26);

  // Carries out of limbs 3, 4, 0, 1, 2 and 3 again. The first five carries are below 2^38, so
  // the last is below 2^13.
  static BRWHASH_INLINE Sum carried(Sum x) {
    BRWHASH_UNROLL
    for (int step = 3; step < 9; step++) {
      const int from = step % 5, to = (step + 1) % 5;
      const Wide carry = x.limb[from] >> 26;
      x.limb[from] = x.limb[from] & kMask;
      x.limb[to] = x.limb[to] + (to == 0 ? carry + Simd::opaque(carry << 2) : carry);
    }
    return x;
  }
};

}  // namespace brwhash::BRWHASH_ISA
