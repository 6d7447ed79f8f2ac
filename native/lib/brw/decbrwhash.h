// c-decBRWHash as an algorithm: keys, buffering and wiping. With one stream it is BRWHash.
#pragma once

#include "lib/brw/decimation.h"
#include "lib/brw/squares.h"
#include "lib/implementation.h"

namespace brwhash::BRWHASH_ISA {

// The code for every number of streams in the range C.
template <class P, class C>
class DecBrwRange {
  using D = Decimation<P, C>;
  using AllPowers = Squares<P, D::powers_for(C::kFewest, kMaxLength)>;

  // A longer message computes the few missing powers itself, at a negligible cost for its length.
  static constexpr size_t kPreparedLength = 1 << 20;

 public:
  using Prepared = Squares<P, D::powers_for(C::kFewest, kPreparedLength)>;

  struct State {
    u64 length;
    AllPowers powers;
    alignas(8) u8 pending[D::group_size(C::kMost)];  // The bytes after the last whole group.
    // Only the levels that the message's length reaches have to be allocated.
    alignas(8) u8 stack[D::stack_size_for(C::kMost, kMaxLength)];
  };

  template <class Key>
  static void hash(C c, const Key& key, const u8* message, size_t length, u8* digest) {
    AllPowers powers;
    powers.start(key);
    powers.extend(D::powers_for(c, length));
    hash_whole(c, powers.power, message, length, digest);
    powers.clear();
  }

  static void prepare(C c, Prepared& prepared, const u8* key) {
    prepared.start(key);
    prepared.extend(D::powers_for(c, kPreparedLength));
  }

  static void hash_prepared(C c, const Prepared& prepared, const u8* message, size_t length,
                            u8* digest) {
    if (length <= kPreparedLength) return hash_whole(c, prepared.power, message, length, digest);
    hash(c, prepared, message, length, digest);
  }

  template <class Key>
  static void start(State& state, const Key& key) {
    state.length = 0;
    state.powers.start(key);
  }

  static BRWHASH_NOINLINE bool update(C c, State& state, const u8* data, size_t size) {
    const u64 length = length_of(state);
    if (size > kMaxLength - length) return false;
    state.length = length + size;

    const size_t group_size = D::group_size(c);
    const size_t held = size_t(length % group_size);
    if (size < group_size - held) {
      copy(state.pending + held, data, size);
      return true;
    }

    state.powers.extend(D::powers_for(c, length + size));
    u64 done = length / group_size;
    if (held > 0) {
      const size_t missing = group_size - held;
      copy(state.pending + held, data, missing);
      D::fold(c, D::all_wide(c), state.stack, state.powers.power, state.pending, done++, 1);
      data += missing;
      size -= missing;
    }
    const size_t rest = size % group_size;
    D::fold(c, D::all_wide(c), state.stack, state.powers.power, data, done, size / group_size);
    copy(state.pending, data + (size - rest), rest);
    return true;
  }

  static BRWHASH_NOINLINE void finish(C c, State& state, unsigned spare_bits, u8* digest) {
    const u64 length = length_of(state);
    const size_t wide = length < D::group_size(c) ? D::wide_for(c, length) : D::all_wide(c);
    state.powers.extend(D::powers_for(c, length));
    D::conclude(c, wide, state.stack, state.powers.power, state.pending, length, spare_bits,
                digest);
    wipe(&state, state_size(c, state, 0));
  }

  static size_t state_size(C c, const State& state, size_t more) {
    // `update` refuses data that makes the message too long, so such data needs no space.
    const u64 length = length_of(state);
    return offsetof(State, stack) +
           D::stack_size_for(c, more > kMaxLength - length ? length : length + more);
  }

  // A piece, which one thread hashes, is 2^k groups, and from 128 up to 256 KiB. Its first 2^k − 1
  // groups read only levels that they wrote, and powers that do not depend on the piece's position.
  // They produce levels 0 to k − 1. The piece's summary is those levels plus its last group, which
  // joins them to the levels above.
  static constexpr unsigned piece_levels(C c) {
    return bit_width((128 * 1024 - 1) / D::group_size(c));
  }
  static constexpr size_t piece_size(C c) { return D::group_size(c) << piece_levels(c); }
  static constexpr size_t levels_size(C c) { return piece_levels(c) * c * kSlotSize; }
  static constexpr size_t summary_size(C c) {
    constexpr size_t kUnit = kStateAlignment;
    return (levels_size(c) + D::group_size(c) + kUnit - 1) / kUnit * kUnit;
  }

