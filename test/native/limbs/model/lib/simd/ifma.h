// The 52-bit multiplier over tracked integers.
#pragma once

#include "lib/simd/avx512.h"

namespace brwhash::BRWHASH_ISA {

// A product of more than 52 bits must have its high half taken before the next such product.
struct Ifma : Avx512 {
  static Wide add_low_product(Wide sum, Wide a, Wide b) {
    return sum + Wide::of([&](unsigned i) {
             const limbs::Big whole = product(a[i], b[i]);
             if (whole >> 52 == 0) return u64::up_to(whole);
             if (owed_[i] != 0) limbs::fail("a product loses its high half", owed_[i]);
             owed_[i] = whole;
             return u64::up_to(low_bits(52));
           });
  }

  static Wide add_high_product(Wide sum, Wide a, Wide b) {
    return sum + Wide::of([&](unsigned i) {
             const limbs::Big whole = product(a[i], b[i]);
             if (whole == owed_[i]) owed_[i] = 0;
             return u64::up_to(whole >> 52);
           });
  }

 private:
  static limbs::Big product(u64 a, u64 b) {
    return limbs::most(operand_of(52, a).id()) * limbs::most(operand_of(52, b).id());
  }

  static inline limbs::Big owed_[kLanes];
};

}  // namespace brwhash::BRWHASH_ISA
