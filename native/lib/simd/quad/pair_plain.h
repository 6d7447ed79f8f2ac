// Half a Quad in two integers. See lib/simd/quad.h.
#pragma once

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

constexpr bool kQuadIsVector = false;

struct Pair {
  u64 first, second;

  BRWHASH_INLINE u64 operator[](unsigned i) const { return i == 0 ? first : second; }
};

BRWHASH_INLINE Pair operator+(Pair a, Pair b) { return {a.first + b.first, a.second + b.second}; }
BRWHASH_INLINE Pair operator^(Pair a, Pair b) { return {a.first ^ b.first, a.second ^ b.second}; }
BRWHASH_INLINE Pair operator&(Pair a, Pair b) { return {a.first & b.first, a.second & b.second}; }

BRWHASH_INLINE Pair load_pair(const u8* from) { return {load<u64>(from), load<u64>(from + 8)}; }

template <unsigned kBits>
BRWHASH_INLINE Pair rotate(Pair x) {
  return {rotate<kBits>(x.first), rotate<kBits>(x.second)};
}

BRWHASH_INLINE Pair rotate_halves(Pair x, unsigned bits) {
  const u64 wrapped = low_bits(bits) * 0x100000001;
  return {(x.first << bits & ~wrapped) | (x.first >> (32 - bits) & wrapped),
          (x.second << bits & ~wrapped) | (x.second >> (32 - bits) & wrapped)};
}

BRWHASH_INLINE Pair low_by_high(Pair a, Pair b) {
  return {u32(a.first) * (b.first >> 32), u32(a.second) * (b.second >> 32)};
}

// Bytes that move by the same distance move together.
BRWHASH_INLINE Pair zip(Pair x) {
  constexpr u64 kByte4 = u64{0xff} << 32, kByte6 = u64{0xff} << 48, kByte7 = u64{0xff} << 56;
  // Bytes 4, 6 and 7 change lanes, and then each lane is reordered by itself.
  const u64 traded = (x.first ^ x.second) & (kByte4 | kByte6 | kByte7);
  const u64 a = x.first ^ traded, b = x.second ^ traded;
  return {
      // 3 4 2 5 6 1 7 0
      (a >> 24 & 0xffff) | (a & 0xff0000) | (a >> 16 & 0xffff000000) | (a & 0xff00) << 32 |
          (rotate<56>(a) & (kByte6 | kByte7)),
      // 3 4 2 5 1 6 0 7
      (b >> 24 & 0xffff) | (b & (0xff0000 | kByte7)) | (b >> 16 & 0xff000000) | (b & 0xff00) << 24 |
          (rotate<56>(b) & kByte6 >> 8) | (b & 0xff) << 48,
  };
}

BRWHASH_INLINE Pair settled(Pair x) { return x; }

}  // namespace brwhash::BRWHASH_ISA