  static BRWHASH_NOINLINE size_t expect_pieces(C c, State& state, size_t more) {
    if (more > kMaxLength - length_of(state)) return SIZE_MAX;
    state.powers.extend(D::powers_for(c, piece_size(c)));
    return size_t((piece_size(c) - length_of(state) % piece_size(c)) % piece_size(c));
  }

  static BRWHASH_NOINLINE void summarize(C c, const State& state, const u8* piece, u8* summary) {
    // Any multiple of 2^k works as the number of earlier groups. A large one turns on prefetching.
    const u64 done = u64{1} << 20;
    D::fold(c, D::all_wide(c), summary, state.powers.power, piece, done, low_bits(piece_levels(c)));
    copy(summary + levels_size(c), piece + piece_size(c) - D::group_size(c), D::group_size(c));
  }

  static BRWHASH_NOINLINE void take_piece(C c, State& state, const u8* summary) {
    copy(state.stack, summary, levels_size(c));
    state.length = length_of(state) + piece_size(c) - D::group_size(c);
    update(c, state, summary + levels_size(c), D::group_size(c));
  }

 private:
  // Every index derives from the length, so the mask keeps a corrupt state within bounds.
  static u64 length_of(const State& state) { return state.length & kMaxLength; }

  static BRWHASH_NOINLINE void hash_whole(C c, const Residue* power, const u8* message,
                                          size_t length, u8* digest) {
    alignas(32) u8 stack[D::stack_size_for(C::kMost, smaller<u64>(kMaxLength, SIZE_MAX))];
    const size_t groups = length / D::group_size(c);
    const size_t wide = D::wide_for(c, length);
    D::fold(c, D::wide_in_groups(c, wide), stack, power, message, 0, groups);
    D::conclude(c, wide, stack, power, message + groups * D::group_size(c), length, 0, digest);
    wipe(stack, D::stack_size_for(c, length));
  }
};

// One and four streams are compiled with c as a constant. The other counts share their code.
template <class P, unsigned c>
class DecBrwHash {
  static constexpr bool kOwnCode = c == 1 || c == 4;
  static constexpr Streams<kOwnCode ? c : 2, kOwnCode ? c : 16> kStreams = {c};
  using Range = DecBrwRange<P, Streams<kStreams.kFewest, kStreams.kMost>>;
  static_assert(c >= 1 && c <= 16);

 public:
  static constexpr size_t kKeyLength = 16;
  static constexpr size_t kOutputLength = 16;
  static constexpr Addition kAddition =
      P::kKeyBits == 128 ? Addition::kModulo128 : Addition::kModulo126;

  using Prepared = typename Range::Prepared;
  using State = typename Range::State;
  static constexpr size_t kMinStateSize = offsetof(State, stack);

  static void hash(const u8* key, const u8* message, size_t length, u8* digest) {
    Range::hash(kStreams, key, message, length, digest);
  }

  static void prepare(Prepared& prepared, const u8* key) {
    Range::prepare(kStreams, prepared, key);
  }

  static void hash_prepared(const Prepared& prepared, const u8* message, size_t length,
                            u8* digest) {
    Range::hash_prepared(kStreams, prepared, message, length, digest);
  }

  static void start(State& state, const u8* key) { Range::start(state, key); }

  static void start_prepared(State& state, const Prepared& prepared) {
    Range::start(state, prepared);
  }

  static bool update(State& state, const u8* data, size_t size) {
    return Range::update(kStreams, state, data, size);
  }

  static void finish(State& state, u8* digest) { finish_bits(state, 0, digest); }

  static void finish_bits(State& state, unsigned spare_bits, u8* digest) {
    Range::finish(kStreams, state, spare_bits, digest);
  }

  static size_t state_size(const State& state, size_t more) {
    return Range::state_size(kStreams, state, more);
  }

  using Absorber = DecBrwHash;
  static constexpr size_t kAbsorberOffset = 0;
  static constexpr size_t kPieceSize = Range::piece_size(kStreams);
  static constexpr size_t kSummarySize = Range::summary_size(kStreams);

  static size_t expect_pieces(State& state, size_t more) {
    return Range::expect_pieces(kStreams, state, more);
  }

  static void summarize(const State& state, const u8* piece, u8* summary) {
    Range::summarize(kStreams, state, piece, summary);
  }

  static void take_piece(State& state, const u8* summary) {
    Range::take_piece(kStreams, state, summary);
  }
};

}  // namespace brwhash::BRWHASH_ISA
