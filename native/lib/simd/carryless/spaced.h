// Carry-less multiplication by integer multiplication, with no table and no branch.
//
// Each operand is split into kGap classes, and class i keeps only the bits whose position is i
// modulo kGap. In the integer product of two classes, each column counts its terms. While that
// count is below 2^kGap, its carries stay in the gap before the next column, and its lowest bit is
// the XOR.
#pragma once

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

// A mask of the bit positions below `bits` that are i modulo `gap`.
constexpr u64 spaced_bits(unsigned gap, unsigned i, unsigned bits) {
  u64 mask = 0;
  for (; i < bits; i += gap) mask |= u64{1} << i;
  return mask;
}

template <class Factor, unsigned kGap, unsigned kBits>
struct ClassMasks {
  static constexpr Factor of_class(unsigned i) {
    const u64 mask = spaced_bits(kGap, i, kBits);
    if constexpr (sizeof(Factor) == sizeof mask)
      return mask;
    else
      return Factor{u32(mask), u32(mask), u32(mask), u32(mask)};
  }
  static constexpr Factor kMask[4] = {of_class(0), of_class(1), of_class(2), of_class(3)};
};

// V8 would start all of a function's independent products at once, and spill them. It keeps loads
// and stores in order, so there each product begins with loads and ends with a store.
#if defined(__wasm__)
#define BRWHASH_IN_TURN volatile
#else
#define BRWHASH_IN_TURN
#endif

// The carry-less product of the low kBits of a and b. M provides `times`, their integer product,
// and `keep`, which masks such a product.
template <class M, unsigned kGap, unsigned kBits, class Factor>
BRWHASH_INLINE auto spaced_product(Factor a, Factor b) {
  const BRWHASH_IN_TURN Factor* masks = ClassMasks<Factor, kGap, kBits>::kMask;
  Factor x[kGap], y[kGap];
  BRWHASH_UNROLL
  for (unsigned i = 0; i < kGap; i++) {
    const Factor mask = masks[i];
    x[i] = a & mask;
    y[i] = b & mask;
  }
  using Result = decltype(M::times(a, b));
  Result product = {};
  BRWHASH_UNROLL
  for (unsigned k = 0; k < kGap; k++) {
    Result columns = {};
    BRWHASH_UNROLL
    for (unsigned i = 0; i < kGap; i++) columns ^= M::times(x[i], y[(kGap + k - i) % kGap]);
    product |= M::keep(columns, spaced_bits(kGap, k, 64));
  }
  [[maybe_unused]] BRWHASH_IN_TURN Result stored = product;
  return product;
}

}  // namespace brwhash::BRWHASH_ISA
