// Arithmetic modulo p in five 26-bit limbs, for any multiplier of 32 × 32 → 64 bits. Every lane of
// the SIMD layer holds a number of its own.
#pragma once

#include "lib/field/residue.h"
#include "lib/simd/one_lane.h"

namespace brwhash::BRWHASH_ISA {

template <class P, class Simd>
struct Radix26 {
  using Prime = P;
  using Wide = typename Simd::Wide;
  using Narrow = typename Simd::Narrow;
  static constexpr unsigned kLanes = Simd::kLanes;

  // The bits that p leaves for the last limb: 26 or 23.
  static constexpr unsigned kTopBits = P::kBits - 104;
  // 2^130 mod p: 5 or 8.
  static constexpr u32 kFold = u32(P::kOffset) << (130 - P::kBits);

  // A block, a Residue, or one of each added: low + middle·2^52 + top·2^104. A piece is two limbs
  // not yet cut apart, so an addition takes three instructions.
  struct Term {
    Wide low, middle, top;

    BRWHASH_INLINE Term operator+(const Term& other) const {
      return {low + other.low, middle + other.middle, top + other.top};
    }
  };

  // What can be multiplied: limbs < 2^27.
  struct Operand {
    Narrow limb[5];

    // For adding a block to a result of `reduce`.
    BRWHASH_INLINE Operand operator+(const Operand& other) const {
      return {{limb[0] + other.limb[0], limb[1] + other.limb[1], limb[2] + other.limb[2],
               limb[3] + other.limb[3], limb[4] + other.limb[4]}};
    }
  };

  // A Residue that many operands will be multiplied by, in every lane. See `multiply_add`.
  struct Factor {
    i32 pair[7];  // B(3), B(2), … B(−3)
    i32 diagonal[5];
  };

  // A sum of products, not reduced: limbs < 2^63.7. A product's limb is at most 1 + 4·kFold ≤ 33
  // limb products, so below 2^59.1, or 2^58.1 if one operand came from `reduce`. The deepest stack
  // holds 48 products of the second kind, and one of the first kind is added to them.
  struct __attribute__((packed, aligned(8))) Sum {
    Wide limb[5];
  };

  // x in every lane.
  static BRWHASH_INLINE Term term(const Residue& x) {
    return {Simd::splat(x.word[0] & low_bits(52)),
            Simd::splat((x.word[0] >> 52 | x.word[1] << 12) & low_bits(52)),
            Simd::splat(x.word[1] >> 40 | x.word[2] << 24)};
  }

  // kLanes consecutive Residues, one per lane.
  static BRWHASH_INLINE Term each(const Residue* x) {
    return gather<sizeof(Residue), 13>(reinterpret_cast<const u8*>(x));
  }

  // kLanes consecutive blocks, one per lane. Reads nothing else. `At` is any address type that the
  // layer's `gather` accepts.
  template <class At>
  static BRWHASH_INLINE Term blocks(At at) {
    return gather<P::kBlockSize, P::kBlockSize - 8>(at);
  }

  // The same, each with a 1 above its highest bit. The last gets `last_marker`, 0 or 1, instead.
  static BRWHASH_INLINE Term marked_blocks(const u8* at, u64 last_marker = 1) {
    Term x = blocks(at);
    x.top = x.top + (below(kLanes - 1 + last_marker) << (8 * P::kBlockSize - 104));
    return x;
  }

  // x in the lanes of the first `count` blocks, and 0 in the others.
  static BRWHASH_INLINE Term first_lanes(const Term& x, size_t count) {
    const Wide mask = Simd::splat(0) - below(count);
    return {x.low & mask, x.middle & mask, x.top & mask};
  }

  static BRWHASH_INLINE Operand operand(const Term& x) { return narrowed(cut(x)); }

