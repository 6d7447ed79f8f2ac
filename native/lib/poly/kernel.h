// The Chains that this instruction set uses.
#pragma once

#include "lib/field/widest.h"
#include "lib/poly/chains.h"

#if defined(BRWHASH_AVX2)
#include "lib/asm/routines.h"
#endif

namespace brwhash::BRWHASH_ISA {

#if defined(BRWHASH_AVX2) && !defined(BRWHASH_AVX512)

// The assembly replaces the inherited C++ loop, and produces the same limbs.
template <class P>
struct VectorChains : Chains<VectorField<P>> {
  using F = VectorField<P>;
  static_assert(sizeof(typename F::Factor) == 48, "the assembly's stride");

  static void fold(typename F::Sum* state, const typename F::Factor* step, const u8* data,
                   size_t count, size_t delay) {
    (P::kBits == 130 ? poly1305_fold_avx2 : poly1271_fold_avx2)(state, step, data, count, delay);
  }
};

#else

template <class P>
using VectorChains = Chains<WidestField<P>>;

#endif

}  // namespace brwhash::BRWHASH_ISA
