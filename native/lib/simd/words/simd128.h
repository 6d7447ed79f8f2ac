// Words in a WebAssembly vector. See lib/simd/words.h.
#pragma once

#include <wasm_simd128.h>

#include "lib/base.h"
#include "lib/simd/quad.h"

#define BRWHASH_WORDS

namespace brwhash::BRWHASH_ISA {

constexpr size_t kWordsSize = 16;

typedef u64 Bytes __attribute__((vector_size(kWordsSize)));

BRWHASH_INLINE Bytes strips_of(u64 low, u64 high) { return Bytes{low, high}; }

template <class From>
BRWHASH_INLINE Bytes load_strips(From from) {
  return load<Bytes>(from(0));
}

BRWHASH_INLINE Bytes reorder_bytes(Bytes x, Bytes pattern) { return reorder(x, v128_t(pattern)); }

template <class T>
BRWHASH_INLINE Bytes zip_low(Bytes x, Bytes y) {
  return Bytes(sizeof(T) == 4 ? wasm_i32x4_shuffle(v128_t(x), v128_t(y), 0, 4, 1, 5)
                              : wasm_i64x2_shuffle(v128_t(x), v128_t(y), 0, 2));
}

template <class T>
BRWHASH_INLINE Bytes zip_high(Bytes x, Bytes y) {
  return Bytes(sizeof(T) == 4 ? wasm_i32x4_shuffle(v128_t(x), v128_t(y), 2, 6, 3, 7)
                              : wasm_i64x2_shuffle(v128_t(x), v128_t(y), 1, 3));
}

}  // namespace brwhash::BRWHASH_ISA
