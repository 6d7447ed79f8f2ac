// The arithmetic that this instruction set uses for the BRW hashes.
//
//   ScalarField   for key powers, short messages and joining the streams
//   BrwKernel     the Trees that take in long messages
#pragma once

#include "core/brw/trees.h"
#include "core/field/radix26.h"

#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
#define BRWHASH_WIDE_MULTIPLIER
#include "core/field/radix52.h"
#endif

#if defined(BRWHASH_AVX2)
#include "core/simd/avx2.h"
#elif defined(__wasm_simd128__)
#include "core/simd/simd128.h"
#endif

namespace brwhash::BRWHASH_ISA {

#if defined(BRWHASH_WIDE_MULTIPLIER)
using ScalarField = Radix52;
#else
using ScalarField = Radix26<OneLane>;
#endif

#if defined(BRWHASH_AVX2)

extern "C" __attribute__((sysv_abi)) void brw1305_fold_avx2(void* stack, const void* power,
                                                            const u8* rows, u64 done, u64 count);

// The assembly replaces the inherited loop, its intrinsics twin, and gives the same limbs.
struct BrwKernel : Trees<Radix26<Avx2>> {
  static_assert(sizeof(Level) == 160 && sizeof(Residue) == 24, "the assembly's strides");

  static void fold(Level* stack, const Residue* power, const u8* rows, u64 done, size_t count) {
    brw1305_fold_avx2(stack, power, rows, done, count);
  }
};

#elif defined(__wasm_simd128__)
using BrwKernel = Trees<Radix26<Simd128>>;
#else
using BrwKernel = Trees<ScalarField>;
#endif

}  // namespace brwhash::BRWHASH_ISA
