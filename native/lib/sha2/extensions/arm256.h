// SHA-256 on Arm's FEAT_SHA256. See lib/sha2/extensions.h.
#pragma once

#include <arm_neon.h>

namespace brwhash::BRWHASH_ISA::sha2 {

// A name lists the lanes from the lowest up.
template <>
struct Packed<u32> {
  uint32x4_t abcd, efgh;

  static BRWHASH_INLINE Packed of(const Chain<u32>& chain) {
    return {vld1q_u32(chain.at), vld1q_u32(chain.at + 4)};
  }

  BRWHASH_INLINE void unpack(Chain<u32>& chain) const {
    vst1q_u32(chain.at, abcd);
    vst1q_u32(chain.at + 4, efgh);
  }

  template <size_t kCount>
  static BRWHASH_INLINE void compress(Packed* chains, const u8* const* blocks) {
    Packed v[kCount];
    uint32x4_t words[kCount][4];  // Words 4i to 4i + 15 of each schedule, in a ring.
    BRWHASH_UNROLL
    for (size_t m = 0; m < kCount; m++) {
      v[m] = chains[m];
      BRWHASH_UNROLL
      for (size_t i = 0; i < 4; i++)
        words[m][i] = uint32x4_t(vrev32q_u8(vld1q_u8(blocks[m] + 16 * i)));
    }

    // Rounds 4i to 4i + 3.
    BRWHASH_UNROLL
    for (size_t i = 0; i < 16; i++) {
      const uint32x4_t constants = vld1q_u32(kRoundConstants<u32>.at + 4 * i);
      BRWHASH_UNROLL
      for (size_t m = 0; m < kCount; m++) {
        const auto ahead = [&](size_t n) -> uint32x4_t& { return words[m][(i + n / 4) % 4]; };
        const uint32x4_t inputs = ahead(0) + constants;
        if (i < 12)
          ahead(16) = vsha256su1q_u32(vsha256su0q_u32(ahead(0), ahead(4)), ahead(8), ahead(12));
        v[m] = {vsha256hq_u32(v[m].abcd, v[m].efgh, inputs),
                vsha256h2q_u32(v[m].efgh, v[m].abcd, inputs)};
      }
    }

    BRWHASH_UNROLL
    for (size_t m = 0; m < kCount; m++) {
      chains[m] = {chains[m].abcd + v[m].abcd, chains[m].efgh + v[m].efgh};
    }
  }
};

}  // namespace brwhash::BRWHASH_ISA::sha2