  static BRWHASH_INLINE Factor factor(const Residue& x) {
    const auto b = Scalar::operand(Scalar::term(x));
    const auto entry = [&](int d) __attribute__((always_inline)) {
      return i32(d >= 0 ? b.limb[d] : kFold * b.limb[d + 5]);
    };
    Factor result;
    BRWHASH_UNROLL
    for (int s = 1; s <= 7; s++) result.pair[s - 1] = entry(4 - s);
    BRWHASH_UNROLL
    for (int i = 0; i < 5; i++) {
      i32 diagonal = entry(4 - 2 * i);
      BRWHASH_UNROLL
      for (int j = 0; j < 5; j++) diagonal -= j == i ? 0 : entry(4 - i - j);
      result.diagonal[i] = diagonal;
    }
    return result;
  }

  static BRWHASH_INLINE void add(Sum& sum, const Term& x) {
    sum.limb[0] = sum.limb[0] + x.low;
    sum.limb[2] = sum.limb[2] + x.middle;
    sum.limb[4] = sum.limb[4] + x.top;
  }

  static BRWHASH_INLINE void add(Sum& sum, const Sum& x) {
    BRWHASH_UNROLL
    for (int i = 0; i < 5; i++) sum.limb[i] = sum.limb[i] + x.limb[i];
  }

  // Limb products of weight 2^130 and above come back to the bottom times kFold.
  static BRWHASH_INLINE Sum multiply(const Operand& a, const Operand& b) {
    Sum sum{};
    if constexpr (__is_same(Simd, OneLane)) {
      // Folding whole columns needs no registers for folded limbs, and a square then repeats ten of
      // its products, which the compiler leaves out.
      BRWHASH_UNROLL
      for (int k = 0; k < 5; k++) {
        Wide low = 0, high = 0;
        BRWHASH_UNROLL
        for (int i = 0; i < 5; i++) (i <= k ? low : high) += a.limb[i] * b.limb[(k + 5 - i) % 5];
        sum.limb[k] = low + kFold * high;
      }
      return sum;
    }
    BRWHASH_UNROLL
    for (int i = 0; i < 5; i++) {
      const Narrow folded = kFold == 5 ? a.limb[i] + (a.limb[i] << 2) : a.limb[i] << 3;
      BRWHASH_UNROLL
      for (int j = 0; j < 5; j++) {
        const int k = (i + j) % 5;
        const Wide term = Simd::multiply(i + j < 5 ? a.limb[i] : folded, b.limb[j]);
        sum.limb[k] = i == 0 ? term : Simd::opaque(sum.limb[k] + term);
      }
    }
    return sum;
  }

  // Adds the same limbs that `multiply` would return, with 15 multiplications instead of 25.
  //
  // Let B(d) be limb d of b, or kFold times limb d + 5 if d < 0. Limb 4 − i of the product is
  // Σj B(4−i−j)·aj. That matrix is symmetric, so the product B(4−i−j)·(ai + aj) is used for both
  // limb 4 − i and limb 4 − j, and diagonal[i]·ai cancels the excess that this adds.
  // |diagonal[i]| < 18·2^26.
  static BRWHASH_INLINE void multiply_add(Sum& sum, const Operand& a, const Factor& b) {
    BRWHASH_UNROLL
    for (int i = 0; i < 5; i++) {
      sum.limb[4 - i] = sum.limb[4 - i] + Simd::multiply_signed(a.limb[i], b.diagonal[i]);
      BRWHASH_UNROLL
      for (int j = i + 1; j < 5; j++) {
        const Wide shared = Simd::multiply_signed(a.limb[i] + a.limb[j], b.pair[i + j - 1]);
        sum.limb[4 - i] = sum.limb[4 - i] + shared;
        sum.limb[4 - j] = sum.limb[4 - j] + shared;
      }
    }
  }

  // Limbs < 2^26, but the last < 2^kTopBits + 2^13.
  static BRWHASH_INLINE Operand reduce(const Sum& sum) { return narrowed(carried(sum)); }

