// A Quad as two pairs of lanes. See lib/simd/quad.h.
#pragma once

#if defined(BRWHASH_SSE41)
#include "lib/simd/quad/pair_sse41.h"
#elif defined(BRWHASH_NEON)
#include "lib/simd/quad/pair_neon.h"
#elif defined(__wasm_simd128__)
#include "lib/simd/quad/pair_simd128.h"
#else
#include "lib/simd/quad/pair_plain.h"
#endif

namespace brwhash::BRWHASH_ISA {

struct Quad {
  Pair low, high;
};

BRWHASH_INLINE Quad operator+(Quad a, Quad b) { return {a.low + b.low, a.high + b.high}; }
BRWHASH_INLINE Quad operator^(Quad a, Quad b) { return {a.low ^ b.low, a.high ^ b.high}; }
BRWHASH_INLINE Quad operator&(Quad a, Quad b) { return {a.low & b.low, a.high & b.high}; }

BRWHASH_INLINE Quad quad(u64 a, u64 b, u64 c, u64 d) { return {Pair{a, b}, Pair{c, d}}; }

BRWHASH_INLINE Quad load_quad(const void* from) {
  return {load_pair(static_cast<const u8*>(from)), load_pair(static_cast<const u8*>(from) + 16)};
}

BRWHASH_INLINE void store_quad(void* to, Quad x) {
  store(to, x.low);
  store(static_cast<u8*>(to) + 16, x.high);
}

template <unsigned kLane>
BRWHASH_INLINE u64 lane(Quad x) {
  return kLane < 2 ? x.low[kLane % 2] : x.high[kLane % 2];
}

template <unsigned kBits>
BRWHASH_INLINE Quad rotate(Quad x) {
  return {rotate<kBits>(x.low), rotate<kBits>(x.high)};
}

BRWHASH_INLINE Quad rotate_halves(Quad x, unsigned bits) {
  return {rotate_halves(x.low, bits), rotate_halves(x.high, bits)};
}

BRWHASH_INLINE Quad low_by_high(Quad a, Quad b) {
#if defined(__wasm_simd128__)
  // Wasm multiplies packed halves, so two shuffles cover all four lanes.
  const v128_t lows = wasm_i32x4_shuffle(v128_t(a.low), v128_t(a.high), 0, 2, 4, 6);
  const v128_t highs = wasm_i32x4_shuffle(v128_t(b.low), v128_t(b.high), 1, 3, 5, 7);
  const v128_t x = v128_t(settled(Pair(lows))), y = v128_t(settled(Pair(highs)));
  return {Pair(wasm_u64x2_extmul_low_u32x4(x, y)), Pair(wasm_u64x2_extmul_high_u32x4(x, y))};
#elif defined(BRWHASH_NEON)
  // NEON multiplies packed halves, so two shuffles cover all four lanes.
  const uint32x4_t x = vuzp1q_u32(uint32x4_t(a.low), uint32x4_t(a.high));
  const uint32x4_t y = vuzp2q_u32(uint32x4_t(b.low), uint32x4_t(b.high));
  return {Pair(vmull_u32(vget_low_u32(x), vget_low_u32(y))), Pair(vmull_high_u32(x, y))};
#else
  return {low_by_high(a.low, b.low), low_by_high(a.high, b.high)};
#endif
}

BRWHASH_INLINE Quad zip(Quad x) { return {zip(x.low), zip(x.high)}; }
BRWHASH_INLINE Quad swap_pairs(Quad x) { return {x.high, x.low}; }
BRWHASH_INLINE Quad settled(Quad x) { return {settled(x.low), settled(x.high)}; }

}  // namespace brwhash::BRWHASH_ISA
