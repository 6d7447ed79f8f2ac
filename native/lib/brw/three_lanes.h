// Four BRW trees on WebAssembly SIMD128, three at a time: two in a vector, and one in the scalar
// units, which would otherwise be idle.
//
// The groups are cut into thirds, and four passes take each stream's thirds in order:
//
//   pass     0                1                2                3
//   vector   0 and 1, first   0 and 1, second  2 and 3, second  2 and 3, last
//   scalar   2, first         3, first         0, last          1, last
//
// Passes 4 and 5 take the one or two groups that may be left, in vectors alone. They share the
// loop, which keeps the module small. Karatsuba26 and Radix26 give the same limbs, so either may
// continue the other's stack.
#pragma once

#include "lib/brw/trees.h"
#include "lib/field/karatsuba26.h"

namespace brwhash::BRWHASH_ISA {

template <class P>
class ThreeLanes {
  using V = Karatsuba26<P>;
  using S = Radix26<P, OneLane>;
  static constexpr size_t kStreams = 4, kRowSize = kStreams * P::kBlockSize;
  static constexpr size_t kGroupSize = 4 * kRowSize;

  // One lane of a V::Sum on the stack.
  struct Lane {
    u64 word[9];

    BRWHASH_INLINE operator typename S::Sum() const {
      return {{word[0], word[2], word[4], word[6], word[8]}};
    }
    BRWHASH_INLINE void operator=(const typename S::Sum& sum) {
      BRWHASH_UNROLL
      for (int i = 0; i < 5; i++) word[2 * i] = sum.limb[i];
    }
  };

  using Vector = Trees<V, 2>;
  using Scalar = Trees<S, 2, Lane>;

 public:
  // Absorbs `count` groups, after `done` earlier ones. Branches and addresses depend only on `done`
  // and `count`.
  static BRWHASH_NOINLINE void fold(u8* stack, const Residue* power, const u8* rows, u64 done,
                                    size_t count) {
    const KeyTerms<V> vector_keys(power, kRowSize);
    const KeyTerms<S> scalar_keys(power, kRowSize);
    const size_t third = count / 3;
    for (size_t pass = third > 0 ? 0 : 4; pass < 6; pass++) {
      const bool has_scalar = pass < 4;
      const size_t slice = has_scalar ? pass & 2 : pass % 2 * 2, stream = (pass ^ 2) % 4;
      u8* const vector_stack = stack + slice * kSlotSize;
      u8* const scalar_stack = stack + (stream & 2) * kSlotSize + stream % 2 * sizeof(u64);
      const size_t vector_first = (has_scalar ? (pass + 1) / 2 : 3) * third;
      const size_t scalar_first = slice * third;
      const u8* vector_rows = rows + vector_first * kGroupSize + slice * P::kBlockSize;
      const u8* scalar_rows = rows + scalar_first * kGroupSize + stream * P::kBlockSize;
      u64 vector_done = done + vector_first, scalar_done = done + scalar_first;

      // The two take turns after each product. A CPU does not look ahead far enough to overlap
      // whole groups.
      for (size_t left = has_scalar ? third : count % 3; left > 0; left--) {
        vector_done += 1, scalar_done += 1;
        auto v = subtree<V, 2>(vector_keys, vector_rows);
        u8* const vector_level = Vector::pop(vector_stack, v, 2, vector_done, kStreams);
        typename S::Sum s{};
        u8* scalar_level = nullptr;
        if (has_scalar) {
          s = subtree<S, 2>(scalar_keys, scalar_rows);
          scalar_level = Scalar::pop(scalar_stack, s, 2, scalar_done, kStreams);
        }
        Vector::put(vector_level, power, v, vector_rows + 3 * kRowSize, vector_done);
        if (has_scalar)
          Scalar::put(scalar_level, power, s, scalar_rows + 3 * kRowSize, scalar_done);
        vector_rows += kGroupSize, scalar_rows += kGroupSize;
      }
    }
  }
};

}  // namespace brwhash::BRWHASH_ISA
