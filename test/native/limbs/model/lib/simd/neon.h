// NEON over tracked integers, with the intrinsics that Radix26Neon calls.
#pragma once

#include "lanes.h"

namespace brwhash::BRWHASH_ISA {

using uint32x4_t = Vector<u32, 4>;
using uint64x2_t = Vector<u64, 2>;
using uint8x16_t = uint32x4_t;

struct Neon {
  using Four = Layer<4, u32>;
  static constexpr unsigned kLanes = 4;
  using Half = uint64x2_t;
  using Narrow = uint32x4_t;

  struct Wide {
    Half low, high;

    static Wide of(Four::Wide x) { return {{x[0], x[1]}, {x[2], x[3]}}; }
    Four::Wide lanes() const { return {low[0], low[1], high[0], high[1]}; }

    Wide operator+(Wide b) const { return of(lanes() + b.lanes()); }
    Wide operator&(u64 mask) const { return of(lanes() & mask); }
    Wide operator<<(size_t count) const { return of(lanes() << count); }
    Wide operator>>(size_t count) const { return of(lanes() >> count); }
  };

  template <size_t kStride, size_t kOffset>
  static Wide gather(const u8* blocks) {
    return Wide::of(Four::gather<kStride, kOffset>(blocks));
  }

  template <class Register>
  static Register opaque(Register x) {
    return x;
  }

  static u64 lane(Wide x, unsigned block) { return x.lanes()[block]; }
  static u64 total(Wide x) { return Four::total(x.lanes()); }
  static Narrow narrow(Wide x) { return Four::narrow(x.lanes()); }
  static Wide multiply(Narrow a, Narrow b) { return Wide::of(Four::multiply(a, b)); }
};

inline uint32x4_t vdupq_n_u32(u32 x) { return {x, x, x, x}; }
inline uint32x4_t vld1q_u32(const u32* at) { return {at[0], at[1], at[2], at[3]}; }
inline uint64x2_t vget_low_u32(uint32x4_t x) { return {x[0], x[1]}; }
inline uint64x2_t vaddw_u32(uint64x2_t a, uint64x2_t b) { return a + b; }
inline uint64x2_t vaddw_high_u32(uint64x2_t a, uint32x4_t b) { return a + uint64x2_t{b[2], b[3]}; }

inline uint32x4_t vcltq_u32(uint32x4_t a, uint32x4_t b) {
  return uint32x4_t::of([&](unsigned i) { return a[i] < b[i] ? ~0u : 0u; });
}

// The rest only load the message and move its bits about, so they may give anything.

struct uint32x4x4_t {
  uint32x4_t val[4];
};
using uint32x4x2_t = uint32x4x4_t;

inline uint32x4_t any_words() {
  return uint32x4_t::of([](unsigned) { return u32::any(); });
}

inline uint32x4x4_t any_columns() { return {{any_words(), any_words(), any_words(), any_words()}}; }

inline uint8x16_t vld1q_u8(const u8*) { return any_words(); }
inline uint8x16_t vextq_u8(uint8x16_t, uint8x16_t, int) { return any_words(); }
inline uint32x4_t vsliq_n_u32(uint32x4_t, uint32x4_t, int) { return any_words(); }
inline uint32x4_t vzip1q_u32(uint32x4_t, uint32x4_t) { return any_words(); }
inline uint32x4_t vzip2q_u32(uint32x4_t, uint32x4_t) { return any_words(); }
inline uint32x4x2_t vzipq_u32(uint32x4_t, uint32x4_t) { return any_columns(); }
inline uint32x4x4_t vld4q_u32(const u32*) { return any_columns(); }

}  // namespace brwhash::BRWHASH_ISA
