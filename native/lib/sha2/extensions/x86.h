// SHA-256 on the x86 SHA extensions. See lib/sha2/extensions.h.
#pragma once

#include <immintrin.h>

namespace brwhash::BRWHASH_ISA::sha2 {

// A name lists the lanes from the highest down.
template <>
struct Packed<u32> {
  __m128i abef, cdgh;

  static BRWHASH_INLINE Packed of(const Chain<u32>& chain) {
    const __m128i dcba = load<__m128i>(chain.at), hgfe = load<__m128i>(chain.at + 4);
    return {swap_neighbours(_mm_unpacklo_epi64(hgfe, dcba)),
            swap_neighbours(_mm_unpackhi_epi64(hgfe, dcba))};
  }

  BRWHASH_INLINE void unpack(Chain<u32>& chain) const {
    const __m128i bafe = swap_neighbours(abef), dchg = swap_neighbours(cdgh);
    store(chain.at, _mm_unpackhi_epi64(bafe, dchg));
    store(chain.at + 4, _mm_unpacklo_epi64(bafe, dchg));
  }

  static BRWHASH_INLINE __m128i swap_neighbours(__m128i x) { return _mm_shuffle_epi32(x, 0xb1); }

  template <size_t kCount>
  static BRWHASH_INLINE void compress(Packed* chains, const u8* const* blocks) {
    const __m128i reversal = _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203);
    Packed v[kCount];
    __m128i words[kCount][4];  // The last 16 of each schedule.
    BRWHASH_UNROLL
    for (size_t m = 0; m < kCount; m++) v[m] = chains[m];

    // Rounds 4i to 4i + 3.
    BRWHASH_UNROLL
    for (size_t i = 0; i < 16; i++) {
      BRWHASH_UNROLL
      for (size_t m = 0; m < kCount; m++) {
        const auto back = [&](size_t n) -> __m128i& { return words[m][(i - n / 4) % 4]; };
        if (i < 4) {
          back(0) = _mm_shuffle_epi8(load<__m128i>(blocks[m] + 16 * i), reversal);
        } else {
          const __m128i back7 = _mm_alignr_epi8(back(4), back(8), 4);
          const __m128i partial = _mm_add_epi32(_mm_sha256msg1_epu32(back(16), back(12)), back7);
          back(0) = _mm_sha256msg2_epu32(partial, back(4));
        }
        const __m128i inputs =
            _mm_add_epi32(back(0), load<__m128i>(kRoundConstants<u32>.at + 4 * i));
        // After two rounds, the old a, b, e and f are the new c, d, g and h.
        v[m].cdgh = _mm_sha256rnds2_epu32(v[m].cdgh, v[m].abef, inputs);
        v[m].abef = _mm_sha256rnds2_epu32(v[m].abef, v[m].cdgh, _mm_shuffle_epi32(inputs, 0xee));
      }
    }

    BRWHASH_UNROLL
    for (size_t m = 0; m < kCount; m++) {
      chains[m] = {_mm_add_epi32(chains[m].abef, v[m].abef),
                   _mm_add_epi32(chains[m].cdgh, v[m].cdgh)};
    }
  }
};

}  // namespace brwhash::BRWHASH_ISA::sha2
