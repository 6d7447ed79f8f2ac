// The SIMD layer with a single lane: plain integers. It documents what every layer provides.
#pragma once

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

struct OneLane {
  static constexpr unsigned kLanes = 1;

  // 64 bits per lane, with the operators + - & << >>.
  using Wide = u64;
  // A multiplier's input, below 2^32 in each lane, with the operators + and <<.
  using Narrow = u64;

  static BRWHASH_INLINE Wide splat(u64 value) { return value; }

  // The eight bytes at kOffset in each of kLanes blocks of kStride bytes. Reads only those blocks.
  template <size_t kStride, size_t kOffset>
  static BRWHASH_INLINE Wide gather(const u8* blocks) {
    return load<u64>(blocks + kOffset);
  }

  // The lane that `gather` fills from the given block.
  static BRWHASH_INLINE u64 lane(Wide x, unsigned /* block */) { return x; }

  // In each lane, the number of that block.
  static BRWHASH_INLINE Wide block_numbers() { return 0; }

  // The lanes added up.
  static BRWHASH_INLINE u64 total(Wide x) { return x; }

  // x, hidden from the optimiser where it would turn a shift and an addition into a slow
  // 64-bit multiplication, or reorder a long sum until its terms spill from the registers.
  static BRWHASH_INLINE Wide opaque(Wide x) { return x; }

  static BRWHASH_INLINE Narrow narrow(Wide x) { return x; }
  static BRWHASH_INLINE Wide multiply(Narrow a, Narrow b) { return a * b; }
  // For a < 2^31. The product is in two's complement.
  static BRWHASH_INLINE Wide multiply_signed(Narrow a, const i32& b) { return a * u64(b); }
};

}  // namespace brwhash::BRWHASH_ISA
