// The carry-less layers of this instruction set: NarrowCarryless has one lane, and WideCarryless as
// many as there are. A lane holds a word of 128 bits, which is two digits.
//
//   kLanes, Word              Word has ^, and << and >> on each digit
//   splat(from)               the same 16 bytes in each lane
//   gather(from, step)        16 bytes for each lane, `step` apart
//   scatter(to, step, x)      the reverse
//   straddle(a, b)            the high digit of a, and then the low digit of b
//   multiply(a, b)            a Product, which has ^: low + middle(product)·x^64 + high·x^128
//   kEmulated                 the CPU has no instruction for this
//   kReducesByProducts        if so, digits<i, j>(a, b) is a's digit i times b's digit j
#pragma once

#include "lib/tuning.h"

#if defined(BRWHASH_PCLMUL)
#include "lib/simd/carryless/pclmul.h"
#elif defined(BRWHASH_PMULL)
#include "lib/simd/carryless/pmull.h"
#else
#include "lib/simd/carryless/scalar.h"
#endif
#if defined(__wasm_simd128__)
#include "lib/simd/carryless/simd128.h"
#endif

namespace brwhash::BRWHASH_ISA {

#if defined(BRWHASH_PCLMUL)
using NarrowCarryless = Pclmul<Xmm>;
#elif defined(BRWHASH_PMULL)
using NarrowCarryless = Pmull;
#elif defined(__wasm_simd128__) && BRWHASH_SPACED_IN_VECTORS
using NarrowCarryless = Simd128Carryless<BRWHASH_SPACED_BITS>;
#elif defined(BRWHASH_WIDE_MULTIPLIER) && BRWHASH_SPACED_BITS == 64
using NarrowCarryless = ScalarCarryless<WholeDigits>;
#else
using NarrowCarryless = ScalarCarryless<HalfDigits>;
#endif

#if defined(BRWHASH_VPCLMUL)
using WideCarryless = Pclmul<Ymm>;
#else
using WideCarryless = NarrowCarryless;
#endif

}  // namespace brwhash::BRWHASH_ISA
