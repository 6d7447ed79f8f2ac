// Arithmetic modulo p in full 64-bit words, for a scalar multiplier of 64 × 64 → 128 bits. It has
// the members of Radix26, which documents them.
#pragma once

#include "lib/field/residue.h"

namespace brwhash::BRWHASH_ISA {

template <class P>
struct Radix64 {
  using Prime = P;
  static constexpr unsigned kLanes = 1;
  static constexpr unsigned kWords = P::kBits / 64 + 1;

  // At most a Residue plus a marked block: below 2^131, or 2^128 for the smaller prime.
  struct Term {
    u64 word[kWords];

    BRWHASH_INLINE Term operator+(const Term& other) const {
      Term sum = *this;
      add_words<kWords>(sum.word, other.word);
      return sum;
    }
  };
  using Operand = Term;
  using Factor = Term;

  // At most 64 products, so below 2^268.
  struct Sum {
    u64 word[5];
  };

  static BRWHASH_INLINE Term term(const Residue& x) {
    if constexpr (kWords == 3)
      return {{x.word[0], x.word[1], x.word[2]}};
    else
      return {{x.word[0], x.word[1]}};
  }

  static BRWHASH_INLINE Term blocks(const u8* at) {
    return {{load<u64>(at), load<u64>(at + P::kBlockSize - 8) >> (128 - 8 * P::kBlockSize)}};
  }

  static BRWHASH_INLINE Term marked_blocks(const u8* at, u64 last_marker = 1) {
    Term x = blocks(at);
    x.word[P::kBlockSize / 8] |= last_marker << 8 * P::kBlockSize % 64;
    return x;
  }

  static BRWHASH_INLINE Operand operand(const Term& x) { return x; }
  static BRWHASH_INLINE Factor factor(const Residue& x) { return term(x); }

  static BRWHASH_INLINE void add(Sum& sum, const Term& x) {
    add_words<5>(sum.word, {x.word[0], x.word[1], kWords == 3 ? x.word[kWords - 1] : 0, 0, 0});
  }

  static BRWHASH_INLINE void add(Sum& sum, const Sum& x) { add_words<5>(sum.word, x.word); }

  static BRWHASH_INLINE Sum multiply(const Operand& a, const Operand& b) {
    const auto product = [&](unsigned i, unsigned j)
                             __attribute__((always_inline)) { return u128(a.word[i]) * b.word[j]; };
    const u128 p00 = product(0, 0), p11 = product(1, 1);
    Sum sum = {{low(p00), high(p00), low(p11), high(p11), 0}};
    const u128 p01 = product(0, 1);
    add_words<3>(sum.word + 1, {low(p01), high(p01), 0});
    const u128 p10 = product(1, 0);
    add_words<3>(sum.word + 1, {low(p10), high(p10), 0});
    if constexpr (kWords == 3) {
      // The top words are below 8, so these are below 2^68.
      const u128 third = product(0, 2) + product(2, 0), fourth = product(1, 2) + product(2, 1);
      add_words<3>(sum.word + 2, {low(third), high(third), a.word[2] * b.word[2]});
      add_words<2>(sum.word + 3, {low(fourth), high(fourth)});
    }
    return sum;
  }

  static BRWHASH_INLINE void multiply_add(Sum& sum, const Operand& a, const Factor& b) {
    add(sum, multiply(a, b));
  }

  // Below 2^kBits + 2^14.
  static BRWHASH_INLINE Operand reduce(const Sum& sum) {
    const u64* s = sum.word;
    if constexpr (kWords == 3) {
      // With q = ⌊sum / 2^130⌋, the upper words hold 4q already.
      static_assert(P::kBits == 130 && P::kOffset == 5);
      Operand x = {{s[0], s[1], s[2] & 3}};
      add_words<3>(x.word, {s[2] & ~u64{3}, s[3], s[4]});
      add_words<3>(x.word, {s[2] >> 2 | s[3] << 62, s[3] >> 2 | s[4] << 62, s[4] >> 2});
      return Operand{{x.word[0], x.word[1], x.word[2] & 3}} + Operand{{5 * (x.word[2] >> 2)}};
    } else {
      // 2^128 ≡ 2
      static_assert(P::kBits == 127 && P::kOffset == 1);
      u64 x[3] = {s[0], s[1], 0};
      add_words<3>(x, {s[2], s[3], s[4]});
      add_words<3>(x, {s[2], s[3], s[4]});
      return Operand{{x[0], x[1] & low_bits(63)}} + Operand{{2 * x[2] + (x[1] >> 63)}};
    }
  }

  static BRWHASH_INLINE Residue residue(const Operand& x) {
    return {{x.word[0], x.word[1], kWords == 3 ? x.word[kWords - 1] : 0}};
  }

  static BRWHASH_INLINE void residues(Residue* out, const Sum& sum) { *out = total(sum); }
  static BRWHASH_INLINE Residue total(const Sum& sum) { return residue(reduce(sum)); }

  static BRWHASH_INLINE Term each(const Residue* x) { return term(*x); }
  static BRWHASH_INLINE Term first_lanes(const Term& x, size_t /* count = 1 */) { return x; }

 private:
  static BRWHASH_INLINE u64 low(u128 x) { return u64(x); }
  static BRWHASH_INLINE u64 high(u128 x) { return u64(x >> 64); }
};

}  // namespace brwhash::BRWHASH_ISA
