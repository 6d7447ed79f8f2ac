// The SIMD layer with a single lane: plain integers. It documents what every layer provides.
#pragma once

#include "core/base.h"

namespace brwhash::BRWHASH_ISA {

struct OneLane {
  static constexpr unsigned kLanes = 1;

  // 64 bits a lane, with the operators + & << >>.
  using Wide = u64;
  // A multiplier's input, below 2^32 in each lane, with the operators + and <<.
  using Narrow = u64;

  static BRWHASH_INLINE Wide splat(u64 value) { return value; }

  // The eight bytes at kOffset in each of kLanes consecutive 16-byte blocks. Reads nothing else.
  template <unsigned kOffset>
  static BRWHASH_INLINE Wide gather(const u8* blocks) {
    return load<u64>(blocks + kOffset);
  }

  // The lane that `gather` fills from the given block.
  static BRWHASH_INLINE u64 lane(Wide x, unsigned /* block */) { return x; }

  // x, hidden from the optimiser where it would turn a shift and an addition into a slow
  // 64-bit multiplication.
  static BRWHASH_INLINE Wide opaque(Wide x) { return x; }

  static BRWHASH_INLINE Narrow narrow(Wide x) { return x; }
  static BRWHASH_INLINE Wide multiply(Narrow a, Narrow b) { return a * b; }
};

}  // namespace brwhash::BRWHASH_ISA
