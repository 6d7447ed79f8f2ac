// SHA-512 on Arm's FEAT_SHA512. See lib/sha2/extensions.h.
#pragma once

#include <arm_neon.h>

namespace brwhash::BRWHASH_ISA::sha2 {

// A name lists the lanes from the lowest up.
template <>
struct Packed<u64> {
  uint64x2_t ab, cd, ef, gh;

  static BRWHASH_INLINE Packed of(const Chain<u64>& chain) {
    const u64* at = chain.at;
    return {vld1q_u64(at), vld1q_u64(at + 2), vld1q_u64(at + 4), vld1q_u64(at + 6)};
  }

  BRWHASH_INLINE void unpack(Chain<u64>& chain) const {
    vst1q_u64(chain.at, ab);
    vst1q_u64(chain.at + 2, cd);
    vst1q_u64(chain.at + 4, ef);
    vst1q_u64(chain.at + 6, gh);
  }

  template <size_t kCount>
  static BRWHASH_INLINE void compress(Packed* chains, const u8* const* blocks) {
    Packed v[kCount];
    uint64x2_t words[kCount][8];  // The next 16 of each schedule, in a ring.
    BRWHASH_UNROLL
    for (size_t m = 0; m < kCount; m++) {
      v[m] = chains[m];
      BRWHASH_UNROLL
      for (size_t i = 0; i < 8; i++)
        words[m][i] = uint64x2_t(vrev64q_u8(vld1q_u8(blocks[m] + 16 * i)));
    }

    const u64* constants = kRoundConstants<u64>.at;
    for (size_t t = 0; t < 64; t += 16) run_sixteen<kCount, true>(v, words, constants + t);
    run_sixteen<kCount, false>(v, words, constants + 64);

    BRWHASH_UNROLL
    for (size_t m = 0; m < kCount; m++) {
      const Packed& old = chains[m];
      chains[m] = {old.ab + v[m].ab, old.cd + v[m].cd, old.ef + v[m].ef, old.gh + v[m].gh};
    }
  }

 private:
  // The high word of x, and then the low word of y.
  static BRWHASH_INLINE uint64x2_t straddle(uint64x2_t x, uint64x2_t y) {
    return vextq_u64(x, y, 1);
  }

  template <size_t kCount, bool kExpands>
  static BRWHASH_INLINE void run_sixteen(Packed* v, uint64x2_t (*words)[8], const u64* constants) {
    BRWHASH_UNROLL
    for (size_t i = 0; i < 8; i++) {
      const uint64x2_t pair = vld1q_u64(constants + 2 * i);
      BRWHASH_UNROLL
      for (size_t m = 0; m < kCount; m++) {
        const auto ahead = [&](size_t n) -> uint64x2_t& { return words[m][(i + n / 2) % 8]; };
        v[m].run_two(ahead(0) + pair);
        if constexpr (kExpands) {
          ahead(16) = vsha512su1q_u64(vsha512su0q_u64(ahead(0), ahead(2)), ahead(14),
                                      straddle(ahead(8), ahead(10)));
        }
      }
    }
  }

  // `sums` is T1 of FIPS 180-4, section 6.4.2, for both rounds. The first round uses h, so its
  // input and its T1 are in the high lane.
  BRWHASH_INLINE void run_two(uint64x2_t inputs) {
    const uint64x2_t sums =
        vsha512hq_u64(gh + straddle(inputs, inputs), straddle(ef, gh), straddle(cd, ef));
    *this = {vsha512h2q_u64(sums, cd, ab), ab, cd + sums, ef};
  }
};

}  // namespace brwhash::BRWHASH_ISA::sha2
