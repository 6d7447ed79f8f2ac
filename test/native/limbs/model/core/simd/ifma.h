// The 52-bit multiplier over tracked integers.
#pragma once

#include "core/simd/avx512.h"

namespace brwhash::BRWHASH_ISA {

struct Ifma : Avx512 {
  static Wide add_low_product(Wide sum, Wide a, Wide b) { return add_product(sum, a, b, 0); }
  static Wide add_high_product(Wide sum, Wide a, Wide b) { return add_product(sum, a, b, 52); }

 private:
  static Wide add_product(Wide sum, Wide a, Wide b, unsigned from_bit) {
    const auto most = [](u64 x) { return limbs::most(operand_of(52, x).id()); };
    return sum + Wide::of([&](unsigned i) {
             const limbs::Big product = most(a[i]) * most(b[i]) >> from_bit;
             return u64::up_to(std::min(product, limbs::Big(low_bits(52))));
           });
  }
};

}  // namespace brwhash::BRWHASH_ISA
