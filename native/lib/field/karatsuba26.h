// Radix26 on WebAssembly SIMD128 for the BRW trees, with 15 multiplications per product instead of
// the 25 of schoolbook multiplication. Its sums have the same limbs as those of Radix26.
//
// On x86 an engine compiles each `extmul` to two shuffles and a multiplication, and some CPUs have
// a single port for shuffles. So a multiplication costs as much as several additions.
#pragma once

#include "lib/field/radix26.h"
#include "lib/simd/simd128.h"

namespace brwhash::BRWHASH_ISA {

template <class P>
struct Karatsuba26 : Radix26<P, Simd128> {
  using Base = Radix26<P, Simd128>;
  using typename Base::Sum;
  using typename Base::Term;
  using typename Base::Wide;

  // pair[i] has limb i of both lanes in its low half, and limb 2i mod 5 in its high half. The five
  // differences of neighbours then hold all ten differences of limbs.
  struct Operand {
    v128_t pair[5];
  };

  // Straight from memory into the lanes, since a move from a scalar register is a shuffle too.
  static BRWHASH_INLINE Term term(const Residue& x) {
    const auto at = [&](size_t offset) __attribute__((always_inline)) {
      return opaque(wasm_v128_load64_splat(reinterpret_cast<const u8*>(&x) + offset));
    };
    return {at(0) & Simd128::mask<52>, at(5) >> 12, at(13)};
  }

  static BRWHASH_INLINE Operand operand(const Term& x) { return paired(Base::cut(x)); }
  static BRWHASH_INLINE Operand reduce(const Sum& sum) { return paired(Base::carried(sum)); }

  // With Pi = ai·bi and Dij = (ai − aj)(bj − bi), ai·bj + aj·bi = Dij + Pi + Pj. So each limb has
  // every Pi once and two of the Dij, and kFold − 1 more times what it has from above 2^130.
  static BRWHASH_INLINE Sum multiply(const Operand& a, const Operand& b) {
    Wide d[5][5], from[5];  // from[i] = Pi + … + P4
    BRWHASH_UNROLL
    for (int i = 4; i >= 0; i--) {
      const int j = (i + 1) % 5, k = 2 * i % 5, l = 2 * j % 5;
      const v128_t x = wasm_i32x4_sub(a.pair[i], a.pair[j]);
      const v128_t y = wasm_i32x4_sub(b.pair[j], b.pair[i]);
      d[i][j] = d[j][i] = opaque(wasm_i64x2_extmul_low_i32x4(x, y));
      d[k][l] = d[l][k] = opaque(wasm_i64x2_extmul_high_i32x4(x, y));
      const Wide p = Wide(wasm_i64x2_extmul_low_i32x4(a.pair[i], b.pair[i]));
      from[i] = opaque(i == 4 ? p : from[i + 1] + p);
    }
    const Wide all = from[0], fifth = opaque(d[1][4] + d[2][3]);
    return {{opaque(all + fifth) + excess(from[1] + fifth),
             opaque(all + opaque(d[0][1] + d[2][4])) + excess(from[2] + d[2][4]),
             opaque(all + opaque(d[0][2] + d[3][4])) + excess(from[3] + d[3][4]),
             opaque(all + opaque(d[0][3] + d[1][2])) + excess(from[4]),
             all + opaque(d[0][4] + d[1][3])}};
  }

 protected:
  // The order of the sums above is one that V8 compiles with few spills.
  template <class Vector>
  static BRWHASH_INLINE Wide opaque(Vector x) {
    return Simd128::opaque(Wide(x));
  }

  // (kFold − 1)·x
  static BRWHASH_INLINE Wide excess(Wide x) {
    return Base::kFold == 5 ? opaque(x << 2) : opaque(x << 3) - x;
  }

  static BRWHASH_INLINE Operand paired(const Sum& x) {
    Operand result;
    BRWHASH_UNROLL
    for (int i = 0; i < 5; i++) {
      result.pair[i] = wasm_i32x4_shuffle(v128_t(x.limb[i]), v128_t(x.limb[2 * i % 5]), 0, 2, 4, 6);
    }
    return result;
  }
};

}  // namespace brwhash::BRWHASH_ISA
