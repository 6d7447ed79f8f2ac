// Half a Quad in a WebAssembly vector. See lib/simd/quad.h.
#pragma once

#include <wasm_simd128.h>

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

constexpr bool kQuadIsVector = true;

typedef u64 Pair __attribute__((vector_size(16)));

BRWHASH_INLINE Pair load_pair(const u8* from) { return load<Pair>(from); }

BRWHASH_INLINE Pair settled(Pair x) {
  __asm__("" : "+r"(x));
  return x;
}

// V8 rebuilds a shuffle's pattern at each use, but keeps a swizzle's in a register. If the
// optimiser sees the pattern, it turns the swizzle into a shuffle.
BRWHASH_INLINE Pair reorder(Pair x, v128_t pattern) {
  return Pair(wasm_i8x16_swizzle(v128_t(x), v128_t(settled(Pair(pattern)))));
}

template <unsigned kBits>
BRWHASH_INLINE Pair rotate(Pair x) {
  if constexpr (kBits == 32) return Pair(wasm_i32x4_shuffle(v128_t(x), v128_t(x), 1, 0, 3, 2));
  if constexpr (kBits == 16) return reorder(x, wasm_u8x16_make(BRWHASH_ROTATE_16));
  return x << kBits | x >> (64 - kBits);
}

BRWHASH_INLINE Pair rotate_halves(Pair x, unsigned bits) {
  return Pair(wasm_v128_or(wasm_i32x4_shl(v128_t(x), bits), wasm_u32x4_shr(v128_t(x), 32 - bits)));
}

BRWHASH_INLINE Pair zip(Pair x) { return reorder(x, wasm_u8x16_make(BRWHASH_ZIP)); }

}  // namespace brwhash::BRWHASH_ISA
