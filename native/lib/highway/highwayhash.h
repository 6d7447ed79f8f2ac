// HighwayHash, in its frozen version. docs/algorithms.md has the definition.
#pragma once

#include "lib/iterated.h"
#include "lib/partial.h"
#include "lib/simd/quad.h"

namespace brwhash::BRWHASH_ISA {

template <unsigned kBits>
struct HighwayKernel {
  static constexpr size_t kKeyLength = 32;
  static constexpr size_t kOutputLength = kBits / 8;
  static constexpr size_t kPacketSize = 32;
  static constexpr size_t kSavedSize = 128;

  Quad v0, v1, m0, m1;

  static BRWHASH_INLINE HighwayKernel start(const u8* key) {
    const Quad m0 =
        quad(0xdbe6d5d5fe4cce2f, 0xa4093822299f31d0, 0x13198a2e03707344, 0x243f6a8885a308d3);
    const Quad m1 =
        quad(0x3bd39e10cb0ef593, 0xc0acf169b5f18a8c, 0xbe5466cf34e90c6c, 0x452821e638d01377);
    const Quad k = load_quad(key);
    return {m0 ^ k, m1 ^ rotate<32>(k), m0, m1};
  }

  static BRWHASH_INLINE HighwayKernel restore(const u8* saved) {
    return {load_quad(saved), load_quad(saved + 32), load_quad(saved + 64), load_quad(saved + 96)};
  }

  BRWHASH_INLINE void save(u8* saved) const {
    store_quad(saved, v0);
    store_quad(saved + 32, v1);
    store_quad(saved + 64, m0);
    store_quad(saved + 96, m1);
  }

  // An update ends with v1 += zip(v0), and the next begins with v1 += packet. Adding the packet
  // first, while zip(v0) is still being computed, takes it off the longest chain of dependencies.
  BRWHASH_INLINE void absorb(const u8* packets, size_t count) {
    if (count == 0) return;
    v1 = v1 + load_quad(packets);
    while (--count > 0) {
      packets += kPacketSize;
      mix();
      v1 = settled(settled(v1 + load_quad(packets)) + zip(v0));
    }
    mix();
    v1 = v1 + zip(v0);
  }

  BRWHASH_INLINE void finish(const u8* rest, u64 length, u8* digest) {
    if (const unsigned r = unsigned(length % kPacketSize); r > 0) {
      const u64 twice = u64{r} << 32 | r;
      v0 = v0 + quad(twice, twice, twice, twice);
      v1 = rotate_halves(v1, r);
      update(last_packet(rest, r));
    }
    constexpr unsigned kRounds = kBits == 64 ? 4 : kBits == 128 ? 6 : 10;
    for (unsigned i = 0; i < kRounds; i++) update(rotate<32>(swap_pairs(v0)));

    const Quad a = v0 + m0, b = v1 + m1;
    if constexpr (kBits == 64) {
      store(digest, lane<0>(a + b));
    } else if constexpr (kBits == 128) {
      const Quad sum = a + swap_pairs(b);
      store(digest, lane<0>(sum));
      store(digest + 8, lane<1>(sum));
    } else {
      store_reduced(digest, lane<0>(a), lane<1>(a), lane<0>(b), lane<1>(b));
      store_reduced(digest + 16, lane<2>(a), lane<3>(a), lane<2>(b), lane<3>(b));
    }
  }

 private:
  // An update, without its first and last additions to v1.
  BRWHASH_INLINE void mix() {
    v1 = v1 + m0;
    m0 = m0 ^ low_by_high(v1, v0);
    v0 = v0 + m1;
    m1 = m1 ^ low_by_high(v0, v1);
    v0 = v0 + zip(v1);
  }

  BRWHASH_INLINE void update(Quad packet) {
    v1 = v1 + packet;
    mix();
    v1 = v1 + zip(v0);
  }

  // For 0 < r < 32 bytes.
  static BRWHASH_INLINE Quad last_packet(const u8* rest, unsigned r) {
    if (r >= 16) {
      return quad(load<u64>(rest), load<u64>(rest + 8), load_groups(rest, r, 2),
                  load_groups(rest, r, 3) | u64{load<u32>(rest + r - 4)} << 32);
    }
    const unsigned s = r % 4;
    const u8* odd = rest + r - s;
    const u32 three = s == 0 ? 0 : odd[0] | u32{odd[s / 2]} << 8 | u32{odd[s - 1]} << 16;
    return quad(load_groups(rest, r, 0), load_groups(rest, r, 1), three, 0);
  }

  // A ⊕ (B << 1) ⊕ (B << 2) in 128 bits, with B's top two bits cleared first.
  static BRWHASH_INLINE void store_reduced(u8* to, u64 a0, u64 a1, u64 b0, u64 b1) {
    b1 &= low_bits(62);
    store(to, a0 ^ b0 << 1 ^ b0 << 2);
    store(to + 8, a1 ^ (b1 << 1 | b0 >> 63) ^ (b1 << 2 | b0 >> 62));
  }
};

template <unsigned kBits>
using HighwayHash = Iterated<HighwayKernel<kBits>>;

}  // namespace brwhash::BRWHASH_ISA
