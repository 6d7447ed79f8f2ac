// The ChaCha20 block function of RFC 8439, section 2.3.
#pragma once

#include "lib/base.h"
#include "lib/tuning.h"

#if defined(__AVX2__)
#include <immintrin.h>
#endif

namespace brwhash::BRWHASH_ISA {

constexpr char kChaChaConstant[] = "expand 32-byte k";

// W is u32, or a vector of them.
template <unsigned kBits, class W>
BRWHASH_INLINE W rotate_left(W x) {
#if defined(__AVX2__) && !defined(__AVX512VL__)
  // AVX2 cannot rotate, but it can move bytes.
  if constexpr (sizeof(W) > 4 && kBits % 8 == 0) {
    constexpr int kFirst = kBits == 8 ? 0x02010003 : 0x01000302, kNext = 0x04040404;
    const __m128i order =
        _mm_setr_epi32(kFirst, kFirst + kNext, kFirst + 2 * kNext, kFirst + 3 * kNext);
    if constexpr (sizeof(W) == 16)
      return W(_mm_shuffle_epi8(__m128i(x), order));
    else
      return W(_mm256_shuffle_epi8(__m256i(x), _mm256_set_m128i(order, order)));
  }
#endif
  return x << kBits | x >> (32 - kBits);
}

template <class W>
BRWHASH_INLINE void quarter_round(W& a, W& b, W& c, W& d) {
  d = rotate_left<16>(d ^ (a += b));
  b = rotate_left<12>(b ^ (c += d));
  d = rotate_left<8>(d ^ (a += b));
  b = rotate_left<7>(b ^ (c += d));
}

template <class W>
BRWHASH_INLINE void chacha20_rounds(W (&x)[16]) {
  for (int round = 0; round < 20; round += 2) {
    BRWHASH_UNROLL
    for (int i = 0; i < 4; i++) quarter_round(x[i], x[4 + i], x[8 + i], x[12 + i]);
    BRWHASH_UNROLL
    for (int i = 0; i < 4; i++) {
      quarter_round(x[i], x[4 + (i + 1) % 4], x[8 + (i + 2) % 4], x[12 + (i + 3) % 4]);
    }
  }
}

// A row of the state.
typedef u32 ChaChaRow __attribute__((vector_size(16)));

template <int kPlaces>
BRWHASH_INLINE ChaChaRow turned(ChaChaRow x) {
  return ChaChaRow{x[kPlaces], x[(kPlaces + 1) % 4], x[(kPlaces + 2) % 4], x[(kPlaces + 3) % 4]};
}

// The same rounds, four quarters at once. Row 1 is the last to be ready, so the others move to it.
BRWHASH_INLINE void chacha20_rounds(ChaChaRow (&x)[4]) {
  auto& [a, b, c, d] = x;
  for (int round = 0; round < 20; round += 2) {
    quarter_round(a, b, c, d);
    a = turned<3>(a), d = turned<2>(d), c = turned<1>(c);
    quarter_round(a, b, c, d);
    a = turned<1>(a), d = turned<2>(d), c = turned<3>(c);
  }
}

// Writes the first kSize bytes of the block under a 32-byte key. The 16 bytes of `input` are
// state words 12 to 15, the counter and nonce. `out` must not overlap the key or the input.
template <size_t kSize>
BRWHASH_NOINLINE void chacha20_block(u8* out, const u8* key, const u8* input) {
#if BRWHASH_CHACHA_ROWS
  using W = ChaChaRow;
#else
  using W = u32;
#endif
  static_assert(kSize % 16 == 0 && kSize <= 64);
  const auto initial = [&](size_t at) __attribute__((always_inline)) {
    if (at < 16) return load<W>(kChaChaConstant + at);
    return load<W>(at < 48 ? key + (at - 16) : input + (at - 48));
  };

  W x[64 / sizeof(W)];
  BRWHASH_UNROLL
  for (size_t at = 0; at < 64; at += sizeof(W)) x[at / sizeof(W)] = initial(at);

  chacha20_rounds(x);

  BRWHASH_UNROLL
  for (size_t at = 0; at < kSize; at += sizeof(W))
    store<W>(out + at, x[at / sizeof(W)] + initial(at));
}

}  // namespace brwhash::BRWHASH_ISA
