// Radix26, which documents the members, with two changes for NEON. Blocks are cut into limbs in
// 32-bit lanes, four per instruction. And umlal adds its product at no extra cost, so a Factor uses
// all 25 multiplications: the method with 15 would need as many instructions, plus ten additions.
#pragma once

#include "lib/field/radix26.h"
#include "lib/simd/neon.h"

namespace brwhash::BRWHASH_ISA {

template <class P>
struct Radix26Neon : Radix26<P, Neon> {
  using Base = Radix26<P, Neon>;
  using Narrow = Neon::Narrow;
  using Half = Neon::Half;
  using Base::add;
  using typename Base::Operand;
  using typename Base::Sum;

  using Term = Operand;

  // Limb d of the number is entry[4 + d]. For d < 0, that is kFold times limb d + 5.
  struct Factor {
    u32 entry[12];
  };

  static BRWHASH_INLINE Term term(const Residue& x) {
    const auto limbs = Scalar::operand(Scalar::term(x));
    Term result;
    BRWHASH_UNROLL
    for (int i = 0; i < 5; i++) result.limb[i] = vdupq_n_u32(u32(limbs.limb[i]));
    return result;
  }

  static BRWHASH_INLINE Term each(const Residue* x) { return Base::operand(Base::each(x)); }

  static BRWHASH_INLINE Term blocks(const u8* at) {
    const uint32x4x4_t words = columns(at);
    const Narrow* w = words.val;
    const Narrow top = w[3] >> 8;
    return {{w[0] & kMask, vsliq_n_u32(w[0] >> 26, w[1], 6) & kMask,
             vsliq_n_u32(w[1] >> 20, w[2], 12) & kMask, vsliq_n_u32(w[2] >> 14, w[3], 18) & kMask,
             P::kBlockSize == 16 ? top : top & 0xffff}};
  }

  static BRWHASH_INLINE Term marked_blocks(const u8* at, u64 last_marker = 1) {
    Term x = blocks(at);
    x.limb[4] |= Narrow{1, 1, 1, u32(last_marker)} << (8 * P::kBlockSize - 104);
    return x;
  }

  static BRWHASH_INLINE Term first_lanes(Term x, size_t count) {
    const Narrow mask = vcltq_u32(Narrow{0, 1, 2, 3}, vdupq_n_u32(u32(count)));
    BRWHASH_UNROLL
    for (int i = 0; i < 5; i++) x.limb[i] &= mask;
    return x;
  }

  static BRWHASH_INLINE Operand operand(const Term& x) { return x; }

  static BRWHASH_INLINE Factor factor(const Residue& x) {
    const auto b = Scalar::operand(Scalar::term(x));
    Factor result{};
    BRWHASH_UNROLL
    for (int d = -4; d < 5; d++) {
      result.entry[4 + d] = u32(d >= 0 ? b.limb[d] : Base::kFold * b.limb[d + 5]);
    }
    return result;
  }

  static BRWHASH_INLINE void add(Sum& sum, const Term& x) {
    BRWHASH_UNROLL
    for (int i = 0; i < 5; i++) {
      sum.limb[i] = {Half(vaddw_u32(uint64x2_t(sum.limb[i].low), vget_low_u32(x.limb[i]))),
                     Half(vaddw_high_u32(uint64x2_t(sum.limb[i].high), x.limb[i]))};
    }
  }

  static BRWHASH_INLINE Sum multiply(const Operand& a, const Operand& b) {
    const Narrow* x = b.limb;
    const Narrow entries[] = {folded(x[1]), folded(x[2]), folded(x[3]), folded(x[4]), x[0],
                              x[1],         x[2],         x[3],         x[4]};
    Sum sum{};
    add_product(sum, a, entries);
    return sum;
  }

  static BRWHASH_INLINE void multiply_add(Sum& sum, const Operand& a, const Factor& b) {
    // A multiplication can broadcast any one lane of a register to all of its lanes.
    const Narrow packed[] = {vld1q_u32(b.entry), vld1q_u32(b.entry + 4), vld1q_u32(b.entry + 8)};
    Narrow entries[9];
    BRWHASH_UNROLL
    for (int e = 0; e < 9; e++) entries[e] = vdupq_n_u32(packed[e / 4][e % 4]);
    add_product(sum, a, entries);
  }

 private:
  using Scalar = Radix26<P, OneLane>;
  static constexpr u32 kMask = u32(low_bits(26));

  // kFold·x. The optimiser would move the shift and addition to the multiplier, the busiest unit.
  static BRWHASH_INLINE Narrow folded(Narrow x) {
    return Base::kFold == 8 ? x << 3 : x + Neon::opaque(x << 2);
  }

  // The entries are those of a Factor.
  static BRWHASH_INLINE void add_product(Sum& sum, const Operand& a, const Narrow (&entries)[9]) {
    BRWHASH_UNROLL
    for (int j = 0; j < 5; j++) {
      BRWHASH_UNROLL
      for (int k = 0; k < 5; k++) {
        sum.limb[k] = Neon::opaque(sum.limb[k] + Neon::multiply(a.limb[j], entries[4 + k - j]));
      }
    }
  }

  // Lane j of val[i] is bytes 4i to 4i + 3 of block j. A 15-byte block also gets one byte of a
  // neighbouring block.
  static BRWHASH_INLINE uint32x4x4_t columns(const u8* at) {
    if constexpr (P::kBlockSize == 16) {
      return vld4q_u32(reinterpret_cast<const u32*>(at));
    } else {
      static_assert(P::kBlockSize == 15);
      const uint8x16_t end = vld1q_u8(at + 44);
      const uint32x4x2_t even = vzipq_u32(Narrow(vld1q_u8(at)), Narrow(vld1q_u8(at + 30)));
      const uint32x4x2_t odd = vzipq_u32(Narrow(vld1q_u8(at + 15)), Narrow(vextq_u8(end, end, 1)));
      return {{vzip1q_u32(even.val[0], odd.val[0]), vzip2q_u32(even.val[0], odd.val[0]),
               vzip1q_u32(even.val[1], odd.val[1]), vzip2q_u32(even.val[1], odd.val[1])}};
    }
  }
};

}  // namespace brwhash::BRWHASH_ISA
