// SipHash-c-d with 64-bit output.
#pragma once

#include "lib/iterated.h"
#include "lib/partial.h"
#include "lib/sip/sip.h"
#include "lib/tuning.h"

namespace brwhash::BRWHASH_ISA {

template <unsigned kC, unsigned kD>
struct SipKernel {
  static constexpr size_t kKeyLength = 16;
  static constexpr size_t kOutputLength = 8;
  static constexpr size_t kPacketSize = 8;
  static constexpr size_t kSavedSize = 32;

  Sip<u64, kC, kD> sip;

  static BRWHASH_INLINE SipKernel start(const u8* key) {
    return {Sip<u64, kC, kD>::start(load<u64>(key), load<u64>(key + 8))};
  }

  static BRWHASH_INLINE SipKernel restore(const u8* saved) {
    return {{load<u64>(saved), load<u64>(saved + 8), load<u64>(saved + 16), load<u64>(saved + 24)}};
  }

  BRWHASH_INLINE void save(u8* saved) const {
    store(saved, sip.v0);
    store(saved + 8, sip.v1);
    store(saved + 16, sip.v2);
    store(saved + 24, sip.v3);
  }

  BRWHASH_INLINE void absorb(const u8* words, size_t count) {
    for (; count > 0; count--, words += 8) sip.absorb(load<u64>(words));
  }

  BRWHASH_INLINE void finish(const u8* rest, u64 length, u8* digest) {
    sip.absorb(last_word(rest, length));
    store(digest, sip.finish());
  }

  static BRWHASH_INLINE u64 last_word(const u8* rest, u64 length) {
    return load_short(rest, size_t(length % 8)) | length << 56;
  }
};

template <unsigned kC, unsigned kD>
class SipHash : public Iterated<SipKernel<kC, kD>> {
  using Base = Iterated<SipKernel<kC, kD>>;
  using Lanes = Sip<Quad, kC, kD>;

 public:
  // Four messages at a time, one per lane.
  static void hash_batch(const typename Base::Prepared& prepared, const u8* messages,
                         const u32* lengths, size_t count, u8* digests) {
    while (count > 0) {
      const bool together = kQuadIsVector && count >= 4 && fill_the_lanes(lengths);
      if (together)
        hash_four(prepared.key, messages, lengths, digests);
      else
        Base::hash(prepared.key, messages, lengths[0], digests);
      const size_t taken = together ? 4 : 1;
      messages += together ? lengths[0] + lengths[1] + lengths[2] + lengths[3] : lengths[0];
      lengths += taken;
      digests += 8 * taken;
      count -= taken;
    }
  }

 private:
  static BRWHASH_INLINE u32 longest(const u32* lengths) {
    return larger(larger(lengths[0], lengths[1]), larger(lengths[2], lengths[3]));
  }

  // The lanes take as long as their longest message, so they pay off only if they are busy enough.
  // Padding and finishing cost each message about as much as 24 more bytes.
  static BRWHASH_INLINE bool fill_the_lanes(const u32* lengths) {
    const u32 work = lengths[0] + lengths[1] + lengths[2] + lengths[3] + 4 * 24;
    return 100 * work >= BRWHASH_SIP_LOAD * 4 * (longest(lengths) + 24);
  }

  // One message's words, the padded last one included.
  struct Reader {
    const u8* message;
    u32 whole;
    u64 last;

    BRWHASH_INLINE Reader(const u8* start, u32 length)
        : message(start),
          whole(length / 8),
          last(SipKernel<kC, kD>::last_word(start + 8 * whole, length)) {}

    BRWHASH_INLINE u64 whole_word(u32 i) const { return load<u64>(message + 8 * i); }
    BRWHASH_INLINE u64 word(u32 i) const { return i < whole ? whole_word(i) : last; }
    // All ones if there is a word i.
    BRWHASH_INLINE u64 has(u32 i) const { return 0 - u64{i <= whole}; }
  };

  static BRWHASH_INLINE void hash_four(const u8* key, const u8* messages, const u32* lengths,
                                       u8* digests) {
    const Reader a(messages, lengths[0]);
    const Reader b(a.message + lengths[0], lengths[1]);
    const Reader c(b.message + lengths[1], lengths[2]);
    const Reader d(c.message + lengths[2], lengths[3]);
    const u32 common = smaller(smaller(a.whole, b.whole), smaller(c.whole, d.whole));

    Lanes sip = Lanes::start(Lanes::constant(load<u64>(key)), Lanes::constant(load<u64>(key + 8)));
    u32 i = 0;
    for (; i < common; i++) {
      sip.absorb(quad(a.whole_word(i), b.whole_word(i), c.whole_word(i), d.whole_word(i)));
    }
    sip.absorb(quad(a.word(i), b.word(i), c.word(i), d.word(i)));

    // A lane whose message has ended keeps its state while the others go on.
    for (const u32 end = longest(lengths) / 8; ++i <= end;) {
      Lanes next = sip;
      next.absorb(quad(a.word(i), b.word(i), c.word(i), d.word(i)));
      const Quad live = quad(a.has(i), b.has(i), c.has(i), d.has(i));
      sip = {sip.v0 ^ ((sip.v0 ^ next.v0) & live), sip.v1 ^ ((sip.v1 ^ next.v1) & live),
             sip.v2 ^ ((sip.v2 ^ next.v2) & live), sip.v3 ^ ((sip.v3 ^ next.v3) & live)};
    }
    store_quad(digests, sip.finish());
  }
};

}  // namespace brwhash::BRWHASH_ISA
