// Arithmetic modulo p in three 44-bit limbs, for a multiplier that adds the low or the high half of
// a product of 52 × 52 bits. It has the members of Radix26, which documents them.
#pragma once

#include "core/field/radix26.h"

namespace brwhash::BRWHASH_ISA {

template <class P, class Simd>
struct Radix44 {
  using Prime = P;
  using Wide = typename Simd::Wide;
  using Small = Radix26<P, Simd>;
  static constexpr unsigned kLanes = Simd::kLanes;

  // The bits that p leaves for the last limb: 42 or 39.
  static constexpr unsigned kTopBits = P::kBits - 88;
  // 2^132 mod p: 20 or 32.
  static constexpr u64 kFold = P::kOffset << (132 - P::kBits);

  // A block, a Residue, a result of `reduce`, or two of them added: limbs < 2^45.1, and the last
  // < 2^(kTopBits + 1.1). So kFold times a limb still fits the multiplier.
  struct Term {
    Wide limb[3];

    BRWHASH_INLINE Term operator+(const Term& other) const {
      return {{limb[0] + other.limb[0], limb[1] + other.limb[1], limb[2] + other.limb[2]}};
    }
  };
  using Operand = Term;

  struct Factor {
    u64 limb[3];
    u64 folded[2];  // kFold times limbs 1 and 2
  };

  // Σ (low[i] + high[i]·2^52)·2^(44i), for at most 32 products. A product adds less than 2^53.6 to
  // low[i], 2^41.7 to high[0] and high[1], and 2^38.8 to high[2].
  struct __attribute__((packed, aligned(8))) Sum {
    Wide low[3], high[3];
  };

  static BRWHASH_INLINE Term term(const Residue& x) {
    const Factor b = factor(x);
    return {{Simd::splat(b.limb[0]), Simd::splat(b.limb[1]), Simd::splat(b.limb[2])}};
  }

  static BRWHASH_INLINE Term each(const Residue* x) {
    return gather<sizeof(Residue), 11>(reinterpret_cast<const u8*>(x));
  }

  template <class At>
  static BRWHASH_INLINE Term blocks(At at) {
    return gather<P::kBlockSize, P::kBlockSize - 8>(at);
  }

  static BRWHASH_INLINE Term marked_blocks(const u8* at, u64 last_marker = 1) {
    Term x = blocks(at);
    x.limb[2] += below(kLanes - 1 + last_marker) << (8 * P::kBlockSize - 88);
    return x;
  }

  static BRWHASH_INLINE Term first_lanes(const Term& x, size_t count) {
    const Wide mask = -below(count);
    return {{x.limb[0] & mask, x.limb[1] & mask, x.limb[2] & mask}};
  }

  static BRWHASH_INLINE Operand operand(const Term& x) { return x; }

  static BRWHASH_INLINE Factor factor(const Residue& x) {
    const u64 middle = (x.word[0] >> 44 | x.word[1] << 20) & kMask;
    const u64 top = x.word[1] >> 24 | x.word[2] << 40;
    return {{x.word[0] & kMask, middle, top}, {kFold * middle, kFold * top}};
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
    accumulate(sum, a, {folded(b.limb[1]), folded(b.limb[2]), b.limb[0], b.limb[1], b.limb[2]});
    return sum;
  }

  static BRWHASH_INLINE void multiply_add(Sum& sum, const Operand& a, const Factor& b) {
    accumulate(sum, a,
               {Simd::splat(b.folded[0]), Simd::splat(b.folded[1]), Simd::splat(b.limb[0]),
                Simd::splat(b.limb[1]), Simd::splat(b.limb[2])});
  }

  // The multiplier has bits to spare, so both carries can leave at once. Each is below 2^16.
  static BRWHASH_INLINE Operand reduce(const Sum& sum) {
    const Term x = joined(sum);
    return {{x.limb[0] & kMask, (x.limb[1] & kMask) + (x.limb[0] >> 44),
             x.limb[2] + (x.limb[1] >> 44)}};
  }

  // The same number in 26-bit limbs, none greater than a product leaves it there.
  static BRWHASH_INLINE typename Small::Sum small(const Sum& sum) {
    const Term x = reduce(sum);
    return {{x.limb[0], (x.limb[1] & low_bits(8)) << 18, x.limb[1] >> 8,
             (x.limb[2] & low_bits(16)) << 10, x.limb[2] >> 16}};
  }

  static BRWHASH_INLINE void residues(Residue* out, const Sum& sum) {
    Small::residues(out, small(sum));
  }

  static BRWHASH_INLINE Residue total(const Sum& sum) { return Small::total(small(sum)); }

 private:
  static constexpr u64 kMask = low_bits(44);

  // The last limb, bits 88 and up, ends with the eight bytes at kTopAt.
  template <size_t kStride, size_t kTopAt, class At>
  static BRWHASH_INLINE Term gather(At at) {
    return {{Simd::template gather<kStride, 0>(at) & kMask,
             Simd::template gather<kStride, 3>(at) >> 20,
             Simd::template gather<kStride, kTopAt>(at) >> (88 - 8 * kTopAt)}};
  }

  static BRWHASH_INLINE Wide below(u64 count) { return (Simd::block_numbers() - count) >> 63; }

  static BRWHASH_INLINE Wide folded(Wide x) {
    return kFold == 32 ? x << 5 : Simd::add_low_product(Wide{}, x, Simd::splat(kFold));
  }

  // b[d + 2] is limb d of the other operand, or kFold times limb d + 3 if d < 0.
  static BRWHASH_INLINE void accumulate(Sum& sum, const Operand& a, const Wide (&b)[5]) {
    BRWHASH_UNROLL
    for (int i = 0; i < 3; i++) {
      BRWHASH_UNROLL
      for (int k = 0; k < 3; k++) {
        sum.low[k] = Simd::add_low_product(sum.low[k], a.limb[i], b[k - i + 2]);
        sum.high[k] = Simd::add_high_product(sum.high[k], a.limb[i], b[k - i + 2]);
      }
    }
  }

  // Three limbs: two below 2^60, and the last below 2^kTopBits.
  static BRWHASH_INLINE Term joined(const Sum& sum) {
    const Wide top = sum.low[2] + (sum.high[1] << 8);
    const Wide excess = (top >> kTopBits) + (sum.high[2] << (52 - kTopBits));
    Wide bottom = sum.low[0] + excess;
    if (P::kOffset == 5) bottom += Simd::opaque(excess << 2);
    return {{bottom, sum.low[1] + (sum.high[0] << 8), top & low_bits(kTopBits)}};
  }
};

}  // namespace brwhash::BRWHASH_ISA
