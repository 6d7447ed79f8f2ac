// The carry-less layer on WebAssembly SIMD128. See lib/simd/carryless.h.
//
// Three levels of Karatsuba turn a product of two words into 27 products of 16 bits, which fill
// seven vectors. So all the lanes work on one product, and a short message gains as much as a long
// one.
#pragma once

#include <wasm_simd128.h>

#include "lib/simd/carryless/one_word.h"
#include "lib/simd/carryless/spaced.h"

namespace brwhash::BRWHASH_ISA {

typedef u32 Quarters __attribute__((vector_size(16)));

// Carry-less products of 32 bits, in lanes of 64, from integer products of kBits.
template <unsigned kBits>
struct QuarterProducts;

template <>
struct QuarterProducts<16> {
  using Word = OneWord::Word;
  static BRWHASH_INLINE Quarters keep(Quarters x, u64 mask) { return x & u32(mask); }
  static BRWHASH_INLINE Quarters times(Quarters a, Quarters b) { return a * b; }

  // The products of lanes 0 and 1, and of lanes 2 and 3.
  static BRWHASH_INLINE Emulated::Product four(Quarters a, Quarters b) {
    const Quarters low = halves(a, b), high = halves(a >> 16, b >> 16);
    const Quarters middle = halves(a ^ a >> 16, b ^ b >> 16) ^ low ^ high;
    const Quarters lows = low ^ middle << 16, highs = high ^ middle >> 16;
    return {Word(__builtin_shufflevector(lows, highs, 0, 4, 1, 5)),
            Word(__builtin_shufflevector(lows, highs, 2, 6, 3, 7))};
  }

  // For operands whose lanes are all equal. The product is the XOR of the result's two digits.
  static BRWHASH_INLINE Word one(Quarters a, Quarters b) {
    const Word parts = Word(halves(spread(a), spread(b)));
    return (parts & Word{~u64{0}, 0}) ^ ((parts & low_bits(32)) ^ parts >> 32) << 16;
  }

 private:
  // A column has at most 6 terms.
  static BRWHASH_INLINE Quarters halves(Quarters a, Quarters b) {
    return spaced_product<QuarterProducts, 3, 16>(a, b);
  }

  // The low half, the high half, their sum, and 0.
  static BRWHASH_INLINE Quarters spread(Quarters x) {
    return (x & Quarters{~0u, 0, ~0u, 0}) ^ (x >> 16 & Quarters{0, ~0u, ~0u, 0});
  }
};

// The slower choice: on x86-64, V8 adds two shuffles to each widening multiplication.
template <>
struct QuarterProducts<32> {
  using Word = OneWord::Word;

  static BRWHASH_INLINE Emulated::Product four(Quarters a, Quarters b) {
    return {spaced_product<Pair<false>, 4, 32>(a, b), spaced_product<Pair<true>, 4, 32>(a, b)};
  }

  static BRWHASH_INLINE Word one(Quarters a, Quarters b) {
    return spaced_product<Pair<false>, 4, 32>(a, b) & Word{~u64{0}, 0};
  }

 private:
  template <bool kHigh>
  struct Pair {
    static BRWHASH_INLINE Word keep(Word x, u64 mask) { return x & mask; }
    static BRWHASH_INLINE Word times(Quarters a, Quarters b) {
      return Word(kHigh ? wasm_u64x2_extmul_high_u32x4(v128_t(a), v128_t(b))
                        : wasm_u64x2_extmul_low_u32x4(v128_t(a), v128_t(b)));
    }
  };
};

template <unsigned kBits>
struct Simd128Carryless : Emulated {
  using Products = QuarterProducts<kBits>;

  // With the quarters a0 … a3, write p0 for a0·b0, p01 for (a0 + a1)·(b0 + b1), and so on.
  static BRWHASH_NOINLINE Product multiply(Word a, Word b) {
    const Quarters a_sums = sums(Quarters(a)), b_sums = sums(Quarters(b));
    const Product plain = Products::four(Quarters(a), Quarters(b));  // p0, p1; p2, p3
    const Product paired = Products::four(a_sums, b_sums);           // p01, p23; p02, p13
    const Word all = Products::one(total(a_sums), total(b_sums));    // p0123

    // `inner` belongs at bit 64, `outer`'s two digits at bits 32 and 160, and `centre` at bit 96.
    const Word inner = paired.high ^ plain.low ^ plain.high;
    const Word lows = {plain.low[0], plain.high[0]}, highs = {plain.low[1], plain.high[1]};
    const Word outer = paired.low ^ lows ^ highs;
    const Word halves = all ^ paired.low ^ inner;
    const Word centre = halves ^ straddle(halves, halves);

    const Word below = {outer[0], centre[0]}, above = {outer[1], 0};
    return {plain.low ^ straddle(Word{}, inner) ^ raised(Word{}, below),
            plain.high ^ straddle(inner, Word{}) ^ raised(below, above)};
  }

 private:
  // x moved up by a quarter, with the top quarter of `under` coming in.
  static BRWHASH_INLINE Word raised(Word under, Word x) {
    return Word(__builtin_shufflevector(Quarters(under), Quarters(x), 3, 4, 5, 6));
  }

  // a0 + a1, a2 + a3, a0 + a2, a1 + a3
  static BRWHASH_INLINE Quarters sums(Quarters x) {
    return __builtin_shufflevector(x, x, 0, 2, 0, 1) ^ __builtin_shufflevector(x, x, 1, 3, 2, 3);
  }

  // a0 + a1 + a2 + a3 in every lane.
  static BRWHASH_INLINE Quarters total(Quarters pairs) {
    return pairs ^ __builtin_shufflevector(pairs, pairs, 1, 0, 3, 2);
  }
};

}  // namespace brwhash::BRWHASH_ISA
