// The SIMD layer on NEON, with the members of one_lane.h that lib/field/radix26_neon.h needs.
#pragma once

#include <arm_neon.h>

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

// Four lanes: a Narrow fills one register, and its products fill two.
struct Neon {
  static constexpr unsigned kLanes = 4;

  typedef u64 Half __attribute__((vector_size(16), aligned(8)));

  struct Wide {
    Half low, high;

    friend BRWHASH_INLINE Wide operator+(Wide a, Wide b) {
      return {a.low + b.low, a.high + b.high};
    }
    friend BRWHASH_INLINE Wide operator&(Wide a, u64 mask) { return {a.low & mask, a.high & mask}; }
    friend BRWHASH_INLINE Wide operator<<(Wide a, size_t n) { return {a.low << n, a.high << n}; }
    friend BRWHASH_INLINE Wide operator>>(Wide a, size_t n) { return {a.low >> n, a.high >> n}; }
  };

  using Narrow = uint32x4_t;

  template <size_t kStride, size_t kOffset>
  static BRWHASH_INLINE Wide gather(const u8* blocks) {
    const u8* at = blocks + kOffset;
    return {Half{load<u64>(at), load<u64>(at + kStride)},
            Half{load<u64>(at + 2 * kStride), load<u64>(at + 3 * kStride)}};
  }

  static BRWHASH_INLINE u64 lane(Wide x, unsigned block) {
    return block < 2 ? x.low[block % 2] : x.high[block % 2];
  }

  static BRWHASH_INLINE u64 total(Wide x) { return vaddvq_u64(uint64x2_t(x.low + x.high)); }

  template <class Register>
  static BRWHASH_INLINE Register opaque(Register x) {
    __asm__("" : "+w"(x));
    return x;
  }
  static BRWHASH_INLINE Wide opaque(Wide x) { return {opaque(x.low), opaque(x.high)}; }

  static BRWHASH_INLINE Narrow narrow(Wide x) { return vuzp1q_u32(Narrow(x.low), Narrow(x.high)); }

  static BRWHASH_INLINE Wide multiply(Narrow a, Narrow b) {
    return {Half(vmull_u32(vget_low_u32(a), vget_low_u32(b))), Half(vmull_high_u32(a, b))};
  }
};

}  // namespace brwhash::BRWHASH_ISA
