// The powers of the key that the chains use, computed only as far as a message's length justifies.
#pragma once

#include "lib/field/widest.h"
#include "lib/tuning.h"

namespace brwhash::BRWHASH_ISA {

template <class Key>
class PolyPowers {
  using F = WidestField<typename Key::Prime>;
  static constexpr unsigned n = F::kLanes;
  static_assert(BRWHASH_G >= 1 && BRWHASH_G <= 4);

 public:
  // The number of vectors in g rows of four blocks, and at least g.
  static constexpr size_t kMaxDelay = BRWHASH_G * larger(4 / n, 1u);

  void start(const Residue& key) {
    delay_ = 0;
    lanes_[n - 1] = key;
  }

  // The number of steps computed so far. Within bounds even if the bytes are corrupt.
  size_t delay() const { return size_t(smaller<u64>(delay_, kMaxDelay)); }

  const Residue& key() const { return lanes_[n - 1]; }

  // These need delay() ≥ 1.
  const Residue* lanes() const { return lanes_; }
  const typename F::Factor* steps() const { return steps_; }

  BRWHASH_NOINLINE void extend(size_t wanted) {
    using S = ScalarField<typename Key::Prime>;
    if (delay_ == 0) {
      const Residue tau = key();
      auto x = S::operand(S::term(tau));
      for (unsigned e = 2; e <= n; e++) lanes_[n - e] = S::residue(x = Key::times(x, tau));
      append(0, S::residue(x));
    }
    for (size_t k = delay(); k < wanted; k++) {
      // Halving the exponent keeps the chain of dependent products short.
      append(k, S::total(product<S>(strides_[k / 2], strides_[(k - 1) / 2])));
    }
  }

  void clear() {
    if (delay() == 0) return wipe(&lanes_[n - 1], sizeof(Residue));
    wipe(this, sizeof *this);
  }

 private:
  BRWHASH_INLINE void append(size_t k, const Residue& stride) {
    strides_[k] = stride;
    steps_[k] = F::factor(stride);
    delay_ = k + 1;
  }

  u64 delay_;
  Residue lanes_[n];                     // τ^n, τ^(n−1), … τ
  Residue strides_[kMaxDelay];           // τ^n, τ^(2n), …
  typename F::Factor steps_[kMaxDelay];  // The same, ready to multiply by.
};

}  // namespace brwhash::BRWHASH_ISA
