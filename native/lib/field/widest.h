// WidestField: the limb layout with the most lanes. With AVX-512 it has eight, and elsewhere it is
// the VectorField.
#pragma once

#include "lib/field/fields.h"

#if defined(BRWHASH_MODELLED)
// A test has already declared its own SIMD layers.
#elif defined(BRWHASH_IFMA)
#include "lib/simd/ifma.h"
#elif defined(BRWHASH_AVX512)
#include "lib/simd/avx512.h"
#endif

#if defined(BRWHASH_IFMA)
#include "lib/field/radix48.h"
#endif

namespace brwhash::BRWHASH_ISA {

template <class P>
#if defined(BRWHASH_IFMA)
using WidestField = Radix48<P, Ifma>;
#elif defined(BRWHASH_AVX512)
using WidestField = Radix26<P, Avx512>;
#else
using WidestField = VectorField<P>;
#endif

}  // namespace brwhash::BRWHASH_ISA
