// The double word and the chain of carries, over tracked integers.
#pragma once

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

class u128 {
 public:
  // The bound on a chain of carries needs a product of two unknowns, not of two polynomials.
  explicit u128(u64 x) : id_(limbs::opaque(x.seen())) {}

  u128 operator*(u64 x) const { return of(limbs::multiply(id_, u128(x).id_)); }
  u128 operator+(u128 x) const { return of(limbs::add(id_, x.id_)); }

  u128 operator>>(int count) const {
    if (count != 64) limbs::fail("the model has no such shift", count);
    return of(limbs::split(id_).high);
  }

  operator u64() const { return u64::of(limbs::split(id_).low); }

 private:
  u128() = default;

  static u128 of(limbs::Id id) {
    u128 x;
    x.id_ = id;
    return x;
  }

  limbs::Id id_;
};

// Returns the whole sum, before it is cut to n words.
template <unsigned n>
limbs::Id add_and_cut(u64* x, const u64 (&y)[n]) {
  using namespace limbs;
  Id whole = constant(0), carry = constant(0);
  for (unsigned i = 0; i < n; i++) {
    const Id both = add(x[i].seen(), y[i].seen());
    whole = add(whole, scale(both, power_of_two(64 * i)));
    const Halves sum = split(add(both, carry));
    x[i] = u64::of(sum.low);
    carry = sum.high;
  }
  return whole;
}

template <unsigned n>
void add_words(u64* x, const u64 (&y)[n]) {
  limbs::fitting(add_and_cut(x, y), 64 * n, "a carry leaves the last word");
}

inline void add_wrapping(u64* x, const u64 (&y)[2]) { add_and_cut(x, y); }

}  // namespace brwhash::BRWHASH_ISA