  // For a result of `reduce`, where there is one lane.
  static BRWHASH_INLINE Residue residue(const Operand& x) {
    return residue(x.limb[0] + (x.limb[1] << 26), x.limb[2] + (x.limb[3] << 26), x.limb[4]);
  }

  // Each lane, in the order of the blocks.
  static BRWHASH_INLINE void residues(Residue* out, const Sum& sum) {
    const Sum x = carried(sum);
    const Wide low = x.limb[0] + (x.limb[1] << 26), middle = x.limb[2] + (x.limb[3] << 26);
    BRWHASH_UNROLL
    for (unsigned j = 0; j < kLanes; j++) {
      out[j] = residue(Simd::lane(low, j), Simd::lane(middle, j), Simd::lane(x.limb[4], j));
    }
  }

  // The lanes added up. Their total must stay within the bound of a Sum.
  static BRWHASH_INLINE Residue total(const Sum& sum) {
    typename Scalar::Sum all;
    BRWHASH_UNROLL
    for (int i = 0; i < 5; i++) all.limb[i] = Simd::total(sum.limb[i]);
    return Scalar::residue(Scalar::reduce(all));
  }

 protected:
  using Scalar = Radix26<P, OneLane>;
  static_assert(kFold == 5 || kFold == 8);

  // The first overload is chosen if the layer has a mask that is cheaper than a constant.
  template <unsigned kBits, class S = Simd>
  static BRWHASH_INLINE auto keep(Wide x, int) -> decltype(x & S::template mask<kBits>) {
    return x & S::template mask<kBits>;
  }

  template <unsigned kBits>
  static BRWHASH_INLINE Wide keep(Wide x, long) {
    return x & low_bits(kBits);
  }

  static BRWHASH_INLINE Sum cut(const Term& x) {
    return {{keep<26>(x.low, 0), x.low >> 26, keep<26>(x.middle, 0), x.middle >> 26, x.top}};
  }

  static BRWHASH_INLINE Operand narrowed(const Sum& x) {
    return {{Simd::narrow(x.limb[0]), Simd::narrow(x.limb[1]), Simd::narrow(x.limb[2]),
             Simd::narrow(x.limb[3]), Simd::narrow(x.limb[4])}};
  }

  // The top piece, bits 104 and up, ends with the eight bytes at kTopAt.
  template <size_t kStride, size_t kTopAt, class At>
  static BRWHASH_INLINE Term gather(At at) {
    return {keep<52>(Simd::template gather<kStride, 0>(at), 0),
            Simd::template gather<kStride, 5>(at) >> 12,
            Simd::template gather<kStride, kTopAt>(at) >> (104 - 8 * kTopAt)};
  }

  // 1 in the lanes of the first `count` blocks, and 0 in the others.
  static BRWHASH_INLINE Wide below(u64 count) {
    return (Simd::block_numbers() - Simd::splat(count)) >> 63;
  }

  static BRWHASH_INLINE Residue residue(u64 low, u64 middle, u64 top) {
    return {{low | middle << 52, middle >> 12 | top << 40, top >> 24}};
  }

  // Carries out of limbs 3, 4, 0, 1, 2 and 3 again. The fifth carry is below 2^38, so the last is
  // below 2^13.
  static BRWHASH_INLINE Sum carried(Sum x) {
    BRWHASH_UNROLL
    for (int step = 3; step < 9; step++) {
      const int from = step % 5, to = (step + 1) % 5;
      const Wide carry = x.limb[from] >> (to == 0 ? kTopBits : 26);
      x.limb[from] = to == 0 ? keep<kTopBits>(x.limb[from], 0) : keep<26>(x.limb[from], 0);
      x.limb[to] = x.limb[to] + carry;
      if (to == 0 && P::kOffset == 5) x.limb[to] = x.limb[to] + Simd::opaque(carry << 2);
    }
    return x;
  }
};

}  // namespace brwhash::BRWHASH_ISA
