// Horner's rule in several parallel chains, one per lane, with delayed reduction.
//
// A vector is n consecutive blocks, for a field of n lanes. Each chain steps by τ^n, and k vectors
// share one reduction:
//
//   S = (S + V1)·τ^(kn) + V2·τ^((k−1)n) + … + Vk·τ^n
#pragma once

#include "lib/fetch.h"
#include "lib/field/residue.h"

namespace brwhash::BRWHASH_ISA {

template <class F>
struct Chains {
  using Field = F;
  using Sum = typename F::Sum;
  using Factor = typename F::Factor;
  static constexpr size_t kVectorSize = F::kLanes * F::Prime::kBlockSize;

  // Absorbs `count` ≥ 1 vectors, with at most `delay` ≥ 1 per reduction. step[k − 1] is τ^(kn).
  // Branches and addresses depend only on `count` and `delay`.
  static BRWHASH_NOINLINE void fold(Sum* state, const Factor* step, const u8* data, size_t count,
                                    size_t delay) {
    const bool fetches = is_far(count * kVectorSize);
    Sum sum = *state;
    while (count > 0) {
      const size_t k = smaller(count, delay);
      if (fetches) fetch<BRWHASH_G * kVectorSize>(data + kFetchDistance);
      F::add(sum, F::marked_blocks(data));
      const typename F::Operand first = F::reduce(sum);
      sum = Sum{};
      F::multiply_add(sum, first, step[k - 1]);
      for (size_t i = 1; i < k; i++) {
        F::multiply_add(sum, F::operand(F::marked_blocks(data + i * kVectorSize)), step[k - 1 - i]);
      }
      data += k * kVectorSize;
      count -= k;
    }
    *state = sum;
  }
};

}  // namespace brwhash::BRWHASH_ISA
