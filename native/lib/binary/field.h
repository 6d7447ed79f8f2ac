// GF(2^128) and GF(2^256) over a carry-less layer L, with one element in each of its lanes.
// Bit i of a little-endian integer is the coefficient of x^i.
//
// A word is 128 bits, and a digit is half a word. Nothing here branches on a value.
#pragma once

#include "lib/binary/modulus.h"

namespace brwhash::BRWHASH_ISA {

// `kLaneStep` is the distance in bytes from one lane's block to the next lane's.
template <class L, unsigned kBits, size_t kLaneStep>
struct BinaryField {
  using Word = typename L::Word;
  static constexpr unsigned kLanes = L::kLanes;
  static constexpr unsigned kWords = kBits / 128;
  static constexpr auto& kTap = Modulus<kBits>::kTap;

  // An element.
  struct Operand {
    Word word[kWords];

    BRWHASH_INLINE Operand operator+(Operand other) const {
      BRWHASH_UNROLL
      for (unsigned i = 0; i < kWords; i++) other.word[i] ^= word[i];
      return other;
    }
  };

  // An unreduced sum of products and elements. Karatsuba multiplication of two words leaves three
  // products: of the low words, of the words' sums and of the high words. They are combined only
  // once, in `reduce`.
  struct Sum {
    typename L::Product part[2 * kWords - 1];
    Operand plain;
  };

  static BRWHASH_INLINE Operand blocks(const u8* from) { return gather(from, kLaneStep); }

  // One element in every lane.
  static BRWHASH_INLINE Operand splat(const u8* from) {
    Operand x;
    BRWHASH_UNROLL
    for (unsigned i = 0; i < kWords; i++) x.word[i] = L::splat(from + 16 * i);
    return x;
  }

  // Writes the lanes' elements consecutively.
  static BRWHASH_INLINE void write(u8* to, const Operand& x) {
    BRWHASH_UNROLL
    for (unsigned i = 0; i < kWords; i++) L::scatter(to + 16 * i, kBits / 8, x.word[i]);
  }

  static BRWHASH_INLINE Operand read(const u8* from) { return gather(from, kBits / 8); }

  static BRWHASH_INLINE Operand operand(const Operand& x) { return x; }

  static BRWHASH_INLINE Sum multiply(const Operand& a, const Operand& b) {
    if constexpr (kWords == 1) {
      return {{L::multiply(a.word[0], b.word[0])}, {}};
    } else {
      return {{L::multiply(a.word[0], b.word[0]),
               L::multiply(a.word[0] ^ a.word[1], b.word[0] ^ b.word[1]),
               L::multiply(a.word[1], b.word[1])},
              {}};
    }
  }

  static BRWHASH_INLINE void add(Sum& sum, const Operand& x) { sum.plain = sum.plain + x; }

  static BRWHASH_INLINE void add(Sum& sum, const Sum& other) {
    BRWHASH_UNROLL
    for (unsigned i = 0; i < 2 * kWords - 1; i++) sum.part[i] = sum.part[i] ^ other.part[i];
    add(sum, other.plain);
  }

  static BRWHASH_INLINE Operand reduce(const Sum& sum) {
    // The value is Σ at[i]·x^(64·i).
    Word at[4 * kWords] = {};
    BRWHASH_UNROLL
    for (unsigned i = 0; i < 2 * kWords - 1; i++) {
      auto part = sum.part[i];
      if (i == 1) part = part ^ sum.part[0] ^ sum.part[2 * kWords - 2];
      at[2 * i] ^= part.low;
      at[2 * i + 1] = L::middle(part);
      at[2 * i + 2] = part.high;
    }
    if constexpr (L::kReducesByProducts)
      return fold_by_products(at) + sum.plain;
    else
      return fold_by_shifts(at) + sum.plain;
  }

 private:
  static BRWHASH_INLINE Operand gather(const u8* from, size_t step) {
    Operand x;
    BRWHASH_UNROLL
    for (unsigned i = 0; i < kWords; i++) x.word[i] = L::gather(from + 16 * i, step);
    return x;
  }

  // Word i of the value.
  static BRWHASH_INLINE Word aligned(const Word* at, unsigned i) {
    return at[2 * i] ^ L::straddle(i == 0 ? Word{} : at[2 * i - 1], at[2 * i + 1]);
  }

  // One multiplication for each upper digit. The highest goes first, as it spills into the lowest.
  static BRWHASH_INLINE Operand fold_by_products(Word* at) {
    constexpr u64 kLowTerms = 1 | 1 << kTap[0] | 1 << kTap[1] | 1 << kTap[2];
    BRWHASH_UNROLL
    for (unsigned i = 2 * kWords - 1; i >= kWords; i--) {
      const Word top = at[2 * i] ^ L::straddle(Word{}, at[2 * i + 1]);
      at[2 * (i - kWords) + 1] ^= L::template digits<1, 0>(top, Word{} + kLowTerms);
      at[2 * (i - kWords)] ^= L::template digits<0, 0>(aligned(at, i), Word{} + kLowTerms);
    }
    Operand x;
    BRWHASH_UNROLL
    for (unsigned i = 0; i < kWords; i++) x.word[i] = aligned(at, i);
    return x;
  }

  // The bits that leave the top of each digit wrap around to the lowest upper digit too.
  static BRWHASH_INLINE Operand fold_by_shifts(const Word* at) {
    Word upper[kWords], spill[kWords];
    BRWHASH_UNROLL
    for (unsigned i = 0; i < kWords; i++) {
      const Word w = upper[i] = aligned(at, kWords + i);
      spill[i] = w >> (64 - kTap[0]) ^ w >> (64 - kTap[1]) ^ w >> (64 - kTap[2]);
    }
    upper[0] ^= L::straddle(spill[kWords - 1], Word{});
    Operand x;
    BRWHASH_UNROLL
    for (unsigned i = 0; i < kWords; i++) {
      const Word w = upper[i];
      x.word[i] = aligned(at, i) ^ L::straddle(i == 0 ? Word{} : spill[i - 1], spill[i]) ^ w ^
                  w << kTap[0] ^ w << kTap[1] ^ w << kTap[2];
    }
    return x;
  }
};

}  // namespace brwhash::BRWHASH_ISA
