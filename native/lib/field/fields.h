// The limb layouts that this instruction set uses.
//
//   ScalarField   for key powers, short messages and streams that fill no vector
//   VectorField   for long messages. Without SIMD it is the ScalarField.
#pragma once

#include "lib/field/radix26.h"

#if defined(BRWHASH_WIDE_MULTIPLIER)
#include "lib/field/radix64.h"
#endif

#if defined(BRWHASH_AVX2)
#include "lib/simd/avx2.h"
#elif defined(BRWHASH_NEON)
#include "lib/field/radix26_neon.h"
#elif defined(__wasm_simd128__)
#include "lib/simd/simd128.h"
#endif

namespace brwhash::BRWHASH_ISA {

template <class P>
#if defined(BRWHASH_WIDE_MULTIPLIER)
using ScalarField = Radix64<P>;
#else
using ScalarField = Radix26<P, OneLane>;
#endif

template <class P>
#if defined(BRWHASH_AVX2)
using VectorField = Radix26<P, Avx2>;
#elif defined(BRWHASH_NEON)
using VectorField = Radix26Neon<P>;
#elif defined(__wasm_simd128__)
using VectorField = Radix26<P, Simd128>;
#else
using VectorField = ScalarField<P>;
#endif

// a·b, not reduced.
template <class F>
BRWHASH_INLINE typename F::Sum product(const Residue& a, const Residue& b) {
  return F::multiply(F::operand(F::term(a)), F::operand(F::term(b)));
}

}  // namespace brwhash::BRWHASH_ISA
