// SipTreeHash: four SipHash cores, each on one word of every 32-byte packet, and a fifth on their
// results. docs/algorithms.md has the definition.
#pragma once

#include "lib/iterated.h"
#include "lib/partial.h"
#include "lib/sip/sip.h"

#if defined(BRWHASH_AVX2)
#include "lib/asm/routines.h"
#endif

namespace brwhash::BRWHASH_ISA {

template <unsigned kC, unsigned kD>
struct SipTreeKernel {
  static constexpr size_t kKeyLength = 32;
  static constexpr size_t kOutputLength = 8;
  static constexpr size_t kPacketSize = 32;
  static constexpr size_t kSavedSize = 144;

  using Leaves = Sip<Quad, kC, kD>;
  using Single = Sip<u64, kC, kD>;

  Leaves leaves;
  u64 k0, k1;

  static BRWHASH_INLINE SipTreeKernel start(const u8* key) {
    const Quad keys = load_quad(key) ^ quad(4, 5, 6, 7);
    return {Leaves::start(keys, keys), load<u64>(key), load<u64>(key + 8)};
  }

  static BRWHASH_INLINE SipTreeKernel restore(const u8* saved) {
    return {{load_quad(saved), load_quad(saved + 32), load_quad(saved + 64), load_quad(saved + 96)},
            load<u64>(saved + 128),
            load<u64>(saved + 136)};
  }

  BRWHASH_INLINE void save(u8* saved) const {
    store_quad(saved, leaves.v0);
    store_quad(saved + 32, leaves.v1);
    store_quad(saved + 64, leaves.v2);
    store_quad(saved + 96, leaves.v3);
    store(saved + 128, k0);
    store(saved + 136, k1);
  }

  BRWHASH_INLINE void absorb(const u8* packets, size_t count) {
// With AVX-512's rotate instructions, the C++ loop below is faster than the assembly.
#if defined(BRWHASH_AVX2) && !defined(BRWHASH_AVX512)
    // With fewer packets, passing the state through memory costs more than the assembly saves.
    if (count >= 16) {
      static_assert(kC == 1 || kC == 2);
      Leaves stored = leaves;
      (kC == 1 ? sip1_absorb_avx2 : sip2_absorb_avx2)(&stored, packets, count);
      leaves = stored;
      return wipe(&stored, sizeof stored);
    }
#endif
    for (; count > 0; count--, packets += kPacketSize) leaves.absorb(load_quad(packets));
  }

  BRWHASH_INLINE void finish(const u8* rest, u64 length, u8* digest) {
    const size_t r = size_t(length % kPacketSize);
    const u64 top = load_short(rest + (r - r % 4), r % 4) << 32 | u64{r} << 56;
    leaves.absorb(quad(load_groups(rest, r, 0), load_groups(rest, r, 1), load_groups(rest, r, 2),
                       load_groups(rest, r, 3) | top));
    const Quad results = leaves.finish();

    Single root = Single::start(k0, k1);
    root.absorb(lane<0>(results));
    root.absorb(lane<1>(results));
    root.absorb(lane<2>(results));
    root.absorb(lane<3>(results));
    store(digest, root.finish());
  }
};

template <unsigned kC, unsigned kD>
using SipTreeHash = Iterated<SipTreeKernel<kC, kD>>;

}  // namespace brwhash::BRWHASH_ISA
