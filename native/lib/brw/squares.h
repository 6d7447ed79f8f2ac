// The key's repeated squares, computed only as far as a message needs them.
#pragma once

#include "lib/field/fields.h"

namespace brwhash::BRWHASH_ISA {

// Fills power[have … want − 1], each with the square of the one before.
template <class P>
BRWHASH_NOINLINE void square_up(Residue* power, unsigned have, unsigned want) {
  using F = ScalarField<P>;
  typename F::Operand x = F::operand(F::term(power[have - 1]));
  for (unsigned k = have; k < want; k++) {
    x = F::reduce(F::multiply(x, x));
    power[k] = F::residue(x);
  }
}

// power[k] = τ^(2^k) for k < count().
template <class P, unsigned kCapacity>
struct Squares {
  u64 squarings;
  Residue power[kCapacity];

  // From 1 to kCapacity even if the bytes are corrupt.
  unsigned count() const { return squarings < kCapacity ? unsigned(squarings) + 1 : kCapacity; }

  void start(const u8* key) {
    squarings = 0;
    power[0] = residue_of_key<P>(key);
  }

  template <unsigned kOther>
  void start(const Squares<P, kOther>& other) {
    static_assert(kOther <= kCapacity);
    squarings = other.count() - 1;
    copy(power, other.power, other.count() * sizeof(Residue));
  }

  void extend(unsigned wanted) {
    if (wanted <= count()) return;
    square_up<P>(power, count(), wanted);
    squarings = wanted - 1;
  }

  void clear() { wipe(power, count() * sizeof(Residue)); }
};

}  // namespace brwhash::BRWHASH_ISA
