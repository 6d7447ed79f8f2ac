// The recursive structure of a BRW polynomial, in any field.
//
//   BRW(M1, M2, M3) = (τ + M1)(τ² + M2) + M3
//   BRW(M1 … Mn)    = BRW(M1 … M(h−1))·(τ^h + Mh) + BRW(M(h+1) … Mn),   h = 2^⌊lg n⌋
//
// The field F has `blocks`, `operand`, `multiply`, `add` and `reduce`. `keys.power(k)` is τ^(2^k),
// and `keys.step` is the distance in bytes from one block of the polynomial to the next. `At` is
// any address type that `blocks` accepts.
#pragma once

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

// τ^(2^k) + a block.
template <class F, class Keys, class At>
BRWHASH_INLINE typename F::Operand keyed(const Keys& keys, unsigned k, At block) {
  return F::operand(keys.power(k) + F::blocks(block));
}

// BRW of 2^k − 1 blocks in straight-line code, unreduced. k ≥ 2.
template <class F, unsigned k, class Keys, class At>
BRWHASH_INLINE typename F::Sum subtree(const Keys& keys, At blocks) {
  const At right = blocks + (keys.step << (k - 1));
  if constexpr (k == 2) {
    auto sum = F::multiply(keyed<F>(keys, 0, blocks), keyed<F>(keys, 1, blocks + keys.step));
    F::add(sum, F::blocks(right));
    return sum;
  } else {
    auto sum = F::multiply(F::reduce(subtree<F, k - 1>(keys, blocks)),
                           keyed<F>(keys, k - 1, right - keys.step));
    F::add(sum, subtree<F, k - 1>(keys, right));
    return sum;
  }
}

}  // namespace brwhash::BRWHASH_ISA
