// Four BRW trees on WebAssembly SIMD128, three at a time: two in a vector, and one in the scalar
// units, which would otherwise be idle.
//
// The groups are cut into thirds, and four passes take each stream's thirds in order:
//
//   pass     0                1                2                3
//   vector   0 and 1, first   0 and 1, second  2 and 3, second  2 and 3, last
//   scalar   2, first         3, first         0, last          1, last
//
// Karatsuba26 and Radix26 give the same limbs, so the stack is the one that vectors alone would
// make.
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
  // Absorbs 3·`third` groups, after `done` earlier ones. Branches and addresses depend only on
  // `done` and `third`.
  static BRWHASH_NOINLINE void fold(u8* stack, const Residue* power, const u8* rows, u64 done,
                                    size_t third) {
    const KeyTerms<V> vector_keys(power, kRowSize);
    const KeyTerms<S> scalar_keys(power, kRowSize);
    for (size_t pass = 0; pass < 4; pass++) {
      const size_t slice = pass & 2, stream = pass ^ 2;
      u8* const vector_stack = stack + slice * kSlotSize;
      u8* const scalar_stack = stack + (stream & 2) * kSlotSize + stream % 2 * sizeof(u64);
      const size_t vector_first = (pass + 1) / 2 * third, scalar_first = slice * third;
      const u8* vector_rows = rows + vector_first * kGroupSize + slice * P::kBlockSize;
      const u8* scalar_rows = rows + scalar_first * kGroupSize + stream * P::kBlockSize;
      u64 vector_done = done + vector_first, scalar_done = done + scalar_first;

      // The two take turns after each product. A CPU does not look ahead far enough to overlap
      // whole groups.
      for (size_t i = 0; i < third; i++, vector_rows += kGroupSize, scalar_rows += kGroupSize) {
        vector_done += 1, scalar_done += 1;
        auto v = subtree<V, 2>(vector_keys, vector_rows);
        u8* const vector_level = Vector::pop(vector_stack, v, 2, vector_done, kStreams);
        auto s = subtree<S, 2>(scalar_keys, scalar_rows);
        u8* const scalar_level = Scalar::pop(scalar_stack, s, 2, scalar_done, kStreams);
        Vector::put(vector_level, power, v, vector_rows + 3 * kRowSize, vector_done);
        Scalar::put(scalar_level, power, s, scalar_rows + 3 * kRowSize, scalar_done);
      }
    }
  }
};

}  // namespace brwhash::BRWHASH_ISA
