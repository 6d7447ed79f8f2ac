// The SIMD layer on WebAssembly SIMD128. one_lane.h documents the members.
#pragma once

#include <wasm_simd128.h>

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

// Two lanes, so a row is taken in two slices. Four lanes in pairs of registers spill, and gain
// little.
struct Simd128 {
  static constexpr unsigned kLanes = 2;

  typedef u64 Wide __attribute__((vector_size(16)));
  typedef u32 Narrow __attribute__((vector_size(16)));

  static BRWHASH_INLINE Wide splat(u64 value) { return Wide{value, value}; }

  // Not a constant, which V8 would rebuild at every use, in three instructions.
  template <unsigned kBits>
  static inline Wide mask = {low_bits(kBits), low_bits(kBits)};

  // Two whole vectors and a blend, since V8 generates more code for a load into one lane.
  template <size_t kStride, size_t kOffset>
  static BRWHASH_INLINE Wide gather(const u8* blocks) {
    static_assert(kOffset + 16 <= 2 * kStride);
    return __builtin_shufflevector(opaque(load<Wide>(blocks + kOffset)),
                                   opaque(load<Wide>(blocks + kStride + kOffset - 8)), 0, 3);
  }

  static BRWHASH_INLINE u64 lane(Wide x, unsigned block) { return x[block]; }

  static BRWHASH_INLINE Wide block_numbers() { return Wide{0, 1}; }

  static BRWHASH_INLINE u64 total(Wide x) { return x[0] + x[1]; }

  static BRWHASH_INLINE Wide opaque(Wide x) {
    __asm__("" : "+r"(x));
    return x;
  }

  static BRWHASH_INLINE Narrow narrow(Wide x) {
    return Narrow(wasm_i32x4_shuffle(v128_t(x), v128_t(x), 0, 2, 0, 2));
  }

  static BRWHASH_INLINE Wide multiply(Narrow a, Narrow b) {
    return Wide(wasm_u64x2_extmul_low_u32x4(v128_t(a), v128_t(b)));
  }

  // If the optimiser sees the splat, it extends b first and emits a slow 64-bit multiplication.
  static BRWHASH_INLINE Wide multiply_signed(Narrow a, const i32& b) {
    const Wide splat = opaque(Wide(wasm_v128_load32_splat(&b)));
    return Wide(wasm_i64x2_extmul_low_i32x4(v128_t(a), v128_t(splat)));
  }
};

}  // namespace brwhash::BRWHASH_ISA
