// SHA-256, SHA-384 and SHA-512: buffering and wiping. They take a key of no bytes.
#pragma once

#include "lib/packets.h"
#include "lib/sha2/batch.h"

namespace brwhash::BRWHASH_ISA {

template <class W, size_t kDigestSize = 8 * sizeof(W)>
struct Sha2 {
  using Chain = sha2::Chain<W>;

  static constexpr size_t kKeyLength = 0;
  static constexpr size_t kOutputLength = kDigestSize;
  static constexpr const Chain& kInitial = sha2::kInitial<W, kDigestSize>;

  struct Prepared {};

  // src/algorithms/sha2-saved.ts reads and writes these bytes.
  struct State {
    Packets<sha2::kBlockSize<W>> message;
    Chain chain;
  };
  static_assert(offsetof(State, chain) == 8 + sha2::kBlockSize<W>);
  static constexpr size_t kMinStateSize = sizeof(State);

  static void hash(const u8*, const u8* message, size_t length, u8* digest) {
    Chain chain = kInitial;
    sha2::finish(chain, message, length, length, digest, kDigestSize);
  }

  static void prepare(Prepared&, const u8*) {}

  static void hash_prepared(const Prepared&, const u8* message, size_t length, u8* digest) {
    hash(nullptr, message, length, digest);
  }

  static void hash_batch(const Prepared&, const u8* messages, const u32* lengths, size_t count,
                         u8* digests) {
    sha2::hash_all<W>({kInitial, 0, messages, lengths, count, digests, kDigestSize});
  }

  static void start(State& state, const u8*) { start_from(state, kInitial); }
  static void start_prepared(State& state, const Prepared&) { start(state, nullptr); }

  static void start_from(State& state, const Chain& chain) {
    wipe(&state.message, sizeof state.message);
    state.chain = chain;
  }

  static bool update(State& state, const u8* data, size_t size) {
    return state.message.feed(data, size, [&](const u8* blocks, size_t count) {
      sha2::Kernel<W>::compress(state.chain, sha2::Blocks<W>::unpadded(blocks, count));
    });
  }

  static void finish(State& state, u8* digest) { finish_behind(0, state, digest); }

  // Finishes a state whose initial chain had already absorbed `before` bytes.
  static void finish_behind(size_t before, State& state, u8* digest) {
    const u64 length = state.message.length();
    sha2::finish(state.chain, state.message.pending, size_t(length % sha2::kBlockSize<W>),
                 before + length, digest, kDigestSize);
    wipe(&state.message, sizeof state.message);
  }

  static size_t state_size(const State&, size_t) { return sizeof(State); }
};

}  // namespace brwhash::BRWHASH_ISA
