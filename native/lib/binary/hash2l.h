// Hash2L and vecHash2L as algorithms: keys, parts, buffering and wiping.
//
// Each part ends with h = τ·h + its length in bits, and the digest is τ·h. Hash2L has one part.
// vecHash2L also puts the count of its parts in the top byte of the last length.
#pragma once

#include "lib/binary/two_level.h"
#include "lib/packets.h"

namespace brwhash::BRWHASH_ISA {

template <unsigned kBits, bool kInParts>
class Hash2LBase {
 protected:
  using T = TwoLevel<kBits>;
  using Element = typename T::Element;

 public:
  static constexpr size_t kKeyLength = T::kBlockSize;
  static constexpr size_t kOutputLength = T::kBlockSize;
  static constexpr Addition kAddition = Addition::kBinary;
  static constexpr size_t kBulkSize = T::kBulkSize;

  struct Prepared {
    Element power[T::kPowers];
  };

  struct State {
    Packets<T::kSuperBlockSize> part;
    u64 earlier_parts;
    Element h;
    Prepared key;
  };
  static constexpr size_t kMinStateSize = sizeof(State);

  static void hash(const u8* key, const u8* message, size_t length, u8* digest) {
    Prepared prepared;
    T::square_up(prepared.power, key, kInParts ? T::kPowers : T::powers_for(length));
    hash_prepared(prepared, message, length, digest);
    wipe(&prepared, sizeof prepared);
  }

  static void prepare(Prepared& prepared, const u8* key) {
    T::square_up(prepared.power, key, T::kPowers);
    T::wipe_traces();
  }

  static BRWHASH_NOINLINE void hash_prepared(const Prepared& key, const u8* message, size_t length,
                                             u8* digest) {
    Element h = {};
    if constexpr (kInParts)
      take_frames(h, key, message, length);
    else
      take_part(h, key, message, length, 0, true);
    conclude(h, key, digest);
    wipe(h, sizeof h);
  }

  static void start(State& state, const u8* key) {
    wipe(&state, offsetof(State, key));
    prepare(state.key, key);
  }

  static void start_prepared(State& state, const Prepared& prepared) {
    wipe(&state, offsetof(State, key));
    copy(&state.key, &prepared, sizeof prepared);
  }

  static bool update(State& state, const u8* data, size_t size) {
    return state.part.feed(data, size, [&](const u8* blocks, size_t count) {
      T::absorb(state.h, state.key.power, blocks, count);
      T::wipe_traces();
    });
  }

  static void finish(State& state, u8* digest) {
    end_part(state.h, state.key, state.part.pending, state.part.length(), state.earlier_parts,
             true);
    conclude(state.h, state.key, digest);
    wipe(&state, sizeof state);
  }

  static size_t state_size(const State&, size_t) { return sizeof(State); }

 protected:
  // `rest` is the data after the part's last whole super-block.
  static BRWHASH_NOINLINE void end_part(u8* h, const Prepared& key, const u8* rest, u64 length,
                                        u64 earlier_parts, bool last) {
    if (const size_t size = size_t(length % T::kSuperBlockSize); size > 0) {
      T::absorb_short(h, key.power, rest, size, earlier_parts == 0 && size == length);
    }
    T::close(h, key.power, 8 * length, kInParts && last ? u8(earlier_parts + 1) : 0);
  }

 private:
  static BRWHASH_INLINE void take_part(u8* h, const Prepared& key, const u8* part, size_t length,
                                       u64 earlier_parts, bool last) {
    const size_t whole = length / T::kSuperBlockSize;
    T::absorb(h, key.power, part, whole);
    end_part(h, key, part + whole * T::kSuperBlockSize, length, earlier_parts, last);
  }

  // See brwhash_hash_framed in brwhash.h. With no parts, h is all ones.
  static BRWHASH_INLINE void take_frames(u8* h, const Prepared& key, const u8* frames,
                                         size_t size) {
    // Frames are found from the last to the first.
    size_t ends[kMaxParts], count = 0, at = size;
    for (; at >= kFrameEnd && count < kMaxParts; count++) {
      ends[count] = at -= kFrameEnd;
      at -= size_t(smaller<u64>(load<u64>(frames + at), at));
    }
    if (count == 0) {
      for (size_t i = 0; i < sizeof(Element); i += 8) store(h + i, ~u64{0});
    }
    for (size_t part = 0; part < count; part++) {
      const size_t end = ends[count - 1 - part];
      take_part(h, key, frames + at, end - at, part, part == count - 1);
      at = end + kFrameEnd;
    }
    wipe(ends, sizeof ends);  // Its unused part may hold leftovers from squaring the key.
  }

  static BRWHASH_INLINE void conclude(u8* h, const Prepared& key, u8* digest) {
    T::close(h, key.power, 0, 0);
    copy(digest, h, kOutputLength);
    T::wipe_traces();
  }
};

template <unsigned kBits>
using Hash2L = Hash2LBase<kBits, false>;

template <unsigned kBits>
struct VecHash2L : Hash2LBase<kBits, true> {
  using Base = Hash2LBase<kBits, true>;

  static bool next(typename Base::State& state) {
    if (state.earlier_parts >= kMaxParts - 1) return false;
    Base::end_part(state.h, state.key, state.part.pending, state.part.length(),
                   state.earlier_parts++, false);
    wipe(&state.part, sizeof state.part);
    Base::T::wipe_traces();
    return true;
  }
};

}  // namespace brwhash::BRWHASH_ISA
