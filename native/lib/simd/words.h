// Words<W>: a vector of 32- or 64-bit words, one per lane, with the operators of W. It exists where
// BRWHASH_WORDS is defined.
//
// A layer in simd/words/ defines kWordsSize, the type Bytes, and these functions, which work
// separately on each 16-byte strip of a register:
//
//   load_strips(from)           strip i is the 16 bytes at from(i)
//   reorder_bytes(x, pattern)
//   zip_low<T>(x, y)            the words of type T in the lower 8 bytes, from x and y in turn
//   zip_high<T>(x, y)
#pragma once

#include "lib/base.h"

#if defined(BRWHASH_AVX2)
#include "lib/simd/words/avx2.h"
#elif defined(BRWHASH_SSE41)
#include "lib/simd/words/sse41.h"
#elif defined(__wasm_simd128__)
#include "lib/simd/words/simd128.h"
#endif

#if defined(BRWHASH_WORDS)

namespace brwhash::BRWHASH_ISA {

template <class W>
struct VectorOf {
  typedef W Type __attribute__((vector_size(kWordsSize)));
};

template <class W>
using Words = typename VectorOf<W>::Type;

template <class W>
constexpr size_t kLanes = kWordsSize / sizeof(W);

// The pattern for reorder_bytes that reverses each word.
template <class W>
BRWHASH_INLINE Bytes reversal() {
  return sizeof(W) == 4 ? strips_of(0x0405060700010203, 0x0c0d0e0f08090a0b)
                        : strips_of(0x0001020304050607, 0x08090a0b0c0d0e0f);
}

// Lane j of out[i] becomes big-endian word i of the 16 bytes at rows[j] + offset.
template <class W>
BRWHASH_INLINE void load_columns(Words<W>* out, const u8* const* rows, size_t offset) {
  constexpr size_t kSide = 16 / sizeof(W);
  Bytes x[kSide];
  BRWHASH_UNROLL
  for (size_t j = 0; j < kSide; j++) {
    const Bytes row = load_strips([&](size_t strip) { return rows[strip * kSide + j] + offset; });
    x[j] = reorder_bytes(row, reversal<W>());
  }
  if constexpr (kSide == 4) {
    const Bytes low01 = zip_low<u32>(x[0], x[1]), high01 = zip_high<u32>(x[0], x[1]);
    const Bytes low23 = zip_low<u32>(x[2], x[3]), high23 = zip_high<u32>(x[2], x[3]);
    out[0] = Words<W>(zip_low<u64>(low01, low23));
    out[1] = Words<W>(zip_high<u64>(low01, low23));
    out[2] = Words<W>(zip_low<u64>(high01, high23));
    out[3] = Words<W>(zip_high<u64>(high01, high23));
  } else {
    out[0] = Words<W>(zip_low<u64>(x[0], x[1]));
    out[1] = Words<W>(zip_high<u64>(x[0], x[1]));
  }
}

// The same for the first 16 words of each row.
template <class W>
BRWHASH_INLINE void load_blocks(Words<W>* out, const u8* const* rows) {
  BRWHASH_UNROLL
  for (size_t i = 0; i < 16; i += 16 / sizeof(W)) load_columns<W>(out + i, rows, i * sizeof(W));
}

}  // namespace brwhash::BRWHASH_ISA

#endif
