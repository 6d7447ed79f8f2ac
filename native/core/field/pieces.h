// Numbers modulo p = 2^130 − 5 outside a multiplication: blocks, key powers and results.
//
// They are cut at bits 52 and 104. A piece is two limbs of Radix26 or one of Radix52, so both
// fields share one table of key powers, and adding a power to a block costs three additions.
#pragma once

#include "core/simd/one_lane.h"

namespace brwhash::BRWHASH_ISA {

constexpr size_t kBlockSize = 16;

// low + middle·2^52 + top·2^104 in each lane.
template <class Simd>
struct Pieces {
  typename Simd::Wide low, middle, top;

  // One block a lane: low, middle < 2^52, top < 2^24.
  static BRWHASH_INLINE Pieces of_blocks(const u8* blocks) {
    return {Simd::template gather<0>(blocks) & low_bits(52), Simd::template gather<5>(blocks) >> 12,
            Simd::template gather<8>(blocks) >> 40};
  }

  static BRWHASH_INLINE Pieces splat(const Pieces<OneLane>& x) {
    return {Simd::splat(x.low), Simd::splat(x.middle), Simd::splat(x.top)};
  }

  BRWHASH_INLINE Pieces<OneLane> lane(unsigned block) const {
    return {Simd::lane(low, block), Simd::lane(middle, block), Simd::lane(top, block)};
  }

  BRWHASH_INLINE Pieces operator+(const Pieces& other) const {
    return {low + other.low, middle + other.middle, top + other.top};
  }
};

// A single number as it is stored: low, middle < 2^52, top < 2^26 + 2^13. It is below 2p.
using Residue = Pieces<OneLane>;

BRWHASH_INLINE Residue residue_of(u64 value) { return {value & low_bits(52), value >> 52, 0}; }

// Writes (x mod p) mod 2^128.
BRWHASH_INLINE void store_reduced(u8* out, const Residue& x) {
  // x ≥ p exactly when x + 5 reaches 2^130, and then x − p ≡ x + 5 modulo 2^128.
  const u64 excess = (x.top + ((x.middle + ((x.low + 5) >> 52)) >> 52)) >> 26;
  const u64 low = x.low + 5 * excess;
  const u64 middle = x.middle + (low >> 52);
  const u64 top = x.top + (middle >> 52);
  store(out, (low & low_bits(52)) | middle << 52);
  store(out + 8, (middle & low_bits(52)) >> 12 | top << 40);
}

}  // namespace brwhash::BRWHASH_ISA
