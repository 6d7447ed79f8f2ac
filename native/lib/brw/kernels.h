// The Trees that this instruction set uses: VectorTrees for whole slices, and ScalarTrees for the
// streams that are left over.
#pragma once

#include "lib/brw/trees.h"
#include "lib/field/fields.h"
#include "lib/tuning.h"

#if defined(BRWHASH_AVX2)
#include "lib/asm/routines.h"
#elif defined(__wasm_simd128__)
#include "lib/field/karatsuba26.h"
#endif

namespace brwhash::BRWHASH_ISA {

#if defined(BRWHASH_AVX2)

// The assembly replaces the inherited C++ loop, and produces the same limbs.
template <class P>
struct VectorTrees : Trees<VectorField<P>, BRWHASH_T> {
  static void fold(u8* stack, const Residue* power, const u8* rows, u64 done, size_t count,
                   size_t streams) {
    (P::kBits == 130 ? brw1305_fold_avx2 : brw1271_fold_avx2)(stack, power, rows, done, count,
                                                              streams);
  }
};

template <class P>
struct ScalarTrees : Trees<ScalarField<P>, BRWHASH_T> {
  static void fold(u8* stack, const Residue* power, const u8* rows, u64 done, size_t count,
                   size_t streams) {
    if (!cpu_has_adx) {
      return Trees<ScalarField<P>, BRWHASH_T>::fold(stack, power, rows, done, count, streams);
    }
    (P::kBits == 130 ? brw1305_fold_adx : brw1271_fold_adx)(stack, power, rows, done, count,
                                                            streams);
  }
};

#else

template <class P>
#if defined(__wasm_simd128__)
using VectorTrees = Trees<Karatsuba26<P>, BRWHASH_T>;
#else
using VectorTrees = Trees<VectorField<P>, BRWHASH_T>;
#endif
template <class P>
using ScalarTrees = Trees<ScalarField<P>, BRWHASH_T>;

#endif

}  // namespace brwhash::BRWHASH_ISA
