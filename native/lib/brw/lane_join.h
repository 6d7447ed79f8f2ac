// The final step of decBRWHash with four streams on WebAssembly SIMD128, where a two-lane product
// takes as many instructions as one scalar product. With s = τ^d, the hash is
//
//   (Q1·s² + Q3)·sτ² + (Q2·s² + Q4)·τ² + L·τ
#pragma once

#include "lib/brw/trees.h"
#include "lib/field/fields.h"
#include "lib/field/karatsuba26.h"

namespace brwhash::BRWHASH_ISA {

template <class P>
class LaneJoin : Karatsuba26<P> {
  using F = Karatsuba26<P>;
  using typename F::Sum;

 public:
  // The message is `done` groups on the stack and `count` < 4 rows, and has `bits` bits.
  static BRWHASH_INLINE Residue join(const u8* stack, const Residue* power, const Residue& s,
                                     const u8* rows, u64 done, size_t count, u64 bits) {
    const Sum spacing = F::cut(F::term(s)), tau2 = F::cut(F::term(power[1]));
    // s² and sτ²
    const Sum factors =
        F::carried(F::multiply(F::paired(spacing), F::paired(pick<0, 3>(spacing, tau2))));

    // The first slice's product is one more term in the second's sum, which stays within its bound.
    Sum sum{};
    Sum factor = pick<0, 0>(factors, factors);
    for (size_t j = 0; j < 4; j += 2) {
      add_rows(sum, power, rows + j * P::kBlockSize, count);
      for (u64 left = done; left != 0; left &= left - 1) {
        const size_t level = size_t(__builtin_ctzll(left));
        F::add(sum, *reinterpret_cast<const Sum*>(stack + (4 * level + j) * kSlotSize));
      }
      sum = F::multiply(F::reduce(sum), F::paired(factor));
      factor = pick<1, 3>(factors, tau2);
    }

    using Scalar = typename F::Scalar;
    auto all = product<Scalar>({{bits}}, power[0]);
    BRWHASH_UNROLL
    for (int i = 0; i < 5; i++) all.limb[i] += Simd128::total(sum.limb[i]);
    return Scalar::total(all);
  }

 private:
  // BRW of `count` < 4 rows. Two and three share one product, which keeps the module small.
  static BRWHASH_INLINE void add_rows(Sum& sum, const Residue* power, const u8* rows,
                                      size_t count) {
    constexpr size_t kRowSize = 4 * P::kBlockSize;
    if (count >= 2) {
      auto a = F::blocks(rows), b = F::term(power[0]);
      if (count == 3) {
        a = a + b;
        b = F::term(power[1]) + F::blocks(rows + kRowSize);
      }
      F::add(sum, F::multiply(F::operand(a), F::operand(b)));
    }
    if (count > 0) F::add(sum, F::blocks(rows + (count - 1) * kRowSize));
  }

  // Two of the four lanes of a and b.
  template <int kFirst, int kSecond>
  static BRWHASH_INLINE Sum pick(const Sum& a, const Sum& b) {
    Sum result;
    BRWHASH_UNROLL
    for (int i = 0; i < 5; i++) {
      result.limb[i] = __builtin_shufflevector(a.limb[i], b.limb[i], kFirst, kSecond);
    }
    return result;
  }
};

}  // namespace brwhash::BRWHASH_ISA
