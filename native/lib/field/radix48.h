// Arithmetic modulo p in three 48-bit limbs, for a multiplier that adds the low or the high half of
// a product of 52 × 52 bits. It has the members of Radix26, which documents them.
//
// Limbs of whole bytes are cheap to cut from a block, and they leave the last limb so short that it
// fits the multiplier even when folded.
#pragma once

#include "lib/field/radix26.h"

namespace brwhash::BRWHASH_ISA {

template <class P, class Simd>
struct Radix48 {
  using Prime = P;
  using Wide = typename Simd::Wide;
  using Small = Radix26<P, Simd>;
  static constexpr unsigned kLanes = Simd::kLanes;

  // The bits that p leaves for the last limb: 34 or 31.
  static constexpr unsigned kTopBits = P::kBits - 96;
  // 2^144 mod p: 5·2^14 or 2^17.
  static constexpr u64 kFold = u64{P::kOffset} << (144 - P::kBits);

  // A block, a Residue, a result of `reduce`, or two of them added: limbs < 2^49.1, and the last
  // < 2^(kTopBits + 1.1). So kFold times the last is below 2^51.5.
  struct Term {
    Wide limb[3];

    BRWHASH_INLINE Term operator+(const Term& other) const {
      return {{limb[0] + other.limb[0], limb[1] + other.limb[1], limb[2] + other.limb[2]}};
    }
  };
  using Operand = Term;

  struct Factor {
    u64 limb[3];
    u64 folded;  // kFold times the last limb
  };

  // Σ (low[i] + high[i]·2^52)·2^(48i), for at most 32 products. A product adds less than 2^53.6 to
  // low[i], 2^49.8 to high[0], 2^47.3 to high[1], and 2^46.3 to high[2], which is multiplied again.
  struct __attribute__((packed, aligned(8))) Sum {
    Wide low[3], high[3];
  };

  static BRWHASH_INLINE Term term(const Residue& x) {
    const auto at = [&](size_t offset) __attribute__((always_inline)) {
      return Simd::opaque(Simd::splat(load<u64>(reinterpret_cast<const u8*>(&x) + offset)));
    };
    return {{at(0) & kMask, at(4) >> 16, at(12)}};
  }

  static BRWHASH_INLINE Term each(const Residue* x) {
    return gather<sizeof(Residue)>(reinterpret_cast<const u8*>(x));
  }

  template <class At>
  static BRWHASH_INLINE Term blocks(At at) {
    return gather<P::kBlockSize>(at);
  }

  static BRWHASH_INLINE Term marked_blocks(const u8* at, u64 last_marker = 1) {
    Term x = blocks(at);
    x.limb[2] += below(kLanes - 1 + last_marker) << (8 * P::kBlockSize - 96);
    return x;
  }

  static BRWHASH_INLINE Term first_lanes(const Term& x, size_t count) {
    const Wide mask = -below(count);
    return {{x.limb[0] & mask, x.limb[1] & mask, x.limb[2] & mask}};
  }

  static BRWHASH_INLINE Operand operand(const Term& x) { return x; }

  static BRWHASH_INLINE Factor factor(const Residue& x) {
    const u64 top = x.word[1] >> 32 | x.word[2] << 32;
    return {{x.word[0] & kMask, (x.word[0] >> 48 | x.word[1] << 16) & kMask, top}, kFold * top};
  }

  static BRWHASH_INLINE void add(Sum& sum, const Term& x) {
    BRWHASH_UNROLL
    for (int i = 0; i < 3; i++) sum.low[i] += x.limb[i];
  }

  static BRWHASH_INLINE void add(Sum& sum, const Sum& x) {
    BRWHASH_UNROLL
    for (int i = 0; i < 3; i++) sum.low[i] += x.low[i], sum.high[i] += x.high[i];
  }

  static BRWHASH_INLINE Sum multiply(const Operand& a, const Operand& b) {
    Sum sum{};
    multiply_add(sum, a, b);
    return sum;
  }

  // Costs no more than `multiply`.
  static BRWHASH_INLINE void multiply_add(Sum& sum, const Operand& a, const Operand& b) {
    accumulate(sum, a, b, folded(b.limb[2]));
  }

  static BRWHASH_INLINE void multiply_add(Sum& sum, const Operand& a, const Factor& b) {
    accumulate(sum, a, {{Simd::splat(b.limb[0]), Simd::splat(b.limb[1]), Simd::splat(b.limb[2])}},
               Simd::splat(b.folded));
  }

  // The multiplier has spare bits, so both carries can be taken at once. Each is below 2^12.
  static BRWHASH_INLINE Operand reduce(const Sum& sum) {
    const Wide top = sum.low[2] + (sum.high[1] << 4);
    const Wide excess = top >> kTopBits, fold = Simd::splat(kFold << 4);
    Wide bottom = Simd::add_low_product(sum.low[0], sum.high[2], fold);
    bottom = P::kOffset == 1 ? bottom + excess
                             : Simd::add_low_product(bottom, excess, Simd::splat(P::kOffset));
    const Wide middle = sum.low[1] + (Simd::add_high_product(sum.high[0], sum.high[2], fold) << 4);
    return {{bottom & kMask, (middle & kMask) + (bottom >> 48),
             (top & low_bits(kTopBits)) + (middle >> 48)}};
  }

  // The same number in Radix26's limbs, each within the bound for a limb of a Radix26 product.
  static BRWHASH_INLINE typename Small::Sum small(const Sum& sum) {
    const Term x = reduce(sum);
    return {{x.limb[0], (x.limb[1] & low_bits(4)) << 22, x.limb[1] >> 4,
             (x.limb[2] & low_bits(8)) << 18, x.limb[2] >> 8}};
  }

  static BRWHASH_INLINE void residues(Residue* out, const Sum& sum) {
    Small::residues(out, small(sum));
  }

  static BRWHASH_INLINE Residue total(const Sum& sum) { return Small::total(small(sum)); }

 private:
  static constexpr u64 kMask = low_bits(48);

  template <size_t kStride, class At>
  static BRWHASH_INLINE Term gather(At at) {
    return {{Simd::template gather<kStride, 0>(at) & kMask,
             Simd::template gather<kStride, 4>(at) >> 16, Simd::template gather<kStride, 12>(at)}};
  }

  static BRWHASH_INLINE Wide below(u64 count) { return (Simd::block_numbers() - count) >> 63; }

  static BRWHASH_INLINE Wide folded(Wide x) {
    return P::kOffset == 1 ? x * kFold : Simd::add_low_product(Wide{}, x, Simd::splat(kFold));
  }

  // Each limb product of weight 2^144 or more involves a last limb, which is multiplied by kFold.
  static BRWHASH_INLINE void accumulate(Sum& sum, const Operand& a, const Operand& b,
                                        Wide b_folded) {
    const auto add_at = [&](int k, Wide x, Wide y) __attribute__((always_inline)) {
      sum.low[k] = Simd::add_low_product(sum.low[k], x, y);
      sum.high[k] = Simd::add_high_product(sum.high[k], x, y);
    };
    const Wide a_folded = folded(a.limb[2]);
    BRWHASH_UNROLL
    for (int i = 0; i < 3; i++) {
      BRWHASH_UNROLL
      for (int j = 2 - i; j >= 0; j--) add_at(i + j, a.limb[i], b.limb[j]);
      if (i > 0) add_at(i - 1, a.limb[i], b_folded);
    }
    add_at(0, a_folded, b.limb[1]);
  }
};

}  // namespace brwhash::BRWHASH_ISA
