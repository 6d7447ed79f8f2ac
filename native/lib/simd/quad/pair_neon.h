// Half a Quad in a NEON register. See lib/simd/quad.h.
#pragma once

#include <arm_neon.h>

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

constexpr bool kQuadIsVector = true;

typedef u64 Pair __attribute__((vector_size(16)));

BRWHASH_INLINE Pair load_pair(const u8* from) { return Pair(vld1q_u8(from)); }

template <unsigned kBits>
BRWHASH_INLINE Pair rotate(Pair x) {
  if constexpr (kBits == 32) return Pair(vrev64q_u32(uint32x4_t(x)));
  return Pair(vsriq_n_u64(uint64x2_t(x << kBits), uint64x2_t(x), 64 - kBits));
}

BRWHASH_INLINE Pair rotate_halves(Pair x, unsigned bits) {
  return Pair(uint32x4_t(x) << bits | uint32x4_t(x) >> (32 - bits));
}

BRWHASH_INLINE Pair zip(Pair x) { return Pair(vqtbl1q_u8(uint8x16_t(x), uint8x16_t{BRWHASH_ZIP})); }

BRWHASH_INLINE Pair settled(Pair x) {
  __asm__("" : "+w"(x));
  return x;
}

}  // namespace brwhash::BRWHASH_ISA
