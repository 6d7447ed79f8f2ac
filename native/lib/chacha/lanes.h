// ChaCha20 on many inputs under one key, an input to a lane.
#pragma once

#include "lib/chacha/chacha20.h"

namespace brwhash::BRWHASH_ISA {

#if defined(__AVX512F__)
constexpr size_t kChaChaLanes = 16;
#elif defined(__AVX2__)
constexpr size_t kChaChaLanes = 8;
#else
constexpr size_t kChaChaLanes = 4;
#endif

typedef u32 ChaChaWords __attribute__((vector_size(4 * kChaChaLanes)));

BRWHASH_INLINE ChaChaWords in_each_strip(const u32* row) {
#if defined(__AVX512F__)
  return ChaChaWords(_mm512_maskz_broadcast_i32x4(0xffff, load<__m128i>(row)));
#elif defined(__AVX2__)
  return ChaChaWords(_mm256_broadcastsi128_si256(load<__m128i>(row)));
#else
  return load<ChaChaWords>(row);
#endif
}

// In each 16-byte strip, the words of the lower or the upper half, from a and b in turn.
template <bool kUpper>
BRWHASH_INLINE ChaChaWords zip_strips(ChaChaWords a, ChaChaWords b) {
#if defined(__AVX512F__)
  return ChaChaWords(kUpper ? _mm512_maskz_unpackhi_epi32(0xffff, __m512i(a), __m512i(b))
                            : _mm512_maskz_unpacklo_epi32(0xffff, __m512i(a), __m512i(b)));
#elif defined(__AVX2__)
  return ChaChaWords(kUpper ? _mm256_unpackhi_epi32(__m256i(a), __m256i(b))
                            : _mm256_unpacklo_epi32(__m256i(a), __m256i(b)));
#else
  return ChaChaWords{a[2 * kUpper], b[2 * kUpper], a[2 * kUpper + 1], b[2 * kUpper + 1]};
#endif
}

// In each strip, word j of x[i] changes places with word i of x[j].
BRWHASH_INLINE void transpose_strips(ChaChaWords* x) {
  BRWHASH_UNROLL
  for (int pass = 0; pass < 2; pass++) {
    const ChaChaWords a = x[0], b = x[1], c = x[2], d = x[3];
    x[0] = zip_strips<false>(a, c);
    x[1] = zip_strips<true>(a, c);
    x[2] = zip_strips<false>(b, d);
    x[3] = zip_strips<true>(b, d);
  }
}

// Replaces each of kChaChaLanes inputs of 16 bytes with the first 16 bytes of its block.
inline BRWHASH_NOINLINE void chacha20_in_lanes(u8* inputs, const u8* key) {
  ChaChaWords states[1][16] = {};
  auto& x = states[0];
  BRWHASH_UNROLL
  for (size_t i = 0; i < 4; i++) {
    x[i] += load<u32>(kChaChaConstant + 4 * i);
    x[4 + i] += load<u32>(key + 4 * i);
    x[8 + i] += load<u32>(key + 16 + 4 * i);
    x[12 + i] = load<ChaChaWords>(inputs + i * sizeof *x);
  }
  transpose_strips(x + 12);

  chacha20_rounds(states);

  BRWHASH_UNROLL
  for (size_t i = 0; i < 4; i++) x[i] += load<u32>(kChaChaConstant + 4 * i);
  transpose_strips(x);
  BRWHASH_UNROLL
  for (size_t i = 0; i < 4; i++) store(inputs + i * sizeof *x, x[i]);
}

}  // namespace brwhash::BRWHASH_ISA
