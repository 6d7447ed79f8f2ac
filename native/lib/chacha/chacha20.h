// The ChaCha20 block function of RFC 8439, section 2.3.
#pragma once

#include "lib/base.h"
#include "lib/traits.h"
#include "lib/tuning.h"

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include "lib/simd/quad.h"
#endif

namespace brwhash::BRWHASH_ISA {

constexpr char kChaChaConstant[] = "expand 32-byte k";

// A row of the state. A wider vector has one in each strip of 16 bytes.
typedef u32 ChaChaRow __attribute__((vector_size(16)));

// W is u32, or a vector of them.
template <unsigned kBits, class W>
BRWHASH_INLINE W rotate_left(W x) {
#if (defined(__AVX2__) && !defined(__AVX512VL__)) || defined(__wasm_simd128__)
  // These cannot rotate, but they can move bytes.
  if constexpr (sizeof(W) > 4 && kBits % 8 == 0) {
    constexpr u32 kFirst = kBits == 8 ? 0x02010003 : 0x01000302, kNext = 0x04040404;
    constexpr ChaChaRow kOrder = {kFirst, kFirst + kNext, kFirst + 2 * kNext, kFirst + 3 * kNext};
#if defined(__wasm_simd128__)
    return W(reorder(Pair(x), v128_t(kOrder)));
#else
    if constexpr (sizeof(W) == 16)
      return W(_mm_shuffle_epi8(__m128i(x), __m128i(kOrder)));
    else
      return W(_mm256_shuffle_epi8(__m256i(x), _mm256_set_m128i(__m128i(kOrder), __m128i(kOrder))));
#endif
  }
#endif
  return x << kBits | x >> (32 - kBits);
}

// Word i of each strip becomes its word (i + kPlaces) mod 4.
template <int kPlaces, class W>
BRWHASH_INLINE W turned(W x) {
  [[maybe_unused]] constexpr int kOrder = 0xe4e4 >> 2 * kPlaces & 0xff;
#if defined(__AVX512F__)
  if constexpr (sizeof(W) == 64)
    return W(_mm512_maskz_shuffle_epi32(0xffff, __m512i(x), _MM_PERM_ENUM(kOrder)));
#endif
#if defined(__AVX2__)
  if constexpr (sizeof(W) == 32) return W(_mm256_shuffle_epi32(__m256i(x), kOrder));
#endif
  if constexpr (sizeof(W) == 16)
    return W{x[kPlaces], x[(kPlaces + 1) % 4], x[(kPlaces + 2) % 4], x[(kPlaces + 3) % 4]};
}

template <class W>
BRWHASH_INLINE void quarter_round(W& a, W& b, W& c, W& d) {
  d = rotate_left<16>(d ^ (a += b));
  b = rotate_left<12>(b ^ (c += d));
  d = rotate_left<8>(d ^ (a += b));
  b = rotate_left<7>(b ^ (c += d));
}

// A round on the columns, or on the diagonals.
template <bool kDiagonal, class W>
BRWHASH_INLINE void chacha20_round(W (&x)[16]) {
  constexpr int k = kDiagonal;
  BRWHASH_UNROLL
  for (int i = 0; i < 4; i++) {
    quarter_round(x[i], x[4 + (i + k) % 4], x[8 + (i + 2 * k) % 4], x[12 + (i + 3 * k) % 4]);
  }
}

// The same on four rows, which it then turns for the next round. Row 1 is the last to be ready, so
// the others move to it.
template <bool kDiagonal, class W>
BRWHASH_INLINE void chacha20_round(W (&x)[4]) {
  auto& [a, b, c, d] = x;
  quarter_round(a, b, c, d);
  a = turned<kDiagonal ? 1 : 3>(a), d = turned<2>(d), c = turned<kDiagonal ? 3 : 1>(c);
}

// All twenty, on each of several states in words or in rows.
template <class W, size_t kStates, size_t kLength>
BRWHASH_INLINE void chacha20_rounds(W (&x)[kStates][kLength]) {
  for (int round = 0; round < 20; round += 2) {
    BRWHASH_UNROLL
    for (size_t i = 0; i < kStates; i++) chacha20_round<false>(x[i]);
    BRWHASH_UNROLL
    for (size_t i = 0; i < kStates; i++) chacha20_round<true>(x[i]);
  }
}

// `chacha20_block` on a state of W: u32 or ChaChaRow.
template <class W, size_t kSize>
BRWHASH_NOINLINE void chacha20_block_in(u8* out, const u8* key, const u8* input) {
  static_assert(kSize % 16 == 0 && kSize <= 64);
  const auto initial = [&](size_t at) __attribute__((always_inline)) {
    if (at < 16) return load<W>(kChaChaConstant + at);
    return load<W>(at < 48 ? key + (at - 16) : input + (at - 48));
  };

  W states[1][64 / sizeof(W)];
  auto& x = states[0];
  BRWHASH_UNROLL
  for (size_t at = 0; at < 64; at += sizeof(W)) x[at / sizeof(W)] = initial(at);

  chacha20_rounds(states);

  BRWHASH_UNROLL
  for (size_t at = 0; at < kSize; at += sizeof(W))
    store<W>(out + at, x[at / sizeof(W)] + initial(at));
}

// Writes the first kSize bytes of the block under a 32-byte key. The 16 bytes of `input` are
// state words 12 to 15, the counter and nonce. `out` must not overlap the key or the input.
template <size_t kSize>
BRWHASH_INLINE void chacha20_block(u8* out, const u8* key, const u8* input) {
  if (BRWHASH_CHACHA_ROWS) return chacha20_block_in<ChaChaRow, kSize>(out, key, input);
  chacha20_block_in<u32, kSize>(out, key, input);
}

}  // namespace brwhash::BRWHASH_ISA
