// The rounds of SipHash-c-d (Aumasson and Bernstein), with no padding. W is u64 for one instance,
// or Quad for four side by side.
#pragma once

#include "lib/simd/quad.h"

namespace brwhash::BRWHASH_ISA {

template <class W, unsigned kC, unsigned kD>
struct Sip {
  W v0, v1, v2, v3;

  static BRWHASH_INLINE W constant(u64 value) {
    if constexpr (sizeof(W) == 8)
      return value;
    else
      return quad(value, value, value, value);
  }

  static BRWHASH_INLINE Sip start(W k0, W k1) {
    return {k0 ^ constant(0x736f6d6570736575), k1 ^ constant(0x646f72616e646f6d),
            k0 ^ constant(0x6c7967656e657261), k1 ^ constant(0x7465646279746573)};
  }

  BRWHASH_INLINE void absorb(W word) {
    v3 = v3 ^ word;
    rounds<kC>();
    v0 = v0 ^ word;
  }

  BRWHASH_INLINE W finish() {
    v2 = v2 ^ constant(0xff);
    rounds<kD>();
    return v0 ^ v1 ^ v2 ^ v3;
  }

 private:
  template <unsigned kCount>
  BRWHASH_INLINE void rounds() {
    BRWHASH_UNROLL
    for (unsigned i = 0; i < kCount; i++) {
      v0 = v0 + v1;
      v1 = rotate<13>(v1) ^ v0;
      v0 = rotate<32>(v0);
      v2 = v2 + v3;
      v3 = rotate<16>(v3) ^ v2;
      v0 = v0 + v3;
      v3 = rotate<21>(v3) ^ v0;
      v2 = v2 + v1;
      v1 = rotate<17>(v1) ^ v2;
      v2 = rotate<32>(v2);
    }
  }
};

}  // namespace brwhash::BRWHASH_ISA
