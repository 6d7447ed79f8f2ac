// SIMD128 over tracked integers, with the intrinsics that Karatsuba26 and LaneJoin call.
#pragma once

#include "lanes.h"

namespace brwhash::BRWHASH_ISA {

struct Simd128 : Layer<2, u32> {
  template <unsigned kBits>
  static inline Wide mask = {low_bits(kBits), low_bits(kBits)};
};

// Four signed lanes of 32 bits.
struct v128_t : Vector<i32, 4> {
  v128_t() = default;
  v128_t(Vector<i32, 4> x) : Vector(x) {}
  explicit v128_t(Simd128::Wide x) : Vector{x[0], 0, x[1], 0} {}
};

inline Simd128::Wide wasm_v128_load64_splat(const u8* at) { return Simd128::splat(load<u64>(at)); }

inline v128_t wasm_i32x4_sub(v128_t a, v128_t b) { return a - b; }

inline Simd128::Wide wasm_i64x2_extmul_low_i32x4(v128_t a, v128_t b) {
  return {u64(a[0]) * u64(b[0]), u64(a[1]) * u64(b[1])};
}

inline Simd128::Wide wasm_i64x2_extmul_high_i32x4(v128_t a, v128_t b) {
  return {u64(a[2]) * u64(b[2]), u64(a[3]) * u64(b[3])};
}

template <class T, unsigned n, class... Index>
Vector<T, n> shuffled(Vector<T, n> a, Vector<T, n> b, Index... from) {
  return {(size_t(from) < n ? a : b)[size_t(from) % n]...};
}

#define wasm_i32x4_shuffle shuffled
#define __builtin_shufflevector shuffled

}  // namespace brwhash::BRWHASH_ISA
